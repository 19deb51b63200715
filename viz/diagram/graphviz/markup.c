#include "markup.h"

#include "scene/captions.h"
#include "scene/wrap.h"

#include <string.h>

enum { LEGEND_COLUMNS = 48 };

typedef struct pen {
    const char *color;
    int size, columns;
    const char *tag;    /* "b", "i", "s" or NULL */
    const char *indent; /* for continued lines; they are centred if this is NULL */
    bool wraps_evenly;
} pen;

static void add_escaped(wile__text *text, const char *string, size_t length)
{
    for (size_t at = 0; at < length;) {
        static const char special[] = "&<>\\";
        static const char *const written[] = {"&amp;", "&lt;", "&gt;", "\\\\"};
        const char *found = strchr(special, string[at]);
        if (found)
            wile__text_add(text, written[found - special]);
        at += found ? 1 : wile__words_character(text, string + at);
    }
}

static void add_text(wile__text *text, pen style, const char *sign, const char *string)
{
    wile__text_printf(text, "<font point-size=\"%d\" color=\"%s\">", style.size, style.color);
    if (style.tag)
        wile__text_printf(text, "<%s>", style.tag);
    wile__text_add(text, sign);
    /* Graphviz refuses a font with no text in it. */
    if (!string[strspn(string, " \t\r\n")])
        string = "\xC2\xA0";
    int columns = style.wraps_evenly ? wile__wrap_width(string, style.columns) : style.columns;
    for (int row = 1; *string; row++) {
        size_t length = style.wraps_evenly ? wile__wrap_evenly(string, columns)
                                           : wile__wrap_strictly(string, columns);
        add_escaped(text, string, length);
        string += length + (string[length] == ' ');
        if (*string && row == MOST_ROWS_IN_A_TEXT) {
            wile__text_add(text, " ...");
            break;
        }
        if (*string)
            wile__text_printf(text, "<br/>%s", style.indent ? style.indent : "");
    }
    if (style.tag)
        wile__text_printf(text, "</%s>", style.tag);
    wile__text_add(text, "</font>");
}

static void add_row(wile__text *text, pen style, const char *sign, const char *string)
{
    wile__text_add(text, style.indent ? "<tr><td align=\"left\" balign=\"left\">" : "<tr><td>");
    add_text(text, style, sign, string);
    wile__text_add(text, "</td></tr>");
}

static void open_table(wile__text *text, int padding)
{
    wile__text_printf(text, "<table border=\"0\" cellspacing=\"0\" cellpadding=\"%d\">", padding);
}

static const char *ink_for(const theme *colors, wile_viz_style style, const char *usual)
{
    return style ? colors->marks[style].ink : usual;
}

static void add_lines(wile__text *text, const markup_style *look, const scene_line *line,
                      const char *ink)
{
    open_table(text, look->is_placed ? 0 : 1);
    for (int count = 0; line && count < MOST_LINES_IN_A_BOX; line = line->next, count++) {
        pen style = {ink_for(look->colors, line->style, ink),      9,     look->line_columns,
                     line->style == WILE_VIZ_REMOVED ? "s" : NULL, "   ", look->is_placed};
        wile__text_add(text, "<tr><td align=\"left\" balign=\"left\"");
        /* Only a cell with a target and a tooltip, or a link, keeps its id in SVG. */
        if (line->transition >= 0)
            wile__text_printf(text, " id=\"t%d\" target=\"_self\" tooltip=\"leaves no state\"",
                              line->transition);
        wile__text_add(text, ">");
        add_text(text, style, wile__style_sign(line->style), line->text);
        wile__text_add(text, "</td></tr>");
    }
    int left = 0;
    for (; line; line = line->next)
        left++;
    char buffer[32];
    wile__text more = wile__text_fixed(buffer, sizeof buffer);
    wile__text_printf(&more, "and %d more", left);
    if (left)
        add_row(text, (pen){ink, 9, look->line_columns, "i", "", false}, "", buffer);
    wile__text_add(text, "</table>");
}

bool wile__markup_is_bare(const scene_box *box)
{
    return wile__box_is_history(box) && !box->mark.note &&
           (strcmp(box->name, "(history)") == 0 || strcmp(box->name, "(deep history)") == 0);
}

static void add_remarks(wile__text *text, const scene_box *box)
{
    wile__text_add(text, box->kind == BOX_PARALLEL ? "parallel"
                         : box->is_sequence        ? "sequence"
                                                   : "");
    if (box->folded) {
        wile__words_separate(text, ", ");
        wile__text_printf(text, "%d state%s folded", box->folded, box->folded == 1 ? "" : "s");
    }
}

static void add_heading(wile__text *text, const markup_style *look, const scene_box *box, pen name,
                        pen small)
{
    const char *sign = wile__style_sign(box->mark.style);
    char buffer[64];
    wile__text remark = wile__text_fixed(buffer, sizeof buffer);
    add_remarks(&remark, box);
    open_table(text, 0);
    if (wile__box_is_history(box)) {
        add_row(text, name, wile__markup_is_bare(box) ? "" : sign,
                box->kind == BOX_HISTORY ? "H" : "H*");
        if (!wile__markup_is_bare(box))
            add_row(text, (pen){.color = small.color, .size = 9, .columns = NAME_COLUMNS}, "",
                    box->name);
    } else if (look->is_placed && box->first && remark.length) {
        /* A title is kept low, since the whole state must grow with it. */
        wile__text_add(text, "<tr><td align=\"left\">");
        add_text(text, name, sign, box->name);
        add_text(text, small, " ", "");
        add_text(text, small, "", buffer);
        wile__text_add(text, "</td></tr>");
        wile__text_clear(&remark);
    } else {
        add_row(text, name, sign, box->name);
    }
    if (remark.length)
        add_row(text, small, "", buffer);
    if (box->mark.note && *box->mark.note)
        add_row(text, small, "", box->mark.note);
    wile__text_add(text, "</table>");
}

void wile__markup_box(wile__text *text, const markup_style *look, const scene *view, int box)
{
    const theme *colors = look->colors;
    const scene_box *own = &view->boxes[box];
    bool on_dark = own->kind == BOX_FINAL && !own->mark.style;
    bool is_small = own->kind == BOX_CHOICE || wile__box_is_history(own);
    const char *align = own->first ? "" : NULL;
    pen name = {on_dark ? colors->final_ink : colors->ink,
                is_small ? 10 : 12,
                NAME_COLUMNS,
                own->kind == BOX_ANY ? "i" : "b",
                align,
                false};
    pen small = {on_dark ? colors->final_ink : colors->faint_ink,
                 9,
                 look->line_columns,
                 "i",
                 align,
                 look->is_placed};
    if (own->first)
        name.color = ink_for(colors, own->mark.style, name.color);
    int padding = is_small && !own->first ? 1 : own->first || look->is_placed ? 2 : 5;
    wile__text_printf(text,
                      "<table border=\"0\" cellspacing=\"0\" cellpadding=\"%d\" color=\"%s\">",
                      padding, on_dark ? colors->final_ink : colors->composite_border);
    wile__text_add(text, own->first ? "<tr><td align=\"left\">" : "<tr><td>");
    add_heading(text, look, own, name, small);
    wile__text_add(text, "</td></tr>");
    if (own->lines) {
        wile__text_add(text, "<hr/><tr><td align=\"left\">");
        add_lines(text, look, own->lines, small.color);
        wile__text_add(text, "</td></tr>");
    }
    wile__text_add(text, "</table>");
}

void wile__markup_arrow(wile__text *text, const markup_style *look, const scene_arrow *arrow,
                        bool is_divided)
{
    const theme *colors = look->colors;
    wile_viz_style style = arrow->mark.style;
    pen main = {ink_for(colors, style, colors->ink),    10,   look->label_columns,
                style == WILE_VIZ_REMOVED ? "s" : NULL, NULL, look->is_placed};
    pen small = {ink_for(colors, style, colors->faint_ink),
                 9,
                 look->label_columns,
                 "i",
                 NULL,
                 look->is_placed};
    open_table(text, look->is_placed ? 0 : 3);
    if (is_divided)
        wile__text_printf(text,
                          "<tr><td height=\"1\"></td></tr><tr><td height=\"1\" bgcolor=\"%s\"></td>"
                          "</tr><tr><td height=\"1\"></td></tr>",
                          colors->divider);
    wile__text_add(text, "<tr><td>");
    open_table(text, 0);
    if (*arrow->text || (!*arrow->detail && !arrow->mark.note))
        add_row(text, main, wile__style_sign(style), arrow->text);
    if (*arrow->detail)
        add_row(text, small, "", arrow->detail);
    if (arrow->mark.note)
        add_row(text, small, "", arrow->mark.note);
    wile__text_add(text, "</table></td></tr></table>");
}

/* ---- The legend ---- */

static void add_meaning(wile__text *text, const theme *colors, const char *meaning)
{
    wile__text_add(text, "</td><td align=\"left\">");
    add_text(text, (pen){colors->faint_ink, 9, LEGEND_COLUMNS, NULL, "", false}, "", meaning);
    wile__text_add(text, "</td></tr>");
}

/* Made of characters, since a dashed cell crashes the JSON output of Graphviz 2. */
static void add_sample_line(wile__text *text, const theme *colors, const arrow_look *look)
{
    wile__text_add(text, "<tr><td>");
    add_text(text, (pen){colors->line, 10, LEGEND_COLUMNS, NULL, NULL, false}, "", look->sample);
    add_meaning(text, colors, look->meaning);
}

static void add_sample(wile__text *text, const theme *colors, struct theme_mark look,
                       const char *sign, const char *meaning)
{
    wile__text_printf(text, "<tr><td border=\"1\" color=\"%s\" bgcolor=\"%s\">", look.ink,
                      look.fill);
    add_text(text, (pen){look.ink, 9, LEGEND_COLUMNS, "b", NULL, false}, "", sign);
    add_meaning(text, colors, meaning);
}

void wile__markup_legend(wile__text *text, const markup_style *look, const scene *view)
{
    const theme *colors = look->colors;
    static const char *const marks[STYLE_COUNT] = {NULL,    "active",  "covered", "never reached",
                                                   "added", "removed", "changed"};
    unsigned styles = 0;
    unsigned kinds = 0;
    for (int box = 1; box < view->box_count; box++) {
        kinds |= 1U << view->boxes[box].kind;
        styles |= 1U << view->boxes[box].mark.style;
        for (const scene_line *line = view->boxes[box].lines; line; line = line->next)
            styles |= 1U << line->style;
    }
    for (int arrow = 0; arrow < view->arrow_count; arrow++)
        styles |= 1U << view->arrows[arrow].mark.style;
    wile__text_printf(text,
                      "<table border=\"1\" color=\"%s\" cellborder=\"0\" cellspacing=\"4\" "
                      "cellpadding=\"1\"><tr><td>",
                      colors->composite_border);
    add_text(text, (pen){colors->ink, 9, LEGEND_COLUMNS, "b", NULL, false}, "", "Legend");
    add_meaning(text, colors, "event [guard] / action");
    for (arrow_kind kind = ARROW_EVENT; wile__arrow_look(kind)->meaning; kind++)
        add_sample_line(text, colors, wile__arrow_look(kind));
    struct theme_mark plain = {colors->leaf_border, colors->leaf};
    if (kinds & 1U << BOX_HISTORY)
        add_sample(text, colors, plain, "H", "resumes the last child");
    if (kinds & 1U << BOX_DEEP_HISTORY)
        add_sample(text, colors, plain, "H*", "resumes the last leaves");
    if (kinds & 1U << BOX_FINAL)
        add_sample(text, colors, (struct theme_mark){colors->final, colors->final}, "",
                   "final state");
    for (wile_viz_style style = WILE_VIZ_ACTIVE; style <= WILE_VIZ_CHANGED; style++)
        if (styles & 1U << style)
            add_sample(text, colors, colors->marks[style], wile__style_sign(style), marks[style]);
    wile__text_add(text, "</table>");
}
