/* Compiles expressions, resolving their names against the chart. */
#include "chart/passes.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

/* An unknown name does not stop the parse, so that all of them are reported at once. */
typedef struct guard_site {
    wile__compiler *compiler;
    const wile_row *row; /* NULL to complain of nothing */
    bool failed;
} guard_site;

static bool resolve_predicate(wile__compiler *compiler, wile__expr *leaf, const char *name,
                              wile__text *problem)
{
    const wile_row *binding = wile__binding(compiler, WILE_ROW_BIND_GUARD, name);
    if (!binding && !compiler->options->allow_unbound) {
        wile__explain_unbound(compiler, WILE_ROW_BIND_GUARD, name, problem);
        return false;
    }
    leaf->guard = binding ? binding->guard : NULL;
    leaf->index = wile__intern(compiler, &compiler->chart->predicates, name);
    return true;
}

static bool resolve_leaf(wile__compiler *compiler, wile__expr *leaf, const char *name,
                         wile__text *problem)
{
    wile_chart *chart = compiler->chart;
    if (leaf->op == WILE_OP_PREDICATE)
        return resolve_predicate(compiler, leaf, name, problem);
    if (leaf->op == WILE_OP_PAYLOAD) {
        leaf->index = wile__intern(compiler, &chart->payload_names, name);
        return wile__payload_exists(compiler, name, problem);
    }
    if (leaf->op == WILE_OP_IN) {
        bool explain = wile__may_suggest(compiler) && problem->capacity > 1;
        leaf->index =
            wile__names_resolve(&chart->names, compiler->state, name, explain ? problem : NULL);
        if (leaf->index < 0 && !explain)
            wile__text_printf(problem, "%s names no one state", name);
        return leaf->index >= 0;
    }
    leaf->index = wile__compile_variable(compiler, name, problem);
    leaf->type = leaf->index < 0 ? WILE_TYPE_DOUBLE : chart->variables[leaf->index].info.type;
    return leaf->index >= 0;
}

static bool resolve_at_site(void *user, wile__expr *leaf, const char *name, wile__text *syntax)
{
    guard_site *site = user;
    char buffer[512];
    wile__text problem = wile__text_fixed(buffer, sizeof buffer);
    (void)syntax;
    /* A log is shown as written rather than add to the chart's names, or search for suggestions. */
    if (!site->row && leaf->op == WILE_OP_PREDICATE)
        return false;
    if (!site->row && leaf->op == WILE_OP_VARIABLE &&
        wile_find_variable(site->compiler->chart, name) < 0)
        return false;
    if (!site->row)
        problem = wile__text_fixed(buffer, 1);
    if (!resolve_leaf(site->compiler, leaf, name, &problem)) {
        site->failed = true;
        if (site->row)
            wile__complain(site->compiler, WILE_UNSUPPORTED, site->row, "%s", buffer);
    }
    return true;
}

static int parse_at_site(guard_site site, const char *text)
{
    wile__compiler *compiler = site.compiler;
    wile__exprs *exprs = &compiler->chart->exprs;
    char buffer[256];
    wile__text problem = wile__text_fixed(buffer, sizeof buffer);
    int before = exprs->count;
    int root = wile__expr_parse(exprs, compiler->arena, text, resolve_at_site, &site, &problem);
    if (root < 0 && site.row) {
        char shown[80];
        wile__text quote = wile__text_fixed(shown, sizeof shown);
        wile__text_add(&quote, text);
        for (char *at = shown; (at = strpbrk(at, "\t\r\n")) != NULL;)
            *at = ' ';
        for (char *at = buffer; (at = strpbrk(at, "\t\r\n")) != NULL;)
            *at = ' ';
        wile__complain(compiler, WILE_UNSUPPORTED, site.row,
                       "bad or unsupported expression `%s`: %s", shown, buffer);
    }
    if (site.failed)
        exprs->count = before;
    return site.failed ? -1 : root;
}

int wile__try_expression(wile__compiler *compiler, const char *text)
{
    return parse_at_site((guard_site){compiler, NULL, false}, text);
}

int wile__compile_expression(wile__compiler *compiler, const wile_row *row, const char *text)
{
    text = text ? text : "";
    int root = parse_at_site((guard_site){compiler, row, false}, text);
    wile__expr unknown = {WILE_OP_UNKNOWN, -1, -1, .source = text, .length = (int)strlen(text)};
    return root >= 0 ? root : wile__expr_add(&compiler->chart->exprs, compiler->arena, unknown);
}

static const char *call_text(wile__compiler *compiler, const wile_row *row)
{
    char buffer[40];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    if (row->a)
        wile__text_number(&text, row->number);
    wile__text_add(&text, ")");
    return wile__join(compiler, row->text, "(", buffer);
}

/* Text that keeps its meaning beside &&. */
static const char *conjunct_text(wile__compiler *compiler, const char *text, int root)
{
    if (compiler->chart->exprs.nodes[root].op != WILE_OP_OR)
        return text;
    return wile__join(compiler, "(", text, ")");
}

void wile__compile_guard(wile__compiler *compiler, const wile_row *row,
                         wile__transition *transition)
{
    wile__exprs *exprs = &compiler->chart->exprs;
    bool is_call = row->kind == WILE_ROW_IF;
    if (is_call && (!row->text || wile__expr_name_length(row->text) != strlen(row->text)))
        return;
    const char *text = is_call ? call_text(compiler, row) : row->text ? row->text : "";
    int root = wile__compile_expression(compiler, row, text);
    if (root < 0)
        return;
    /* Two source files may each have a static function of one name. */
    if (is_call && row->guard)
        exprs->nodes[root].guard = row->guard;
    if (transition->guard >= 0) {
        text =
            wile__join(compiler, conjunct_text(compiler, transition->info.guard, transition->guard),
                       " && ", conjunct_text(compiler, text, root));
        wile__expr both = {WILE_OP_AND, transition->guard, root, .source = text,
                           .length = (int)strlen(text)};
        root = wile__expr_add(exprs, compiler->arena, both);
    }
    if (root >= 0 && exprs->nodes[root].height > WILE_EXPR_MAX_HEIGHT) {
        wile__complain(compiler, WILE_ERROR, row,
                       "a transition's guards pass the limit of %d operators",
                       WILE_EXPR_MAX_HEIGHT);
        return;
    }
    transition->guard = root;
    transition->info.guard = text;
}
