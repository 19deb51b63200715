/* The game's names in C.
 *
 * With WILE_NAMES_ONLY, a row that binds something keeps the words of its macro in `detail`, with
 * semicolons between them. WILE_FIELD(enemy, stats.hp, "hp") keeps "enemy;stats.hp". So the output
 * can say `agent_->stats.hp`, and holds no offset of the machine that wrote it. */
#include "base/number.h"
#include "compile/generator.h"

#include <string.h>

/* The nth of a row's words, or NULL. */
static const char *spelt_word(wile__generator *g, const char *words, int n)
{
    for (; words && n > 0; n--) {
        words = strchr(words, ';');
        words = words ? words + 1 : NULL;
    }
    return words ? wile__arena_string(&g->arena, words, strcspn(words, ";")) : NULL;
}

static wile__c_name c_name_in(wile__generator *g, const wile_row *row)
{
    const char *first = spelt_word(g, row->detail, 0);
    const char *second = spelt_word(g, row->detail, 1);
    if (row->kind == WILE_ROW_GETTER)
        return (wile__c_name){first, .setter = second, .context = spelt_word(g, row->detail, 2)};
    if (row->kind == WILE_ROW_BIND_ACTION || row->kind == WILE_ROW_BIND_GUARD)
        return (wile__c_name){first, .context = second};
    return (wile__c_name){second, .owner = first};
}

static void note_c_name(wile__generator *g, wile_row_kind kind, const char *name, wile__c_name c)
{
    int *index = wile__map_at(&g->c_names, &g->arena, (int)kind, name, strlen(name));
    wile__c_name *spelt =
        wile__arena_grow(&g->arena, g->spelt, g->spelt_count, &g->spelt_capacity, sizeof c);
    g->spelt = spelt ? spelt : g->spelt;
    if (index && spelt && *index < 0)
        spelt[ *index = g->spelt_count++] = c;
}

void wile__find_c_names(wile__generator *g)
{
    const wile__draft *draft = &g->chart->draft;
    int64_t largest_owner = 0;
    for (int node = wile__draft_next(draft, 0); node; node = wile__draft_next(draft, node)) {
        const wile_row *row = &draft->nodes[node].row;
        bool is_function = row->kind == WILE_ROW_BIND_ACTION || row->kind == WILE_ROW_BIND_GUARD;
        if (!wile__row_spells_c(row->kind))
            continue;
        wile__c_name c = c_name_in(g, row);
        if (!c.name && !is_function)
            g->unspelt = row->kind == WILE_ROW_AGENT ? "the brain" : row->text;
        else if (row->kind == WILE_ROW_AGENT)
            g->brain = c;
        else if (c.name && row->text)
            note_c_name(g, is_function ? row->kind : WILE_ROW_FIELD, row->text, c);
        if (row->kind == WILE_ROW_FIELD && row->c > largest_owner) {
            largest_owner = row->c;
            g->agent_type = c.owner;
        }
    }
    g->agent_type = g->brain.owner ? g->brain.owner : g->agent_type;
}

/* A function that no row spells was used in place, as in WILE_DO(roar), under its own name. */
wile__c_name wile__c_name_of(wile__generator *g, wile_row_kind kind, const char *name)
{
    int index = wile__map_get(&g->c_names, (int)kind, name, strlen(name));
    if (index >= 0)
        return g->spelt[index];
    wile__text text = wile__new_text(g);
    if (g->options->is_unbound)
        wile__emit(g, &text, kind == WILE_ROW_BIND_GUARD ? "@_if_" : "@_do_");
    wile__emit_identifier(&text, name);
    wile__c_name c = {.name = wile__keep_text(g, &text)};
    note_c_name(g, kind, name, c);
    return c;
}

const char *wile__file_in_c(const wile__generator *g, const char *file)
{
    const char *root = g->options->root;
    return file && root && strncmp(file, root, strlen(root)) == 0 ? file + strlen(root) : file;
}

/* ---- Declarations ---- */

static void declare_once(wile__generator *g, wile__text *out, wile__map *declared, const char *type,
                         const char *name)
{
    int *seen = name && wile__is_identifier(name)
                    ? wile__map_at(declared, &g->arena, 0, name, strlen(name))
                    : NULL;
    if (seen && *seen < 0) {
        *seen = 1;
        wile__emit(g, out, "%s %s(const wile_call *);\n", type, name);
    }
}

void wile__emit_prototypes(wile__generator *g, wile__text *out)
{
    const wile_chart *chart = g->chart;
    wile__map declared = {0};
    for (int i = 0; i < chart->info.action_count; i++)
        if (chart->actions[i].info.kind == WILE_ACTION_CALL)
            declare_once(
                g, out, &declared, "void",
                wile__c_name_of(g, WILE_ROW_BIND_ACTION, chart->actions[i].info.name).name);
    for (int i = 0; i < chart->predicates.count; i++)
        declare_once(g, out, &declared, "bool",
                     wile__c_name_of(g, WILE_ROW_BIND_GUARD, chart->predicates.items[i]).name);
    for (int i = 0; i < chart->info.variable_count; i++) {
        const wile__variable *field = &chart->variables[i];
        if (field->storage != WILE_BEHIND_GETTER)
            continue;
        wile__c_name c = wile__c_name_of(g, WILE_ROW_FIELD, field->info.name);
        declare_once(g, out, &declared, "double", c.name);
        declare_once(g, out, &declared, "void", field->info.is_read_only ? NULL : c.setter);
    }
}

/* ---- Assertions ---- */

static void begin_assertion(wile__text *out)
{
    wile__text_add(out, "_Static_assert(");
}

static void end_assertion(wile__generator *g, wile__text *out, const char *what, const char *name)
{
    wile__text message = wile__new_text(g);
    wile__emit(g, &message, "%s%.80s has changed since the chart @ was compiled; compile it again",
               what, name);
    wile__text_add(out, ",\n    ");
    wile__emit_literal(out, wile__text_string(&message), message.length);
    wile__text_add(out, ");\n");
    wile__keep_text(g, &message);
}

static void assert_type(wile__text *out, const char *owner, const char *member, wile_type type)
{
    wile__text_printf(out, "WILE_TYPE_OF_(WILE_MEMBER_(%s, %s)) == %d", owner, member, (int)type);
}

/* Its size decides the layout of brains and of the scratch, so a payload's offsets are numbers. */
static void assert_payload(wile__generator *g, wile__text *out, const wile_row *row)
{
    const wile_event_info *event =
        wile_view_event(g->chart, wile_find_event(g->chart, (int)row->a));
    if (!event || !row->detail)
        return;
    begin_assertion(out);
    wile__emit(g, out, "sizeof(%s) == %lu", row->detail, (unsigned long)event->payload_size);
    for (int i = 0; i < event->member_count; i++) {
        const wile_payload_info *member = &event->members[i];
        wile__emit(g, out, " &&\n    offsetof(%s, %s) == %lu && ", row->detail, member->name,
                   (unsigned long)member->offset);
        assert_type(out, row->detail, member->name, member->type);
    }
    end_assertion(g, out, "the payload of ", event->name);
}

void wile__emit_assertions(wile__generator *g, wile__text *out)
{
    const wile_chart *chart = g->chart;
    if (g->brain.name) {
        begin_assertion(out);
        wile__emit(g, out, "sizeof(WILE_MEMBER_(%s, %s)) >= %lu", g->brain.owner, g->brain.name,
                   (unsigned long)chart->info.brain_size);
        end_assertion(g, out, "the size of the brain", "");
    }
    for (int i = 0; i < chart->info.variable_count; i++) {
        const wile__variable *field = &chart->variables[i];
        if (field->storage != WILE_IN_AGENT && field->storage != WILE_IN_WORLD)
            continue;
        wile__c_name c = wile__c_name_of(g, WILE_ROW_FIELD, field->info.name);
        begin_assertion(out);
        assert_type(out, c.owner, c.name, field->info.type);
        end_assertion(g, out, "the type of the field ", field->info.name);
    }
    const wile__draft *draft = &chart->draft;
    for (int node = wile__draft_next(draft, 0); node; node = wile__draft_next(draft, node))
        if (draft->nodes[node].row.kind == WILE_ROW_EVENT && !g->options->is_unbound)
            assert_payload(g, out, &draft->nodes[node].row);
}
