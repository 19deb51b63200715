#include "every_feature.h"

#include "host/file.h"

#include <stdlib.h>
#include <string.h>

static void walk(const wile_call *call)
{
    ((knight *)call->agent)->walked += call->argument;
}

static void shout(const wile_call *call)
{
    (void)call;
}

static bool is_within(const wile_call *call)
{
    return ((const knight *)call->agent)->distance < call->argument;
}

/* Conditionals and logs have no macros. */
static const wile_row report_health[] = {
    {.kind = WILE_ROW_BRANCH, .text = "hp > 50"},
    {.kind = WILE_ROW_LOG, .text = "fine"},
    {.kind = WILE_ROW_ELSE, .text = "hp > 10"},
    {.kind = WILE_ROW_LOG, .text = "hp", .detail = "hp"},
    {.kind = WILE_ROW_ELSE},
    {.kind = WILE_ROW_RAISE, .a = EV_RETREAT},
    {.kind = WILE_ROW_END},
    {.kind = WILE_ROW_END},
};

WILE_CHART(knight_bindings,
    WILE_AGENT(knight, brain),
    WILE_FIELD(knight, distance), WILE_FIELD(knight, hp), WILE_FIELD(knight, stunned),
    WILE_EVENT(EV_HIT, "hit", hit), WILE_PAYLOAD(EV_HIT, hit, damage),
    WILE_EVENT(EV_ORDER, "order"), WILE_EVENT(EV_RETREAT, "retreat"),
    WILE_BIND_ACTION(walk), WILE_BIND_ACTION(shout), WILE_BIND_GUARD(is_within));

static WILE_CHART(limb,
    WILE_STATE("Busy", WILE_GO("Done", WILE_AFTER_BETWEEN(WILE_MS(100), WILE_MS(300)))),
    WILE_FINAL("Done"));

WILE_CHART(every_feature,
    WILE_VARIABLE("rage", "1 + 1"),
    WILE_USE(knight_bindings),
    WILE_LIMIT(WILE_LIMIT_QUEUED, 16), WILE_LIMIT(WILE_LIMIT_DEFERRED, 2),
    WILE_LIMIT(WILE_LIMIT_DELAYED, 3), WILE_LIMIT(WILE_LIMIT_MICROSTEPS, 200),
    WILE_INITIAL("Alive"),
    WILE_GO("Dead", WILE_WHEN("hp <= 0"), WILE_PRIORITY(100)),
    WILE_STATE("Take cover",
        WILE_DEFER(EV_ORDER), WILE_ALLOW("dead-end flicker"),
        WILE_ON_ENTER(WILE_USE(report_health), WILE_SEND(EV_RETREAT, WILE_SECONDS(5), "give up")),
        WILE_ON_EXIT(WILE_CANCEL("give up")),
        WILE_GO("Alive", WILE_AFTER_COMPUTED("rage / 4"), WILE_DEEP_HISTORY),
        WILE_GO("Resume", WILE_ON(EV_RETREAT))),
    WILE_STATE("Alive",
        WILE_PAUSE("stunned"),
        WILE_INITIAL("Patrol", WILE_DO(shout)),
        WILE_GO("Take cover", WILE_ON(EV_HIT), WILE_WHEN("_event.data.damage > 50"),
                WILE_SET("rage", "rage + 1")),
        WILE_GO("Legs/Done", WILE_AND("Arms/Busy"), WILE_ON(EV_ORDER), WILE_ON(EV_RETREAT), WILE_LOCAL),
        WILE_HISTORY_STATE("Resume", WILE_INITIAL("Patrol", WILE_DO(shout))),
        WILE_STATE("Patrol",
            WILE_UPDATE(walk, -2.5),
            WILE_STAY(WILE_EVERY(WILE_MS(110)), WILE_DO(shout)),
            WILE_GO("Mood", WILE_IF(is_within, 8), WILE_WHEN("!stunned || In('Take cover')"),
                    WILE_HELD(WILE_MS(300)), WILE_COOLDOWN(WILE_SECONDS(1.5)), WILE_ALLOW("shadowed"))),
        WILE_CHOICE("Mood",
            WILE_GO("Move", WILE_SCORE("hp / 10")), WILE_GO("Patrol", WILE_SCORE("distance"))),
        WILE_CHOICE("Move", WILE_GO("Attack", WILE_WEIGHT(3)), WILE_GO("Rest", WILE_WEIGHT(0.5))),
        WILE_PARALLEL("Attack",
            WILE_EXIT(shout), WILE_GO("Rest", WILE_ON_DONE),
            WILE_STATE("Legs", WILE_USE(limb)), WILE_STATE("Arms", WILE_USE(limb))),
        WILE_STATE("Rest",
            WILE_GO("Patrol", WILE_ALWAYS, WILE_WHEN("rage > 3")),
            WILE_GO("Patrol", WILE_ON_ANY, WILE_AFTER(WILE_MS(0.5)), WILE_PRIORITY(-1)))),
    WILE_FINAL("Dead"));

wile_chart *chart_of(const wile_row *outline)
{
    wile_report report;
    wile_chart *chart = wile_chart_create(outline, NULL, &report);
    if (!chart)
        fail_msg("%s", report.text);
    return chart;
}

wile__text file_of(const wile_chart *chart)
{
    wile__text file = {0};
    wile_report report;
    if (wile_scxml_write(chart, NULL, wile__text_write, &file, &report) != WILE_OK)
        fail_msg("%s", report.text);
    return file;
}

wile__text golden_file(void)
{
    wile__text file = {0};
    assert_int_equal(wile__file_read(GOLDEN_WITH_NOTES, 1 << 20, &file, NULL), WILE_OK);
    return file;
}

void assert_holds(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("no `%s` in:\n%s", part, text);
}
