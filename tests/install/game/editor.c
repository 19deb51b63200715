/* Links wile::scxml and wile::viz: draws a chart file. */
#include <stdio.h>
#include <wile/scxml.h>
#include <wile/viz.h>

int main(void)
{
    static wile_report report;
    wile_chart *chart = wile_scxml_load("door.scxml", NULL, NULL, &report);
    bool drawn = chart && wile_scxml_save(chart, NULL, "copy.scxml", &report) == WILE_OK &&
                 wile_viz_save(chart, NULL, "door.svg", &report) == WILE_OK;
    (void)fputs(report.text, stderr);
    wile_chart_destroy(chart);
    return drawn ? 0 : 1;
}
