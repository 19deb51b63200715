/* No false alarms: the engine never does what lint calls impossible, and does loop where it says
 * so. Each row of a random chart has a line of its own, so a finding's line names its subject,
 * and its text says in which copy of a part. */
#include "support.h"

#include "host/value.h"
#include "random_chart.h"

#include <stdlib.h>
#include <string.h>

typedef struct audit {
    uint64_t seed;
    const wile_chart *chart;
    wile_coverage *coverage;
    bool left[RANDOM_MAX_ROWS];
    bool entered_in_run[RANDOM_MAX_ROWS], led_to_the_end[RANDOM_MAX_ROWS];
    double read[RANDOM_MAX_VARIABLES + RANDOM_FIELDS + RANDOM_GETTER_COUNT]; /* by getters */
    int proofs, loops, in_parts;
} audit;

static void note_exit(void *user, const wile_notice *notice)
{
    audit *own = user;
    if (notice->kind == WILE_NOTICE_START)
        memset(own->entered_in_run, 0, sizeof own->entered_in_run);
    if (notice->kind == WILE_NOTICE_EXIT)
        own->left[notice->index] = true;
    if (notice->kind != WILE_NOTICE_ENTER)
        return;
    own->entered_in_run[notice->index] = true;
    const wile_state_info *state = wile_view_state(own->chart, notice->index);
    for (int i = 0; state->kind == WILE_KIND_FINAL && !state->parent && i < RANDOM_MAX_ROWS; i++)
        own->led_to_the_end[i] |= own->entered_in_run[i];
}

static void play(audit *own)
{
    wile_env env = {0};
    wile_observer exits = {.notify = note_exit, .user = own};
    wile_observer_add(&env, wile_coverage_observer(own->coverage));
    wile_observer_add(&env, &exits);
    uint64_t dice = own->seed;
    for (uint64_t run = 0; run < 12; run++) {
        random_agent agent = {.facts = random_facts_make(&dice)};
        wile_status status =
            wile_start_with(&env, own->chart, &agent, &(wile_start_options){.seed = run});
        for (int step = 0; step < 80 && status >= 0; step++) {
            for (int n = 0; n < 3; n++)
                random_field_shake(&agent.facts, &dice);
            random_input input = random_input_make(&dice);
            status = random_input_apply(&input, &env, own->chart, &agent);
        }
    }
}

static int deny(void *user, const char *name, const wile_call *call)
{
    (void)user;
    (void)name;
    (void)call;
    return 0;
}

/* The game's getters read its other fields, which lint cannot know. These stand alone. */
static bool read_getter(void *user, int variable, const wile_call *call, double *value)
{
    (void)call;
    *value = ((audit *)user)->read[variable];
    return true;
}

static bool is_getter(const char *name)
{
    for (int i = 0; i < RANDOM_GETTER_COUNT; i++)
        if (strcmp(random_getters[i].name, name) == 0)
            return true;
    return false;
}

/* A number, or a value of an enum. */
static double value_named(const wile_chart *chart, const char *word)
{
    for (int i = 0; i < wile_view_chart(chart)->constant_count; i++)
        if (strcmp(wile_view_constant(chart, i)->name, word) == 0)
            return wile_view_constant(chart, i)->value.number;
    double value = 0;
    assert_null(wile__value_parse(word, &value));
    return value;
}

/* Reads " while a = 1, b = 2;". */
static void set_values(audit *own, wile_env *env, random_agent *agent, const char *text)
{
    const wile_chart *chart = own->chart;
    memset(own->read, 0, sizeof own->read);
    char copy[1024];
    const char *list = strstr(text, " while ");
    wile__text words = wile__text_fixed(copy, sizeof copy);
    if (list)
        wile__text_append(&words, list + 7, strcspn(list + 7, ";"));
    for (const char *name = strtok(copy, " =,"); name; name = strtok(NULL, " =,")) {
        double value = value_named(chart, strtok(NULL, " =,"));
        int variable = wile_find_variable(chart, name);
        /* The variable of a state that is not yet active gets its value on entry. */
        int state = wile_view_variable(chart, variable)->state;
        if (is_getter(name))
            own->read[variable] = value;
        else if (wile_is_active(env, chart, agent, state > 0 ? state : 0))
            assert_int_equal(wile_variable_set(env, chart, agent, variable, value), WILE_OK);
    }
}

/* This places the agent in one state only, so charts with In() sit out. */
static bool really_loops(audit *own, int transition, const wile_diagnostic *finding)
{
    const wile_chart *chart = own->chart;
    for (int i = 0; i < wile_view_chart(chart)->transition_count; i++)
        if (wile_view_transition(chart, i)->guard &&
            (strstr(wile_view_transition(chart, i)->guard, "In(") ||
             strstr(wile_view_transition(chart, i)->guard, "in(\"")))
            return true;
    int source = wile_view_transition(chart, transition)->source;
    wile_stubs stubs = {.answer = deny, .user = own, .mute_actions = true, .read = read_getter};
    wile_env env = {.stubs = &stubs};
    wile_start_options options = {.states = {source ? wile_view_state(chart, source)->label : NULL},
                                  .skip_actions = true};
    random_agent agent = {0};
    wile_coverage *coverage = wile_coverage_create(chart, NULL);
    wile_observer_add(&env, wile_coverage_observer(coverage));
    assert_int_equal(wile_start_with(&env, chart, &agent, &options), WILE_OK);
    set_values(own, &env, &agent, finding->text);
    bool eventless = strcmp(finding->rule, "eventless-cycle") == 0;
    wile_status status = WILE_OK;
    for (int tick = 0; tick < (eventless ? 1 : 40); tick++)
        status = wile_tick(&env, chart, &agent, 1);
    uint64_t fired = wile_coverage_fired(coverage, transition);
    wile_coverage_destroy(coverage);
    own->loops++;
    return eventless ? status < 0 && fired
                     : fired >= (strcmp(finding->rule, "flicker") == 0 ? 20U : 40U);
}

static bool is_about(const wile_diagnostic *finding, const wile_chart *chart, wile_place place,
                     int mount)
{
    char buffer[512];
    wile__text chain = wile__text_fixed(buffer, sizeof buffer);
    for (int at = mount; at >= 0; at = wile_view_mount(chart, at)->outer) {
        const wile_mount_info *copy = wile_view_mount(chart, at);
        wile__text_printf(&chain, "%s%s, mounted at %s:%d",
                          at == mount ? " (in the part " : ", in ", copy->part, copy->place.file,
                          copy->place.line);
    }
    wile__text_add(&chain, mount >= 0 ? ")" : "");
    return finding->line == place.line && strstr(finding->text, buffer);
}

static int subject_of(const wile_diagnostic *finding, const wile_chart *chart, bool is_state)
{
    for (int i = 0;; i++) {
        const wile_state_info *state = wile_view_state(chart, i);
        const wile_transition_info *transition = wile_view_transition(chart, i);
        if (is_state ? is_about(finding, chart, state->place, state->mount)
                     : is_about(finding, chart, transition->place, transition->mount))
            return i;
    }
}

static void audit_finding(void *user, const wile_diagnostic *finding)
{
    audit *own = user;
    const char *rule = finding->rule;
    /* These say what can happen, which a few random runs need not show. */
    if (strcmp(rule, "lost-deferral") == 0 || strcmp(rule, "timer-order") == 0 ||
        strcmp(rule, "fast-beat") == 0)
        return;
    bool is_trap = strcmp(rule, "trap") == 0;
    bool of_state = is_trap || strcmp(rule, "unreachable") == 0 || strcmp(rule, "dead-end") == 0;
    int index = subject_of(finding, own->chart, of_state);
    own->in_parts += strstr(finding->text, "(in the part ") != NULL;
    bool holds = true;
    if (is_trap) {
        holds = !own->led_to_the_end[index];
        own->proofs++;
    } else if (of_state) {
        holds = *rule == 'u' ? !wile_coverage_entered(own->coverage, index) : !own->left[index];
        own->proofs++;
    } else if (strcmp(rule, "shadowed") == 0 || strcmp(rule, "never-true") == 0) {
        holds = !wile_coverage_fired(own->coverage, index);
        own->proofs++;
    } else if (strcmp(rule, "cross-region") != 0) {
        holds = really_loops(own, index, finding);
    }
    if (!holds)
        fail_msg("seed %d, line %d: %s [%s]", (int)own->seed, finding->line, finding->text, rule);
}

static void every_finding_is_true_of_the_engine(void **state)
{
    (void)state;
    static audit own;
    for (own.seed = 0; own.seed < seed_count(600); own.seed++) {
        random_chart *model = random_chart_make(own.seed, RANDOM_COMPOSED);
        wile_chart *chart = make_chart(model->outline);
        free(model);
        own.chart = chart;
        own.coverage = wile_coverage_create(chart, NULL);
        memset(own.left, 0, sizeof own.left);
        memset(own.led_to_the_end, 0, sizeof own.led_to_the_end);
        play(&own);
        assert_true(wile_check(chart,
                               &(wile_check_options){.on_diagnostic = audit_finding, .user = &own},
                               NULL) >= 0);
        wile_coverage_destroy(own.coverage);
        wile_chart_destroy(chart);
    }
    print_message("%d proofs and %d loops held, %d of them in parts\n", own.proofs, own.loops,
                  own.in_parts);
    assert_true(own.proofs > 500 && own.loops > 50 && own.in_parts > 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_finding_is_true_of_the_engine)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
