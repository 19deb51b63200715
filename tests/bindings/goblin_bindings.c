#include "goblin.h"

WILE_CHART(goblin_bindings,
    WILE_AGENT(goblin, brain), WILE_LIMIT(WILE_LIMIT_QUEUED, 8),
    WILE_FIELD(goblin, hp), WILE_SIMULATE("hp", "FULL_HP"), WILE_RANGE("hp", "0, FULL_HP"),
    WILE_FIELD(goblin, distance), WILE_SIMULATE("distance", "20"),
    WILE_WORLD_FIELD(dungeon, is_dark), WILE_GETTER("friends", WILE_TYPE_UINT8, count_friends),
    WILE_VARIABLE("anger", "hp / 10"),
    WILE_ENUM("clip", WALK, SLASH, ROAR), WILE_ENUM_OF("event.weapon", "clip"),
    WILE_CONSTANT("FULL_HP", 30), WILE_CONSTANT("THIRD", 1.0 / 3), WILE_CONSTANT("CRY", "\"Aïe!\""),
    WILE_EVENT(EV_HIT, "hit", hit), WILE_PAYLOAD(EV_HIT, hit, damage), WILE_PAYLOAD(EV_HIT, hit, weapon),
    WILE_EVENT(EV_NOISE, "noise"),
    WILE_BIND_ACTION(wander), WILE_BIND_GUARD(sees_player),
    WILE_BIND_ACTION(play), WILE_TAKES("play", "clip, speed: number?"),
    WILE_BIND_ACTION(bleed), WILE_NEEDS("bleed", hit));
