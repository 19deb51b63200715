#include "tuned/attention.h"

static bool is_followed(const wile_watch *watch, const void *agent)
{
    for (size_t i = 0; watch->agents && i < watch->agent_count; i++)
        if (watch->agents[i] == agent)
            return true;
    return !watch->agents;
}

/* The tuned path leaves most notices out, so a watch hears only those that no path does. */
void wile__notify_watch(void *user, const wile_notice *notice)
{
    const wile_watch *watch = user;
    bool is_move = notice->kind == WILE_NOTICE_EXIT || notice->kind == WILE_NOTICE_TRANSITION ||
                   notice->kind == WILE_NOTICE_ENTER;
    if ((is_move || !watch->only_moves) && is_followed(watch, notice->call->agent))
        watch->notify(watch->user, notice);
}

wile__attention wile__attention_on(const wile_env *env, const void *agent)
{
    wile__attention attention = WILE_UNWATCHED;
    for (const wile_observer *observer = env->observers_; observer; observer = observer->next_) {
        if (observer->notify != wile__notify_watch)
            return WILE_ALL_WATCHED;
        const wile_watch *watch = observer->user;
        if (!is_followed(watch, agent))
            continue;
        if (!watch->only_moves)
            return WILE_ALL_WATCHED;
        attention = WILE_MOVES_WATCHED;
    }
    return attention;
}

/* An agent's place in an array follows from its address, so no member is looked at. */
static size_t first_followed_in_array(const wile_watch *watch, const wile__crowd_call *call,
                                      size_t first, size_t end)
{
    for (size_t i = 0; i < watch->agent_count; i++) {
        uintptr_t offset = (uintptr_t)watch->agents[i] - (uintptr_t)call->base;
        size_t place = offset / call->stride;
        if (offset % call->stride == 0 && place >= first && place < end)
            end = place;
    }
    return end;
}

static size_t first_followed_in_list(const wile_watch *watch, const wile__crowd_call *call,
                                     size_t first, size_t end)
{
    for (size_t i = 0; i < watch->agent_count; i++) {
        const void *agent = watch->agents[i];
        for (size_t place = first; agent && place < end; place++)
            if (call->list[place] == agent)
                end = place;
    }
    return end;
}

size_t wile__next_watched(const wile__crowd_call *call, size_t first)
{
    size_t end = call->count;
    for (const wile_observer *observer = call->env->observers_; observer && first < end;
         observer = observer->next_) {
        const wile_watch *watch = observer->notify == wile__notify_watch ? observer->user : NULL;
        if (watch && watch->only_moves)
            continue;
        if (!watch || !watch->agents)
            return first;
        end = call->base ? first_followed_in_array(watch, call, first, end)
                         : first_followed_in_list(watch, call, first, end);
    }
    return end;
}
