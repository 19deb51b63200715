/* A crowd whose callbacks keep sending to other members, from every phase of the tick. */
#include "harness.h"

enum { BRAWLERS = 700, FRAMES = 60 };
enum { ROOT, STAND, SWING, DOWN };

typedef struct brawler {
    int anger;
    int where; /* as its own entry actions tell it */
    int root_updates, leaf_updates, beats;
    WILE_BRAIN(32) brain;
} brawler;

static struct {
    brawler all[BRAWLERS];
    uint32_t rng, rarity;
    long shoves, stale_updates;
} ring;

static bool one_in(uint32_t odds)
{
    ring.rng = ring.rng * 1664525U + 1013904223U;
    return (ring.rng >> 8) % odds == 0;
}

static void maybe_shove(const wile_call *call)
{
    if (!one_in(ring.rarity))
        return;
    /* A neighbour is likely to be in the same group, and anyone else to be waiting in another. */
    size_t self = (size_t)((brawler *)call->agent - ring.all);
    size_t other = one_in(2) ? self + BRAWLERS - 3 + (ring.rng >> 20) % 7 : ring.rng >> 12;
    ring.shoves++;
    assert_true(wile_send(call->env, call->chart, &ring.all[other % BRAWLERS], EV_GO, NULL, 0) >=
                0);
}

static void arrive(const wile_call *call)
{
    ((brawler *)call->agent)->where = (int)call->argument;
    ((brawler *)call->agent)->anger = 0;
    if (one_in(4))
        maybe_shove(call);
}

static void work(const wile_call *call)
{
    brawler *self = call->agent;
    *(call->argument == ROOT ? &self->root_updates : &self->leaf_updates) += 1;
    ring.stale_updates += call->argument != ROOT && self->where != (int)call->argument;
    self->anger += one_in(6);
    maybe_shove(call);
}
static WILE_BATCH(work);

static void beat(const wile_call *call)
{
    ((brawler *)call->agent)->beats++;
}

static bool wakes(const wile_call *call)
{
    maybe_shove(call);
    return one_in(9);
}

static WILE_CHART(brawl,
    WILE_AGENT(brawler, brain), WILE_FIELD(brawler, anger), WILE_EVENT(EV_GO, "shove"),
    WILE_STATE("Root", WILE_UPDATE_BATCH(work, ROOT),
        WILE_STAY(WILE_EVERY(WILE_MS(200)), WILE_PRIORITY(1), WILE_DO(beat)),
        WILE_STATE("Stand", WILE_ENTER(arrive, STAND), WILE_UPDATE_BATCH(work, STAND),
            WILE_GO("Swing", WILE_WHEN("anger > 3")), WILE_GO("Down", WILE_ON(EV_GO))),
        WILE_STATE("Swing", WILE_ENTER(arrive, SWING), WILE_UPDATE(work, SWING),
            WILE_GO("Stand", WILE_WHEN("anger > 2")), WILE_GO("Down", WILE_ON(EV_GO))),
        WILE_STATE("Down", WILE_ENTER(arrive, DOWN), WILE_UPDATE_BATCH(work, DOWN),
            WILE_GO("Stand", WILE_IF(wakes)), WILE_GO("Swing", WILE_ON(EV_GO)))));

static void play_frames(wile_env *env, const wile_chart *chart)
{
    for (int frame = 1; frame <= FRAMES; frame++) {
        long shoves = ring.shoves;
        long missed = 0;
        assert_int_equal(
            wile_tick_all(env, chart, ring.all, BRAWLERS, sizeof(brawler), WILE_MS(10)), WILE_OK);
        for (brawler *b = ring.all; b < ring.all + BRAWLERS; b++) {
            assert_int_equal(b->root_updates, frame);
            assert_true(b->leaf_updates <= 1);
            missed += !b->leaf_updates;
            b->leaf_updates = 0;
        }
        assert_true(missed <= ring.shoves - shoves);
    }
}

static void each_member_has_one_tick_and_no_update_of_a_state_it_has_left(void **state)
{
    (void)state;
    wile_chart *chart = wile_chart_create(brawl, NULL, NULL);
    for (uint32_t rarity = 3; rarity < 10000; rarity *= 3) {
        wile_env env = {0};
        memset(&ring, 0, sizeof ring);
        ring.rarity = UINT32_MAX;
        ring.rng = rarity;
        for (int i = 0; i < BRAWLERS; i++)
            assert_int_equal(wile_start(&env, chart, &ring.all[i]), WILE_OK);
        ring.rarity = rarity;
        play_frames(&env, chart);
        assert_true(ring.shoves > 0);
        assert_int_equal(ring.stale_updates, 0);
        for (int i = 0; i < BRAWLERS; i++)
            assert_int_equal(ring.all[i].beats, FRAMES / 20);
    }
    wile_chart_destroy(chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_member_has_one_tick_and_no_update_of_a_state_it_has_left)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
