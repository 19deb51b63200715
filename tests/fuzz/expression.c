/* The input is an expression and then, after a zero byte, the bytes of an agent's fields. The
 * expression is used in every place that takes one, and the engine's three paths must agree. */
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>

typedef struct fields {
    double d;
    int64_t l;
    uint64_t ul;
    float f;
    int32_t i;
    uint32_t u;
    int16_t s;
    uint8_t c;
} fields;

typedef struct agent {
    fields is;
    WILE_BRAIN(256) brain;
} agent;

typedef struct blow {
    float damage;
} blow;

enum { EV_HIT, CROWD = 9 };
enum { Walk, Slash = 4 };

/* Only the first is simple enough for the tuned tables. The last two take a list as well. */
typedef enum use { AS_GUARD, EVERYWHERE, AS_TIME, AS_CONSTANT, AS_ARGUMENTS, FOR_A_PART, USES } use;

static bool above(const wile_call *call)
{
    return ((const agent *)call->agent)->is.d > call->argument;
}

static blow world = {0.1F};

static double get_near(const wile_call *call)
{
    return ((const agent *)call->agent)->is.d;
}

/* Folds its arguments into the agent, where the paths are compared. */
static void say(const wile_call *call)
{
    fields *is = &((agent *)call->agent)->is;
    for (int i = 0; i < call->callee->argument_count; i++)
        is->u = is->u * 31 + (wile_number(call, i) > 1) + (uint32_t)strlen(wile_string(call, i));
}

static void ignore(void *user, const wile_notice *notice)
{
    (void)user;
    (void)notice;
}

static wile_chart *make_chart(const char *text, use how, wile_report *report)
{
    static WILE_CHART(declarations,
        WILE_AGENT(agent, brain), WILE_BIND_GUARD(above), WILE_VARIABLE("v", "2"),
        WILE_FIELD(agent, is.d, "d"), WILE_FIELD(agent, is.l, "l"), WILE_FIELD(agent, is.ul, "ul"),
        WILE_FIELD(agent, is.f, "f"), WILE_FIELD(agent, is.i, "i"), WILE_FIELD(agent, is.u, "u"),
        WILE_FIELD(agent, is.s, "s"), WILE_FIELD(agent, is.c, "c"),
        WILE_GETTER("near", WILE_TYPE_FLOAT, get_near), WILE_WORLD_FIELD(blow, damage, "world.wind"),
        WILE_CONSTANT("STUN", "400ms"), WILE_CONSTANT("NAME", "'imp'"), WILE_ENUM("clip", Walk, Slash),
        WILE_ENUM_OF("c", "clip"), WILE_BIND_ACTION(say),
        WILE_EVENT(EV_HIT, "hit", blow), WILE_PAYLOAD(EV_HIT, blow, damage));
    WILE_CHART(guarded, WILE_USE(declarations),
        WILE_STATE("A", WILE_GO("B", WILE_WHEN(text))),
        WILE_STATE("B", WILE_GO("A", WILE_ON(EV_HIT), WILE_WHEN(text))));
    WILE_CHART(everywhere, WILE_USE(declarations),
        WILE_STATE("A", WILE_PAUSE(text), WILE_ON_UPDATE(WILE_SET("v", text)),
            WILE_GO("B", WILE_AFTER_COMPUTED(text), WILE_SET("l", text), WILE_SET("f", text)),
            WILE_GO("B", WILE_ON(EV_HIT), WILE_SET("ul", text), WILE_SET("c", text))),
        WILE_CHOICE("B",
            WILE_GO("A", WILE_SCORE(text), WILE_SET("s", text)),
            WILE_GO("A", WILE_SCORE("1"))));
    WILE_CHART(timed, WILE_USE(declarations), WILE_EXACT_TIME,
        WILE_STATE("A", WILE_STATE_VARIABLE("n", text), WILE_GO("B", WILE_ON(EV_HIT), WILE_COOLDOWN(text)),
            WILE_STAY(WILE_AFTER_BETWEEN(text, text), WILE_SET("d", "n"))),
        WILE_STATE("B", WILE_FREEZE(text), WILE_GO("A", WILE_AFTER(text), WILE_RESUME)));
    WILE_CHART(constant, WILE_USE(declarations), WILE_CONSTANT("K", text),
        WILE_STATE("A", WILE_UPDATE(say, "K"), WILE_GO("B", WILE_WHEN("K == K"))), WILE_STATE("B"));
    WILE_CHART(called, WILE_USE(declarations),
        WILE_STATE("A", WILE_UPDATE(say, text), WILE_GO("B", WILE_IF(above, text))), WILE_STATE("B"));
    static WILE_PART(Part, "x = 1, wait = STUN, then = say(x)", WILE_STATE_VARIABLE("v", "3"),
        WILE_STAY(WILE_WHEN("x * 2 > v"), WILE_AFTER("wait"), WILE_DO_NAME("then")));
    WILE_CHART(mounted, WILE_USE(declarations), WILE_STATE("A", WILE_MOUNT(Part, text)), WILE_STATE("B"));
    const wile_row *const outlines[USES] = {guarded, everywhere, timed, constant, called, mounted};
    return wile_chart_create(outlines[how], NULL, report);
}

static void require_paths_agree(const wile_chart *chart, const uint8_t *values, size_t size)
{
    agent agents[CROWD + 2];
    memset(agents, 0, sizeof agents);
    agent *single = &agents[CROWD];
    agent *watched = &agents[CROWD + 1];
    wile_env env = {.world = &world};
    wile_env plain = {.world = &world};
    wile_observer observer = {.notify = ignore};
    wile_observer_add(&plain, &observer);
    for (agent *a = agents; a <= watched; a++) {
        memcpy(&a->is, values, size < sizeof a->is ? size : sizeof a->is);
        REQUIRE(wile_start(a == watched ? &plain : &env, chart, a) >= 0);
    }
    for (int round = 0; round < 2; round++) {
        char verdicts[256];
        const wile_question tick = {.event = WILE_EVENT_TICK, .dt = WILE_SECONDS(1)};
        REQUIRE(wile_why_text(&env, chart, single, &tick, verdicts, sizeof verdicts) >= 0);
        REQUIRE(wile_tick_all(&env, chart, agents, CROWD, sizeof *agents, tick.dt) >= 0);
        REQUIRE(wile_tick(&env, chart, single, tick.dt) >= 0);
        REQUIRE(wile_tick(&plain, chart, watched, tick.dt) >= 0);
        for (agent *a = agents; a <= watched; a++)
            REQUIRE(memcmp(&a->brain, &watched->brain, sizeof a->brain) == 0 &&
                    a->is.u == watched->is.u);
        const blow hit = {watched->is.f};
        for (agent *a = agents; a <= watched; a++)
            REQUIRE(wile_send(a == watched ? &plain : &env, chart, a, EV_HIT, &hit, sizeof hit) >=
                    0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = fuzz_copy(NULL, size + 1);
    memcpy(text, data, size);
    size_t used = strlen(text) < size ? strlen(text) + 1 : size;
    for (int how = 0; how < USES; how++) {
        wile_report report;
        wile_chart *chart = make_chart(text, (use)how, &report);
        if (!chart) {
            REQUIRE(report.status == WILE_ERROR_INVALID && strstr(report.text, "error: "));
            continue;
        }
        require_paths_agree(chart, data + used, size - used);
        wile_chart_destroy(chart);
    }
    free(text);
    return 0;
}
