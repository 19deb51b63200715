/* The one lock on Graphviz, for POSIX and for Windows. */
#ifndef WILE_VIZ_TURN_H
#define WILE_VIZ_TURN_H

void wile__turn_take(void);
void wile__turn_give(void);

#endif
