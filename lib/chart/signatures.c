/* Holds each use of a function to what the game has said of it: the arguments that it takes
 * (WILE_TAKES) and the payload that it needs (WILE_NEEDS). */
#include "chart/passes.h"

#include "chart/comma_list.h"

#include <string.h>

typedef struct signature_slot {
    bool is_string;
    const char *enumeration; /* of a number, or NULL for any */
} signature_slot;

struct wile__signature {
    const wile_row *row;
    signature_slot slots[WILE_MAX_ARGUMENTS];
    int count, required;
};

/* ---- Declaring ---- */

/* Reads "clip" or "number?". Returns false after a complaint. */
static bool add_slot(wile__compiler *compiler, struct wile__signature *signature, const char *text)
{
    wile__token sort = wile__token_scan(text);
    wile__token after = wile__token_after(sort);
    const char *name = wile__text_between(&compiler->spare, sort, after);
    bool is_optional = wile__token_is(after, "?");
    if (!name)
        return false;
    signature_slot slot = {strcmp(name, "string") == 0, wile__find_enum(compiler, name)};
    bool is_known = slot.is_string || slot.enumeration || strcmp(name, "number") == 0;
    if (!is_known || (is_optional ? wile__token_after(after) : after).kind != WILE_TOKEN_END) {
        wile__complain(compiler, WILE_ERROR, signature->row,
                       "`%s` is no sort of argument; write number, string or the name of an enum",
                       text);
        return false;
    }
    if (signature->count == WILE_MAX_ARGUMENTS) {
        wile__complain(compiler, WILE_ERROR, signature->row,
                       "a function takes at most %d arguments", WILE_MAX_ARGUMENTS);
        return false;
    }
    signature->slots[signature->count++] = slot;
    signature->required = is_optional ? signature->required : signature->count;
    return true;
}

void wile__declare_signatures(wile__compiler *compiler)
{
    const wile__draft *draft = &compiler->chart->draft;
    int count = 0;
    compiler->signatures =
        WILE_NEW(&compiler->spare, struct wile__signature, compiler->rows[WILE_ROW_TAKES]);
    for (int node = wile__draft_next(draft, 0); node && compiler->signatures;
         node = wile__draft_next(draft, node)) {
        const wile_row *row = &draft->nodes[node].row;
        if ((row->kind != WILE_ROW_TAKES && row->kind != WILE_ROW_NEEDS) || !row->text)
            continue;
        int value = node;
        if (row->kind == WILE_ROW_TAKES) {
            value = count++;
            compiler->signatures[value].row = row;
            wile__list_item item;
            for (const char *list = row->detail;
                 wile__list_next(&list, ":", &compiler->spare, &item);)
                if (!add_slot(compiler, &compiler->signatures[value], item.text))
                    break;
        }
        int *slot = wile__map_at(&compiler->bindings, &compiler->spare, (int)row->kind, row->text,
                                 strlen(row->text));
        if (slot)
            *slot = value;
    }
}

/* ---- Arguments ---- */

static bool is_value_of(const wile_chart *chart, const char *enumeration, double value)
{
    for (int i = 0; i < chart->info.constant_count; i++)
        if (chart->constants[i].info.enumeration == enumeration &&
            chart->constants[i].info.value.number == value)
            return true;
    return false;
}

static bool fits_slot(const wile_chart *chart, signature_slot slot, const wile__expr *argument)
{
    if (slot.is_string || argument->is_string)
        return slot.is_string == argument->is_string;
    if (!slot.enumeration || argument->enumeration == slot.enumeration)
        return true;
    if (argument->enumeration)
        return false;
    return argument->op != WILE_OP_NUMBER || is_value_of(chart, slot.enumeration, argument->value);
}

static void check_arguments(wile__compiler *compiler, const wile_row *row, const wile__use *use,
                            const struct wile__signature *signature)
{
    const wile_chart *chart = compiler->chart;
    const wile_callee *callee = &use->callee;
    const char *declared = signature->row->detail ? signature->row->detail : "";
    if (callee->argument_count < signature->required || callee->argument_count > signature->count) {
        compiler->word = callee->name;
        wile__complain(compiler, WILE_ERROR, row, "%s is given %d argument%s, and takes %s%s%s",
                       callee->name, callee->argument_count, callee->argument_count == 1 ? "" : "s",
                       signature->count ? "(" : "none", declared, signature->count ? ")" : "");
        return;
    }
    for (int i = 0; i < callee->argument_count; i++) {
        wile__expr plain = {.op = WILE_OP_NUMBER, .value = callee->arguments[i].number};
        signature_slot slot = signature->slots[i];
        if (fits_slot(chart, slot, use->roots ? &chart->exprs.nodes[use->roots[i]] : &plain))
            continue;
        compiler->word = callee->name;
        wile__complain(compiler, WILE_ERROR, row, "argument %d of %s(%s) must be %s%s", i + 1,
                       callee->name, declared,
                       slot.is_string     ? "a string, in quotes"
                       : slot.enumeration ? "a value of the enum "
                                          : "a number",
                       slot.enumeration ? slot.enumeration : "");
    }
}

void wile__check_use(wile__compiler *compiler, const wile_row *row, const wile__use *use)
{
    const char *name = use->callee.name;
    int signature = wile__map_get(&compiler->bindings, WILE_ROW_TAKES, name, strlen(name));
    if (signature >= 0)
        check_arguments(compiler, row, use, &compiler->signatures[signature]);
    const wile_row *need = wile__binding(compiler, WILE_ROW_NEEDS, name);
    wile__payload_need *needs =
        need ? wile__arena_grow(&compiler->spare, compiler->needs, compiler->need_count,
                                &compiler->need_capacity, sizeof *needs)
             : NULL;
    if (!needs)
        return;
    compiler->needs = needs;
    needs[compiler->need_count++] =
        (wile__payload_need){row, need, compiler->state, compiler->transition};
}

/* ---- Payloads ---- */

static bool carries(const wile__compiler *compiler, int event, const wile_row *need)
{
    const wile__event *known = &compiler->chart->events[event];
    const char *type = compiler->event_uses[event].type;
    return known->declared && (int64_t)known->info.payload_size == need->b &&
           (!type || !need->detail || strcmp(type, need->detail) == 0);
}

/* Says why a transition may fire with some other payload, or with none; or returns false. */
static bool may_lack_payload(const wile__compiler *compiler, const wile__payload_need *need,
                             wile__text *why)
{
    const wile_chart *chart = compiler->chart;
    const wile_transition_info *info =
        need->transition < 0 ? NULL : &chart->transitions[need->transition].info;
    if (!info || info->polled || info->eventless || info->wildcard) {
        wile__text_add(why, info && info->wildcard ? "* takes events that have none"
                                                   : "here there may be no event");
        return true;
    }
    for (int event = 0; event < chart->info.event_count; event++) {
        /* A name that is only the start of longer ones, such as "hit" of "hit.fire", never comes.
         */
        bool comes = chart->events[event].declared || compiler->event_uses[event].sent;
        if (comes && wile__listens(chart, info, event) && !carries(compiler, event, need->need)) {
            const wile_event_info *other = &chart->events[event].info;
            wile__text_printf(why, "the event %s carries %s", other->name,
                              other->payload_size ? "another type" : "none");
            return true;
        }
    }
    return false;
}

void wile__check_payload_needs(wile__compiler *compiler)
{
    for (int i = 0; i < compiler->need_count; i++) {
        const wile__payload_need *need = &compiler->needs[i];
        char buffer[256];
        wile__text why = wile__text_fixed(buffer, sizeof buffer);
        if (!may_lack_payload(compiler, need, &why))
            continue;
        compiler->state = need->state;
        compiler->word = need->need->text;
        wile__complain(compiler, WILE_ERROR, need->use,
                       "%s needs a payload of type %s, and %s; call it in a transition on an event "
                       "that has one",
                       need->need->text, need->need->detail ? need->need->detail : "unknown",
                       buffer);
    }
}
