/* Chart to file to chart. */
#include "trial.h"

#include "base/text.h"
#include "chart/identity.h"

#include <string.h>
#include <wile/scxml.h>

static wile__text write_chart(const trial *t, const wile_chart *chart)
{
    wile__text text = {0};
    wile_report report;
    CHECK(t, wile_scxml_write(chart, NULL, wile__text_write, &text, &report) == WILE_OK,
          "cannot write: %s", report.text);
    return text;
}

/* Saves, coverage files and the diff know a transition by these. */
static void compare_transitions(const trial *t, const wile_chart *loaded)
{
    int count = wile_view_chart(t->chart)->transition_count;
    CHECK(t, wile_view_chart(loaded)->transition_count == count,
          "the transitions differ in number");
    for (int i = 0; i < count; i++) {
        facet_set before = wile__facet_checksums(t->chart, i);
        facet_set after = wile__facet_checksums(loaded, i);
        unsigned facets = wile__facets_differing(&before, &after);
        CHECK(t, !facets, "%s differs in the facets %#x", wile_view_transition(loaded, i)->label,
              facets);
    }
}

static void compare_runs(trial *t, const wile_chart *loaded)
{
    subject original;
    subject copy;
    subject_open(&original, t, t->chart);
    subject_open(&copy, t, loaded);
    while (t->calls < 200) {
        uint64_t dice = random_next(&t->dice);
        bool restart = !t->calls || random_one_in(&t->dice, 50);
        subject_disturb(&original, dice, restart);
        subject_disturb(&copy, dice, restart);
        check_same_traces(t, &original.trace, &copy.trace);
        random_input input = random_input_make(&t->dice);
        wile_status expected = subject_apply(&original, &input);
        wile_status status = subject_apply(&copy, &input);
        check_same_traces(t, &original.trace, &copy.trace);
        CHECK(t, status == expected, "the status is %d, not %d", status, expected);
        CHECK(t, random_facts_equal(&original.agent.facts, &copy.agent.facts),
              "the actions differ");
    }
}

void file_round_trip_changes_nothing(trial *t)
{
    wile_report report;
    wile__text first = write_chart(t, t->chart);
    wile_chart *loaded = wile_scxml_read("random.scxml", first.bytes, first.length,
                                         t->model->bindings, NULL, &report);
    CHECK(t, loaded, "%s\n%s", report.text, first.bytes);
    wile__text second = write_chart(t, loaded);
    CHECK(t, strcmp(first.bytes, second.bytes) == 0, "writing again gives other bytes:\n%s\n%s",
          first.bytes, second.bytes);
    compare_transitions(t, loaded);
    compare_runs(t, loaded);
    wile__text_free(&first);
    wile__text_free(&second);
    wile_chart_destroy(loaded);
}
