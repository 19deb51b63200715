/* The table of events: those the game declares, completions, and names that only the chart knows.
 */
#include "chart/passes.h"

#include "base/number.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PAYLOAD = 1024 };

static const char completion_prefix[] = "done.state.";

/* Finds or adds an event. Returns WILE_EVENT_NONE if memory ran out. */
static int named_event(wile__compiler *compiler, const char *name)
{
    wile_chart *chart = compiler->chart;
    int *index =
        name ? wile__map_at(&chart->event_names, compiler->arena, 0, name, strlen(name)) : NULL;
    if (!index)
        return WILE_EVENT_NONE;
    if (*index < 0) {
        *index = chart->info.event_count++;
        chart->events[*index].info = (wile_event_info){
            .name = name, .id = WILE_EVENT_RESERVED + *index, .prefix = -1, .completes = -1};
    }
    return *index;
}

static bool check_event_name(wile__compiler *compiler, const wile_row *row, const char *name)
{
    if (name && *name && !strpbrk(name, " \t\r\n") && strcmp(name, "*") != 0 &&
        strcmp(name, "wile.tick") != 0)
        return true;
    wile__complain(compiler, WILE_ERROR, row,
                   "`%s` cannot name an event here; use one word, other than * and wile.tick",
                   name ? name : "");
    return false;
}

static void declare_event(wile__compiler *compiler, const wile_row *row)
{
    wile_chart *chart = compiler->chart;
    if (!check_event_name(compiler, row, row->text))
        return;
    if (row->a < 0 || row->a >= WILE_EVENT_RESERVED || row->b < 0 || row->b > MAX_PAYLOAD) {
        wile__complain(compiler, WILE_ERROR, row,
                       "the event %s needs an id from 0 to %d and a payload of at most %d bytes",
                       row->text, WILE_EVENT_RESERVED - 1, MAX_PAYLOAD);
        return;
    }
    int twin = wile_find_event(chart, (int)row->a);
    int index = named_event(compiler, row->text);
    if (index < 0)
        return;
    wile__event *event = &chart->events[index];
    if (twin >= 0 && twin != index) {
        wile__complain(compiler, WILE_ERROR, row,
                       "the events %s and %s have the same id; give each its own",
                       chart->events[twin].info.name, row->text);
    } else if (event->declared && (twin < 0 || event->info.payload_size != (size_t)row->b)) {
        wile__complain(compiler, WILE_ERROR, row,
                       "the event %s is already declared with another id or payload; rename one",
                       row->text);
    } else if (!event->declared) {
        int at = chart->declared_events++;
        for (; at > 0 && chart->events[chart->events_by_id[at - 1]].info.id > row->a; at--)
            chart->events_by_id[at] = chart->events_by_id[at - 1];
        chart->events_by_id[at] = index;
        event->declared = true;
        event->info.id = (int)row->a;
        event->info.payload_size = (size_t)row->b;
        compiler->event_uses[index].type = row->detail;
    }
    compiler->event_uses[index].produced = true;
}

static void declare_member(wile__compiler *compiler, const wile_row *row)
{
    wile_chart *chart = compiler->chart;
    int index =
        row->c >= 0 && row->c < WILE_EVENT_RESERVED ? wile_find_event(chart, (int)row->c) : -1;
    wile_event_info *event = index < 0 ? NULL : &chart->events[index].info;
    const char *type = event ? compiler->event_uses[index].type : NULL;
    if (!event || !row->text || row->b < 0 || row->b > WILE_TYPE_UINT64 || row->a < 0 ||
        row->a > MAX_PAYLOAD ||
        (size_t)row->a + wile__type_size((wile_type)row->b) > event->payload_size ||
        (type && row->detail && strcmp(type, row->detail) != 0)) {
        wile__complain(
            compiler, WILE_ERROR, row,
            "%s is not in that event's payload; give WILE_EVENT and WILE_PAYLOAD the same type",
            row->text ? row->text : "NULL");
        return;
    }
    if (wile__has_member(event, row->text))
        return;
    wile_payload_info *members =
        WILE_NEW(compiler->arena, wile_payload_info, event->member_count + 1);
    if (!members)
        return;
    for (int i = 0; i < event->member_count; i++)
        members[i] = event->members[i];
    members[event->member_count++] =
        (wile_payload_info){row->text, (wile_type)row->b, (size_t)row->a};
    event->members = members;
}

static void declare_completion(wile__compiler *compiler, int state)
{
    wile__state *owner = &compiler->chart->states[state];
    if (!state || owner->info.completion >= 0)
        return;
    owner->info.completion =
        named_event(compiler, wile__join(compiler, completion_prefix, "", owner->info.label));
    if (owner->info.completion >= 0) {
        compiler->chart->events[owner->info.completion].info.completes = state;
        compiler->event_uses[owner->info.completion].produced = true;
        compiler->event_uses[owner->info.completion].sent = true;
    }
}

/* A parallel state completes with its regions, and those may be parallel states too. */
static bool has_completing_region(const wile_chart *chart, int state)
{
    const wile_state_info *info = &chart->states[state].info;
    if (info->kind != WILE_KIND_PARALLEL)
        return false;
    for (int region = state + 1; region < info->end; region = chart->states[region].info.end)
        if (chart->states[region].info.completion >= 0 || has_completing_region(chart, region))
            return true;
    return false;
}

/* A state's completion event, or -1. Those of the outer parallel states are declared only when they
 * are first asked for, since stored recordings rely on the other events' numbers. */
static int completion_of(wile__compiler *compiler, int state)
{
    if (compiler->chart->states[state].info.completion < 0 &&
        has_completing_region(compiler->chart, state))
        declare_completion(compiler, state);
    return compiler->chart->states[state].info.completion;
}

void wile__declare_completion(wile__compiler *compiler, int state, const char *outcome)
{
    wile_chart *chart = compiler->chart;
    wile_state_info *info = &chart->states[state].info;
    declare_completion(compiler, state);
    if (!outcome || info->completion < 0 ||
        wile__outcome_event(chart, state, outcome) != info->completion)
        return;
    /* The space keeps the name apart from any that a chart or a game can give. */
    int event = named_event(
        compiler, wile__join(compiler, chart->events[info->completion].info.name, " ", outcome));
    if (event < 0)
        return;
    if (event != chart->info.event_count - 1 || chart->events[event].info.completes >= 0) {
        wile__complain(compiler, WILE_ERROR, &wile__state_node(chart, state)->row,
                       "its outcome %s reads like the name of another state; rename one", outcome);
        return;
    }
    chart->events[event].info.completes = state;
    chart->events[event].info.outcome = outcome;
    compiler->event_uses[event].produced = compiler->event_uses[event].sent = true;
    if (!info->outcomes.count++)
        info->outcomes.first = event;
}

int wile__completed_state(const wile__compiler *compiler, const char *name)
{
    const size_t prefix = sizeof completion_prefix - 1;
    if (strncmp(name, completion_prefix, prefix) != 0)
        return 0;
    int state = wile__names_resolve(&compiler->chart->names, compiler->state, name + prefix, NULL);
    return state < 0 ? 0 : state;
}

static void declare_private_event(wile__compiler *compiler, const wile__node *node)
{
    const char *name = node->row.text;
    int *slot = check_event_name(compiler, &node->row, name)
                    ? wile__map_at(&compiler->private_events, &compiler->spare, node->mount, name,
                                   strlen(name))
                    : NULL;
    if (slot)
        *slot = 0;
}

/* Whether a copy of a part has declared this name, or one that it continues after a dot. */
static bool is_private_event(const wile__compiler *compiler, int mount, const char *name)
{
    for (size_t length = 0; mount && name[length];) {
        length += 1 + strcspn(name + length + 1, ".");
        if (wile__map_get(&compiler->private_events, mount, name, length) >= 0)
            return true;
    }
    return false;
}

void wile__declare_events(wile__compiler *compiler)
{
    const wile_chart *chart = compiler->chart;
    const wile__draft *draft = &chart->draft;
    for (int node = wile__draft_next(draft, 0); node; node = wile__draft_next(draft, node))
        if (draft->nodes[node].row.kind == WILE_ROW_EVENT)
            declare_event(compiler, &draft->nodes[node].row);
        else if (draft->nodes[node].row.kind == WILE_ROW_PRIVATE_EVENT)
            declare_private_event(compiler, &draft->nodes[node]);
    for (int node = wile__draft_next(draft, 0); node; node = wile__draft_next(draft, node))
        if (draft->nodes[node].row.kind == WILE_ROW_PAYLOAD)
            declare_member(compiler, &draft->nodes[node].row);
    for (int state = 1; state < chart->info.state_count; state++) {
        int parent = chart->states[state].info.parent;
        if (chart->states[state].info.kind != WILE_KIND_FINAL || !parent)
            continue;
        int grandparent = chart->states[parent].info.parent;
        declare_completion(compiler, parent);
        if (chart->states[grandparent].info.kind == WILE_KIND_PARALLEL)
            declare_completion(compiler, grandparent);
    }
}

/* "hit", "hit." and "hit.*" all listen to the same events. */
static const char *trim_descriptor(wile__compiler *compiler, const char *name)
{
    size_t length = strlen(name);
    size_t kept = length >= 2 && strcmp(name + length - 2, ".*") == 0 ? length - 1 : length;
    kept -= kept && name[kept - 1] == '.';
    return kept == length ? name : !kept ? "*" : wile__arena_string(compiler->arena, name, kept);
}

static int event_by_name(wile__compiler *compiler, const wile_row *row, bool listens)
{
    const wile_chart *chart = compiler->chart;
    wile__scope scope = wile__scope_of(compiler, row);
    const char *name = wile__stands_for(compiler, row->text, &scope);
    name = listens ? trim_descriptor(compiler, name) : name;
    if (!name)
        return WILE_EVENT_NONE;
    if (listens && strcmp(name, "*") == 0)
        return WILE_EVENT_UNNAMED;
    if (row->kind == WILE_ROW_ON && strcmp(name, "wile.tick") == 0)
        return WILE_EVENT_TICK;
    int state = wile__completed_state(compiler, name);
    if (state && completion_of(compiler, state) >= 0)
        return chart->states[state].info.completion;
    if (!check_event_name(compiler, row, name))
        return WILE_EVENT_NONE;
    if (is_private_event(compiler, scope.mount, name))
        name = wile__private_name(compiler, scope.mount, name);
    return named_event(compiler, name);
}

int wile__compile_event(wile__compiler *compiler, const wile_row *row)
{
    const wile_chart *chart = compiler->chart;
    bool listens = row->kind != WILE_ROW_RAISE && row->kind != WILE_ROW_SEND;
    int event = WILE_EVENT_NONE;
    if (row->kind == WILE_ROW_ON_DONE) {
        wile__scope scope = wile__scope_of(compiler, row);
        completion_of(compiler, compiler->state);
        event = wile__outcome_event(chart, compiler->state,
                                    wile__stands_for(compiler, row->text, &scope));
        if (event < 0)
            wile__complain(
                compiler, WILE_ERROR, row,
                "it never completes; give it, or each of its regions, a final state or a finish");
    } else if (row->text) {
        event = event_by_name(compiler, row, listens);
    } else if (row->kind == WILE_ROW_ON && row->a == WILE_EVENT_TICK) {
        event = WILE_EVENT_TICK;
    } else {
        event =
            row->a >= 0 && row->a < WILE_EVENT_RESERVED ? wile_find_event(chart, (int)row->a) : -1;
        if (event < 0)
            wile__complain(compiler, WILE_ERROR, row,
                           "no event has the id %ld; declare it with WILE_EVENT", (long)row->a);
    }
    compiler->has_wildcard |= event == WILE_EVENT_UNNAMED;
    if (event >= 0 && !listens)
        compiler->event_uses[event].produced = compiler->event_uses[event].sent = true;
    if (event >= 0 && listens && !compiler->event_uses[event].listener) {
        compiler->event_uses[event].listener = row;
        compiler->event_uses[event].state = compiler->state;
    }
    return event;
}

bool wile__payload_exists(const wile__compiler *compiler, const char *name, wile__text *problem)
{
    const wile_chart *chart = compiler->chart;
    wile__suggestion suggestion = {.wrong = name};
    if (compiler->options->allow_unbound || wile__payload_declared(chart, name))
        return true;
    for (int i = 0; i < chart->declared_events; i++) {
        const wile_event_info *event = &chart->events[chart->events_by_id[i]].info;
        for (int member = 0; member < event->member_count; member++)
            wile__suggest(&suggestion, event->members[member].name);
    }
    wile__text_printf(problem, "no event's payload has a member %s", name);
    wile__text_suggestion(problem, &suggestion, "add it with WILE_PAYLOAD");
    return false;
}

/* Without the game, an event carries one double for each name that the chart reads. */
static void invent_payloads(wile__compiler *compiler)
{
    wile_chart *chart = compiler->chart;
    int count = chart->payload_names.count;
    wile_payload_info *members = WILE_NEW(compiler->arena, wile_payload_info, count);
    for (int i = 0; members && i < count; i++)
        members[i] = (wile_payload_info){chart->payload_names.items[i], WILE_TYPE_DOUBLE,
                                         (size_t)i * sizeof(double)};
    for (int i = 0; members && i < chart->info.event_count; i++) {
        wile_event_info *event = &chart->events[i].info;
        if (!chart->events[i].declared && event->completes < 0) {
            event->members = members;
            event->member_count = count;
            event->payload_size = (size_t)count * sizeof(double);
        }
    }
}

/* A game that declares its events cannot send any other, so another name is a slip. */
static void check_produced(wile__compiler *compiler)
{
    const wile_chart *chart = compiler->chart;
    wile__event_use *uses = compiler->event_uses;
    for (int i = 0; i < chart->info.event_count; i++)
        for (int event = chart->events[i].info.prefix; uses[i].produced && event >= 0;
             event = chart->events[event].info.prefix)
            uses[event].produced = true;
    for (int i = 0; i < chart->info.event_count; i++) {
        if (uses[i].produced || !uses[i].listener)
            continue;
        char buffer[256];
        wile__text problem = wile__text_fixed(buffer, sizeof buffer);
        wile__explain_unbound(compiler, WILE_ROW_EVENT, chart->events[i].info.name, &problem);
        compiler->state = uses[i].state;
        wile__complain(compiler, WILE_ERROR, uses[i].listener, "%s", buffer);
    }
}

static bool hears_member(const wile_chart *chart, wile_list triggers, const char *name)
{
    for (int i = 0; i < chart->declared_events; i++) {
        int event = chart->events_by_id[i];
        if (!wile__has_member(&chart->events[event].info, name))
            continue;
        for (; event >= 0; event = chart->events[event].info.prefix)
            for (int trigger = 0; trigger < triggers.count; trigger++)
                if (triggers.items[trigger] == event)
                    return true;
    }
    return false;
}

/* A declared member that the expression reads and none of the triggers carries, or NULL. */
static const char *unheard_member(const wile_chart *chart, wile_list triggers, int node)
{
    if (node < 0)
        return NULL;
    const wile__expr *expr = &chart->exprs.nodes[node];
    if (expr->op == WILE_OP_PAYLOAD) {
        const char *name = chart->payload_names.items[expr->index];
        bool unheard = wile__payload_declared(chart, name) && !hears_member(chart, triggers, name);
        return unheard ? name : NULL;
    }
    const char *name = unheard_member(chart, triggers, expr->left);
    for (int i = 0; !name && expr->use && i < expr->use->callee.argument_count; i++)
        name = unheard_member(chart, triggers, expr->use->roots[i]);
    return name ? name : unheard_member(chart, triggers, expr->right);
}

/* An eventless transition sees whichever event came before it, so nothing is known of it. */
static void check_guards_hear_their_members(wile__compiler *compiler)
{
    const wile_chart *chart = compiler->chart;
    for (int i = 0; i < chart->info.transition_count; i++) {
        const wile_transition_info *info = &chart->transitions[i].info;
        const char *name = info->eventless || info->wildcard
                               ? NULL
                               : unheard_member(chart, info->events, chart->transitions[i].guard);
        if (!name)
            continue;
        compiler->state = info->source;
        wile__complain(compiler, WILE_WARNING, compiler->transition_rows[i],
                       "_event.data.%s is always NaN here; wait for an event that carries it",
                       name);
    }
}

void wile__finish_events(wile__compiler *compiler)
{
    wile_chart *chart = compiler->chart;
    for (int state = chart->info.state_count - 1; state > 0; state--)
        completion_of(compiler, state);
    if (compiler->options->allow_unbound && chart->payload_names.count)
        invent_payloads(compiler);
    for (int i = 0; i < chart->info.event_count; i++) {
        wile_event_info *event = &chart->events[i].info;
        event->prefix = event->outcome ? chart->states[event->completes].info.completion
                                       : wile__event_prefix(chart, event->name);
        if (chart->max_payload < event->payload_size)
            chart->max_payload = event->payload_size;
    }
    for (int i = 0; i < chart->info.event_count; i++)
        for (int event = i; event >= 0; event = chart->events[event].info.prefix)
            chart->events[i].heard |=
                compiler->has_wildcard || compiler->event_uses[event].listener;
    if (chart->declared_events && !compiler->options->allow_unbound)
        check_produced(compiler);
    if (chart->declared_events && !compiler->reporter->errors && !wile__out_of_memory(compiler))
        check_guards_hear_their_members(compiler);
}
