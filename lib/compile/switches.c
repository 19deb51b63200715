#include "compile/code_writer.h"

#include <string.h>

void wile__add_case(wile__generator *g, wile__case_list *list, const char *label, const char *body)
{
    int *index = *body ? wile__map_at(&list->by_body, &g->arena, 0, body, strlen(body)) : NULL;
    wile__switch_case *cases = index ? wile__arena_grow(&g->arena, list->cases, list->count,
                                                        &list->capacity, sizeof *cases)
                                     : NULL;
    if (!cases)
        return;
    list->cases = cases;
    if (*index < 0)
        cases[ *index = list->count++] = (wile__switch_case){.body = body};
    wile__switch_case *own = &cases[*index];
    const char **labels = wile__arena_grow(&g->arena, (void *)own->labels, own->label_count,
                                           &own->label_capacity, sizeof *labels);
    if (labels) {
        own->labels = labels;
        labels[own->label_count++] = label;
    }
}

bool wile__ends_in_return(const char *body)
{
    const char *last = body + strlen(body) - 1;
    while (last > body && last[-1] != '\n')
        last--;
    return strncmp(last, "        return ", 15) == 0;
}

void wile__emit_cases(wile__generator *g, wile__text *out, const wile__case_list *list)
{
    for (const wile__switch_case *own = list->cases; own && own < list->cases + list->count;
         own++) {
        for (int i = 0; i < own->label_count; i++)
            wile__emit(g, out, "    %s\n", own->labels[i]);
        wile__emit(g, out, "%s%s", own->body,
                   wile__ends_in_return(own->body) ? "" : "        break;\n");
    }
}

void wile__emit_switch(wile__generator *g, wile__text *out, const wile__case_list *list, int slot,
                       const char *before)
{
    if (!list->count)
        return;
    wile__emit(g, out, "%s    switch (wile__slot(brain_, %d)) {\n", before, slot);
    wile__emit_cases(g, out, list);
    wile__text_add(out, "    default:\n        break;\n    }\n");
}
