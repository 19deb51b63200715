#include "machine/box.h"

#include "base/number.h"

typedef struct box_maker {
    wile__bounds *bounds;
    const wile_chart *chart;
    const unsigned char *brain;
} box_maker;

/* A comparison of a field with a literal, and the outcome that the box must ensure. */
typedef struct box_term {
    wile__operator op;
    double literal;
    bool outcome;
    wile_type type;
} box_term;

static bool is_little_endian(void)
{
    return wile__get16((const unsigned char *)"\1") == 1;
}

static bool is_floating(wile_type type)
{
    return type == WILE_TYPE_FLOAT || type == WILE_TYPE_DOUBLE;
}

/* The bytes that a lane watches: the field, or the top half of a double. */
static size_t watched_size(const wile__variable *field)
{
    return field->info.type == WILE_TYPE_DOUBLE ? 4 : wile__type_size(field->info.type);
}

static size_t watched_offset(const wile__variable *field)
{
    return field->offset + (field->info.type == WILE_TYPE_DOUBLE && is_little_endian() ? 4 : 0);
}

static bool fits_window(const wile__variable *field, size_t window)
{
    size_t offset = watched_offset(field);
    return offset >= window && offset < window + 16 &&
           (offset - window) % 4 + watched_size(field) <= 4;
}

/* Where a window that holds the field can start, within the agent; or -1. */
static ptrdiff_t window_for(const wile_chart *chart, const wile__variable *field)
{
    ptrdiff_t start = (ptrdiff_t)(watched_offset(field) + watched_size(field) - 1) / 4 * 4;
    if (start > (ptrdiff_t)chart->info.agent_size - 16)
        start = (ptrdiff_t)chart->info.agent_size - 16;
    for (int tries = 0; tries < 4 && start >= 0; tries++, start--)
        if (fits_window(field, (size_t)start))
            return start;
    return -1;
}

/* Every key of a type. The NaNs lie beyond these, and so does a double's infinity. */
static struct wile__bound whole_range(int variable, wile_type type)
{
    int64_t values = (int64_t)1 << 8 * (is_floating(type) ? 4 : wile__type_size(type));
    int64_t high = type == WILE_TYPE_FLOAT    ? 0x7F800000
                   : type == WILE_TYPE_DOUBLE ? 0x7FEFFFFF
                                              : values / 2 - 1;
    if (is_floating(type) || type == WILE_TYPE_INT8 || type == WILE_TYPE_INT16 ||
        type == WILE_TYPE_INT32)
        return (struct wile__bound){variable, -high - 1, high};
    return (struct wile__bound){variable, 0, values - 1};
}

static double value_of_key(wile_type type, int64_t key, uint32_t low_half)
{
    uint32_t top = (uint32_t)key ^ (key < 0 ? 0x7FFFFFFFU : 0);
    uint64_t whole = (uint64_t)top << 32 | low_half;
    if (is_floating(type))
        return wile__value_load(type, type == WILE_TYPE_FLOAT ? (const void *)&top : &whole);
    return type == WILE_TYPE_BOOL ? key != 0 : (double)key;
}

static bool is_ensured(box_term term, int64_t key)
{
    return (wile__expr_apply(term.op, value_of_key(term.type, key, 0), term.literal) != 0) ==
               term.outcome &&
           (wile__expr_apply(term.op, value_of_key(term.type, key, UINT32_MAX), term.literal) !=
            0) == term.outcome;
}

/* Bisects with the exact comparison, so that the box cannot disagree with it at an edge. */
static bool narrow_bound(struct wile__bound *bound, box_term term)
{
    bool low_holds = is_ensured(term, bound->low);
    bool high_holds = is_ensured(term, bound->high);
    if (low_holds == high_holds)
        return low_holds;
    int64_t good = low_holds ? bound->low : bound->high;
    for (int64_t bad = low_holds ? bound->high : bound->low; good - bad > 1 || bad - good > 1;) {
        int64_t middle = good + (bad - good) / 2;
        *(is_ensured(term, middle) ? &good : &bad) = middle;
    }
    *(low_holds ? &bound->high : &bound->low) = good;
    return true;
}

static bool ensure_comparison(const box_maker *maker, int variable, box_term term)
{
    const wile__variable *field = &maker->chart->variables[variable];
    wile__bounds *bounds = maker->bounds;
    if (!field->in_agent || watched_size(field) > 4 || window_for(maker->chart, field) < 0)
        return false;
    int at = 0;
    while (at < bounds->count && bounds->fields[at].variable != variable)
        at++;
    if (at == WILE_BOX_FIELDS)
        return false;
    term.type = field->info.type;
    if (at == bounds->count)
        bounds->fields[bounds->count++] = whole_range(variable, term.type);
    struct wile__bound *bound = &bounds->fields[at];
    if (term.op != WILE_OP_EQUAL && term.op != WILE_OP_UNEQUAL)
        return narrow_bound(bound, term);
    if ((term.op == WILE_OP_EQUAL) == term.outcome)
        return narrow_bound(bound, (box_term){WILE_OP_AT_LEAST, term.literal, true, term.type}) &&
               narrow_bound(bound, (box_term){WILE_OP_AT_MOST, term.literal, true, term.type});
    /* Only one side of the value can be inside. Fields tend to rest at zero or above it. */
    return narrow_bound(bound, (box_term){term.literal > 0 ? WILE_OP_LESS : WILE_OP_GREATER,
                                          term.literal, true, term.type});
}

static bool calls_game(const wile__expr *nodes, int root)
{
    return root >= 0 &&
           (nodes[root].op == WILE_OP_PREDICATE || calls_game(nodes, nodes[root].left) ||
            calls_game(nodes, nodes[root].right));
}

/* May leave the bounds half narrowed when it fails. */
static bool ensure(const box_maker *maker, int root, bool outcome)
{
    const wile__expr *nodes = maker->chart->exprs.nodes;
    const wile__expr *node = &nodes[root];
    if (node->op == WILE_OP_NUMBER)
        return wile__truthy(node->value) == outcome;
    if (node->op == WILE_OP_IN)
        return wile__active(maker->chart, maker->brain, node->index) == outcome;
    if (node->op == WILE_OP_VARIABLE)
        return ensure_comparison(maker, node->index,
                                 (box_term){.op = WILE_OP_UNEQUAL, .outcome = outcome});
    if (node->op == WILE_OP_NOT)
        return ensure(maker, node->left, !outcome);
    if (node->op == WILE_OP_AND || node->op == WILE_OP_OR) {
        if ((node->op == WILE_OP_AND) == outcome)
            return ensure(maker, node->left, outcome) && ensure(maker, node->right, outcome);
        wile__bounds before = *maker->bounds;
        if (ensure(maker, node->left, outcome))
            return true;
        *maker->bounds = before;
        return !calls_game(nodes, node->left) && ensure(maker, node->right, outcome);
    }
    if (!wile__is_comparison(node->op))
        return false;
    bool mirrored = nodes[node->left].op == WILE_OP_NUMBER;
    const wile__expr *field = &nodes[mirrored ? node->right : node->left];
    const wile__expr *literal = &nodes[mirrored ? node->left : node->right];
    box_term term = {mirrored ? wile__mirrored(node->op) : node->op, literal->value, outcome,
                     field->type};
    return field->op == WILE_OP_VARIABLE && literal->op == WILE_OP_NUMBER &&
           ensure_comparison(maker, field->index, term);
}

bool wile__box_exclude(wile__bounds *bounds, const wile_chart *chart, const unsigned char *brain,
                       int guard)
{
    enum { TALLEST = 32 }; /* bounds the stack that this takes */
    wile__bounds narrowed = *bounds;
    if (chart->exprs.nodes[guard].height > TALLEST ||
        !ensure(&(box_maker){&narrowed, chart, brain}, guard, false))
        return false;
    *bounds = narrowed;
    return true;
}

/* False if the field has no free lane in the window. */
static bool watch_field(wile__window *window, const wile__variable *field,
                        const struct wile__bound *bound)
{
    if (!fits_window(field, window->offset))
        return false;
    size_t position = watched_offset(field) - window->offset;
    size_t lane = position / 4;
    size_t size = watched_size(field);
    if (window->mask[lane])
        return false;
    size_t shift = 8 * (is_little_endian() ? position % 4 : 4 - position % 4 - size);
    uint32_t mask = (UINT32_MAX >> (32 - 8 * size)) << shift;
    uint32_t sign = mask & 0x80000000U;
    window->flip[lane] = is_floating(field->info.type) ? 0x7FFFFFFFU : 0;
    window->bias[lane] = ((0U - (uint32_t)bound->low) << shift) + sign;
    window->mask[lane] = mask;
    window->limit[lane] = ((uint32_t)(bound->high - bound->low) << shift) ^ sign;
    return true;
}

int wile__box_windows(const wile__bounds *bounds, const wile_chart *chart, wile__window *windows)
{
    bool placed[WILE_BOX_FIELDS] = {false};
    int count = 0;
    for (int round = 0; round < bounds->count; round++) {
        const wile__variable *field = NULL;
        int lowest = 0;
        for (int i = 0; i < bounds->count; i++) {
            const wile__variable *other = &chart->variables[bounds->fields[i].variable];
            if (!placed[i] && (!field || other->offset < field->offset)) {
                field = other;
                lowest = i;
            }
        }
        placed[lowest] = true;
        for (int window = 0; field; window++) {
            if (window == count)
                windows[count++] = (wile__window){.offset = (size_t)window_for(chart, field)};
            if (watch_field(&windows[window], field, &bounds->fields[lowest]))
                break;
        }
    }
    return count;
}
