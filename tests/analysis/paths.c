/* Generated scripts pass in the script interpreter, and fire all that random play does. */
#include "support.h"

#include "random_chart.h"
#include "script/script.h"

#include <stdlib.h>
#include <wile/scxml.h>

typedef struct rehearsal {
    uint64_t seed;
    wile_chart *chart;
    wile_coverage *scripted;
    bool missed[RANDOM_MAX_TRANSITIONS];
    bool answer;
} rehearsal;

static bool discard(void *user, const void *bytes, size_t size)
{
    (void)user;
    (void)bytes;
    (void)size;
    return true;
}

static void print_problem(void *user, const wile_diagnostic *diagnostic)
{
    (void)user;
    print_message("line %d: %s\n", diagnostic->line, diagnostic->text);
}

static bool run_script(void *user, const void *bytes, size_t size)
{
    rehearsal *own = user;
    script *s = script_create(
        own->chart,
        &(script_options){.name = "path", .write = discard, .on_diagnostic = print_problem});
    wile_observer_add(script_env(s), wile_coverage_observer(own->scripted));
    script_feed(s, bytes, size);
    if (script_finish(s) != SCRIPT_OK)
        fail_msg("seed %d:\n%s", (int)own->seed, (const char *)bytes);
    wile_observer_remove(script_env(s), wile_coverage_observer(own->scripted));
    script_destroy(s);
    return true;
}

static void note_missed(void *user, int transition, const char *text)
{
    assert_contains(text, " was not reached: ");
    ((rehearsal *)user)->missed[transition] = true;
}

static wile_chart *as_the_command_loads_it(uint64_t seed, unsigned features)
{
    random_chart *model = random_chart_make(seed, features);
    wile_chart *declared = make_chart(model->outline);
    wile__text file = {0};
    assert_int_equal(wile_scxml_write(declared, NULL, wile__text_write, &file, NULL), WILE_OK);
    wile_chart *chart =
        wile_scxml_read("random", file.bytes, file.length, NULL,
                        &(wile_options){.allow_unbound = true, .min_capacity = 64}, NULL);
    assert_non_null(chart);
    wile__text_free(&file);
    wile_chart_destroy(declared);
    free(model);
    return chart;
}

static int give_answer(void *user, const char *name, const wile_call *call)
{
    (void)name;
    (void)call;
    return ((rehearsal *)user)->answer;
}

static void *agent_is_brain(const wile_env *env, const wile_chart *chart, const void *agent)
{
    (void)env;
    (void)chart;
    return (void *)agent;
}

static wile_status random_step(wile_env *env, rehearsal *own, void *brain, uint64_t *dice)
{
    const wile_chart_info *info = wile_view_chart(own->chart);
    for (int n = 0; n < 3; n++) {
        int variable = random_below(dice, info->variable_count);
        wile_variable_set(env, own->chart, brain, variable, random_literal_pick(dice).value);
    }
    own->answer = random_one_in(dice, 2);
    random_input input = random_input_make(dice);
    if (input.event < 0)
        return wile_tick(env, own->chart, brain, input.dt);
    int id = wile_event_id(own->chart, random_events[input.event].name);
    const wile_event_info *event = wile_view_event(own->chart, wile_find_event(own->chart, id));
    const double payload[] = {input.payload.damage, input.payload.force};
    size_t size = event ? event->payload_size : 0;
    return wile_send(env, own->chart, brain, id, size ? payload : NULL, size);
}

/* Counts what random play fires and the scripts do not. A step that ends in an error is no way. */
static int overlooked(rehearsal *own)
{
    const wile_chart_info *info = wile_view_chart(own->chart);
    wile_stubs stubs = {.answer = give_answer, .user = own};
    void *brain = calloc(1, info->brain_size);
    bool found[RANDOM_MAX_TRANSITIONS] = {0};
    uint64_t dice = own->seed;
    int count = 0;
    for (uint64_t run = 0; run < 12; run++) {
        wile_env env = {.find_brain = agent_is_brain, .stubs = &stubs};
        wile_coverage *played = wile_coverage_create(own->chart, NULL);
        wile_observer_add(&env, wile_coverage_observer(played));
        own->answer = false;
        wile_status status =
            wile_start_with(&env, own->chart, brain, &(wile_start_options){.seed = run});
        for (int step = 0; step < 60 && status >= 0; step++) {
            for (int i = 0; i < info->transition_count; i++)
                found[i] |= wile_coverage_fired(played, i) > 0;
            status = random_step(&env, own, brain, &dice);
        }
        wile_coverage_destroy(played);
    }
    for (int i = 0; i < info->transition_count; i++) {
        if (found[i] && own->missed[i])
            print_message("seed %d: only random play fires the transition on line %d\n",
                          (int)own->seed, wile_view_transition(own->chart, i)->place.line);
        count += found[i] && own->missed[i];
    }
    free(brain);
    return count;
}

static void scripts_pass_and_fire_all_that_random_play_does(void **state)
{
    (void)state;
    int fired = 0;
    int lacking = 0;
    for (uint64_t seed = 0; seed < seed_count(36); seed++) {
        rehearsal own = {
            .seed = seed,
            .chart = as_the_command_loads_it(seed, seed % 2 ? RANDOM_COMPOSED : RANDOM_EVERYTHING)};
        wile_paths_options options = {
            .on_script = run_script, .on_missed = note_missed, .user = &own, .max_steps = 50000};
        own.scripted = wile_coverage_create(own.chart, NULL);
        wile_status status = wile_paths(own.chart, &options, NULL, NULL);
        assert_true(status == WILE_OK || status == WILE_ERROR_RUNAWAY ||
                    status == WILE_ERROR_QUEUE_FULL);
        for (int i = 0; status == WILE_OK && i < wile_view_chart(own.chart)->transition_count;
             i++) {
            /* Of the transitions that nobody wrote, not all are asked for. */
            if (wile_view_transition(own.chart, i)->implied && !own.missed[i])
                continue;
            if (own.missed[i] == (wile_coverage_fired(own.scripted, i) > 0))
                fail_msg("seed %d: the report on transition %d is not what the scripts do",
                         (int)seed, i);
            fired += !own.missed[i];
        }
        lacking += overlooked(&own);
        wile_coverage_destroy(own.scripted);
        wile_chart_destroy(own.chart);
    }
    print_message("the scripts fire %d transitions, and lack %d that random play fires\n", fired,
                  lacking);
    assert_true(fired > 200);
    assert_int_equal(lacking, 0);
}

static void coverage_of_a_chart_in_c_fits_its_file(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 300; seed++) {
        random_chart *model = random_chart_make(seed, RANDOM_EVERYTHING);
        wile_chart *charts[] = {make_chart(model->outline),
                                as_the_command_loads_it(seed, RANDOM_EVERYTHING)};
        wile_coverage *counts[] = {wile_coverage_create(charts[0], NULL),
                                   wile_coverage_create(charts[1], NULL)};
        wile_env env = {0};
        random_agent agent = {0};
        uint64_t dice = seed;
        wile_observer_add(&env, wile_coverage_observer(counts[0]));
        wile_start(&env, charts[0], &agent);
        for (int step = 0; step < 100; step++) {
            random_field_shake(&agent.facts, &dice);
            random_input input = random_input_make(&dice);
            random_input_apply(&input, &env, charts[0], &agent);
        }
        wile__text file = {0};
        wile_report report;
        wile_coverage_write(counts[0], wile__text_write, &file);
        if (wile_coverage_merge(counts[1], "runs", file.bytes, file.length, &report) != WILE_OK)
            fail_msg("seed %d: %s", (int)seed, report.text);
        for (int i = 0; i < model->transition_count; i++)
            assert_int_equal(wile_coverage_fired(counts[0], i), wile_coverage_fired(counts[1], i));
        for (int i = 0; i < 2; i++) {
            wile_coverage_destroy(counts[i]);
            wile_chart_destroy(charts[i]);
        }
        wile__text_free(&file);
        free(model);
    }
}

typedef struct archer {
    uint8_t arrows;
    WILE_BRAIN(48) brain;
} archer;

static bool sees(const wile_call *call)
{
    (void)call;
    fail_msg("the search asked the game");
    return false;
}

static WILE_CHART(archery, WILE_AGENT(archer, brain), WILE_FIELD(archer, arrows),
    WILE_STATE("Wait", WILE_GO("Aim", WILE_IF(sees), WILE_WHEN("arrows > 2.5"))),
    WILE_CHOICE("Aim", WILE_GO("Wait", WILE_WEIGHT(20)), WILE_GO("Done", WILE_WEIGHT(1))),
    WILE_FINAL("Done"));

static void a_chart_in_c_is_searched_without_the_game(void **state)
{
    (void)state;
    wile_chart *chart = make_chart(archery);
    wile__text text = {0};
    wile_paths_summary summary;
    assert_int_equal(wile_paths(chart,
                                &(wile_paths_options){.on_script = wile__text_write, .user = &text},
                                &summary, NULL),
                     WILE_OK);
    assert_int_equal(summary.missed, 0);
    assert_false(summary.bounded);
    assert_contains(text.bytes, "set sees true\nset arrows 3\ntick 1ms");
    wile__text_free(&text);
    text = wile__text_fixed(NULL, 0);
    assert_int_equal(wile_paths(chart,
                                &(wile_paths_options){.on_script = wile__text_write, .user = &text},
                                NULL, NULL),
                     WILE_ERROR_IO);
    wile_chart_destroy(chart);
}

static void every_allocation_may_fail(void **state)
{
    (void)state;
    wile_chart *chart = make_chart(archery);
    wile_status status = WILE_ERROR_MEMORY;
    for (ledger book = {.refuse = 1}; status != WILE_OK;
         book = (ledger){.refuse = book.refuse + 1}) {
        status = wile_paths(chart, &(wile_paths_options){.allocator = ledger_allocator(&book)},
                            NULL, NULL);
        assert_int_equal(book.live, 0);
        assert_int_equal(status, book.requests < book.refuse ? WILE_OK : WILE_ERROR_MEMORY);
    }
    assert_int_equal(wile_paths(NULL, NULL, NULL, NULL), WILE_ERROR_MISUSE);
    wile_chart_destroy(chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scripts_pass_and_fire_all_that_random_play_does),
        cmocka_unit_test(coverage_of_a_chart_in_c_fits_its_file),
        cmocka_unit_test(a_chart_in_c_is_searched_without_the_game),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
