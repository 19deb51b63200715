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
    check_same_runs(t, loaded);
    wile__text_free(&first);
    wile__text_free(&second);
    wile_chart_destroy(loaded);
}
