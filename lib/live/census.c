/* Figures on whole crowds, from looking at a few agents in each frame.
 *
 * A cursor goes round all the agents once in SWEEP_FRAMES frames. A look compares an agent's leaves
 * with its last sighting, and moves it from one leaf's tally to another's. Each agent gets a second
 * look in the next frame. One that has changed between the two is a suspect, and is looked at in
 * every frame for a second, to see whether it flickers. With 10,000 agents:
 *
 *     frame 1    0 to 38
 *     frame 2    0 to 38 again, of whom 7 has changed; 39 to 77
 *     frame 3    39 to 77 again; 78 to 116; and the suspect 7
 *
 * Properties go to the real judge, which is told of one long tick from each sighting to the next.
 * It misses what came and went in between. */
#include "base/memory.h"
#include "base/text.h"
#include "engine/step.h"
#include "live/live_state.h"

enum { SWEEP_FRAMES = 256, SMALLEST_SHARE = 32, FLICKER_RATE = 6 };

typedef struct seen_leaf {
    wile_time since;
    int state; /* 0 for none */
} seen_leaf;

/* What was last seen of one agent. The judge's notes follow the leaves. */
typedef struct sighting {
    uint64_t frame; /* plus one; 0 for never */
    wile_time judged_at;
    unsigned changes;
    bool is_suspect;
    seen_leaf leaves[]; /* by slot */
} sighting;

static sighting *sighting_of(wile__member who)
{
    return (sighting *)(void *)(who.crowd->sightings + who.index * who.crowd->sighting_size);
}

/* ---- Properties ---- */

static void *find_notes(void *user, const wile_call *call, size_t size)
{
    wile__member who = ((wile_live *)user)->session.judged;
    bool fits = call->chart == who.crowd->chart && size == who.crowd->notes_size;
    return fits ? sighting_of(who)->leaves + who.crowd->slot_count : NULL;
}

static void list_breach(void *user, const wile_breach *breach)
{
    wile__live_session *session = &((wile_live *)user)->session;
    wile__seen_breach *list = session->breaches;
    size_t newer = 0;
    while (newer < WILE_LIVE_BREACHES - 1 && !wile__same_member(list[newer].who, session->judged))
        newer++;
    memmove(list + 1, list, newer * sizeof *list);
    list->who = session->judged;
    wile__text text = wile__text_fixed(list->text, sizeof list->text);
    wile__text_add(&text, breach->text);
}

void wile__census_init(wile_live *live)
{
    live->judge = (wile_judge){.find_notes = find_notes, .on_broken = list_breach, .user = live};
    /* That fills in its observer, which is only ever called from this library. */
    wile_judge_attach(&live->quiet_env, &live->judge);
    wile_observer_remove(&live->quiet_env, &live->judge.observer);
}

static int leaf_in(const wile__live_crowd *crowd, const unsigned char *brain, int slot)
{
    int state = wile__slot(brain, slot);
    return state < crowd->state_count ? state : 0;
}

static void tell_judge(wile_live *live, const wile__step *step, wile_notice_kind kind, int index)
{
    wile_notice notice = {kind, index, .call = &step->call, .passed = step->call.dt};
    live->judge.observer.notify(live->judge.observer.user, &notice);
}

static void judge_since_sighting(wile_live *live, wile__member who, unsigned char *brain)
{
    sighting *seen = sighting_of(who);
    const wile_chart *chart = who.crowd->chart;
    wile__step step;
    step.brain = brain;
    step.tap = NULL;
    step.passed = seen->frame ? live->time - seen->judged_at : 0;
    step.call = (wile_call){.agent = wile__member_agent(who),
                            .world = live->env->world,
                            .env = &live->quiet_env,
                            .chart = chart,
                            .dt = step.passed,
                            .event = WILE_EVENT_TICK};
    seen->judged_at = live->time;
    if (wile__follower_of(live, who) || !leaf_in(who.crowd, brain, 0) ||
        (chart->has_world_fields && !live->env->world))
        return;
    live->session.judged = who;
    tell_judge(live, &step, WILE_NOTICE_TICK, -1);
    if (chart->clocked_states.count)
        tell_judge(live, &step, WILE_NOTICE_OFFER, 0);
    for (int slot = 0; slot < who.crowd->slot_count; slot++) {
        int state = leaf_in(who.crowd, brain, slot);
        for (; state && !wile__within(chart, seen->leaves[slot].state, state) &&
               chart->states[state].slot == slot;
             state = chart->states[state].info.parent)
            tell_judge(live, &step, WILE_NOTICE_ENTER, state);
    }
    tell_judge(live, &step, WILE_NOTICE_RETURN, WILE_OK);
}

/* ---- Looking ---- */

static void move_leaf(wile__member who, seen_leaf *leaf, int state, wile_time time)
{
    wile__tally *tallies = who.crowd->tallies;
    if (leaf->state) {
        tallies[leaf->state].count--;
        if (tallies[leaf->state].oldest == who.index)
            tallies[leaf->state].since = INT64_MAX;
    }
    tallies[state].count += state != 0;
    *leaf = (seen_leaf){time, state};
}

static void note_change(wile_live *live, wile__member who, const unsigned char *brain)
{
    wile__live_session *session = &live->session;
    sighting *seen = sighting_of(who);
    for (int slot = 0; slot < who.crowd->slot_count; slot++) {
        int state = leaf_in(who.crowd, brain, slot);
        if (state != seen->leaves[slot].state)
            move_leaf(who, &seen->leaves[slot], state, live->time);
    }
    bool seen_last_frame = seen->frame && seen->frame == live->frame;
    if (seen_last_frame && !seen->is_suspect && session->suspect_count < WILE_LIVE_SUSPECTS) {
        seen->is_suspect = true;
        session->suspects[session->suspect_count++] =
            (wile__suspect){who, live->time + WILE_SECONDS(1), seen->changes + 1, 0};
    }
    seen->changes++;
}

static void look_at(wile_live *live, wile__member who, bool judges)
{
    wile__live_crowd *crowd = who.crowd;
    sighting *seen = sighting_of(who);
    unsigned char *brain = wile__brain_of(live->env, crowd->chart, wile__member_agent(who));
    if (!brain)
        return;
    bool changed = false;
    for (int slot = 0; slot < crowd->slot_count; slot++)
        changed |= leaf_in(crowd, brain, slot) != seen->leaves[slot].state;
    if (crowd->notes_size && (judges || changed))
        judge_since_sighting(live, who, brain);
    if (changed)
        note_change(live, who, brain);
    seen->frame = live->frame + 1;
    for (int slot = 0; slot < crowd->slot_count; slot++) {
        wile__tally *tally = &crowd->tallies[seen->leaves[slot].state];
        if (seen->leaves[slot].since < tally->since)
            *tally = (wile__tally){tally->count, who.index, seen->leaves[slot].since};
    }
}

/* Returns where it stopped. There must be somebody to look at. */
static wile__member look_onward(wile_live *live, wile__member who, size_t count, bool judges)
{
    who.crowd = who.crowd ? who.crowd : live->crowds;
    for (; count; count--, who.index++) {
        while (who.index >= who.crowd->count) {
            bool is_last = who.crowd + 1 == live->crowds + live->crowd_end;
            who = (wile__member){is_last ? live->crowds : who.crowd + 1, 0};
        }
        look_at(live, who, judges);
    }
    return who;
}

static void look_at_suspects(wile_live *live)
{
    wile__live_session *session = &live->session;
    for (int i = session->suspect_count - 1; i >= 0; i--) {
        wile__suspect *suspect = &session->suspects[i];
        sighting *seen = sighting_of(suspect->who);
        look_at(live, suspect->who, false);
        if (live->time < suspect->until)
            continue;
        *suspect = (wile__suspect){suspect->who, live->time + WILE_SECONDS(1), seen->changes,
                                   seen->changes - suspect->changes_before};
        if (suspect->rate < FLICKER_RATE) {
            seen->is_suspect = false;
            *suspect = session->suspects[--session->suspect_count];
        }
    }
}

void wile__census_take(wile_live *live, bool everyone)
{
    wile__live_session *session = &live->session;
    wile_env *quiet = &live->quiet_env;
    quiet->world = live->env->world;
    quiet->user = live->env->user;
    quiet->find_brain = live->env->find_brain;
    quiet->stubs = live->env->stubs;
    for (wile__live_crowd *crowd = live->crowds; crowd < live->crowds + live->crowd_end; crowd++) {
        if (everyone || crowd->uncounted)
            look_onward(live, (wile__member){crowd, 0}, crowd->count, true);
        crowd->uncounted = false;
    }
    if (session->paused)
        return;
    size_t share = live->population / SWEEP_FRAMES;
    share = share > SMALLEST_SHARE ? share : SMALLEST_SHARE;
    if (share < live->population)
        look_onward(live, session->last_cursor, share, false);
    else
        share = live->population;
    session->last_cursor = session->cursor;
    session->cursor = look_onward(live, session->cursor, share, true);
    look_at_suspects(live);
}

/* ---- Room ---- */

/* Takes the agents from `first` on off the lists. */
static void unlist(wile__live_session *session, const wile__live_crowd *crowd, size_t first)
{
    for (int i = session->suspect_count - 1; i >= 0; i--)
        if (session->suspects[i].who.crowd == crowd && session->suspects[i].who.index >= first)
            session->suspects[i] = session->suspects[--session->suspect_count];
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

static bool has_chart(const wile__live_crowd *crowd, const wile_chart *chart)
{
    return crowd->chart == chart && crowd->state_count == chart->info.state_count &&
           crowd->slot_count == chart->layout.slots && crowd->notes_size == wile_judge_size(chart);
}

bool wile__census_fit(wile_live *live, wile__live_crowd *crowd, const wile_chart *chart,
                      size_t count)
{
    if (!count || !has_chart(crowd, chart))
        empty_crowd(live, crowd);
    if (!count)
        return true;
    size_t unit = sizeof(wile_time);
    crowd->chart = chart;
    crowd->state_count = chart->info.state_count;
    crowd->slot_count = chart->layout.slots;
    crowd->notes_size = wile_judge_size(chart);
    crowd->sighting_size = sizeof(sighting) + (size_t)crowd->slot_count * sizeof(seen_leaf) +
                           (crowd->notes_size + unit - 1) / unit * unit;
    if (count > crowd->capacity && !make_room(live, crowd, count)) {
        empty_crowd(live, crowd);
        return false;
    }
    if (count < crowd->count)
        unlist(&live->session, crowd, count);
    for (wile__member who = {crowd, count}; who.index < crowd->count; who.index++)
        for (int slot = 0; slot < crowd->slot_count; slot++)
            move_leaf(who, &sighting_of(who)->leaves[slot], 0, 0);
    if (count > crowd->count)
        memset(sighting_of((wile__member){crowd, crowd->count}), 0,
               (count - crowd->count) * crowd->sighting_size);
    crowd->count = count;
    return true;
}
