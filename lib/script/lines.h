/* A function for each kind of line. The line is in s->words, and what follows its command in
 * s->rest. */
#ifndef WILE_SCRIPT_LINES_H
#define WILE_SCRIPT_LINES_H

#include "script/progress.h"

script_result script_start(script *s);
script_result script_start_afresh(script *s);
script_result script_send(script *s);
script_result script_tick(script *s);
script_result script_set(script *s);
script_result script_finish_state(script *s);
script_result script_choose(script *s);
script_result script_why(script *s);
script_result script_expect(script *s);
script_result script_expect_trace(script *s);
script_result script_expect_that(script *s);
script_result script_print(script *s);
script_result script_save(script *s);
script_result script_load(script *s);

#endif
