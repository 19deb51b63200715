/* Checks that each row stands where it can, and counts the rows of each kind. */
#include "chart/passes.h"

/* Why a row cannot stand in a block, or NULL if it can. */
static const char *misplacement(wile_row_kind kind, wile_row_kind block, bool at_top)
{
    bool in_state = wile__is_state_row(block);
    if (!wile__row_traits(kind))
        return "this kind of row is unknown; the library may be older than its headers";
    if (block == WILE_ROW_ENUM)
        return kind == WILE_ROW_CONSTANT ? NULL : "an enum holds only constants";
    if (wile__row_has(kind, WILE_ROW_IS_EDIT))
        return "a state is replaced, extended or removed at the top of the chart; move this there";
    if (kind == WILE_ROW_NO_REPEAT && block != WILE_ROW_CHOICE)
        return "no repeat is for a choice; put it in one";
    if (kind == WILE_ROW_ELSE)
        return block == WILE_ROW_BRANCH ? NULL : "an else must be within an if";
    if (wile__row_has(kind, WILE_ROW_IS_ACTION) && !in_state)
        return NULL;
    if (block == WILE_ROW_TRANSITION && wile__row_has(kind, WILE_ROW_IN_TRANSITION))
        return NULL;
    if (block == WILE_ROW_INITIAL && wile__row_has(kind, WILE_ROW_IN_INITIAL))
        return NULL;
    if (!wile__row_has(kind, WILE_ROW_IN_STATE))
        return wile__row_has(kind, WILE_ROW_IS_ACTION)
                   ? "an action needs a moment to run; put it in an entry, exit, update or "
                     "transition"
                   : "a trigger, guard, timing or target belongs in a transition";
    if (!in_state)
        return "this belongs in a state, not in a transition or among actions; check the "
               "parentheses";
    if (block == WILE_ROW_HISTORY && !wile__row_has(kind, WILE_ROW_IN_HISTORY))
        return "a history holds only its default target";
    if (wile__is_state_row(kind) && (block == WILE_ROW_FINAL || block == WILE_ROW_CHOICE))
        return "a final state or a choice cannot hold states";
    if (at_top && !wile__row_has(kind, WILE_ROW_AT_TOP))
        return "the chart itself has no entry, exit, update, pause, freeze or deferral; put this "
               "in a state";
    return NULL;
}

/* A whenever's duration is a row after it, as a send's is. */
static bool follows_whenever(const wile__draft *draft, int node)
{
    int before = draft->nodes[draft->nodes[node].parent].first;
    while (before && draft->nodes[before].next != node)
        before = draft->nodes[before].next;
    return before && draft->nodes[before].row.kind == WILE_ROW_WHENEVER;
}

void wile__check_placement(wile__compiler *compiler)
{
    const wile__draft *draft = &compiler->chart->draft;
    for (int node = wile__draft_next(draft, 0); node; node = wile__draft_next(draft, node)) {
        const wile_row *row = &draft->nodes[node].row;
        int owner = draft->nodes[node].parent;
        const char *cause = misplacement(row->kind, draft->nodes[owner].row.kind, !owner);
        if (row->kind == WILE_ROW_PRIVATE_EVENT && !draft->nodes[node].mount)
            cause = "only a part has private events; any other event is known by its use";
        if (cause && row->kind == WILE_ROW_DELAY && follows_whenever(draft, node))
            cause = NULL;
        if (!cause) {
            compiler->rows[row->kind]++;
            continue;
        }
        while (!wile__is_state_row(draft->nodes[owner].row.kind))
            owner = draft->nodes[owner].parent;
        const char *name = draft->nodes[owner].row.text;
        if (owner && name)
            wile__complain(compiler, WILE_ERROR, row, "in state %s: %s", name, cause);
        else
            wile__complain(compiler, WILE_ERROR, row, "%s", cause);
    }
}
