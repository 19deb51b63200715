/* The lines that take an expression: expect-that and print. It is their one word. */
#include "script/lines.h"
#include "script/transcript.h"

#include <math.h>

script_result script_expect_that(script *s)
{
    wile_value value;
    if (wile_evaluate(&s->env, s->chart, s->brain, s->words[1], &value) < 0)
        return script_fail_with(s, &s->env.error);
    if (value.holds)
        return SCRIPT_OK;
    return script_fail(s, SCRIPT_UNEXPECTED,
                       "the expression does not hold\n  expected: %s\n  actual:   %s", s->words[1],
                       *value.read ? value.read : value.text);
}

script_result script_print(script *s)
{
    wile_value value;
    if (wile_evaluate(&s->env, s->chart, s->brain, s->words[1], &value) < 0)
        return script_fail_with(s, &s->env.error);
    script_say_line(s);
    script_say(s, "  %s\n", value.text);
    json_t *object = script_object(s);
    bool is_number = !value.is_string && isfinite(value.number);
    script_put(s, object, "value", is_number ? json_real(value.number) : json_null());
    script_put(s, object, "text", json_string(value.text));
    script_show(s, object);
    return SCRIPT_OK;
}
