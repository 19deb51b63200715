#include "script/line_trace.h"

#include <stdlib.h>
#include <wile/machine.h>

enum { MAX_ITEMS = 1 << 24, MAX_LOG_BYTES = 1 << 24 };

static void add_item(script *s, int item)
{
    script_trace *trace = &s->trace;
    trace->too_long |= trace->count == MAX_ITEMS;
    if (trace->too_long)
        return;
    if (trace->count == trace->capacity) {
        size_t capacity = trace->capacity ? 2 * trace->capacity : 64;
        int *items = realloc(trace->items, capacity * sizeof *items);
        if (!items) {
            s->out_of_memory = true;
            return;
        }
        trace->items = items;
        trace->capacity = capacity;
    }
    trace->items[trace->count++] = item;
}

static void add_log(script *s, const char *label, const char *value)
{
    wile__text *logs = &s->trace.logs;
    s->trace.too_long |= logs->length > MAX_LOG_BYTES;
    if (s->trace.too_long)
        return;
    label = label ? label : "";
    value = value ? value : "";
    wile__text_printf(logs, "%s%s%s", label, *label && *value ? ": " : "", value);
    wile__text_append(logs, "", 1);
    s->out_of_memory |= logs->failed;
}

void script_observe(void *user, const wile_notice *notice)
{
    script *s = user;
    if (notice->kind == WILE_NOTICE_EXIT || notice->kind == WILE_NOTICE_ENTER)
        add_item(s, 2 * notice->index + (notice->kind == WILE_NOTICE_ENTER));
    else if (notice->kind == WILE_NOTICE_ACTION)
        add_item(s, 2 * s->info->state_count + notice->index);
    else if (notice->kind == WILE_NOTICE_LOG)
        add_log(s, notice->name, notice->text);
}

void script_trace_clear(script_trace *trace)
{
    trace->count = 0;
    trace->too_long = false;
    wile__text_clear(&trace->logs);
}

void script_trace_free(script_trace *trace)
{
    free(trace->items);
    wile__text_free(&trace->logs);
}

size_t script_item_kinds(const script *s)
{
    return 2 * (size_t)s->info->state_count + (size_t)s->info->action_count;
}

char script_item(const script *s, int item, const char **name)
{
    int action = item - 2 * s->info->state_count;
    if (action >= 0) {
        *name = wile_view_action(s->chart, action)->name;
        return '!';
    }
    *name = wile_view_state(s->chart, item / 2)->label;
    return item % 2 ? '+' : '-';
}

void script_text_items(wile__text *text, const script *s, size_t first, size_t end)
{
    for (size_t i = first; i < end && !text->failed; i++) {
        const char *name = NULL;
        wile__text_printf(text, " %c", script_item(s, s->trace.items[i], &name));
        wile__text_word(text, name);
    }
}

int script_leaves(script *s)
{
    return wile_active_leaves(&s->env, s->chart, s->brain, s->leaves, s->info->max_leaves);
}

void script_text_leaves(wile__text *text, script *s)
{
    for (int i = 0, count = script_leaves(s); i < count; i++) {
        wile__text_add(text, " ");
        wile__text_word(text, wile_view_state(s->chart, s->leaves[i])->label);
    }
}
