/* Each sort of record in include/wile/detail/tables.h, member by member. */
#include "compile/table_writer.h"

#include <string.h>

/* clang-format off */
static void put_callee(wile__table_writer *w, const wile_callee *callee, const char *context)
{
    WILE_OPEN, WILE_PUT(callee->name), wile__put_c(w, "(void *)(%s)", context);
    if (callee->arguments && callee->argument_count)
        wile__emit(w->g, wile__next_member(w), "@_arguments_+%d", w->arguments.count);
    else
        WILE_PUT(0);
    for (int i = 0; callee->arguments && i < callee->argument_count; i++) {
        wile__text *before = wile__enter_pool(w, &w->arguments);
        WILE_OPEN, WILE_PUT(callee->arguments[i].number), WILE_PUT(callee->arguments[i].string), WILE_CLOSE;
        wile__leave_pool(w, before);
    }
    WILE_PUT(callee->argument_count), WILE_PUT(callee->task_), WILE_CLOSE;
}

static void put_use(wile__table_writer *w, const wile__use *use, const char *context)
{
    WILE_OPEN, put_callee(w, &use->callee, context), wile__put_ints(w, use->roots, use->callee.argument_count);
    WILE_PUT(use->is_computed), WILE_CLOSE;
}

void wile__put_state(wile__table_writer *w, int index)
{
    const wile__state *s = &w->g->chart->states[index];
    const wile_state_info *i = &s->info;
    WILE_OPEN, WILE_PUT(i->name), WILE_PUT(i->label), WILE_PUT(i->alias), WILE_PUT(i->kind), WILE_PUT(i->parent), WILE_PUT(i->depth), WILE_PUT(i->end);
    WILE_PUT(i->transitions), WILE_PUT(i->entry), WILE_PUT(i->update), WILE_PUT(i->exit), WILE_PUT(i->initial_actions), WILE_PUT(i->unsupported);
    WILE_PUT(i->initial), WILE_PUT(i->deferred), WILE_PUT(i->defers_all), WILE_PUT(i->pause), WILE_PUT(i->allow), WILE_PUT(i->place), WILE_PUT(i->mount);
    WILE_PUT(i->is_sequence), WILE_PUT(i->no_repeat), WILE_PUT(i->is_task), WILE_PUT(i->freeze), WILE_PUT(i->completion), WILE_PUT(i->outcomes), WILE_CLOSE;
    WILE_PUT(s->slot), WILE_PUT(s->width), WILE_PUT(s->record), WILE_PUT(s->pause), WILE_PUT(s->freeze), WILE_PUT(s->tried), WILE_PUT(s->has_timers);
    WILE_PUT(s->has_setup), WILE_PUT(s->has_held), WILE_PUT(s->has_eventless), WILE_PUT(s->has_deadlines), WILE_PUT(s->is_resumable), WILE_PUT(s->is_kept);
    WILE_PUT(s->variables), WILE_PUT(s->elapsed), WILE_PUT(s->finished), WILE_PUT(s->frozen), WILE_PUT(s->last_branch), WILE_PUT(s->weighs), WILE_PUT(s->scores);
}

void wile__put_transition(wile__table_writer *w, int index)
{
    const wile__transition *t = &w->g->chart->transitions[index];
    const wile_transition_info *i = &t->info;
    WILE_OPEN, WILE_PUT(i->label), WILE_PUT(i->source), WILE_PUT(i->targets), WILE_PUT(i->events), WILE_PUT(i->polled), WILE_PUT(i->wildcard), WILE_PUT(i->eventless);
    WILE_PUT(i->local), WILE_PUT(i->priority), WILE_PUT(i->guard), WILE_PUT(i->weight), WILE_PUT(i->score), WILE_PUT(i->after_computed);
    WILE_PUT(i->after), WILE_PUT(i->after_longest), WILE_PUT(i->every), WILE_PUT(i->cooldown), WILE_PUT(i->held), WILE_PUT(i->actions), WILE_PUT(i->allow);
    WILE_PUT(i->place), WILE_PUT(i->mount), WILE_PUT(i->implied), WILE_PUT(i->resumes), WILE_PUT(i->at_deadline), WILE_PUT(i->is_else_), WILE_PUT(i->after_text);
    WILE_PUT(i->after_longest_text), WILE_PUT(i->every_text), WILE_PUT(i->cooldown_text), WILE_PUT(i->held_text), WILE_CLOSE;
    WILE_PUT(t->guard), WILE_PUT(t->merit), wile__put_array(w, t->durations, WILE_TIMER_KINDS), WILE_PUT(t->longest);
    wile__put_array(w, t->timers, WILE_TIMER_KINDS), WILE_PUT(t->timed), WILE_PUT(t->defers);
}

void wile__put_action(wile__table_writer *w, int index)
{
    const wile__action *a = &w->g->chart->actions[index];
    const wile_action_info *i = &a->info;
    wile__c_name c = i->kind == WILE_ACTION_CALL ? wile__c_name_of(w->g, WILE_ROW_BIND_ACTION, i->name) : (wile__c_name){0};
    WILE_OPEN, WILE_PUT(i->kind), WILE_PUT(i->name), WILE_PUT(i->expression), WILE_PUT(i->has_argument), WILE_PUT(i->argument), WILE_PUT(i->event);
    WILE_PUT(i->delay), WILE_PUT(i->place), WILE_PUT(i->arguments), WILE_PUT(i->delay_text), WILE_PUT(i->state), WILE_CLOSE;
    wile__put_c(w, "%s", c.name), WILE_PUT(0), put_use(w, &a->use, c.context), WILE_PUT(a->expression), WILE_PUT(a->operand);
}

void wile__put_event(wile__table_writer *w, int index)
{
    const wile__event *e = &w->g->chart->events[index];
    const wile_event_info *i = &e->info;
    WILE_OPEN, WILE_PUT(i->name), WILE_PUT(i->id), WILE_PUT(i->prefix), WILE_PUT(i->completes), wile__put_size(w, i->payload_size);
    if (i->member_count)
        wile__emit(w->g, wile__next_member(w), "@_members_+%d", w->members.count);
    else
        WILE_PUT(0);
    for (int m = 0; m < i->member_count; m++) {
        wile__text *before = wile__enter_pool(w, &w->members);
        WILE_OPEN, WILE_PUT(i->members[m].name), WILE_PUT(i->members[m].type), wile__put_size(w, i->members[m].offset), WILE_CLOSE;
        wile__leave_pool(w, before);
    }
    WILE_PUT(i->member_count), WILE_PUT(i->outcome), WILE_CLOSE, WILE_PUT(e->declared), WILE_PUT(e->heard);
}

void wile__put_variable(wile__table_writer *w, int index)
{
    const wile_chart *chart = w->g->chart;
    const wile__variable *v = &chart->variables[index];
    const wile_variable_info *i = &v->info;
    wile__c_name c = v->storage != WILE_IN_BRAIN ? wile__c_name_of(w->g, WILE_ROW_FIELD, i->name) : (wile__c_name){0};
    WILE_OPEN, WILE_PUT(i->name), WILE_PUT(i->type), WILE_PUT(i->is_field), WILE_PUT(i->first), WILE_PUT(i->place), WILE_PUT(i->state), WILE_PUT(i->own_name);
    WILE_PUT(i->enumeration), WILE_PUT(i->is_read_only);
    if (i->range)
        wile__emit(w->g, wile__next_member(w), "@_ranges_+%d", (int)(i->range - chart->ranges));
    else
        WILE_PUT(0);
    WILE_PUT(i->in_world), WILE_CLOSE, WILE_PUT(v->storage);
    if (c.owner)
        wile__emit(w->g, wile__next_member(w), "offsetof(%s, %s)", c.owner, c.name);
    else
        wile__put_size(w, v->offset);
    WILE_PUT(v->first), wile__put_c(w, "%s", c.owner ? NULL : c.name), wile__put_c(w, "%s", i->is_read_only ? NULL : c.setter);
    put_callee(w, &v->callee, c.context);
}

/* The nodes of an expression point into one copy of its text. */
static void put_source(wile__table_writer *w, const wile__expr *node)
{
    const char *end = node->source + strlen(node->source);
    int first = wile__map_get(&w->source_starts, 0, (const char *)&end, sizeof end);
    const char *start = first < 0 ? node->source : w->g->chart->exprs.nodes[first].source;
    start = start < node->source ? start : node->source;
    wile__emit(w->g, wile__next_member(w), "@_t%d_+%d", wile__pooled_text(w, start, (size_t)(end - start)), (int)(node->source - start));
}

static void put_node_members(wile__table_writer *w, const wile__expr *n)
{
    bool calls = n->op == WILE_OP_PREDICATE;
    wile__c_name c = calls ? wile__c_name_of(w->g, WILE_ROW_BIND_GUARD, w->g->chart->predicates.items[n->index]) : (wile__c_name){0};
    WILE_PUT(n->op), WILE_PUT(n->left), WILE_PUT(n->right), WILE_PUT(n->index), WILE_PUT(n->type), WILE_PUT(n->height), WILE_PUT(n->length);
    if (n->source)
        put_source(w, n);
    else
        WILE_PUT(0);
    WILE_PUT(n->value), wile__put_c(w, "%s", c.name);
    if (calls) {
        wile__emit(w->g, wile__next_member(w), "(wile__use *)@_uses_+%d", w->uses.count);
        wile__text *before = wile__enter_pool(w, &w->uses);
        put_use(w, n->use, c.context);
        wile__leave_pool(w, before);
    } else {
        WILE_PUT(0);
    }
    WILE_PUT(n->enumeration), WILE_PUT(n->is_string), WILE_PUT(n->is_constant), WILE_PUT(n->is_named), WILE_PUT(n->lacks_unit);
}

void wile__put_node(wile__table_writer *w, int index)
{
    put_node_members(w, &w->g->chart->exprs.nodes[index]);
}

void wile__put_constant(wile__table_writer *w, int index)
{
    const wile__constant *c = &w->g->chart->constants[index];
    const wile_constant_info *i = &c->info;
    WILE_OPEN, WILE_PUT(i->name), WILE_PUT(i->expression), WILE_OPEN, WILE_PUT(i->value.number), WILE_PUT(i->value.string), WILE_CLOSE;
    WILE_PUT(i->enumeration), WILE_PUT(i->place), WILE_CLOSE, WILE_OPEN, put_node_members(w, &c->value), WILE_CLOSE;
}

void wile__put_mount(wile__table_writer *w, int index)
{
    const wile_mount_info *i = &w->g->chart->mounts[index];
    WILE_PUT(i->part), WILE_PUT(i->parameters), WILE_PUT(i->arguments), WILE_PUT(i->state), WILE_PUT(i->outer), WILE_PUT(i->place);
}

void wile__put_property(wile__table_writer *w, int index)
{
    const wile__property *p = &w->g->chart->properties[index];
    const wile_property_info *i = &p->info;
    WILE_OPEN, WILE_PUT(i->text), WILE_PUT(i->state), WILE_PUT(i->condition), WILE_PUT(i->goal), WILE_PUT(i->within), WILE_PUT(i->within_text), WILE_PUT(i->mount);
    WILE_PUT(i->place), WILE_CLOSE, WILE_PUT(p->condition), WILE_PUT(p->within), wile__put_size(w, p->notes), wile__put_size(w, p->notes_size);
}

void wile__put_range(wile__table_writer *w, int index)
{
    const wile_range_info *i = &w->g->chart->ranges[index];
    WILE_PUT(i->name), WILE_PUT(i->variable), WILE_PUT(i->member), WILE_PUT(i->low), WILE_PUT(i->high), WILE_PUT(i->bounds), WILE_PUT(i->place);
}

void wile__put_cells(wile__table_writer *w, int index)
{
    for (const wile__cells *c = w->g->chart->cells[index]; c < w->g->chart->cells[index] + WILE_CELL_KINDS; c++)
        WILE_OPEN, WILE_PUT(c->offset), WILE_PUT(c->own), WILE_PUT(c->all), WILE_PUT(c->kept), WILE_CLOSE;
}

void wile__put_name(wile__table_writer *w, int index)
{
    const wile__named *n = &w->g->chart->names.states[index];
    WILE_PUT(n->name), WILE_PUT(n->parent), WILE_PUT(n->node), WILE_PUT(n->removed);
}

void wile__put_namesakes(wile__table_writer *w, int index)
{
    const struct wile__namesakes *n = &w->g->chart->names.groups[index];
    wile__put_ints(w, n->states, n->count), WILE_PUT(n->count), WILE_PUT(n->count);
}
/* clang-format on */
