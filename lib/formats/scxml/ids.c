#include "formats/scxml/ids.h"

#include "chart/kinds.h"
#include "formats/scxml/tags.h"

#include <string.h>

enum { LONGEST_STEM = 48, ID_ROOM = 2 * LONGEST_STEM + 32 };

/* Owners of a word, other than one state. */
enum { NOBODY = -1, SHARED = -2, NOT_A_STATE = -3 };

/* Scopes in the map of words. */
enum { OWNER, LAST_SUFFIX };

/* The length of a character that an XML name may hold here, or 0. Colons are for prefixes. */
static size_t name_character(const char *at, bool is_first)
{
    static const struct {
        uint32_t least, most;
        bool may_start;
    } ranges[] = {{'a', 'z', true},      {'A', 'Z', true},     {'_', '_', true},
                  {'0', '9', false},     {'-', '.', false},    {0xB7, 0xB7, false},
                  {0xC0, 0xD6, true},    {0xD8, 0xF6, true},   {0xF8, 0x2FF, true},
                  {0x300, 0x36F, false}, {0x370, 0x37D, true}, {0x37F, 0x1FFF, true},
                  {0x3041, 0xD7FF, true}};
    size_t length = wile__utf8_length(at);
    uint32_t code = length ? wile__code_point(at, length) : 0;
    for (size_t i = 0; i < WILE_COUNT(ranges); i++) {
        if (code >= ranges[i].least && code <= ranges[i].most)
            return ranges[i].may_start || !is_first ? length : 0;
    }
    return 0;
}

bool wile__is_valid_id(const char *id)
{
    const char *at = id;
    for (size_t length = 0; (length = name_character(at, at == id)) > 0;)
        at += length;
    return at != id && !*at;
}

static void claim(wile__map *map, wile__arena *arena, const char *word, int state)
{
    int *owner = word ? wile__map_at(map, arena, OWNER, word, strlen(word)) : NULL;
    if (owner)
        *owner = *owner == NOBODY || *owner == state ? state : SHARED;
}

static bool can_keep(const wile__ids *ids, const char *word, int state)
{
    return word && wile__is_valid_id(word) &&
           wile__map_get(&ids->words, OWNER, word, strlen(word)) == state;
}

/* Each run of other characters becomes an underscore. So do dots, which would make one completion
 * event match another. */
static void add_stem(wile__text *id, const char *name)
{
    size_t start = id->length;
    bool gap = true;
    while (*name && id->length - start < LONGEST_STEM) {
        size_t length = *name == '.' ? 0 : name_character(name, false);
        if (length && (id->length ? gap : !name_character(name, true)))
            wile__text_add(id, "_");
        wile__text_append(id, name, length);
        gap = !length;
        name += length ? length : 1;
    }
}

/* A send must not be given the name in some cancel, which would then cancel it. */
static bool is_taken(const wile__ids *ids, const wile__text *id, int owner)
{
    return wile__map_get(&ids->words, OWNER, id->bytes, id->length) != NOBODY ||
           (owner == NOT_A_STATE &&
            wile__map_get(&ids->cancelled, OWNER, id->bytes, id->length) != NOBODY);
}

/* Claims the id, or if that is taken the first free one of id_2, id_3 and so on. */
static const char *claim_unused(wile__ids *ids, wile__arena *arena, wile__text *id, int owner)
{
    const char *stem = wile__arena_string(arena, id->bytes, id->length);
    int *suffix = stem ? wile__map_at(&ids->words, arena, LAST_SUFFIX, stem, id->length) : NULL;
    while (suffix && is_taken(ids, id, owner)) {
        *suffix = *suffix < 0 ? 2 : *suffix + 1;
        wile__text_clear(id);
        wile__text_printf(id, "%s_%d", stem, *suffix);
    }
    const char *kept = wile__arena_string(arena, id->bytes, id->length);
    claim(&ids->words, arena, kept, owner);
    return kept;
}

/* From the parent's name and its own, so that an edit elsewhere seldom changes it. */
static const char *invent(wile__ids *ids, wile__arena *arena, const wile_chart *chart, int state,
                          int owner)
{
    const wile_state_info *info = wile_view_state(chart, state);
    char id[ID_ROOM];
    wile__text text = wile__text_fixed(id, sizeof id);
    if (wile__map_get(&ids->words, OWNER, info->name, strlen(info->name)) == SHARED ||
        wile__is_history_kind(info->kind))
        add_stem(&text, info->parent ? wile_view_state(chart, info->parent)->name : "top");
    add_stem(&text, info->name);
    wile__text_add(&text, text.length ? "" : "state");
    return claim_unused(ids, arena, &text, owner);
}

/* A state with no row that is written all the same: version 1 spells out implicit histories. */
static bool is_spelt_out(const wile__written *written, int state, int version)
{
    return version == 1 && wile__is_implicit_history(written, state);
}

/* A state's row owns words by its index. A state with no row does so by a number past the rows. */
static void claim_names(wile__ids *ids, wile__arena *arena, const wile__written *written)
{
    const wile_chart *chart = written->chart;
    for (int i = 0; i < wile_view_chart(chart)->variable_count; i++)
        if (wile_view_variable(chart, i)->state < 0)
            claim(&ids->words, arena, wile_view_variable(chart, i)->name, NOT_A_STATE);
    for (int state = 1; state < wile_view_chart(chart)->state_count; state++)
        if (wile__is_implicit_history(written, state))
            claim(&ids->words, arena, wile_view_state(chart, state)->name, written->count + state);
    for (int i = 1; i < written->count; i++) {
        if (wile__is_state_row(written->rows[i].kind)) {
            claim(&ids->words, arena, written->rows[i].text, i);
            claim(&ids->words, arena, written->rows[i].detail, i);
        }
    }
    for (int i = 0; i < wile_view_chart(chart)->action_count; i++) {
        const wile_action_info *action = wile_view_action(chart, i);
        if (action->kind == WILE_ACTION_CANCEL)
            claim(&ids->cancelled, arena, action->name, NOT_A_STATE);
    }
}

static const char *id_of_state(wile__ids *ids, wile__arena *arena, const wile__written *written,
                               int state, int version)
{
    const wile_state_info *info = wile_view_state(written->chart, state);
    int row = written->row_of_state[state];
    int owner = row ? row : written->count + state;
    if (!row && !is_spelt_out(written, state, version))
        return NULL;
    if (can_keep(ids, info->alias, owner))
        return info->alias;
    if (info->alias && version > 1)
        return NULL;
    claim(&ids->lost_aliases, arena, info->alias, owner);
    return can_keep(ids, info->name, owner) ? info->name
                                            : invent(ids, arena, written->chart, state, owner);
}

bool wile__ids_assign(wile__ids *ids, wile__arena *arena, const wile__written *written, int version)
{
    int count = wile_view_chart(written->chart)->state_count;
    ids->of_state = WILE_NEW(arena, const char *, count);
    ids->of_row = WILE_NEW(arena, const char *, written->count);
    claim_names(ids, arena, written);
    for (int state = 1; state < count && !arena->failed; state++)
        ids->of_state[state] = id_of_state(ids, arena, written, state, version);
    for (int i = 1; i < written->count && !arena->failed; i++) {
        const wile_row *row = &written->rows[i];
        if (!wile__is_state_row(row->kind))
            continue;
        const char *word = row->detail ? row->detail : row->text;
        if (written->state_of_row[i] != WILE_UNPLACED)
            ids->of_row[i] = ids->of_state[written->state_of_row[i]];
        else if (can_keep(ids, word, i))
            ids->of_row[i] = word;
        claim(&ids->given, arena, ids->of_row[i], i);
    }
    return !arena->failed;
}

const char *wile__ids_for_send(wile__ids *ids, wile__arena *arena, const char *name)
{
    if (can_keep(ids, name, NOBODY)) {
        claim(&ids->words, arena, name, NOT_A_STATE);
        return name;
    }
    char id[ID_ROOM];
    wile__text text = wile__text_fixed(id, sizeof id);
    add_stem(&text, name);
    wile__text_add(&text, text.length ? "" : "send");
    return claim_unused(ids, arena, &text, NOT_A_STATE);
}

/* A chart's name is an XML token, which unlike an id may start with a digit. */
const char *wile__ids_for_chart(wile__arena *arena, const char *name)
{
    const char *at = name;
    for (size_t length = 0; (length = name_character(at, false)) > 0;)
        at += length;
    if (!*at)
        return name;
    char id[ID_ROOM];
    wile__text text = wile__text_fixed(id, sizeof id);
    add_stem(&text, name);
    wile__text_add(&text, text.length ? "" : "chart");
    return wile__arena_string(arena, id, text.length);
}
