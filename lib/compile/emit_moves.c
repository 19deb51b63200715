/* Routes as C: the cases of the switch that takes a move. For Idle -> Chase, it might be
 *
 *     case 4:
 *         wile__act(step_, stand, &grunt_actions_[2]);
 *         wile__set_slot(brain_, 0, 6);
 *         wile__put64(brain_ + 2, 400000000);
 *         wile__act(step_, roar, &grunt_actions_[5]);
 *         return true;
 *
 * Leaves whose routes for a transition read the same share one move. */
#include "compile/generator.h"
#include "engine/microstep.h"

#include <string.h>

enum { LONGEST_EMITTED_ROUTE = 128 };

static void emit_slot(wile__generator *g, wile__text *out, const wile__op *op)
{
    int heading = wile__heading(g->chart, op->state);
    wile__emit(g, out, "        wile__set_slot(brain_, %d, %d);", (int)(op->offset / 2), op->state);
    if (heading)
        wile__emit_comment(out, g->chart->states[heading].info.label, "next");
    else if (op->state && op->state < g->chart->info.state_count)
        wile__emit_comment(out, g->chart->states[op->state].info.label, NULL);
    wile__text_add(out, "\n");
}

/* ---- Chores ---- */

/* Whether what a transition's timers start with is known in advance. */
static bool has_fixed_times(const wile__transition *transition)
{
    bool is_fixed = transition->info.after_longest < 0 &&
                    (transition->info.every < 0 || transition->info.at_deadline);
    for (int timer = 0; timer < WILE_TIMER_KINDS; timer++)
        is_fixed &= transition->durations[timer] < 0;
    return is_fixed;
}

/* What a chore may write to: the timers of some transitions, and the cells of their source. */
typedef struct chore_reach {
    const wile__state *state;
    wile_span transitions;
} chore_reach;

/* Returns false unless the chore only writes constants. */
static bool find_fixed_reach(const wile_chart *chart, const wile__op *op, chore_reach *reach)
{
    int index = (int)op->argument;
    if (op->chore != WILE_BEGIN_STAY && op->chore != WILE_BEGIN_OWN_STAY &&
        op->chore != WILE_NOTE_TAKEN)
        return false;
    reach->state =
        &chart
             ->states[op->chore == WILE_BEGIN_STAY ? index : chart->transitions[index].info.source];
    reach->transitions =
        op->chore == WILE_NOTE_TAKEN ? (wile_span){index, 1} : reach->state->info.transitions;
    int timed = 0;
    for (int i = 0; i < reach->transitions.count; i++) {
        const wile__transition *transition = &chart->transitions[reach->transitions.first + i];
        timed += transition->timed;
        if (!has_fixed_times(transition) || timed > WILE_WATCHED_TIMERS)
            return false;
    }
    return op->chore == WILE_NOTE_TAKEN || !reach->state->variables.count;
}

/* A byte that no timer is full of, and that is no finish mark and no number of a branch. */
enum { UNWRITTEN = 0xC1 };

/* Emits a cell of `size` bytes if the engine has written to it, and blanks it again. */
static void emit_cell(wile__generator *g, wile__text *out, int offset, size_t size)
{
    unsigned char blank[8];
    memset(blank, UNWRITTEN, sizeof blank);
    if (offset < 0 || memcmp(g->blank_brain + offset, blank, size) == 0)
        return;
    unsigned char *cell = g->blank_brain + offset;
    if (size == 1) {
        wile__emit(g, out, "        brain_[%d] = %d;\n", offset, *cell);
    } else {
        wile__emit(g, out, "        wile__put%d(brain_ + %d, ", 8 * (int)size, offset);
        wile__emit_whole(out, size == 2 ? wile__get16(cell) : wile__get64(cell));
        wile__text_add(out, ");\n");
    }
    memset(cell, UNWRITTEN, size);
}

/* The engine does the chore now, on a blank brain, and the code stores what it wrote. */
static void emit_fixed_chore(wile__generator *g, wile__text *out, const wile__op *op,
                             chore_reach reach)
{
    if (!g->blank_brain) {
        g->blank_brain = WILE_NEW(&g->arena, unsigned char, g->chart->info.brain_size);
        if (!g->blank_brain)
            return;
        memset(g->blank_brain, UNWRITTEN, g->chart->info.brain_size);
    }
    wile_env env = {0};
    wile__step step;
    wile__step_begin(&step, &env, g->chart, NULL, g->blank_brain, NULL);
    wile__perform(&step, (wile__chore)op->chore, (int)op->argument);
    emit_cell(g, out, reach.state->finished, 1);
    emit_cell(g, out, reach.state->last_branch, 2);
    emit_cell(g, out, reach.state->elapsed, 8);
    for (int i = 0; i < reach.transitions.count; i++)
        for (int timer = 0; timer < WILE_TIMER_KINDS; timer++)
            emit_cell(g, out, g->chart->transitions[reach.transitions.first + i].timers[timer], 8);
}

static void emit_chore(wile__generator *g, wile__text *out, const wile__op *op)
{
    static const char *const names[] = {
        [WILE_REMEMBER] = "REMEMBER",      [WILE_KEEP_STAY] = "KEEP_STAY",
        [WILE_BEGIN_STAY] = "BEGIN_STAY",  [WILE_BEGIN_OWN_STAY] = "BEGIN_OWN_STAY",
        [WILE_NOTE_TAKEN] = "NOTE_TAKEN",  [WILE_REACH_FINAL] = "REACH_FINAL",
        [WILE_READ_FREEZE] = "READ_FREEZE"};
    chore_reach reach;
    if (op->chore == WILE_RUN_BLOCK)
        wile__emit_block(g, out, (int)op->argument);
    else if (find_fixed_reach(g->chart, op, &reach))
        emit_fixed_chore(g, out, op, reach);
    else if (op->chore != WILE_NO_CHORE)
        wile__emit(g, out, "        wile__engine_chore(step_, WILE_%s, %d);\n", names[op->chore],
                   (int)op->argument);
}

/* ---- Moves ---- */

static const char *route_text(wile__generator *g, int leaf, const wile__op *op)
{
    wile__text text = wile__new_text(g);
    wile__op last = {.offset = 2 * (uint32_t)g->chart->states[leaf].slot, .state = (uint16_t)leaf};
    for (;; op++) {
        if (op->offset != last.offset || op->state != last.state)
            emit_slot(g, &text, op);
        last = *op;
        if (!op->run)
            return wile__keep_text(g, &text);
        emit_chore(g, &text, op);
    }
}

static bool is_short_route(const wile__op *route)
{
    int length = 0;
    while (route && route[length].run && length <= LONGEST_EMITTED_ROUTE)
        length++;
    return route && length <= LONGEST_EMITTED_ROUTE;
}

int wile__move_of(wile__generator *g, int leaf, int transition, const wile__op *route)
{
    const wile_transition_info *info = &g->chart->transitions[transition].info;
    bool is_own = info->source == leaf || !info->targets.count;
    wile__known_move *known = &g->known_moves[transition];
    if (known->leaf == leaf)
        return known->move;
    *known = (wile__known_move){leaf, transition};
    if (!is_short_route(route) || (!is_own && g->routes_left-- <= 0)) {
        g->lacks_routes = true;
        return transition;
    }
    const char *text = route_text(g, leaf, route);
    int *move = wile__map_at(&g->move_texts, &g->arena, transition, text, strlen(text));
    if (move && *move < 0) {
        *move = is_own ? transition : g->move_count++;
        if (!is_own)
            wile__emit(g, &g->inherited, "%s%d,", *move % 16 ? " " : "\n    ", transition);
        wile__emit(g, &g->moves, "    case %d:", *move);
        wile__emit_comment(&g->moves, info->label,
                           is_own ? NULL : g->chart->states[leaf].info.label);
        wile__emit(g, &g->moves, "\n%s        return true;\n", text);
    }
    return known->move = move ? *move : transition;
}
