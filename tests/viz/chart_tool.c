/* Gives the Python tests random chart files, and the truth to hold a picture against.
 *   chart_tool random SEED FILE   writes a chart
 *   chart_tool ends FILE          prints each transition's source and targets */
#include "random_chart.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wile/scxml.h>
#include <wile/view.h>

static bool write_random(const char *seed, const char *path, wile_report *report)
{
    random_chart *model = random_chart_make(strtoull(seed, NULL, 10), RANDOM_EVERYTHING);
    wile_chart *chart = wile_chart_create(model->outline, NULL, report);
    bool done = chart && wile_scxml_save(chart, NULL, path, report) == WILE_OK;
    wile_chart_destroy(chart);
    free(model);
    return done;
}

static bool print_ends(const char *path, wile_report *report)
{
    wile_options options = {.allow_unbound = true, .allow_unsupported = true};
    wile_chart *chart = wile_scxml_load(path, NULL, &options, report);
    if (!chart)
        return false;
    for (int t = 0; t < wile_view_chart(chart)->transition_count; t++) {
        const wile_transition_info *info = wile_view_transition(chart, t);
        printf("%d", info->source);
        for (int i = 0; i < info->targets.count; i++)
            printf(" %d", info->targets.items[i]);
        printf("\n");
    }
    wile_chart_destroy(chart);
    return true;
}

int main(int argc, char **argv)
{
    wile_report report = {.text = "usage: chart_tool random SEED FILE | ends FILE"};
    if (argc == 4 && strcmp(argv[1], "random") == 0 && write_random(argv[2], argv[3], &report))
        return 0;
    if (argc == 3 && strcmp(argv[1], "ends") == 0 && print_ends(argv[2], &report))
        return 0;
    (void)fprintf(stderr, "%s\n", report.text);
    return 1;
}
