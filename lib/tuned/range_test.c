#include "tuned/range_test.h"

#include "base/number.h"

typedef struct box_maker {
    wile__bounds *bounds;
    const wile_chart *chart;
    int leaf, partner; /* that are active; the second may be 0 */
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

static wile_type stored_type(const wile__variable *field)
{
    return field->storage == WILE_IN_BRAIN ? WILE_TYPE_DOUBLE : field->info.type;
}

/* The bytes that a lane watches: the field, or the top half of a double. */
static size_t watched_size(const wile__variable *field)
{
    return stored_type(field) == WILE_TYPE_DOUBLE ? 4 : wile__type_size(field->info.type);
}

static size_t watched_offset(const wile_chart *chart, const wile__variable *field)
{
    size_t start = field->storage == WILE_IN_BRAIN ? (size_t)chart->brain_offset : 0;
    bool upper = stored_type(field) == WILE_TYPE_DOUBLE && is_little_endian();
    return start + field->offset + (upper ? 4 : 0);
}

static bool suits_lanes(const wile_chart *chart)
{
    return chart->info.agent_size >= 4 && chart->info.agent_size <= INT32_MAX;
}

static bool has_lane(const wile_chart *chart, const wile__variable *field)
{
    bool in_agent = field->storage == WILE_IN_AGENT ||
                    (field->storage == WILE_IN_BRAIN && chart->brain_offset >= 0);
    return in_agent && watched_size(field) <= 4 && suits_lanes(chart);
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
        if (is_ensured(term, middle))
            good = middle;
        else
            bad = middle;
    }
    if (low_holds)
        bound->high = good;
    else
        bound->low = good;
    return true;
}

static bool ensure_comparison(const box_maker *maker, int variable, box_term term)
{
    const wile__variable *field = &maker->chart->variables[variable];
    wile__bounds *bounds = maker->bounds;
    if (!has_lane(maker->chart, field))
        return false;
    int at = 0;
    while (at < bounds->count && bounds->fields[at].variable != variable)
        at++;
    if (at == WILE_BOX_FIELDS)
        return false;
    term.type = stored_type(field);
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

static bool has_state_lanes(const wile_chart *chart)
{
    return chart->brain_offset >= 0 && suits_lanes(chart);
}

/* A slot's key is its leaf. The leaves outside a state are one range too, which wraps round. */
static struct wile__bound leaves_of(const wile_chart *chart, int state, bool inside)
{
    int end = chart->states[state].info.end;
    return inside ? (struct wile__bound){-1 - state, state, end - 1}
                  : (struct wile__bound){-1 - state, end, state + UINT16_MAX};
}

bool wile__is_known_active(const wile_chart *chart, int leaf, int partner, int state,
                           bool *is_active)
{
    int witness = partner && wile__orthogonal(chart, leaf, state) ? partner : leaf;
    *is_active = wile__within(chart, witness, state);
    return !wile__orthogonal(chart, witness, state);
}

static bool ensure_activity(const box_maker *maker, int state, bool outcome)
{
    wile__bounds *bounds = maker->bounds;
    bool is_active = false;
    if (wile__is_known_active(maker->chart, maker->leaf, maker->partner, state, &is_active))
        return is_active == outcome;
    if (!has_state_lanes(maker->chart) || bounds->count == WILE_BOX_FIELDS)
        return false;
    bounds->fields[bounds->count++] = leaves_of(maker->chart, state, outcome);
    return true;
}

bool wile__calls_game(const wile_chart *chart, int root)
{
    if (root < 0)
        return false;
    const wile__expr *node = &chart->exprs.nodes[root];
    if (node->op == WILE_OP_VARIABLE)
        return chart->variables[node->index].storage == WILE_BEHIND_GETTER;
    return node->op == WILE_OP_PREDICATE || wile__calls_game(chart, node->left) ||
           wile__calls_game(chart, node->right);
}

static bool same_bounds(const wile__bounds *a, const wile__bounds *b)
{
    bool same = a->count == b->count;
    for (int i = 0; same && i < a->count; i++)
        same = a->fields[i].low == b->fields[i].low && a->fields[i].high == b->fields[i].high;
    return same;
}

static bool ensure(const box_maker *maker, int root, bool outcome);

/* One operand settles it. The left is preferred, unless the bounds already see to the right. */
static bool ensure_either(const box_maker *maker, const wile__expr *node, bool outcome)
{
    wile__bounds by_right = *maker->bounds;
    bool right_does = !wile__calls_game(maker->chart, node->left) &&
                      ensure(&(box_maker){&by_right, maker->chart, maker->leaf, maker->partner},
                             node->right, outcome);
    if ((right_does && same_bounds(&by_right, maker->bounds)) || ensure(maker, node->left, outcome))
        return true;
    *maker->bounds = by_right;
    return right_does;
}

/* May leave the bounds half narrowed when it fails. */
static bool ensure(const box_maker *maker, int root, bool outcome)
{
    const wile__expr *nodes = maker->chart->exprs.nodes;
    const wile__expr *node = &nodes[root];
    if (node->op == WILE_OP_NUMBER)
        return wile__truthy(node->value) == outcome;
    if (node->op == WILE_OP_IN)
        return ensure_activity(maker, node->index, outcome);
    if (node->op == WILE_OP_VARIABLE)
        return ensure_comparison(maker, node->index,
                                 (box_term){.op = WILE_OP_UNEQUAL, .outcome = outcome});
    if (node->op == WILE_OP_NOT)
        return ensure(maker, node->left, !outcome);
    if (node->op == WILE_OP_AND || node->op == WILE_OP_OR) {
        if ((node->op == WILE_OP_AND) == outcome)
            return ensure(maker, node->left, outcome) && ensure(maker, node->right, outcome);
        return ensure_either(maker, node, outcome);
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

bool wile__box_exclude(wile__bounds *bounds, const wile_chart *chart, int leaf, int partner,
                       int guard)
{
    wile__bounds narrowed = *bounds;
    if (chart->exprs.nodes[guard].height > WILE_TALLEST_PLANNED ||
        !ensure(&(box_maker){&narrowed, chart, leaf, partner}, guard, false))
        return false;
    *bounds = narrowed;
    return true;
}

/* For a key of `size` bytes, at the offset `at` in the agent. */
static wile__lane lane_at(const wile_chart *chart, size_t at, size_t size, int64_t low,
                          int64_t high)
{
    size_t last = chart->info.agent_size - 4;
    size_t offset = at < last ? at : last;
    size_t position = at - offset;
    size_t shift = 8 * (is_little_endian() ? position : 4 - position - size);
    uint32_t mask = (UINT32_MAX >> (32 - 8 * size)) << shift;
    uint32_t sign = mask & 0x80000000U;
    return (wile__lane){(uint32_t)offset, 0, ((0U - (uint32_t)low) << shift) + sign, mask,
                        ((uint32_t)(high - low) << shift) ^ sign};
}

static wile__lane lane_for(const wile_chart *chart, const struct wile__bound *bound)
{
    if (bound->variable < 0) {
        size_t slot = (size_t)chart->states[-1 - bound->variable].slot;
        return lane_at(chart, (size_t)chart->brain_offset + 2 * slot, 2, bound->low, bound->high);
    }
    const wile__variable *field = &chart->variables[bound->variable];
    wile__lane lane =
        lane_at(chart, watched_offset(chart, field), watched_size(field), bound->low, bound->high);
    lane.flip = is_floating(stored_type(field)) ? 0x7FFFFFFFU : 0;
    return lane;
}

bool wile__state_lane(const wile_chart *chart, int state, wile__lane *lane)
{
    struct wile__bound bound = leaves_of(chart, state, true);
    if (has_state_lanes(chart))
        *lane = lane_for(chart, &bound);
    return has_state_lanes(chart);
}

/* Where sixteen bytes start that hold each lane in a place of its own, or -1. */
static int64_t adjacent_start(const wile_chart *chart, const wile__lane *lanes, int count)
{
    int64_t start = (int64_t)chart->info.agent_size - 16;
    unsigned taken = 0;
    for (int i = 0; i < count; i++)
        start = lanes[i].offset < start ? lanes[i].offset : start;
    for (int i = 0; i < count && start >= 0; i++) {
        int64_t position = lanes[i].offset - start;
        if (position > 12 || position % 4 || (taken >> position & 1))
            return -1;
        taken |= 1U << position;
    }
    return start;
}

static wile__quad make_quad(const wile_chart *chart, const wile__lane *lanes, int count)
{
    int64_t start = adjacent_start(chart, lanes, count);
    wile__quad quad = {.shape = start < 0 ? WILE_QUAD_SCATTERED : WILE_QUAD_WHOLE};
    for (int place = 0; place < 4; place++) {
        quad.offset[place] = start >= 0 ? (uint32_t)start + 4 * (uint32_t)place
                             : count    ? lanes[0].offset
                                        : 0;
        quad.limit[place] = INT32_MAX;
    }
    for (int i = 0; i < count; i++) {
        int64_t place = start < 0 ? i : (lanes[i].offset - start) / 4;
        quad.offset[place] = lanes[i].offset;
        quad.flip[place] = lanes[i].flip;
        quad.bias[place] = lanes[i].bias;
        quad.mask[place] = lanes[i].mask;
        quad.limit[place] = lanes[i].limit;
        if (start >= 0 && (lanes[i].flip || lanes[i].mask != UINT32_MAX))
            quad.shape = WILE_QUAD_ADJACENT;
    }
    return quad;
}

int wile__box_quads(const wile__bounds *bounds, const wile_chart *chart, wile__quad *quads)
{
    wile__lane lanes[WILE_BOX_FIELDS] = {{0}};
    for (int i = 0; i < bounds->count; i++)
        lanes[i] = lane_for(chart, &bounds->fields[i]);
    for (int first = 0; first < WILE_BOX_FIELDS; first += 4) {
        int left = bounds->count > first ? bounds->count - first : 0;
        quads[first / 4] = make_quad(chart, lanes + first, left < 4 ? left : 4);
    }
    return (bounds->count + 3) / 4;
}

/* An ordering is true, and so is an equality, on one range of keys; NaN is outside every range. */
bool wile__exact_lane(const wile_chart *chart, int root, wile__lane *lane, bool *inside)
{
    const wile__expr *node = &chart->exprs.nodes[root];
    bool bare = node->op == WILE_OP_VARIABLE;
    wile__bounds bounds = {.count = 0};
    *inside = !bare && node->op != WILE_OP_UNEQUAL;
    if ((!bare && !wile__is_comparison(node->op)) ||
        !ensure(&(box_maker){&bounds, chart, 0, 0}, root, *inside))
        return false;
    wile_type type = stored_type(&chart->variables[bounds.fields[0].variable]);
    *lane = lane_for(chart, &bounds.fields[0]);
    return type != WILE_TYPE_DOUBLE && !(bare && type == WILE_TYPE_FLOAT);
}
