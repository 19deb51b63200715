/* Making and editing charts at run time, in the words of outline.h. A builder belongs to one
 * thread. A failed call changes nothing, and makes wile_builder_build fail with its message, so one
 * check at the end is enough. */
#ifndef WILE_BUILDER_H
#define WILE_BUILDER_H

#include <wile/chart.h>
#include <wile/outline.h>

WILE_BEGIN_C_

typedef struct wile_builder wile_builder;

/* Starts from a copy of `from`, or empty if that is NULL. `options` apply to the charts built.
 * Returns NULL if memory runs out; the other functions take that as a failed builder. */
WILE_API wile_builder *wile_builder_create(const wile_chart *from, const wile_options *options);
WILE_API void wile_builder_destroy(wile_builder *builder);

/* Appends a copy of the outline's contents to `state`, a name or path; NULL is the top level. */
WILE_API wile_status wile_builder_add(wile_builder *builder, const char *state,
                                      const wile_row *outline);

/* wile_builder_add with the contents in place: WILE_ADD(b, "Alive", WILE_STATE(name)); */
#define WILE_ADD(builder, state, ...)                                                              \
    do {                                                                                           \
        const wile_row wile_rows_[] = {__VA_ARGS__, WILE_END_};                                    \
        wile_builder_add(builder, state, wile_rows_);                                              \
    } while (0)

/* Gives a state the outline's contents in place of its own. It keeps its kind, its place among its
 * siblings, and the transitions that lead to it. */
WILE_API wile_status wile_builder_replace_state(wile_builder *builder, const char *state,
                                                const wile_row *outline);

/* Gives a constant a new expression, such as "25" or "300ms". */
WILE_API wile_status wile_builder_set_constant(wile_builder *builder, const char *name,
                                               const char *expression);

/* Removes a state and all that it holds. Fails while anything outside it targets it. */
WILE_API wile_status wile_builder_remove_state(wile_builder *builder, const char *state);

/* Removes transitions of `source` that go to `target`; NULL means the targetless ones. `which`
 * counts among those from 0, in declaration order; -1 removes them all. */
WILE_API wile_status wile_builder_remove_transition(wile_builder *builder, const char *source,
                                                    const char *target, int which);

/* As wile_chart_create. The builder can go on to make further charts. */
WILE_API wile_chart *wile_builder_build(const wile_builder *builder, wile_report *report);

WILE_END_C_

#endif
