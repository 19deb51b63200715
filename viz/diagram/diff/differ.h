/* The lines of a diff, while they are written. */
#ifndef WILE_VIZ_DIFFER_H
#define WILE_VIZ_DIFFER_H

#include "scene/captions.h"
#include "scene/scene.h"

typedef struct differ {
    scene_store store;
    const wile_chart *before, *after;
    wile__text out;
    int count;
} differ;

/* Starts a line, such as "changed state ". */
static inline void begin(differ *d, const char *verb, const char *noun)
{
    wile__text_printf(&d->out, "%s%s %s ", d->count++ ? "\n" : "", verb, noun);
}

/* No name may break the rule of a line for each difference. */
static inline void say(differ *d, const char *string)
{
    while (*string)
        string += wile__words_character(&d->out, string);
}

/* Uses up the scratch text. */
static inline void say_scratch(differ *d)
{
    say(d, d->store.scratch.length ? d->store.scratch.bytes : "(none)");
    wile__text_clear(&d->store.scratch);
}

#endif
