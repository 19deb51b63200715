/* Plays the scenario with the grunt that grunt.c declares. */
#include "scenario.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        fprintf(stderr, "usage: grunt [RECORDING.wilerec]\n");
        return 2;
    }
    wile_report report;
    wile_chart *chart = wile_chart_create(grunt, NULL, &report);
    if (!chart) {
        fprintf(stderr, "%s\n", report.text);
        return 2;
    }
    bool played = scenario_play(chart, argv[1]);
    wile_chart_destroy(chart);
    return played ? 0 : 1;
}
