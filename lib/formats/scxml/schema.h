/* Which elements and attributes may stand where. */
#ifndef WILE_SCHEMA_H
#define WILE_SCHEMA_H

#include "formats/scxml/xml.h"

/* Reports every element that is unknown or out of place, and every unknown attribute. One of ours
 * is an error; a stray standard one, as editors leave, is a warning. */
void wile__schema_check(wile__source *source, const wile__element *element);

#endif
