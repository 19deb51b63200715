/* A crowd, laid out in each way that a game might, against the same agents ticked one by one.
 *
 * Agents also talk while they are ticked, in ways that do not depend on how the crowd interleaves
 * them. Each sends to a partner outside the crowd, which may answer at once, and every other agent
 * posts to the next. */
#include "trial.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_AGENTS = 700, MOST_REMARKS = 6 };

typedef struct letter {
    size_t to;
    uint64_t dice;
} letter;

/* Single ticks would deliver posts too soon, so their letters wait here until all have ticked. */
typedef struct side {
    random_agent *partners;
    int remarks[MOST_AGENTS]; /* in this tick, by an agent and its partner */
    size_t letter_count;
    letter letters[MOST_AGENTS * MOST_REMARKS];
} side;

typedef struct crowd {
    const wile_chart *chart;
    size_t count, stride, brain_size;
    unsigned char *block; /* the agents start one byte in if the stride is odd */
    unsigned char *agents;
    unsigned char *brains; /* NULL if they are inside */
    void **list;           /* NULL to tick the array */
    random_agent *singles;
    const wile_chart *usual_chart; /* of the singles and the partners */
    side *sides;                   /* the crowd's, then the singles' */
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

static bool is_partner(const crowd *c, const side *own, const void *agent)
{
    return (uintptr_t)agent - (uintptr_t)own->partners < c->count * sizeof *own->partners;
}

static void count_error(const wile_env *env, const void *agent)
{
    crowd *c = env->user;
    c->errors += !is_partner(c, &c->sides[0], agent);
}

typedef wile_status send_fn(wile_env *env, const wile_chart *chart, void *agent, int event,
                            const void *payload, size_t size);

static wile_status remark(send_fn *send, wile_env *env, const wile_chart *chart, void *agent,
                          uint64_t dice)
{
    const random_event *event = &random_events[random_below(&dice, RANDOM_EVENTS)];
    random_payload payload = {.damage = random_below(&dice, 4)};
    return send(env, chart, agent, event->id, event->size ? &payload : NULL, event->size);
}

static void talk(const wile_call *call, uint64_t dice)
{
    crowd *c = call->env->user;
    bool is_single = call->env->stubs != NULL;
    side *own = &c->sides[is_single];
    unsigned char *first = is_single ? (unsigned char *)c->singles : c->agents;
    size_t stride = is_single ? sizeof *c->singles : c->stride;
    const wile_chart *chart = is_single ? c->usual_chart : c->chart;
    bool answers = is_partner(c, own, call->agent);
    size_t index = answers ? (size_t)((random_agent *)call->agent - own->partners)
                           : (size_t)((unsigned char *)call->agent - first) / stride;
    if (random_one_in(&dice, 2) || own->remarks[index]++ >= MOST_REMARKS)
        return;
    if (answers)
        remark(wile_send, call->env, chart, first + index * stride, dice);
    else if (index % 2 || index + 1 == c->count || random_one_in(&dice, 2))
        remark(wile_send, call->env, c->usual_chart, &own->partners[index], dice);
    else if (is_single)
        own->letters[own->letter_count++] = (letter){index + 1, dice};
    else
        remark(wile_post, call->env, chart, first + (index + 1) * stride, dice);
}

static void *allocate(const trial *t, size_t count, size_t size)
{
    void *block = calloc(count, size);
    CHECK(t, block, "out of memory");
    return block;
}

static crowd make_crowd(trial *t, const wile_chart *chart, bool apart, size_t alignment)
{
    static const size_t counts[] = {1, 3, 4, 17, 63, 64, 65, 96, 255, 257, MOST_AGENTS};
    static const size_t paddings[] = {0, 0, 1, 3, 8, 24};
    crowd c = {.chart = chart, .count = RANDOM_PICK(&t->dice, counts)};
    c.brain_size = wile_view_chart(c.chart)->brain_size;
    c.stride = sizeof(random_agent) + RANDOM_PICK(&t->dice, paddings) / alignment * alignment;
    c.block = allocate(t, c.count * c.stride + c.stride % 2, 1);
    c.agents = c.block + c.stride % 2;
    c.brains = apart ? allocate(t, c.count, c.brain_size) : NULL;
    c.singles = allocate(t, c.count, sizeof *c.singles);
    c.usual_chart = t->chart;
    c.sides = allocate(t, 2, sizeof *c.sides);
    for (int i = 0; i < 2; i++)
        c.sides[i].partners = allocate(t, c.count, sizeof(random_agent));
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
        if (first || random_one_in(&t->dice, 4))
            c->sides[0].partners[i] = c->sides[1].partners[i] = *agent;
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

/* Returns the number of calls that failed. */
static int tick_singles(crowd *c, wile_time dt)
{
    static const wile_stubs no_stubs = {0}; /* any stubs force the plain path */
    wile_env plain = {.world = &random_world, .user = c, .stubs = &no_stubs};
    side *own = &c->sides[1];
    int failures = 0;
    own->letter_count = 0;
    memset(own->remarks, 0, sizeof own->remarks);
    for (size_t i = 0; i < c->count; i++)
        failures += wile_tick(&plain, c->usual_chart, &c->singles[i], dt) < 0;
    for (const letter *next = own->letters; next < own->letters + own->letter_count; next++)
        failures +=
            remark(wile_send, &plain, c->usual_chart, &c->singles[next->to], next->dice) < 0;
    return failures;
}

static wile_status tick_crowd(crowd *c, wile_time dt)
{
    static unsigned char room_for_posts[MOST_AGENTS * MOST_REMARKS * 32];
    wile_env env = {
        .world = &random_world, .user = c, .find_brain = find_brain, .on_error = count_error};
    wile_lend_memory(&env, room_for_posts, sizeof room_for_posts, 0);
    c->errors = 0;
    memset(c->sides[0].remarks, 0, sizeof c->sides[0].remarks);
    return c->list ? wile_tick_list(&env, c->chart, c->list, c->count, dt)
                   : wile_tick_all(&env, c->chart, c->agents, c->count, c->stride, dt);
}

static void compare_one_tick(trial *t, crowd *c, wile_time dt)
{
    random_after_telling = random_one_in(&t->dice, 2) ? talk : NULL;
    wile_status status = tick_crowd(c, dt);
    int failures = tick_singles(c, dt);
    random_after_telling = NULL;
    for (size_t i = 0; i < c->count; i++, t->calls++) {
        check_same_agents(t, t->chart, &c->sides[1].partners[i], &c->sides[0].partners[i]);
        random_agent member;
        memcpy(&member.facts, c->agents + i * c->stride, sizeof member.facts);
        memcpy(member.brain.bytes, brain_of(c, i), c->brain_size);
        check_same_agents(t, t->chart, &c->singles[i], &member);
    }
    CHECK(t, (status < 0) == (failures > 0), "status %d after %d failures", status, failures);
    CHECK(t, c->errors >= failures && (failures || !c->errors), "%d of %d failures were heard",
          c->errors, failures);
}

void compare_crowd(trial *t, const wile_chart *chart, bool is_apart, size_t alignment)
{
    crowd c = make_crowd(t, chart, is_apart, alignment);
    for (int frame = 0; frame < 12; frame++) {
        scatter(t, &c, frame == 0);
        random_input input = random_input_make(&t->dice);
        compare_one_tick(t, &c, input.event < 0 ? input.dt : WILE_MS(10));
    }
    free(c.block);
    free(c.brains);
    free(c.singles);
    free(c.sides[0].partners);
    free(c.sides[1].partners);
    free(c.sides);
    free((void *)c.list);
}

void crowd_equals_single_ticks(trial *t)
{
    wile_chart *apart =
        random_one_in(&t->dice, 3) ? trial_create(t, t->model->outline_apart) : NULL;
    compare_crowd(t, apart ? apart : t->chart, apart != NULL, 1);
    wile_chart_destroy(apart);
}
