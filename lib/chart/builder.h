/* A builder is a draft that can be edited, with an index of its states. */
#ifndef WILE_PRIVATE_BUILDER_H
#define WILE_PRIVATE_BUILDER_H

#include "chart/editor.h"
#include "chart/tables.h"

#include <wile/builder.h>

struct wile_builder {
    wile_options options;
    wile__draft draft;
    wile__editor editor;
    wile__arena arena;  /* holds the builder itself */
    wile_report report; /* of the calls that failed */
    wile__reporter reporter;
};

#endif
