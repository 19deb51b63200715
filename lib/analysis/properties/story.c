/* The search wanders, so the moves that broke a property hold much that has nothing to do with it.
 * Runs of moves are cut out, long ones first; then single settings; then neighbouring waits are
 * joined. A cut stands only if the engine, run from the start, still breaks the property. */
#include "analysis/properties/story.h"

#include "analysis/paths/inputs.h"
#include "analysis/paths/script_lines.h"

enum { STORY_NAMED_TRANSITIONS = 4, STORY_FIRST_LINES = 4, STORY_LAST_LINES = 8 };

typedef struct story_plot {
    wile__paths *paths;
    int property;
    wile__move *moves, *trial;
    int count;
} story_plot;

/* Plays the trial's moves. If they break the property, those up to that point become the plot. */
static bool story_try(story_plot *plot, int count)
{
    wile__paths *paths = plot->paths;
    for (int i = 0; i < count && paths->work > 0; i++) {
        if (wile__paths_play(paths, &plot->trial[i]) < 0)
            return false;
        if (paths->hunt->broke[plot->property]) {
            plot->trial[i].dt = paths->ticked;
            plot->count = i + 1;
            memcpy(plot->moves, plot->trial, (size_t)plot->count * sizeof *plot->moves);
            return true;
        }
    }
    return false;
}

/* Makes the trial the plot without `length` moves from `first` on. Returns its count. */
static int story_draft(story_plot *plot, int first, int length)
{
    int count = 0;
    for (int i = 0; i < plot->count; i++)
        if (i < first || i >= first + length)
            plot->trial[count++] = plot->moves[i];
    return count;
}

static void story_cut_moves(story_plot *plot)
{
    for (int length = plot->count - 2; length > 0; length -= length > 16 ? length / 4 : 1)
        for (int first = 1; first + length < plot->count && plot->paths->work > 0;)
            if (!story_try(plot, story_draft(plot, first, length)))
                first += length > 16 ? length / 4 : 1;
}

/* A member of a payload keeps its value, and so does a first value that is out of range. */
static bool story_may_cut(const story_plot *plot, int move, wile__setting setting)
{
    wile__move start = wile__first_move(plot->paths);
    for (int i = 0; !move && i < start.setting_count; i++)
        if (setting.op == WILE_OP_VARIABLE && setting.index == start.settings[i].index)
            return false;
    return setting.op != WILE_OP_PAYLOAD;
}

static void story_cut_settings(story_plot *plot)
{
    for (int i = 0; i < plot->count; i++) {
        for (int cut = plot->moves[i].setting_count - 1; cut >= 0 && i < plot->count; cut--) {
            const wile__move *move = &plot->moves[i];
            if (!story_may_cut(plot, i, move->settings[cut]))
                continue;
            wile__setting *fewer =
                WILE_NEW(&plot->paths->lint.arena, wile__setting, move->setting_count);
            if (!fewer)
                return;
            for (int n = 0; n < move->setting_count - 1; n++)
                fewer[n] = move->settings[n + (n >= cut)];
            int count = story_draft(plot, 0, 0);
            plot->trial[i].settings = fewer;
            plot->trial[i].setting_count--;
            story_try(plot, count);
        }
    }
}

static void story_join_waits(story_plot *plot)
{
    for (int i = 2; i < plot->count;) {
        const wile__move *second = &plot->moves[i];
        bool can_join = plot->moves[i - 1].event == WILE_EVENT_TICK &&
                        second->event == WILE_EVENT_TICK && !second->setting_count &&
                        second->dt < INT64_MAX / 4 - plot->moves[i - 1].dt;
        int count = can_join ? story_draft(plot, i, 1) : 0;
        if (can_join)
            plot->trial[i - 1].dt += second->dt;
        if (!can_join || !story_try(plot, count))
            i++;
    }
}

/* ---- Telling ---- */

static void story_notify(wile__paths *paths, const wile_notice *notice)
{
    wile__story *story = paths->story;
    if (!story)
        return;
    if (notice->kind == WILE_NOTICE_BROKEN && notice->index == story->property)
        wile__text_add(&story->breach, notice->text);
    if (notice->kind != WILE_NOTICE_TRANSITION || notice->index == story->last_fired ||
        !paths->chart->transitions[notice->index].info.targets.count)
        return;
    story->last_fired = notice->index;
    if (story->fired_count++ < STORY_NAMED_TRANSITIONS)
        wile__text_printf(&story->fired, "%s%s", story->fired_count > 1 ? ", " : "", notice->name);
}

static void story_add_leaves(wile__text *text, wile__paths *paths)
{
    wile__sandbox *sandbox = &paths->lint.sandbox;
    wile__sandbox_look(sandbox);
    for (int i = 0; i < sandbox->leaf_count; i++)
        wile__text_next_word(text, paths->chart->states[sandbox->leaves[i]].info.label);
}

/* Such as "set hp 0; wait 110ms: still in Swing". */
static void story_add_line(wile__story *story, wile__paths *paths, const wile__move *move)
{
    wile__text *lines = &story->lines;
    size_t start = lines->length;
    wile__text_move(lines, paths, move, true);
    wile__text_printf(lines, ": %s", wile__text_string(&story->fired));
    if (story->fired_count > STORY_NAMED_TRANSITIONS)
        wile__text_printf(lines, " and %d more", story->fired_count - STORY_NAMED_TRANSITIONS);
    bool starts = move->event == WILE_EVENT_NONE;
    if (!story->fired_count || starts || story->fired_count > STORY_NAMED_TRANSITIONS) {
        wile__text_add(lines, story->fired_count ? "; now in" : starts ? "in" : "still in");
        story_add_leaves(lines, paths);
    }
    for (size_t i = start; i < lines->length; i++)
        if ((unsigned char)lines->bytes[i] < ' ')
            lines->bytes[i] = ' ';
    wile__text_add(lines, "\n");
}

static bool story_perform(const story_plot *plot, wile__story *story)
{
    wile__paths *paths = plot->paths;
    int untold = plot->count - STORY_FIRST_LINES - STORY_LAST_LINES;
    bool is_broken = false;
    paths->story = story;
    for (int i = 0; i < plot->count && !is_broken; i++) {
        wile__move move = plot->moves[i];
        wile__text_clear(&story->fired);
        story->fired_count = 0;
        story->last_fired = -1;
        if (wile__paths_play(paths, &move) < 0)
            break;
        is_broken = paths->hunt->broke[plot->property];
        move.dt = move.event == WILE_EVENT_TICK ? paths->ticked : move.dt;
        if (untold < 2 || i < STORY_FIRST_LINES || i >= STORY_FIRST_LINES + untold)
            story_add_line(story, paths, &move);
        else if (i == STORY_FIRST_LINES)
            wile__text_printf(&story->lines, "... %d more lines ...\n", untold);
        if (i || move.dt || move.setting_count) {
            wile__text_move(&story->script, paths, &move, false);
            wile__text_add(&story->script, "\n");
        }
    }
    paths->story = NULL;
    return is_broken;
}

bool wile__tell_story(wile__paths *paths, wile__story *story, int waypoint)
{
    story_plot plot = {paths, story->property, .count = wile__paths_chain(paths, waypoint)};
    plot.moves = WILE_NEW(&paths->lint.arena, wile__move, plot.count);
    plot.trial = WILE_NEW(&paths->lint.arena, wile__move, plot.count);
    if (paths->lint.arena.failed)
        return false;
    for (int i = 0; i < plot.count; i++)
        plot.moves[i] = paths->waypoints[paths->chain[i]].move;
    paths->listener = story_notify;
    paths->following = false;
    paths->hunt->every_frame = true;
    for (int round = 0; round < 2; round++) {
        story_cut_moves(&plot);
        story_cut_settings(&plot);
        story_join_waits(&plot);
    }
    return story_perform(&plot, story);
}
