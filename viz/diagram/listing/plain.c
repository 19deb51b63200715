/* DOT with no scaffolding. It is written directly, since cgraph would spread a statement over
 * several lines. A composite is a cluster, and a node in it takes its arrows. */
#include "listing.h"
#include "scene/captions.h"
#include "scene/theme.h"

#include <string.h>

static size_t escape(wile__text *out, const char *string, const char *at)
{
    /* Graphviz 2 reads no more than 16 KB between quotes or backslashes. */
    if (at - string >= 2048 && (at - string) % 2048 < 4)
        wile__text_add(out, "\" + \"");
    if (*at == '"' || *at == '\\')
        wile__text_add(out, "\\");
    size_t length = wile__words_character(out, at);
    bool could_be_entity =
        *at == '&' && (at[1] == '#' || wile__listing_is_alphanumeric(at[1])) && strchr(at, ';');
    wile__text_add(out, could_be_entity ? "amp;" : "");
    return length;
}

static void add_quoted(const listing *list, const char *before, const char *string,
                       const char *after)
{
    wile__text_printf(list->out, "\"%s", before);
    wile__listing_text(list, string);
    wile__text_printf(list->out, "%s\"", after);
}

/* No id holds a lone backslash, so no state has this one. */
static void add_start(const listing *list, int box)
{
    add_quoted(list, "", list->ids[box], "\\ start");
}

/* `opened` says whether the list of attributes has begun. */
static void add_attribute(const listing *list, bool *opened, const char *name)
{
    wile__text_printf(list->out, "%s%s", *opened ? ", " : " [", name);
    *opened = true;
}

static void end_statement(const listing *list, bool opened, wile_viz_style style)
{
    if (style) {
        add_attribute(list, &opened, "penwidth=2, color=");
        add_quoted(list, "", wile__theme(false)->marks[style].ink, "");
    }
    wile__text_add(list->out, opened ? "]\n" : "\n");
}

static void write_node(const listing *list, int box)
{
    static const char *const shapes[BOX_REST + 1] = {
        [BOX_FINAL] = "peripheries=2", [BOX_CHOICE] = "shape=diamond, style=solid",
        [BOX_HISTORY] = "shape=oval",  [BOX_DEEP_HISTORY] = "shape=oval",
        [BOX_ANY] = "style=dashed",    [BOX_REST] = "style=dashed"};
    const scene_box *own = &list->view->boxes[box];
    const char *heading = wile__listing_heading(list, box);
    const char *shape = own->first ? "shape=tab, style=solid" : shapes[own->kind];
    bool opened = false;
    wile__listing_indent(list, own->first ? box : own->parent);
    add_quoted(list, "", list->ids[box], "");
    /* Graphviz takes a name that starts with a per cent sign for one of its own. */
    if (own->lines || strcmp(heading, list->ids[box]) != 0 || strpbrk(heading, "%\\&")) {
        add_attribute(list, &opened, "label=\"");
        wile__listing_text(list, heading);
        for (const scene_line *line = own->lines; line; line = line->next) {
            wile__text_add(list->out, "\\n");
            wile__listing_text(list, wile__listing_line(list, line));
        }
        wile__text_add(list->out, "\"");
    }
    if (shape)
        add_attribute(list, &opened, shape);
    end_statement(list, opened, own->mark.style);
}

static void write_contents(const listing *list, int box)
{
    if (list->initials[box]) {
        wile__listing_indent(list, box);
        add_start(list, box);
        wile__text_add(list->out, " [shape=point]\n");
    }
    for (int child = list->view->boxes[box].first; child; child = list->view->boxes[child].next) {
        if (!list->view->boxes[child].first) {
            write_node(list, child);
            continue;
        }
        wile__listing_indent(list, box);
        wile__text_add(list->out, "subgraph ");
        add_quoted(list, "cluster ", list->ids[child], "");
        wile__text_add(list->out, " {\n");
        write_node(list, child);
        write_contents(list, child);
        wile__listing_indent(list, box);
        wile__text_add(list->out, "}\n");
    }
}

/* Writes an arrow with its forks, and returns how many that was. */
static int write_arrow(const listing *list, int index)
{
    const scene_arrow *arrow = &list->view->arrows[index];
    int count = 1;
    while (index + count < list->view->arrow_count && arrow[count].is_fork)
        count++;
    wile__text_add(list->out, "  ");
    if (arrow->kind == ARROW_INITIAL)
        add_start(list, arrow->source);
    else
        add_quoted(list, "", list->ids[arrow->source], "");
    wile__text_add(list->out, count > 1 ? " -> {" : " -> ");
    for (int i = 0; i < count; i++) {
        wile__text_add(list->out, i ? " " : "");
        add_quoted(list, "", list->ids[arrow[i].target], "");
    }
    wile__text_add(list->out, count > 1 ? "}" : "");
    bool opened = false;
    const char *label = wile__listing_label(list, arrow);
    if (*label) {
        add_attribute(list, &opened, "label=");
        add_quoted(list, "", label, "");
    }
    if (arrow->kind == ARROW_POLLED || arrow->kind == ARROW_TIMED) {
        add_attribute(list, &opened, "style=");
        wile__text_add(list->out, wile__arrow_look(arrow->kind)->line);
    }
    end_statement(list, opened, arrow->mark.style);
    return count;
}

void wile__write_plain(listing *list)
{
    if (!wile__listing_open(list, escape, false))
        return;
    wile__text_add(list->out, "digraph chart {\n");
    wile__text_add(list->out, list->options->left_to_right ? "  rankdir=LR\n" : "");
    wile__text_add(list->out, "  node [shape=box, style=rounded]\n");
    write_contents(list, 0);
    for (int index = 0; index < list->view->arrow_count;)
        index += write_arrow(list, index);
    wile__text_add(list->out, "}\n");
}
