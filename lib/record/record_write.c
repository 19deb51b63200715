/* Puts each kind of record on the tape. Their verdicts come from record_verdicts.c. */
#include "base/number.h"
#include "base/report.h"
#include "chart/packed_rows.h"
#include "engine/values.h"
#include "record/recorder.h"

#include <wile/machine.h>

/* A reader can begin at a key whose chart it has, so both recur this often in a ring. */
enum { KEYS_IN_RING = 8, LARGEST_CHART_SHARE = 4, MOST_RECORDED_MEMBERS = 64 };

static void record_row(void *tape, const wile_row *row)
{
    wile__tape_whole(tape, (uint64_t)row->kind);
    if (row->kind == WILE_ROW_END)
        return;
    wile__tape_string(tape, row->text);
    wile__tape_string(tape, row->detail);
    wile__tape_signed(tape, row->a);
    wile__tape_signed(tape, row->b);
    wile__tape_signed(tape, row->c);
    wile__tape_value(tape, 0, row->number);
}

bool wile__record_measure(wile_recorder *recorder, const wile_chart *chart, wile__chart_mark *mark,
                          wile_report *report)
{
    wile__tape *tape = &recorder->tape;
    wile__tape_begin(tape, WILE_RECORD_CHART);
    wile__walk_rows(chart, true, record_row, tape);
    *mark = (wile__chart_mark){.id = tape->crc, .size = tape->size};
    if (!tape->ring || mark->size <= tape->ring_size / LARGEST_CHART_SHARE)
        return true;
    wile__fail(
        report, WILE_ERROR_MISUSE,
        "error: the recorder's ring is too small for the chart %s; raise ring_size to at least %lu",
        chart->info.name, (unsigned long)mark->size * LARGEST_CHART_SHARE);
    return false;
}

static bool record_is_stale(const wile__tape *tape, uint64_t written_at)
{
    return tape->ring && tape->written > written_at + tape->ring_size / KEYS_IN_RING;
}

static void record_chart(const wile__observed *seen)
{
    wile__tape *tape = &seen->recorder->tape;
    wile__chart_mark *recent = seen->recorder->recent;
    wile__chart_mark *place = recent;
    uint32_t id = seen->subject->mark.id;
    for (int i = 0; i < WILE_RECORDER_RECENT_CHARTS && place->id != id; i++)
        if (recent[i].id == id || recent[i].written_at < place->written_at)
            place = &recent[i];
    if (place->id == id && place->written_at && !record_is_stale(tape, place->written_at))
        return;
    uint64_t written = tape->written;
    do {
        wile__tape_begin(tape, WILE_RECORD_CHART);
        wile__tape_fixed(tape, id, 4);
        wile__tape_fixed(tape, wile__record_numbering(seen->chart), 4);
        wile__walk_rows(seen->chart, true, record_row, tape);
    } while (!wile__tape_end(tape));
    /* Charts age nothing, or two large ones would each make the other due again at once. */
    tape->written = written;
    *place = (wile__chart_mark){.id = id, .written_at = written + 1};
}

static wile__tape *record_begin_flagged(const wile__observed *seen, wile__record_kind kind,
                                        unsigned flags)
{
    wile__tape *tape = &seen->recorder->tape;
    bool fits = (kind & WILE_RECORD_KIND_BITS) == kind;
    wile__tape_begin(tape, (unsigned)(fits ? kind : WILE_RECORD_ESCAPE) | flags);
    wile__tape_whole(tape, (uint64_t)(seen->subject - seen->recorder->subjects));
    if (!fits)
        wile__tape_whole(tape, kind);
    return tape;
}

wile__tape *wile__record_begin(const wile__observed *seen, wile__record_kind kind)
{
    return record_begin_flagged(seen, kind, 0);
}

/* The next active state in document order, or 0. */
static int record_next_active(const wile__observed *seen, int state)
{
    const wile_chart *chart = seen->chart;
    for (state++; state < chart->info.state_count; state = chart->states[state].info.end)
        if (wile_is_active(seen->recorder->env, chart, seen->subject->agent, state))
            return state;
    return 0;
}

static void record_states(const wile__observed *seen)
{
    for (int state = 0; (state = record_next_active(seen, state)) != 0;)
        wile__tape_whole(&seen->recorder->tape, (uint64_t)state);
}

void wile__record_key(const wile__observed *seen)
{
    wile__subject *subject = seen->subject;
    wile__tape *tape;
    record_chart(seen);
    do {
        tape = wile__record_begin(seen, WILE_RECORD_KEY);
        wile__tape_whole(tape, subject->serial);
        wile__tape_string(tape, subject->name);
        wile__tape_fixed(tape, subject->mark.id, 4);
        wile__tape_whole(tape, (uint64_t)subject->step_time);
        record_states(seen);
    } while (!wile__tape_end(tape));
    subject->key_at = tape->written;
    memset(&subject->memory, 0, sizeof subject->memory);
}

void wile__record_renew_key(const wile__observed *seen)
{
    if (record_is_stale(&seen->recorder->tape, seen->subject->key_at))
        wile__record_key(seen);
}

void wile__record_forget_variables(const wile__observed *seen, int state)
{
    wile_span span = seen->chart->states[state].variables;
    for (int i = span.first; state && i < span.first + span.count; i++)
        seen->subject->memory.values[i % WILE_RECORDER_CACHED_VALUES].variable = 0;
}

void wile__record_active(const wile__observed *seen, bool none)
{
    for (int state = 0; (state = record_next_active(seen, state)) != 0;)
        wile__record_forget_variables(seen, state);
    wile__tape *tape;
    do {
        tape = wile__record_begin(seen, WILE_RECORD_ACTIVE);
        if (!none)
            record_states(seen);
    } while (!wile__tape_end(tape));
}

/* Asks each `pause` that the tick has asked. */
static void record_resting_states(const wile__observed *seen, wile__step *step)
{
    const wile_chart *chart = seen->chart;
    for (int index = wile__ended(chart, step->brain) ? -1 : 0; index >= 0;) {
        const wile__state *state = &chart->states[index];
        bool frozen = wile__freezes(state, step->brain);
        bool rests = frozen || (state->pause >= 0 && wile__holds(step, state->pause));
        if (rests && seen->recorder->tape.size + WILE_TAPE_LONGEST_WHOLE <= WILE_TAPE_BODY)
            wile__tape_whole(&seen->recorder->tape, 2 * (uint64_t)index + frozen);
        index = wile__next_active(chart, step->brain, index, !rests);
    }
}

void wile__record_resting(const wile__observed *seen)
{
    wile__subject *subject = seen->subject;
    wile__step *step = wile__busy(seen->recorder->env, seen->chart, subject->agent);
    if (!step || !subject->can_rest)
        return;
    wile__tape *tape = wile__record_begin(seen, WILE_RECORD_RESTING);
    size_t empty = tape->size;
    record_resting_states(seen, step);
    uint64_t digest = (uint64_t)tape->size << 32 | tape->crc;
    bool rests = tape->size > empty;
    if ((rests || subject->was_resting) && digest != subject->memory.resting)
        wile__tape_end(tape);
    subject->memory.resting = digest;
    subject->was_resting = rests;
}

void wile__record_note(const wile__observed *seen, wile__record_kind kind, int index,
                       const char *text)
{
    wile__tape *tape = wile__record_begin(seen, kind);
    if (index >= 0)
        wile__tape_whole(tape, (uint64_t)index);
    if (text) {
        char buffer[1024];
        wile__text cut = wile__text_fixed(buffer, sizeof buffer);
        wile__text_add(&cut, text);
        wile__tape_string(tape, buffer);
    }
    wile__tape_end(tape);
}

/* A state variable has no value to record while its state is not active. */
static bool record_has_value(const wile__observed *seen, int variable)
{
    int state = seen->chart->variables[variable].info.state;
    return state <= 0 ||
           wile_is_active(seen->recorder->env, seen->chart, seen->subject->agent, state);
}

/* Ends the record in hand, if `open`, with the values that changed. Any that do not fit go on in
 * further records. */
static void record_changed_values(const wile__observed *seen, bool open, unsigned flags)
{
    wile__tape *tape = &seen->recorder->tape;
    for (int i = 0; i < seen->chart->info.variable_count; i++) {
        if (!record_has_value(seen, i))
            continue;
        struct wile__cached_value *cached =
            &seen->subject->memory.values[i % WILE_RECORDER_CACHED_VALUES];
        double value = wile_variable_get(seen->recorder->env, seen->chart, seen->subject->agent, i);
        uint64_t bits;
        memcpy(&bits, &value, sizeof bits);
        if (cached->variable == i + 1 && cached->bits == bits)
            continue;
        *cached = (struct wile__cached_value){i + 1, bits};
        if (open && tape->size + WILE_TAPE_LONGEST_VALUE > WILE_TAPE_BODY)
            open = !wile__tape_end(tape);
        if (!open)
            record_begin_flagged(seen, WILE_RECORD_VALUES, flags);
        open = true;
        wile__tape_value(tape, i, value);
    }
    if (open)
        wile__tape_end(tape);
}

void wile__record_values(const wile__observed *seen)
{
    record_changed_values(seen, false, 0);
}

void wile__record_values_left(const wile__observed *seen)
{
    record_changed_values(seen, false, WILE_RECORD_AFTERWARDS);
}

static void record_event(const wile__observed *seen, const wile_question *question)
{
    wile__tape *tape = &seen->recorder->tape;
    int index = wile_find_event(seen->chart, question->event);
    const wile_event_info *event = wile_view_event(seen->chart, index);
    int count = event && question->payload ? event->member_count : 0;
    count = count < MOST_RECORDED_MEMBERS ? count : MOST_RECORDED_MEMBERS;
    wile__tape_signed(tape, index);
    if (!event)
        wile__tape_signed(tape, question->event);
    wile__tape_whole(tape, (uint64_t)count);
    for (int i = 0; i < count; i++) {
        const char *at = (const char *)question->payload + event->members[i].offset;
        wile__tape_value(tape, i, wile__value_load(event->members[i].type, at));
    }
}

void wile__record_step(const wile__observed *seen, wile__record_cause cause,
                       const wile_question *question)
{
    wile__subject *subject = seen->subject;
    bool is_tick = cause == WILE_CAUSE_TICK;
    size_t verdicts =
        wile__cause_has_verdicts(cause) ? wile__record_judge(seen, is_tick, question) : 0;
    wile_time passed = subject->time - subject->step_time;
    bool same_pace = passed == subject->memory.pace;
    subject->step_time = subject->time;
    subject->memory.pace = is_tick ? passed : subject->memory.pace;
    wile__tape *tape = record_begin_flagged(seen, WILE_RECORD_STEP,
                                            (is_tick ? WILE_RECORD_PLAIN_TICK : 0) |
                                                (same_pace ? WILE_RECORD_SAME_PACE : 0) |
                                                (verdicts ? WILE_RECORD_VERDICTS : 0));
    if (!is_tick)
        wile__tape_whole(tape, cause);
    if (!same_pace)
        wile__tape_whole(tape, (uint64_t)passed);
    if (wile__cause_has_event(cause))
        record_event(seen, question);
    if (verdicts) {
        wile__tape_whole(tape, (uint64_t)seen->recorder->verdict_count);
        wile__tape_bytes(tape, seen->recorder->verdicts + 1, verdicts - 1);
    }
    record_changed_values(seen, true, 0);
}
