#include "expr/expr.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

typedef struct expr_parser {
    wile__exprs *exprs;
    wile__arena *arena;
    wile__resolve_fn *resolve;
    void *user;
    wile__text *problem;
    const char *at;
    const char *end; /* of the last token taken */
    int nesting;
} expr_parser;

/* Longer spellings come before their prefixes. */
static const struct binary_operator {
    char spelling[4];
    unsigned char op, precedence;
} binary_operators[] = {
    {"||", WILE_OP_OR, 1},       {"&&", WILE_OP_AND, 2},      {"===", WILE_OP_EQUAL, 3},
    {"!==", WILE_OP_UNEQUAL, 3}, {"==", WILE_OP_EQUAL, 3},    {"!=", WILE_OP_UNEQUAL, 3},
    {"<=", WILE_OP_AT_MOST, 4},  {">=", WILE_OP_AT_LEAST, 4}, {"<", WILE_OP_LESS, 4},
    {">", WILE_OP_GREATER, 4},   {"+", WILE_OP_ADD, 5},       {"-", WILE_OP_SUBTRACT, 5},
    {"*", WILE_OP_MULTIPLY, 6},  {"/", WILE_OP_DIVIDE, 6},    {"%", WILE_OP_REMAINDER, 6}};

static int parse_binary(expr_parser *parser, int precedence);

static bool starts_name(char c)
{
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || c == '$' || (c & 0x80);
}

size_t wile__expr_name_length(const char *string)
{
    const char *at = string;
    while (starts_name(*at)) {
        while (starts_name(*at) || (*at >= '0' && *at <= '9'))
            at++;
        int joint = *at == '.' ? 1 : at[0] == ':' && at[1] == ':' ? 2 : 0;
        if (!starts_name(at[joint]))
            break;
        at += joint;
    }
    return (size_t)(at - string);
}

static void consume(expr_parser *parser, size_t length)
{
    parser->end = parser->at + length;
    parser->at = parser->end + strspn(parser->end, " \t\r\n");
}

static bool accept_token(expr_parser *parser, const char *token)
{
    size_t length = strlen(token);
    if (strncmp(parser->at, token, length) != 0)
        return false;
    consume(parser, length);
    return true;
}

static int expected(expr_parser *parser, const char *what)
{
    char buffer[24];
    wile__text rest = wile__text_fixed(buffer, sizeof buffer);
    wile__text_add(&rest, parser->at);
    if (*buffer)
        wile__text_printf(parser->problem, "expected %s before `%s`", what, buffer);
    else
        wile__text_printf(parser->problem, "expected %s at the end", what);
    bool suffix = *buffer == 'f' && wile__expr_name_length(buffer) == 1;
    const char *hint = suffix                               ? "; a number takes no suffix"
                       : *buffer == '='                     ? "; compare with =="
                       : *buffer == '&' || *buffer == '|'   ? "; use && and ||"
                       : *buffer == '\'' || *buffer == '\"' ? "; strings need a script engine"
                                                            : "";
    wile__text_add(parser->problem, hint);
    return -1;
}

int wile__expr_add(wile__exprs *exprs, wile__arena *arena, wile__expr node)
{
    wile__expr *nodes =
        wile__arena_grow(arena, exprs->nodes, exprs->count, &exprs->capacity, sizeof node);
    if (!nodes)
        return -1;
    int left = node.left < 0 ? 0 : nodes[node.left].height;
    int right = node.right < 0 ? 0 : nodes[node.right].height;
    node.height = 1 + (left > right ? left : right);
    exprs->nodes = nodes;
    nodes[exprs->count] = node;
    return exprs->count++;
}

static int add_parsed(expr_parser *parser, const char *start, wile__expr node)
{
    node.source = start;
    node.length = (int)(parser->end - start);
    int index = wile__expr_add(parser->exprs, parser->arena, node);
    if (index < 0 || parser->exprs->nodes[index].height <= WILE_EXPR_MAX_HEIGHT)
        return index;
    wile__text_printf(parser->problem, "it chains more operators than the limit of %d",
                      WILE_EXPR_MAX_HEIGHT);
    return -1;
}

static int add_operation(expr_parser *parser, const char *start, wile__operator op, int left,
                         int right)
{
    return add_parsed(parser, start, (wile__expr){.op = op, .left = left, .right = right});
}

static int add_number(expr_parser *parser, const char *start, double value)
{
    return add_parsed(parser, start, (wile__expr){WILE_OP_NUMBER, -1, -1, .value = value});
}

static int add_reference(expr_parser *parser, const char *start, wile__expr leaf, const char *name,
                         size_t length)
{
    const char *copy = wile__arena_string(parser->arena, name, length);
    leaf.left = leaf.right = -1;
    if (!copy || !parser->resolve(parser->user, &leaf, copy, parser->problem))
        return -1;
    return add_parsed(parser, start, leaf);
}

static int parse_in(expr_parser *parser, const char *start)
{
    const char *name = parser->at;
    bool quoted = *name == '\'' || *name == '"';
    size_t length = strcspn(name + quoted, !quoted ? ") \t\r\n" : *name == '"' ? "\"" : "'");
    if (!length || !name[quoted + length])
        return expected(parser, "a state's name and )");
    consume(parser, length + (quoted ? 2 : 0));
    if (!accept_token(parser, ")"))
        return expected(parser, ")");
    return add_reference(parser, start, (wile__expr){.op = WILE_OP_IN}, name + quoted, length);
}

static int parse_math(expr_parser *parser, const char *start, wile__operator op)
{
    int node = parse_binary(parser, 1);
    int count = 1;
    for (; node >= 0 && op != WILE_OP_ABS && accept_token(parser, ","); count++) {
        int right = parse_binary(parser, 1);
        node = right < 0 ? -1 : add_operation(parser, start, op, node, right);
        if (op == WILE_OP_POW && node >= 0) {
            count++;
            break;
        }
    }
    if (node < 0)
        return -1;
    if (op == WILE_OP_POW && count < 2)
        return expected(parser, "a comma");
    if (!accept_token(parser, ")"))
        return expected(parser, ")");
    if (op == WILE_OP_ABS)
        return add_operation(parser, start, op, node, -1);
    if (count > 1)
        parser->exprs->nodes[node].length = (int)(parser->end - start);
    return node;
}

static int parse_predicate(expr_parser *parser, const char *start, size_t length)
{
    wile__expr leaf = {.op = WILE_OP_PREDICATE};
    bool negative = accept_token(parser, "-");
    size_t digits = wile__number_scan(parser->at, &leaf.value);
    consume(parser, digits);
    leaf.value = negative ? -leaf.value : leaf.value;
    if ((negative && !digits) || !accept_token(parser, ")"))
        return expected(parser, "one number at most, and ),");
    return add_reference(parser, start, leaf, start, length);
}

static bool spells(const char *start, size_t length, const char *word)
{
    return strlen(word) == length && memcmp(start, word, length) == 0;
}

static int parse_call(expr_parser *parser, const char *start, size_t length)
{
    static const char *const names[] = {"Math.abs", "Math.pow", "Math.min", "Math.max"};
    static const wile__operator ops[] = {WILE_OP_ABS, WILE_OP_POW, WILE_OP_MIN, WILE_OP_MAX};
    if (spells(start, length, "In"))
        return parse_in(parser, start);
    for (size_t i = 0; i < WILE_COUNT(names); i++)
        if (spells(start, length, names[i]))
            return parse_math(parser, start, ops[i]);
    if (!memchr(start, '.', length))
        return parse_predicate(parser, start, length);
    wile__text_printf(parser->problem,
                      "%.*s needs a script engine; there are Math.abs, min, max and pow",
                      (int)length, start);
    return -1;
}

static int parse_name(expr_parser *parser, size_t length)
{
    static const char payload[] = "_event.data.";
    static const char *const words[] = {"false", "true", "NaN", "Infinity"};
    const double values[] = {0, 1, (double)NAN, (double)INFINITY};
    const size_t prefix = sizeof payload - 1;
    const char *start = parser->at;
    consume(parser, length);
    if (accept_token(parser, "("))
        return parse_call(parser, start, length);
    for (size_t i = 0; i < WILE_COUNT(words); i++)
        if (spells(start, length, words[i]))
            return add_number(parser, start, values[i]);
    if (length > prefix && memcmp(start, payload, prefix) == 0)
        return add_reference(parser, start, (wile__expr){.op = WILE_OP_PAYLOAD}, start + prefix,
                             length - prefix);
    return add_reference(parser, start, (wile__expr){.op = WILE_OP_VARIABLE}, start, length);
}

static int parse_primary(expr_parser *parser)
{
    const char *start = parser->at;
    if (accept_token(parser, "(")) {
        int node = parse_binary(parser, 1);
        return node < 0 || accept_token(parser, ")") ? node : expected(parser, ")");
    }
    size_t length = wile__expr_name_length(start);
    if (length)
        return parse_name(parser, length);
    double value = 0;
    length = wile__number_scan(start, &value);
    if (!length)
        return expected(parser, "a value");
    if (start[0] == '0' && start[1] >= '0' && start[1] <= '9')
        return expected(parser, "a number with no leading zero");
    consume(parser, length);
    return add_number(parser, start, value);
}

static bool at_increment(const expr_parser *parser)
{
    return (*parser->at == '+' || *parser->at == '-') && parser->at[1] == parser->at[0];
}

static int parse_unary(expr_parser *parser)
{
    const char *start = parser->at;
    if (at_increment(parser))
        return expected(parser, "a value");
    if (++parser->nesting > WILE_EXPR_MAX_NESTING + 1) {
        wile__text_printf(parser->problem, "it nests deeper than the limit of %d levels",
                          WILE_EXPR_MAX_NESTING);
        return -1;
    }
    bool prefixed = *start == '!' || *start == '-' || *start == '+';
    if (prefixed)
        consume(parser, 1);
    int node = prefixed ? parse_unary(parser) : parse_primary(parser);
    parser->nesting--;
    if (node < 0 || !prefixed || *start == '+')
        return node;
    const wile__expr *operand = &parser->exprs->nodes[node];
    if (*start == '-' && operand->op == WILE_OP_NUMBER)
        return add_number(parser, start, -operand->value);
    return add_operation(parser, start, *start == '!' ? WILE_OP_NOT : WILE_OP_NEGATE, node, -1);
}

/* So that `speed <= 0.1` holds for a float that was set to 0.1f. */
static void round_like(wile__expr *literal, const wile__expr *other)
{
    if (literal->op == WILE_OP_NUMBER && other->op == WILE_OP_VARIABLE &&
        other->type == WILE_TYPE_FLOAT)
        literal->value = wile__value_round(WILE_TYPE_FLOAT, literal->value);
}

static const struct binary_operator *accept_operator(expr_parser *parser, int precedence)
{
    for (size_t i = 0; i < WILE_COUNT(binary_operators) && !at_increment(parser); i++)
        if (binary_operators[i].precedence >= precedence &&
            accept_token(parser, binary_operators[i].spelling))
            return &binary_operators[i];
    return NULL;
}

static int parse_binary(expr_parser *parser, int precedence)
{
    const char *start = parser->at;
    int left = parse_unary(parser);
    const struct binary_operator *found = NULL;
    while (left >= 0 && (found = accept_operator(parser, precedence)) != NULL) {
        wile__operator op = (wile__operator)found->op;
        int right = parse_binary(parser, found->precedence + 1);
        if (right < 0)
            return -1;
        if (wile__is_comparison(op)) {
            round_like(&parser->exprs->nodes[left], &parser->exprs->nodes[right]);
            round_like(&parser->exprs->nodes[right], &parser->exprs->nodes[left]);
        }
        left = add_operation(parser, start, op, left, right);
    }
    return left;
}

int wile__expr_parse(wile__exprs *exprs, wile__arena *arena, const char *source,
                     wile__resolve_fn *resolve, void *user, wile__text *problem)
{
    expr_parser parser = {exprs, arena, resolve, user, problem, source, source, 0};
    int before = exprs->count;
    consume(&parser, 0);
    int root = parse_binary(&parser, 1);
    if (root >= 0 && *parser.at)
        root = expected(&parser, "an operator");
    if (root < 0)
        exprs->count = before;
    return root;
}
