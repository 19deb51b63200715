/* The input is a chart file. What loads is played, linted, and written twice to the same bytes. */
#include "fuzz.h"

#include "base/text.h"

#include <string.h>
#include <wile/scxml.h>

static void require_round_trip(const wile_chart *chart)
{
    wile__text first = {0};
    wile__text second = {0};
    if (wile_scxml_write(chart, NULL, wile__text_write, &first, NULL) == WILE_OK) {
        wile_chart *again =
            wile_scxml_read(NULL, first.bytes, first.length, NULL, &fuzz_options, NULL);
        REQUIRE(again);
        REQUIRE(wile_scxml_write(again, NULL, wile__text_write, &second, NULL) == WILE_OK);
        REQUIRE(strcmp(wile__text_string(&first), wile__text_string(&second)) == 0);
        wile_chart_destroy(again);
    }
    wile__text_free(&first);
    wile__text_free(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    wile_report report;
    wile_chart *chart = wile_scxml_read("fuzz.scxml", data, size, NULL, &fuzz_options, &report);
    if (!chart) {
        REQUIRE(report.status < 0 && strstr(report.text, "fuzz.scxml"));
        return 0;
    }
    fuzz_start_and_play(chart);
    require_round_trip(chart);
    REQUIRE(wile_check(chart, NULL, &report) >= 0);
    wile_chart_destroy(chart);
    return 0;
}
