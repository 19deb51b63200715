/* Joins a transition's guards into one expression, and one text. */
#include "chart/passes.h"

#include "base/number.h"
#include "expr/parse.h"
#include "expr/token.h"

#include <string.h>

static const char *call_text(wile__compiler *compiler, const wile_row *row)
{
    char buffer[40];
    wile__text number = wile__text_fixed(buffer, sizeof buffer);
    const char *arguments = wile__arguments_of(compiler->chart, row);
    if (row->a && !arguments)
        wile__text_number(&number, row->number);
    return wile__join(
        compiler, wile__join(compiler, row->text, "(", arguments ? arguments : buffer), "", ")");
}

/* Text that keeps its meaning beside &&. Writers of files join guards by the same rule. Release 1.0
 * also enclosed such oddities as +(a || b), and coverage files hold that spelling. */
static const char *conjunct_text(wile__compiler *compiler, const char *text, int root)
{
    bool is_or = compiler->chart->exprs.nodes[root].op == WILE_OP_OR && strchr(text, '|');
    return is_or || wile__is_looser_than_and(text) ? wile__join(compiler, "(", text, ")") : text;
}

void wile__compile_guard(wile__compiler *compiler, const wile_row *row,
                         wile__transition *transition)
{
    wile__exprs *exprs = &compiler->chart->exprs;
    bool is_call = row->kind == WILE_ROW_IF;
    if (is_call && (!row->text || !wile__is_name(row->text)))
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
