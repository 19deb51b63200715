/* The one validator: it turns a chart's draft into its tables, reporting every mistake. */
#ifndef WILE_VALIDATE_H
#define WILE_VALIDATE_H

#include "chart/tables.h"

#include <wile/chart.h>

/* An empty chart with an empty draft, or NULL if memory ran out. */
wile_chart *wile__chart_new(const wile_options *options);
bool wile__validate(wile_chart *chart, const wile_options *options, wile__reporter *reporter);

#endif
