#include "analysis/paths/search.h"

#include "analysis/paths/frames.h"
#include "analysis/paths/inputs.h"
#include "base/number.h"

#include <assert.h>
#include <string.h>

void wile__paths_restore(wile__paths *paths, int waypoint)
{
    assert(paths->waypoints[waypoint].agent);
    memcpy(paths->lint.sandbox.agent, paths->waypoints[waypoint].agent, paths->lint.sandbox.size);
}

const wile_payload_info *wile__paths_member(const wile__paths *paths, int event, int name)
{
    const wile_event_info *info = wile_view_event(paths->chart, event);
    for (int i = 0; info && i < info->member_count; i++)
        if (strcmp(info->members[i].name, paths->chart->payload_names.items[name]) == 0)
            return &info->members[i];
    return NULL;
}

/* As a script's `set` does, it serves a variable and a predicate of one name together. */
static void paths_set(wile__paths *paths, const char *name, double value)
{
    wile__sandbox *sandbox = &paths->lint.sandbox;
    int variable = wile_find_variable(paths->chart, name);
    int predicate = wile__map_get(&paths->chart->predicates.index, 0, name, strlen(name));
    if (variable >= 0)
        wile_variable_set(&sandbox->env, &sandbox->chart, sandbox->agent, variable, value);
    if (predicate >= 0)
        sandbox->answers[predicate] = wile__truthy(value);
}

void wile__paths_prepare(wile__paths *paths, const wile__move *move)
{
    const wile_chart *chart = paths->chart;
    const wile_event_info *event = wile_view_event(chart, move->event);
    paths->move = move;
    wile__inputs_begin_move(paths);
    for (int i = 0; event && i < event->member_count; i++)
        wile__value_store(event->members[i].type, paths->payload + event->members[i].offset,
                          wile__default_member(paths, &event->members[i]));
    for (int i = 0; i < move->setting_count; i++) {
        wile__setting setting = move->settings[i];
        if (setting.op == WILE_OP_PAYLOAD) {
            const wile_payload_info *member = wile__paths_member(paths, move->event, setting.index);
            wile__value_store(member->type, paths->payload + member->offset, setting.value);
        } else if (move->event != WILE_EVENT_NONE) {
            paths_set(paths,
                      setting.op == WILE_OP_VARIABLE ? chart->variables[setting.index].info.name
                                                     : chart->predicates.items[setting.index],
                      setting.value);
        }
    }
}

static wile_status paths_call(wile__paths *paths, const wile__move *move)
{
    wile__sandbox *sandbox = &paths->lint.sandbox;
    const wile_event_info *event = wile_view_event(paths->chart, move->event);
    size_t size = event ? event->payload_size : 0;
    if (move->event == WILE_EVENT_NONE)
        return wile__start_with_settings(paths, move);
    if (move->event == WILE_EVENT_TICK && paths->hunt)
        return wile__play_frames(paths, move->dt);
    if (move->event == WILE_EVENT_TICK)
        return wile_tick(&sandbox->env, &sandbox->chart, sandbox->agent, move->dt);
    if (event && event->completes >= 0)
        return wile_finish_state(&sandbox->env, &sandbox->chart, sandbox->agent, event->completes,
                                 move->outcome);
    return wile_send(&sandbox->env, &sandbox->chart, sandbox->agent,
                     event ? event->id : WILE_EVENT_UNNAMED, size ? paths->payload : NULL, size);
}

wile_status wile__paths_play(wile__paths *paths, const wile__move *move)
{
    wile__sandbox *sandbox = &paths->lint.sandbox;
    if (paths->hunt) {
        memset(paths->hunt->broke, 0, (size_t)paths->chart->info.property_count * sizeof(bool));
        paths->hunt->any_broke = false;
    }
    while (paths->newly_fired_count)
        paths->is_newly_fired[paths->newly_fired[--paths->newly_fired_count]] = false;
    paths->offers = paths->drawn_count = 0;
    paths->moved = false;
    paths->ticked = 0;
    paths->steps++;
    paths->work -= WILE_PATHS_STEP * 3 / 4 + 64LL * paths->chart->info.max_leaves +
                   (long long)(sandbox->size / 16);
    wile__paths_prepare(paths, move);
    return paths_call(paths, move);
}

int wile__paths_chain(wile__paths *paths, int waypoint)
{
    int count = 0;
    for (int at = waypoint; at >= 0; at = paths->waypoints[at].parent)
        count++;
    int *chain = wile__arena_grow(&paths->lint.arena, paths->chain, count, &paths->chain_capacity,
                                  sizeof *chain);
    if (!chain)
        return 0;
    paths->chain = chain;
    for (int i = count; i-- > 0; waypoint = paths->waypoints[waypoint].parent)
        chain[i] = waypoint;
    return count;
}
