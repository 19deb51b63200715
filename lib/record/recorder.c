/* The recorder: which agents it follows, and what each notice about them means.
 *
 * It is an observer. An attached agent is a subject, and each call on one arrives as a run of
 * notices:
 *
 *     TICK   OFFER   EXIT Patrol   TRANSITION   ENTER Chase   RETURN
 *
 * The first moves the subject's clock, the offer opens a step with its verdicts and changed values,
 * and the others are a small record each. On return it keeps a digest of the brain. If that differs
 * when the next call begins, the game has copied over the brain, and a rollback is recorded. */
#include "record/recorder.h"
#include "base/number.h"
#include "base/report.h"
#include "chart/tables.h"
#include "engine/step.h"

enum { DEFAULT_RING = 1 << 20, SMALLEST_RING = 4 * WILE_TAPE_BODY, DEFAULT_SUBJECTS = 16 };

/* In wile__subject.call: between calls. */
enum { SUBJECT_AT_REST = -1 };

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
    size_t from = 0;
    for (int i = 0; i < info->variable_count; i++) {
        if (chart->variables[i].storage != WILE_IN_BRAIN)
            continue;
        digest = digest_bytes(digest, brain + from, chart->variables[i].offset - from);
        from = chart->variables[i].offset + sizeof(double);
    }
    return digest_bytes(digest, brain + from, info->brain_size - from);
}

static void remember_brain(const wile__observed *seen)
{
    wile__subject *subject = seen->subject;
    subject->brain = wile__brain_of(seen->recorder->env, seen->chart, subject->agent);
    subject->digest = subject->brain ? brain_digest(seen->chart, subject->brain) : 0;
}

/* An agent may have several brains, each with its own chart. Another chart is an edited version if
 * it has the same brain or the same name. */
static wile__subject *find_subject(wile_recorder *recorder, const wile_chart *chart,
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

static void release_subject(wile_recorder *recorder, wile__subject *subject)
{
    subject->agent = NULL;
    if (--recorder->attached == 0)
        wile_observer_remove(recorder->env, &recorder->observer);
}

/* The address proves nothing: a new chart may lie where a destroyed one did. */
static bool adopt_chart(const wile__observed *seen)
{
    wile_recorder *recorder = seen->recorder;
    wile__subject *subject = seen->subject;
    uint32_t before = subject->mark.id;
    subject->chart = seen->chart;
    subject->chart_name = chart_name_digest(seen->chart);
    subject->muted = !wile__record_measure(recorder, seen->chart, &subject->mark,
                                           recorder->failure.status ? NULL : &recorder->failure);
    if (!subject->muted && subject->mark.id != before)
        wile__record_key(seen);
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
    wile_recorder *recorder = seen->recorder;
    wile__subject *subject = seen->subject;
    /* A call that began unobserved may have told nothing since the agent was attached. */
    bool missed_return = subject->call != SUBJECT_AT_REST;
    subject->call = (int)notice->kind;
    subject->stepped = false;
    subject->last_actions = (wile_span){0, 0};
    if (replaces_brain(subject->call))
        return;
    uint64_t digest = subject->digest;
    remember_brain(seen);
    if (subject->chart != seen->chart || (subject->digest != digest && !missed_return))
        record_afresh(seen, WILE_CAUSE_JUMP);
    else if (missed_return && !subject->muted)
        wile__record_active(seen, false);
    if (notice->kind == WILE_NOTICE_STOP && !subject->muted) {
        wile__record_renew_key(seen);
        wile__record_step(seen, WILE_CAUSE_STOP, NULL);
    }
    if (notice->kind == WILE_NOTICE_TICK && notice->call->dt > 0) {
        wile_time room = WILE_TIME_MAX - subject->time;
        subject->time += notice->call->dt < room ? notice->call->dt : room;
        recorder->time = subject->time > recorder->time ? subject->time : recorder->time;
    }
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
    bool is_tick = call->event == WILE_EVENT_TICK;
    seen->subject->stepped |= is_tick;
    wile__record_step(seen,
                      is_tick           ? WILE_CAUSE_TICK
                      : question.raised ? WILE_CAUSE_RAISED
                                        : WILE_CAUSE_SENT,
                      &question);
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
        wile__record_note(seen, WILE_RECORD_ENTER, notice->index, NULL);
        break;
    case WILE_NOTICE_ACTION:
        if (!is_update_action(seen, notice->index))
            wile__record_note(seen, WILE_RECORD_ACTION, notice->index, NULL);
        break;
    case WILE_NOTICE_LOG:
        wile__record_note(seen, WILE_RECORD_LOG, notice->index, notice->text ? notice->text : "");
        break;
    default:
        break;
    }
}

static void observe_return(const wile__observed *seen, wile_status status)
{
    wile__subject *subject = seen->subject;
    /* A finished agent is offered nothing, but its time goes on. */
    if (subject->call == WILE_NOTICE_TICK && !subject->stepped && status >= 0)
        wile__record_step(seen, WILE_CAUSE_TICK, NULL);
    if (replaces_brain(subject->call))
        wile__record_active(seen, false);
    if (status < 0)
        wile__record_note(seen, WILE_RECORD_ERROR, -1, seen->recorder->env->error.text);
    remember_brain(seen);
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
        subject->stepped = true;
        record_afresh(seen, subject->call == WILE_NOTICE_LOAD ? WILE_CAUSE_LOAD : WILE_CAUSE_START);
    }
    if (subject->muted)
        return;
    wile__record_renew_key(seen);
    if (returns)
        observe_return(seen, (wile_status)notice->index);
    else
        observe_effect(seen, notice);
}

static void observe_notice(void *user, const wile_notice *notice)
{
    wile_recorder *recorder = user;
    const wile_call *call = notice->call;
    wile__observed seen = {recorder, find_subject(recorder, call->chart, call->agent), call->chart};
    wile__subject *subject = seen.subject;
    if (!subject || recorder->tape.failed)
        return;
    if (begins_call(notice->kind))
        observe_call(&seen, notice);
    else
        observe_within_call(&seen, notice);
    if (notice->kind == WILE_NOTICE_RETURN)
        subject->call = SUBJECT_AT_REST;
}

static const char *recorder_options_problem(const wile_recorder_options *options)
{
    if (!options->allocator.allocate != !options->allocator.release)
        return "set both of the allocator's functions, or neither";
    if (options->max_agents < 0 || options->max_agents > WILE_RECORD_MAX_SLOTS)
        return "max_agents must be from 1 to 65536, or 0 for the default";
    if (options->write && options->ring_size)
        return "set write or ring_size, not both";
    if (options->ring_size &&
        (options->ring_size < SMALLEST_RING || options->ring_size > INT32_MAX))
        return "ring_size must be at least 16 KiB and under 2 GiB, or 0 for the default";
    return NULL;
}

static wile_status report_lost_records(const wile_recorder *recorder)
{
    if (recorder->tape.failed)
        return wile__fail(
            &recorder->env->error, WILE_ERROR_IO,
            "error: the recorder's write function failed, so the recording ends early");
    if (recorder->failure.status)
        recorder->env->error = recorder->failure;
    return recorder->failure.status;
}

wile_recorder *wile_recorder_create(wile_env *env, const wile_recorder_options *options)
{
    static const wile_recorder_options defaults = {0};
    options = options ? options : &defaults;
    if (!env)
        return NULL;
    const char *problem = recorder_options_problem(options);
    if (problem) {
        wile__fail(&env->error, WILE_ERROR_MISUSE, "error: cannot make a recorder: %s", problem);
        return NULL;
    }
    int capacity = options->max_agents ? options->max_agents : DEFAULT_SUBJECTS;
    size_t ring_size = options->write ? 0 : options->ring_size ? options->ring_size : DEFAULT_RING;
    size_t size = sizeof(wile_recorder) + (size_t)capacity * sizeof(wile__subject);
    wile_recorder *recorder = wile__allocate(&options->allocator, size + ring_size);
    if (!recorder) {
        wile__fail(&env->error, WILE_ERROR_MEMORY, "error: cannot make a recorder: out of memory");
        return NULL;
    }
    memset(recorder, 0, size);
    recorder->env = env;
    recorder->observer = (wile_observer){.notify = observe_notice, .user = recorder};
    recorder->allocator = options->allocator;
    recorder->subjects = (wile__subject *)(recorder + 1);
    recorder->capacity = capacity;
    wile__tape *tape = &recorder->tape;
    tape->write = options->write;
    tape->user = options->user;
    tape->ring = ring_size ? (unsigned char *)recorder + size : NULL;
    tape->ring_size = ring_size;
    tape->failed = tape->write && !wile__tape_dump(tape, tape->write, tape->user);
    if (!tape->failed)
        return recorder;
    wile_recorder_destroy(recorder);
    return NULL;
}

wile_status wile_recorder_destroy(wile_recorder *recorder)
{
    if (!recorder)
        return WILE_OK;
    if (recorder->attached)
        wile_observer_remove(recorder->env, &recorder->observer);
    wile_status status = report_lost_records(recorder);
    wile_allocator allocator = recorder->allocator;
    wile__release(&allocator, recorder);
    return status;
}

static wile__subject *free_subject(wile_recorder *recorder)
{
    for (int i = 0; i < recorder->capacity; i++) {
        if (!recorder->subjects[i].agent) {
            recorder->end = i < recorder->end ? recorder->end : i + 1;
            return &recorder->subjects[i];
        }
    }
    return NULL;
}

wile_status wile_recorder_attach(wile_recorder *recorder, const wile_chart *chart,
                                 const void *agent, const char *name)
{
    if (!recorder)
        return WILE_ERROR_MISUSE;
    wile_env *env = recorder->env;
    if (!chart || !agent || !name)
        return wile__fail(&env->error, WILE_ERROR_MISUSE,
                          "error: wile_recorder_attach needs a chart, an agent and a name");
    if (!wile__brain_of(env, chart, agent))
        return wile__fail(&env->error, WILE_ERROR_MISUSE,
                          "error: cannot record %s: it has no brain; use WILE_AGENT or find_brain",
                          name);
    wile__subject *subject = find_subject(recorder, chart, agent);
    if (subject && subject->chart == chart)
        return wile__fail(&env->error, WILE_ERROR_MISUSE,
                          "error: cannot record %s: it is already attached as %s; detach it first",
                          name, subject->name);
    wile__chart_mark mark;
    if (!wile__record_measure(recorder, chart, &mark, &env->error))
        return env->error.status;
    subject = free_subject(recorder);
    if (!subject)
        return wile__fail(
            &env->error, WILE_ERROR_MISUSE,
            "error: cannot record %s: %d agents are attached; detach one or raise max_agents", name,
            recorder->capacity);
    bool busy = wile__busy(env, chart, agent) != NULL;
    *subject = (wile__subject){agent,
                               chart,
                               NULL,
                               chart_name_digest(chart),
                               mark,
                               ++recorder->serial,
                               .time = recorder->time,
                               .step_time = recorder->time,
                               .call = busy ? WILE_NOTICE_SEND : SUBJECT_AT_REST};
    wile__text text = wile__text_fixed(subject->name, sizeof subject->name);
    wile__text_add(&text, name);
    if (recorder->attached++ == 0)
        wile_observer_add(env, &recorder->observer);
    wile__observed seen = {recorder, subject, chart};
    remember_brain(&seen);
    wile__record_key(&seen);
    wile__record_values(&seen);
    return recorder->tape.failed ? report_lost_records(recorder) : WILE_OK;
}

void wile_recorder_detach(wile_recorder *recorder, const void *agent)
{
    for (int i = 0; recorder && agent && i < recorder->end; i++)
        if (recorder->subjects[i].agent == agent)
            release_subject(recorder, &recorder->subjects[i]);
}

wile_status wile_recorder_dump(const wile_recorder *recorder, wile_write_fn *write, void *user)
{
    if (!recorder)
        return WILE_ERROR_MISUSE;
    if (!write || !recorder->tape.ring)
        return wile__fail(
            &recorder->env->error, WILE_ERROR_MISUSE,
            "error: wile_recorder_dump needs a write function, and a recorder with a ring");
    if (wile__tape_dump(&recorder->tape, write, user))
        return WILE_OK;
    static const wile_report failure = {WILE_ERROR_IO, "error: cannot write the recorder's ring"};
    recorder->env->error = failure;
    return failure.status;
}
