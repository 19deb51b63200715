/* Regions are dashed composites, since PlantUML lets no arrow cross its own dividers. */
#include "listing.h"
#include "scene/captions.h"
#include "scene/theme.h"

#include <string.h>

/* Labels are Creole: doubled signs start a style, and some single ones do at the start of a line.
 */
static bool is_safe(const char *string, const char *at)
{
    bool first = at == string;
    if (*at == '<')
        return !first && (at[1] == ' ' || at[1] == '=');
    if (*at == '&')
        return at[1] != '#';
    if (strchr("\"\\~%$", *at) || (*at == '/' && at[1] == '\'') || (*at == '\'' && at[1] == '/'))
        return false;
    if (strchr("*/_-[{.", *at) && at[1] == *at && (*at != '.' || first))
        return false;
    if (strchr("<> ", *at) && !at[1])
        return false;
    return !first || !strchr("*#=|> '{", *at);
}

static size_t escape(wile__text *out, const char *string, const char *at)
{
    if (is_safe(string, at))
        return wile__words_character(out, at);
    wile__text_printf(out, "<U+%04X>", (unsigned)*at);
    return 1;
}

static void write_arrow(const listing *list, const scene_arrow *arrow, int box)
{
    const char *label = wile__listing_label(list, arrow);
    const char *line = arrow->kind == ARROW_POLLED  ? "-[dashed]->"
                       : arrow->kind == ARROW_TIMED ? "-[dotted]->"
                                                    : "-->";
    wile__listing_indent(list, box);
    wile__text_printf(list->out, "%s %s %s%s",
                      arrow->kind == ARROW_INITIAL ? "[*]" : list->ids[arrow->source], line,
                      list->ids[arrow->target], *label ? " : " : "");
    wile__listing_text(list, label);
    wile__text_add(list->out, "\n");
}

static void write_contents(const listing *list, int box);

static void write_state(const listing *list, int box)
{
    const scene_box *own = &list->view->boxes[box];
    wile__listing_indent(list, own->parent);
    wile__text_add(list->out, "state \"");
    wile__listing_text(list, wile__listing_heading(list, box));
    wile__text_printf(list->out, "\" as %s%s", list->ids[box],
                      own->kind == BOX_CHOICE && !own->first ? " <<choice>>" : "");
    if (own->mark.style)
        wile__text_printf(list->out, " %s", wile__theme(false)->marks[own->mark.style].fill);
    if (wile__scene_is_region(list->view, box))
        wile__text_add(list->out, " ##[dashed]");
    else if (own->kind == BOX_FINAL)
        wile__text_add(list->out, " ##[bold]");
    wile__text_add(list->out, own->first ? " {\n" : "\n");
    if (own->first) {
        write_contents(list, box);
        wile__listing_indent(list, own->parent);
        wile__text_add(list->out, "}\n");
    }
    for (const scene_line *line = own->lines; line; line = line->next) {
        wile__listing_indent(list, own->parent);
        wile__text_printf(list->out, "%s : ", list->ids[box]);
        wile__listing_text(list, wile__listing_line(list, line));
        wile__text_add(list->out, "\n");
    }
}

/* A state lands in the first composite that names it, so initial arrows come after the states. */
static void write_contents(const listing *list, int box)
{
    for (int child = list->view->boxes[box].first; child; child = list->view->boxes[child].next)
        write_state(list, child);
    for (int arrow = list->initials[box]; arrow; arrow = list->next_initial[arrow])
        write_arrow(list, &list->view->arrows[arrow - 1], box);
}

void wile__write_plantuml(listing *list)
{
    if (!wile__listing_open(list, escape, true))
        return;
    wile__text_add(list->out, "@startuml\n  hide empty description\n");
    wile__text_add(list->out, list->options->left_to_right ? "  left to right direction\n" : "");
    write_contents(list, 0);
    for (int index = 0; index < list->view->arrow_count; index++)
        if (list->view->arrows[index].kind != ARROW_INITIAL)
            write_arrow(list, &list->view->arrows[index], 0);
    wile__text_add(list->out, "@enduml\n");
}
