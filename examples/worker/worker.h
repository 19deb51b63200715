/* A worker in a strategy game. It takes orders from a queue, flees when attacked, and comes back.
 */
#ifndef WORKER_H
#define WORKER_H

#include <wile/wile.h>

enum { EV_ATTACKED, EV_STOP };

typedef enum order { NO_ORDER, GATHER, BUILD } order;

/* POST is wherever the worker was when it fled. */
typedef enum place { MINE, DEPOT, SITE, SHELTER, POST } place;

/* The map is a line. */
typedef struct village {
    float places[POST];
    int gold;
    float built; /* the building is done at 1 */
} village;

typedef struct worker {
    float x, goal, post;
    bool blocked;
    int cargo;
    order order;
    order queue[8];
    int queued;
    WILE_BRAIN(32) brain;
} worker;

wile_action_fn aim, step, mark_post, next_order, clear_orders, build;
wile_guard_fn arrived;

/* Returns false if the queue is full. */
bool give_order(worker *self, order next);

WILE_DECLARE(worker_chart);
WILE_DECLARE(elite_chart);

#endif
