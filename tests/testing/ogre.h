/* The agent that the tests of the kit put to the test. */
#ifndef OGRE_H
#define OGRE_H

#include <wile/cmocka.h>
#include <wile/wile.h>

enum { EV_HIT, EV_ORDER, EV_POKE, EV_SPIN };

typedef struct blow {
    short kind;
    float damage;
} blow;

typedef struct ogre {
    int hp, yawns, steps;
    float nap;
    WILE_BRAIN(128) brain;
} ogre;

WILE_BEGIN_C_

extern wile_chart *chart;
extern ogre og;
extern wile_test t;

int make_chart(void **state);
int free_chart(void **state);
/* Gives `t` a fresh `og` that has not started. */
int fresh_ogre(void **state);

WILE_END_C_

#define OGRE_TEST(name) cmocka_unit_test_setup(name, fresh_ogre)

#endif
