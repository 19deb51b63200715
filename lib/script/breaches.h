/* The properties that a line broke. */
#ifndef WILE_SCRIPT_BREACHES_H
#define WILE_SCRIPT_BREACHES_H

#include "script/progress.h"

/* Sets a judge on the agent. */
void script_judge(script *s);
/* Their texts, as a JSON array; NULL if memory ran out. */
json_t *script_json_breaches(const script *s);
/* Fails the line, with an error for each. */
script_result script_fail_for_breaches(script *s);

#endif
