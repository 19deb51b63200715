/* wile_paths: searches until every transition that lint cannot rule out has fired, or the work is
 * spent. Then it writes the scripts and explains what was missed. */
#include "analysis/lint/findings.h"
#include "analysis/paths/inputs.h"
#include "analysis/paths/script_writer.h"
#include "analysis/paths/symbols.h"
#include "analysis/paths/tour.h"
#include "analysis/paths/waypoints.h"

enum { PATHS_STEPS = 500000 };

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
        wile__text_add(&text, known->shadow);
    else if (!paths->lint.reachable[info->source])
        wile__text_printf(&text, "nothing can enter %s", source);
    else if (info->source && !paths->entered[info->source])
        wile__text_printf(&text, "the search found no way into %s", source);
    else
        wile__text_add(&text, "the search found no input that fires it");
    wile__text_mounted(&text, paths->chart, info->mount);
    options->on_missed(options->user, transition, paths->lint.buffer);
}

static wile_status paths_run(wile__paths *paths, const wile_paths_options *options,
                             wile_paths_summary *summary, wile_report *report)
{
    const wile__move start = wile__first_move(paths);
    long long bound = paths->work;
    wile__symbols_reset(paths, true);
    wile_status status = wile__paths_play(paths, &start);
    if (status < 0)
        return wile__fail(report, status, "%s", paths->lint.sandbox.env.error.text);
    wile__paths_keep(paths, -1, &start, true);
    wile__tour(paths);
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
        bool is_missed = !paths->fired[i] && wile__paths_is_wanted(paths, i);
        summary->missed += is_missed;
        if (is_missed && options->on_missed)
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
    wile_status status = wile__tour_init(&paths)
                             ? paths_run(&paths, &chosen, summary, report)
                             : wile__fail(report, WILE_ERROR_MEMORY, "out of memory");
    wile__arena_free(&paths.lint.arena);
    return status;
}
