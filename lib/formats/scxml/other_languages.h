/* Naming the diagram languages that people offer in place of a chart. Each gives a name or NULL. */
#ifndef WILE_OTHER_LANGUAGES_H
#define WILE_OTHER_LANGUAGES_H

#include <stddef.h>

/* For text that is not XML. */
const char *wile__language_of_text(const char *bytes, size_t size);
/* For XML, by the name of its first element. */
const char *wile__language_of_root(const char *name);

#endif
