/* A crowd, laid out in each way that a game might, against the same agents ticked one by one. */
#include "trial.h"

#include <stdlib.h>
#include <string.h>

typedef struct crowd {
    const wile_chart *chart;
    size_t count, stride, brain_size;
    unsigned char *block; /* the agents start one byte in if the stride is odd */
    unsigned char *agents;
    unsigned char *brains; /* NULL if they are inside */
    void **list;           /* NULL to tick the array */
    random_agent *singles;
    int errors;
} crowd;

static void *brain_of(const crowd *c, size_t index)
{
    return c->brains ? c->brains + index * c->brain_size
                     : c->agents + index * c->stride + offsetof(random_agent, brain);
}

static void *find_brain(const wile_env *env, const wile_chart *chart, const void *agent)
{
    const crowd *c = env->user;
    (void)chart;
    return brain_of(c, (size_t)((const unsigned char *)agent - c->agents) / c->stride);
}

static void count_error(const wile_env *env, const void *agent)
{
    (void)agent;
    ((crowd *)env->user)->errors++;
}

static void *allocate(const trial *t, size_t count, size_t size)
{
    void *block = calloc(count, size);
    CHECK(t, block, "out of memory");
    return block;
}

static crowd make_crowd(trial *t, const wile_chart *apart)
{
    static const size_t counts[] = {1, 3, 4, 17, 63, 64, 65, 96, 255, 257, 700};
    static const size_t paddings[] = {0, 0, 1, 3, 8, 24};
    crowd c = {.chart = apart ? apart : t->chart, .count = RANDOM_PICK(&t->dice, counts)};
    c.brain_size = wile_view_chart(c.chart)->brain_size;
    c.stride = sizeof(random_agent) + RANDOM_PICK(&t->dice, paddings);
    c.block = allocate(t, c.count * c.stride + c.stride % 2, 1);
    c.agents = c.block + c.stride % 2;
    c.brains = apart ? allocate(t, c.count, c.brain_size) : NULL;
    c.singles = allocate(t, c.count, sizeof *c.singles);
    c.list = random_one_in(&t->dice, 2) ? allocate(t, c.count, sizeof *c.list) : NULL;
    for (size_t i = 0; c.list && i < c.count; i++) {
        size_t other = (size_t)random_below(&t->dice, (int)i + 1);
        c.list[i] = c.list[other];
        c.list[other] = c.agents + i * c.stride;
    }
    return c;
}

/* Sets the agents apart with restarts, events and new facts, then copies them into the crowd. */
static void scatter(trial *t, crowd *c, bool first)
{
    wile_env env = {.world = &random_world};
    for (size_t i = 0; i < c->count; i++) {
        random_agent *agent = &c->singles[i];
        if (first || (wile_is_done(&env, t->chart, agent) && random_one_in(&t->dice, 3))) {
            agent->facts = random_facts_make(&t->dice);
            wile_start_with(&env, t->chart, agent, &(wile_start_options){.seed = t->dice});
        }
        facts_disturb(&agent->facts, random_next(&t->dice));
        random_input input = random_input_make(&t->dice);
        if (input.event >= 0)
            random_input_apply(&input, &env, t->chart, agent);
        if (random_one_in(&t->dice, 200))
            wile_stop(&env, t->chart, agent);
        memcpy(c->agents + i * c->stride, &agent->facts, sizeof agent->facts);
        memcpy(brain_of(c, i), agent->brain.bytes, c->brain_size);
    }
}

static void compare_one_tick(trial *t, crowd *c, wile_time dt)
{
    static const wile_stubs no_stubs = {0}; /* any stubs force the plain path */
    wile_env plain = {.world = &random_world, .stubs = &no_stubs};
    wile_env env = {
        .world = &random_world, .user = c, .find_brain = find_brain, .on_error = count_error};
    c->errors = 0;
    wile_status status = c->list
                             ? wile_tick_list(&env, c->chart, c->list, c->count, dt)
                             : wile_tick_all(&env, c->chart, c->agents, c->count, c->stride, dt);
    int failures = 0;
    for (size_t i = 0; i < c->count; i++, t->calls++) {
        failures += wile_tick(&plain, t->chart, &c->singles[i], dt) < 0;
        random_agent member;
        memcpy(&member.facts, c->agents + i * c->stride, sizeof member.facts);
        memcpy(member.brain.bytes, brain_of(c, i), c->brain_size);
        check_same_agents(t, t->chart, &c->singles[i], &member);
    }
    CHECK(t, (status < 0) == (failures > 0), "status %d after %d failures", status, failures);
    CHECK(t, c->errors >= failures && (failures || !c->errors), "%d of %d failures were heard",
          c->errors, failures);
}

void crowd_equals_single_ticks(trial *t)
{
    wile_chart *apart =
        random_one_in(&t->dice, 3) ? trial_create(t, t->model->outline_apart) : NULL;
    crowd c = make_crowd(t, apart);
    for (int frame = 0; frame < 12; frame++) {
        scatter(t, &c, frame == 0);
        random_input input = random_input_make(&t->dice);
        compare_one_tick(t, &c, input.event < 0 ? input.dt : WILE_MS(10));
    }
    free(c.block);
    free(c.brains);
    free(c.singles);
    free((void *)c.list);
    wile_chart_destroy(apart);
}
