#include "tuned/attention.h"

static bool is_followed(const wile_watch *watch, const wile_chart *chart, const void *agent)
{
    return !watch->follows || watch->follows(watch->user, chart, agent);
}

/* The tuned path leaves most notices out, so a watch hears only those that no path does. */
void wile__notify_watch(void *user, const wile_notice *notice)
{
    const wile_watch *watch = user;
    bool is_move = notice->kind == WILE_NOTICE_EXIT || notice->kind == WILE_NOTICE_TRANSITION ||
                   notice->kind == WILE_NOTICE_ENTER;
    if ((is_move || !watch->only_moves) &&
        is_followed(watch, notice->call->chart, notice->call->agent))
        watch->notify(watch->user, notice);
}

wile__attention wile__attention_on(const wile_env *env, const wile_chart *chart, const void *agent)
{
    wile__attention attention = WILE_UNWATCHED;
    for (const wile_observer *observer = env->observers_; observer; observer = observer->next_) {
        if (observer->notify != wile__notify_watch)
            return WILE_ALL_WATCHED;
        const wile_watch *watch = observer->user;
        if (!is_followed(watch, chart, agent))
            continue;
        if (!watch->only_moves)
            return WILE_ALL_WATCHED;
        attention = WILE_MOVES_WATCHED;
    }
    return attention;
}
