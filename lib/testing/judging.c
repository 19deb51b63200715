/* Judging the chart's properties in a test. A broken one is kept until a function of the kit can
 * fail with it, since the tick may have been the game's own. */
#include "testing/arguments.h"

#include <wile/check.h>

static void *find_notes(void *user, const wile_call *call, size_t size)
{
    wile_test *test = user;
    wile__harness *harness = wile__harness_of(test);
    bool is_ours = call->agent == test->agent && call->chart == test->chart;
    return is_ours && size <= sizeof harness->notes ? harness->notes : NULL;
}

static void keep_breach(void *user, const wile_breach *breach)
{
    wile__harness *harness = wile__harness_of(user);
    if (*harness->breach)
        return;
    wile__text text = wile__text_fixed(harness->breach, sizeof harness->breach);
    /* The log has not yet heard that this tick has returned. */
    wile__text_breach(&text, breach->call->chart, breach,
                      wile__log_time_after(harness, breach->call->dt));
}

void wile__test_judge(wile_test *test)
{
    wile_judge *judge = &wile__harness_of(test)->judge;
    *judge = (wile_judge){.find_notes = find_notes, .on_broken = keep_breach, .user = test};
    wile_judge_attach(&test->env, judge);
}

bool wile__test_properties_hold(wile_test *test)
{
    wile__harness *harness = wile__harness_of(test);
    if (wile_judge_size(test->chart) > sizeof harness->notes)
        return wile__failure(
            test, "the chart's properties need %lu bytes of notes, and a test has %lu",
            (unsigned long)wile_judge_size(test->chart), (unsigned long)sizeof harness->notes);
    if (!*harness->breach)
        return true;
    wile__failure(test, "%s", harness->breach);
    *harness->breach = '\0';
    return false;
}

/* The message is the search's alone, since the test's own agent had no part in it. */
bool wile_test_unbreakable(wile_test *test, int max_steps)
{
    wile_report report;
    int broken =
        wile_search(test->chart, &(wile_search_options){.max_steps = max_steps}, NULL, &report);
    bool has_properties = broken || wile_view_chart(test->chart)->property_count > 0;
    if (!broken && has_properties)
        return true;
    wile__text text = wile__failure_begin(test);
    wile__text_add(&text, has_properties ? report.text
                                         : "the chart has no properties to search; give it a "
                                           "WILE_NEVER or a WILE_WHENEVER");
    return false;
}

bool wile__test_ready(wile_test *test, bool needs_start)
{
    if (!test->chart || !test->agent)
        return wile__failure(test, "the test's %s is NULL", test->chart ? "agent" : "chart");
    if (needs_start && !wile__test_started(test))
        return wile__failure(test, "the agent has not started; start it, or give it a state");
    return wile__test_properties_hold(test);
}
