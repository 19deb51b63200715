#include "support.h"

#include <stdlib.h>
#include <string.h>

wile_chart *make_chart(const wile_row *outline)
{
    wile_report report;
    wile_chart *chart = wile_chart_create(outline, NULL, &report);
    if (!chart)
        fail_msg("%s", report.text);
    return chart;
}

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("expected \"%s\" in:\n%s", part, text);
}

uint64_t seed_count(uint64_t usual)
{
    const char *wanted = getenv("WILE_TEST_SEEDS");
    return wanted ? strtoull(wanted, NULL, 10) : usual;
}
