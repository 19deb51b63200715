/* Making a chart that runs: the validator's tables, then the engine's. */
#include "api/calls.h"
#include "chart/builder.h"
#include "chart/validate.h"

static wile_chart *finish_chart(wile_chart *chart, bool drafted, const wile_options *options,
                                wile__reporter *reporter)
{
    if (drafted && wile__validate(chart, options, reporter)) {
        wile__lay_out_scratch(chart);
        wile__attach_plans(chart);
    }
    if (chart && !chart->arena.failed && !reporter->errors)
        return chart;
    if (!chart || chart->arena.failed) {
        wile__reporter_emit(reporter, &(wile_diagnostic){true, "", 0, .text = "out of memory"});
        wile__fail(reporter->report, WILE_ERROR_MEMORY, "error: out of memory");
    }
    wile_chart_destroy(chart);
    return NULL;
}

wile_chart *wile_chart_create(const wile_row *outline, const wile_options *options,
                              wile_report *report)
{
    wile_options chosen = options ? *options : (wile_options){0};
    wile__reporter reporter = wile__reporter_make(report, chosen.on_diagnostic, chosen.user);
    if (!outline || !chosen.allocator.allocate != !chosen.allocator.release) {
        wile__fail(report, WILE_ERROR_MISUSE, "error: wile_chart_create: %s",
                   outline ? "set both memory hooks, or neither" : "the outline is NULL");
        return NULL;
    }
    wile_chart *chart = wile__chart_new(&chosen);
    bool drafted = chart && wile__draft_mount(&chart->draft, &chart->arena, 0, outline, &reporter);
    return finish_chart(chart, drafted, &chosen, &reporter);
}

wile_chart *wile_builder_build(const wile_builder *builder, wile_report *report)
{
    if (!builder || builder->arena.failed) {
        wile__fail(report, WILE_ERROR_MEMORY, "error: out of memory");
        return NULL;
    }
    if (builder->reporter.errors) {
        wile__fail(report, builder->report.status, "%s", builder->report.text);
        return NULL;
    }
    wile__reporter reporter =
        wile__reporter_make(report, builder->options.on_diagnostic, builder->options.user);
    wile_chart *chart = wile__chart_new(&builder->options);
    bool drafted = chart && wile__draft_copy(&chart->draft, &chart->arena, &builder->draft);
    return finish_chart(chart, drafted, &builder->options, &reporter);
}
