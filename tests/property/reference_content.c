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

/* An operand of a comparison: a literal that faces a float is rounded to float. */
static double facing(const reference *r, const random_expr *operand, const random_expr *other)
{
    bool single =
        other->op == RANDOM_FORCE || (other->op == RANDOM_NAME && other->index == WILE_TYPE_FLOAT);
    double value = reference_value(r, operand);
    return single && operand->op == RANDOM_NUMBER ? (float)value : value;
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

double reference_value(const reference *r, const random_expr *expr)
{
    switch (expr->op) {
    case RANDOM_NUMBER:
        return expr->literal.value;
    case RANDOM_NAME:
        return expr->index < RANDOM_FIELDS ? random_field_get(&r->facts, expr->index)
                                           : r->variables[expr->index - RANDOM_FIELDS];
    case RANDOM_DAMAGE:
        return r->event.has_payload ? (double)r->event.payload.damage : NAN;
    case RANDOM_FORCE:
        return r->event.has_payload ? r->event.payload.force : NAN;
    case RANDOM_IN:
        return (r->active & only(expr->index)) != 0;
    case RANDOM_LUCKY:
        return random_luck(&r->facts, expr->index);
    default:
        if (expr->op >= RANDOM_EQUAL && expr->op <= RANDOM_AT_LEAST)
            return combine(expr->op, facing(r, expr->left, expr->right),
                           facing(r, expr->right, expr->left));
        return combine(expr->op, reference_value(r, expr->left),
                       expr->right ? reference_value(r, expr->right) : 0);
    }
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

static void send_event(reference *r, const random_action *action)
{
    reference_event event = reference_event_make(action->index, NULL);
    event.due = r->now + action->delay;
    event.send_id = action->argument;
    if (action->delay)
        reference_push(r, &r->delayed, WILE_LIMIT_DELAYED, event);
    else
        reference_push(r, &r->sent, WILE_LIMIT_QUEUED, event);
}

static void perform_one(reference *r, const random_action *action)
{
    if (action->kind == WILE_ACTION_CALL) {
        call_function(r, action);
    } else if (action->kind == WILE_ACTION_RAISE) {
        reference_push(r, &r->raised, WILE_LIMIT_QUEUED, reference_event_make(action->index, NULL));
    } else if (action->kind == WILE_ACTION_SEND) {
        send_event(r, action);
    } else if (action->kind == WILE_ACTION_CANCEL) {
        for (int i = r->delayed.count - 1; i >= 0; i--)
            if (r->delayed.events[i].send_id == action->argument)
                reference_take(&r->delayed, i);
    } else if (action->kind == WILE_ACTION_ASSIGN && action->index < RANDOM_FIELDS) {
        random_field_set(&r->facts, action->index, reference_value(r, action->expr));
    } else if (action->kind == WILE_ACTION_ASSIGN) {
        r->variables[action->index - RANDOM_FIELDS] = reference_value(r, action->expr);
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
