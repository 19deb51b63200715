#include "recognizer.h"

static int classify(char symbol)
{
    if (symbol >= '0' && symbol <= '9')
        return EV_DIGIT;
    if (symbol == '+' || symbol == '-')
        return EV_SIGN;
    if (symbol == '.')
        return EV_POINT;
    return symbol == '\0' ? EV_END : EV_OTHER;
}

wile_status recognize(wile_env *env, const wile_chart *chart, reader *self, const char *string)
{
    /* Every state has a way to a final one on the end, so the loop never passes it. */
    wile_status status = wile_start(env, chart, self);
    while (status >= 0 && !wile_is_done(env, chart, self))
        status = wile_send(env, chart, self, classify(*string++), NULL, 0);
    return status;
}
