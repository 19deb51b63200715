#include "random_agent.h"

#include <math.h>
#include <string.h>

uint64_t random_next(uint64_t *dice)
{
    uint64_t z = *dice += 0x9E3779B97F4A7C15U;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9U;
    z = (z ^ z >> 27) * 0x94D049BB133111EBU;
    return z ^ z >> 31;
}

int random_below(uint64_t *dice, int bound)
{
    return (int)((random_next(dice) >> 32) * (uint64_t)bound >> 32);
}

bool random_one_in(uint64_t *dice, int odds)
{
    return random_below(dice, odds) == 0;
}

uint64_t random_mix(uint64_t hash, uint64_t value)
{
    hash ^= value;
    return random_next(&hash);
}

const char *const random_field_names[RANDOM_FIELDS] = {"d",   "f",   "b",   "i8",  "u8", "i16",
                                                       "u16", "i32", "u32", "i64", "u64"};

double random_field_get(const random_facts *facts, int field)
{
    const double values[RANDOM_FIELDS] = {
        facts->d,   facts->f,   facts->b,   facts->i8,          facts->u8,         facts->i16,
        facts->u16, facts->i32, facts->u32, (double)facts->i64, (double)facts->u64};
    return values[field];
}

static double cut(double value, double least, double most)
{
    return isnan(value) ? 0 : fmin(fmax(value, least), most);
}

void random_field_set(random_facts *facts, int field, double value)
{
    /* clang-format off */
    switch (field) {
    case WILE_TYPE_DOUBLE: facts->d = value; break;
    case WILE_TYPE_FLOAT: facts->f = (float)value; break;
    case WILE_TYPE_BOOL: facts->b = value != 0 && !isnan(value); break;
    case WILE_TYPE_INT8: facts->i8 = (int8_t)cut(value, INT8_MIN, INT8_MAX); break;
    case WILE_TYPE_UINT8: facts->u8 = (uint8_t)cut(value, 0, UINT8_MAX); break;
    case WILE_TYPE_INT16: facts->i16 = (int16_t)cut(value, INT16_MIN, INT16_MAX); break;
    case WILE_TYPE_UINT16: facts->u16 = (uint16_t)cut(value, 0, UINT16_MAX); break;
    case WILE_TYPE_INT32: facts->i32 = (int32_t)cut(value, INT32_MIN, INT32_MAX); break;
    case WILE_TYPE_UINT32: facts->u32 = (uint32_t)cut(value, 0, UINT32_MAX); break;
    case WILE_TYPE_INT64:
        facts->i64 = value >= 0x1p63 ? INT64_MAX : (int64_t)cut(value, -0x1p63, 0x1p63);
        break;
    default: facts->u64 = value >= 0x1p64 ? UINT64_MAX : (uint64_t)cut(value, 0, 0x1p64);
    }
    /* clang-format on */
}

random_literal random_literal_pick(uint64_t *dice)
{
    /* clang-format off */
#define SPELT(number) {#number, number}
    static const random_literal small[] = {
        SPELT(0), SPELT(1), SPELT(1), SPELT(2), SPELT(2), SPELT(3), SPELT(-1), SPELT(0.1), SPELT(2.5)};
    static const random_literal edges[] = {
        SPELT(127), SPELT(-128), SPELT(255), SPELT(256), SPELT(32767), SPELT(-32768), SPELT(65535),
        SPELT(16777216), SPELT(16777217), SPELT(2147483647), SPELT(-2147483648.0),
        SPELT(2147483648.0), SPELT(4294967295.0), SPELT(9007199254740992.0),
        SPELT(9223372036854775808.0), SPELT(-9223372036854775808.0), SPELT(18446744073709551616.0),
        SPELT(3.4028234663852886e38), SPELT(1e39), SPELT(-1e39), SPELT(1e-46), SPELT(1e-45),
        SPELT(-0.0), SPELT(-0.1), SPELT(1.7976931348623157e308)};
    /* clang-format on */
    return random_one_in(dice, 6) ? RANDOM_PICK(dice, edges) : RANDOM_PICK(dice, small);
}

void random_field_shake(random_facts *facts, uint64_t *dice)
{
    int field = random_below(dice, RANDOM_FIELDS);
    double value = random_literal_pick(dice).value;
    const double nearby[] = {NAN,
                             INFINITY,
                             -INFINITY,
                             value + 1,
                             value - 1,
                             nextafter(value, INFINITY),
                             nextafter(value, -INFINITY),
                             nextafterf((float)value, INFINITY),
                             nextafterf((float)value, -INFINITY)};
    random_field_set(facts, field, random_one_in(dice, 3) ? RANDOM_PICK(dice, nearby) : value);
}

random_facts random_facts_make(uint64_t *dice)
{
    random_facts facts = {.log = random_next(dice)};
    for (int i = 0; i < 2 * RANDOM_FIELDS; i++)
        random_field_shake(&facts, dice);
    return facts;
}

bool random_facts_equal(const random_facts *a, const random_facts *b)
{
    for (int field = 0; field < RANDOM_FIELDS; field++) {
        double first = random_field_get(a, field);
        double second = random_field_get(b, field);
        if (first != second && !(isnan(first) && isnan(second)))
            return false;
    }
    return a->log == b->log;
}

const random_event random_events[RANDOM_EVENTS + 1] = {{0, "hit", sizeof(random_payload)},
                                                       {1, "hit.fire", sizeof(random_payload)},
                                                       {2, "hitch", 0},
                                                       {3, "see", 0},
                                                       {7, "see.foe.near", 0},
                                                       {1000, "lose", 0},
                                                       {WILE_EVENT_UNNAMED, "unnamed", 0}};

static random_payload make_payload(uint64_t *dice)
{
    random_payload payload = {.damage = random_below(dice, 4)};
    payload.force = (float)random_literal_pick(dice).value;
    return payload;
}

int random_act(int function, random_facts *facts, const wile_call *call, random_payload *payload)
{
    const random_payload *seen = call->payload;
    int event = call->event < WILE_EVENT_RESERVED ? call->event : WILE_EVENT_RESERVED;
    uint64_t dice = random_mix(facts->log, (uint64_t)(call->argument * 4) + (uint64_t)function);
    dice = random_mix(random_mix(dice, (uint64_t)event), (uint64_t)call->dt);
    facts->log = dice = random_mix(dice, seen ? (uint64_t)seen->damage : 99);
    if (function == RANDOM_STIR)
        random_field_shake(facts, &dice);
    if (function < RANDOM_SHOUT || !random_one_in(&dice, 4))
        return -1;
    *payload = make_payload(&dice);
    return random_below(&dice, RANDOM_EVENTS);
}

bool random_luck(const random_facts *facts, double argument)
{
    return random_mix(facts->log + facts->u8, (uint64_t)argument) % 2 == 0;
}

bool lucky(const wile_call *call)
{
    random_facts facts;
    memcpy(&facts, call->agent, sizeof facts);
    return random_luck(&facts, call->argument);
}

static void perform(int function, const wile_call *call)
{
    random_facts facts;
    random_payload payload;
    memcpy(&facts, call->agent, sizeof facts);
    int index = random_act(function, &facts, call, &payload);
    memcpy(call->agent, &facts, sizeof facts);
    if (index < 0)
        return;
    const random_event *event = &random_events[index];
    const void *bytes = event->size ? &payload : NULL;
    if (function == RANDOM_SHOUT)
        wile_raise(call, event->id, bytes, event->size);
    else
        wile_send(call->env, call->chart, call->agent, event->id, bytes, event->size);
}

#define DEFINE_ACTION(name, function)                                                              \
    static void name(const wile_call *call)                                                        \
    {                                                                                              \
        perform(function, call);                                                                   \
    }                                                                                              \
    static WILE_BATCH(name)

DEFINE_ACTION(note, RANDOM_NOTE);
DEFINE_ACTION(stir, RANDOM_STIR);
DEFINE_ACTION(shout, RANDOM_SHOUT);
DEFINE_ACTION(post, RANDOM_POST);

const random_function random_functions[RANDOM_FUNCTIONS] = {{"note", note, note_batch},
                                                            {"stir", stir, stir_batch},
                                                            {"shout", shout, shout_batch},
                                                            {"post", post, post_batch}};

#define FACT(member) WILE_FIELD(random_agent, facts.member, #member)

WILE_CHART(random_declarations,
    FACT(d), FACT(f), FACT(b), FACT(i8), FACT(u8), FACT(i16), FACT(u16), FACT(i32), FACT(u32),
    FACT(i64), FACT(u64),
    WILE_EVENT(0, "hit", random_payload), WILE_EVENT(1, "hit.fire", random_payload),
    WILE_PAYLOAD(0, random_payload, damage), WILE_PAYLOAD(0, random_payload, force),
    WILE_PAYLOAD(1, random_payload, damage), WILE_PAYLOAD(1, random_payload, force),
    WILE_EVENT(2, "hitch"), WILE_EVENT(3, "see"), WILE_EVENT(7, "see.foe.near"),
    WILE_EVENT(1000, "lose"),
    WILE_BIND_BATCH(note), WILE_BIND_BATCH(stir), WILE_BIND_BATCH(shout), WILE_BIND_BATCH(post),
    WILE_BIND_GUARD(lucky));

WILE_CHART(random_bindings, WILE_AGENT(random_agent, brain), WILE_USE(random_declarations));

random_input random_input_make(uint64_t *dice)
{
    static const wile_time usual[] = {WILE_MS(10), WILE_MS(10), WILE_MS(20), WILE_MS(50), 16666667};
    static const wile_time rare[] = {
        0, 1, WILE_MS(10) - 1, WILE_MS(250), WILE_SECONDS(3), WILE_SECONDS(5)};
    random_input input = {.event = -1};
    if (random_one_in(dice, 2)) {
        input.dt = random_one_in(dice, 6) ? RANDOM_PICK(dice, rare) : RANDOM_PICK(dice, usual);
    } else {
        input.event = random_below(dice, RANDOM_EVENTS + 1);
        input.payload = make_payload(dice);
    }
    return input;
}

wile_status random_input_apply(const random_input *input, wile_env *env, const wile_chart *chart,
                               void *agent)
{
    if (input->event < 0)
        return wile_tick(env, chart, agent, input->dt);
    const random_event *event = &random_events[input->event];
    return wile_send(env, chart, agent, event->id, event->size ? &input->payload : NULL,
                     event->size);
}
