/* The search's main loop: playing moves, keeping waypoints, and trying other seeds. */
#include "analysis/paths/paths.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

enum {
    PATHS_STEPS = 500000,
    PATHS_MEMORY = 96 << 20, /* for agents of little novelty; twice that for all */
    PATHS_WEIGHT_SEEDS = 50000,
    PATHS_DELAY_SEEDS = 400,
    PATHS_TICKET_USED = -2
};

static void paths_notify(void *user, const wile_notice *notice)
{
    wile__paths *paths = user;
    paths->work -= WILE_PATHS_STEP / 64;
    if (notice->kind == WILE_NOTICE_OFFER) {
        paths->offers++;
        for (int slot = 0; slot < paths->chart->layout.slots; slot++)
            paths->work -= 8LL * paths->candidates[wile__slot(paths->lint.sandbox.brain, slot)];
    }
    if (notice->kind == WILE_NOTICE_ENTER)
        paths->entered[notice->index] = true;
    if (notice->kind == WILE_NOTICE_TRANSITION) {
        paths->moved = true;
        if (!paths->fired[notice->index] && !paths->is_news[notice->index]) {
            paths->is_news[notice->index] = true;
            paths->news[paths->news_count++] = notice->index;
        }
    }
    if (paths->scribe)
        wile__scribe_notify(paths, notice);
    else
        wile__symbols_notify(paths, notice);
}

void wile__paths_restore(wile__paths *paths, int waypoint)
{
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
    for (int i = 0; event && i < event->member_count; i++)
        wile__value_store(event->members[i].type, paths->payload + event->members[i].offset,
                          (double)NAN);
    for (int i = 0; i < move->setting_count; i++) {
        wile__setting setting = move->settings[i];
        if (setting.op == WILE_OP_PAYLOAD) {
            const wile_payload_info *member = wile__paths_member(paths, move->event, setting.index);
            wile__value_store(member->type, paths->payload + member->offset, setting.value);
        } else {
            paths_set(paths,
                      setting.op == WILE_OP_VARIABLE ? chart->variables[setting.index].info.name
                                                     : chart->predicates.items[setting.index],
                      setting.value);
        }
    }
}

wile_status wile__paths_play(wile__paths *paths, const wile__move *move)
{
    wile__sandbox *sandbox = &paths->lint.sandbox;
    const wile_event_info *event = wile_view_event(paths->chart, move->event);
    size_t size = event ? event->payload_size : 0;
    while (paths->news_count)
        paths->is_news[paths->news[--paths->news_count]] = false;
    paths->offers = paths->drawn_count = 0;
    paths->moved = false;
    paths->steps++;
    paths->work -= WILE_PATHS_STEP * 3 / 4 + 64LL * paths->chart->info.max_leaves +
                   (long long)(sandbox->size / 16);
    wile__paths_prepare(paths, move);
    if (move->event == WILE_EVENT_NONE)
        return wile__sandbox_start(sandbox, &(wile_start_options){.seed = (uint64_t)move->dt});
    if (move->event == WILE_EVENT_TICK)
        return wile_tick(&sandbox->env, &sandbox->chart, sandbox->agent, move->dt);
    return wile_send(&sandbox->env, &sandbox->chart, sandbox->agent,
                     event ? event->id : WILE_EVENT_UNNAMED, size ? paths->payload : NULL, size);
}

static void paths_enqueue(wile__paths *paths, int waypoint, wile__tier tier)
{
    paths->waypoints[waypoint].next = -1;
    *(paths->heads[tier] < 0 ? &paths->heads[tier] : &paths->waypoints[paths->tails[tier]].next) =
        waypoint;
    paths->tails[tier] = waypoint;
}

static void *paths_copy(wile__paths *paths, const void *bytes, size_t size)
{
    void *copy = size ? wile__arena_take(&paths->lint.arena, size, 1) : NULL;
    paths->stored += size;
    return copy ? memcpy(copy, bytes, size) : NULL;
}

int wile__paths_keep(wile__paths *paths, int parent, const wile__move *move, bool always)
{
    const wile__sandbox *sandbox = &paths->lint.sandbox;
    wile__tier tier =
        wile__ended(paths->chart, sandbox->brain)
            ? WILE_TIER_NONE
            : wile__novelty_judge(paths, paths->moved || move->cell >= 0 || parent < 0);
    if (tier != WILE_TIER_NONE && paths->stored > (size_t)PATHS_MEMORY
                                                      << (tier <= WILE_TIER_FACT)) {
        paths->bounded = true;
        tier = WILE_TIER_NONE;
    }
    if (tier == WILE_TIER_NONE && !always && !paths->news_count && !paths->drawn_count)
        return -1;
    wile__waypoint fresh = {parent, -1, *move, NULL, paths->news_count > 0};
    fresh.move.settings =
        paths_copy(paths, move->settings, (size_t)move->setting_count * sizeof *move->settings);
    fresh.agent = tier == WILE_TIER_NONE ? NULL : paths_copy(paths, sandbox->agent, sandbox->size);
    wile__waypoint *all =
        wile__arena_grow(&paths->lint.arena, paths->waypoints, paths->waypoint_count,
                         &paths->waypoint_capacity, sizeof *all);
    paths->waypoints = all ? all : paths->waypoints;
    if (paths->lint.arena.failed)
        return -1;
    int waypoint = paths->waypoint_count++;
    paths->waypoints[waypoint] = fresh;
    paths->stored += 2 * sizeof fresh;
    if (tier != WILE_TIER_NONE)
        paths_enqueue(paths, waypoint, tier);
    for (int i = 0; i < paths->news_count; i++) {
        bool was_pending = wile__paths_is_pending(paths, paths->news[i]);
        paths->pending -= was_pending;
        paths->pending_in[paths->chart->transitions[paths->news[i]].info.source] -= was_pending;
        paths->fired[paths->news[i]] = true;
    }
    for (int i = 0; i < paths->drawn_count; i++)
        paths->tickets[paths->drawn[i]] = waypoint;
    paths->has_tickets |= paths->drawn_count > 0;
    return waypoint;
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

/* Makes the chain's moves under another seed. Returns whether that led to anything new. */
static bool paths_replay(wile__paths *paths, int count, int seed, bool keep)
{
    bool fresh = false;
    for (int i = 0, parent = -1; i < count && !paths->lint.arena.failed; i++) {
        wile__move move = paths->waypoints[paths->chain[i]].move;
        wile_time left = move.cell < 0 ? 0 : wile__get64(paths->lint.sandbox.brain + move.cell);
        move.dt = !i ? seed : left > 0 ? left : move.dt;
        wile__symbols_reset(paths, keep);
        if (wile__paths_play(paths, &move) < 0)
            return fresh;
        fresh |= paths->news_count > 0;
        if (keep)
            parent = wile__paths_keep(paths, parent, &move, true);
    }
    return fresh || (!keep && !wile__ended(paths->chart, paths->lint.sandbox.brain) &&
                     wile__novelty_has_new_fact(paths));
}

/* Tries other seeds on the way to each draw that matters. No one draw may use up the bound. */
static void paths_redraw(wile__paths *paths)
{
    paths->has_tickets = false;
    for (int i = 0; i < paths->chart->info.transition_count && wile__paths_goes_on(paths); i++) {
        bool weighs = paths->chart->transitions[i].info.weight != NULL;
        if (paths->tickets[i] < 0)
            continue;
        int count = wile__paths_chain(paths, paths->tickets[i]);
        long long reserve = paths->work / 4 * 3;
        paths->tickets[i] = PATHS_TICKET_USED;
        for (int seed = 1;
             seed <= (weighs ? PATHS_WEIGHT_SEEDS : PATHS_DELAY_SEEDS) && paths->work > reserve &&
             wile__paths_goes_on(paths) && !(weighs && paths->fired[i]);
             seed++)
            if (paths_replay(paths, count, seed, false))
                paths_replay(paths, count, seed, true);
        paths->bounded |= weighs && !paths->fired[i];
    }
}

static void paths_search(wile__paths *paths)
{
    while (wile__paths_goes_on(paths)) {
        int tier = 0;
        while (tier < WILE_TIER_NONE && paths->heads[tier] < 0)
            tier++;
        if (tier > WILE_TIER_EAGER && paths->has_tickets) {
            paths_redraw(paths);
            continue;
        }
        if (tier == WILE_TIER_NONE)
            return;
        int waypoint = paths->heads[tier];
        paths->heads[tier] = paths->waypoints[waypoint].next;
        if (tier == WILE_TIER_EAGER)
            paths_enqueue(paths, waypoint, WILE_TIER_FACT);
        wile__explore(paths, waypoint, tier == WILE_TIER_EAGER);
    }
    paths->bounded = paths->pending > 0;
}

static bool paths_init(wile__paths *paths)
{
    const wile_chart *chart = paths->chart;
    wile__arena *arena = &paths->lint.arena;
    int transitions = chart->info.transition_count;
    paths->fired = WILE_NEW(arena, bool, transitions);
    paths->is_news = WILE_NEW(arena, bool, transitions);
    paths->news = WILE_NEW(arena, int, transitions);
    paths->tickets = WILE_NEW(arena, int, transitions);
    paths->entered = WILE_NEW(arena, bool, chart->info.state_count);
    paths->pending_in = WILE_NEW(arena, int, chart->info.state_count);
    paths->candidates = WILE_NEW(arena, int, chart->info.state_count);
    paths->payload = wile__arena_take(arena, chart->max_payload, 1);
    if (!wile__lint_survey(&paths->lint, false) ||
        !wile__sandbox_init(&paths->lint.sandbox, arena, chart, paths_notify, paths) ||
        !wile__symbols_init(paths) || !wile__novelty_init(paths) || !wile__explore_init(paths))
        return false;
    for (int i = 0; i < transitions; i++) {
        paths->tickets[i] = -1;
        paths->pending += wile__paths_is_pending(paths, i);
        paths->pending_in[chart->transitions[i].info.source] += wile__paths_is_pending(paths, i);
    }
    for (int i = 0; i < chart->info.state_count; i++)
        paths->candidates[i] = chart->states[i].tried.count +
                               (i ? paths->candidates[chart->states[i].info.parent] : 0);
    for (int tier = 0; tier < WILE_TIER_NONE; tier++)
        paths->heads[tier] = -1;
    return true;
}

static void paths_explain(wile__paths *paths, int transition, const wile_paths_options *options)
{
    const wile_transition_info *info = &paths->chart->transitions[transition].info;
    const wile__prospect *prospect = &paths->lint.prospects[transition];
    const char *source = paths->chart->states[info->source].info.label;
    wile__text text = wile__lint_text(&paths->lint, transition);
    wile__text_add(&text, " was not reached: ");
    if (prospect->never_true)
        wile__text_printf(&text, "%s cannot be true", info->guard);
    else if (prospect->shadowed)
        wile__text_printf(&text, "%s always wins", prospect->shadow);
    else if (!paths->lint.reachable[info->source])
        wile__text_printf(&text, "nothing can enter %s", source);
    else if (info->source && !paths->entered[info->source])
        wile__text_printf(&text, "the search found no way into %s", source);
    else
        wile__text_add(&text, "the search found no input that fires it");
    options->on_missed(options->user, transition, paths->lint.buffer);
}

static wile_status paths_run(wile__paths *paths, const wile_paths_options *options,
                             wile_paths_summary *summary, wile_report *report)
{
    const wile__move start = {.event = WILE_EVENT_NONE, .cell = -1};
    long long bound = paths->work;
    wile__symbols_reset(paths, true);
    wile_status status = wile__paths_play(paths, &start);
    if (status < 0)
        return wile__fail(report, status, "%s", paths->lint.sandbox.env.error.text);
    wile__paths_keep(paths, -1, &start, true);
    paths_search(paths);
    summary->steps = paths->steps;
    paths->bounded &= paths->pending > 0;
    paths->work = 4 * bound;
    int scripts = paths->lint.arena.failed ? WILE_ERROR_MEMORY : wile__scribe_write(paths, options);
    if (scripts < 0)
        return wile__fail(report, (wile_status)scripts,
                          scripts == WILE_ERROR_IO ? "a script could not be written"
                                                   : "out of memory");
    summary->scripts = scripts;
    summary->bounded = paths->bounded;
    for (int i = 0; i < paths->chart->info.transition_count; i++) {
        summary->missed += !paths->fired[i];
        if (!paths->fired[i] && options->on_missed)
            paths_explain(paths, i, options);
    }
    return wile__fail(report, WILE_OK, "%s", "");
}

wile_status wile_paths(const wile_chart *chart, const wile_paths_options *options,
                       wile_paths_summary *summary, wile_report *report)
{
    const wile_paths_options chosen = options ? *options : (wile_paths_options){0};
    wile_paths_summary unwanted;
    summary = summary ? summary : &unwanted;
    *summary = (wile_paths_summary){0};
    if (!chart || chosen.max_steps < 0)
        return wile__fail(report, WILE_ERROR_MISUSE,
                          "the search needs a chart, and a bound of 0 or more");
    wile__paths paths = {.chart = chart,
                         .lint = {.chart = chart, .arena.allocator = chosen.allocator}};
    paths.work = (long long)WILE_PATHS_STEP * (chosen.max_steps ? chosen.max_steps : PATHS_STEPS);
    wile_status status = paths_init(&paths)
                             ? paths_run(&paths, &chosen, summary, report)
                             : wile__fail(report, WILE_ERROR_MEMORY, "out of memory");
    wile__arena_free(&paths.lint.arena);
    return status;
}
