/* One call of wile_viz_write or wile_viz_save. */
#ifndef WILE_VIZ_JOB_H
#define WILE_VIZ_JOB_H

#include "base/report.h"
#include "scene/fold.h"

#include <wile/viz.h>

typedef struct job {
    const wile_chart *chart;
    wile_viz_options options;
    wile__reporter reporter;
    scene_store store;
    scene whole;
    fold_request fold;
    wile__text out;
} job;

static inline void wile__job_warn(job *j, const char *text)
{
    wile__reporter_emit(
        &j->reporter,
        &(wile_diagnostic){.file = wile_view_state(j->chart, 0)->place.file, .text = text});
}

/* Writes a format that needs Graphviz, or refuses in a build that has none. */
wile_status wile__write_picture(job *j);

#endif
