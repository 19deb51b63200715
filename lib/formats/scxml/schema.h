/* Which elements and attributes may stand where. */
#ifndef WILE_SCHEMA_H
#define WILE_SCHEMA_H

#include "formats/scxml/xml.h"

/* Reports every element that is unknown or out of place, and takes it out of the tree. An unknown
 * attribute of ours is a flaw too; a stray standard one, as editors leave, is a warning. */
void wile__schema_check(wile__source *source, wile__element *element);

#endif
