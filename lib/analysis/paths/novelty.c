/* Regions, histories and timers multiply into more agents than any search can visit. So an agent is
 * broken into facts, such as "Chase is active", "the history holds Mine" and "this cooldown runs",
 * and those with a fact, or a pair of facts, never seen before go first.
 *
 * Ten regions of three states make 59,049 agents, but only 30 facts about leaves: some twenty
 * agents show them all. Facts are kept as hashes, in one table. */
#include "analysis/paths/novelty.h"

#include "analysis/paths/inputs.h"
#include "analysis/paths/waits.h"

#include <math.h>

enum { NOVELTY_PAIRED = 40, NOVELTY_WATCHED = 8, NOVELTY_KEPT = 3, NOVELTY_MOST = 1 << 22 };

typedef enum novelty_kind {
    FACT_LEAF = 1,
    FACT_RECORD,
    FACT_TIMER,
    FACT_SOONEST,
    FACT_DELAYED,
    FACT_KEPT,
    FACT_NEARNESS,
    FACT_FINISHED,
    FACT_LAST_BRANCH,
    FACT_CLOCK,
    FACT_VALUE,
    FACT_PROPERTY
} novelty_kind;

typedef struct wile__novelty {
    uint64_t *seen; /* an open hash table of hashes, where 0 is empty */
    size_t capacity, count;
    uint64_t *facts;
    int fact_count;
    const wile__wait *waits;
    int wait_count;
    uint64_t memory;             /* a hash of the exact values that only the chart decides */
    int *cooling, cooling_count; /* the transitions with a cooldown */
    int *choices, choice_count;  /* those with no repeat */
    int *watched, watched_count; /* those whose guards ask about several states */
} wile__novelty;

uint64_t wile__novelty_mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ hash >> 31) * 0x9E3779B97F4A7C15U + value;
    return (hash ^ hash >> 29) * 0xBF58476D1CE4E5B9U;
}

static uint64_t *novelty_slot(const wile__novelty *novelty, uint64_t hash)
{
    size_t at = (size_t)(hash >> 32);
    while (novelty->seen[at &= novelty->capacity - 1] && novelty->seen[at] != (hash | 1))
        at++;
    return &novelty->seen[at];
}

static bool novelty_grow(wile__paths *paths)
{
    wile__novelty *novelty = paths->novelty;
    wile__novelty larger = {.capacity = novelty->capacity ? 4 * novelty->capacity : 1024};
    larger.seen = WILE_NEW(&paths->lint.arena, uint64_t, larger.capacity);
    if (!larger.seen)
        return false;
    for (size_t i = 0; i < novelty->capacity; i++)
        if (novelty->seen[i])
            *novelty_slot(&larger, novelty->seen[i]) = novelty->seen[i];
    novelty->seen = larger.seen;
    novelty->capacity = larger.capacity;
    return true;
}

bool wile__novelty_knows(const wile__paths *paths, uint64_t hash)
{
    return *novelty_slot(paths->novelty, hash) != 0;
}

bool wile__novelty_note(wile__paths *paths, uint64_t hash)
{
    wile__novelty *novelty = paths->novelty;
    paths->work -= 16;
    if (*novelty_slot(novelty, hash))
        return false;
    if (novelty->count >= novelty->capacity / 4 * 3 &&
        (novelty->capacity == NOVELTY_MOST || !novelty_grow(paths))) {
        paths->work = 0;
        return false;
    }
    novelty->count++;
    *novelty_slot(novelty, hash) = hash | 1;
    return true;
}

static void novelty_fact(wile__novelty *novelty, novelty_kind kind, int subject, int64_t value)
{
    novelty->facts[novelty->fact_count++] =
        wile__novelty_mix(wile__novelty_mix(kind, (uint64_t)subject), (uint64_t)value);
}

static void novelty_timer(wile__paths *paths, int transition, wile__timer timer)
{
    wile__novelty *novelty = paths->novelty;
    int cell = paths->chart->transitions[transition].timers[timer];
    if (cell < 0)
        return;
    wile_time left = wile__get64(paths->lint.sandbox.brain + cell);
    /* A hunt stops a frame short of each deadline, since much goes wrong in that last frame. */
    int phase = left > 0 ? 1 + (paths->hunt && left <= WILE_HUNT_FRAME) : 0;
    if (left < 0 && paths->chart->transitions[transition].info.at_deadline)
        phase = (int)left;
    if (timer == WILE_TIMER_COOLDOWN ? left > 0 : timer != WILE_TIMER_HELD || left >= 0)
        novelty_fact(novelty, FACT_TIMER, transition * WILE_TIMER_KINDS + (int)timer, phase);
}

/* Small whole numbers are told apart exactly, and others only roughly. */
static int64_t novelty_rough_value(double value)
{
    double size = fabs(value);
    if (!isfinite(value))
        return INT64_MAX;
    double rough = size <= 2 ? ceil(size * 8) : size <= 128 ? 16 + ceil(size) : 256 + ilogb(size);
    return (int64_t)(value < 0 ? -rough : rough);
}

static void novelty_hunt(wile__paths *paths)
{
    wile__novelty *novelty = paths->novelty;
    const wile_chart *chart = paths->chart;
    for (int i = 0; i < chart->info.variable_count; i++) {
        double value =
            wile__is_memory(paths, i) ? wile__sandbox_get(&paths->lint.sandbox, i) : (double)NAN;
        uint64_t bits = 0;
        if (isnan(value))
            continue;
        memcpy(&bits, &value, sizeof bits);
        novelty->memory = wile__novelty_mix(novelty->memory + (uint64_t)i + 1, bits);
        novelty_fact(novelty, FACT_VALUE, i, novelty_rough_value(value));
    }
    for (int i = 0; i < chart->info.property_count; i++) {
        int phase = paths->lint.sandbox.notes[chart->properties[i].notes];
        if (phase && paths->hunt->found_at[i] < 0)
            novelty_fact(novelty, FACT_PROPERTY, i, phase);
    }
}

static void novelty_stay(wile__paths *paths, int index)
{
    const wile__state *state = &paths->chart->states[index];
    const unsigned char *brain = paths->lint.sandbox.brain;
    wile_span own = state->info.transitions;
    for (int i = own.first; state->has_timers && i < own.first + own.count; i++)
        for (int timer = 0; timer < WILE_TIMER_COOLDOWN; timer++)
            novelty_timer(paths, i, (wile__timer)timer);
    if (state->finished >= 0 && brain[state->finished])
        novelty_fact(paths->novelty, FACT_FINISHED, index, brain[state->finished]);
}

static void novelty_waiting_events(wile__paths *paths)
{
    wile__novelty *novelty = paths->novelty;
    const wile__layout *layout = &paths->chart->layout;
    const unsigned char *brain = paths->lint.sandbox.brain;
    for (int i = 0; i < wile__waiting_count(&layout->delayed, brain); i++) {
        size_t entry = wile__waiting_entry(&layout->delayed, i);
        bool is_near = paths->hunt && wile__get64(brain + entry) <= WILE_HUNT_FRAME;
        novelty_fact(novelty, FACT_DELAYED, (i > 0) + 2 * is_near, wile__get32(brain + entry + 8));
    }
    for (int i = 0; i < wile__waiting_count(&layout->kept, brain); i++)
        novelty_fact(
            novelty, FACT_KEPT, i > 0,
            wile__crc32(0, brain + wile__waiting_entry(&layout->kept, i), layout->kept.entry_size));
}

static void novelty_gather(wile__paths *paths)
{
    wile__novelty *novelty = paths->novelty;
    const wile_chart *chart = paths->chart;
    const unsigned char *brain = paths->lint.sandbox.brain;
    novelty->fact_count = 0;
    novelty->memory = 0;
    novelty->waits = wile__list_waits(paths, &novelty->wait_count);
    for (int cell = 0; cell < (int)chart->layout.timers / 2; cell++)
        if (wile__slot(brain, cell))
            novelty_fact(novelty, cell < chart->layout.slots ? FACT_LEAF : FACT_RECORD, cell,
                         wile__slot(brain, cell));
    for (int state = 0; state >= 0; state = wile__next_active(chart, brain, state, true))
        novelty_stay(paths, state);
    for (int i = 0; i < novelty->choice_count; i++) {
        int last = wile__get16(brain + chart->states[novelty->choices[i]].last_branch);
        if (last)
            novelty_fact(novelty, FACT_LAST_BRANCH, i, last);
    }
    wile_list tests = wile__clock_tests(paths);
    for (int i = 0; i < tests.count; i++) {
        int truth = wile__clock_test_holds(paths, tests.items[i]);
        if (truth >= 0)
            novelty_fact(novelty, FACT_CLOCK, i, truth);
    }
    if (paths->hunt)
        novelty_hunt(paths);
    for (int i = 0; i < novelty->cooling_count; i++)
        novelty_timer(paths, novelty->cooling[i], WILE_TIMER_COOLDOWN);
    novelty_waiting_events(paths);
    const wile__wait *soonest = novelty->waits;
    for (int i = 1; i < novelty->wait_count; i++)
        soonest = novelty->waits[i].left < soonest->left ? &novelty->waits[i] : soonest;
    if (novelty->wait_count > 1)
        novelty_fact(novelty, FACT_SOONEST, soonest->transition, soonest->cell);
    paths->work -=
        8LL * (novelty->fact_count + novelty->cooling_count) + (long long)chart->layout.timers;
}

bool wile__novelty_has_new_fact(wile__paths *paths)
{
    novelty_gather(paths);
    for (int i = 0; i < paths->novelty->fact_count; i++)
        if (!wile__novelty_knows(paths, paths->novelty->facts[i]))
            return true;
    return false;
}

/* How many of a guard's In() are as it wants them; with no brain, how many there are. */
static int novelty_nearness(const wile_chart *chart, const unsigned char *brain, int root,
                            bool truth)
{
    if (root < 0)
        return 0;
    const wile__expr *node = &chart->exprs.nodes[root];
    if (node->op == WILE_OP_IN)
        return !brain || wile__active(chart, brain, node->index) == truth;
    return novelty_nearness(chart, brain, node->left, truth != (node->op == WILE_OP_NOT)) +
           novelty_nearness(chart, brain, node->right, truth);
}

/* Each step nearer to a guard over many regions makes every fact new again. */
static bool novelty_is_nearer(wile__paths *paths)
{
    wile__novelty *novelty = paths->novelty;
    const unsigned char *brain = paths->lint.sandbox.brain;
    bool fresh = false;
    for (int i = 0, looked = 0; i < novelty->watched_count && looked < NOVELTY_WATCHED; i++) {
        const wile__transition *own = &paths->chart->transitions[novelty->watched[i]];
        if (!wile__paths_is_pending(paths, novelty->watched[i]) ||
            !paths->entered[own->info.source])
            continue;
        int nearness = novelty_nearness(paths->chart, brain, own->guard, true) +
                       wile__active(paths->chart, brain, own->info.source);
        uint64_t level =
            wile__novelty_mix(wile__novelty_mix(FACT_NEARNESS, (uint64_t)i), (uint64_t)nearness);
        for (int fact = 0; fact < novelty->fact_count; fact++)
            fresh |= wile__novelty_note(paths, wile__novelty_mix(level, novelty->facts[fact]));
        looked++;
    }
    return fresh;
}

wile__tier wile__novelty_judge(wile__paths *paths, bool exact)
{
    wile__novelty *novelty = paths->novelty;
    const wile__layout *layout = &paths->chart->layout;
    const unsigned char *brain = paths->lint.sandbox.brain;
    novelty_gather(paths);
    uint64_t shape = 0;
    for (int i = 0; i < novelty->fact_count; i++)
        shape = wile__novelty_mix(shape, novelty->facts[i]);
    uint64_t remembered = wile__novelty_mix(shape, novelty->memory + 1);
    uint64_t whole = wile__novelty_mix(
        remembered, layout->generator ? (uint64_t)wile__get64(brain + layout->generator) : 0);
    exact |= novelty->memory && wile__novelty_note(paths, remembered);
    /* With two clocks running, the moment at which an input comes may matter. */
    if (novelty->wait_count > 1)
        wile__paths_note_sampling(paths);
    for (int i = 0; i < novelty->wait_count; i++)
        whole = wile__novelty_mix(whole, (uint64_t)novelty->waits[i].left);
    if (!wile__novelty_note(paths, shape))
        return exact && wile__novelty_note(paths, whole) ? WILE_TIER_EXACT : WILE_TIER_NONE;
    wile__novelty_note(paths, whole);
    bool fact = false;
    bool pair = false;
    for (int i = 0; i < novelty->fact_count; i++) {
        fact |= wile__novelty_note(paths, novelty->facts[i]);
        for (int j = 0; j < i && novelty->fact_count <= NOVELTY_PAIRED; j++)
            pair |=
                wile__novelty_note(paths, wile__novelty_mix(novelty->facts[i], novelty->facts[j]));
    }
    bool nearer = novelty_is_nearer(paths);
    if (fact)
        return WILE_TIER_EAGER;
    if (nearer)
        return WILE_TIER_FACT;
    if (pair)
        return WILE_TIER_PAIR;
    /* Deferred events can pile up in many orders, and those are of little interest. */
    return wile__waiting_count(&layout->kept, brain) > NOVELTY_KEPT ? WILE_TIER_EXACT
                                                                    : WILE_TIER_SHAPE;
}

bool wile__novelty_init(wile__paths *paths)
{
    const wile_chart *chart = paths->chart;
    const wile__layout *layout = &chart->layout;
    wile__arena *arena = &paths->lint.arena;
    wile__novelty *novelty = paths->novelty = WILE_NEW(arena, wile__novelty, 1);
    if (!novelty)
        return false;
    /* Each timer, delayed send, clock and property has a place among the waits. */
    int facts = (int)layout->timers / 2 + wile__most_waits(paths) + layout->kept.capacity +
                chart->info.state_count + chart->info.variable_count + 1;
    novelty->facts = WILE_NEW(arena, uint64_t, facts);
    novelty->choices = WILE_NEW(arena, int, chart->info.state_count);
    novelty->cooling = WILE_NEW(arena, int, chart->info.transition_count);
    novelty->watched = WILE_NEW(arena, int, chart->info.transition_count);
    if (!novelty_grow(paths) || arena->failed)
        return false;
    for (int i = 0; i < chart->info.transition_count; i++) {
        if (chart->transitions[i].timers[WILE_TIMER_COOLDOWN] >= 0)
            novelty->cooling[novelty->cooling_count++] = i;
        if (novelty_nearness(chart, NULL, chart->transitions[i].guard, true) > 1)
            novelty->watched[novelty->watched_count++] = i;
    }
    for (int i = 0; i < chart->info.state_count; i++)
        if (chart->states[i].info.no_repeat)
            novelty->choices[novelty->choice_count++] = i;
    return true;
}
