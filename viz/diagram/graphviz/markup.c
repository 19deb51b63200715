#include "markup.h"

#include "scene/captions.h"

#include <string.h>

enum {
    NAME_COLUMNS = 64,
    LINE_COLUMNS = 48,
    LABEL_COLUMNS = 40,
    /* Past these a node would be larger than Graphviz can place. */
    MOST_ROWS_IN_A_TEXT = 40,
    MOST_LINES_IN_A_BOX = 60
};

typedef struct pen {
    const char *color;
    int size, columns;
    const char *tag;    /* "b", "i", "s" or NULL */
    const char *indent; /* for continued lines; they are centred if this is NULL */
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
    for (int row = 1; *string; row++) {
        size_t length = wile__words_wrap(string, style.columns);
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

static void add_lines(wile__text *text, const theme *colors, const scene_line *line,
                      const char *ink)
{
    open_table(text, 1);
    for (int count = 0; line && count < MOST_LINES_IN_A_BOX; line = line->next, count++) {
        pen style = {ink_for(colors, line->style, ink), 9, LINE_COLUMNS,
                     line->style == WILE_VIZ_REMOVED ? "s" : NULL, "   "};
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
        add_row(text, (pen){ink, 9, LINE_COLUMNS, "i", ""}, "", buffer);
    wile__text_add(text, "</table>");
}

bool wile__markup_is_bare(const scene_box *box)
{
    return wile__box_is_history(box) && !box->mark.note &&
           (strcmp(box->name, "(history)") == 0 || strcmp(box->name, "(deep history)") == 0);
}

static void add_heading(wile__text *text, const scene_box *box, pen name, pen small)
{
    const char *sign = wile__style_sign(box->mark.style);
    open_table(text, 0);
    if (wile__box_is_history(box)) {
        add_row(text, name, wile__markup_is_bare(box) ? "" : sign,
                box->kind == BOX_HISTORY ? "H" : "H*");
        if (!wile__markup_is_bare(box))
            add_row(text, (pen){small.color, 9, NAME_COLUMNS, NULL, NULL}, "", box->name);
    } else {
        add_row(text, name, sign, box->name);
    }
    char buffer[64];
    wile__text remark = wile__text_fixed(buffer, sizeof buffer);
    wile__text_add(&remark, box->kind == BOX_PARALLEL ? "parallel" : "");
    if (box->folded) {
        wile__words_separate(&remark, ", ");
        wile__text_printf(&remark, "%d state%s folded", box->folded, box->folded == 1 ? "" : "s");
    }
    if (remark.length)
        add_row(text, small, "", buffer);
    if (box->mark.note && *box->mark.note)
        add_row(text, small, "", box->mark.note);
    wile__text_add(text, "</table>");
}

void wile__markup_box(wile__text *text, const theme *colors, const scene *view, int box)
{
    const scene_box *own = &view->boxes[box];
    bool on_dark = own->kind == BOX_FINAL && !own->mark.style;
    bool is_small = own->kind == BOX_CHOICE || wile__box_is_history(own);
    const char *align = own->first ? "" : NULL;
    pen name = {on_dark ? colors->final_ink : colors->ink, is_small ? 10 : 12, NAME_COLUMNS,
                own->kind == BOX_ANY ? "i" : "b", align};
    pen small = {on_dark ? colors->final_ink : colors->faint_ink, 9, LINE_COLUMNS, "i", align};
    if (own->first)
        name.color = ink_for(colors, own->mark.style, name.color);
    wile__text_printf(text,
                      "<table border=\"0\" cellspacing=\"0\" cellpadding=\"%d\" color=\"%s\">",
                      own->first ? 2
                      : is_small ? 1
                                 : 5,
                      on_dark ? colors->final_ink : colors->composite_border);
    wile__text_add(text, own->first ? "<tr><td align=\"left\">" : "<tr><td>");
    add_heading(text, own, name, small);
    wile__text_add(text, "</td></tr>");
    if (own->lines) {
        wile__text_add(text, "<hr/><tr><td align=\"left\">");
        add_lines(text, colors, own->lines, small.color);
        wile__text_add(text, "</td></tr>");
    }
    wile__text_add(text, "</table>");
}

void wile__markup_arrow(wile__text *text, const theme *colors, const scene_arrow *arrow)
{
    wile_viz_style style = arrow->mark.style;
    pen main = {ink_for(colors, style, colors->ink), 10, LABEL_COLUMNS,
                style == WILE_VIZ_REMOVED ? "s" : NULL, NULL};
    pen small = {ink_for(colors, style, colors->faint_ink), 9, LABEL_COLUMNS, "i", NULL};
    open_table(text, 3);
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
    add_text(text, (pen){colors->faint_ink, 9, LINE_COLUMNS, NULL, ""}, "", meaning);
    wile__text_add(text, "</td></tr>");
}

/* Made of characters, since a dashed cell crashes the JSON output of Graphviz 2. */
static void add_sample_line(wile__text *text, const theme *colors, const arrow_look *look)
{
    wile__text_add(text, "<tr><td>");
    add_text(text, (pen){colors->line, 10, LINE_COLUMNS, NULL, NULL}, "", look->sample);
    add_meaning(text, colors, look->meaning);
}

static void add_sample(wile__text *text, const theme *colors, struct theme_mark look,
                       const char *sign, const char *meaning)
{
    wile__text_printf(text, "<tr><td border=\"1\" color=\"%s\" bgcolor=\"%s\">", look.ink,
                      look.fill);
    add_text(text, (pen){look.ink, 9, LINE_COLUMNS, "b", NULL}, "", sign);
    add_meaning(text, colors, meaning);
}

void wile__markup_legend(wile__text *text, const theme *colors, const scene *view)
{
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
    add_text(text, (pen){colors->ink, 9, LINE_COLUMNS, "b", NULL}, "", "Legend");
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
