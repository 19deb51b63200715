/* How many agents are in each state, and which flicker, from looking at some in each frame.
 *
 * A cursor goes round all the agents. A look compares an agent's leaves with its last sighting, and
 * moves it from one leaf's tally to another's. That is more work, so the cursor slows down in a
 * crowd that changes much, and the cost of a frame stays the same.
 *
 * Each agent gets a second look in the next frame. One that has changed between the two is a
 * suspect, and is looked at in every frame for a second, to see whether it flickers:
 *
 *     frame 1    0 to 99
 *     frame 2    0 to 99 again, of whom 7 has changed; 100 to 199
 *     frame 3    100 to 199 again; 200 to 299; and the suspect 7 */
#include "base/memory.h"
#include "live/sighting.h"

/* A suspect that has been still for this long does not flicker. */
#define STILLNESS WILE_MS(350)

/* Work is counted in looks that find no change. */
enum { AGENTS_PER_WORK = 64, FEW_AGENTS = 128, WORK_OF_CHANGE = 4, FLICKER_RATE = 6 };

/* ---- Looking ---- */

static void move_leaf(wile__member who, wile__seen_leaf *leaf, int state, wile_time time)
{
    wile__tally *tallies = who.crowd->tallies;
    if (leaf->state) {
        tallies[leaf->state].count--;
        if (tallies[leaf->state].oldest == who.index)
            tallies[leaf->state].since = INT64_MAX;
    }
    tallies[state].count += state != 0;
    *leaf = (wile__seen_leaf){time, state};
}

static WILE_NOINLINE void note_change(wile_live *live, wile__member who, const unsigned char *brain,
                                      bool is_second_look)
{
    wile__live_session *session = &live->session;
    wile__sighting *seen = wile__sighting_of(who);
    wile__screen_change(live, who);
    for (int slot = 0; slot < who.crowd->slot_count; slot++) {
        int state = wile__leaf_in(who.crowd, brain, slot);
        if (state != seen->leaves[slot].state)
            move_leaf(who, &seen->leaves[slot], state, live->time);
    }
    seen->changed_at = live->time;
    seen->changes++;
    if (is_second_look && !seen->is_suspect && session->suspect_count < WILE_LIVE_SUSPECTS) {
        seen->is_suspect = true;
        session->suspects[session->suspect_count++] =
            (wile__suspect){who, live->time + WILE_SECONDS(1), seen->changes, 0};
    }
}

/* Returns whether it had changed. */
WILE_INLINE bool look_at(wile_live *live, wile__member who, bool is_second_look)
{
    const wile__live_crowd *crowd = who.crowd;
    const wile__sighting *seen = wile__sighting_of(who);
    const unsigned char *brain = wile__brain_of(live->env, crowd->chart, wile__member_agent(who));
    bool changed = false;
    for (int slot = 0; brain && slot < crowd->slot_count; slot++)
        changed |= wile__leaf_in(crowd, brain, slot) != seen->leaves[slot].state;
    if (changed)
        note_change(live, who, brain, is_second_look);
    return changed;
}

/* In every frame. */
static bool sees_everyone(const wile_live *live)
{
    return live->population <= FEW_AGENTS;
}

WILE_INLINE void note_stays(const wile_live *live, wile__member who)
{
    const wile__seen_leaf *leaves = wile__sighting_of(who)->leaves;
    for (int slot = 0; slot < who.crowd->slot_count; slot++) {
        wile__tally *tally = &who.crowd->tallies[leaves[slot].state];
        if (leaves[slot].since < tally->since)
            *tally = (wile__tally){tally->count, who.index, leaves[slot].since,
                                   sees_everyone(live) ? leaves[slot].since : live->time};
    }
}

static void look_again(wile_live *live)
{
    wile__member who = live->session.last_cursor;
    for (size_t i = 0; i < live->session.last_share && i < live->population; i++, who.index++) {
        who = wile__member_from(live, who);
        look_at(live, who, true);
    }
}

/* Returns how many agents it looked at. */
static size_t look_onward(wile_live *live)
{
    size_t allowance = live->population / AGENTS_PER_WORK;
    allowance = allowance > FEW_AGENTS ? allowance : FEW_AGENTS;
    allowance *= sees_everyone(live) ? WORK_OF_CHANGE : 1;
    wile__member who = live->session.cursor;
    size_t count = 0;
    for (size_t work = 0; work < allowance && count < live->population; count++, who.index++) {
        who = wile__member_from(live, who);
        work += look_at(live, who, false) ? WORK_OF_CHANGE : 1;
        note_stays(live, who);
    }
    live->session.cursor = who;
    return count;
}

static void look_at_suspects(wile_live *live)
{
    wile__live_session *session = &live->session;
    for (int i = session->suspect_count - 1; i >= 0; i--) {
        wile__suspect *suspect = &session->suspects[i];
        wile__sighting *seen = wile__sighting_of(suspect->who);
        look_at(live, suspect->who, false);
        if (live->time < suspect->until &&
            (suspect->rate || live->time - seen->changed_at < STILLNESS))
            continue;
        *suspect = (wile__suspect){suspect->who, live->time + WILE_SECONDS(1), seen->changes,
                                   seen->changes - suspect->changes_before};
        if (suspect->rate < FLICKER_RATE) {
            seen->is_suspect = false;
            *suspect = session->suspects[--session->suspect_count];
        }
    }
}

/* Between two rounds an agent may leave a state and come back. So the one that seems to have been
 * longest in each is looked at in every frame, and only that time is told. */
static void look_at_oldest(wile_live *live)
{
    for (wile__live_crowd *crowd = live->crowds; crowd < live->crowds + live->crowd_end; crowd++)
        for (int state = 1; state < crowd->state_count; state++)
            if (crowd->tallies[state].since != INT64_MAX)
                look_at(live, (wile__member){crowd, crowd->tallies[state].oldest}, false);
}

static void count_whole_crowd(wile_live *live, wile__live_crowd *crowd)
{
    for (wile__member who = {crowd, 0}; who.index < crowd->count; who.index++) {
        look_at(live, who, false);
        note_stays(live, who);
    }
    crowd->uncounted = false;
}

static void time_round(wile_live *live)
{
    wile__live_session *session = &live->session;
    session->round_share += session->last_share;
    if (session->round_share < live->population)
        return;
    session->round_length = live->time - session->round_began;
    session->round_began = live->time;
    session->round_share = 0;
}

void wile__census_take(wile_live *live, bool everyone)
{
    wile__live_session *session = &live->session;
    wile_env *quiet = &live->quiet_env;
    quiet->world = live->env->world;
    quiet->user = live->env->user;
    quiet->find_brain = live->env->find_brain;
    quiet->stubs = live->env->stubs;
    for (wile__live_crowd *crowd = live->crowds; crowd < live->crowds + live->crowd_end; crowd++)
        if (everyone || crowd->uncounted)
            count_whole_crowd(live, crowd);
    if (everyone)
        session->round_began = live->time;
    if (everyone || session->paused)
        return;
    look_again(live);
    session->last_cursor = session->cursor;
    session->last_share = look_onward(live);
    time_round(live);
    look_at_suspects(live);
    if (!sees_everyone(live))
        look_at_oldest(live);
    wile__screen_some(live);
}

/* ---- Room ---- */

/* Takes the agents from `first` on off the lists. */
static void unlist(wile__live_session *session, const wile__live_crowd *crowd, size_t first)
{
    for (int i = session->suspect_count - 1; i >= 0; i--)
        if (session->suspects[i].who.crowd == crowd && session->suspects[i].who.index >= first)
            session->suspects[i] = session->suspects[--session->suspect_count];
    for (int i = session->trial_count - 1; i >= 0; i--)
        if (session->trials[i].who.crowd == crowd && session->trials[i].who.index >= first)
            session->trials[i] = session->trials[--session->trial_count];
    if (session->hit.crowd == crowd && session->hit.index >= first)
        session->hit.crowd = NULL;
    for (int i = 0; i < WILE_LIVE_BREACHES; i++)
        if (session->breaches[i].who.crowd == crowd && session->breaches[i].who.index >= first)
            session->breaches[i].who.crowd = NULL;
}

void wile__census_forget(wile_live *live, wile__live_crowd *crowd)
{
    unlist(&live->session, crowd, 0);
    for (int state = 0; state < crowd->state_count; state++)
        crowd->tallies[state] = (wile__tally){.since = INT64_MAX};
    if (crowd->count)
        memset(crowd->sightings, 0, crowd->count * crowd->sighting_size);
    crowd->uncounted = true;
}

static void empty_crowd(wile_live *live, wile__live_crowd *crowd)
{
    unlist(&live->session, crowd, 0);
    if (crowd->tallies)
        wile__release(&live->allocator, crowd->tallies);
    crowd->tallies = NULL;
    crowd->chart = NULL;
    crowd->count = crowd->capacity = 0;
    crowd->state_count = 0;
}

static bool make_room(wile_live *live, wile__live_crowd *crowd, size_t count)
{
    size_t head = (size_t)crowd->state_count * sizeof(wile__tally);
    size_t capacity = count > 2 * crowd->capacity ? count : 2 * crowd->capacity;
    bool is_sane = capacity <= (SIZE_MAX - head) / crowd->sighting_size;
    wile__tally *block =
        is_sane ? wile__allocate(&live->allocator, head + capacity * crowd->sighting_size) : NULL;
    if (!block)
        return false;
    wile__tally *old = crowd->tallies;
    crowd->tallies = block;
    crowd->sightings = (unsigned char *)block + head;
    crowd->capacity = capacity;
    if (!old) {
        wile__census_forget(live, crowd);
        return true;
    }
    memcpy(block, old, head + crowd->count * crowd->sighting_size);
    wile__release(&live->allocator, old);
    return true;
}

bool wile__census_fit(wile_live *live, wile__live_crowd *crowd, const wile_chart *chart,
                      size_t count)
{
    if (!count || !wile__crowd_has_chart(crowd, chart))
        empty_crowd(live, crowd);
    if (!count)
        return true;
    size_t unit = sizeof(wile_time);
    crowd->chart = chart;
    crowd->state_count = chart->info.state_count;
    crowd->slot_count = chart->layout.slots;
    crowd->notes_size = wile_judge_size(chart);
    crowd->sighting_size = sizeof(wile__sighting) +
                           (size_t)crowd->slot_count * sizeof(wile__seen_leaf) +
                           (crowd->notes_size + unit - 1) / unit * unit;
    if (count > crowd->capacity && !make_room(live, crowd, count)) {
        empty_crowd(live, crowd);
        return false;
    }
    if (count < crowd->count)
        unlist(&live->session, crowd, count);
    for (wile__member who = {crowd, count}; who.index < crowd->count; who.index++)
        for (int slot = 0; slot < crowd->slot_count; slot++)
            move_leaf(who, &wile__sighting_of(who)->leaves[slot], 0, 0);
    if (count > crowd->count)
        memset(wile__sighting_of((wile__member){crowd, crowd->count}), 0,
               (count - crowd->count) * crowd->sighting_size);
    crowd->count = count;
    return true;
}
