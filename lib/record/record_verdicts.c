/* Asks why-not about a step or a choice, and puts its verdicts and the guards' answers on the tape.
 */
#include "analysis/why/odds.h"
#include "analysis/why/why.h"
#include "record/recorder.h"

enum { LONGEST_ARGUMENTS = 80 };

/* Verdicts are put together as if they were a record, and then set aside. */
typedef struct verdict_batch {
    const wile__observed *seen;
    int count;
    bool full, with_odds;
} verdict_batch;

static wile__tape *record_batch_item(verdict_batch *batch, uint64_t kind, size_t string)
{
    wile_recorder *recorder = batch->seen->recorder;
    if (batch->full)
        return NULL;
    batch->count++;
    batch->full = recorder->tape.size + string + 2 * (size_t)WILE_TAPE_LONGEST_VALUE >
                  sizeof recorder->verdicts;
    wile__tape_whole(&recorder->tape, batch->full ? WILE_RECORD_OMITTED : kind);
    return batch->full ? NULL : &recorder->tape;
}

static int64_t verdict_detail(const wile__observed *seen, const wile_verdict *verdict)
{
    switch (verdict->reason) {
    case WILE_WHY_TOO_SOON:
    case WILE_WHY_COOLING:
    case WILE_WHY_NOT_HELD:
        return seen->subject->time + (verdict->remaining > 0 ? verdict->remaining : 0);
    case WILE_WHY_OUTRANKED:
    case WILE_WHY_UNDECIDED:
        return verdict->rival;
    case WILE_WHY_DEFERRED:
        return verdict->state;
    case WILE_WHY_FROZEN:
        return wile__frozen_by(
            seen->chart, wile__brain_of(seen->recorder->env, seen->chart, seen->subject->agent),
            verdict->state);
    default:
        return 0;
    }
}

static void record_verdict(void *user, const wile_verdict *verdict)
{
    verdict_batch *batch = user;
    wile__tape *tape = record_batch_item(batch, verdict->reason, 0);
    if (!tape)
        return;
    wile__tape_signed(tape, verdict->transition);
    wile__tape_signed(tape, verdict_detail(batch->seen, verdict));
    if (batch->with_odds) {
        wile__tape_value(tape, 0, verdict->merit);
        wile__tape_value(tape, 0, verdict->chance);
    }
}

static bool takes_a_plain_number_at_most(const wile_chart *chart, const wile__use *use)
{
    if (!use->roots || use->callee.argument_count == 0)
        return true;
    const wile__expr *first = &chart->exprs.nodes[use->roots[0]];
    return use->callee.argument_count == 1 && first->op == WILE_OP_NUMBER && !first->is_named &&
           !first->is_string;
}

static void record_written_answer(verdict_batch *batch, const wile__expr *leaf, bool answer)
{
    char buffer[LONGEST_ARGUMENTS];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    for (int i = 0; i < leaf->use->callee.argument_count; i++) {
        const wile__expr *argument = &batch->seen->chart->exprs.nodes[leaf->use->roots[i]];
        wile__text_printf(&text, "%s%.*s", i ? ", " : "", argument->length, argument->source);
    }
    wile__tape *tape = record_batch_item(batch, WILE_RECORD_WRITTEN_ANSWER, text.length);
    if (tape) {
        wile__tape_whole(tape, answer);
        wile__tape_whole(tape, (uint64_t)leaf->index);
        wile__tape_string(tape, buffer);
    }
}

static void record_answer(void *user, const wile__expr *leaf, double value, wile_type type)
{
    (void)type;
    verdict_batch *batch = user;
    if (leaf->op != WILE_OP_PREDICATE)
        return;
    if (!takes_a_plain_number_at_most(batch->seen->chart, leaf->use)) {
        record_written_answer(batch, leaf, wile__truthy(value));
        return;
    }
    wile__tape *tape = record_batch_item(batch, WILE_RECORD_ANSWER, 0);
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
    wile__tape *tape = wile__record_begin(seen, WILE_RECORD_CHOICE);
    wile__judge_branches(step, choice, record_verdict, record_answer, &batch);
    wile__tape_end(tape);
}

size_t wile__record_judge(const wile__observed *seen, bool is_tick, const wile_question *question)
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
