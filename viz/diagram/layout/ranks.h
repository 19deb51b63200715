/* The ranks of one group, and the order within each, which Graphviz's dot works out. */
#ifndef WILE_VIZ_RANKS_H
#define WILE_VIZ_RANKS_H

#include "groups.h"

typedef struct ranker {
    const figure *fig;
    const int *flow; /* by box; see flow.h */
    int *member_of;  /* by piece: its index among the members of its group */
} ranker;

/* Fills in the group's rankings. False if Graphviz failed or memory ran out. */
bool wile__ranks_make(const ranker *r, group *own);

#endif
