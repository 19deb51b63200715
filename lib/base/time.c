#include "base/number.h"

wile_time wile_time_from_seconds(double seconds)
{
    /* The slack keeps 0.1, which a double holds a hair too high, from gaining a nanosecond. */
    double exact = seconds * 1e9 - 1e-4;
    if (!(exact > 0))
        return 0;
    if (exact >= (double)WILE_TIME_MAX)
        return WILE_TIME_MAX;
    wile_time whole = (wile_time)exact;
    return whole + ((double)whole < exact);
}

double wile_time_to_seconds(wile_time time)
{
    return (double)time / 1e9;
}
