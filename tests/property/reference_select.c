/* The reference interpreter's choice of transitions. */
#include "reference.h"

#include <limits.h>
#include <math.h>
#include <string.h>

enum { NOTHING = -1, DEFERRAL = -2 };

static bool name_matches(const reference *r, const char *pattern, int owner)
{
    if (!pattern)
        return false;
    if (r->event.id == WILE_EVENT_TICK)
        return strcmp(pattern, "wile.tick") == 0;
    size_t length = strlen(pattern);
    const char *name = r->event.name;
    return *pattern == '*' || (owner == r->event.owner && strncmp(name, pattern, length) == 0 &&
                               (!name[length] || name[length] == '.'));
}

static bool listens(const reference *r, const random_transition *transition, bool eventless)
{
    if (eventless)
        return !transition->triggers[0] && !transition->on_done;
    if (!transition->on_done)
        return name_matches(r, transition->triggers[0], transition->owners[0]) ||
               name_matches(r, transition->triggers[1], transition->owners[1]);
    return r->event.id == WILE_EVENT_RESERVED + transition->source && !r->event.owner &&
           (!transition->outcome ||
            (r->event.outcome && strcmp(transition->outcome, r->event.outcome) == 0));
}

static bool is_ready(const reference *r, int index)
{
    const random_transition *transition = &r->chart->transitions[index];
    const reference_timer *timer = &r->stays.timers[index];
    if (r->now < timer->due || r->now < r->cool_at[index])
        return false;
    if (transition->held >= 0)
        return timer->held_at >= 0 && r->now >= timer->held_at;
    return reference_holds(r, transition->guards[0]) && reference_holds(r, transition->guards[1]);
}

static bool is_enabled(const reference *r, int index, bool eventless)
{
    const random_transition *transition = &r->chart->transitions[index];
    bool is_polled = !eventless && r->event.id == WILE_EVENT_TICK;
    if (!listens(r, transition, eventless) ||
        (is_polled && reference_is_frozen(r, transition->source)))
        return false;
    if (reference_has_deadline(r, index) && r->stays.timers[index].phase != REFERENCE_OVERDUE)
        return false;
    return is_ready(r, index);
}

/* ---- Choices. In these, the branch `barred` does not compete. ---- */

static bool is_open(const reference *r, int choice, int index, int barred)
{
    return r->chart->transitions[index].source == choice && index != barred &&
           is_enabled(r, index, true);
}

static double share_of(const reference *r, int choice, int index, int barred)
{
    const random_transition *branch = &r->chart->transitions[index];
    if (!branch->weight || !is_open(r, choice, index, barred))
        return 0;
    return fmax(reference_value(r, branch->weight), 0);
}

static int draw_branch(reference *r, int choice, int barred)
{
    double total = 0;
    for (int i = 0; i < r->chart->transition_count; i++)
        total += share_of(r, choice, i, barred);
    if (total <= 0)
        return NOTHING;
    double point = (double)(random_next(&r->dice) >> 11) * 0x1p-53 * total;
    int drawn = NOTHING;
    for (int i = 0; i < r->chart->transition_count && point >= 0; i++) {
        drawn = share_of(r, choice, i, barred) > 0 ? i : drawn;
        point -= share_of(r, choice, i, barred);
    }
    return drawn;
}

static int best_score(const reference *r, int choice, int barred)
{
    int best = NOTHING;
    double highest = 0;
    for (int i = 0; i < r->chart->transition_count; i++) {
        const random_expr *text = r->chart->transitions[i].score;
        double score = text && is_open(r, choice, i, barred) ? reference_value(r, text) : NAN;
        if (!isnan(score) && (best == NOTHING || score > highest)) {
            best = i;
            highest = score;
        }
    }
    return best;
}

/* Where nothing has a weight or a score, the branches compete in order. But a last branch after
 * guarded ones is an else. */
static int first_in_order(const reference *r, int choice, int barred)
{
    int first = NOTHING;
    int last = NOTHING;
    bool any_guard = false;
    for (int i = 0; i < r->chart->transition_count; i++) {
        const random_transition *branch = &r->chart->transitions[i];
        if (branch->source != choice || branch->implied)
            continue;
        if (branch->score || branch->weight)
            return NOTHING;
        first = first == NOTHING && is_open(r, choice, i, barred) ? i : first;
        any_guard |= branch->guards[0] != NULL;
        last = i;
    }
    return any_guard && first == last ? NOTHING : first;
}

static int compete(reference *r, int choice, int barred)
{
    int winner = draw_branch(r, choice, barred);
    winner = winner == NOTHING ? best_score(r, choice, barred) : winner;
    return winner == NOTHING ? first_in_order(r, choice, barred) : winner;
}

/* A winner; else the first enabled branch with no weight or score; else the first enabled. */
static int pick_branch(reference *r, int choice)
{
    bool bars = r->chart->states[choice].no_repeat && r->last_branch[choice];
    int best = bars ? compete(r, choice, r->last_branch[choice] - 1) : NOTHING;
    best = best == NOTHING ? compete(r, choice, NOTHING) : best;
    int plain = NOTHING;
    int first = NOTHING;
    for (int i = 0; i < r->chart->transition_count; i++) {
        const random_transition *branch = &r->chart->transitions[i];
        if (!is_open(r, choice, i, NOTHING))
            continue;
        plain = plain == NOTHING && !branch->score && !branch->weight ? i : plain;
        first = first == NOTHING ? i : first;
    }
    return best != NOTHING ? best : plain != NOTHING ? plain : first;
}

/* ---- Events and the tick ---- */

/* Walks outwards in declaration order, so only a higher priority displaces an earlier find. */
static int pick_for_leaf(reference *r, int leaf, bool eventless, bool deferrable)
{
    int best = NOTHING;
    int priority = INT_MIN;
    for (int state = leaf;; state = parent_of(r, state)) {
        for (int i = 0; i < r->chart->transition_count; i++) {
            const random_transition *transition = &r->chart->transitions[i];
            if (transition->source == state && transition->priority > priority &&
                is_enabled(r, i, eventless)) {
                best = i;
                priority = transition->priority;
            }
        }
        if (deferrable && priority < 0 &&
            name_matches(r, r->chart->states[state].defers, r->chart->states[state].defers_owner)) {
            best = DEFERRAL;
            priority = 0;
        }
        if (!state)
            break;
    }
    bool branches = best >= 0 && kind_of(r, r->chart->transitions[best].source) == WILE_KIND_CHOICE;
    return branches ? pick_branch(r, leaf) : best;
}

static bool shields(const reference *r, const random_transition *a, const random_transition *b)
{
    return !a->targets.count && b->priority < a->priority &&
           reference_exit_set(r, b) & only(a->source);
}

static bool conflict(const reference *r, const random_transition *a, const random_transition *b)
{
    return reference_exit_set(r, a) & reference_exit_set(r, b) || shields(r, a, b) ||
           shields(r, b, a);
}

static bool beats(const reference *r, const random_transition *later,
                  const random_transition *earlier)
{
    if (later->priority != earlier->priority)
        return later->priority > earlier->priority;
    return random_is_inside(r->chart, later->source, earlier->source);
}

/* The standard's single pass, with priority ahead of its tie rule. */
static int remove_conflicts(const reference *r, int *picks, int count)
{
    const random_transition *all = r->chart->transitions;
    bool wins[RANDOM_MAX_STATES] = {false};
    for (int next = 0; next < count; next++) {
        const random_transition *own = &all[picks[next]];
        wins[next] = true;
        for (int i = 0; i < next; i++)
            if (wins[i] && conflict(r, own, &all[picks[i]]) && !beats(r, own, &all[picks[i]]))
                wins[next] = false;
        for (int i = 0; i < next && wins[next]; i++)
            wins[i] = wins[i] && !conflict(r, own, &all[picks[i]]);
    }
    int winners = 0;
    for (int i = 0; i < count; i++)
        if (wins[i])
            picks[winners++] = picks[i];
    return winners;
}

static bool is_among(int pick, const int *picks, int count)
{
    while (count > 0 && picks[count - 1] != pick)
        count--;
    return count > 0;
}

int reference_select(reference *r, bool eventless, bool deferrable, int *picks)
{
    int count = 0;
    bool deferred = false;
    EACH_STATE(r, leaf, r->active)
    {
        int pick =
            reference_children(r, leaf) ? NOTHING : pick_for_leaf(r, leaf, eventless, deferrable);
        if (pick >= 0 && !is_among(pick, picks, count))
            picks[count++] = pick;
        deferred |= pick == DEFERRAL;
    }
    return !count && deferred ? -1 : remove_conflicts(r, picks, count);
}

/* ---- Deadlines ---- */

/* Whether a polled transition of higher priority would win, if the tick were offered now. */
static bool is_outranked(reference *r, int leaf, const random_transition *due)
{
    EACH_STATE(r, other, r->active)
    {
        int pick = reference_children(r, other) ? NOTHING : pick_for_leaf(r, other, false, false);
        if (pick < 0)
            continue;
        const random_transition *rival = &r->chart->transitions[pick];
        if (rival->priority > due->priority && (other == leaf || conflict(r, rival, due)))
            return true;
    }
    return false;
}

static int first_due(const reference *r, int leaf, const bool *tried)
{
    const random_transition *all = r->chart->transitions;
    int best = NOTHING;
    for (int state = leaf;; state = parent_of(r, state)) {
        for (int i = 0; i < r->chart->transition_count; i++)
            if (all[i].source == state && !tried[i] && reference_is_due(r, i) &&
                (best == NOTHING || all[i].priority > all[best].priority))
                best = i;
        if (!state)
            return best;
    }
}

static bool has_later_leaf(const reference *r, int state, int leaf)
{
    EACH_STATE(r, other, r->active)
    {
        if (other > leaf && random_is_inside(r->chart, other, state))
            return true;
    }
    return false;
}

/* A timer has missed its deadline when the last leaf below its source cannot fire it. */
int reference_select_due(reference *r, int *picks)
{
    int count = 0;
    EACH_STATE(r, leaf, r->active)
    {
        bool tried[RANDOM_MAX_TRANSITIONS] = {false};
        int due = reference_children(r, leaf) ? NOTHING : first_due(r, leaf, tried);
        for (; due != NOTHING && !is_among(due, picks, count); due = first_due(r, leaf, tried)) {
            const random_transition *transition = &r->chart->transitions[due];
            if (is_ready(r, due) && !is_outranked(r, leaf, transition)) {
                picks[count++] = due;
                break;
            }
            tried[due] = true;
            if (!has_later_leaf(r, transition->source, leaf))
                reference_miss_deadline(r, due);
        }
    }
    return remove_conflicts(r, picks, count);
}
