/* write_random COUNT: saves that many random charts in the current folder, for test_schema.py. */
#include "random_chart.h"

#include <stdio.h>
#include <stdlib.h>
#include <wile/scxml.h>

int main(int argc, char **argv)
{
    static wile_report report;
    unsigned long count = argc == 2 ? strtoul(argv[1], NULL, 10) : 0;
    for (unsigned long seed = 1; seed <= count; seed++) {
        char path[64];
        (void)snprintf(path, sizeof path, "random-%lu.scxml", seed);
        random_chart *model = random_chart_make(seed, RANDOM_COMPOSED);
        wile_chart *chart = wile_chart_create(model->outline, NULL, &report);
        bool saved = chart && wile_scxml_save(chart, NULL, path, &report) == WILE_OK;
        wile_chart_destroy(chart);
        free(model);
        if (!saved) {
            (void)fprintf(stderr, "%s\n", report.text);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
