/* Random charts, written as text and read again: the same traces, and the same bytes.
 * Usage: random_text_files [CHARTS] */
#include "trial.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wile/text.h>

/* Reads the text, with the game's bindings or with none, and holds its export to the same bytes. */
static wile_chart *read_back(const trial *t, const wile__text *text, const wile_row *bindings)
{
    wile_report report;
    wile_chart_load_options options = {
        {.allow_unbound = !bindings}, bindings, .bytes = text->bytes, .size = text->length};
    wile_chart *chart = wile_chart_load("random.wile", &options, &report);
    CHECK(t, chart, "%s\n%s", report.text, text->bytes);
    wile__text again = {0};
    wile_text_write(chart, NULL, wile__text_write, &again, NULL);
    CHECK(t, strcmp(text->bytes, wile__text_string(&again)) == 0,
          "writing again gives other bytes:\n%s\n%s", text->bytes, wile__text_string(&again));
    wile__text_free(&again);
    return chart;
}

static void check_laid_out(const trial *t, const wile__text *text)
{
    wile__text neat = {0};
    wile_text_format(NULL, text->bytes, text->length, NULL, wile__text_write, &neat, NULL);
    CHECK(t, strcmp(text->bytes, wile__text_string(&neat)) == 0, "wile format changes it:\n%s\n%s",
          text->bytes, wile__text_string(&neat));
    wile__text_free(&neat);
}

int main(int argc, char **argv)
{
    long charts = argc > 1 ? strtol(argv[1], NULL, 10) : 200;
    for (long seed = 0; seed < charts; seed++) {
        trial t;
        trial_open(&t, (uint64_t)seed, seed % 4 ? RANDOM_COMPOSED : RANDOM_EVERYTHING);
        wile__text text = {0};
        wile_report report;
        CHECK(&t, wile_text_write(t.chart, NULL, wile__text_write, &text, &report) == WILE_OK, "%s",
              report.text);
        check_laid_out(&t, &text);
        wile_chart_destroy(read_back(&t, &text, NULL));
        wile_chart *loaded = read_back(&t, &text, t.model->bindings);
        check_same_runs(&t, loaded);
        wile_chart_destroy(loaded);
        wile__text_free(&text);
        trial_close(&t);
    }
    printf("%ld charts\n", charts);
    return 0;
}
