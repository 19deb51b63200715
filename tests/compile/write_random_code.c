/* Usage: write_random_code FIRST_SEED CHARTS
 * Prints one C program: the random game, that many compiled charts, and a main that tries them. */
#include "compiled_trials.h"

#include <stdio.h>
#include <stdlib.h>
#include <wile/detail/compile.h>

static bool write_source(void *is_source, const void *bytes, size_t size)
{
    return !is_source || wile_write_stdio(stdout, bytes, size);
}

static bool write_chart(unsigned long seed)
{
    char name[32];
    (void)snprintf(name, sizeof name, "chart%lu", seed);
    wile__compile_options options = {.name = name, .code_only = is_code_only(seed)};
    wile_report report;
    random_chart *model = random_chart_make(seed, COMPILED_FEATURES);
    wile_chart *chart = wile_chart_create(
        is_brain_apart(seed) ? model->outline_apart : model->outline, NULL, &report);
    bool is_written =
        chart && wile__compile(chart, &options, write_source, name, NULL, &report) == WILE_OK;
    if (!is_written)
        (void)fprintf(stderr, "seed %lu: %s\n", seed, report.text);
    wile_chart_destroy(chart);
    free(model);
    return is_written;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return EXIT_FAILURE;
    unsigned long first = strtoul(argv[1], NULL, 10);
    unsigned long end = first + strtoul(argv[2], NULL, 10);
    puts(
        "#include \"compiled_trials.h\"\n#include \"random_agent.c\"\n#include \"random_calls.c\"");
    for (unsigned long seed = first; seed < end; seed++)
        if (!write_chart(seed))
            return EXIT_FAILURE;
    puts("int main(void)\n{\n    static const compiled_sample samples[] = {");
    for (unsigned long seed = first; seed < end; seed++)
        printf(is_code_only(seed) ? "{%lu, 0, &chart%lu_code},\n"
                                  : "{%lu, &chart%lu_compiled, 0},\n",
               seed, seed);
    puts("};\n    try_compiled_samples(samples, sizeof samples / sizeof *samples);\n}");
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
