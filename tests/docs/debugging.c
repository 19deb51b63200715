/* Why-not, lint and coverage on a chart in C. The test matches what it prints. */
#include <stdio.h>
#include <wile/wile.h>

typedef struct archer {
    float distance;
    WILE_BRAIN(8) brain;
} archer;

static WILE_CHART(outline, WILE_AGENT(archer, brain), WILE_FIELD(archer, distance),
    WILE_STATE("Watch", WILE_GO("Shoot", WILE_WHEN("distance < 20"))),
    WILE_STATE("Shoot", WILE_GO("Watch", WILE_WHEN("distance > 18"))));

static bool write_to_file(void *file, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, file) == size;
}

int main(void)
{
    wile_chart *chart = wile_chart_create(outline, NULL, NULL);
    wile_env env = {0};
    wile_coverage *coverage = wile_coverage_create(chart, NULL);
    wile_observer_add(&env, wile_coverage_observer(coverage));
    archer enemy = {.distance = 30};
    if (wile_start(&env, chart, &enemy) < 0)
        return 1;

    char text[512];
    wile_question next_frame = {.event = WILE_EVENT_TICK, .dt = WILE_MS(16)};
    wile_why_text(&env, chart, &enemy, &next_frame, text, sizeof text);
    puts(text);

    wile_report report;
    if (wile_check(chart, NULL, &report) != 0)
        puts(report.text);

    wile_coverage_write(coverage, write_to_file, stdout);
    wile_coverage_destroy(coverage);
    wile_chart_destroy(chart);
    return 0;
}
