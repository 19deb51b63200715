/* Giving a chart that is made at run time the code that `wile compile --code-only` wrote for it. A
 * chart that is compiled whole needs none of this. */
#ifndef WILE_COMPILED_H
#define WILE_COMPILED_H

#include <wile/base.h>

WILE_BEGIN_C_

typedef struct wile_code wile_code;

/* From now on, ticks and sends use the code. It is refused with WILE_ERROR_INVALID if the chart or
 * its bindings have changed since it was written, and the chart then runs as before. No call on the
 * chart may be in progress. This allocates, with the chart's allocator. `report` may be NULL. */
WILE_API wile_status wile_chart_use_code(wile_chart *chart, const wile_code *code,
                                         wile_report *report);

WILE_END_C_

#endif
