/* The reference interpreter's expressions, actions and queues. */
#include "reference.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A long tick may not fit. Its last item is then a digest of all the rest. */
void trace_add(trace_list *trace, char sign, int index)
{
    if (trace->count == sizeof trace->items / sizeof trace->items[0]) {
        trace_item *last = &trace->items[trace->count - 1];
        uint64_t digest = random_mix((uint64_t)last->index, (uint64_t)index * 256 + (uint8_t)sign);
        *last = (trace_item){'#', (int)(digest >> 34)};
        return;
    }
    trace->items[trace->count++] = (trace_item){sign, index};
}

static bool truthy(double value)
{
    return value != 0 && !isnan(value);
}

static const random_expr *argument_for(const random_expr *expr)
{
    while (expr->op == RANDOM_PARAMETER)
        expr = expr->left;
    return expr;
}

static bool is_constant(const random_expr *expr)
{
    if (!expr || expr->op == RANDOM_NUMBER || expr->op == RANDOM_CONSTANT ||
        expr->op == RANDOM_STRING)
        return true;
    return (expr->op < RANDOM_NUMBER || expr->op == RANDOM_PARAMETER) && is_constant(expr->left) &&
           is_constant(expr->right) && is_constant(expr->third);
}

static bool has_a_name(const random_expr *expr)
{
    return expr && expr->op != RANDOM_NUMBER &&
           (expr->op > RANDOM_NUMBER || has_a_name(expr->left) || has_a_name(expr->right) ||
            has_a_name(expr->third));
}

static bool is_float(const random_expr *expr)
{
    if (expr->op == RANDOM_GETTER)
        return random_getters[expr->index].type == WILE_TYPE_FLOAT;
    return expr->op == RANDOM_FORCE ||
           ((expr->op == RANDOM_FIELD || expr->op == RANDOM_WORLD_FIELD) &&
            expr->index == WILE_TYPE_FLOAT);
}

/* An operand of a comparison: a literal that faces a float is rounded to float. What is worked out
 * from named constants counts as a literal. */
static double facing(const reference *r, const random_expr *operand, const random_expr *other)
{
    operand = argument_for(operand);
    bool is_literal = operand->op == RANDOM_NUMBER || (is_constant(operand) && has_a_name(operand));
    double value = reference_value(r, operand);
    return is_literal && is_float(argument_for(other)) ? (float)value : value;
}

static double as_type(int type, double value)
{
    random_facts facts = {0};
    random_field_set(&facts, type, value);
    return random_field_get(&facts, type);
}

static bool is_string(const random_expr *expr)
{
    expr = argument_for(expr);
    return expr->op == RANDOM_CHOOSE ? is_string(expr->right) : expr->op == RANDOM_STRING;
}

/* What a teller or `fits` makes of a call with these operands. Also gives the first string. */
static uint64_t digest_of(const reference *r, const random_teller *teller, const random_expr *expr,
                          const char **first_string)
{
    const random_expr *operands[] = {expr->left, expr->right, expr->third};
    wile_argument arguments[3] = {{0}};
    uint64_t salt = teller->salt;
    wile_callee callee = {.name = teller->name, .context = &salt, .arguments = arguments};
    wile_call call = {.callee = &callee};
    for (int i = 2; i >= 0; i--) {
        if (!operands[i])
            continue;
        callee.argument_count++;
        double value = reference_value(r, operands[i]);
        if (is_string(operands[i]))
            *first_string = arguments[i].string = random_strings[(int)value].contents;
        else
            call.argument = arguments[i].number = value;
    }
    return random_digest(r->facts.log, &call);
}

/* As in ECMAScript: NaN spreads, and -0 is below 0. */
static double least(double a, double b)
{
    return isnan(a) || a < b || (a == b && signbit(a)) ? a : b;
}

static double combine(random_op op, double a, double b)
{
    /* clang-format off */
    switch (op) {
    case RANDOM_OR: return truthy(a) ? a : b;
    case RANDOM_AND: return truthy(a) ? b : a;
    case RANDOM_EQUAL: return a == b;
    case RANDOM_UNEQUAL: return a != b;
    case RANDOM_LESS: return a < b;
    case RANDOM_AT_MOST: return a <= b;
    case RANDOM_GREATER: return a > b;
    case RANDOM_AT_LEAST: return a >= b;
    case RANDOM_ADD: return a + b;
    case RANDOM_SUBTRACT: return a - b;
    case RANDOM_MULTIPLY: return a * b;
    case RANDOM_DIVIDE: return a / b;
    case RANDOM_REMAINDER: return fmod(a, b);
    case RANDOM_NOT: return !truthy(a);
    case RANDOM_NEGATE: return -a;
    case RANDOM_ABS: return fabs(a);
    case RANDOM_MIN: return least(a, b);
    case RANDOM_MAX: return -least(-a, -b);
    default: return pow(a, b);
    }
    /* clang-format on */
}

static double operate(const reference *r, const random_expr *expr)
{
    if (expr->op >= RANDOM_EQUAL && expr->op <= RANDOM_AT_LEAST)
        return combine(expr->op, facing(r, expr->left, expr->right),
                       facing(r, expr->right, expr->left));
    double left = reference_value(r, expr->left);
    double right = expr->right ? reference_value(r, expr->right) : 0;
    double third = expr->third ? reference_value(r, expr->third) : 0;
    if (expr->op == RANDOM_CHOOSE)
        return truthy(left) ? right : third;
    if (expr->op == RANDOM_CLAMP)
        return least(combine(RANDOM_MAX, left, right), third);
    return combine(expr->op, left, right);
}

static double read_getter(const reference *r, const random_getter *getter)
{
    return as_type(getter->type, random_field_get(&r->facts, getter->field));
}

double reference_value(const reference *r, const random_expr *expr)
{
    const char *unused = NULL;
    /* clang-format off */
    switch (expr->op) {
    case RANDOM_NUMBER:
    case RANDOM_CONSTANT: return expr->literal.value;
    case RANDOM_STRING: return expr->index;
    case RANDOM_FIELD: return random_field_get(&r->facts, expr->index);
    case RANDOM_VARIABLE: return r->stays.variables[expr->index];
    case RANDOM_GETTER: return read_getter(r, &random_getters[expr->index]);
    case RANDOM_WORLD_FIELD: return random_field_get(&random_world, expr->index);
    case RANDOM_PARAMETER: return reference_value(r, expr->left);
    case RANDOM_DT: return (double)r->dt / 1e9;
    case RANDOM_ELAPSED: return (double)(r->now - r->stays.entered_at[expr->index]) / 1e9;
    case RANDOM_FITS: return (double)(digest_of(r, &random_fits, expr, &unused) % 2);
    case RANDOM_DAMAGE: return r->event.has_payload ? (double)r->event.payload.damage : NAN;
    case RANDOM_FORCE: return r->event.has_payload ? r->event.payload.force : NAN;
    case RANDOM_IN: return (r->active & only(expr->index)) != 0;
    case RANDOM_LUCKY: return random_luck(&r->facts, expr->index);
    default: return operate(r, expr);
    }
    /* clang-format on */
}

bool reference_holds(const reference *r, const random_expr *expr)
{
    return !expr || truthy(reference_value(r, expr));
}

reference_event reference_event_make(int index, const random_payload *payload)
{
    const random_event *known = &random_events[index];
    reference_event event = {.id = known->id, .has_payload = known->size != 0};
    (void)snprintf(event.name, sizeof event.name, "%s", known->name);
    if (payload)
        event.payload = *payload;
    return event;
}

void reference_push(reference *r, reference_queue *queue, wile_limit limit, reference_event event)
{
    if (queue->count < r->chart->limits[limit])
        queue->events[queue->count++] = event;
    else if (!r->error)
        r->error = WILE_ERROR_QUEUE_FULL;
}

reference_event reference_take(reference_queue *queue, int position)
{
    reference_event event = queue->events[position];
    for (queue->count--; position < queue->count; position++)
        queue->events[position] = queue->events[position + 1];
    return event;
}

static void call_function(reference *r, const random_action *action)
{
    wile_call call = {.dt = r->dt,
                      .payload = r->event.has_payload ? &r->event.payload : NULL,
                      .argument = action->argument,
                      .event = r->event.id};
    random_payload payload;
    int event = random_act(action->index, &r->facts, &call, &payload);
    if (event >= 0)
        reference_push(r, action->index == RANDOM_SHOUT ? &r->raised : &r->sent, WILE_LIMIT_QUEUED,
                       reference_event_make(event, &payload));
}

static void call_teller(reference *r, const random_action *action)
{
    const char *outcome = NULL;
    uint64_t log = digest_of(r, &random_tellers[action->index], action->call, &outcome);
    if (action->index == RANDOM_QUIT && log % 2)
        log = random_mix(log, (uint64_t)reference_finish_task(r, action->state, outcome));
    r->facts.log = log;
}

static reference_event event_of(const random_action *action)
{
    reference_event event = reference_event_make(action->index, NULL);
    event.owner = action->owner;
    event.id = action->owner ? WILE_EVENT_RESERVED : event.id;
    return event;
}

/* Each copy of a part has its own. */
static int send_id_of(const random_action *action)
{
    return action->argument ? action->argument + 2 * action->copy : 0;
}

static void send_event(reference *r, const random_action *action)
{
    reference_event event = event_of(action);
    event.due = r->now + reference_duration(r, action->delay, action->delay_text);
    event.send_id = send_id_of(action);
    if (event.due > r->now)
        reference_push(r, &r->delayed, WILE_LIMIT_DELAYED, event);
    else
        reference_push(r, &r->sent, WILE_LIMIT_QUEUED, event);
}

static void assign(reference *r, const random_expr *target, double value)
{
    if (target->op == RANDOM_VARIABLE)
        r->stays.variables[target->index] = value;
    else if (target->op == RANDOM_FIELD)
        random_field_set(&r->facts, target->index, value);
    else
        random_field_set(&r->facts, random_getters[target->index].field,
                         as_type(random_getters[target->index].type, value));
}

static void perform_one(reference *r, const random_action *action)
{
    if (action->by_parameter) {
        perform_one(r, action->body);
    } else if (action->call) {
        call_teller(r, action);
    } else if (action->kind == WILE_ACTION_CALL) {
        call_function(r, action);
    } else if (action->kind == WILE_ACTION_RAISE) {
        reference_push(r, &r->raised, WILE_LIMIT_QUEUED, event_of(action));
    } else if (action->kind == WILE_ACTION_SEND) {
        send_event(r, action);
    } else if (action->kind == WILE_ACTION_CANCEL) {
        for (int i = r->delayed.count - 1; i >= 0; i--)
            if (r->delayed.events[i].send_id == send_id_of(action))
                reference_take(&r->delayed, i);
    } else if (action->kind == WILE_ACTION_FINISH) {
        reference_finish(r, action->state, action->outcome);
    } else if (action->kind == WILE_ACTION_ASSIGN) {
        assign(r, argument_for(action->target), reference_value(r, action->expr));
    } else {
        while (action && !reference_holds(r, action->expr))
            action = action->otherwise;
        reference_perform(r, action ? action->body : NULL);
    }
}

void reference_perform(reference *r, const random_action *actions)
{
    for (; actions; actions = actions->next)
        perform_one(r, actions);
}
