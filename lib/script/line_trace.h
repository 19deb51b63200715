/* What a line did, and where it left the agent. */
#ifndef WILE_SCRIPT_LINE_TRACE_H
#define WILE_SCRIPT_LINE_TRACE_H

#include "script/progress.h"

/* The observer that fills s->trace. */
void script_observe(void *user, const wile_notice *notice);
void script_trace_clear(script_trace *trace);
void script_trace_free(script_trace *trace);
size_t script_item_kinds(const script *s);
/* Returns '+', '-' or '!', and stores the name that follows it. */
char script_item_name(const script *s, script_item item, const char **name);
/* An action's arguments, or "". */
const char *script_item_arguments(const script *s, script_item item);
/* Adds items from `first` up to `end`, each after a space, as `expect-trace` takes them. With
 * `shows_all`, even the arguments that a trace usually leaves out. */
void script_text_items(wile__text *text, const script *s, size_t first, size_t end, bool shows_all);
/* Fills s->leaves, and returns how many there are. */
int script_leaves(script *s);
void script_text_leaves(wile__text *text, script *s);

#endif
