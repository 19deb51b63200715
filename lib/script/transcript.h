/* A script's output, as text for people or as JSON Lines. */
#ifndef WILE_SCRIPT_TRANSCRIPT_H
#define WILE_SCRIPT_TRANSCRIPT_H

#include "script/progress.h"

/* These four do nothing in JSON. */
void script_say(script *s, const char *format, ...) WILE_PRINTF(2, 3);
void script_say_line(script *s);
void script_say_items(script *s, const char *prefix, size_t first, size_t end);
/* And the outcomes. */
void script_say_logs(script *s);
/* A JSON object for the current line, or NULL if the output is not JSON. */
json_t *script_object(script *s);
/* Takes the value; a NULL one means that memory ran out. A NULL object is left alone. */
void script_put(script *s, json_t *object, const char *key, json_t *value);
json_t *script_json_items(script *s);
/* Prints the object and frees it. */
void script_show(script *s, json_t *object);
/* The same with the active leaves, which it also says where the output is not JSON. */
void script_show_active(script *s, json_t *object);

/* Says what the line did, unless it ran away: that error names the cycle itself. */
void script_say_trace(script *s, wile_status status);
/* Ends a line that has a trace. `outcome` is a word on what became of an event, or NULL. */
script_result script_end_step(script *s, wile_status status, const char *outcome);

#endif
