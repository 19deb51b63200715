#include "script/line_trace.h"

#include "script/grammar/call_items.h"

#include <stdlib.h>
#include <string.h>
#include <wile/machine.h>

enum { MAX_ITEMS = 1 << 24, MAX_LOG_BYTES = 1 << 24 };

static void add_item(script *s, int kind, int arguments)
{
    script_trace *trace = &s->trace;
    trace->too_long |= trace->count == MAX_ITEMS;
    if (trace->too_long)
        return;
    if (trace->count == trace->capacity) {
        size_t capacity = trace->capacity ? 2 * trace->capacity : 64;
        script_item *items = realloc(trace->items, capacity * sizeof *items);
        if (!items) {
            s->out_of_memory = true;
            return;
        }
        trace->items = items;
        trace->capacity = capacity;
    }
    trace->items[trace->count++] = (script_item){kind, arguments};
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

/* Returns the offset of an action's arguments, or -1. A call that repeats its last arguments shares
 * them, so that equal items have equal bytes. */
static int keep_arguments(script *s, const wile_notice *notice)
{
    char buffer[512];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    wile__text_call_arguments(&text, notice);
    wile__text *kept = &s->trace.arguments;
    s->trace.too_long |= kept->length > MAX_LOG_BYTES;
    if (!text.length || s->trace.too_long || kept->failed)
        return -1;
    int *last = &s->last_arguments[notice->index];
    if ((size_t)*last < kept->length && strcmp(kept->bytes + *last, buffer) == 0)
        return *last;
    *last = (int)kept->length;
    wile__text_append(kept, buffer, text.length + 1);
    s->out_of_memory |= kept->failed;
    return kept->failed ? -1 : *last;
}

void script_observe(void *user, const wile_notice *notice)
{
    script *s = user;
    if (notice->kind == WILE_NOTICE_EXIT || notice->kind == WILE_NOTICE_ENTER)
        add_item(s, 2 * notice->index + (notice->kind == WILE_NOTICE_ENTER), -1);
    else if (notice->kind == WILE_NOTICE_ACTION)
        add_item(s, 2 * s->info->state_count + notice->index, keep_arguments(s, notice));
    else if (notice->kind == WILE_NOTICE_LOG)
        add_log(s, notice->name, notice->text);
    else if (!s->options.json && wile__text_outcome(&s->trace.outcomes, notice))
        wile__text_append(&s->trace.outcomes, "", 1);
    s->out_of_memory |= s->trace.outcomes.failed;
}

void script_trace_clear(script_trace *trace)
{
    trace->count = 0;
    trace->too_long = trace->was_cut_short = false;
    trace->breach_count = 0;
    wile__text_clear(&trace->arguments);
    wile__text_clear(&trace->logs);
    wile__text_clear(&trace->outcomes);
}

void script_trace_free(script_trace *trace)
{
    free(trace->items);
    wile__text_free(&trace->arguments);
    wile__text_free(&trace->logs);
    wile__text_free(&trace->outcomes);
}

size_t script_item_kinds(const script *s)
{
    return 2 * (size_t)s->info->state_count + (size_t)s->info->action_count;
}

static int action_of(const script *s, script_item item)
{
    return item.kind - 2 * s->info->state_count;
}

char script_item_name(const script *s, script_item item, const char **name)
{
    if (action_of(s, item) >= 0) {
        *name = wile_view_action(s->chart, action_of(s, item))->name;
        return '!';
    }
    *name = wile_view_state(s->chart, item.kind / 2)->label;
    return item.kind % 2 ? '+' : '-';
}

const char *script_item_arguments(const script *s, script_item item)
{
    return item.arguments < 0 ? "" : s->trace.arguments.bytes + item.arguments;
}

void script_text_items(wile__text *text, const script *s, size_t first, size_t end, bool shows_all)
{
    for (size_t i = first; i < end && !text->failed; i++) {
        script_item item = s->trace.items[i];
        const char *name = NULL;
        wile__text_printf(text, " %c", script_item_name(s, item, &name));
        wile__text_word(text, name);
        if (item.arguments >= 0 &&
            (shows_all || wile__shows_call_arguments(s->chart, action_of(s, item))))
            wile__text_printf(text, "(%s)", script_item_arguments(s, item));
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
