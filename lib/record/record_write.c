/* Puts each kind of record on the tape. */
#include "analysis/why/odds.h"
#include "analysis/why/why.h"
#include "base/number.h"
#include "base/report.h"
#include "chart/tables.h"
#include "record/recorder.h"

#include <wile/machine.h>

/* A reader can begin at a key whose chart it has, so both recur this often in a ring. */
enum { KEYS_IN_RING = 8, LARGEST_CHART_SHARE = 4, MOST_RECORDED_MEMBERS = 64 };

static void record_rows(wile__tape *tape, const wile__draft *draft, int parent)
{
    for (int node = draft->nodes[parent].first; node; node = draft->nodes[node].next) {
        const wile_row *row = &draft->nodes[node].row;
        wile__tape_whole(tape, (uint64_t)row->kind);
        wile__tape_string(tape, row->text);
        wile__tape_string(tape, row->detail);
        wile__tape_signed(tape, row->a);
        wile__tape_signed(tape, row->b);
        wile__tape_signed(tape, row->c);
        wile__tape_value(tape, 0, row->number);
        if (wile__opens_block(row->kind))
            record_rows(tape, draft, node);
    }
    wile__tape_whole(tape, WILE_ROW_END);
}

bool wile__record_measure(wile_recorder *recorder, const wile_chart *chart, wile__chart_mark *mark,
                          wile_report *report)
{
    wile__tape *tape = &recorder->tape;
    wile__tape_begin(tape, WILE_RECORD_CHART);
    record_rows(tape, wile__as_written(chart), 0);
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
        record_rows(tape, wile__as_written(seen->chart), 0);
    } while (!wile__tape_end(tape));
    /* Charts age nothing, or two large ones would each make the other due again at once. */
    tape->written = written;
    *place = (wile__chart_mark){.id = id, .written_at = written + 1};
}

static wile__tape *record_begin(const wile__observed *seen, unsigned head)
{
    wile__tape *tape = &seen->recorder->tape;
    wile__tape_begin(tape, head);
    wile__tape_whole(tape, (uint64_t)(seen->subject - seen->recorder->subjects));
    return tape;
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
        tape = record_begin(seen, WILE_RECORD_KEY);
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

void wile__record_active(const wile__observed *seen, bool none)
{
    wile__tape *tape;
    do {
        tape = record_begin(seen, WILE_RECORD_ACTIVE);
        if (!none)
            record_states(seen);
    } while (!wile__tape_end(tape));
}

void wile__record_note(const wile__observed *seen, wile__record_kind kind, int index,
                       const char *text)
{
    wile__tape *tape = record_begin(seen, kind);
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

/* Ends the record in hand, if `open`, with the values that changed. Any that do not fit go on in
 * further records. */
static void record_changed_values(const wile__observed *seen, bool open)
{
    wile__tape *tape = &seen->recorder->tape;
    for (int i = 0; i < seen->chart->info.variable_count; i++) {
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
            record_begin(seen, WILE_RECORD_VALUES);
        open = true;
        wile__tape_value(tape, i, value);
    }
    if (open)
        wile__tape_end(tape);
}

void wile__record_values(const wile__observed *seen)
{
    record_changed_values(seen, false);
}

/* Verdicts are put together as if they were a record, and then set aside. */
typedef struct verdict_batch {
    const wile__observed *seen;
    int count;
    bool full, with_odds;
} verdict_batch;

static wile__tape *record_batch_item(verdict_batch *batch, uint64_t kind)
{
    wile_recorder *recorder = batch->seen->recorder;
    if (batch->full)
        return NULL;
    batch->count++;
    batch->full =
        recorder->tape.size + 2 * (size_t)WILE_TAPE_LONGEST_VALUE > sizeof recorder->verdicts;
    wile__tape_whole(&recorder->tape, batch->full ? WILE_RECORD_OMITTED : kind);
    return batch->full ? NULL : &recorder->tape;
}

static int64_t verdict_detail(const wile__subject *subject, const wile_verdict *verdict)
{
    switch (verdict->reason) {
    case WILE_WHY_TOO_SOON:
    case WILE_WHY_COOLING:
    case WILE_WHY_NOT_HELD:
        return subject->time + verdict->remaining;
    case WILE_WHY_OUTRANKED:
    case WILE_WHY_UNDECIDED:
        return verdict->rival;
    case WILE_WHY_DEFERRED:
        return verdict->state;
    default:
        return 0;
    }
}

static void record_verdict(void *user, const wile_verdict *verdict)
{
    verdict_batch *batch = user;
    wile__tape *tape = record_batch_item(batch, verdict->reason);
    if (!tape)
        return;
    wile__tape_signed(tape, verdict->transition);
    wile__tape_signed(tape, verdict_detail(batch->seen->subject, verdict));
    if (batch->with_odds) {
        wile__tape_value(tape, 0, verdict->merit);
        wile__tape_value(tape, 0, verdict->chance);
    }
}

static void record_answer(void *user, const wile__expr *leaf, double value, wile_type type)
{
    (void)type;
    wile__tape *tape =
        leaf->op == WILE_OP_PREDICATE ? record_batch_item(user, WILE_RECORD_ANSWER) : NULL;
    if (tape) {
        wile__tape_whole(tape, wile__truthy(value));
        wile__tape_value(tape, leaf->index, leaf->value);
    }
}

void wile__record_choice(const wile__observed *seen, int choice)
{
    wile__step *step = wile__busy(seen->recorder->env, seen->chart, seen->subject->agent);
    if (!step)
        return;
    wile__record_values(seen);
    verdict_batch batch = {.seen = seen, .with_odds = true};
    wile__tape *tape = record_begin(seen, WILE_RECORD_CHOICE);
    wile__judge_branches(step, choice, record_verdict, record_answer, &batch);
    wile__tape_end(tape);
}

/* Leaves the verdicts in recorder->verdicts and returns their size. Returns 0 if they are those of
 * the last such step. */
static size_t record_judge(const wile__observed *seen, bool is_tick, const wile_question *question)
{
    wile_recorder *recorder = seen->recorder;
    wile__tape *tape = &recorder->tape;
    verdict_batch batch = {.seen = seen};
    wile__tape_begin(tape, 0);
    if (question)
        wile__why(recorder->env, seen->chart, seen->subject->agent, question,
                  &(wile__why_hooks){record_verdict, record_answer, &batch, .brief = true});
    uint64_t digest = (uint64_t)tape->size << 32 | tape->crc;
    uint64_t *last = &seen->subject->memory.verdicts[is_tick];
    if (digest == *last)
        return 0;
    *last = digest;
    memcpy(recorder->verdicts, wile__tape_body(tape), tape->size);
    recorder->verdict_count = batch.count;
    return tape->size;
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
    size_t verdicts = wile__cause_has_verdicts(cause) ? record_judge(seen, is_tick, question) : 0;
    wile_time passed = subject->time - subject->step_time;
    bool same_pace = passed == subject->memory.pace;
    subject->step_time = subject->time;
    subject->memory.pace = is_tick ? passed : subject->memory.pace;
    wile__tape *tape = record_begin(
        seen, WILE_RECORD_STEP | (is_tick ? WILE_RECORD_PLAIN_TICK : 0) |
                  (same_pace ? WILE_RECORD_SAME_PACE : 0) | (verdicts ? WILE_RECORD_VERDICTS : 0));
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
    record_changed_values(seen, true);
}
