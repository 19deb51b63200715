/* Running expat on the user's allocator, in the encodings that people save, with clear errors. */
#ifndef WILE_EXPAT_SETUP_H
#define WILE_EXPAT_SETUP_H

#include "base/text.h"

#define XML_DTD 1 /* declares the limits on entity expansion */
#include <expat.h>

typedef struct wile__expat {
    wile_allocator allocator;
    const char *bytes;
    size_t size;
    void (*set_handlers)(void *user, XML_Parser parser);
    void *user;

    /* Results. */
    bool out_of_memory;
    int line;          /* of the problem */
    char problem[320]; /* empty if the XML was well formed or a handler stopped it */
    char unknown_encoding[48];
} wile__expat;

/* Parses the whole document. Returns whether it reached the end. */
bool wile__expat_run(wile__expat *expat);

#endif
