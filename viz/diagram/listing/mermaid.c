#include "listing.h"
#include "scene/captions.h"
#include "scene/theme.h"

#include <string.h>

/* Mermaid reads labels as Markdown and as HTML, and finds some of its keywords anywhere in a line.
 */
static bool is_safe(const char *string, const char *at)
{
    bool first = at == string;
    if (wile__listing_is_alphanumeric(*at))
        return (*at | 0x20) != 'n' || at - string < 8 || (at[-1] | 0x20) != 'o' || at[1] != ' ' ||
               (at[-8] | 0x20) != 'd';
    switch (*at) {
    case '_':
        return !first && wile__listing_is_alphanumeric(at[-1]) &&
               wile__listing_is_alphanumeric(at[1]);
    case '(':
        return first || at[-1] != ']';
    case '[':
        return at[1] != '[';
    case '.':
    case ')':
        return at[1] != ' ' || strspn(string, "0123456789") != (size_t)(at - string);
    case ' ':
    case '+':
    case '-':
        return !first;
    default:
        return (unsigned char)*at >= 0x7F || *at < ' ' || strchr("],/=!?'|", *at);
    }
}

static size_t escape(wile__text *out, const char *string, const char *at)
{
    if (is_safe(string, at))
        return wile__words_character(out, at);
    const char *name = *at == '<' ? "#lt;" : *at == '>' ? "#gt;" : *at == '&' ? "#amp;" : NULL;
    if (name)
        wile__text_add(out, name);
    else
        wile__text_printf(out, "#%d;", *at);
    return 1;
}

static void write_arrow(const listing *list, const scene_arrow *arrow, int box)
{
    const char *label = wile__listing_label(list, arrow);
    wile__listing_indent(list, box);
    wile__text_printf(list->out, "%s --> %s%s",
                      arrow->kind == ARROW_INITIAL ? "[*]" : list->ids[arrow->source],
                      list->ids[arrow->target], *label ? " : " : "");
    wile__listing_text(list, label);
    wile__text_add(list->out, "\n");
}

static bool is_loop_on(const scene_arrow *arrow, int box)
{
    return arrow->kind != ARROW_INITIAL && arrow->source == box && arrow->target == box;
}

/* Mermaid 11 draws only the last loop of a state, so one loop carries the labels of all. */
static void write_loops(const listing *list, int first)
{
    const scene *view = list->view;
    int box = view->arrows[first].source;
    const char *separator = " : ";
    wile__text_printf(list->out, "  %s --> %s", list->ids[box], list->ids[box]);
    for (int index = first; index < view->arrow_count; index++) {
        if (!is_loop_on(&view->arrows[index], box))
            continue;
        const char *label = wile__listing_label(list, &view->arrows[index]);
        if (*label) {
            wile__text_add(list->out, separator);
            wile__listing_text(list, label);
            separator = "<br/>";
        }
    }
    wile__text_add(list->out, "\n");
}

static void write_transitions(const listing *list)
{
    const scene *view = list->view;
    bool *has_loop = WILE_NEW(&view->store->arena, bool, view->box_count);
    for (int index = 0; has_loop && index < view->arrow_count; index++) {
        const scene_arrow *arrow = &view->arrows[index];
        if (is_loop_on(arrow, arrow->source)) {
            if (!has_loop[arrow->source])
                write_loops(list, index);
            has_loop[arrow->source] = true;
        } else if (arrow->kind != ARROW_INITIAL) {
            write_arrow(list, arrow, 0);
        }
    }
}

/* A composite can have no description, so its lines are a note. */
static void write_lines(const listing *list, int box)
{
    const scene_box *own = &list->view->boxes[box];
    bool as_note = own->first || own->kind == BOX_CHOICE;
    for (const scene_line *line = own->lines; line; line = line->next) {
        if (line == own->lines || !as_note) {
            wile__listing_indent(list, own->parent);
            wile__text_printf(list->out, "%s%s : ", as_note ? "note left of " : "", list->ids[box]);
        }
        wile__listing_text(list, wile__listing_line(list, line));
        wile__text_add(list->out, as_note && line->next ? "<br/>" : "\n");
    }
}

static void write_contents(const listing *list, int box);

static void write_state(const listing *list, int box)
{
    const scene_box *own = &list->view->boxes[box];
    wile__listing_indent(list, own->parent);
    if (own->kind == BOX_CHOICE && !own->first) {
        wile__text_printf(list->out, "state %s <<choice>>\n", list->ids[box]);
    } else {
        wile__text_add(list->out, "state \"");
        wile__listing_text(list, wile__listing_heading(list, box));
        wile__text_printf(list->out, "\" as %s%s\n", list->ids[box], own->first ? " {" : "");
    }
    if (own->first) {
        write_contents(list, box);
        wile__listing_indent(list, own->parent);
        wile__text_add(list->out, "}\n");
    }
    write_lines(list, box);
    if (own->kind == BOX_FINAL) {
        wile__listing_indent(list, own->parent);
        wile__text_printf(list->out, "%s --> [*]\n", list->ids[box]);
    }
}

/* A state lands in the last composite that names it, so initial arrows come before the states. */
static void write_contents(const listing *list, int box)
{
    for (int arrow = list->initials[box]; arrow; arrow = list->next_initial[arrow])
        write_arrow(list, &list->view->arrows[arrow - 1], box);
    int regions = 0;
    for (int child = list->view->boxes[box].first; child; child = list->view->boxes[child].next) {
        if (wile__scene_is_region(list->view, child) && regions++) {
            wile__listing_indent(list, box);
            wile__text_add(list->out, "--\n");
        }
        write_state(list, child);
    }
}

static void write_marks(const listing *list)
{
    for (int box = 1; box < list->view->box_count; box++) {
        wile_viz_style style = list->view->boxes[box].mark.style;
        const struct theme_mark *look = &wile__theme(false)->marks[style];
        if (style)
            wile__text_printf(list->out, "  style %s fill:%s,stroke:%s\n", list->ids[box],
                              look->fill, look->ink);
    }
}

void wile__write_mermaid(listing *list)
{
    if (!wile__listing_open(list, escape, true))
        return;
    wile__text_printf(list->out, "stateDiagram-v2\n  direction %s\n",
                      list->options->left_to_right ? "LR" : "TB");
    write_contents(list, 0);
    write_transitions(list);
    write_marks(list);
}
