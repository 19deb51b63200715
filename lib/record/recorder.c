/* The recorder, and which agents it follows. record_notices.c follows them. */
#include "record/recorder.h"
#include "base/number.h"
#include "base/report.h"
#include "chart/tables.h"
#include "engine/step.h"

enum { DEFAULT_RING = 1 << 20, SMALLEST_RING = 4 * WILE_TAPE_BODY, DEFAULT_SUBJECTS = 16 };

static void release_subject(wile_recorder *recorder, wile__subject *subject)
{
    subject->agent = recorder->agents[subject - recorder->subjects] = NULL;
    if (--recorder->attached == 0)
        wile_observer_remove(recorder->env, wile_watch_observer(&recorder->watch));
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
    size_t size =
        sizeof(wile_recorder) + (size_t)capacity * (sizeof(wile__subject) + sizeof(void *));
    wile_recorder *recorder = wile__allocate(&options->allocator, size + ring_size);
    if (!recorder) {
        wile__fail(&env->error, WILE_ERROR_MEMORY, "error: cannot make a recorder: out of memory");
        return NULL;
    }
    memset(recorder, 0, size);
    recorder->env = env;
    recorder->allocator = options->allocator;
    recorder->subjects = (wile__subject *)(recorder + 1);
    recorder->agents = (const void **)(recorder->subjects + capacity);
    recorder->watch =
        (wile_watch){.notify = wile__record_notice, .user = recorder, .agents = recorder->agents};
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
        wile_observer_remove(recorder->env, wile_watch_observer(&recorder->watch));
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
    wile__subject *subject = wile__find_subject(recorder, chart, agent);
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
    *subject = (wile__subject){.agent = agent,
                               .mark = mark,
                               .serial = ++recorder->serial,
                               .time = recorder->time,
                               .step_time = recorder->time,
                               .call = busy ? WILE_NOTICE_SEND : WILE_SUBJECT_AT_REST};
    wile__subject_take_chart(subject, chart);
    wile__text text = wile__text_fixed(subject->name, sizeof subject->name);
    wile__text_add(&text, name);
    recorder->agents[subject - recorder->subjects] = agent;
    recorder->watch.agent_count = (size_t)recorder->end;
    if (recorder->attached++ == 0)
        wile_observer_add(env, wile_watch_observer(&recorder->watch));
    wile__observed seen = {recorder, subject, chart};
    wile__remember_brain(&seen);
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
