/* check.h, coverage.h, paths.h, record.h, scxml.h and viz.h. */
#include "promise.h"

#include <stdio.h>
#include <wile/scxml.h>
#include <wile/viz.h>

static WILE_CHART(flawed, WILE_STATE("A", WILE_GO("End")), WILE_STATE("Lost", WILE_GO("End")), WILE_FINAL("End"));

RULE(lint_names_its_rule)
{
    wile_check_options options = {
        .on_diagnostic = on_diagnostic, .user = &out, .allocator = counting_allocator()};
    wile_chart *made = wile_chart_create(flawed, NULL, NULL);
    assert_int_equal(wile_check(made, &options, &report), 1);
    assert_contains(out.bytes, "tools.c warning [unreachable] ");
    assert_contains(report.text, "Lost");
    wile_chart_destroy(made);
}

RULE(coverage_counts_writes_and_merges)
{
    const wile_allocator allocator = counting_allocator();
    const int stun = wile_view_state(chart, state_named("Awake"))->transitions.first;
    wile_coverage *coverage = wile_coverage_create(chart, &allocator);
    wile_observer_add(&env, wile_coverage_observer(coverage));
    wile_send(&env, chart, first, EV_STUN, NULL, 0);
    wile_observer_remove(&env, wile_coverage_observer(coverage));
    assert_int_equal(wile_coverage_entered(coverage, state_named("Stunned")), 1);
    assert_ok(wile_coverage_write(coverage, collect, &out));
    assert_ok(wile_coverage_merge(coverage, "run", out.bytes, out.size, &report));
    assert_int_equal(wile_coverage_fired(coverage, stun), 2);
    assert_status(wile_coverage_write(coverage, refuse, NULL), WILE_ERROR_IO);
    wile_coverage_destroy(coverage);
}

static void on_missed(void *user, int transition, const char *text)
{
    assert_int_equal(transition, 1);
    collect(user, text, strlen(text));
}

RULE(paths_fire_what_can_fire_and_name_the_rest)
{
    wile_paths_options options = {.on_script = collect,
                                  .on_missed = on_missed,
                                  .user = &out,
                                  .max_steps = 1000,
                                  .allocator = counting_allocator()};
    wile_paths_summary summary;
    wile_chart *made = wile_chart_create(flawed, NULL, NULL);
    assert_ok(wile_paths(made, &options, &summary, &report));
    assert_true(summary.scripts == 1 && summary.missed == 1 && summary.steps > 0 &&
                !summary.bounded);
    assert_contains(out.bytes, "expect End");
    assert_contains(out.bytes, "Lost");
    wile_chart_destroy(made);
}

RULE(a_recorder_keeps_a_ring_or_streams)
{
    wile_recorder_options options = {
        .ring_size = 60000, .max_agents = 1, .allocator = counting_allocator()};
    wile_recorder *recorder = wile_recorder_create(&env, &options);
    assert_ok(wile_recorder_attach(recorder, chart, first, "captain"));
    assert_true(wile_recorder_attach(recorder, chart, &team.guards[1], "mate") < 0);
    assert_ok(wile_send(&env, chart, first, EV_STUN, NULL, 0));
    wile_recorder_detach(recorder, first);
    assert_ok(wile_recorder_dump(recorder, collect, &out));
    assert_ok(wile_recorder_destroy(recorder));
    size_t dumped = out.size;
    assert_true(dumped > 0);

    recorder = wile_recorder_create(&env, &(wile_recorder_options){.write = collect, .user = &out});
    assert_ok(wile_recorder_attach(recorder, chart, first, "captain"));
    assert_ok(wile_recorder_destroy(recorder));
    assert_true(out.size > dumped);
}

RULE(a_chart_is_the_same_after_a_trip_through_a_file)
{
    const wile_scxml_write_options options = {.allocator = counting_allocator()};
    assert_ok(wile_scxml_write(chart, &options, collect, &out, &report));
    assert_ok(wile_scxml_save(chart, NULL, "promise.scxml", &report));
    wile_chart *read = wile_scxml_read("memory", out.bytes, out.size, bindings, NULL, &report);
    wile_chart *loaded = wile_scxml_load("promise.scxml", bindings, NULL, &report);
    assert_int_equal(wile_viz_diff(read, loaded, NULL, NULL, NULL, NULL), 0);
    assert_ok(wile_migrate(&env, chart, loaded, first, NULL));
    assert_ok(wile_tick(&env, loaded, first, WILE_SECONDS(1)));
    assert_true(first->walked == 2);
    wile_chart_destroy(read);
    wile_chart_destroy(loaded);
}

RULE(output_can_go_to_a_stream)
{
    FILE *file = tmpfile();
    assert_true(wile_write_stdio(file, "abc", 3));
    assert_int_equal(ftell(file), 3);
    assert_int_equal(fclose(file), 0);
}

static const char *draw(const wile_chart *which, wile_viz_options options)
{
    out.size = 0;
    assert_ok(wile_viz_write(which, &options, collect, &out, &report));
    return out.bytes;
}

RULE(a_diagram_comes_in_each_format)
{
    static const struct {
        wile_viz_format format;
        const char *path, *sign;
    } formats[] = {
        {WILE_VIZ_DEFAULT, "a.txt", "digraph"},    {WILE_VIZ_DOT, "a.gv", "digraph"},
        {WILE_VIZ_SVG, "a.svg", "<svg"},           {WILE_VIZ_PNG, "a.png", "PNG"},
        {WILE_VIZ_PDF, "a.pdf", "%PDF"},           {WILE_VIZ_MERMAID, "a.mmd", "stateDiagram"},
        {WILE_VIZ_PLANTUML, "a.puml", "@startuml"}};
    wile_chart *made = wile_chart_create(flawed, NULL, NULL);
    for (int i = 0; i < 7; i++) {
        assert_int_equal(wile_viz_format_of(formats[i].path), formats[i].format);
        assert_contains(draw(made, (wile_viz_options){.format = formats[i].format}),
                        formats[i].sign);
    }
    assert_ok(wile_viz_save(made, NULL, "promise.dot", &report));
    assert_int_equal(remove("promise.dot"), 0);
    wile_chart_destroy(made);
}

RULE(each_option_changes_the_diagram)
{
    static sink usual;
    const int lit[] = {state_named("Hunt")};
    const wile_viz_options options[] = {
        {.focus = "Radio"}, {.depth = 1},           {.left_to_right = true}, {.dark = true},
        {.legend = true},   {.hide_actions = true}, {.plain = true},         {.active = {lit, 1}}};
    draw(chart, (wile_viz_options){.allocator = counting_allocator(),
                                   .on_diagnostic = on_diagnostic,
                                   .user = &usual});
    assert_int_equal(usual.size, 0);
    usual = out;
    for (int i = 0; i < 8; i++)
        assert_string_not_equal(draw(chart, options[i]), usual.bytes);

    const wile_viz_style styles[] = {WILE_VIZ_UNMARKED, WILE_VIZ_ACTIVE, WILE_VIZ_COVERED,
                                     WILE_VIZ_MISSED,   WILE_VIZ_ADDED,  WILE_VIZ_REMOVED,
                                     WILE_VIZ_CHANGED};
    wile_viz_mark marks[16] = {0};
    for (int i = 0; i < 7; i++) {
        marks[lit[0]].style = styles[i];
        draw(chart, (wile_viz_options){.state_marks = marks});
        assert_int_equal(strcmp(out.bytes, usual.bytes) != 0, styles[i] != WILE_VIZ_UNMARKED);
    }
    marks[0].note = "thrice";
    assert_contains(draw(chart, (wile_viz_options){.transition_marks = marks}), "thrice");
}

RULE(two_charts_are_compared)
{
    wile_chart *made = wile_chart_create(flawed, NULL, NULL);
    assert_true(wile_viz_diff(made, chart, NULL, collect, &out, &report) > 0);
    assert_contains(out.bytes, "Lost");
    assert_contains(draw(chart, (wile_viz_options){.before = made}), "Lost");
    wile_chart_destroy(made);
}

SUITE(tools, TEST(lint_names_its_rule), TEST(coverage_counts_writes_and_merges),
      TEST(paths_fire_what_can_fire_and_name_the_rest), TEST(a_recorder_keeps_a_ring_or_streams),
      TEST(a_chart_is_the_same_after_a_trip_through_a_file), TEST(output_can_go_to_a_stream),
      TEST(a_diagram_comes_in_each_format), TEST(each_option_changes_the_diagram),
      TEST(two_charts_are_compared));
