/* When memory is taken, what happens without it, and what a brain costs. */
#include "harness.h"

#include "ledger.h"
#include "random_chart.h"

#include <stdlib.h>

static void ignore_verdict(void *user, const wile_verdict *verdict)
{
    (void)user;
    (void)verdict;
}

static void use_everything(const wile_chart *chart, uint64_t dice)
{
    static unsigned char saved[16384];
    random_agent agent = {.facts = random_facts_make(&dice)};
    wile_env env = {0};
    size_t size = 0;
    wile_start(&env, chart, &agent);
    for (int i = 0; i < 50; i++) {
        random_input input = random_input_make(&dice);
        random_input_apply(&input, &env, chart, &agent);
        wile_tick_all(&env, chart, &agent, 1, sizeof agent, input.dt);
    }
    wile_why(&env, chart, &agent, &(wile_question){.event = WILE_EVENT_TICK}, ignore_verdict, NULL);
    assert_status(wile_snapshot_save(&env, chart, &agent, saved, sizeof saved, &size), WILE_OK);
    /* An agent that a runaway has left in a choice tries its branches again. */
    wile_status loaded = wile_snapshot_load(&env, chart, &agent, saved, size, NULL);
    assert_true(loaded == WILE_OK || loaded == WILE_ERROR_RUNAWAY);
    assert_status(wile_migrate(&env, chart, chart, &agent, NULL), loaded);
    wile_stop(&env, chart, &agent);
}

RULE(nothing_is_allocated_after_creation_and_everything_is_given_back)
{
    for (uint64_t seed = 0; seed < 30; seed++) {
        ledger books = {0};
        random_chart *model = random_chart_make(seed, RANDOM_COMPOSED);
        wile_chart *chart = wile_chart_create(
            model->outline, &(wile_options){.allocator = ledger_allocator(&books)}, NULL);
        free(model);
        int calls = books.requests;
        assert_true(chart && calls > 0);
        use_everything(chart, seed);
        assert_int_equal(books.requests, calls);
        wile_chart_destroy(chart);
        assert_int_equal(books.live, 0);
    }
}

static wile_chart *create_directly(const wile_row *outline, const wile_options *options)
{
    return wile_chart_create(outline, options, &rig.report);
}

static wile_chart *create_by_editing(const wile_row *outline, const wile_options *options)
{
    wile_chart *original = wile_chart_create(outline, NULL, NULL);
    wile_builder *builder = wile_builder_create(original, options);
    wile_chart_destroy(original);
    for (int i = 0; i < 20; i++) {
        WILE_ADD(builder, NULL, WILE_STATE("Extra", WILE_GO("Extra")));
        wile_builder_remove_transition(builder, "Extra", "Extra", 0);
        wile_builder_remove_state(builder, "Extra");
    }
    wile_chart *chart = wile_builder_build(builder, &rig.report);
    wile_builder_destroy(builder);
    return chart;
}

static void fail_each_allocation(wile_chart *(*create)(const wile_row *, const wile_options *),
                                 const wile_row *outline)
{
    for (int failing = 1;; failing++) {
        ledger books = {.refuse = failing};
        wile_chart *chart = create(outline, &(wile_options){.allocator = ledger_allocator(&books)});
        bool made = chart != NULL;
        wile_chart_destroy(chart);
        assert_int_equal(books.live, 0);
        assert_int_equal(made, !ledger_has_refused(&books));
        if (made)
            return;
        assert_status(rig.report.status, WILE_ERROR_MEMORY);
        assert_contains(rig.report.text, "memory");
    }
}

/* Small blocks come from arenas, so it takes many charts to put a failure in every place. */
RULE(each_failed_allocation_is_an_error_with_no_leak)
{
    for (uint64_t seed = 0; seed < 45; seed++) {
        random_chart *model = random_chart_make(seed, RANDOM_COMPOSED);
        fail_each_allocation(seed % 3 ? create_directly : create_by_editing, model->outline);
        free(model);
    }
}

static size_t brain_with(const wile_row *part)
{
    WILE_CHART(chart, WILE_STATE("A", WILE_USE(part), WILE_STATE("A1"), WILE_STATE("A2")), WILE_STATE("B"));
    make(chart);
    return wile_view_chart(rig.chart)->brain_size;
}

#define ASSERT_COSTS(bytes, ...)                                                                   \
    do {                                                                                           \
        WILE_CHART(part, __VA_ARGS__);                                                             \
        assert_int_equal(brain_with(part), 2 + (bytes));                                           \
    } while (0)

RULE(a_brain_pays_only_for_what_its_chart_uses)
{
    ASSERT_COSTS(
        0, WILE_GO("B", WILE_ON(EV_HIT), WILE_WHEN("hp < 1"), WILE_PRIORITY(1), WILE_RAISE(EV_GO)),
        WILE_PAUSE("sees()"), WILE_ON_UPDATE(WILE_SEND(EV_GO, 0)),
        WILE_LIMIT(WILE_LIMIT_DEFERRED, 9));
    ASSERT_COSTS(0, WILE_CHOICE("C", WILE_GO("B", WILE_SCORE("hp"))));
    ASSERT_COSTS(2, WILE_GO("A", WILE_DEEP_HISTORY), WILE_GO("A", WILE_HISTORY, WILE_PRIORITY(1)));
    ASSERT_COSTS(8, WILE_GO("B", WILE_AFTER(INT64_C(1))));
    ASSERT_COSTS(8, WILE_STATE("C", WILE_GO("B", WILE_AFTER(INT64_C(1)))),
                 WILE_STATE("D", WILE_GO("B", WILE_AFTER(INT64_C(2)))));
    ASSERT_COSTS(8, WILE_GO("B", WILE_EVERY(INT64_C(1))));
    ASSERT_COSTS(8, WILE_GO("B", WILE_COOLDOWN(INT64_C(1))));
    ASSERT_COSTS(8, WILE_GO("B", WILE_IF(sees), WILE_HELD(INT64_C(1))));
    ASSERT_COSTS(8, WILE_VARIABLE("x", "0"));
    ASSERT_COSTS(8, WILE_CHOICE("C", WILE_GO("B", WILE_WEIGHT(1))));
    ASSERT_COSTS(16, WILE_GO("B", WILE_AFTER_BETWEEN(INT64_C(1), INT64_C(2))));
    ASSERT_COSTS(2 + 4 * 5, WILE_DEFER(EV_GO));
    ASSERT_COSTS(2 + 4 * (5 + sizeof(hit_info)), WILE_DEFER(EV_HIT));
    ASSERT_COSTS(2 + 4 * 16, WILE_ON_ENTER(WILE_SEND(EV_GO, INT64_C(1))));
}

RUN_RULES(cmocka_unit_test(nothing_is_allocated_after_creation_and_everything_is_given_back),
          cmocka_unit_test(each_failed_allocation_is_an_error_with_no_leak),
          cmocka_unit_test(a_brain_pays_only_for_what_its_chart_uses));
