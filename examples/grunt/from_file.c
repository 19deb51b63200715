/* Plays the scenario with a grunt from a chart file. Edit the file and run this again. */
#include "scenario.h"

#include <stdio.h>
#include <wile/scxml.h>

int main(int argc, char **argv)
{
    if (argc != 2 || argv[1][0] == '-') {
        fprintf(stderr, "usage: grunt-from-file CHART.scxml\n");
        return 2;
    }
    wile_report report;
    wile_chart *chart = wile_scxml_load(argv[1], enemy_bindings, NULL, &report);
    if (report.text[0])
        fprintf(stderr, "%s\n", report.text); /* the errors, or any warnings */
    if (!chart)
        return 2;
    bool played = scenario_play(chart, NULL);
    wile_chart_destroy(chart);
    return played ? 0 : 1;
}
