/* wile_search: runs the search of paths/ with the judge of properties attached. It ends when every
 * property is broken, when nothing is left to try, or at its bound. Only what story.c can break
 * again is reported. */
#include <wile/check.h>

#include "analysis/lint/findings.h"
#include "analysis/paths/explore.h"
#include "analysis/paths/inputs.h"
#include "analysis/paths/tour.h"
#include "analysis/properties/story.h"
#include "base/report.h"

enum { HUNT_STEPS = 250000, HUNT_SEEDS = 256, HUNT_STORY_STEPS = 100000 };

static void *hunt_find_notes(void *user, const wile_call *call, size_t size)
{
    (void)call;
    (void)size;
    return ((wile__paths *)user)->lint.sandbox.notes;
}

static void hunt_on_broken(void *user, const wile_breach *breach)
{
    wile__hunt *hunt = ((wile__paths *)user)->hunt;
    if (hunt->found_at[breach->property] < 0)
        hunt->broke[breach->property] = hunt->any_broke = true;
}

static bool hunt_init(wile__paths *paths)
{
    const wile_chart *chart = paths->chart;
    wile__hunt *hunt = paths->hunt;
    hunt->unbroken = chart->info.property_count;
    hunt->found_at = WILE_NEW(&paths->lint.arena, int, hunt->unbroken);
    hunt->broke = WILE_NEW(&paths->lint.arena, bool, hunt->unbroken);
    if (paths->lint.arena.failed || !wile__tour_init(paths))
        return false;
    for (int i = 0; i < chart->info.property_count; i++) {
        hunt->found_at[i] = -1;
        hunt->sampled |= chart->properties[i].within >= 0;
    }
    /* What a resumable state keeps does not tell waypoints apart. */
    for (int i = 0; i < chart->info.state_count; i++)
        hunt->sampled |= chart->states[i].is_resumable;
    hunt->sampled |= chart->layout.generator != 0;
    hunt->judge = (wile_judge){hunt_find_notes, hunt_on_broken, .user = paths};
    wile_judge_attach(&paths->lint.sandbox.env, &hunt->judge);
    return true;
}

static void hunt_report(wile__reporter *reporter, const wile_chart *chart, wile__story *story,
                        const wile_search_options *options)
{
    wile_place place = chart->properties[story->property].info.place;
    const char *text = wile__text_string(&story->breach);
    const char *lines = wile__text_string(&story->lines);
    wile__reporter_emit(
        reporter, &(wile_diagnostic){false, place.file, place.line, text, .rule = "property"});
    for (const char *line = lines; *line; line += strcspn(line, "\n") + 1) {
        char buffer[512];
        wile__text indented = wile__text_fixed(buffer, sizeof buffer);
        wile__text_printf(&indented, "  %.*s", (int)strcspn(line, "\n"), line);
        wile__reporter_line(reporter, buffer);
    }
    if (options->on_broken)
        options->on_broken(options->user,
                           &(wile_counterexample){story->property, text, lines,
                                                  wile__text_string(&story->script)});
}

/* Returns 1 if the property was broken again and reported, or else 0. */
static int hunt_confirm(wile__paths *paths, int property, wile__reporter *reporter,
                        const wile_search_options *options)
{
    const wile__text blank = {.allocator = &options->allocator};
    wile__story story = {property, blank, blank, blank, blank, 0, -1};
    int waypoint = paths->hunt->found_at[property];
    /* For now it counts as not found, so that breaking it ends a move. */
    paths->hunt->found_at[property] = -1;
    paths->work = (long long)WILE_PATHS_STEP * HUNT_STORY_STEPS;
    bool is_broken = wile__tell_story(paths, &story, waypoint);
    paths->hunt->found_at[property] = waypoint;
    paths->hunt->sampled |= !is_broken;
    wile__text_mounted(&story.breach, paths->chart, paths->chart->properties[property].info.mount);
    paths->lint.arena.failed |=
        story.breach.failed || story.lines.failed || story.script.failed || story.fired.failed;
    if (is_broken && !paths->lint.arena.failed)
        hunt_report(reporter, paths->chart, &story, options);
    wile__text_free(&story.breach);
    wile__text_free(&story.lines);
    wile__text_free(&story.script);
    wile__text_free(&story.fired);
    return is_broken;
}

static void hunt_write_note(wile_search_summary *summary, int broken, int properties)
{
    wile__text note = wile__text_fixed(summary->note, sizeof summary->note);
    const char *plural = summary->situations == 1 ? "" : "s";
    if (broken == properties)
        return;
    wile__text_printf(&note, "no %sproperty was broken; the search ", broken ? "other " : "");
    if (summary->extent == WILE_SEARCH_COMPLETE)
        wile__text_printf(&note, "covered everything: %d situation%s", summary->situations, plural);
    else if (summary->extent == WILE_SEARCH_SAMPLED)
        wile__text_printf(
            &note,
            "had nothing left to try after %d situation%s, but is bounded to a "
            "sample of the timings, draws and values, so it may have missed something",
            summary->situations, plural);
    else
        wile__text_printf(
            &note, "stopped at its bound after %d situation%s, so it may have missed something",
            summary->situations, plural);
}

static int hunt_run(wile__paths *paths, const wile_search_options *options,
                    wile_search_summary *summary, wile_report *report)
{
    const wile_chart *chart = paths->chart;
    wile__hunt *hunt = paths->hunt;
    wile__move start = wile__first_move(paths);
    wile_status status = wile__paths_play(paths, &start);
    if (status < 0)
        return wile__fail(report, status, "%s", paths->lint.sandbox.env.error.text);
    int seeds = chart->layout.generator ? HUNT_SEEDS : 1;
    for (int seed = 0; seed < seeds && wile__paths_goes_on(paths); seed++) {
        wile__explore_start(paths, seed);
        wile__tour(paths);
    }
    summary->steps = paths->steps;
    summary->situations = paths->situations;
    wile__reporter reporter = wile__reporter_make(report, NULL, NULL);
    int broken = 0;
    for (int i = 0; i < chart->info.property_count && !paths->lint.arena.failed; i++)
        if (hunt->found_at[i] >= 0)
            broken += hunt_confirm(paths, i, &reporter, options);
    summary->extent = paths->bounded || !hunt->unbroken ? WILE_SEARCH_BOUNDED
                      : hunt->sampled                   ? WILE_SEARCH_SAMPLED
                                                        : WILE_SEARCH_COMPLETE;
    hunt_write_note(summary, broken, chart->info.property_count);
    if (*summary->note)
        wile__reporter_line(&reporter, summary->note);
    return broken;
}

int wile_search(const wile_chart *chart, const wile_search_options *options,
                wile_search_summary *summary, wile_report *report)
{
    const wile_search_options chosen = options ? *options : (wile_search_options){0};
    wile_search_summary unwanted;
    summary = summary ? summary : &unwanted;
    *summary = (wile_search_summary){0};
    if (!chart || chosen.max_steps < 0)
        return wile__fail(report, WILE_ERROR_MISUSE,
                          "the search needs a chart, and a bound of 0 or more");
    if (!chart->info.property_count)
        return wile__fail(report, WILE_OK, "%s", "");
    wile__hunt hunt = {0};
    wile__paths paths = {.chart = chart,
                         .lint = {.chart = chart, .arena.allocator = chosen.allocator},
                         .hunt = &hunt};
    paths.work = (long long)WILE_PATHS_STEP * (chosen.max_steps ? chosen.max_steps : HUNT_STEPS);
    int broken = hunt_init(&paths) ? hunt_run(&paths, &chosen, summary, report) : 0;
    bool failed = paths.lint.arena.failed;
    wile__arena_free(&paths.lint.arena);
    return failed ? wile__fail(report, WILE_ERROR_MEMORY, "out of memory") : broken;
}
