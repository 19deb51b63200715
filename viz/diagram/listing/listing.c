#include "listing.h"

#include "base/map.h"
#include "scene/captions.h"

#include <string.h>

bool wile__listing_is_alphanumeric(char c)
{
    return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/* The prefix keeps a name from being one of the format's keywords. */
static void add_as_word(wile__text *text, const char *label)
{
    bool lost = false;
    wile__text_add(text, "s_");
    for (const char *at = label; *at; at++) {
        if (wile__listing_is_alphanumeric(*at))
            wile__text_append(text, at, 1);
        else if ((unsigned char)*at < 0x80)
            wile__text_add(text, "_");
        else
            lost = true;
    }
    if (lost)
        wile__text_printf(text, "%08x", (unsigned)wile__crc32(0, label, strlen(label)));
}

static const char *unique_id(const listing *list, wile__map *taken, const char *label,
                             bool as_words)
{
    scene_store *store = list->view->store;
    if (as_words)
        add_as_word(&store->scratch, label);
    for (const char *at = label; *at && !as_words;)
        at += wile__words_character(&store->scratch, at);
    for (const char *id = wile__store_keep(store);;) {
        int *uses = wile__map_at(taken, &store->arena, 0, id, strlen(id));
        if (!uses || ++*uses == 0 || wile__store_failed(store))
            return id;
        wile__text_printf(&store->scratch, "%s_%d", id, *uses + 1);
        id = wile__store_keep(store);
    }
}

bool wile__listing_open(listing *list, listing_escape_fn *escape, bool as_words)
{
    const scene *view = list->view;
    wile__arena *arena = &view->store->arena;
    list->escape = escape;
    list->ids = WILE_NEW(arena, const char *, view->box_count);
    list->initials = WILE_NEW(arena, int, view->box_count);
    list->next_initial = WILE_NEW(arena, int, view->arrow_count + 1);
    if (!list->ids || !list->initials || !list->next_initial)
        return false;
    wile__map taken = {0};
    for (int box = 0; box < view->box_count; box++)
        list->ids[box] = unique_id(list, &taken, view->boxes[box].label, as_words);
    for (int arrow = view->arrow_count; arrow > 0; arrow--) {
        int *first = &list->initials[view->arrows[arrow - 1].source];
        if (view->arrows[arrow - 1].kind == ARROW_INITIAL) {
            list->next_initial[arrow] = *first;
            *first = arrow;
        }
    }
    return true;
}

void wile__listing_text(const listing *list, const char *string)
{
    for (const char *at = string; *at;)
        at += list->escape(list->out, string, at);
}

void wile__listing_indent(const listing *list, int box)
{
    wile__text_printf(list->out, "%*s", 2 * list->view->boxes[box].depth + 2, "");
}

static void add_aside(wile__text *text, const char *aside)
{
    if (aside && *aside)
        wile__text_printf(text, "%s(%s)", text->length ? " " : "", aside);
}

const char *wile__listing_heading(const listing *list, int box)
{
    const scene_box *own = &list->view->boxes[box];
    wile__text *text = &list->view->store->scratch;
    wile__text_add(text, wile__style_sign(own->mark.style));
    if (wile__box_is_history(own))
        wile__text_add(text, own->kind == BOX_HISTORY ? "H " : "H* ");
    wile__text_add(text, own->name);
    add_aside(text, own->kind == BOX_PARALLEL ? "parallel" : own->is_sequence ? "sequence" : NULL);
    if (own->folded)
        wile__text_printf(text, " (%d folded)", own->folded);
    add_aside(text, own->mark.note);
    return wile__store_keep(list->view->store);
}

const char *wile__listing_line(const listing *list, const scene_line *line)
{
    wile__text_printf(&list->view->store->scratch, "%s%s", wile__style_sign(line->style),
                      line->text);
    return wile__store_keep(list->view->store);
}

const char *wile__listing_label(const listing *list, const scene_arrow *arrow)
{
    wile__text *text = &list->view->store->scratch;
    wile__text_printf(text, "%s%s", wile__style_sign(arrow->mark.style), arrow->text);
    add_aside(text, arrow->detail);
    add_aside(text, arrow->mark.note);
    return wile__store_keep(list->view->store);
}
