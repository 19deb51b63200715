/* Gives each saved time back to its own transition.
 *
 * A time stays with its source and its route, so the only doubt is among twins, which share both.
 * Saved twins are paired with the chart's in rounds: first those that differ in no facet, then
 * those that differ in one, and so on.
 *
 *     saved                        the chart now
 *     1. -> Flee after 10s         a. -> Flee after 30s
 *     2. -> Flee after 5s when x   b. -> Flee after 10s
 *                                  c. -> Flee after 6s when x
 *
 * Round 0 pairs 1 with b, round 1 pairs 2 with c, and a starts afresh. Where a round offers more
 * than one pairing, they are made in order and reported as a guess. The branch that a choice
 * with no repeat took last is found again in the same way. */
#include "engine/timers.h"
#include "snapshot/load.h"

#include <assert.h>

typedef struct timer_twin {
    wile__saved_twin is; /* only a saved one has times */
    int transition;      /* the chart's; for a saved one, its partner or -1 */
    int round;           /* in which it was paired, or UNPAIRED */
} timer_twin;

enum { UNPAIRED = FACET_COUNT + 1 };

typedef struct twin_list {
    timer_twin *items;
    size_t count;
} twin_list;

static wile_span transitions_of_source(const wile_chart *chart, const wile__saved *record)
{
    return record->state >= 0 ? chart->states[record->state].info.transitions : (wile_span){0, 0};
}

size_t wile__twins_size(const wile_chart *chart, const wile__saved *record)
{
    wile_span span = transitions_of_source(chart, record);
    uint64_t count = record->count;
    for (int index = span.first; index < span.first + span.count; index++)
        if (wile__route_checksum(chart, index) == record->route)
            count++;
    /* More than this is refused, and could overflow a 32-bit size. */
    if (count > WILE_MAX_SCRATCH)
        count = WILE_MAX_SCRATCH;
    return (size_t)count * sizeof(timer_twin);
}

static int twin_distance(const timer_twin *a, const timer_twin *b)
{
    int count = 0;
    for (unsigned mask = wile__facets_differing(&a->is.facets, &b->is.facets); mask; mask >>= 1)
        count += (int)(mask & 1);
    return count;
}

/* How many in the list were free at the start of a round, and could pair with `twin` in it. */
static int count_candidates(twin_list list, const timer_twin *twin, int round)
{
    int count = 0;
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i].round >= round && twin_distance(twin, &list.items[i]) == round)
            count++;
    return count;
}

/* The first free candidate with the same kinds of timer, or else the first of all, or NULL. */
static timer_twin *find_partner(twin_list present, const timer_twin *saved, int round)
{
    timer_twin *first = NULL;
    for (size_t i = 0; i < present.count; i++) {
        timer_twin *twin = &present.items[i];
        if (twin->round != UNPAIRED || twin_distance(saved, twin) != round)
            continue;
        if (twin->is.timers == saved->is.timers)
            return twin;
        if (!first)
            first = twin;
    }
    return first;
}

static bool is_a_guess(twin_list saved, twin_list present, const timer_twin *old,
                       const timer_twin *partner)
{
    int before = count_candidates(saved, partner, old->round);
    int now = count_candidates(present, old, old->round);
    /* Exact copies keep their order, unless one was added or removed. */
    if (old->round == 0)
        return before != now;
    /* Among twins, one that differs in several facets may as well be a new transition. */
    if (old->round > 1 && (saved.count > 1 || present.count > 1))
        return true;
    return before > 1 || now > 1;
}

static const char *timer_word(int timer)
{
    static const char *const words[WILE_TIMER_KINDS] = {[WILE_TIMER_AFTER] = "after",
                                                        [WILE_TIMER_EVERY] = "every",
                                                        [WILE_TIMER_HELD] = "held",
                                                        [WILE_TIMER_COOLDOWN] = "cooldown"};
    return words[timer];
}

/* One saved timer, and the transition that it has been paired with. */
typedef struct saved_timer_pair {
    int timer;
    int64_t left;
    bool at_deadline; /* when it was saved */
    int transition;   /* or -1 */
    bool guessed;
} saved_timer_pair;

/* A time that is still to go means the same whether it is polled or tried at its deadline. This
 * gives the nearest meaning to one that has run out, for a transition that has changed over. */
static int64_t change_timing(wile__load *load, const wile__saved *record, saved_timer_pair pair)
{
    const wile_transition_info *info = &load->chart->transitions[pair.transition].info;
    bool has_deadline = pair.timer == WILE_TIMER_AFTER || pair.timer == WILE_TIMER_EVERY;
    if (!has_deadline || pair.left > 0 || pair.at_deadline == info->at_deadline)
        return pair.left;
    bool is_spent = pair.timer == WILE_TIMER_AFTER && pair.left == WILE_TIMER_SPENT;
    const char *fate = !info->at_deadline ? "is now polled, and so can fire at the next tick"
                       : is_spent         ? "now has exact time, and so does not fire again"
                                          : "now has exact time, and is tried at the next tick";
    wile__note_change(load->changes, "a timer of %s (%s) that had run out %s",
                      wile__saved_state_name(record), timer_word(pair.timer), fate);
    if (is_spent)
        return WILE_TIMER_SPENT;
    return info->at_deadline && pair.timer == WILE_TIMER_AFTER ? WILE_TIMER_OVERDUE : 0;
}

/* Gives a time to a transition, or reports its loss if there is none or it has no such timer. */
static void restore_time(wile__load *load, const wile__saved *record, saved_timer_pair pair)
{
    const wile_chart *chart = load->chart;
    bool is_cooldown = pair.timer == WILE_TIMER_COOLDOWN;
    bool is_never_kept = is_cooldown || pair.timer == WILE_TIMER_HELD;
    if (load->keeper && is_never_kept)
        return;
    if (!is_cooldown && !wile__takes_cells(load, record))
        return;
    int cell = pair.transition >= 0 ? chart->transitions[pair.transition].timers[pair.timer] : -1;
    if (cell >= 0)
        wile__put64(wile__loaded_cell(load, cell), change_timing(load, record, pair));
    if (pair.timer == WILE_TIMER_HELD && pair.left == WILE_NOT_HOLDING)
        return;

    char time[40];
    wile__text text = wile__text_fixed(time, sizeof time);
    wile__text_duration(&text, pair.left > 0 ? pair.left : 0);
    const char *source = wile__saved_state_name(record);
    if (cell < 0)
        wile__note_change(load->changes,
                          "a timer of %s (%s, %s left) was dropped: its transition is gone, has "
                          "another target or trigger, or no longer has it",
                          source, timer_word(pair.timer), time);
    else if (pair.guessed)
        wile__note_change(load->changes,
                          "a timer of %s (%s, %s left) could belong to more than one transition; "
                          "it went to number %d, %s",
                          source, timer_word(pair.timer), time,
                          pair.transition - transitions_of_source(chart, record).first + 1,
                          chart->transitions[pair.transition].info.label);
}

static void restore_last_branch(wile__load *load, const wile__saved *record, int transition,
                                bool guessed)
{
    const wile__state *choice = transition >= 0 ? &load->chart->states[record->state] : NULL;
    if (!choice || !choice->info.no_repeat) {
        wile__note_change(load->changes,
                          "the choice %s has forgotten its last branch, which is gone or may now "
                          "repeat",
                          record->name);
        return;
    }
    int number = transition - choice->info.transitions.first + 1;
    wile__put16(load->step->brain + choice->last_branch, number);
    if (guessed)
        wile__note_change(load->changes,
                          "the last branch of the choice %s could be more than one; it is now "
                          "number %d, %s",
                          record->name, number, load->chart->transitions[transition].info.label);
}

static void restore_twin(wile__load *load, const wile__saved *record, const timer_twin *twin,
                         bool guessed)
{
    for (int timer = 0; timer < WILE_TIMER_KINDS; timer++)
        if (twin->is.running & 1U << timer)
            restore_time(load, record,
                         (saved_timer_pair){timer, twin->is.left[timer], twin->is.at_deadline,
                                            twin->transition, guessed});
    if (twin->is.taken_last)
        restore_last_branch(load, record, twin->transition, guessed);
}

static twin_list list_present_twins(const wile_chart *chart, const wile__saved *record,
                                    timer_twin *memory)
{
    twin_list list = {memory, 0};
    wile_span span = transitions_of_source(chart, record);
    for (int index = span.first; index < span.first + span.count; index++) {
        if (wile__route_checksum(chart, index) != record->route)
            continue;
        wile__saved_twin twin = {.facets = wile__facet_checksums(chart, index),
                                 .timers = wile__timer_mask(&chart->transitions[index])};
        list.items[list.count++] = (timer_twin){twin, index, UNPAIRED};
    }
    return list;
}

void wile__restore_twins(wile__load *load, const wile__saved *record)
{
    assert(wile__twins_size(load->chart, record) <= load->twins_size);
    twin_list saved = {load->twins, record->count};
    wile__saved_reader items = record->items;
    for (size_t i = 0; i < saved.count; i++)
        saved.items[i] = (timer_twin){wile__saved_next_twin(&items), -1, UNPAIRED};
    twin_list present = list_present_twins(load->chart, record, saved.items + saved.count);

    for (int round = 0; round <= FACET_COUNT; round++) {
        for (size_t i = 0; i < saved.count; i++) {
            timer_twin *old = &saved.items[i];
            timer_twin *partner = old->round == UNPAIRED ? find_partner(present, old, round) : NULL;
            if (!partner)
                continue;
            old->round = partner->round = round;
            old->transition = partner->transition;
            restore_twin(load, record, old, is_a_guess(saved, present, old, partner));
        }
    }
    for (size_t i = 0; i < saved.count; i++)
        if (saved.items[i].round == UNPAIRED)
            restore_twin(load, record, &saved.items[i], false);
}

/* ---- Version 1, which has no facets and tells twins apart by their order ---- */

static uint32_t count_version_1_twins(const wile__load *load, const wile__saved *timer)
{
    uint32_t count = 0;
    wile__saved other;
    for (wile__saved_reader reader = load->records; wile__saved_next(&reader, load->chart, &other);)
        if (other.tag == WILE_SAVED_TIMER && other.state == timer->state &&
            other.timer == timer->timer && other.route == timer->route)
            count++;
    return count;
}

void wile__restore_version_1_timer(wile__load *load, const wile__saved *record)
{
    const wile_chart *chart = load->chart;
    wile_span span = transitions_of_source(chart, record);
    uint32_t twins = 0;
    int transition = -1;
    for (int index = span.first; index < span.first + span.count; index++) {
        if (chart->transitions[index].timers[record->timer] < 0 ||
            wile__route_checksum(chart, index) != record->route)
            continue;
        if (twins == record->ordinal)
            transition = index;
        twins++;
    }
    /* A cooldown that had run out was not saved, so the number of those says nothing. */
    bool guessed =
        record->timer != WILE_TIMER_COOLDOWN && twins != count_version_1_twins(load, record);
    restore_time(load, record,
                 (saved_timer_pair){record->timer, record->value, false, transition, guessed});
}
