#include "formats/scxml/written.h"

#include "chart/kinds.h"

#include <string.h>

static bool gather_names(wile__written *written, wile__arena *arena)
{
    written->names.in_document_order = true;
    for (int i = 0; i < wile_view_chart(written->chart)->state_count && !arena->failed; i++) {
        const wile_state_info *state = wile_view_state(written->chart, i);
        wile__named named = {.name = state->name, .parent = state->parent};
        wile__names_add(&written->names, arena, named, state->alias);
    }
    return !arena->failed;
}

/* `state` is the one that the block declares, or WILE_UNPLACED. */
static void link_block(wile__written *written, int block, int state)
{
    written->state_of_row[block] = state;
    if (state != WILE_UNPLACED)
        written->row_of_state[state] = block;
    int child = block + 1;
    for (; written->rows[child].kind != WILE_ROW_END; child = written->next[child]) {
        const wile_row *row = &written->rows[child];
        written->next[child] = child + 1;
        if (wile__is_state_row(row->kind) && state != WILE_UNPLACED)
            link_block(written, child,
                       wile__names_child(&written->names, state, row->text, strlen(row->text)));
        else if (wile__opens_block(row->kind))
            link_block(written, child, WILE_UNPLACED);
    }
    written->next[child] = child + 1;
    written->next[block] = child + 1;
}

bool wile__written_load(wile__written *written, wile__arena *arena, const wile_chart *chart)
{
    size_t count = wile_view_outline(chart, NULL, 0);
    written->chart = chart;
    written->count = (int)count + 1;
    written->rows = WILE_NEW(arena, wile_row, written->count);
    written->next = WILE_NEW(arena, int, written->count);
    written->state_of_row = WILE_NEW(arena, int, written->count);
    written->row_of_state = WILE_NEW(arena, int, wile_view_chart(chart)->state_count);
    if (!gather_names(written, arena))
        return false;
    written->rows[0] = (wile_row){.kind = WILE_ROW_STATE};
    wile_view_outline(chart, written->rows + 1, count);
    link_block(written, 0, 0);
    return true;
}

int wile__written_find(const wile__written *written, int block, wile_row_kind kind)
{
    WILE_EACH_ROW (written, child, block)
        if (written->rows[child].kind == kind)
            return child;
    return 0;
}

bool wile__is_implicit_history(const wile__written *written, int state)
{
    return wile__is_history_kind(wile_view_state(written->chart, state)->kind) &&
           !written->row_of_state[state];
}
