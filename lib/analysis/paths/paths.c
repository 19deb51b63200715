/* wile_paths: explores waypoints, the newest kind first, until every transition that lint cannot
 * rule out has fired or the work is spent. Then it writes the scripts and explains what was missed.
 */
#include "analysis/lint/survey.h"
#include "analysis/paths/explore.h"
#include "analysis/paths/novelty.h"
#include "analysis/paths/script_writer.h"
#include "analysis/paths/seeds.h"
#include "analysis/paths/symbols.h"
#include "analysis/paths/waypoints.h"

enum { PATHS_STEPS = 500000 };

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
        if (!paths->fired[notice->index] && !paths->is_newly_fired[notice->index]) {
            paths->is_newly_fired[notice->index] = true;
            paths->newly_fired[paths->newly_fired_count++] = notice->index;
        }
    }
    if (paths->writer)
        wile__script_writer_notify(paths, notice);
    else
        wile__symbols_notify(paths, notice);
}

static void paths_search(wile__paths *paths)
{
    while (wile__paths_goes_on(paths)) {
        int tier = 0;
        while (tier < WILE_TIER_NONE && paths->heads[tier] < 0)
            tier++;
        if (tier > WILE_TIER_EAGER && paths->has_draws) {
            wile__try_seeds(paths);
            continue;
        }
        if (tier == WILE_TIER_NONE)
            return;
        int waypoint = paths->heads[tier];
        paths->heads[tier] = paths->waypoints[waypoint].next;
        if (tier == WILE_TIER_EAGER)
            wile__waypoints_enqueue(paths, waypoint, WILE_TIER_FACT);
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
    paths->is_newly_fired = WILE_NEW(arena, bool, transitions);
    paths->newly_fired = WILE_NEW(arena, int, transitions);
    paths->drawn_at = WILE_NEW(arena, int, transitions);
    paths->entered = WILE_NEW(arena, bool, chart->info.state_count);
    paths->pending_in = WILE_NEW(arena, int, chart->info.state_count);
    paths->candidates = WILE_NEW(arena, int, chart->info.state_count);
    paths->payload = wile__arena_take(arena, chart->max_payload, 1);
    if (!wile__lint_survey(&paths->lint, false) ||
        !wile__sandbox_init(&paths->lint.sandbox, arena, chart, paths_notify, paths) ||
        !wile__symbols_init(paths) || !wile__novelty_init(paths) || !wile__explore_init(paths))
        return false;
    for (int i = 0; i < transitions; i++) {
        paths->drawn_at[i] = WILE_DRAW_UNSEEN;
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
    const wile__transition_facts *known = &paths->lint.facts[transition];
    const char *source = paths->chart->states[info->source].info.label;
    wile__text text = wile__lint_text(&paths->lint, transition);
    wile__text_add(&text, " was not reached: ");
    if (known->never_true)
        wile__text_printf(&text, "%s cannot be true", info->guard);
    else if (known->shadowed)
        wile__text_printf(&text, "%s always wins", known->shadow);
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
    int scripts =
        paths->lint.arena.failed ? WILE_ERROR_MEMORY : wile__write_scripts(paths, options);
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
