/* Graphviz draws a character that no font has as a box, and says nothing. */
#ifndef WILE_VIZ_FONTS_H
#define WILE_VIZ_FONTS_H

#include "base/report.h"
#include "scene/scene.h"

/* Warns about the first such character in the scene. Does nothing if built without Fontconfig. */
void wile__fonts_check(const scene *view, wile__reporter *reporter);

#endif
