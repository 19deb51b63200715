/* A recursive-descent parser. Each function reads one level of the grammar, loosest first:
 *
 *   conditional   binary [? conditional : conditional]
 *   binary        unary, joined by the operators in the table below
 *   unary         [! - +] primary
 *   primary       number [ms | s], string, name, name(arguments), (conditional)
 *
 * It returns the index of the node that it made, or -1 once it has written the problem. An
 * operation on named constants is worked out here, so `distance < SIGHT * 2` compares a field with
 * one number, as the tuned tables like it. */
#include "expr/parse.h"

#include "base/number.h"
#include "expr/token.h"

#include <math.h>
#include <string.h>

typedef struct expr_reading {
    wile__parser *parser;
    wile__token token; /* the next one */
    const char *end;   /* of the last token taken */
} expr_reading;

static const struct binary_operator {
    char spelling[4];
    unsigned char op, precedence;
} binary_operators[] = {
    {"||", WILE_OP_OR, 1},       {"&&", WILE_OP_AND, 2},      {"===", WILE_OP_EQUAL, 3},
    {"!==", WILE_OP_UNEQUAL, 3}, {"==", WILE_OP_EQUAL, 3},    {"!=", WILE_OP_UNEQUAL, 3},
    {"<=", WILE_OP_AT_MOST, 4},  {">=", WILE_OP_AT_LEAST, 4}, {"<", WILE_OP_LESS, 4},
    {">", WILE_OP_GREATER, 4},   {"+", WILE_OP_ADD, 5},       {"-", WILE_OP_SUBTRACT, 5},
    {"*", WILE_OP_MULTIPLY, 6},  {"/", WILE_OP_DIVIDE, 6},    {"%", WILE_OP_REMAINDER, 6}};

static int parse_conditional(expr_reading *reading);

/* ---- Tokens ---- */

static void continue_at(expr_reading *reading, const char *at)
{
    reading->end = at;
    reading->token = wile__token_scan(at);
}

static wile__token take_token(expr_reading *reading)
{
    wile__token taken = reading->token;
    continue_at(reading, taken.start + taken.length);
    return taken;
}

static bool accept_token(expr_reading *reading, const char *spelling)
{
    if (!wile__token_is(reading->token, spelling))
        return false;
    take_token(reading);
    return true;
}

static const char *hint_for(wile__token token)
{
    static const char *const hints[][2] = {{"f", "; a number takes no suffix"},
                                           {"=", "; compare with =="},
                                           {"&", "; use && and ||"},
                                           {"|", "; use && and ||"},
                                           {"and", "; write && for and"},
                                           {"or", "; write || for or"},
                                           {"'", "; the string has no end"},
                                           {"\"", "; the string has no end"}};
    for (size_t i = 0; i < WILE_COUNT(hints); i++)
        if (wile__token_is(token, hints[i][0]))
            return hints[i][1];
    return "";
}

static int expected(expr_reading *reading, const char *what)
{
    char buffer[24];
    wile__text rest = wile__text_fixed(buffer, sizeof buffer);
    wile__text_add(&rest, reading->token.start);
    if (*buffer)
        wile__text_printf(reading->parser->problem, "expected %s before `%s`%s", what, buffer,
                          hint_for(reading->token));
    else
        wile__text_printf(reading->parser->problem, "expected %s at the end", what);
    return -1;
}

/* ---- Nodes ---- */

static wile__expr *parsed_node(const expr_reading *reading, int index)
{
    return &reading->parser->exprs->nodes[index];
}

static int add_parsed(expr_reading *reading, const char *start, wile__expr node)
{
    node.source = start;
    node.length = (int)(reading->end - start);
    int index = wile__expr_add(reading->parser->exprs, reading->parser->arena, node);
    if (index < 0 || parsed_node(reading, index)->height <= WILE_EXPR_MAX_HEIGHT)
        return index;
    wile__text_printf(reading->parser->problem, "it chains more operators than the limit of %d",
                      WILE_EXPR_MAX_HEIGHT);
    return -1;
}

static wile__expr number_node(double value)
{
    return (wile__expr){WILE_OP_NUMBER, -1, -1, .value = value, .is_constant = true};
}

/* So that `speed <= 0.1` holds for a float that was set to 0.1f. */
static void round_like(wile__expr *literal, const wile__expr *other)
{
    if (literal->op == WILE_OP_NUMBER && other->op == WILE_OP_VARIABLE &&
        other->type == WILE_TYPE_FLOAT)
        literal->value = wile__value_round(WILE_TYPE_FLOAT, literal->value);
}

/* A string can be chosen by ?: or compared with another, and nothing else. */
static bool suits_strings(wile__operator op, const wile__expr *left, const wile__expr *right)
{
    if (op == WILE_OP_EQUAL || op == WILE_OP_UNEQUAL || op == WILE_OP_EITHER)
        return left->is_string == right->is_string;
    return !left->is_string && (op == WILE_OP_IF || !right->is_string);
}

static int add_operation(expr_reading *reading, const char *start, wile__operator op, int left,
                         int right)
{
    wile__expr *a = parsed_node(reading, left);
    wile__expr *b = right < 0 ? a : parsed_node(reading, right);
    if (!suits_strings(op, a, b)) {
        wile__text_add(reading->parser->problem,
                       "strings can only be arguments, or be compared with each other by == or !=");
        return -1;
    }
    if (wile__is_comparison(op)) {
        round_like(a, b);
        round_like(b, a);
    }
    wile__expr node = {op, left, right, .is_constant = a->is_constant && b->is_constant,
                       .is_named = a->is_named || b->is_named};
    if (op == WILE_OP_IF || op == WILE_OP_EITHER) {
        node.is_string = b->is_string;
        if (op == WILE_OP_IF || a->enumeration == b->enumeration)
            node.enumeration = b->enumeration;
    }
    int index = add_parsed(reading, start, node);
    /* Plain numbers are left alone: `speed == 1 / 10` must not gain the rounding of a literal. */
    if (index >= 0 && node.is_constant && node.is_named && op != WILE_OP_EITHER) {
        wile__expr *folded = parsed_node(reading, index);
        folded->value = wile__expr_value(reading->parser->exprs->nodes, index, NULL, NULL);
        folded->op = WILE_OP_NUMBER;
        folded->left = folded->right = -1;
        folded->height = 1;
    }
    return index;
}

static int add_resolved(expr_reading *reading, const char *start, wile__expr leaf, const char *name)
{
    const wile__parser *parser = reading->parser;
    leaf.left = leaf.right = -1;
    if (!name || !parser->resolve(parser->user, &leaf, name, parser->problem))
        return -1;
    return add_parsed(reading, start, leaf);
}

static const char *copy_name(const expr_reading *reading, const char *start, size_t length)
{
    return wile__arena_string(reading->parser->arena, start, length);
}

/* ---- Calls ---- */

static wile__use *make_use(const expr_reading *reading, const int *roots, int count)
{
    wile__arena *arena = reading->parser->arena;
    wile__use *use = WILE_NEW(arena, wile__use, 1);
    int *kept = count ? WILE_NEW(arena, int, count) : NULL;
    if (!use || (count && !kept))
        return NULL;
    for (int i = 0; i < count; i++)
        kept[i] = roots[i];
    use->roots = kept;
    use->callee = (wile_callee){.argument_count = count, .task_ = -1};
    return use;
}

static wile__use *parse_argument_list(expr_reading *reading)
{
    int roots[WILE_MAX_ARGUMENTS];
    int count = 0;
    bool has_more = reading->token.kind != WILE_TOKEN_END && !wile__token_is(reading->token, ")");
    for (; has_more; has_more = accept_token(reading, ",")) {
        if (count == WILE_MAX_ARGUMENTS) {
            wile__text_printf(reading->parser->problem, "a function takes at most %d arguments",
                              WILE_MAX_ARGUMENTS);
            return NULL;
        }
        roots[count] = parse_conditional(reading);
        if (roots[count++] < 0)
            return NULL;
    }
    return make_use(reading, roots, count);
}

static int parse_predicate(expr_reading *reading, wile__token name)
{
    wile__expr leaf = {.op = WILE_OP_PREDICATE, .use = parse_argument_list(reading)};
    if (!leaf.use)
        return -1;
    if (!accept_token(reading, ")"))
        return expected(reading, ")");
    return add_resolved(reading, name.start, leaf, copy_name(reading, name.start, name.length));
}

/* A state's name may hold any character, so it is not split into tokens and has no escapes. */
static int parse_in(expr_reading *reading, const char *start)
{
    const char *name = reading->token.start;
    bool quoted = *name == '\'' || *name == '"';
    size_t length = strcspn(name + quoted, !quoted ? ") \t\r\n" : *name == '"' ? "\"" : "'");
    if (!length || !name[quoted + length])
        return expected(reading, "a state's name and )");
    continue_at(reading, name + length + (quoted ? 2 : 0));
    if (!accept_token(reading, ")"))
        return expected(reading, ")");
    return add_resolved(reading, start, (wile__expr){.op = WILE_OP_IN},
                        copy_name(reading, name + quoted, length));
}

/* Reads a comma and one more argument, and joins that to `node`. */
static int parse_next_operand(expr_reading *reading, const char *start, wile__operator op, int node)
{
    if (node < 0)
        return -1;
    if (!accept_token(reading, ","))
        return expected(reading, "a comma");
    int right = parse_conditional(reading);
    return right < 0 ? -1 : add_operation(reading, start, op, node, right);
}

/* `name` is without its "Math.". */
static int parse_math(expr_reading *reading, const char *start, const char *name)
{
    int first = parse_conditional(reading);
    int node = first;
    if (strcmp(name, "pow") == 0) {
        node = parse_next_operand(reading, start, WILE_OP_POW, node);
    } else if (strcmp(name, "clamp") == 0) {
        node = parse_next_operand(reading, start, WILE_OP_MAX, node);
        node = parse_next_operand(reading, start, WILE_OP_MIN, node);
    } else if (strcmp(name, "abs") == 0) {
        node = node < 0 ? -1 : add_operation(reading, start, WILE_OP_ABS, node, -1);
    } else {
        wile__operator op = strcmp(name, "min") == 0 ? WILE_OP_MIN : WILE_OP_MAX;
        while (node >= 0 && wile__token_is(reading->token, ","))
            node = parse_next_operand(reading, start, op, node);
    }
    if (node < 0)
        return -1;
    if (!accept_token(reading, ")"))
        return expected(reading, ")");
    if (node != first)
        parsed_node(reading, node)->length = (int)(reading->end - start);
    return node;
}

/* Whether what follows an opening parenthesis is at most one plain number, and the closing one. */
static bool is_plain_call(expr_reading ahead)
{
    accept_token(&ahead, "-");
    if (ahead.token.kind == WILE_TOKEN_NUMBER)
        take_token(&ahead);
    return wile__token_is(ahead.token, ")");
}

static bool is_built_in(const expr_reading *reading, wile__token token, const char *name)
{
    const wile__parser *parser = reading->parser;
    return wile__token_is(token, name) &&
           !(parser->has_guard && parser->has_guard(parser->user, name, is_plain_call(*reading)));
}

static int parse_call(expr_reading *reading, wile__token name)
{
    static const char *const long_names[] = {"Math.abs", "Math.pow", "Math.min", "Math.max"};
    static const char *const short_names[] = {"abs", "min", "max", "clamp"};
    if (wile__token_is(name, "In") || is_built_in(reading, name, "in"))
        return parse_in(reading, name.start);
    for (size_t i = 0; i < WILE_COUNT(long_names); i++)
        if (wile__token_is(name, long_names[i]))
            return parse_math(reading, name.start, long_names[i] + strlen("Math."));
    for (size_t i = 0; i < WILE_COUNT(short_names); i++)
        if (is_built_in(reading, name, short_names[i]))
            return parse_math(reading, name.start, short_names[i]);
    if (!memchr(name.start, '.', name.length))
        return parse_predicate(reading, name);
    wile__text_printf(reading->parser->problem,
                      "%.*s needs a script engine; there are Math.abs, min, max and pow",
                      (int)name.length, name.start);
    return -1;
}

/* ---- Values ---- */

static int parse_name(expr_reading *reading)
{
    static const char payload[] = "_event.data.";
    static const char *const words[] = {"false", "true", "NaN", "Infinity"};
    const double values[] = {0, 1, (double)NAN, (double)INFINITY};
    const size_t prefix = sizeof payload - 1;
    wile__token name = take_token(reading);
    if (accept_token(reading, "("))
        return parse_call(reading, name);
    for (size_t i = 0; i < WILE_COUNT(words); i++)
        if (wile__token_is(name, words[i]))
            return add_parsed(reading, name.start, number_node(values[i]));
    if (name.length > prefix && memcmp(name.start, payload, prefix) == 0)
        return add_resolved(reading, name.start, (wile__expr){.op = WILE_OP_PAYLOAD},
                            copy_name(reading, name.start + prefix, name.length - prefix));
    return add_resolved(reading, name.start, (wile__expr){.op = WILE_OP_VARIABLE},
                        copy_name(reading, name.start, name.length));
}

static int parse_number(expr_reading *reading)
{
    const char *start = reading->token.start;
    if (start[0] == '0' && start[1] >= '0' && start[1] <= '9')
        return expected(reading, "a number with no leading zero");
    wile__expr node = number_node(take_token(reading).number);
    if (accept_token(reading, "ms"))
        node.value /= 1000;
    else
        node.lacks_unit = !accept_token(reading, "s");
    node.is_named = !node.lacks_unit;
    return add_parsed(reading, start, node);
}

static int parse_string(expr_reading *reading)
{
    wile__token token = take_token(reading);
    wile__expr leaf = number_node(0);
    leaf.is_string = leaf.is_named = true;
    char *contents = WILE_NEW(reading->parser->arena, char, token.length);
    if (contents)
        wile__token_unquote(token, contents);
    return add_resolved(reading, token.start, leaf, contents);
}

static int parse_primary(expr_reading *reading)
{
    if (reading->token.kind == WILE_TOKEN_NAME)
        return parse_name(reading);
    if (reading->token.kind == WILE_TOKEN_NUMBER)
        return parse_number(reading);
    if (reading->token.kind == WILE_TOKEN_STRING)
        return parse_string(reading);
    if (!accept_token(reading, "("))
        return expected(reading, "a value");
    int node = parse_conditional(reading);
    if (node < 0)
        return -1;
    parsed_node(reading, node)->lacks_unit = false;
    return accept_token(reading, ")") ? node : expected(reading, ")");
}

/* ---- Operators ---- */

static bool go_deeper(expr_reading *reading)
{
    if (++reading->parser->nesting <= WILE_EXPR_MAX_NESTING + 1)
        return true;
    wile__text_printf(reading->parser->problem, "it nests deeper than the limit of %d levels",
                      WILE_EXPR_MAX_NESTING);
    return false;
}

static int parse_unary(expr_reading *reading)
{
    const char *start = reading->token.start;
    if (!go_deeper(reading))
        return -1;
    bool prefixed =
        accept_token(reading, "!") || accept_token(reading, "-") || accept_token(reading, "+");
    int node = prefixed ? parse_unary(reading) : parse_primary(reading);
    reading->parser->nesting--;
    if (node < 0 || !prefixed || *start == '+')
        return node;
    wile__expr operand = *parsed_node(reading, node);
    if (*start == '-' && operand.op == WILE_OP_NUMBER && !operand.is_string) {
        operand.value = -operand.value;
        operand.enumeration = NULL;
        return add_parsed(reading, start, operand);
    }
    return add_operation(reading, start, *start == '!' ? WILE_OP_NOT : WILE_OP_NEGATE, node, -1);
}

static const struct binary_operator *accept_operator(expr_reading *reading, int precedence)
{
    if (reading->token.kind != WILE_TOKEN_SIGN)
        return NULL;
    for (size_t i = 0; i < WILE_COUNT(binary_operators); i++)
        if (binary_operators[i].precedence >= precedence &&
            accept_token(reading, binary_operators[i].spelling))
            return &binary_operators[i];
    return NULL;
}

static int parse_binary(expr_reading *reading, int precedence)
{
    const char *start = reading->token.start;
    int left = parse_unary(reading);
    const struct binary_operator *found = NULL;
    while (left >= 0 && (found = accept_operator(reading, precedence)) != NULL) {
        int right = parse_binary(reading, found->precedence + 1);
        if (right < 0)
            return -1;
        left = add_operation(reading, start, (wile__operator)found->op, left, right);
    }
    return left;
}

static int parse_conditional(expr_reading *reading)
{
    const char *start = reading->token.start;
    int condition = parse_binary(reading, 1);
    if (condition < 0 || !accept_token(reading, "?"))
        return condition;
    const char *branches = reading->token.start;
    int if_true = go_deeper(reading) ? parse_conditional(reading) : -1;
    if (if_true < 0)
        return -1;
    int if_false = accept_token(reading, ":") ? parse_conditional(reading) : expected(reading, ":");
    reading->parser->nesting--;
    if (if_false < 0)
        return -1;
    int either = add_operation(reading, branches, WILE_OP_EITHER, if_true, if_false);
    return either < 0 ? -1 : add_operation(reading, start, WILE_OP_IF, condition, either);
}

int wile__parse_expression(wile__parser *parser, const char *source)
{
    expr_reading reading = {parser, wile__token_scan(source), source};
    int root = parse_conditional(&reading);
    if (root >= 0 && reading.token.kind != WILE_TOKEN_END)
        root = expected(&reading, "an operator");
    parser->stopped_at = reading.token.start;
    return root;
}

wile__use *wile__parse_arguments(wile__parser *parser, const char *source)
{
    expr_reading reading = {parser, wile__token_scan(source), source};
    wile__use *use = parse_argument_list(&reading);
    if (use && reading.token.kind != WILE_TOKEN_END) {
        expected(&reading, "a comma or an operator");
        use = NULL;
    }
    parser->stopped_at = reading.token.start;
    return use;
}

bool wile__is_name(const char *string)
{
    wile__token token = wile__token_scan(string);
    return token.kind == WILE_TOKEN_NAME && token.length == strlen(string);
}
