#include "knight.h"

static WILE_CHART(bindings,
    WILE_AGENT(knight, brain),
    WILE_FIELD(knight, hp), WILE_FIELD(knight, poise), WILE_FIELD(knight, distance), WILE_FIELD(knight, playing),
    WILE_SIMULATE("hp", "1000"), WILE_SIMULATE("poise", "100"), WILE_SIMULATE("distance", "10"),
    WILE_RANGE("distance", "0, 30"),

    WILE_ENUM("clip", WALK, SLASH1, SLASH2, SLASH3, SLAM, LEAP, FIRE, BACKSTEP, STAGGER, ROAR, DIE),
    WILE_ENUM_OF("playing", "clip"), WILE_ENUM_OF("event.clip", "clip"),
    WILE_TAKES("play", "clip"), WILE_TAKES("approach", "speed: number"), WILE_TAKES("bark", "string"),

    WILE_EVENT(EV_HIT, "hit", hit), WILE_PAYLOAD(EV_HIT, hit, damage), WILE_PAYLOAD(EV_HIT, hit, poise),
    WILE_EVENT(EV_PARRIED, "parried"),
    WILE_EVENT(EV_ANIM_DONE, "anim.done", cue), WILE_PAYLOAD(EV_ANIM_DONE, cue, clip),
    WILE_EVENT(EV_ANIM_COMBO, "anim.combo", cue), WILE_PAYLOAD(EV_ANIM_COMBO, cue, clip),
    WILE_EVENT(EV_ARMOR_ON, "armor.on"), WILE_EVENT(EV_ARMOR_OFF, "armor.off"));

/* Plays a clip, and is done when that ends. */
static WILE_PART(Animate, "move",
    WILE_ENTER(play, "move"),
    WILE_STAY(WILE_ON(EV_ANIM_DONE), WILE_WHEN("event.clip == move"), WILE_FINISH));

/* One link of a combo: done early, in the clip's combo window, if the player is still in reach. */
static WILE_PART(Link, "move",
    WILE_ENTER(play, "move"),
    WILE_STAY(WILE_ON(EV_ANIM_COMBO), WILE_WHEN("event.clip == move && distance < REACH"), WILE_FINISH));

WILE_CHART(knight_chart,
    WILE_EXACT_TIME, WILE_USE(bindings),
    WILE_CONSTANT("REACH", 4), WILE_CONSTANT("FULL_POISE", 100), WILE_CONSTANT("ENRAGE_HP", 500),
    WILE_CONSTANT("FIRE_COOLDOWN", "8s"),

    WILE_NEVER("hp <= 0 && in(Alive)"),
    WILE_NEVER("in(Armored) && !in(Attack)"),
    WILE_NEVER("in(Fire) && in(Calm)"),
    WILE_WHENEVER("poise <= 0 && in(Open) && in(Fight)", "Stagger", "100ms"),

    WILE_PARALLEL("Alive",
        WILE_GO("Dead", WILE_ALWAYS, WILE_WHEN("hp <= 0"), WILE_PRIORITY(100)),

        WILE_STATE("Phase",
            WILE_STATE("Calm", WILE_GO("Enraged", WILE_ALWAYS, WILE_WHEN("in(Roar)"))),
            WILE_STATE("Enraged")),

        WILE_STATE("Poise",
            WILE_STAY(WILE_ON(EV_HIT), WILE_SET("hp", "hp - event.damage"), WILE_SET("poise", "poise - event.poise")),
            WILE_STAY(WILE_EVERY("1s"), WILE_SET("poise", "min(poise + 5, FULL_POISE)")),
            WILE_STATE("Open", WILE_GO("Armored", WILE_ON(EV_ARMOR_ON), WILE_WHEN("in(Attack)"))),
            WILE_STATE("Armored", WILE_GO("Open", WILE_ON(EV_ARMOR_OFF)))),

        WILE_STATE("Moves",
            WILE_STATE("Fight",
                WILE_GO("Stagger", WILE_ALWAYS, WILE_WHEN("poise <= 0 && !in(Armored)"), WILE_PRIORITY(10)),
                WILE_GO("Stagger", WILE_ON(EV_PARRIED)),
                WILE_STATE("Stalk",
                    WILE_ENTER(play, WALK), WILE_UPDATE(approach, "in(Enraged) ? 3 : 2"),
                    WILE_GO("Roar", WILE_WHEN("hp < ENRAGE_HP && in(Calm)")),
                    WILE_GO("Pick", WILE_AFTER_BETWEEN("400ms", "1.2s"))),
                WILE_CHOICE("Pick", WILE_NO_REPEAT,
                    WILE_GO("Combo", WILE_WHEN("distance < REACH"), WILE_WEIGHT("8 - distance")),
                    WILE_GO("Slam", WILE_WHEN("distance < 6"), WILE_WEIGHT(3)),
                    WILE_GO("Leap", WILE_WHEN("distance > 5"), WILE_WEIGHT("distance - REACH")),
                    WILE_GO("Fire", WILE_WHEN("in(Enraged)"), WILE_WEIGHT(4), WILE_COOLDOWN("FIRE_COOLDOWN")),
                    WILE_GO("Backstep", WILE_WHEN("distance < 2"), WILE_WEIGHT(2)),
                    WILE_GO("Stalk")),
                WILE_STATE("Attack",
                    WILE_ON_EXIT(WILE_DO(hitbox_off), WILE_RAISE(EV_ARMOR_OFF)),
                    WILE_GO("Stalk", WILE_ON(EV_ANIM_DONE), WILE_WHEN("event.clip == playing")),
                    WILE_SEQUENCE("Combo",
                        WILE_STATE("Slash1", WILE_MOUNT(Link, "SLASH1")),
                        WILE_STATE("Slash2", WILE_MOUNT(Link, "SLASH2")),
                        WILE_CHOICE("Finisher",
                            WILE_GO("Slash3", WILE_WEIGHT(2)),
                            WILE_GO("Slam", WILE_WHEN("in(Enraged)"), WILE_WEIGHT(1))),
                        WILE_STATE("Slash3", WILE_ENTER(play, SLASH3))),
                    WILE_STATE("Slam", WILE_ENTER(play, SLAM)),
                    WILE_STATE("Leap", WILE_ENTER(play, LEAP), WILE_UPDATE(approach, 9)),
                    WILE_STATE("Fire", WILE_ENTER(play, FIRE)),
                    WILE_STATE("Backstep", WILE_ENTER(play, BACKSTEP), WILE_UPDATE(approach, -5)))),
            WILE_STATE("Stagger", WILE_MOUNT(Animate, "STAGGER"),
                WILE_ON_EXIT(WILE_SET("poise", "FULL_POISE")),
                WILE_GO("Stalk", WILE_ON_DONE)),
            WILE_STATE("Roar", WILE_MOUNT(Animate, "ROAR"),
                WILE_ENTER(bark, "'Enough!'"),
                WILE_GO("Stalk", WILE_ON_DONE)))),

    WILE_FINAL("Dead", WILE_ENTER(play, DIE)));
