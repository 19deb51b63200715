/* On random charts, with rollbacks and loads, a recording agrees with what the agent did. */
#include "random_chart.h"
#include "record/record_reader.h"
#include "story.h"

#include <stdlib.h>

enum { SEEDS = 60, INPUTS = 100 };

/* The active states, a bit each, as they stood when the recording had this size. */
typedef struct checkpoint {
    size_t size;
    uint64_t active;
} checkpoint;

typedef struct rerun {
    wile__recording recording;
    const checkpoint *next, *end;
    uint64_t active;
} rerun;

static uint64_t active_bits(const wile_env *env, const wile_chart *chart, const void *agent)
{
    uint64_t bits = 0;
    for (int state = 1; state < wile_view_chart(chart)->state_count; state++)
        bits |= (uint64_t)wile_is_active(env, chart, agent, state) << state % 64;
    return bits;
}

static bool follow(void *user, const wile__recorded *entry)
{
    rerun *run = user;
    for (; run->next < run->end && run->next->size <= run->recording.whole_size; run->next++)
        assert_int_equal(run->active, run->next->active);
    uint64_t bit = (uint64_t)1 << (unsigned)entry->index % 64;
    if (entry->kind == WILE_ENTRY_ACTIVE)
        run->active = 0;
    if (entry->kind == WILE_ENTRY_STATE || entry->kind == WILE_ENTRY_ENTER)
        run->active |= bit;
    if (entry->kind == WILE_ENTRY_EXIT)
        run->active &= ~bit;
    return true;
}

static void assert_ends_in(const wile__text *bytes, rerun run, uint64_t active)
{
    wile_report report;
    wile__recording_read(&run.recording, "game", bytes->bytes, bytes->length, follow, &run,
                         &report);
    wile__recording_free(&run.recording);
    assert_string_equal(report.text, "");
    assert_int_equal(run.active, active);
}

/* Both agents get the same, but only the first is recorded. */
static void disturb(wile_env *envs, const wile_chart *chart, random_agent *agents,
                    random_agent *earlier, uint64_t *dice)
{
    static unsigned char snapshot[16 << 10];
    int what = random_below(dice, 20);
    size_t size;
    if (what == 0)
        *earlier = agents[0];
    if (what == 1)
        agents[0] = agents[1] = *earlier;
    if (what == 2 &&
        wile_snapshot_save(envs, chart, earlier, snapshot, sizeof snapshot, &size) >= 0)
        for (int i = 0; i < 2; i++)
            wile_snapshot_load(&envs[i], chart, &agents[i], snapshot, size, NULL);
    random_field_shake(&agents[0].facts, dice);
    agents[1].facts = agents[0].facts;
    random_input input = random_input_make(dice);
    assert_int_equal(random_input_apply(&input, &envs[0], chart, &agents[0]),
                     random_input_apply(&input, &envs[1], chart, &agents[1]));
    assert_true(random_facts_equal(&agents[0].facts, &agents[1].facts));
    assert_memory_equal(&agents[0].brain, &agents[1].brain, sizeof agents->brain);
}

static void play_seed(uint64_t seed)
{
    static wile_env envs[2];
    random_chart *model = random_chart_make(seed, RANDOM_COMPOSED);
    wile_chart *chart = wile_chart_create(model->outline, NULL, NULL);
    free(model);
    assert_non_null(chart);
    wile__text stream = {0};
    wile__text dump = {0};
    wile_recorder *recorders[] = {
        wile_recorder_create(envs,
                             &(wile_recorder_options){.write = wile__text_write, .user = &stream}),
        wile_recorder_create(envs, &(wile_recorder_options){.ring_size = 64 << 10})};
    uint64_t dice = seed;
    random_agent agents[2] = {{.facts = random_facts_make(&dice)}};
    agents[1] = agents[0];
    for (int i = 0; i < 2; i++)
        assert_int_equal(wile_recorder_attach(recorders[i], chart, agents, "one"), WILE_OK);
    for (int i = 0; i < 2; i++)
        wile_start(&envs[i], chart, &agents[i]);
    random_agent earlier = agents[0];
    checkpoint checkpoints[INPUTS];
    for (int i = 0; i < INPUTS; i++) {
        disturb(envs, chart, agents, &earlier, &dice);
        checkpoints[i] = (checkpoint){stream.length, active_bits(envs, chart, agents)};
    }
    uint64_t active = checkpoints[INPUTS - 1].active;
    assert_ends_in(&stream, (rerun){.next = checkpoints, .end = checkpoints + INPUTS}, active);
    assert_int_equal(wile_recorder_dump(recorders[1], wile__text_write, &dump), WILE_OK);
    assert_ends_in(&dump, (rerun){.next = checkpoints, .end = checkpoints}, active);
    for (int i = 0; i < 2; i++)
        assert_int_equal(wile_recorder_destroy(recorders[i]), WILE_OK);
    wile__text_free(&stream);
    wile__text_free(&dump);
    wile_chart_destroy(chart);
}

static void recording_changes_nothing_and_gives_the_active_states_after_every_call(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= SEEDS; seed++)
        play_seed(seed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(recording_changes_nothing_and_gives_the_active_states_after_every_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
