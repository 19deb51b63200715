/* Names for people. A state's is the shortest end of its path that no other state's path shares. */
#include "chart/passes.h"

#include <string.h>

enum { MAX_LABEL_BYTES = 64 << 20 };

/* States whose paths end alike, in as many parts as have been compared, share a class. */
typedef struct label_state {
    int class_id;
    int top; /* the ancestor to compare next; 0 once the path is used up */
} label_state;

static void set_label(wile__compiler *compiler, int state, int parts, size_t *spent)
{
    wile_chart *chart = compiler->chart;
    wile_state_info *info = &chart->states[state].info;
    info->label = info->name;
    if (parts == 1 || *spent > MAX_LABEL_BYTES)
        return;
    wile__text text = {.allocator = &compiler->arena->allocator};
    wile__names_path(&chart->names, state, parts, &text);
    const char *label = wile__arena_string(compiler->arena, wile__text_string(&text), text.length);
    compiler->spare.failed |= text.failed;
    info->label = label ? label : info->name;
    *spent += text.length;
    wile__text_free(&text);
    if (*spent > MAX_LABEL_BYTES)
        wile__complain(
            compiler, WILE_ERROR, &wile__state_node(chart, state)->row,
            "the paths that tell namesakes apart pass the limit of 64 MiB; use shorter names");
}

/* Splits the classes of the unlabelled states by one more part. Returns how many stay unlabelled.
 */
static int split_classes(wile__compiler *compiler, label_state *states, int parts, size_t *spent)
{
    const wile_chart *chart = compiler->chart;
    wile__arena arena = {.allocator = compiler->arena->allocator};
    wile__map classes = {0};
    int *sizes = WILE_NEW(&arena, int, chart->info.state_count);
    int left = 0;
    for (int index = 1; index < chart->info.state_count && sizes; index++) {
        if (chart->states[index].info.label)
            continue;
        label_state *state = &states[index];
        const wile_state_info *top = &chart->states[state->top].info;
        int *class_id =
            wile__map_at(&classes, &arena, state->class_id, top->name, strlen(top->name));
        if (!class_id)
            break;
        *class_id = *class_id < 0 ? index : *class_id;
        *state = (label_state){*class_id, top->parent};
        sizes[*class_id]++;
    }
    for (int index = 1; index < chart->info.state_count && sizes && !arena.failed; index++) {
        if (chart->states[index].info.label)
            continue;
        if (sizes[states[index].class_id] == 1 || !states[index].top)
            set_label(compiler, index, parts, spent);
        else
            left++;
    }
    compiler->spare.failed |= arena.failed;
    wile__arena_free(&arena);
    return left;
}

void wile__compile_labels(wile__compiler *compiler)
{
    wile_chart *chart = compiler->chart;
    label_state *states = WILE_NEW(&compiler->spare, label_state, chart->info.state_count);
    if (!states)
        return;
    chart->states[0].info.label = "";
    for (int index = 0; index < chart->info.state_count; index++)
        states[index].top = index;
    size_t spent = 0;
    int parts = 1;
    while (split_classes(compiler, states, parts, &spent))
        parts++;
}

const char *wile__transition_label(wile__compiler *compiler, const wile_transition_info *info)
{
    const wile__state *states = compiler->chart->states;
    char buffer[240];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    wile__text_printf(&text, "%.240s",
                      info->source ? states[info->source].info.label : "(any state)");
    for (int i = 0; i < info->targets.count; i++) {
        const wile__state *target = &states[info->targets.items[i]];
        wile__text_add(&text, i ? ", " : " -> ");
        if (info->resumes)
            wile__text_printf(&text, "%.240s (resume)",
                              wile__is_history(target) ? states[target->info.parent].info.label
                                                       : target->info.label);
        else if (wile__is_history(target) && target->info.name[0] == '(')
            wile__text_printf(&text, "%.240s %.240s", states[target->info.parent].info.label,
                              target->info.name);
        else
            wile__text_printf(&text, "%.240s", target->info.label);
    }
    wile__text_add(&text, info->targets.count ? "" : " (stays)");
    return wile__arena_string(compiler->arena, buffer, text.length);
}
