/* What each notice about an agent means to the recorder.
 *
 * It is an observer. An attached agent is a subject, and each call on one arrives as a run of
 * notices:
 *
 *     TICK   OFFER   EXIT Patrol   TRANSITION   ENTER Chase   RETURN
 *
 * The offer moves the subject's clock, and opens a step with its verdicts and changed values. So
 * does each deadline and delayed send on the way. The other notices are a small record each.
 *
 * On return it records the values that the call has changed, and keeps a digest of the brain. If
 * that differs when the next call begins, the game has copied over the brain, and a rollback is
 * recorded. */
#include "base/number.h"
#include "engine/step.h"
#include "record/recorder.h"

static uint32_t chart_name_digest(const wile_chart *chart)
{
    return wile__crc32(0, chart->info.name, strlen(chart->info.name));
}

/* A word at a time, since it reads the whole brain twice in every call. It is never stored. */
static uint64_t digest_bytes(uint64_t digest, const void *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof digest) {
        uint64_t word = 0;
        if (size - at >= sizeof word)
            memcpy(&word, (const char *)bytes + at, sizeof word);
        else
            memcpy(&word, (const char *)bytes + at, size - at);
        digest = (digest ^ word) * 0x9E3779B97F4A7C15U;
        digest ^= digest >> 32;
    }
    return digest;
}

/* Variables are left out, since the game may set them between calls. The chart's counts are in, so
 * that no index is out of range even if another chart takes this one's address unannounced. */
static uint64_t brain_digest(const wile_chart *chart, const unsigned char *brain)
{
    const wile_chart_info *info = &chart->info;
    int counts[] = {info->state_count, info->transition_count, info->action_count,
                    info->event_count, info->variable_count,   info->predicate_count};
    uint64_t digest = digest_bytes(0, counts, sizeof counts);
    /* Variables lie together, and those of different states may overlap. */
    size_t first = info->brain_size;
    size_t end = 0;
    for (int i = 0; i < info->variable_count; i++) {
        size_t offset = chart->variables[i].offset;
        if (chart->variables[i].storage != WILE_IN_BRAIN)
            continue;
        first = offset < first ? offset : first;
        end = offset + sizeof(double) > end ? offset + sizeof(double) : end;
    }
    digest = digest_bytes(digest, brain, first);
    return end ? digest_bytes(digest, brain + end, info->brain_size - end) : digest;
}

static bool chart_can_rest(const wile_chart *chart)
{
    for (int state = 0; state < chart->info.state_count; state++)
        if (chart->states[state].pause >= 0)
            return true;
    return chart->has_freeze;
}

void wile__remember_brain(const wile__observed *seen)
{
    wile__subject *subject = seen->subject;
    subject->brain = wile__brain_of(seen->recorder->env, seen->chart, subject->agent);
    subject->digest = subject->brain ? brain_digest(seen->chart, subject->brain) : 0;
}

/* An agent may have several brains, each with its own chart. Another chart is an edited version if
 * it has the same brain or the same name. */
wile__subject *wile__find_subject(wile_recorder *recorder, const wile_chart *chart,
                                  const void *agent)
{
    wile__subject *edited = NULL;
    for (int i = 0; i < recorder->end; i++) {
        wile__subject *subject = &recorder->subjects[i];
        if (subject->agent != agent)
            continue;
        if (subject->chart == chart)
            return subject;
        if (subject->brain == wile__brain_of(recorder->env, chart, agent) ||
            (subject->chart_name && subject->chart_name == chart_name_digest(chart)))
            edited = subject;
    }
    return edited;
}

void wile__subject_take_chart(wile__subject *subject, const wile_chart *chart)
{
    subject->chart = chart;
    subject->chart_name = chart_name_digest(chart);
    subject->can_rest = chart_can_rest(chart);
}

/* The address proves nothing: a new chart may lie where a destroyed one did. */
static bool adopt_chart(const wile__observed *seen)
{
    wile_recorder *recorder = seen->recorder;
    wile__subject *subject = seen->subject;
    uint32_t before = subject->mark.id;
    wile__subject_take_chart(subject, seen->chart);
    subject->muted = !wile__record_measure(recorder, seen->chart, &subject->mark,
                                           recorder->failure.status ? NULL : &recorder->failure);
    if (!subject->muted && subject->mark.id != before) {
        subject->was_resting = false;
        wile__record_key(seen);
    }
    return !subject->muted;
}

/* A step after which nothing that went before says which states are active. */
static void record_afresh(const wile__observed *seen, wile__record_cause cause)
{
    if (!adopt_chart(seen))
        return;
    wile__record_renew_key(seen);
    wile__record_step(seen, cause, NULL);
    wile__record_active(seen, cause == WILE_CAUSE_START);
}

static bool replaces_brain(int call)
{
    return call == WILE_NOTICE_START || call == WILE_NOTICE_LOAD;
}

static bool begins_call(wile_notice_kind kind)
{
    return kind == WILE_NOTICE_START || kind == WILE_NOTICE_SEND || kind == WILE_NOTICE_TICK ||
           kind == WILE_NOTICE_STOP || kind == WILE_NOTICE_LOAD;
}

static void observe_call(const wile__observed *seen, const wile_notice *notice)
{
    wile__subject *subject = seen->subject;
    /* A call that began unobserved may have told nothing since the agent was attached. */
    bool missed_return = subject->call != WILE_SUBJECT_AT_REST;
    subject->call = (int)notice->kind;
    subject->stepped = subject->any_step = false;
    subject->tick_time = subject->time;
    subject->last_actions = (wile_span){0, 0};
    if (replaces_brain(subject->call))
        return;
    uint64_t digest = subject->digest;
    wile__remember_brain(seen);
    if (subject->chart != seen->chart || (subject->digest != digest && !missed_return))
        record_afresh(seen, WILE_CAUSE_JUMP);
    else if (missed_return && !subject->muted)
        wile__record_active(seen, false);
    if (notice->kind == WILE_NOTICE_STOP && !subject->muted) {
        wile__record_renew_key(seen);
        wile__record_step(seen, WILE_CAUSE_STOP, NULL);
    }
}

/* Sets the clock to this far into the tick in progress. */
static void move_subject_clock(const wile__observed *seen, wile_time passed)
{
    wile__subject *subject = seen->subject;
    wile_time room = WILE_TIME_MAX - subject->tick_time;
    if (passed > 0)
        subject->time = subject->tick_time + (passed < room ? passed : room);
    if (seen->recorder->time < subject->time)
        seen->recorder->time = subject->time;
}

/* Ends the step before, if the call has had one, and begins the next. */
static void observe_step(const wile__observed *seen, const wile_call *call,
                         wile__record_cause cause, const wile_question *question)
{
    wile__subject *subject = seen->subject;
    if (subject->any_step)
        wile__record_values_left(seen);
    if (subject->call == WILE_NOTICE_TICK && !subject->stepped)
        move_subject_clock(seen, ((const wile__step *)(const void *)call)->passed);
    subject->any_step = true;
    subject->stepped |= cause == WILE_CAUSE_TICK;
    wile__record_step(seen, cause, question);
}

static void observe_offer(const wile__observed *seen, const wile_notice *notice)
{
    const wile_call *call = notice->call;
    const wile_event_info *event =
        wile_view_event(seen->chart, wile_find_event(seen->chart, call->event));
    wile_question question = {.event = call->event,
                              .payload = call->payload,
                              .size = event && call->payload ? event->payload_size : 0,
                              .raised = notice->index == 1};
    wile__record_cause cause = question.raised ? WILE_CAUSE_RAISED : WILE_CAUSE_SENT;
    observe_step(seen, call, call->event == WILE_EVENT_TICK ? WILE_CAUSE_TICK : cause, &question);
}

static bool span_holds(wile_span span, int index)
{
    return index >= span.first && index < span.first + span.count;
}

static bool state_has_action(const wile_state_info *state, int action)
{
    return span_holds(state->entry, action) || span_holds(state->exit, action) ||
           span_holds(state->initial_actions, action);
}

/* Most actions belong to the state or transition of the last notice, and updates run in document
 * order. So it looks there first and then onward, and a tick's searches add up to one pass. */
static bool is_update_action(const wile__observed *seen, int action)
{
    const wile_chart *chart = seen->chart;
    wile__subject *subject = seen->subject;
    int count = chart->info.state_count;
    int state = subject->last_state % count;
    if (span_holds(subject->last_actions, action) ||
        state_has_action(&chart->states[state].info, action))
        return false;
    for (int looked = 0; looked < count; looked++, state = (state + 1) % count) {
        if (state && span_holds(chart->states[state].info.update, action)) {
            subject->last_state = state;
            return true;
        }
    }
    return false;
}

static void observe_effect(const wile__observed *seen, const wile_notice *notice)
{
    wile__subject *subject = seen->subject;
    switch (notice->kind) {
    case WILE_NOTICE_OFFER:
        observe_offer(seen, notice);
        break;
    case WILE_NOTICE_DEADLINE:
        observe_step(seen, notice->call, WILE_CAUSE_DEADLINE,
                     &(wile_question){.event = WILE_EVENT_TICK});
        break;
    case WILE_NOTICE_DROPPED:
        wile__record_note(seen, WILE_RECORD_DROPPED, -1, NULL);
        break;
    case WILE_NOTICE_DEFERRED:
        wile__record_note(seen, WILE_RECORD_DEFERRED, -1, NULL);
        break;
    case WILE_NOTICE_EXIT:
        if (seen->chart->states[notice->index].info.kind == WILE_KIND_CHOICE &&
            subject->call != WILE_NOTICE_STOP && subject->call != WILE_NOTICE_LOAD)
            wile__record_choice(seen, notice->index);
        subject->last_state = notice->index;
        wile__record_note(seen, WILE_RECORD_EXIT, notice->index, NULL);
        break;
    case WILE_NOTICE_TRANSITION:
        /* No offer came before an eventless one, so this is what its guard read. */
        if (seen->chart->transitions[notice->index].info.eventless)
            wile__record_values(seen);
        subject->last_actions = seen->chart->transitions[notice->index].info.actions;
        wile__record_note(seen, WILE_RECORD_TRANSITION, notice->index, NULL);
        break;
    case WILE_NOTICE_ENTER:
        subject->last_state = notice->index;
        wile__record_forget_variables(seen, notice->index);
        wile__record_note(seen, WILE_RECORD_ENTER, notice->index, NULL);
        break;
    case WILE_NOTICE_ACTION:
        if (!is_update_action(seen, notice->index))
            wile__record_note(seen, notice->text ? WILE_RECORD_CALL : WILE_RECORD_ACTION,
                              notice->index, notice->text);
        break;
    case WILE_NOTICE_BROKEN:
        wile__record_note(seen, WILE_RECORD_BROKEN, notice->index, notice->text);
        break;
    case WILE_NOTICE_LOG:
        wile__record_note(seen, WILE_RECORD_LOG, notice->index, notice->text ? notice->text : "");
        break;
    default:
        break;
    }
}

static void observe_end_of_tick(const wile__observed *seen, const wile_call *call,
                                wile_status status)
{
    /* A finished agent is offered nothing, but its time goes on. */
    if (!seen->subject->stepped && status >= 0) {
        if (seen->subject->any_step)
            wile__record_values_left(seen);
        move_subject_clock(seen, call->dt);
        wile__record_step(seen, WILE_CAUSE_TICK, NULL);
    }
    move_subject_clock(seen, call->dt);
    if (status == WILE_CUT_SHORT)
        wile__record_note(seen, WILE_RECORD_CUT_SHORT, -1, NULL);
    if (status >= 0)
        wile__record_resting(seen);
}

static void observe_return(const wile__observed *seen, const wile_call *call, wile_status status)
{
    wile__subject *subject = seen->subject;
    if (subject->call == WILE_NOTICE_TICK)
        observe_end_of_tick(seen, call, status);
    if (replaces_brain(subject->call))
        wile__record_active(seen, false);
    wile__record_values_left(seen);
    if (status < 0)
        wile__record_note(seen, WILE_RECORD_ERROR, -1, seen->recorder->env->error.text);
    wile__remember_brain(seen);
}

static void observe_within_call(const wile__observed *seen, const wile_notice *notice)
{
    wile__subject *subject = seen->subject;
    bool returns = notice->kind == WILE_NOTICE_RETURN;
    /* A start or a load that is refused changes nothing, so its step waits for a sign of life. */
    if (replaces_brain(subject->call) && !subject->stepped) {
        if (returns && notice->index < 0) {
            wile__record_note(seen, WILE_RECORD_ERROR, -1, seen->recorder->env->error.text);
            return;
        }
        subject->stepped = subject->any_step = true;
        record_afresh(seen, subject->call == WILE_NOTICE_LOAD ? WILE_CAUSE_LOAD : WILE_CAUSE_START);
    }
    if (subject->muted && returns && subject->call == WILE_NOTICE_TICK)
        move_subject_clock(seen, notice->call->dt);
    if (subject->muted)
        return;
    wile__record_renew_key(seen);
    if (returns)
        observe_return(seen, notice->call, (wile_status)notice->index);
    else
        observe_effect(seen, notice);
}

void wile__record_notice(void *user, const wile_notice *notice)
{
    wile_recorder *recorder = user;
    const wile_call *call = notice->call;
    wile__observed seen = {recorder, wile__find_subject(recorder, call->chart, call->agent),
                           call->chart};
    wile__subject *subject = seen.subject;
    if (!subject || recorder->tape.failed)
        return;
    if (begins_call(notice->kind))
        observe_call(&seen, notice);
    else
        observe_within_call(&seen, notice);
    if (notice->kind == WILE_NOTICE_RETURN)
        subject->call = WILE_SUBJECT_AT_REST;
}
