/* Numbers the states, and adds the histories that transitions ask for. */
#include "chart/passes.h"

#include <string.h>

static const char *history_name(bool deep)
{
    return deep ? "(deep history)" : "(history)";
}

int wile__implicit_history(const wile_chart *chart, int state, bool deep)
{
    return wile__names_child(&chart->names, state, history_name(deep), strlen(history_name(deep)));
}

static void name_states(wile__compiler *compiler, int node, int parent)
{
    wile_chart *chart = compiler->chart;
    const wile_row *row = &chart->draft.nodes[node].row;
    wile__named named = {row->text ? row->text : "", parent, node, false};
    int state = wile__names_add(&chart->names, compiler->arena, named, row->detail);
    for (int child = chart->draft.nodes[node].first; child && !compiler->arena->failed;
         child = chart->draft.nodes[child].next) {
        const wile_row *member = &chart->draft.nodes[child].row;
        if (wile__is_state_row(member->kind))
            name_states(compiler, child, state);
        else if (member->kind == WILE_ROW_MOUNT)
            compiler->mounts[member->a].state = state;
    }
}

static void name_all_states(wile__compiler *compiler)
{
    compiler->chart->names = (wile__names){.in_document_order = true};
    name_states(compiler, 0, -1);
}

static void add_history(wile__compiler *compiler, int state, int resume)
{
    wile_chart *chart = compiler->chart;
    wile_row row = chart->draft.nodes[resume].row;
    int parent = chart->names.states[state].node;
    bool compound =
        state + 1 < chart->names.count && chart->names.states[state + 1].parent == state;
    row.kind = WILE_ROW_HISTORY;
    row.text = history_name(row.a != 0);
    row.detail = NULL;
    int *added =
        wile__map_at(&compiler->seen, &compiler->spare, -parent, row.text, strlen(row.text));
    if (added && *added < 0 && compound && wile__implicit_history(chart, state, row.a != 0) < 0)
        *added = wile__draft_add(&chart->draft, compiler->arena, parent, &row);
}

/* Works by index, because adding a node may move them all. */
static void add_histories(wile__compiler *compiler, int state, int transition)
{
    const wile__draft *draft = &compiler->chart->draft;
    int resume = draft->nodes[transition].first;
    while (resume && draft->nodes[resume].row.kind != WILE_ROW_RESUME)
        resume = draft->nodes[resume].next;
    for (int node = draft->nodes[transition].first; resume && node;
         node = draft->nodes[node].next) {
        const wile_row *row = &draft->nodes[node].row;
        if (row->kind != WILE_ROW_TARGET || !row->text)
            continue;
        wile__scope scope = {state, draft->nodes[node].mount};
        const char *name = wile__stands_for(compiler, row->text, &scope);
        int target = wile__names_resolve(&compiler->chart->names, scope.state, name, NULL);
        if (target > 0)
            add_history(compiler, target, resume);
    }
}

static wile_state_kind kind_of_row(const wile_row *row)
{
    /* clang-format off */
    switch (row->kind) {
    case WILE_ROW_FINAL: return WILE_KIND_FINAL;
    case WILE_ROW_CHOICE: return WILE_KIND_CHOICE;
    case WILE_ROW_HISTORY: return row->a ? WILE_KIND_DEEP_HISTORY : WILE_KIND_HISTORY;
    default: return WILE_KIND_LEAF;
    }
    /* clang-format on */
}

static void check_name(wile__compiler *compiler, int state)
{
    const wile_chart *chart = compiler->chart;
    const wile__named *named = &chart->names.states[state];
    const wile_row *row = &wile__state_node(chart, state)->row;
    int twin = wile__names_child(&chart->names, named->parent, named->name, strlen(named->name));
    compiler->state = named->parent;
    if (!*named->name)
        wile__complain(compiler, WILE_ERROR, row, "a state's name is %s; give it one",
                       row->text ? "empty" : "NULL");
    else if (twin != state)
        wile__complain(compiler, WILE_ERROR, row,
                       "there is already a state named %s here, at %s:%d; rename one of them",
                       named->name, chart->states[twin].info.place.file,
                       chart->states[twin].info.place.line);
}

static void fill_states(wile__compiler *compiler)
{
    wile_chart *chart = compiler->chart;
    for (int index = 0; index < chart->info.state_count; index++) {
        const wile_row *row = &wile__state_node(chart, index)->row;
        const wile__named *named = &chart->names.states[index];
        wile__state *state = &chart->states[index];
        *state = (wile__state){.record = -1,
                               .pause = -1,
                               .freeze = -1,
                               .elapsed = -1,
                               .finished = -1,
                               .frozen = -1,
                               .last_branch = -1};
        state->info = (wile_state_info){.name = named->name,
                                        .alias = row->detail,
                                        .kind = index ? kind_of_row(row) : WILE_KIND_COMPOUND,
                                        .parent = named->parent,
                                        .end = index + 1,
                                        .place = wile__place_of(row),
                                        .mount = wile__mount_number(compiler, row),
                                        .is_sequence = row->kind == WILE_ROW_SEQUENCE,
                                        .completion = -1};
        if (!index)
            continue;
        wile_state_info *parent = &chart->states[named->parent].info;
        state->info.depth = parent->depth + 1;
        if (!wile__is_history(state))
            parent->kind = wile__state_node(chart, named->parent)->row.kind == WILE_ROW_PARALLEL
                               ? WILE_KIND_PARALLEL
                               : WILE_KIND_COMPOUND;
        check_name(compiler, index);
    }
    for (int index = chart->info.state_count - 1; index > 0; index--) {
        wile_state_info *parent = &chart->states[chart->states[index].info.parent].info;
        if (parent->end < chart->states[index].info.end)
            parent->end = chart->states[index].info.end;
    }
}

/* Numbers the copies of parts in document order, so that an outer one comes first. */
static void list_mounts(wile__compiler *compiler)
{
    wile_chart *chart = compiler->chart;
    const wile__draft *draft = &chart->draft;
    chart->mounts = WILE_NEW(compiler->arena, wile_mount_info, compiler->mount_count);
    for (int node = wile__draft_next(draft, 0); node && chart->mounts;
         node = wile__draft_next(draft, node)) {
        const wile_row *row = &draft->nodes[node].row;
        if (row->kind != WILE_ROW_MOUNT)
            continue;
        wile__mount *mount = &compiler->mounts[row->a];
        mount->number = chart->info.mount_count++;
        chart->mounts[mount->number] =
            (wile_mount_info){row->text,
                              mount->part->detail ? mount->part->detail : "",
                              row->detail ? row->detail : "",
                              mount->state,
                              wile__mount_number(compiler, row),
                              wile__place_of(row)};
    }
}

void wile__compile_tree(wile__compiler *compiler)
{
    wile_chart *chart = compiler->chart;
    wile__draft *draft = &chart->draft;
    if (draft->nodes[0].first) {
        draft->nodes[0].row.file = draft->nodes[draft->nodes[0].first].row.file;
        draft->nodes[0].row.line = draft->nodes[draft->nodes[0].first].row.line;
    }
    int declared = draft->count;
    name_all_states(compiler);
    for (int state = 0; compiler->rows[WILE_ROW_RESUME] && state < chart->names.count &&
                        !wile__out_of_memory(compiler);
         state++)
        for (int node = wile__state_node(chart, state)->first; node; node = draft->nodes[node].next)
            if (draft->nodes[node].row.kind == WILE_ROW_TRANSITION)
                add_histories(compiler, state, node);
    if (draft->count > declared)
        name_all_states(compiler);
    /* A builder that starts from this chart sees only what was declared. */
    for (int node = declared; node < draft->count; node++)
        wile__draft_unlink(draft, node);
    if (wile__out_of_memory(compiler))
        return;
    if (chart->names.count > WILE_MAX_STATES + 1) {
        wile__complain(compiler, WILE_ERROR, &wile__state_node(chart, WILE_MAX_STATES + 1)->row,
                       "the chart is past the limit of %d states", WILE_MAX_STATES);
        return;
    }
    if (compiler->mount_count)
        list_mounts(compiler);
    chart->info.state_count = chart->names.count;
    chart->states = WILE_NEW(compiler->arena, wile__state, chart->names.count);
    if (chart->states)
        fill_states(compiler);
}

int wile__compile_reference(wile__compiler *compiler, const wile_row *row, int scope)
{
    if (!row->text || !*row->text) {
        wile__complain(compiler, WILE_ERROR, row,
                       "a target's name is %s; name a state, or use WILE_STAY for no target",
                       row->text ? "empty" : "NULL");
        return -1;
    }
    char buffer[512];
    wile__text problem = wile__text_fixed(buffer, sizeof buffer);
    wile__scope written = {scope, wile__node_of(row)->mount};
    const char *name = wile__stands_for(compiler, row->text, &written);
    int state = wile__names_resolve(&compiler->chart->names, written.state, name,
                                    wile__may_suggest(compiler) ? &problem : NULL);
    if (state >= 0)
        return state;
    if (!problem.length)
        wile__text_printf(
            &problem, state == WILE_NAME_UNKNOWN ? "no state named %s" : "%s is ambiguous", name);
    wile__complain(compiler, WILE_ERROR, row, "%s", buffer);
    return -1;
}
