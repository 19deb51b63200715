/* Declares constants and enums. expressions.c works out their values. */
#include "chart/passes.h"

#include <string.h>

const char *wile__find_enum(const wile__compiler *compiler, const char *name)
{
    int index = wile__map_get(&compiler->bindings, WILE_ROW_ENUM, name, strlen(name));
    return index < 0 ? NULL : compiler->chart->strings.items[index];
}

static void suggest_enums(const wile__compiler *compiler, wile__suggestion *suggestion)
{
    const wile_chart *chart = compiler->chart;
    for (int i = 0; i < chart->info.constant_count && wile__may_suggest(compiler); i++)
        if (chart->constants[i].info.enumeration)
            wile__suggest(suggestion, chart->constants[i].info.enumeration);
}

/* Every row gets a source. One whose name is new comes at the front, with its constant; one that
 * repeats a name comes at the back, to be compared with the first. Returns the source's index. */
static int declare_constant(wile__compiler *compiler, wile__constant_source source,
                            const char *enumeration)
{
    wile_chart *chart = compiler->chart;
    const wile_row *row = source.row;
    if (!wile__check_name(compiler, row, "constant", WILE_ERROR))
        return -1;
    if (wile__visible_variable(compiler, (wile__scope){0, 0}, row->text) >= 0)
        wile__complain(compiler, WILE_ERROR, row,
                       "%s is both a constant and a field or variable; rename one", row->text);
    if (!enumeration && !row->detail && !row->a)
        wile__complain(compiler, WILE_ERROR, row, "the constant %s needs a value", row->text);
    int *named =
        wile__map_at(&chart->constant_names, compiler->arena, 0, row->text, strlen(row->text));
    if (!named)
        return -1;
    int index = compiler->rows[WILE_ROW_CONSTANT] - 1 - compiler->repeated_constants;
    if (*named < 0)
        index = *named = chart->info.constant_count++;
    else
        compiler->repeated_constants++;
    compiler->constant_sources[index] = source;
    chart->constants[index].info = (wile_constant_info){.name = row->text,
                                                        .expression = row->detail,
                                                        .enumeration = enumeration,
                                                        .place = wile__place_of(row)};
    return index;
}

static void declare_enum(wile__compiler *compiler, const wile__node *node)
{
    wile_chart *chart = compiler->chart;
    if (!wile__check_name(compiler, &node->row, "set of constants", WILE_ERROR))
        return;
    /* Enums are told apart by the address of their one copy of the name. */
    int name = wile__intern(compiler, &chart->strings, node->row.text);
    int *known = wile__map_at(&compiler->bindings, &compiler->spare, WILE_ROW_ENUM, node->row.text,
                              strlen(node->row.text));
    if (name < 0 || !known)
        return;
    *known = name;
    wile__constant_source source = {.counted_from = -1};
    WILE_EACH_CHILD (chart, child, node) {
        source.row = &child->row;
        int index = declare_constant(compiler, source, chart->strings.items[name]);
        if (child->row.detail || child->row.a)
            source = (wile__constant_source){.counted_from = index};
        source.count++;
    }
}

static void declare_enum_of(wile__compiler *compiler, const wile__node *node)
{
    wile_chart *chart = compiler->chart;
    const wile_row *row = &node->row;
    const char *name = row->text ? row->text : "";
    wile__suggestion suggestion = {.wrong = row->detail ? row->detail : ""};
    const char *enumeration = wile__find_enum(compiler, suggestion.wrong);
    char buffer[256];
    wile__text problem = wile__text_fixed(buffer, sizeof buffer);
    if (!enumeration) {
        suggest_enums(compiler, &suggestion);
        wile__text_suggestion(&problem, &suggestion, "declare it, with its constants");
        compiler->word = suggestion.wrong;
        wile__complain(compiler, WILE_ERROR, row, "no enum named %s%s", suggestion.wrong, buffer);
        return;
    }
    int variable = wile_find_variable(chart, name);
    const char *member = wile__payload_member_of(name);
    if (variable >= 0) {
        chart->variables[variable].info.enumeration = enumeration;
    } else if (member) {
        int *slot = wile__map_at(&compiler->bindings, &compiler->spare, WILE_ROW_ENUM_OF, member,
                                 strlen(member));
        if (slot)
            *slot = wile__intern(compiler, &chart->strings, enumeration);
    } else {
        wile__explain_unknown_value(compiler, (wile__scope){0, 0}, name, &problem);
        wile__complain(compiler, WILE_ERROR, row, "%s", buffer);
    }
}

const char *wile__payload_member_of(const char *name)
{
    static const char prefix[] = "event.";
    return strncmp(name, prefix, sizeof prefix - 1) == 0 ? name + sizeof prefix - 1 : NULL;
}

const char *wile__enum_of_member(const wile__compiler *compiler, const char *member)
{
    int index = wile__map_get(&compiler->bindings, WILE_ROW_ENUM_OF, member, strlen(member));
    return index < 0 ? NULL : compiler->chart->strings.items[index];
}

void wile__declare_constants(wile__compiler *compiler)
{
    const wile__draft *draft = &compiler->chart->draft;
    for (int node = wile__draft_next(draft, 0); node; node = wile__draft_next(draft, node)) {
        const wile__node *at = &draft->nodes[node];
        if (at->row.kind == WILE_ROW_ENUM)
            declare_enum(compiler, at);
        else if (at->row.kind == WILE_ROW_CONSTANT &&
                 draft->nodes[at->parent].row.kind != WILE_ROW_ENUM)
            declare_constant(compiler, (wile__constant_source){&at->row, .counted_from = -1}, NULL);
    }
    for (int node = wile__draft_next(draft, 0); node; node = wile__draft_next(draft, node))
        if (draft->nodes[node].row.kind == WILE_ROW_ENUM_OF)
            declare_enum_of(compiler, &draft->nodes[node]);
}
