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
    WILE_BRAIN(64) brain;
} agent;

typedef struct blow {
    float damage;
} blow;

enum { EV_HIT, CROWD = 9 };

static bool above(const wile_call *call)
{
    return ((const agent *)call->agent)->is.d > call->argument;
}

static void ignore(void *user, const wile_notice *notice)
{
    (void)user;
    (void)notice;
}

/* The first chart is simple enough for the tuned tables, and the second is not. */
static wile_chart *make_chart(const char *text, bool simple, wile_report *report)
{
    static WILE_CHART(declarations,
        WILE_AGENT(agent, brain), WILE_BIND_GUARD(above), WILE_VARIABLE("v", "2"),
        WILE_FIELD(agent, is.d, "d"), WILE_FIELD(agent, is.l, "l"), WILE_FIELD(agent, is.ul, "ul"),
        WILE_FIELD(agent, is.f, "f"), WILE_FIELD(agent, is.i, "i"), WILE_FIELD(agent, is.u, "u"),
        WILE_FIELD(agent, is.s, "s"), WILE_FIELD(agent, is.c, "c"),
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
    return wile_chart_create(simple ? guarded : everywhere, NULL, report);
}

static void require_paths_agree(const wile_chart *chart, const uint8_t *values, size_t size)
{
    agent agents[CROWD + 2];
    memset(agents, 0, sizeof agents);
    agent *single = &agents[CROWD];
    agent *watched = &agents[CROWD + 1];
    wile_env env = {0};
    wile_env plain = {0};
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
            REQUIRE(memcmp(&a->brain, &watched->brain, sizeof a->brain) == 0);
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
    for (int simple = 1; simple >= 0; simple--) {
        wile_report report;
        wile_chart *chart = make_chart(text, simple, &report);
        if (!chart) {
            REQUIRE(report.status == WILE_ERROR_INVALID && strstr(report.text, "error: "));
            break;
        }
        require_paths_agree(chart, data + used, size - used);
        wile_chart_destroy(chart);
    }
    free(text);
    return 0;
}
