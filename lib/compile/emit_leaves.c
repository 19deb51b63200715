/* The cases of one leaf.
 *
 * A leaf repeats the transitions that it inherits, which could make the code grow with leaves times
 * transitions. So each leaf has an allowance for those, which is ample in a chart of usual size.
 * Beyond it, the engine picks or takes for that leaf. */
#include "compile/code_writer.h"

#include <string.h>

/* For the whole chart, and the least that a leaf gets. */
enum { INHERITED_ROUTES = 1200, LEAST_ROUTES = 4, INHERITED_CHECKS = 4000, LEAST_CHECKS = 16 };

/* ---- Checks ---- */

static void emit_check_test(wile__code_writer *w, wile__text *out, const wile__check *check)
{
    wile__generator *g = w->g;
    if (check->kind == WILE_CHECK_TIMER) {
        bool is_exact = check->as.timer.least == check->as.timer.most;
        assert(is_exact || check->as.timer.least == INT64_MIN);
        wile__emit(g, out, "wile__get64(brain_ + %d) %s ", check->index, is_exact ? "==" : "<=");
        wile__emit_whole(out, check->as.timer.most);
    } else if (check->kind == WILE_CHECK_THAWED) {
        wile__emit(g, out, "!wile__engine_freezes(step_, %d)", check->index);
    } else if (check->kind == WILE_CHECK_ENABLED) {
        wile__emit(g, out, "wile__engine_enables(step_, %d)", check->index);
    } else {
        assert(check->kind == WILE_CHECK_EXPRESSION);
        wile__emit_test(g, out, check->index, WILE_BETWEEN_MICROSTEPS);
    }
}

/* Plans for code leave guards whole, so each candidate is a chain of checks that must all pass, and
 * all of them lead to the next candidate if they fail. Returns the chain's WILE_CHECK_FIRE. */
static const wile__check *end_of_chain(const wile__check *check)
{
    while (!wile__ends_search(check))
        check += check->yes;
    return check;
}

static const wile__check *next_chain(const wile__check *check)
{
    return wile__ends_search(check) ? NULL : check + check->no;
}

/* With `is_poll`, nothing is frozen. Returns false if no test is needed. */
static bool emit_chain(wile__code_writer *w, wile__text *out, const wile__check *check,
                       bool is_poll)
{
    bool any = false;
    for (; !wile__ends_search(check); check += check->yes) {
        if (is_poll && check->kind == WILE_CHECK_THAWED)
            continue;
        wile__text_add(out, any ? " && " : "");
        emit_check_test(w, out, check);
        any = true;
    }
    return any;
}

/* Takes the inherited candidates out of the leaf's allowance, if it has enough. */
static bool can_afford(wile__code_writer *w, const wile__check *check)
{
    int inherited = 0;
    for (; check && check->kind != WILE_CHECK_END; check = next_chain(check))
        inherited += w->g->chart->transitions[end_of_chain(check)->index].info.source != w->leaf;
    if (inherited > 0 && inherited > w->checks_left)
        return false;
    w->checks_left -= inherited;
    return true;
}

/* Statements that return the move that the checks come to, if any. */
static void emit_search(wile__code_writer *w, wile__text *out, const wile__check *check,
                        bool is_poll)
{
    wile__generator *g = w->g;
    for (bool goes_on = true; goes_on && check->kind != WILE_CHECK_END; check = next_chain(check)) {
        const wile__check *fire = end_of_chain(check);
        wile__text test = wile__new_text(g);
        goes_on = emit_chain(w, &test, check, is_poll);
        const char *condition = wile__keep_text(g, &test);
        if (goes_on)
            wile__emit(g, out,
                       is_poll ? "        if (WILE_RARELY(%s))\n    " : "        if (%s)\n    ",
                       condition);
        wile__emit(g, out, "        return %d;",
                   wile__move_of(g, w->leaf, fire->index, fire->as.route));
        wile__emit_comment(out, g->chart->transitions[fire->index].info.label, NULL);
        wile__text_add(out, "\n");
    }
}

static void emit_condition_checks(wile__code_writer *w, wile__text *out, const wile__check *checks)
{
    if (!emit_chain(w, out, checks, false))
        wile__text_add(out, checks->kind == WILE_CHECK_FIRE ? "true" : "false");
}

/* ---- One leaf ---- */

static const char *column_name(const wile_chart *chart, int column)
{
    int event = column - WILE_FIRST_EVENT_COLUMN;
    return event >= 0                    ? chart->events[event].info.name
           : event == WILE_EVENT_NONE    ? "eventless"
           : event == WILE_EVENT_TICK    ? "the tick"
           : event == WILE_EVENT_UNNAMED ? "any other event"
                                         : "before a deadline";
}

/* `checks` is NULL if only the engine can pick. */
static void add_pick_case(wile__code_writer *w, int column, const wile__check *checks)
{
    wile__generator *g = w->g;
    if (checks && checks->kind == WILE_CHECK_END)
        return;
    bool is_engines = !checks || checks->kind == WILE_CHECK_ENGINE;
    if (is_engines ? w->checks_left-- <= 0 : !can_afford(w, checks)) {
        w->traits |= WILE_PLAN_PARTIAL;
        return;
    }
    wile__text label = wile__new_text(g);
    wile__text body = wile__new_text(g);
    wile__emit(g, &label, "case %d * %d + %d:", w->leaf, g->plans->columns, column);
    wile__emit_comment(&label, g->chart->states[w->leaf].info.label, column_name(g->chart, column));
    if (is_engines)
        wile__text_add(&body, "        return WILE_ENGINE_MOVE;\n");
    else
        emit_search(w, &body, checks, false);
    wile__add_case(g, &w->picks, wile__keep_text(g, &label), wile__keep_text(g, &body));
}

/* `skip` is the statement that ends them. */
static void emit_updates(wile__code_writer *w, wile__text *out, const wile__plan *plan,
                         const char *skip)
{
    wile__generator *g = w->g;
    for (const wile__update *update = plan->updates; update < plan->updates + plan->update_count;
         update++) {
        const wile__state *state = &g->chart->states[update->state];
        if (update->run) {
            wile__emit_block(g, out, (int)update->argument);
            continue;
        }
        wile__text_add(out, "        if (");
        if (state->frozen >= 0)
            wile__emit(g, out, state->pause >= 0 ? "brain_[%d] || (" : "brain_[%d]", state->frozen);
        if (state->pause >= 0)
            emit_condition_checks(w, out, update->pause);
        wile__text_add(out, state->pause >= 0 && state->frozen >= 0 ? ")) {" : ") {");
        wile__emit_comment(out, state->info.label, "paused");
        if (state->width > 1)
            wile__emit(g, out, "\n            skipped_ = %d;", state->info.end);
        wile__emit(g, out, "\n            %s\n        }\n", skip);
        w->skips |= state->width > 1;
    }
}

/* With one region, the updates follow in the same case, which saves a second switch. */
static const char *poll_text(wile__code_writer *w, const wile__plan *plan)
{
    wile__generator *g = w->g;
    wile__text text = wile__new_text(g);
    const wile__check *polls = plan->polls[WILE_ALL_CHECKS];
    if (polls->kind != WILE_CHECK_ENGINE && can_afford(w, polls))
        emit_search(w, &text, polls, true);
    else
        wile__text_add(&text, "        return WILE_ENGINE_MOVE;\n");
    if (g->chart->layout.slots > 1 ||
        (text.length && wile__ends_in_return(wile__text_string(&text))))
        return wile__keep_text(g, &text);
    if (plan->leaf.traits & WILE_PLAN_EVENTLESS) {
        wile__text_add(&text, "        return WILE_NO_MOVE;\n");
        return wile__keep_text(g, &text);
    }
    if (g->chart->has_held || g->chart->has_freeze || strstr(wile__text_string(&text), "(step_"))
        wile__text_add(&text, "        if (WILE_RARELY(step_->call.interrupted_))\n"
                              "            return WILE_NO_MOVE;\n");
    emit_updates(w, &text, plan, "return WILE_UPDATED;");
    wile__text_add(&text, "        return WILE_UPDATED;\n");
    return wile__keep_text(g, &text);
}

static void add_slot_cases(wile__code_writer *w, const wile__plan *plan)
{
    wile__generator *g = w->g;
    wile__slot_cases *slot = &w->slots[plan->leaf.slot];
    wile__text text = wile__new_text(g);
    wile__emit(g, &text, "case %d:", w->leaf);
    wile__emit_comment(&text, g->chart->states[w->leaf].info.label, NULL);
    const char *label = wile__keep_text(g, &text);
    wile__add_case(g, &slot->polls, label, poll_text(w, plan));

    text = wile__new_text(g);
    emit_updates(w, &text, plan, "break;");
    wile__add_case(g, &slot->updates, label, wile__keep_text(g, &text));

    text = wile__new_text(g);
    for (int i = 0; i < plan->hold_count; i++) {
        wile__emit(g, &text, "        wile__engine_hold(step_, %d, ", plan->holds[i].index);
        emit_condition_checks(w, &text, plan->holds[i].checks);
        wile__text_add(&text, ");\n");
    }
    wile__add_case(g, &slot->holds, label, wile__keep_text(g, &text));

    text = wile__new_text(g);
    for (int i = 0; i < plan->freeze_count; i++) {
        int flag = g->chart->states[plan->freezes[i].index].frozen;
        wile__emit(g, &text, "        brain_[%d] = (bool)(", flag);
        emit_condition_checks(w, &text, plan->freezes[i].checks);
        wile__emit(g, &text, ");\n        any_ = any_ || brain_[%d];\n", flag);
    }
    wile__add_case(g, &slot->freezes, label, wile__keep_text(g, &text));
}

static int allowance(const wile_chart *chart, int whole, int least)
{
    return whole / chart->info.state_count > least ? whole / chart->info.state_count : least;
}

static void add_leaf_cases(wile__code_writer *w, const wile__plan *plan)
{
    wile__generator *g = w->g;
    g->routes_left = allowance(g->chart, INHERITED_ROUTES, LEAST_ROUTES);
    w->checks_left = allowance(g->chart, INHERITED_CHECKS, LEAST_CHECKS);
    add_slot_cases(w, plan);
    if (g->chart->has_deadlines)
        add_pick_case(w, WILE_URGENT_COLUMN, plan->urgent);
    for (int column = WILE_URGENT_COLUMN + 1; column < g->plans->columns; column++)
        add_pick_case(w, column, plan->checks[column]);
    int branches = plan->branches ? g->chart->states[w->leaf].info.transitions.count : 0;
    for (int i = 0; i < branches; i++)
        wile__move_of(g, w->leaf, plan->branches[i].index, plan->branches[i].as.route);
    for (int i = 0; i < plan->leaf.deadline_count; i++) {
        const wile__deadline *due = &plan->leaf.deadlines[i];
        wile__emit(g, &w->deadlines, "    {%d, %d, %d, %d, 0},\n", due->cell, due->transition,
                   due->is_certain, wile__move_of(g, w->leaf, due->transition, due->route));
    }
}

void wile__add_leaf(wile__code_writer *w, const wile__plan *plan)
{
    wile__generator *g = w->g;
    const wile__leaf *leaf = &plan->leaf;
    w->traits = leaf->traits;
    if (leaf->slot >= 0)
        add_leaf_cases(w, plan);
    wile__emit(g, &w->leaves, "%s{%u, %d, ", w->leaf % 4 ? " " : "\n    ", w->traits, leaf->slot);
    if (leaf->deadline_count)
        wile__emit(g, &w->leaves, "0x%lX%08lXU, @_deadlines_ + %d, %d},",
                   (unsigned long)(leaf->deadline_bits >> 32),
                   (unsigned long)(leaf->deadline_bits & 0xFFFFFFFF), w->deadline_count,
                   leaf->deadline_count);
    else
        wile__text_add(&w->leaves, "0, 0, 0},");
    w->deadline_count += leaf->deadline_count;
}
