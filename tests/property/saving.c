/* Snapshots of random agents. */
#include "trial.h"

#include "base/map.h"

#include <string.h>

typedef struct snapshot {
    size_t size;
    unsigned char bytes[16384];
} snapshot;

static void save(subject *s, snapshot *saved)
{
    wile_status status = wile_snapshot_save(&s->env, s->chart, &s->agent, saved->bytes,
                                            sizeof saved->bytes, &saved->size);
    CHECK(s->t, status == WILE_OK, "cannot save: %s", s->env.error.text);
}

static void copy_through_snapshot(subject *from, subject *to, bool migrate)
{
    snapshot saved;
    snapshot again;
    wile_report changes = {0};
    save(from, &saved);
    to->agent = from->agent;
    to->entered = from->entered;
    to->trace.count = 0;
    if (!migrate)
        memset(&to->agent.brain, 0xA5, sizeof to->agent.brain);
    wile_status status = migrate
                             ? wile_migrate(&to->env, from->chart, to->chart, &to->agent, &changes)
                             : wile_snapshot_load(&to->env, to->chart, &to->agent, saved.bytes,
                                                  saved.size, &changes);
    CHECK(to->t, status == WILE_OK, "loading gave %d: %s%s", status, changes.text,
          to->env.error.text);
    CHECK(to->t, !to->trace.count, "loading took a step");
    subject_check(to);
    save(to, &again);
    CHECK(to->t, again.size == saved.size && !memcmp(again.bytes, saved.bytes, saved.size),
          "saving again gives other bytes");
}

void loaded_snapshot_continues_identically(trial *t)
{
    subject original;
    subject copy;
    wile_chart *twin = trial_create(t, t->model->outline);
    subject_open(&original, t, t->chart);
    subject_open(&copy, t, twin);
    while (t->calls < 300) {
        bool restarted =
            subject_disturb(&original, random_next(&t->dice), !t->calls || original.failed);
        if (original.failed)
            continue;
        if (restarted || random_one_in(&t->dice, 8))
            copy_through_snapshot(&original, &copy, random_one_in(&t->dice, 2));
        else
            copy.agent.facts = original.agent.facts;
        random_input input = random_input_make(&t->dice);
        bool stops = random_one_in(&t->dice, 100);
        wile_status expected = stops ? subject_stop(&original) : subject_apply(&original, &input);
        wile_status status = stops ? subject_stop(&copy) : subject_apply(&copy, &input);
        check_same_traces(t, &original.trace, &copy.trace);
        CHECK(t, status == expected, "the status is %d, not %d", status, expected);
        CHECK(t, random_facts_equal(&original.agent.facts, &copy.agent.facts),
              "the actions differ");
    }
    wile_chart_destroy(twin);
}

static void play(subject *s, int calls)
{
    for (; calls > 0; calls--) {
        subject_disturb(s, random_next(&s->t->dice), false);
        random_input input = random_input_make(&s->t->dice);
        subject_apply(s, &input);
    }
}

/* Either the agent is untouched, or it is legal and plays on. */
static void check_load(subject *s, const snapshot *saved)
{
    wile_env unwatched = {0};
    random_agent before = s->agent;
    wile_status status =
        wile_snapshot_load(&unwatched, s->chart, &s->agent, saved->bytes, saved->size, NULL);
    if (status == WILE_ERROR_INVALID) {
        check_same_agents(s->t, s->chart, &before, &s->agent);
        return;
    }
    subject_adopt(s, status);
    play(s, 3);
}

/* Random charts share many names, so another one is a drastic edit. */
void migration_to_any_chart_is_legal(trial *t)
{
    trial other;
    subject from;
    subject to;
    snapshot saved;
    trial_open(&other, t->seed + 1, t->allowed);
    subject_open(&from, &other, other.chart);
    subject_open(&to, t, t->chart);
    subject_disturb(&from, t->seed, true);
    subject_disturb(&to, t->seed, true);
    while (t->calls < 100) {
        play(&from, 4);
        save(&from, &saved);
        check_load(&to, &saved);
        t->calls++;
    }
    trial_close(&other);
}

/* The checksum is made right again, so that the damage reaches the records. */
void altered_snapshot_is_refused_or_legal(trial *t)
{
    subject s;
    snapshot saved;
    subject_open(&s, t, t->chart);
    subject_disturb(&s, t->seed, true);
    while (t->calls < 300) {
        play(&s, 1);
        save(&s, &saved);
        size_t body = saved.size - 4;
        int at = random_below(&t->dice, (int)body);
        int change = random_one_in(&t->dice, 2) ? 1 << random_below(&t->dice, 8)
                                                : 1 + random_below(&t->dice, 3);
        saved.bytes[at] ^= (unsigned char)change;
        uint32_t crc = wile__crc32(0, saved.bytes, body);
        for (size_t i = 0; i < 4; i++)
            saved.bytes[body + i] = (unsigned char)(crc >> 8 * i);
        check_load(&s, &saved);
    }
}

uint64_t hash_of_a_run(trial *t)
{
    subject s;
    snapshot saved;
    uint64_t hash = 0;
    subject_open(&s, t, t->chart);
    for (bool failed = true; t->calls < 200;) {
        subject_disturb(&s, random_next(&t->dice), failed);
        random_input input = random_input_make(&t->dice);
        wile_status status = subject_apply(&s, &input);
        failed = status < 0;
        hash = random_mix(random_mix(hash, (uint64_t)status), s.agent.facts.log);
        for (int i = 0; i < s.trace.count; i++)
            hash = random_mix(hash, (uint64_t)s.trace.items[i].sign +
                                        256 * (uint64_t)s.trace.items[i].index);
    }
    save(&s, &saved);
    for (size_t i = 0; i < saved.size; i++)
        hash = random_mix(hash, saved.bytes[i]);
    return hash;
}
