#include "random_calls.h"

#include <math.h>
#include <string.h>

const random_string random_strings[RANDOM_STRINGS] = {
    {"'Failed'", "Failed"},
    {"\"Won\"", "Won"},
    {"''", ""},
    {"'a, (\"b\" & <c\\'s>'", "a, (\"b\" & <c's>"}};

const random_teller random_tellers[RANDOM_TELLERS] = {
    {"say", 11}, {"mutter", 22}, {"play", 33}, {"quit", 44}};
const random_teller random_fits = {"fits", 55};

const random_getter random_getters[RANDOM_GETTER_COUNT] = {
    {"near", WILE_TYPE_FLOAT, WILE_TYPE_DOUBLE}, {"pack.ammo", WILE_TYPE_INT8, WILE_TYPE_INT32}};

random_facts random_world;
void (*random_after_telling)(const wile_call *call, uint64_t log);

static uint64_t mix_number(uint64_t hash, double number)
{
    uint64_t bits = 1;
    if (!isnan(number))
        memcpy(&bits, &number, sizeof bits);
    return random_mix(hash, bits);
}

static uint64_t mix_string(uint64_t hash, const char *string)
{
    for (hash = random_mix(hash, string != NULL); string && *string; string++)
        hash = random_mix(hash, (unsigned char)*string);
    return hash;
}

uint64_t random_digest(uint64_t log, const wile_call *call)
{
    const wile_callee *callee = call->callee;
    log = random_mix(mix_string(log, callee->name), *(const uint64_t *)callee->context);
    for (int i = 0; i < callee->argument_count; i++)
        log = mix_string(mix_number(log, callee->arguments[i].number), callee->arguments[i].string);
    return mix_number(log, call->argument);
}

static random_facts facts_of(const wile_call *call)
{
    random_facts facts;
    memcpy(&facts, call->agent, sizeof facts);
    return facts;
}

static void set_log(const wile_call *call, uint64_t log)
{
    memcpy((unsigned char *)call->agent + offsetof(random_facts, log), &log, sizeof log);
}

static void tell(const wile_call *call)
{
    uint64_t log = random_digest(facts_of(call).log, call);
    set_log(call, log);
    if (random_after_telling)
        random_after_telling(call, log);
}

static void quit(const wile_call *call)
{
    uint64_t log = random_digest(facts_of(call).log, call);
    const char *outcome = call->callee->argument_count ? wile_string(call, 0) : NULL;
    set_log(call, log % 2 ? random_mix(log, (uint64_t)wile_finish(call, outcome)) : log);
}

static WILE_BATCH(tell);
static WILE_BATCH(quit);

static bool fits(const wile_call *call)
{
    return random_digest(facts_of(call).log, call) % 2;
}

static double get_field(const wile_call *call)
{
    random_facts facts = facts_of(call);
    return random_field_get(&facts, ((const random_getter *)call->callee->context)->field);
}

static void set_field(const wile_call *call)
{
    random_facts facts = facts_of(call);
    random_field_set(&facts, ((const random_getter *)call->callee->context)->field, call->argument);
    memcpy(call->agent, &facts, sizeof facts);
}

/* No macro gives a binding both a batch and a context. */
#define TELLER(name, function, teller)                                                             \
    {                                                                                              \
        .kind = WILE_ROW_BIND_ACTION, .line = __LINE__, .file = __FILE__, .text = (name),          \
        .detail = WILE_SPELT_(#function ";&random_tellers[" #teller "].salt"),                     \
        .action = (function), .batch = function##_batch,                                           \
        .part = (const void *)&random_tellers[teller].salt                                         \
    }

enum { Walk, Slash = 4, Roar };

WILE_CHART(random_call_declarations,
    TELLER("say", tell, RANDOM_SAY), TELLER("quit", quit, RANDOM_QUIT),
    WILE_BIND_ACTION_AS("mutter", tell, &random_tellers[RANDOM_MUTTER].salt),
    WILE_BIND_ACTION_AS("play", tell, &random_tellers[RANDOM_PLAY].salt),
    WILE_ENUM("clip", Walk, Slash, Roar), WILE_TAKES("play", "clip, speed: number?"),
    WILE_BIND_GUARD_AS("fits", fits, &random_fits.salt),
    WILE_GETTER("near", WILE_TYPE_FLOAT, get_field, &random_getters[RANDOM_NEAR]),
    WILE_GETTER_AND_SETTER("pack.ammo", WILE_TYPE_INT8, get_field, set_field, &random_getters[RANDOM_AMMO]));

WILE_CHART(random_world_declarations,
    WILE_WORLD_FIELD(random_facts, f, "world.f"), WILE_WORLD_FIELD(random_facts, i16, "tide"));

WILE_CHART(random_composed_bindings, WILE_USE(random_bindings), WILE_USE(random_call_declarations));
WILE_CHART(random_world_bindings, WILE_USE(random_composed_bindings), WILE_USE(random_world_declarations));
