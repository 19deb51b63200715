/* The game that random charts belong to: its agent, events and callbacks, and random input. */
#ifndef RANDOM_AGENT_H
#define RANDOM_AGENT_H

#include <wile/wile.h>

/* splitmix64. Draw in separate statements: C leaves the order within one to the compiler. */
uint64_t random_next(uint64_t *dice);
int random_below(uint64_t *dice, int bound);
bool random_one_in(uint64_t *dice, int odds);
uint64_t random_mix(uint64_t hash, uint64_t value);
#define RANDOM_PICK(dice, array) (array)[random_below(dice, sizeof(array) / sizeof((array)[0]))]

/* A field of every type, in the order of wile_type. */
typedef struct random_facts {
    double d;
    float f;
    bool b;
    int8_t i8;
    uint8_t u8;
    int16_t i16;
    uint16_t u16;
    int32_t i32;
    uint32_t u32;
    int64_t i64;
    uint64_t u64;
    uint64_t log; /* a hash of each action that ran and all that it saw */
} random_facts;

enum { RANDOM_FIELDS = 11, RANDOM_BRAIN_SIZE = 2048 };

/* The callbacks copy the facts in and out, so an agent may stand at any address. */
typedef struct random_agent {
    random_facts facts;
    WILE_BRAIN(RANDOM_BRAIN_SIZE) brain;
} random_agent;

extern const char *const random_field_names[RANDOM_FIELDS];
double random_field_get(const random_facts *facts, int field);
/* Cuts the value to the field's range. */
void random_field_set(random_facts *facts, int field, double value);
/* Sets a field to a small number, or to one at an edge: NaN, an infinity, the end of a range. */
void random_field_shake(random_facts *facts, uint64_t *dice);
random_facts random_facts_make(uint64_t *dice);
bool random_facts_equal(const random_facts *a, const random_facts *b);

typedef struct random_literal {
    const char *text;
    double value;
} random_literal;

/* Drawn from the same pool as the fields' values, so that comparisons meet their boundaries. */
random_literal random_literal_pick(uint64_t *dice);

typedef struct random_payload {
    int32_t damage;
    float force;
} random_payload;

typedef struct random_event {
    int id;
    const char *name;
    size_t size; /* of the payload */
} random_event;

/* The last of them is one that no chart names. */
enum { RANDOM_SEE_FOE_NEAR = 4, RANDOM_EVENTS = 6 };
extern const random_event random_events[RANDOM_EVENTS + 1];

/* The actions: one only logs, one changes a field, and two sometimes raise or send an event. */
enum { RANDOM_NOTE, RANDOM_STIR, RANDOM_SHOUT, RANDOM_POST, RANDOM_FUNCTIONS };

typedef struct random_function {
    const char *name;
    wile_action_fn *action;
    wile_batch_fn *batch;
} random_function;

extern const random_function random_functions[RANDOM_FUNCTIONS];

/* Does an action's work on the facts. Returns the index of the event that it goes on to raise or
 * send with `payload`, or -1. */
int random_act(int function, random_facts *facts, const wile_call *call, random_payload *payload);
/* The answer of the guard `lucky(argument)`. */
bool random_luck(const random_facts *facts, double argument);
wile_guard_fn lucky;

/* The fields, events and functions, without WILE_AGENT; and with it. */
WILE_DECLARE(random_declarations);
WILE_DECLARE(random_bindings);

/* One call on an agent: a tick if `event` is -1, or else that one of random_events. */
typedef struct random_input {
    int event;
    random_payload payload;
    wile_time dt;
} random_input;

random_input random_input_make(uint64_t *dice);
wile_status random_input_apply(const random_input *input, wile_env *env, const wile_chart *chart,
                               void *agent);

#endif
