/* Says where each argument ends up. The status is 0 if all are accepted. */
#include "recognizer.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc < 2) {
        fprintf(stderr, "usage: recognizer STRING...\n");
        return 2;
    }
    wile_report report;
    wile_chart *chart = wile_chart_create(recognizer, NULL, &report);
    if (!chart) {
        fprintf(stderr, "%s\n", report.text);
        return 2;
    }

    wile_env env = {0};
    int accepted = wile_find_state(chart, "Accepted", NULL);
    int result = 0;
    for (int i = 1; i < argc; i++) {
        reader self;
        if (recognize(&env, chart, &self, argv[i]) < 0) {
            fprintf(stderr, "%s\n", env.error.text);
            result = 2;
            break;
        }
        printf("%-8s  %s\n", wile_active_name(&env, chart, &self), argv[i]);
        if (!wile_is_active(&env, chart, &self, accepted))
            result = 1;
    }
    wile_chart_destroy(chart);
    return result;
}
