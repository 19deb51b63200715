/* The program that the CMake helpers build for a chart in C or C++. It validates the chart, and
 * writes it as SCXML to the path that it is given. Compile it as C or C++. */
#include <stdio.h>
#include <wile/outline.h>
#include <wile/scxml.h>

WILE_EXTERN_ const wile_row *wile_game_outline(void);

int main(int argc, char **argv)
{
    static wile_report report;
    wile_chart *chart = wile_chart_create(wile_game_outline(), NULL, &report);
    if (report.text[0])
        (void)fprintf(stderr, "%s\n", report.text);
    bool is_saved = chart && argc == 2 && wile_scxml_save(chart, NULL, argv[1], &report) == WILE_OK;
    if (chart && !is_saved)
        (void)fprintf(stderr, "%s\n", report.text);
    wile_chart_destroy(chart);
    return is_saved ? 0 : 1;
}
