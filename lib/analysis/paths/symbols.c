/* Follows the engine through a step, and restates each expression that it evaluates in terms of the
 * inputs: what the script could have set beforehand. The engine decides everything; this only takes
 * notes. Suppose that a step runs
 *
 *     hp = hp - _event.data.damage      and then finds      hp <= 0      false.
 *
 * That is noted as the decision "hp - damage <= 0 was false". To flip it, the solver is asked for
 * inputs that make it true while the earlier decisions stay as they were. */
#include "analysis/paths/symbols.h"

#include "analysis/paths/inputs.h"
#include "analysis/paths/novelty.h"
#include "analysis/paths/waits.h"

#include "base/number.h"
#include "engine/values.h"

#include <math.h>

enum {
    SYMBOLS_NODES = 1 << 15,
    SYMBOLS_DECISIONS = 1 << 12,
    SYMBOLS_TREE = 400,
    SYMBOLS_SCORES = 64,
    SYMBOLS_EFFORT = 800000,
    SYMBOLS_PATIENCE = 6
};

typedef enum symbols_role {
    ROLE_NONE,
    ROLE_TEST,
    ROLE_ASSIGN,
    ROLE_WEIGHT,
    ROLE_SCORE,
    ROLE_DELAY
} symbols_role;

typedef struct wile__symbols {
    struct symbols_use {
        symbols_role role;
        int index;    /* the variable or the transition */
        int failures; /* to turn it, for want of effort */
    } * uses;         /* of each root in the chart */
    struct symbols_store {
        int step, node;
    } * stores; /* each variable's last assignment */
    int step;

    wile__expr nodes[SYMBOLS_NODES];
    int sizes[SYMBOLS_NODES];
    uint64_t inputs[SYMBOLS_NODES]; /* a bit, which others may share, for each input in the tree */
    uint64_t hashes[SYMBOLS_NODES];
    int node_count;
    wile__decision decisions[SYMBOLS_DECISIONS];
    wile__goal goals[SYMBOLS_DECISIONS];
    uint64_t asked[SYMBOLS_DECISIONS];
    int decision_count;
    struct symbols_score {
        int transition, node;
    } scores[SYMBOLS_SCORES];
    int score_count;
    wile__solver solver;
} wile__symbols;

/* Node 0 is NaN, and stands for whatever there is no room for. */
static int symbols_add(wile__symbols *symbols, wile__expr node)
{
    if (symbols->node_count == SYMBOLS_NODES)
        return 0;
    int index = symbols->node_count++;
    bool is_input = node.left < 0 && node.op != WILE_OP_NUMBER;
    symbols->nodes[index] = node;
    symbols->sizes[index] = 1;
    symbols->inputs[index] = is_input ? (uint64_t)1 << (node.index + 21 * (int)node.op) % 64 : 0;
    uint64_t bits = (uint64_t)node.index;
    if (node.op == WILE_OP_NUMBER)
        memcpy(&bits, &node.value, sizeof bits);
    symbols->hashes[index] = wile__novelty_mix(node.op + 1U, bits);
    for (int side = 0; side < 2; side++) {
        int operand = side ? node.right : node.left;
        if (operand < 0)
            break;
        symbols->sizes[index] += symbols->sizes[operand];
        symbols->inputs[index] |= symbols->inputs[operand];
        symbols->hashes[index] =
            wile__novelty_mix(symbols->hashes[index], symbols->hashes[operand]);
    }
    return index;
}

static int symbols_number(wile__symbols *symbols, double value)
{
    return symbols_add(symbols,
                       (wile__expr){.op = WILE_OP_NUMBER, .left = -1, .right = -1, .value = value});
}

static int symbols_join(wile__symbols *symbols, wile__operator op, int left, int right)
{
    return symbols_add(symbols, (wile__expr){.op = op, .left = left, .right = right});
}

/* Reads for the search alone. A property's `elapsed` may be in the judge's notes. */
typedef struct symbols_aside {
    wile__tap tap;
    const wile__paths *paths;
} symbols_aside;

static bool symbols_read_clock(wile__tap *tap, const wile__expr *leaf, double *value)
{
    if (leaf->op == WILE_OP_ELAPSED)
        *value = wile__paths_elapsed(((symbols_aside *)(void *)tap)->paths, leaf->index);
    return leaf->op == WILE_OP_ELAPSED;
}

/* Between steps there is no engine to ask, and no value matters. */
static double symbols_value(wile__paths *paths, int root)
{
    wile__step *step = paths->lint.sandbox.env.step_;
    if (!step)
        return paths->chart->exprs.nodes[root].op == WILE_OP_NUMBER
                   ? paths->chart->exprs.nodes[root].value
                   : 0;
    symbols_aside aside = {{.intercept_read = symbols_read_clock}, paths};
    step->tap = &aside.tap;
    double value = wile__evaluate(step, root);
    step->tap = &paths->tap;
    return value;
}

/* Only the payload of the move's own event is open to choice. */
static bool symbols_is_input(const wile__paths *paths, const wile__expr *leaf)
{
    const wile__step *step = paths->lint.sandbox.env.step_;
    if (leaf->op == WILE_OP_VARIABLE)
        return wile__may_set(paths, leaf->index);
    if (leaf->op != WILE_OP_PAYLOAD)
        return leaf->op == WILE_OP_PREDICATE;
    bool is_own = !step || (paths->offers == 1 && step->call.payload);
    if (!is_own && step->call.payload)
        wile__paths_note_sampling(paths);
    return is_own && wile__paths_member(paths, paths->move->event, leaf->index);
}

static int symbols_restate(wile__paths *paths, int root)
{
    wile__symbols *symbols = paths->symbols;
    wile__expr node = paths->chart->exprs.nodes[root];
    paths->work -= 16;
    if (node.op == WILE_OP_VARIABLE && symbols->stores[node.index].step == symbols->step)
        return symbols->stores[node.index].node;
    /* A script gives a guard function one answer, whatever its arguments. */
    if (node.op == WILE_OP_PREDICATE && node.use->callee.argument_count)
        wile__paths_note_sampling(paths);
    node.use = NULL;
    if (node.left < 0)
        return symbols_is_input(paths, &node) ? symbols_add(symbols, node)
                                              : symbols_number(symbols, symbols_value(paths, root));
    node.left = symbols_restate(paths, node.left);
    node.right = node.right < 0 ? -1 : symbols_restate(paths, node.right);
    return symbols_add(symbols, node);
}

/* A question that the step has already asked, as regions often do, has no other way to go. */
static void symbols_decide(wile__symbols *symbols, int node, int site, bool truth)
{
    uint64_t question =
        wile__novelty_mix(symbols->hashes[node], 2 * (uint64_t)symbols->step + truth);
    uint64_t *asked = &symbols->asked[(question >> 32) % SYMBOLS_DECISIONS];
    if (symbols->inputs[node] && symbols->decision_count < SYMBOLS_DECISIONS && *asked != question)
        symbols->decisions[symbols->decision_count++] = (wile__decision){node, site, truth};
    *asked = question;
}

static void symbols_note_draw(wile__paths *paths, int transition)
{
    if (paths->drawn_at[transition] == WILE_DRAW_UNSEEN &&
        paths->drawn_count < (int)WILE_COUNT(paths->drawn) &&
        (!paths->drawn_count || paths->drawn[paths->drawn_count - 1] < transition))
        paths->drawn[paths->drawn_count++] = transition;
}

/* A value that has stopped depending on the inputs, or has grown too large to solve, is a number.
 */
static void symbols_assign(wile__paths *paths, int variable, int node, double value)
{
    wile__symbols *symbols = paths->symbols;
    wile_type type = paths->chart->variables[variable].info.type;
    if (!symbols->inputs[node] || symbols->sizes[node] > SYMBOLS_TREE)
        node = symbols_number(symbols, wile__value_round(type, value));
    else if (type == WILE_TYPE_BOOL)
        node = symbols_join(symbols, WILE_OP_NOT, symbols_join(symbols, WILE_OP_NOT, node, -1), -1);
    symbols->stores[variable] = (struct symbols_store){symbols->step, node};
}

/* Once the step is over, nothing can change what the chart has remembered of its inputs. So the
 * search at least tries to make it rise, and to make it fall. */
static void symbols_remember(wile__paths *paths, int root, int variable, int node, double value)
{
    wile__symbols *symbols = paths->symbols;
    double old = wile__sandbox_get(&paths->lint.sandbox, variable);
    old = isnan(old) ? 0 : old;
    int before = symbols_number(symbols, old);
    symbols_decide(symbols, symbols_join(symbols, WILE_OP_GREATER, node, before), 2 * root,
                   value > old);
    symbols_decide(symbols, symbols_join(symbols, WILE_OP_LESS, node, before), 2 * root + 1,
                   value < old);
    wile__paths_note_sampling(paths);
}

static void symbols_on_evaluate(wile__tap *tap, int root)
{
    const double hour = 3600;
    wile__paths *paths = (wile__paths *)(void *)tap;
    wile__symbols *symbols = paths->symbols;
    struct symbols_use use = symbols->uses[root];
    if (use.role == ROLE_NONE)
        return;
    int node = symbols_restate(paths, root);
    double value = symbols_value(paths, root);
    if (use.role == ROLE_TEST) {
        symbols_decide(symbols, node, 2 * root, wile__truthy(value));
    } else if (use.role == ROLE_ASSIGN) {
        if (symbols->inputs[node] && wile__is_memory(paths, use.index))
            symbols_remember(paths, root, use.index, node, value);
        symbols_assign(paths, use.index, node, value);
    } else if (use.role != ROLE_SCORE) {
        symbols_decide(symbols,
                       symbols_join(symbols, WILE_OP_GREATER, node, symbols_number(symbols, 0)),
                       2 * root, value > 0);
        symbols_decide(symbols,
                       symbols_join(symbols, WILE_OP_AT_LEAST, node, symbols_number(symbols, hour)),
                       2 * root + 1, value >= hour);
        if (use.role == ROLE_WEIGHT && value > 0 && !paths->fired[use.index])
            symbols_note_draw(paths, use.index);
        if (symbols->inputs[node])
            wile__paths_note_sampling(paths);
    } else if (symbols->score_count < SYMBOLS_SCORES) {
        symbols_decide(symbols, symbols_join(symbols, WILE_OP_EQUAL, node, node), 2 * root + 1,
                       !isnan(value));
        if (!isnan(value))
            symbols->scores[symbols->score_count++] = (struct symbols_score){use.index, node};
    }
}

/* For each scored branch that lost to `winner`: that it does not beat all the others. */
static void symbols_rank(wile__paths *paths, int winner)
{
    wile__symbols *symbols = paths->symbols;
    const wile__transition *transitions = paths->chart->transitions;
    int choice = transitions[winner].info.source;
    int kept = 0;
    for (int i = 0; i < symbols->score_count; i++) {
        struct symbols_score own = symbols->scores[i];
        if (transitions[own.transition].info.source != choice || own.transition == winner)
            continue;
        int wins = symbols_number(symbols, 1);
        for (int j = 0; j < symbols->score_count; j++)
            if (j != i && transitions[symbols->scores[j].transition].info.source == choice)
                wins =
                    symbols_join(symbols, WILE_OP_AND, wins,
                                 symbols_join(symbols, j < i ? WILE_OP_GREATER : WILE_OP_AT_LEAST,
                                              own.node, symbols->scores[j].node));
        symbols_decide(symbols, wins, 2 * transitions[own.transition].merit, false);
    }
    for (int i = 0; i < symbols->score_count; i++)
        if (transitions[symbols->scores[i].transition].info.source != choice)
            symbols->scores[kept++] = symbols->scores[i];
    symbols->score_count = kept;
}

/* The judge has just read these conditions, on a step that has no tap. */
static void symbols_follow_properties(wile__paths *paths)
{
    const wile_chart *chart = paths->chart;
    for (int i = 0; i < chart->info.property_count; i++)
        if (paths->hunt->found_at[i] < 0 &&
            wile__active(chart, paths->lint.sandbox.brain, chart->properties[i].info.state))
            symbols_on_evaluate(&paths->tap, chart->properties[i].condition);
}

void wile__symbols_notify(wile__paths *paths, const wile_notice *notice)
{
    const wile_chart *chart = paths->chart;
    if (!paths->following)
        return;
    bool begins_move = notice->kind == WILE_NOTICE_START || notice->kind == WILE_NOTICE_SEND ||
                       notice->kind == WILE_NOTICE_TICK;
    if (begins_move && notice->call->env->step_)
        notice->call->env->step_->tap = &paths->tap;
    if (notice->kind == WILE_NOTICE_TRANSITION && paths->symbols->score_count)
        symbols_rank(paths, notice->index);
    if (notice->kind == WILE_NOTICE_RETURN && paths->hunt &&
        paths->move->event == WILE_EVENT_TICK && notice->index >= 0)
        symbols_follow_properties(paths);
    if (notice->kind == WILE_NOTICE_ENTER && chart->states[notice->index].has_timers) {
        wile_span own = chart->states[notice->index].info.transitions;
        for (int i = own.first; i < own.first + own.count; i++)
            if (chart->transitions[i].info.after_longest >= 0)
                symbols_note_draw(paths, i);
    }
}

void wile__symbols_foresee(wile__paths *paths, int guard)
{
    int node = symbols_restate(paths, guard);
    symbols_decide(paths->symbols, node, 2 * guard, false);
    symbols_decide(paths->symbols, node, 2 * guard + 1, true);
}

void wile__symbols_reset(wile__paths *paths, bool follow)
{
    wile__symbols *symbols = paths->symbols;
    symbols->step++;
    paths->following = follow;
    symbols->node_count = symbols->decision_count = symbols->score_count = 0;
    symbols_number(symbols, (double)NAN);
}

const wile__decision *wile__symbols_decisions(const wile__paths *paths, int *count)
{
    *count = paths->symbols->decision_count;
    return paths->symbols->decisions;
}

static void symbols_describe(void *user, wile__unknown *unknown)
{
    const wile__paths *paths = user;
    int index = unknown->leaf->index;
    if (unknown->leaf->op == WILE_OP_VARIABLE) {
        unknown->type = paths->chart->variables[index].info.type;
        unknown->range = wile__range_of_variable(paths, index);
        unknown->preferred = wile__sandbox_get(&paths->lint.sandbox, index);
    } else if (unknown->leaf->op == WILE_OP_PREDICATE) {
        unknown->type = WILE_TYPE_BOOL;
        unknown->range = wile__range_of_type(WILE_TYPE_BOOL);
        unknown->preferred = paths->lint.sandbox.answers[index];
    } else {
        const wile_payload_info *member = wile__paths_member(paths, paths->move->event, index);
        unknown->type = member->type;
        unknown->range = wile__range_of_member(paths, member);
        unknown->preferred = wile__value_load(member->type, paths->payload + member->offset);
    }
    unknown->has_preferred = true;
}

const wile__solver *wile__symbols_flip(wile__paths *paths, int decision, bool in_turn)
{
    wile__symbols *symbols = paths->symbols;
    const wile__decision *decisions = symbols->decisions;
    uint64_t inputs = symbols->inputs[decisions[decision].root];
    int count = 1;
    symbols->goals[0] = (wile__goal){decisions[decision].root, !decisions[decision].truth, 0};
    /* Earlier decisions that share no input with it, even through others, will stand anyway. */
    for (uint64_t before = 0; in_turn && before != inputs; paths->work -= decision) {
        before = inputs;
        for (int i = 0; i < decision; i++)
            if (symbols->inputs[decisions[i].root] & inputs)
                inputs |= symbols->inputs[decisions[i].root];
    }
    for (int i = 0; in_turn && i < decision; i++)
        if (symbols->inputs[decisions[i].root] & inputs)
            symbols->goals[count++] = (wile__goal){decisions[i].root, decisions[i].truth, 0};
    /* Most waypoints pose the same problems, and one that failed is not posed again. */
    uint64_t problem = (uint64_t)paths->move->event;
    for (int i = 0; i < count; i++)
        problem = wile__novelty_mix(problem, symbols->hashes[symbols->goals[i].root] +
                                                 symbols->goals[i].truth);
    if (wile__novelty_knows(paths, problem))
        return NULL;
    int *failures = &symbols->uses[decisions[decision].site / 2].failures;
    symbols->solver.effort = *failures < SYMBOLS_PATIENCE ? SYMBOLS_EFFORT : SYMBOLS_EFFORT / 64;
    wile__outcome outcome = wile__solve(&symbols->solver, symbols->goals, count);
    *failures += outcome == WILE_SOLVE_UNSURE;
    if (outcome == WILE_SOLVE_UNSURE)
        wile__paths_note_sampling(paths);
    if (outcome != WILE_SOLVE_FOUND)
        wile__novelty_note(paths, problem);
    paths->work -= 4LL * symbols->solver.spent;
    return outcome == WILE_SOLVE_FOUND ? &symbols->solver : NULL;
}

static void symbols_use(wile__symbols *symbols, int root, symbols_role role, int index)
{
    if (root >= 0)
        symbols->uses[root] = (struct symbols_use){role, index, 0};
}

static void symbols_find_uses(wile__symbols *symbols, const wile_chart *chart)
{
    for (int i = 0; i < chart->info.state_count; i++) {
        symbols_use(symbols, chart->states[i].pause, ROLE_TEST, 0);
        symbols_use(symbols, chart->states[i].freeze, ROLE_TEST, 0);
    }
    for (int i = 0; i < chart->info.transition_count; i++) {
        const wile__transition *own = &chart->transitions[i];
        symbols_use(symbols, own->guard, ROLE_TEST, i);
        symbols_use(symbols, own->merit, own->info.weight ? ROLE_WEIGHT : ROLE_SCORE, i);
        symbols_use(symbols, own->longest, ROLE_DELAY, i);
        for (int timer = 0; timer < WILE_TIMER_KINDS; timer++)
            symbols_use(symbols, own->durations[timer], ROLE_DELAY, i);
    }
    for (int i = 0; i < chart->info.action_count; i++) {
        const wile__action *own = &chart->actions[i];
        symbols_role role = own->info.kind == WILE_ACTION_ASSIGN ? ROLE_ASSIGN
                            : own->info.kind == WILE_ACTION_SEND ? ROLE_DELAY
                                                                 : ROLE_TEST;
        if (own->info.kind != WILE_ACTION_LOG)
            symbols_use(symbols, own->expression, role, own->operand);
    }
    for (int i = 0; i < chart->info.variable_count; i++)
        if (!chart->variables[i].info.is_field)
            symbols_use(symbols, chart->variables[i].first, ROLE_ASSIGN, i);
    for (int i = 0; i < chart->info.property_count; i++)
        symbols_use(symbols, chart->properties[i].condition, ROLE_TEST, i);
}

bool wile__symbols_init(wile__paths *paths)
{
    const wile_chart *chart = paths->chart;
    wile__symbols *symbols = paths->symbols = WILE_NEW(&paths->lint.arena, wile__symbols, 1);
    if (!symbols)
        return false;
    symbols->uses = WILE_NEW(&paths->lint.arena, struct symbols_use, chart->exprs.count);
    symbols->stores =
        WILE_NEW(&paths->lint.arena, struct symbols_store, chart->info.variable_count);
    if (!symbols->uses || !symbols->stores)
        return false;
    symbols->solver.nodes = symbols->nodes;
    symbols->solver.describe = symbols_describe;
    symbols->solver.user = paths;

    paths->tap.on_evaluate = symbols_on_evaluate;
    symbols_find_uses(symbols, chart);
    return true;
}
