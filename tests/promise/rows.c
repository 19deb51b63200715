/* row.h: charts as a generator writes them. */
#include "promise.h"

#include <wile/scxml.h>

/* clang-format off */
#define ROW(...) {.file = "generated", .line = 1, .kind = __VA_ARGS__}
#define END ROW(WILE_ROW_END)
/* clang-format on */

static void heal(const wile_call *call)
{
    ((guard *)call->agent)->hp += (int)call->argument;
}
static WILE_BATCH(heal);

static bool alert(const wile_call *call)
{
    return ((const guard *)call->agent)->sees;
}

static WILE_CHART(by_macros,
    WILE_AGENT(guard, brain), WILE_FIELD(guard, hp), WILE_VARIABLE("x", "1"),
    WILE_EVENT(0, "noise", noise), WILE_PAYLOAD(0, noise, loudness),
    WILE_BIND_BATCH(heal), WILE_BIND_GUARD(alert), WILE_LIMIT(WILE_LIMIT_QUEUED, 8),
    WILE_STATE("A", WILE_INITIAL("C"), WILE_PAUSE("x"), WILE_DEFER(0), WILE_ALLOW("flicker"),
        WILE_ON_ENTER(WILE_DO(heal, 2), WILE_RAISE(0)),
        WILE_ON_EXIT(WILE_SEND(0, WILE_MS(1), "id"), WILE_CANCEL("id")),
        WILE_ON_UPDATE(WILE_SET("x", "2")),
        WILE_GO("P", WILE_ON_DONE, WILE_ON(0), WILE_PRIORITY(3), WILE_AFTER(WILE_MS(2))),
        WILE_GO("F", WILE_LOCAL, WILE_IF(alert), WILE_HELD(WILE_MS(3)), WILE_COOLDOWN(WILE_MS(4))),
        WILE_GO("A", WILE_HISTORY, WILE_EVERY(WILE_MS(5))),
        WILE_GO("P", WILE_ALWAYS, WILE_WHEN("hp > 9")),
        WILE_CHOICE("C", WILE_GO("D", WILE_WEIGHT(2))), WILE_CHOICE("D", WILE_GO("F", WILE_SCORE("x"))),
        WILE_FINAL("F"), WILE_DEEP_HISTORY_STATE("H")),
    WILE_PARALLEL("P", WILE_STATE("R")));

/* clang-format off */
static const wile_row declarations[] = {
    ROW(WILE_ROW_AGENT, .a = offsetof(guard, brain), .b = 256, .c = sizeof(guard)),
    ROW(WILE_ROW_FIELD, .text = "hp", .a = offsetof(guard, hp), .b = WILE_TYPE_INT32, .c = sizeof(guard)),
    ROW(WILE_ROW_VARIABLE, .text = "x", .detail = "1"),
    ROW(WILE_ROW_EVENT, .text = "noise", .a = 0, .b = sizeof(noise)),
    ROW(WILE_ROW_PAYLOAD, .text = "loudness", .a = offsetof(noise, loudness), .b = WILE_TYPE_FLOAT, .c = 0),
    ROW(WILE_ROW_BIND_ACTION, .text = "heal", .action = heal, .batch = heal_batch),
    ROW(WILE_ROW_BIND_GUARD, .text = "alert", .guard = alert),
    ROW(WILE_ROW_LIMIT, .a = (wile_limit)WILE_LIMIT_QUEUED, .b = 8),
    END};

static const wile_row by_rows[] = {
    ROW(WILE_ROW_NAME, .text = "by_macros"), ROW(WILE_ROW_USE, .part = declarations),
    ROW(WILE_ROW_STATE, .text = "A"),
        ROW(WILE_ROW_INITIAL), ROW(WILE_ROW_TARGET, .text = "C"), END,
        ROW(WILE_ROW_PAUSE, .text = "x"), ROW(WILE_ROW_DEFER, .a = 0), ROW(WILE_ROW_ALLOW, .text = "flicker"),
        ROW(WILE_ROW_ENTRY), ROW(WILE_ROW_CALL, .text = "heal", .a = 1, .number = 2), ROW(WILE_ROW_RAISE, .text = "noise"), END,
        ROW(WILE_ROW_EXIT), ROW(WILE_ROW_SEND, .b = WILE_MS(1), .detail = "id"), ROW(WILE_ROW_CANCEL, .text = "id"), END,
        ROW(WILE_ROW_UPDATE), ROW(WILE_ROW_ASSIGN, .text = "x", .detail = "2"), END,
        ROW(WILE_ROW_TRANSITION), ROW(WILE_ROW_TARGET, .text = "P"), ROW(WILE_ROW_ON_DONE), ROW(WILE_ROW_ON, .a = 0),
            ROW(WILE_ROW_PRIORITY, .a = 3), ROW(WILE_ROW_AFTER, .a = WILE_MS(2)), END,
        ROW(WILE_ROW_TRANSITION), ROW(WILE_ROW_TARGET, .text = "F"), ROW(WILE_ROW_LOCAL), ROW(WILE_ROW_IF, .text = "alert"),
            ROW(WILE_ROW_HELD, .a = WILE_MS(3)), ROW(WILE_ROW_COOLDOWN, .a = WILE_MS(4)), END,
        ROW(WILE_ROW_TRANSITION), ROW(WILE_ROW_TARGET, .text = "A"), ROW(WILE_ROW_RESUME), ROW(WILE_ROW_EVERY, .a = WILE_MS(5)), END,
        ROW(WILE_ROW_TRANSITION), ROW(WILE_ROW_TARGET, .text = "P"), ROW(WILE_ROW_ALWAYS), ROW(WILE_ROW_WHEN, .text = "hp > 9"), END,
        ROW(WILE_ROW_CHOICE, .text = "C"),
            ROW(WILE_ROW_TRANSITION), ROW(WILE_ROW_TARGET, .text = "D"), ROW(WILE_ROW_WEIGHT, .number = 2), END, END,
        ROW(WILE_ROW_CHOICE, .text = "D"),
            ROW(WILE_ROW_TRANSITION), ROW(WILE_ROW_TARGET, .text = "F"), ROW(WILE_ROW_SCORE, .text = "x"), END, END,
        ROW(WILE_ROW_FINAL, .text = "F"), END, ROW(WILE_ROW_HISTORY, .text = "H", .a = 1), END, END,
    ROW(WILE_ROW_PARALLEL, .text = "P"), ROW(WILE_ROW_STATE, .text = "R"), END, END,
    END};

static const wile_row branching[] = {
    ROW(WILE_ROW_USE, .part = declarations),
    ROW(WILE_ROW_STATE, .text = "A", .detail = "alias"), ROW(WILE_ROW_ENTRY),
        ROW(WILE_ROW_BRANCH, .text = "hp > 9"), ROW(WILE_ROW_ELSE), ROW(WILE_ROW_LOG, .text = "hp", .detail = "hp + 1"), END,
    END, END, END};

static const wile_row foreign[] = {
    ROW(WILE_ROW_STATE, .text = "A"), ROW(WILE_ROW_UNSUPPORTED, .text = "<invoke>"),
        ROW(WILE_ROW_ENTRY), ROW(WILE_ROW_CALL, .text = "missing"), END,
    END, END};
/* clang-format on */

RULE(rows_make_the_chart_that_the_macros_make)
{
    const wile_row *const outlines[] = {by_macros, by_rows};
    size_t ends[2];
    for (int i = 0; i < 2; i++) {
        const wile_row_kind kind = outlines[i]->kind;
        wile_chart *made = wile_chart_create(outlines[i], NULL, &report);
        assert_string_equal(report.text, "");
        assert_int_equal(kind, WILE_ROW_NAME);
        assert_ok(wile_scxml_write(made, NULL, collect, &out, NULL));
        assert_ok(wile_start(&env, made, &team.guards[i]));
        assert_int_equal(team.guards[i].hp, 7);
        ends[i] = out.size;
        wile_chart_destroy(made);
    }
    assert_int_equal(ends[1], 2 * ends[0]);
    assert_memory_equal(out.bytes, out.bytes + ends[0], ends[0]);
}

static void keep_log(void *user, const wile_notice *notice)
{
    if (notice->kind == WILE_NOTICE_LOG)
        collect(user, notice->text, strlen(notice->text));
}

RULE(rows_can_branch_and_log)
{
    const wile_action_kind kinds[] = {WILE_ACTION_IF, WILE_ACTION_ELSE, WILE_ACTION_LOG,
                                      WILE_ACTION_END};
    wile_observer observer = {.notify = keep_log, .user = &out};
    wile_chart *made = wile_chart_create(branching, NULL, NULL);
    const wile_state_info *only = wile_view_state(made, 1);
    assert_string_equal(only->alias, "alias");
    for (int i = 0; i < 4; i++)
        assert_int_equal(wile_view_action(made, only->entry.first + i)->kind, kinds[i]);
    wile_observer_add(&env, &observer);
    assert_ok(wile_start(&env, made, first));
    wile_observer_remove(&env, &observer);
    assert_string_equal(out.bytes, "6");
    wile_chart_destroy(made);
}

RULE(a_tool_may_allow_what_a_game_refuses)
{
    assert_null(wile_chart_create(foreign, &(wile_options){.allow_unbound = true}, NULL));
    assert_null(wile_chart_create(foreign, &(wile_options){.allow_unsupported = true}, NULL));
    wile_chart *made = wile_chart_create(
        foreign, &(wile_options){.allow_unbound = true, .allow_unsupported = true}, NULL);
    assert_false(wile_view_chart(made)->runnable);
    assert_int_equal(wile_view_action(made, wile_view_state(made, 1)->unsupported.first)->kind,
                     WILE_ACTION_UNSUPPORTED);
    wile_chart_destroy(made);

    made = wile_chart_create(stealth, &(wile_options){.min_capacity = 2}, NULL);
    assert_true(wile_view_chart(made)->brain_size > wile_view_chart(chart)->brain_size);
    wile_chart_destroy(made);
}

SUITE(rows, TEST(rows_make_the_chart_that_the_macros_make), TEST(rows_can_branch_and_log),
      TEST(a_tool_may_allow_what_a_game_refuses));
