/* The ring, and charts and steps that are too large for one record. */
#include "game.h"
#include "story.h"

#include <stdio.h>
#include <string.h>

enum { RING = 16 << 10 };

static story dumped(game *play, int detail)
{
    wile__text_clear(&play->recording);
    assert_int_equal(wile_recorder_dump(play->recorder, wile__text_write, &play->recording),
                     WILE_OK);
    story told = story_read(play->recording.bytes, play->recording.length, detail);
    assert_string_equal(told.report.text, "");
    return told;
}

static game *wandering(size_t ring_size)
{
    game *play = game_open(ring_size);
    wile_recorder_attach(play->recorder, play->chart, play->guards, "one");
    wile_start(&play->env, play->chart, play->guards);
    return play;
}

static void a_ring_that_has_not_wrapped_is_the_whole_recording(void **state)
{
    (void)state;
    game *stream = game_open(0);
    game *ring = game_open(1 << 20);
    game_skirmish(stream);
    game_skirmish(ring);
    story told = dumped(ring, 0);
    assert_int_equal(ring->recording.length, stream->recording.length);
    assert_memory_equal(ring->recording.bytes, stream->recording.bytes, ring->recording.length);
    story_free(&told);
    game_close(stream);
    game_close(ring);
}

static void a_wrapped_ring_tells_the_end_of_the_story_at_any_moment(void **state)
{
    (void)state;
    game *stream = wandering(0);
    game *ring = wandering(RING);
    for (int frame = 0; frame < 5000; frame += 131) {
        game_wander(stream, stream->guards, frame, 131);
        game_wander(ring, ring->guards, frame, 131);
        story whole = story_read(stream->recording.bytes, stream->recording.length, 0);
        story end = dumped(ring, 0);
        const char *steps = strstr(end.told[0].bytes, " | ");
        assert_non_null(steps);
        assert_string_equal(whole.told[0].bytes + whole.told[0].length - strlen(steps), steps);
        /* A frame takes about ten bytes, so these fill well over half of the ring. */
        assert_true(end.records > (size_t)(frame < 1000 ? frame : 1000));
        assert_true(ring->recording.length <= RING + 9);
        story_free(&whole);
        story_free(&end);
    }
    game_close(stream);
    game_close(ring);
}

static void a_dump_needs_neither_the_charts_nor_the_agents(void **state)
{
    (void)state;
    game *play = wandering(RING);
    game_wander(play, play->guards, 0, 5000);
    wile_chart *edited = wile_chart_create(edited_outline, NULL, NULL);
    assert_true(wile_migrate(&play->env, play->chart, edited, play->guards, NULL) >= 0);
    wile_chart_destroy(play->chart);
    play->chart = edited;
    game_wander(play, play->guards, 0, 300);
    wile_chart_destroy(edited);
    play->chart = NULL;
    story told = dumped(play, 0);
    assert_int_equal(told.charts, 2);
    assert_int_equal(told.agents, 1);
    story_free(&told);
    game_close(play);
}

static void a_place_that_is_used_again_holds_another_agent(void **state)
{
    (void)state;
    game *play = wandering(RING);
    game_wander(play, play->guards, 0, 5000);
    wile_recorder_detach(play->recorder, play->guards);
    wile_recorder_attach(play->recorder, play->chart, play->guards, "two");
    story told = dumped(play, 0);
    assert_string_equal(told.names.bytes, "one two");
    story_free(&told);
    game_close(play);
}

/* One state with `count` guarded transitions, and as many variables. */
static wile_chart *wide_chart(int count)
{
    wile_builder *builder = wile_builder_create(NULL, NULL);
    WILE_ADD(builder, NULL, WILE_STATE("Wide"));
    for (int i = 0; i < count; i++) {
        char name[16];
        char guard_text[32];
        (void)snprintf(name, sizeof name, "v%d", i);
        (void)snprintf(guard_text, sizeof guard_text, "v%d > 1", i);
        WILE_ADD(builder, "Wide", WILE_VARIABLE(name, "0.1"), WILE_STAY(WILE_WHEN(guard_text)));
    }
    wile_chart *chart = wile_builder_build(builder, NULL);
    wile_builder_destroy(builder);
    assert_non_null(chart);
    return chart;
}

static void *own_brain(const wile_env *env, const wile_chart *chart, const void *agent)
{
    (void)env;
    (void)chart;
    return (void *)agent;
}

static void a_huge_step_keeps_every_value_and_says_that_verdicts_are_missing(void **state)
{
    (void)state;
    static unsigned char brain[16 << 10];
    game *play = game_open(1 << 20);
    wile_chart *chart = wide_chart(1000);
    play->env.find_brain = own_brain;
    wile_start(&play->env, chart, brain);
    assert_int_equal(wile_recorder_attach(play->recorder, chart, brain, "wide"), WILE_OK);
    wile_variable_set(&play->env, chart, brain, 999, 0.7);
    wile_tick(&play->env, chart, brain, 0);
    story told = dumped(play, STORY_ALL);
    assert_non_null(strstr(told.told[0].bytes, " v998=0.1 v999=0.1 | tick [Wide> false]"));
    assert_non_null(strstr(told.told[0].bytes, "[Wide> false] [more]"));
    assert_non_null(strstr(told.told[0].bytes, " v999=0.7"));
    story_free(&told);
    wile_chart_destroy(chart);
    game_close(play);
}

static void a_chart_too_large_for_the_ring_is_an_error_with_the_size_needed(void **state)
{
    (void)state;
    static unsigned char brain[16 << 10];
    game *play = game_open(RING);
    wile_chart *small = wide_chart(1);
    wile_chart *large = wide_chart(500);
    play->env.find_brain = own_brain;
    assert_int_equal(wile_recorder_attach(play->recorder, large, brain, "one"), WILE_ERROR_MISUSE);
    assert_non_null(strstr(play->env.error.text, "raise ring_size to at least"));

    assert_int_equal(wile_recorder_attach(play->recorder, small, brain, "one"), WILE_OK);
    wile_start(&play->env, large, brain);
    wile_tick(&play->env, large, brain, 0);
    wile_start(&play->env, small, brain);
    story told = dumped(play, 0);
    assert_string_equal(told.told[0].bytes, "attach = | start = +Wide =/Wide");
    assert_int_equal(wile_recorder_destroy(play->recorder), WILE_ERROR_MISUSE);
    play->recorder = NULL;
    story_free(&told);
    wile_chart_destroy(small);
    wile_chart_destroy(large);
    game_close(play);
}

static void large_charts_do_not_crowd_the_steps_out_of_the_ring(void **state)
{
    (void)state;
    static unsigned char brains[2][1024];
    game *play = game_open(RING);
    wile_chart *charts[] = {wide_chart(60), wide_chart(61)};
    play->env.find_brain = own_brain;
    for (int i = 0; i < 2; i++) {
        wile_start(&play->env, charts[i], brains[i]);
        assert_int_equal(wile_recorder_attach(play->recorder, charts[i], brains[i], "a"), WILE_OK);
    }
    for (int i = 0; i < 2000; i++)
        wile_tick(&play->env, charts[i % 2], brains[i % 2], 1);
    story told = dumped(play, 0);
    assert_true(told.records > 100);
    story_free(&told);
    for (int i = 0; i < 2; i++)
        wile_chart_destroy(charts[i]);
    game_close(play);
}

static void dumping_fails_without_a_ring_or_room(void **state)
{
    (void)state;
    char buffer[64];
    wile__text full = wile__text_fixed(buffer, sizeof buffer);
    game *stream = wandering(0);
    game *ring = wandering(RING);
    assert_int_equal(wile_recorder_dump(stream->recorder, wile__text_write, &full),
                     WILE_ERROR_MISUSE);
    assert_int_equal(wile_recorder_dump(ring->recorder, wile__text_write, &full), WILE_ERROR_IO);
    game_close(stream);
    game_close(ring);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ring_that_has_not_wrapped_is_the_whole_recording),
        cmocka_unit_test(a_wrapped_ring_tells_the_end_of_the_story_at_any_moment),
        cmocka_unit_test(a_dump_needs_neither_the_charts_nor_the_agents),
        cmocka_unit_test(a_place_that_is_used_again_holds_another_agent),
        cmocka_unit_test(a_huge_step_keeps_every_value_and_says_that_verdicts_are_missing),
        cmocka_unit_test(a_chart_too_large_for_the_ring_is_an_error_with_the_size_needed),
        cmocka_unit_test(large_charts_do_not_crowd_the_steps_out_of_the_ring),
        cmocka_unit_test(dumping_fails_without_a_ring_or_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
