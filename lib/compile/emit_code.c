/* The facts and the functions that include/wile/detail/calls.h builds on. */
#include "compile/code_writer.h"

#include <string.h>

/* Frees the body. */
static void end_function(wile__generator *g, wile__text *out, const char *type, const char *name,
                         const char *parameters, wile__text *body)
{
    wile__text head = wile__new_text(g);
    wile__emit(g, &head, "WILE_INLINE %s @_%s_(wile__step *step_%s)", type, name, parameters);
    wile__emit_function(g, out, wile__keep_text(g, &head), wile__keep_text(g, body));
}

static void emit_tick_phases(wile__code_writer *w, wile__text *out)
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
        wile__emit_switch(g, &freezes, &w->slots[slot].freezes, slot, "");
        wile__emit_switch(g, &holds, &w->slots[slot].holds, slot, "");
        wile__emit_switch(g, &updates, &w->slots[slot].updates, slot, wile__text_string(&before));
        if (before.length && w->slots[slot].updates.count)
            wile__text_add(&updates, "    }\n");
    }
    wile__text_add(&freezes, "    return any_;\n");
    end_function(g, out, "bool", "read_freezes", "", &freezes);
    end_function(g, out, "void", "sample_holds", "", &holds);
    end_function(g, out, "void", "update", "", &updates);
}

static void emit_think(wile__code_writer *w, wile__text *out)
{
    wile__generator *g = w->g;
    wile__text body = wile__new_text(g);
    bool has_regions = g->chart->layout.slots > 1;
    wile__text_add(&body, "    (void)traits_;\n    *slot_ = 0;\n");
    for (int slot = 0; slot < g->chart->layout.slots; slot++) {
        if (slot && w->slots[slot].polls.count)
            wile__emit(g, &body, "    *slot_ = %d;\n", slot);
        wile__emit_switch(g, &body, &w->slots[slot].polls, slot, "");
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

static void emit_events(wile__code_writer *w, wile__text *out)
{
    wile__generator *g = w->g;
    emit_column_of(g, out);
    wile__text body = wile__new_text(g);
    wile__emit(g, &body, "    switch (leaf_ * %d + column_) {\n", g->plans->columns);
    wile__emit_cases(g, &body, &w->picks);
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

static void emit_facts(wile__code_writer *w, wile__text *out)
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
    wile__code_writer w = {.g = g,
                           .slots = WILE_NEW(&g->arena, wile__slot_cases, chart->layout.slots)};
    g->has_block = WILE_NEW(&g->arena, bool, chart->info.action_count);
    g->known_moves = WILE_NEW(&g->arena, wile__known_move, chart->info.transition_count);
    g->move_count = chart->info.transition_count;
    if (g->arena.failed)
        return;
    w.leaves = w.deadlines = g->blocks = g->moves = g->inherited = wile__new_text(g);
    for (; w.leaf < chart->info.state_count; w.leaf++)
        wile__add_leaf(&w, &g->plans->by_state[w.leaf]);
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
