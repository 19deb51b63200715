/* Plans as C: the functions that include/wile/detail/calls.h builds on.
 *
 * Each is a switch on a leaf, with one switch for each region. All of a leaf's cases are written
 * together, and leaves whose cases read the same share them.
 *
 * A leaf repeats the transitions that it inherits, which could make the code grow with leaves times
 * transitions. So each leaf has an allowance for those, which is ample in a chart of usual size.
 * Beyond it, the engine picks or takes for that leaf. */
#include "compile/generator.h"

#include <string.h>

/* For the whole chart, and the least that a leaf gets. */
enum { INHERITED_ROUTES = 1200, LEAST_ROUTES = 4, INHERITED_CHECKS = 4000, LEAST_CHECKS = 16 };

typedef struct switch_case {
    const char *body;
    const char **labels;
    int label_count, label_capacity;
} switch_case;

typedef struct case_list {
    switch_case *cases;
    int count, capacity;
    wile__map by_body;
} case_list;

/* The switches of one slot. */
typedef struct slot_cases {
    case_list polls, updates, holds, freezes;
} slot_cases;

typedef struct code_writer {
    wile__generator *g;
    slot_cases *slots;
    case_list picks;
    wile__text leaves, deadlines; /* the rows of two tables */
    int deadline_count;
    bool skips; /* a gate can skip the updates of a later slot */

    int leaf;
    int checks_left; /* of inherited transitions */
    unsigned traits;
} code_writer;

/* ---- Switches ---- */

/* `label` is all of a line but its indent. An empty body is left out. */
static void add_case(wile__generator *g, case_list *list, const char *label, const char *body)
{
    int *index = *body ? wile__map_at(&list->by_body, &g->arena, 0, body, strlen(body)) : NULL;
    switch_case *cases = index ? wile__arena_grow(&g->arena, list->cases, list->count,
                                                  &list->capacity, sizeof *cases)
                               : NULL;
    if (!cases)
        return;
    list->cases = cases;
    if (*index < 0)
        cases[ *index = list->count++] = (switch_case){.body = body};
    switch_case *own = &cases[*index];
    const char **labels = wile__arena_grow(&g->arena, (void *)own->labels, own->label_count,
                                           &own->label_capacity, sizeof *labels);
    if (labels) {
        own->labels = labels;
        labels[own->label_count++] = label;
    }
}

static bool ends_in_return(const char *body)
{
    const char *last = body + strlen(body) - 1;
    while (last > body && last[-1] != '\n')
        last--;
    return strncmp(last, "        return ", 15) == 0;
}

static void emit_cases(wile__generator *g, wile__text *out, const case_list *list)
{
    for (const switch_case *own = list->cases; own && own < list->cases + list->count; own++) {
        for (int i = 0; i < own->label_count; i++)
            wile__emit(g, out, "    %s\n", own->labels[i]);
        wile__emit(g, out, "%s%s", own->body, ends_in_return(own->body) ? "" : "        break;\n");
    }
}

static void emit_switch(wile__generator *g, wile__text *out, const case_list *list, int slot,
                        const char *before)
{
    if (!list->count)
        return;
    wile__emit(g, out, "%s    switch (wile__slot(brain_, %d)) {\n", before, slot);
    emit_cases(g, out, list);
    wile__text_add(out, "    default:\n        break;\n    }\n");
}

/* ---- Checks ---- */

static void emit_check_test(code_writer *w, wile__text *out, const wile__check *check)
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
static bool emit_chain(code_writer *w, wile__text *out, const wile__check *check, bool is_poll)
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
static bool can_afford(code_writer *w, const wile__check *check)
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
static void emit_search(code_writer *w, wile__text *out, const wile__check *check, bool is_poll)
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

static void emit_condition_checks(code_writer *w, wile__text *out, const wile__check *checks)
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
static void add_pick_case(code_writer *w, int column, const wile__check *checks)
{
    wile__generator *g = w->g;
    if (checks && checks->kind == WILE_CHECK_END)
        return;
    if (!checks || checks->kind == WILE_CHECK_ENGINE ? w->checks_left-- <= 0
                                                     : !can_afford(w, checks)) {
        w->traits |= WILE_PLAN_PARTIAL;
        return;
    }
    wile__text label = wile__new_text(g);
    wile__text body = wile__new_text(g);
    wile__emit(g, &label, "case %d * %d + %d:", w->leaf, g->plans->columns, column);
    wile__emit_comment(&label, g->chart->states[w->leaf].info.label, column_name(g->chart, column));
    if (!checks || checks->kind == WILE_CHECK_ENGINE)
        wile__text_add(&body, "        return WILE_ENGINE_MOVE;\n");
    else
        emit_search(w, &body, checks, false);
    add_case(g, &w->picks, wile__keep_text(g, &label), wile__keep_text(g, &body));
}

/* `skip` is the statement that ends them. */
static void emit_updates(code_writer *w, wile__text *out, const wile__plan *plan, const char *skip)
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
static const char *poll_text(code_writer *w, const wile__plan *plan)
{
    wile__generator *g = w->g;
    wile__text text = wile__new_text(g);
    const wile__check *polls = plan->polls[WILE_ALL_CHECKS];
    if (polls->kind != WILE_CHECK_ENGINE && can_afford(w, polls))
        emit_search(w, &text, polls, true);
    else
        wile__text_add(&text, "        return WILE_ENGINE_MOVE;\n");
    if (g->chart->layout.slots > 1 || (text.length && ends_in_return(wile__text_string(&text))))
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

static void add_slot_cases(code_writer *w, const wile__plan *plan)
{
    wile__generator *g = w->g;
    slot_cases *slot = &w->slots[plan->leaf.slot];
    wile__text text = wile__new_text(g);
    wile__emit(g, &text, "case %d:", w->leaf);
    wile__emit_comment(&text, g->chart->states[w->leaf].info.label, NULL);
    const char *label = wile__keep_text(g, &text);
    add_case(g, &slot->polls, label, poll_text(w, plan));

    text = wile__new_text(g);
    emit_updates(w, &text, plan, "break;");
    add_case(g, &slot->updates, label, wile__keep_text(g, &text));

    text = wile__new_text(g);
    for (int i = 0; i < plan->hold_count; i++) {
        wile__emit(g, &text, "        wile__engine_hold(step_, %d, ", plan->holds[i].index);
        emit_condition_checks(w, &text, plan->holds[i].checks);
        wile__text_add(&text, ");\n");
    }
    add_case(g, &slot->holds, label, wile__keep_text(g, &text));

    text = wile__new_text(g);
    for (int i = 0; i < plan->freeze_count; i++) {
        int flag = g->chart->states[plan->freezes[i].index].frozen;
        wile__emit(g, &text, "        brain_[%d] = (bool)(", flag);
        emit_condition_checks(w, &text, plan->freezes[i].checks);
        wile__emit(g, &text, ");\n        any_ = any_ || brain_[%d];\n", flag);
    }
    add_case(g, &slot->freezes, label, wile__keep_text(g, &text));
}

static int allowance(const wile_chart *chart, int whole, int least)
{
    return whole / chart->info.state_count > least ? whole / chart->info.state_count : least;
}

static void add_leaf_cases(code_writer *w, const wile__plan *plan)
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

static void add_leaf(code_writer *w, const wile__plan *plan)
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

/* ---- The functions ---- */

/* Frees the body. */
static void end_function(wile__generator *g, wile__text *out, const char *type, const char *name,
                         const char *parameters, wile__text *body)
{
    wile__text head = wile__new_text(g);
    wile__emit(g, &head, "WILE_INLINE %s @_%s_(wile__step *step_%s)", type, name, parameters);
    wile__emit_function(g, out, wile__keep_text(g, &head), wile__keep_text(g, body));
}

static void emit_tick_phases(code_writer *w, wile__text *out)
{
    wile__generator *g = w->g;
    wile__text freezes = wile__new_text(g);
    wile__text holds = wile__new_text(g);
    wile__text updates = wile__new_text(g);
    wile__text_add(&freezes, "    bool any_ = false;\n");
    if (w->skips)
        wile__text_add(&updates, "    WILE_MAYBE_UNUSED int skipped_ = 0;\n");
    for (int slot = 0; slot < g->chart->layout.slots; slot++) {
        char gate[64];
        wile__text before = wile__text_fixed(gate, sizeof gate);
        if (w->skips && slot)
            wile__text_printf(&before, "    if (wile__slot(brain_, %d) >= skipped_) {\n", slot);
        emit_switch(g, &freezes, &w->slots[slot].freezes, slot, "");
        emit_switch(g, &holds, &w->slots[slot].holds, slot, "");
        emit_switch(g, &updates, &w->slots[slot].updates, slot, wile__text_string(&before));
        if (before.length && w->slots[slot].updates.count)
            wile__text_add(&updates, "    }\n");
    }
    wile__text_add(&freezes, "    return any_;\n");
    end_function(g, out, "bool", "read_freezes", "", &freezes);
    end_function(g, out, "void", "sample_holds", "", &holds);
    end_function(g, out, "void", "update", "", &updates);
}

static void emit_think(code_writer *w, wile__text *out)
{
    wile__generator *g = w->g;
    wile__text body = wile__new_text(g);
    bool has_regions = g->chart->layout.slots > 1;
    wile__text_add(&body, "    (void)traits_;\n    *slot_ = 0;\n");
    for (int slot = 0; slot < g->chart->layout.slots; slot++) {
        if (slot && w->slots[slot].polls.count)
            wile__emit(g, &body, "    *slot_ = %d;\n", slot);
        emit_switch(g, &body, &w->slots[slot].polls, slot, "");
    }
    if (has_regions)
        wile__emit(
            g, &body,
            "    if (WILE_RARELY(%sstep_->call.interrupted_))\n"
            "        return WILE_NO_MOVE;\n    @_update_(step_);\n    return WILE_UPDATED;\n",
            g->chart->has_eventless ? "traits_ & WILE_PLAN_EVENTLESS || " : "");
    else
        wile__text_add(&body, "    return WILE_UNFIT;\n");
    wile__text_add(
        out, "/* Polls each leaf until one picks a move. If none does, runs the updates. */\n");
    end_function(g, out, "int", "think", ", unsigned traits_, int *slot_", &body);
}

/* Signals, which have small ids and no payload, need no switch, of which the compiler would make a
 * jump that the processor guesses wrong. Only a chart with one region needs any of this. */
static void emit_column_of(wile__generator *g, wile__text *out)
{
    const wile_chart *chart = g->chart;
    int signals = chart->layout.slots == 1 ? WILE_DIRECT_IDS : 1;
    while (signals > 1 && !g->plans->signals[signals - 1])
        signals--;
    bool are_in_order = true;
    for (int id = 0; id < signals; id++)
        are_in_order &= g->plans->signals[id] == g->plans->signals[0] + id;
    wile__emit(g, out, "WILE_INLINE int @_column_of_(int event_, size_t size_)\n{\n");
    for (int id = 0; !are_in_order && id < signals; id++)
        wile__emit(g, out, "%s%d%s",
                   !id       ? "    static const uint16_t signals_[] = {"
                   : id % 24 ? ", "
                             : ",\n        ",
                   g->plans->signals[id], id + 1 == signals ? "};\n" : "");
    wile__emit(g, out, "    if (!size_ && (unsigned)event_ < %d)\n", signals);
    if (are_in_order)
        wile__emit(g, out, "        return event_ + %d;\n", g->plans->signals[0]);
    else
        wile__text_add(out, "        return signals_[event_];\n");
    wile__text_add(out, "    switch (event_) {\n");
    for (int i = 0; chart->layout.slots == 1 && i < chart->info.event_count; i++) {
        const wile_event_info *event = &chart->events[i].info;
        if (wile_find_event(chart, event->id) != i || event->completes >= 0 ||
            (event->id < signals && !event->payload_size))
            continue;
        wile__emit(g, out, "    case %d:", event->id);
        wile__emit_comment(out, event->name, NULL);
        wile__emit(g, out, "\n        return size_ == %lu ? %d : WILE_ENGINE_COLUMN;\n",
                   (unsigned long)event->payload_size, wile__column_of(g->plans, i));
    }
    wile__text_add(out, "    default:\n        return WILE_ENGINE_COLUMN;\n    }\n}\n\n");
}

static void emit_events(code_writer *w, wile__text *out)
{
    wile__generator *g = w->g;
    emit_column_of(g, out);
    wile__text body = wile__new_text(g);
    wile__emit(g, &body, "    switch (leaf_ * %d + column_) {\n", g->plans->columns);
    emit_cases(g, &body, &w->picks);
    wile__emit(g, &body,
               "    default:\n"
               "        if (WILE_RARELY(@_leaves_[leaf_].traits & (WILE_PLAN_UNFIT | "
               "WILE_PLAN_PARTIAL)))\n"
               "            return WILE_ENGINE_MOVE;\n    }\n    return WILE_NO_MOVE;\n");
    wile__text_add(out, "/* The move that a leaf picks for an event. */\n");
    end_function(g, out, "int", "pick", ", int leaf_, int column_", &body);

    body = wile__new_text(g);
    wile__emit(g, &body, "    switch (move_) {\n%s    default:\n        return false;\n    }\n",
               wile__keep_text(g, &g->moves));
    wile__text_add(out, "/* The exits, actions and entries of a move. */\n");
    end_function(g, out, "bool", "take", ", int move_", &body);
}

static void emit_clocks(wile__generator *g, wile__text *out)
{
    const wile__clocks *clocks = &g->plans->runner.clocks;
    wile__emit(g, out, "{%lu, %lu, %lu, %lu, %lu}", (unsigned long)clocks->timers,
               (unsigned long)clocks->plain, (unsigned long)clocks->every,
               (unsigned long)clocks->deadlines, (unsigned long)clocks->delayed);
}

static void emit_facts(code_writer *w, wile__text *out)
{
    wile__generator *g = w->g;
    const wile_chart *chart = g->chart;
    bool is_direct = chart->scratch.size <= WILE_TUNED_SCRATCH &&
                     chart->scratch.full_queues <= WILE_SMALL_QUEUES &&
                     chart->max_microsteps > WILE_RECENT;
    bool needs_survey =
        chart->layout.slots > 1 || g->plans->has_time || chart->has_freeze || chart->has_held;
    bool moves_in_line = chart->layout.slots == 1 && !g->plans->settles && !g->lacks_routes &&
                         !strstr(wile__text_string(&g->moves), "wile__engine_chore(");
    const char *deadlines = wile__keep_text(g, &w->deadlines);
    wile__emit(g, out, "enum { @_state_count_ = %d, @_scratch_size_ = %d };\n",
               chart->info.state_count, is_direct ? (int)chart->scratch.size : 1);
    wile__emit(g, out, "static const wile__shape @_shape_ = {%d, %d, %d, %d, %d, %d, %d, %d, ",
               chart->layout.slots, is_direct, needs_survey, chart->has_world_fields,
               g->plans->settles, g->lacks_routes, chart->has_deadlines && !chart->has_freeze,
               moves_in_line);
    emit_clocks(g, out);
    wile__text_add(out, "};\n");
    if (*deadlines)
        wile__emit(g, out, "static const wile__deadline @_deadlines_[] = {\n%s};\n", deadlines);
    wile__emit(g, out, "static const wile__leaf @_leaves_[] = {%s};\n",
               wile__keep_text(g, &w->leaves));
    wile__emit(g, out, "static const int @_inherited_[] = {%s -1};\n\n",
               wile__keep_text(g, &g->inherited));
    wile__emit(g, out, "WILE_INLINE const wile_chart *@_chart_of_(const wile_chart *given_)\n{\n");
    wile__emit(g, out,
               g->options->code_only ? "    return given_;\n}\n\n"
                                     : "    (void)given_;\n    return &@_compiled;\n}\n\n");
}

void wile__emit_code(wile__generator *g, wile__text *out)
{
    const wile_chart *chart = g->chart;
    code_writer w = {.g = g, .slots = WILE_NEW(&g->arena, slot_cases, chart->layout.slots)};
    g->has_block = WILE_NEW(&g->arena, bool, chart->info.action_count);
    g->known_moves = WILE_NEW(&g->arena, wile__known_move, chart->info.transition_count);
    g->move_count = chart->info.transition_count;
    if (g->arena.failed)
        return;
    w.leaves = w.deadlines = g->blocks = g->moves = g->inherited = wile__new_text(g);
    for (; w.leaf < chart->info.state_count; w.leaf++)
        add_leaf(&w, &g->plans->by_state[w.leaf]);
    emit_facts(&w, out);
    wile__text_add(out, wile__keep_text(g, &g->blocks));
    emit_tick_phases(&w, out);
    emit_think(&w, out);
    emit_events(&w, out);
    wile__emit(g, out,
               "#define WILE_OWN(name) @_##name##_\n#include <wile/detail/calls.h>\n\n"
               "%sconst wile_code @_code%s = {\n"
               "    {@_tick_, @_send_, wile__code_tick_crowd,\n"
               "     {wile__code_react, @_update_apart_, wile__code_time_to_deadline, "
               "wile__code_take_due},\n"
               "     {@_leaves_, sizeof(wile__leaf), @_state_count_}, ",
               g->options->code_only ? "" : "static ", g->options->code_only ? "" : "_");
    emit_clocks(g, out);
    wile__emit(g, out,
               "},\n    @_pick_apart_, @_take_apart_, @_tick_batch_, @_inherited_, %d, %d,\n",
               g->plans->columns, g->plans->settles);
}
