/* Random edits to the chart of a live agent. */
#include "trial.h"

#include "engine/brain.h"

#include <stdlib.h>
#include <string.h>

/* ---- Twins: transitions with one source, target and trigger ---- */

enum { MAX_TWINS = 8 };
enum { GUARD, DURATION, PRIORITY, ARGUMENT, TRAITS };

typedef struct twin {
    int traits[TRAITS];
    wile_time left; /* what its timer must hold */
} twin;

static wile_chart *make_twins(const trial *t, const twin *twins, int count)
{
    wile_builder *builder = wile_builder_create(NULL, NULL);
    WILE_ADD(builder, NULL, WILE_USE(random_bindings), WILE_STATE("A"), WILE_STATE("B"));
    for (int i = 0; i < count; i++) {
        const int *traits = twins[i].traits;
        WILE_ADD(builder, "A",
                 WILE_GO("B", WILE_IF(lucky, traits[GUARD]), WILE_AFTER(WILE_SECONDS(traits[DURATION])),
                         WILE_PRIORITY(traits[PRIORITY]), WILE_SEND(0, WILE_MS(traits[ARGUMENT]))));
    }
    wile_report report;
    wile_chart *chart = wile_builder_build(builder, &report);
    CHECK(t, chart, "%s", report.text);
    wile_builder_destroy(builder);
    return chart;
}

static unsigned char *timer_of(const wile_chart *chart, random_agent *agent, int transition)
{
    return (unsigned char *)&agent->brain + chart->transitions[transition].timers[WILE_TIMER_AFTER];
}

/* Twins are much alike, but each has one trait that no other has. */
static twin make_twin(trial *t, int *unused_number)
{
    twin made = {{0}, 0};
    for (int i = 0; i < TRAITS; i++)
        made.traits[i] = 1 + random_below(&t->dice, 2);
    made.traits[random_below(&t->dice, TRAITS)] = (*unused_number)++;
    made.left = WILE_SECONDS(made.traits[DURATION]);
    return made;
}

static void shuffle(trial *t, twin *twins, int count)
{
    for (int i = 1; i < count; i++) {
        int other = random_below(&t->dice, i + 1);
        twin kept = twins[i];
        twins[i] = twins[other];
        twins[other] = kept;
    }
}

/* Any reordering with one other edit has a single right answer. With more it may be reported as a
 * guess, but is never wrong in silence. */
void timers_follow_their_transitions(trial *t)
{
    twin twins[MAX_TWINS] = {0};
    int unused_number = 3;
    int count = 2 + random_below(&t->dice, 4);
    for (int i = 0; i < count; i++)
        twins[i] = make_twin(t, &unused_number);
    wile_chart *before = make_twins(t, twins, count);
    wile_env env = {0};
    random_agent agent = {0};
    wile_start(&env, before, &agent);
    for (int i = 0; i < count; i++) {
        twins[i].left = 1000 + i;
        wile__put64(timer_of(before, &agent, i), twins[i].left);
    }

    bool removes = random_one_in(&t->dice, 4);
    int edits = removes ? 0 : random_below(&t->dice, 4);
    int retunable = count;
    count -= removes;
    for (int i = 0; i < edits; i++) {
        if (i < retunable && random_one_in(&t->dice, 2))
            twins[i].traits[random_below(&t->dice, TRAITS)] = unused_number++;
        else
            twins[count++] = make_twin(t, &unused_number);
    }
    shuffle(t, twins, count);
    wile_chart *after = make_twins(t, twins, count);

    wile_report changes;
    wile_status status = wile_migrate(&env, before, after, &agent, &changes);
    t->calls++;
    bool guessed = edits > 1 && strstr(changes.text, "more than one transition");
    CHECK(t, status == (removes || guessed ? WILE_ADAPTED : WILE_OK), "migrating gave %d: %s",
          status, changes.text);
    for (int i = 0; i < count && !guessed; i++)
        CHECK(t, wile__get64(timer_of(after, &agent, i)) == twins[i].left,
              "twin %d has another's time", i);
    wile_chart_destroy(before);
    wile_chart_destroy(after);
}

/* ---- Whole charts ---- */

static void rename_state(random_chart *model, int state)
{
    size_t at = strlen(model->states[state].path) - strlen(model->states[state].name);
    model->states[state].name[0] = 'Z';
    for (int other = 1; other < model->state_count; other++)
        if (other == state || random_is_inside(model, other, state))
            model->states[other].path[at] = 'Z';
}

static void edit_state(trial *t, random_chart *model)
{
    int index = 1 + random_below(&t->dice, model->state_count - 1);
    random_state *state = &model->states[index];
    if (random_is_history(model, index))
        return;
    if (random_one_in(&t->dice, 2))
        rename_state(model, index);
    else if (state->kind == WILE_KIND_LEAF)
        state->kind = WILE_KIND_FINAL;
    else if (state->kind == WILE_KIND_FINAL)
        state->kind = WILE_KIND_LEAF;
    else
        state->defers = NULL;
}

static void edit_transition(trial *t, random_chart *model)
{
    int index = random_below(&t->dice, model->transition_count);
    random_transition *transition = &model->transitions[index];
    random_transition old = *transition;
    int later = model->transition_count - index - 1;
    switch (random_below(&t->dice, 4)) {
    case 0:
        memmove(transition, transition + 1, (size_t)later * sizeof old);
        model->transition_count--;
        break;
    case 1:
        if (later && transition[1].source == old.source) {
            transition[0] = transition[1];
            transition[1] = old;
        }
        break;
    case 2:
        transition->cooldown = transition->every = transition->held = -1;
        break;
    default:
        transition->actions = NULL;
        break;
    }
}

/* NULL if the edits have made the chart invalid. */
static wile_chart *make_edited(trial *t)
{
    random_chart *model = random_chart_make(t->seed, t->allowed);
    for (int edits = 1 + random_below(&t->dice, 3); edits > 0; edits--) {
        if (model->transition_count && random_one_in(&t->dice, 2))
            edit_transition(t, model);
        else
            edit_state(t, model);
    }
    model->row_count = 0;
    memset(model->rows, 0, sizeof model->rows);
    random_outline_write(model);
    wile_chart *chart = wile_chart_create(model->outline, NULL, NULL);
    free(model);
    return chart;
}

static bool has_exit_actions(const wile_chart *chart, int state)
{
    return wile_view_state(chart, state)->exit.count > 0;
}

/* These two count only the states that have exit actions. */
static void count_entries(void *user, const wile_notice *notice)
{
    int *balance = user;
    bool enters = notice->kind == WILE_NOTICE_ENTER;
    if ((enters || notice->kind == WILE_NOTICE_EXIT) &&
        has_exit_actions(notice->call->chart, notice->index))
        *balance += enters ? 1 : -1;
}

static int count_active(const wile_chart *chart, const random_agent *agent)
{
    int count = 0;
    for (int state = 1; state < wile_view_chart(chart)->state_count; state++)
        if (has_exit_actions(chart, state) && wile_is_active(&(wile_env){0}, chart, agent, state))
            count++;
    return count;
}

static void check_edit(trial *t, const wile_chart *edited, const random_agent *original)
{
    static unsigned char saves[2][16384];
    size_t sizes[2] = {0, 0};
    random_agent agent = *original;
    int balance = count_active(t->chart, &agent);
    wile_env env = {0};
    wile_observer observer = {.notify = count_entries, .user = &balance};
    wile_observer_add(&env, &observer);
    wile_report changes;
    wile_status status = wile_migrate(&env, t->chart, edited, &agent, &changes);
    if (status < 0) {
        CHECK(t, status != WILE_ERROR_MISUSE, "%s", env.error.text);
        return;
    }
    CHECK(t, balance == count_active(edited, &agent), "entries and exits do not pair: %s",
          changes.text);
    CHECK(t, (status == WILE_ADAPTED) == (changes.text[0] != '\0'), "the status has no line");
    if (status == WILE_ADAPTED)
        return;
    wile_migrate(&env, edited, t->chart, &agent, NULL);
    wile_snapshot_save(&env, t->chart, original, saves[0], sizeof saves[0], &sizes[0]);
    wile_snapshot_save(&env, t->chart, &agent, saves[1], sizeof saves[1], &sizes[1]);
    CHECK(t, sizes[0] == sizes[1] && memcmp(saves[0], saves[1], sizes[0]) == 0,
          "the brain was changed in silence");
    CHECK(t, random_facts_equal(&agent.facts, &original->facts), "an action ran in silence");
}

/* Every state that is left runs its exit actions. If nothing is reported then nothing was lost, so
 * undoing the edit gives the first agent back. */
void edits_change_nothing_in_silence(trial *t)
{
    subject s;
    subject_open(&s, t, t->chart);
    subject_disturb(&s, t->seed, true);
    for (int round = 0; round < 6; round++) {
        wile_chart *edited = make_edited(t);
        for (int call = 0; edited && call < 12; call++) {
            subject_disturb(&s, random_next(&t->dice), s.failed);
            random_input input = random_input_make(&t->dice);
            if (!s.failed && subject_apply(&s, &input) >= 0)
                check_edit(t, edited, &s.agent);
        }
        wile_chart_destroy(edited);
    }
}
