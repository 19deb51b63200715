/* The judge of properties: an observer that reads each condition when a tick returns.
 *
 * Its notes on an agent hold the call in progress, and for each property a phase. A `whenever` also
 * has the time for which its condition has held. Take `whenever hp <= 0 reach Dead within 100ms`,
 * and ticks of 50 ms:
 *
 *     hp is 5                  QUIET
 *     hp is 0                  WAITING, for 0 ms
 *     hp is 0                  WAITING, for 50 ms
 *     hp is 0, and not Dead    100 ms: it is broken, and so SETTLED
 *
 * Had Dead been entered while it was WAITING, it would be SETTLED with no report. Either way it
 * stays so until the condition is false or the property's own state is entered again. Notes that
 * mean the same have the same bytes, so that a search can compare them. */
#include "analysis/judge/property_clocks.h"
#include "analysis/judge/values_read.h"
#include "analysis/judge/waiting.h"

#include "base/number.h"
#include "engine/values.h"

#include <wile/judge.h>

/* The first byte of the notes. */
typedef enum judged_call { JUDGED_OTHER, JUDGED_TICK, JUDGED_LOAD } judged_call;
/* Offsets in a property's notes, after its phase. */
enum { JUDGE_HELD = 1, JUDGE_LIMIT = 9 };

/* One agent being judged. Expressions run on a step of the judge's own, which has this tap. */
typedef struct judge_hearing {
    wile__tap tap;
    const wile_judge *judge;
    const wile__step *tick;
    unsigned char *notes;
    wile__text *values_read; /* or NULL, to list nothing */
} judge_hearing;

static bool judge_reads_clock(wile__tap *tap, const wile__expr *leaf, double *value)
{
    const judge_hearing *hearing = (judge_hearing *)(void *)tap;
    const wile_chart *chart = hearing->tick->call.chart;
    if (leaf->op != WILE_OP_ELAPSED || chart->states[leaf->index].elapsed >= 0)
        return false;
    *value = wile_time_to_seconds(
        wile__property_clock(chart, hearing->notes + chart->clock_notes, leaf->index));
    return true;
}

static void judge_lists_read(wile__tap *tap, const wile__expr *leaf, double value, wile_type type)
{
    (void)type;
    const judge_hearing *hearing = (judge_hearing *)(void *)tap;
    if (hearing->values_read)
        wile__list_value_read(hearing->values_read, hearing->tick->call.chart, leaf, value);
}

static double judge_value(judge_hearing *hearing, int root)
{
    wile__step step = {.call = hearing->tick->call, .tap = &hearing->tap};
    step.brain = hearing->tick->brain;
    step.call.event = WILE_EVENT_TICK;
    step.call.payload = NULL;
    return wile__evaluate(&step, root);
}

/* ---- Reporting ---- */

static void describe_breach(wile__text *text, judge_hearing *hearing,
                            const wile__property *property, wile_time held)
{
    const wile_chart *chart = hearing->tick->call.chart;
    const wile_property_info *info = &property->info;
    char buffer[384];
    wile__text values = wile__text_fixed(buffer, sizeof buffer);
    hearing->values_read = &values;
    judge_value(hearing, property->condition);
    hearing->values_read = NULL;

    wile__text_printf(text, "`%s` is broken", info->text);
    if (info->state)
        wile__text_printf(text, " in %s", chart->states[info->state].info.label);
    if (info->goal >= 0) {
        wile__text_printf(text, ": %s has held for ", info->condition);
        wile__text_duration(text, held);
        wile__text_printf(text, ", and %s was not reached", chart->states[info->goal].info.label);
    }
    if (values.length)
        wile__text_printf(text, " (%s)", buffer);
}

static WILE_NOINLINE void report_breach(judge_hearing *hearing, int index, wile_time held)
{
    const wile__property *property = &hearing->tick->call.chart->properties[index];
    char buffer[1024];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    describe_breach(&text, hearing, property, held);
    wile__tell(hearing->tick, WILE_NOTICE_BROKEN, index, property->info.text, buffer);
    if (hearing->judge->on_broken)
        hearing->judge->on_broken(hearing->judge->user,
                                  &(wile_breach){index, held, buffer, &hearing->tick->call});
}

/* ---- Judging ---- */

static void set_judge_phase(unsigned char *notes, const wile__property *property,
                            wile__judge_phase phase)
{
    memset(notes + property->notes, 0, property->notes_size);
    notes[property->notes] = (unsigned char)phase;
}

/* Counts the tick toward a `whenever`, and returns how long its condition has now held. */
static wile_time count_waiting(judge_hearing *hearing, const wile__property *property)
{
    unsigned char *own = hearing->notes + property->notes;
    wile_time held = 0;
    if (*own == WILE_JUDGE_WAITING)
        held = wile__get64(own + JUDGE_HELD) + hearing->tick->call.dt;
    else if (property->within >= 0)
        wile__put64(own + JUDGE_LIMIT,
                    wile_time_from_seconds(judge_value(hearing, property->within)));
    *own = WILE_JUDGE_WAITING;
    wile__put64(own + JUDGE_HELD, held);
    return held;
}

static void judge_property(judge_hearing *hearing, int index)
{
    const wile_chart *chart = hearing->tick->call.chart;
    const unsigned char *brain = hearing->tick->brain;
    const wile__property *property = &chart->properties[index];
    const unsigned char *own = hearing->notes + property->notes;
    int goal = property->info.goal;
    if (!wile__active(chart, brain, property->info.state) ||
        !wile__truthy(judge_value(hearing, property->condition))) {
        set_judge_phase(hearing->notes, property, WILE_JUDGE_QUIET);
        return;
    }
    if (*own == WILE_JUDGE_SETTLED || (goal >= 0 && wile__active(chart, brain, goal))) {
        set_judge_phase(hearing->notes, property, WILE_JUDGE_SETTLED);
        return;
    }
    wile_time held = goal < 0 ? 0 : count_waiting(hearing, property);
    if (held < (property->within < 0 ? property->info.within : wile__get64(own + JUDGE_LIMIT)))
        return;
    set_judge_phase(hearing->notes, property, WILE_JUDGE_SETTLED);
    report_breach(hearing, index, held);
}

static void judge_entry(const wile_chart *chart, unsigned char *notes, int state)
{
    for (int i = 0; i < chart->info.property_count; i++) {
        const wile__property *property = &chart->properties[i];
        if (property->info.state == state)
            set_judge_phase(notes, property, WILE_JUDGE_QUIET);
        else if (property->info.goal == state && notes[property->notes] == WILE_JUDGE_WAITING)
            set_judge_phase(notes, property, WILE_JUDGE_SETTLED);
    }
}

/* A load that is refused changes nothing, so only its end resets the notes. */
static void judge_return(judge_hearing *hearing, wile_status status)
{
    const wile_chart *chart = hearing->tick->call.chart;
    judged_call call = (judged_call)*hearing->notes;
    *hearing->notes = JUDGED_OTHER;
    if (status >= 0 && call == JUDGED_LOAD)
        memset(hearing->notes, 0, chart->notes_size);
    for (int i = 0; status >= 0 && call == JUDGED_TICK && i < chart->info.property_count; i++)
        judge_property(hearing, i);
}

static void judge_notice(void *user, const wile_notice *notice)
{
    const wile_judge *judge = user;
    const wile_chart *chart = notice->call->chart;
    if (!chart->notes_size || !judge->find_notes || notice->kind == WILE_NOTICE_ACTION)
        return;
    judge_hearing hearing = {
        .tap = {.on_read = judge_lists_read, .intercept_read = judge_reads_clock},
        .judge = judge,
        .tick = (const wile__step *)(const void *)notice->call,
        .notes = judge->find_notes(judge->user, notice->call, chart->notes_size)};
    if (!hearing.notes)
        return;
    if (chart->clocked_states.count)
        wile__run_property_clocks(hearing.tick, notice, hearing.notes + chart->clock_notes);
    if (notice->kind == WILE_NOTICE_START)
        memset(hearing.notes, 0, chart->notes_size);
    else if (notice->kind == WILE_NOTICE_TICK)
        *hearing.notes = JUDGED_TICK;
    else if (notice->kind == WILE_NOTICE_LOAD)
        *hearing.notes = JUDGED_LOAD;
    else if (notice->kind == WILE_NOTICE_SEND || notice->kind == WILE_NOTICE_STOP)
        *hearing.notes = JUDGED_OTHER;
    else if (notice->kind == WILE_NOTICE_ENTER)
        judge_entry(chart, hearing.notes, notice->index);
    else if (notice->kind == WILE_NOTICE_RETURN)
        judge_return(&hearing, (wile_status)notice->index);
}

wile_time wile__time_to_breach(const wile_chart *chart, const unsigned char *notes, int property)
{
    const wile__property *own = &chart->properties[property];
    notes += own->notes;
    if (*notes != WILE_JUDGE_WAITING)
        return 0;
    wile_time limit = own->within < 0 ? own->info.within : wile__get64(notes + JUDGE_LIMIT);
    return limit - wile__get64(notes + JUDGE_HELD);
}

size_t wile_judge_size(const wile_chart *chart)
{
    return chart ? chart->notes_size : 0;
}

void wile_judge_attach(wile_env *env, wile_judge *judge)
{
    if (!env || !judge)
        return;
    wile_observer **link = &env->observers_;
    while (*link && *link != &judge->observer)
        link = &(*link)->next_;
    if (*link)
        return;
    judge->observer = (wile_observer){judge_notice, judge, env->observers_};
    env->observers_ = &judge->observer;
}
