/* Reporting lint's findings in the chart's own order, and once for all the copies of a part. */
#ifndef WILE_FINDINGS_H
#define WILE_FINDINGS_H

#include "analysis/lint/lint.h"

void wile__order_findings(wile__lint *lint);
/* Returns how many it reported. */
int wile__emit_findings(const wile__lint *lint, wile__reporter *reporter);

/* Such as " (in the part MoveTo, mounted at worker.c:31)"; nothing if `mount` is -1. */
void wile__text_mounted(wile__text *text, const wile_chart *chart, int mount);

#endif
