#include "game.h"

#include <stdlib.h>
#include <wile/judge.h>

static void walk(const wile_call *call)
{
    (void)call;
}

static void shout(const wile_call *call)
{
    const guard *self = call->agent;
    if (self->partner)
        wile_send(call->env, call->chart, self->partner, EV_ALARM, NULL, 0);
}

static void bleed(const wile_call *call)
{
    ((guard *)call->agent)->hp -= ((const blow *)call->payload)->damage;
}

static bool hears(const wile_call *call)
{
    return ((const guard *)call->agent)->noisy;
}

static WILE_CHART(guard_basics,
    WILE_AGENT(guard, brain), WILE_FIELD(guard, distance), WILE_FIELD(guard, hp),
    WILE_EVENT(EV_HIT, "hit", blow), WILE_PAYLOAD(EV_HIT, blow, damage),
    WILE_EVENT(EV_ALARM, "alarm"), WILE_EVENT(EV_ORDER, "order"));

static WILE_CHART(combat,
    WILE_ENTER(shout),
    WILE_STATE("Chase", WILE_GO("Attack", WILE_WHEN("distance < 2"), WILE_COOLDOWN(WILE_SECONDS(1)))),
    WILE_STATE("Attack", WILE_GO("Chase", WILE_AFTER(WILE_MS(300)))));

WILE_CHART(guard_outline,
    WILE_USE(guard_basics),
    WILE_STATE("Alive",
        WILE_GO("Dead", WILE_WHEN("hp <= 0"), WILE_PRIORITY(100)),
        WILE_GO("Hurt", WILE_ON(EV_HIT), WILE_WHEN("_event.data.damage > 5"), WILE_DO(bleed)),
        WILE_STATE("Patrol",
            WILE_UPDATE(walk),
            WILE_GO("Combat", WILE_WHEN("distance < 10"), WILE_IF(hears)),
            WILE_GO("Combat", WILE_ON(EV_ALARM))),
        WILE_STATE("Combat",
            WILE_USE(combat),
            WILE_GO("Patrol", WILE_WHEN("distance > 20"), WILE_HELD(WILE_MS(200))))),
    WILE_STATE("Hurt",
        WILE_DEFER(EV_ORDER),
        WILE_GO("Alive", WILE_AFTER(WILE_MS(400)), WILE_DEEP_HISTORY)),
    WILE_FINAL("Dead"));

WILE_CHART(edited_outline,
    WILE_USE(guard_basics),
    WILE_STATE("Alive",
        WILE_STATE("Sleep", WILE_GO("Combat", WILE_ON(EV_ALARM))),
        WILE_STATE("Combat", WILE_USE(combat), WILE_GO("Sleep", WILE_WHEN("distance > 20")))));

game *game_open(size_t ring_size)
{
    game *play = calloc(1, sizeof *play);
    if (!play)
        abort();
    wile_recorder_options options = {.write = ring_size ? NULL : wile__text_write,
                                     .user = &play->recording,
                                     .ring_size = ring_size};
    play->chart = wile_chart_create(guard_outline, NULL, NULL);
    play->recorder = wile_recorder_create(&play->env, &options);
    if (!play->chart || !play->recorder)
        abort();
    play->guards[0] = play->guards[1] = (guard){.distance = 30, .hp = 100};
    return play;
}

void game_close(game *play)
{
    wile_recorder_destroy(play->recorder);
    wile_chart_destroy(play->chart);
    wile__text_free(&play->recording);
    free(play);
}

void game_tick(game *play, guard *who, int milliseconds)
{
    wile_tick(&play->env, play->chart, who, WILE_MS(milliseconds));
}

void game_hit(game *play, guard *who, int damage)
{
    wile_send(&play->env, play->chart, who, EV_HIT, &(blow){damage}, sizeof(blow));
}

static void tick_both(game *play, float distance, int milliseconds)
{
    play->guards[0].distance = distance;
    wile_tick_all(&play->env, play->chart, play->guards, 2, sizeof(guard), WILE_MS(milliseconds));
}

void game_skirmish(game *play)
{
    wile_env *env = &play->env;
    guard *north = &play->guards[0];
    guard *south = &play->guards[1];
    north->partner = south;
    wile_recorder_attach(play->recorder, play->chart, north, "north");
    wile_start(env, play->chart, north);
    wile_start(env, play->chart, south);
    tick_both(play, 9.5F, 100);
    wile_recorder_attach(play->recorder, play->chart, south, "south");
    north->noisy = true;
    tick_both(play, 8.1F, 100);
    guard earlier = *north;
    tick_both(play, 1.5F, 100);
    *north = earlier;
    tick_both(play, 1.25F, 100);
    game_hit(play, north, 3);
    game_hit(play, north, 60);
    wile_send(env, play->chart, north, EV_ORDER, NULL, 0);
    tick_both(play, 1.25F, 100);
    tick_both(play, 1.25F, 300);
    tick_both(play, 1.25F, 300);
    tick_both(play, 1.25F, 100);
    north->hp = 0;
    tick_both(play, 1.25F, 600);
    tick_both(play, 1.25F, 200);

    wile_chart *edited = wile_chart_create(edited_outline, NULL, NULL);
    wile_migrate(env, play->chart, edited, south, NULL);
    wile_tick(env, edited, south, WILE_MS(100));
    wile_stop(env, edited, south);
    wile_chart_destroy(edited);
}

static WILE_CHART(duel_outline,
    WILE_USE(guard_basics),
    WILE_STATE("Guard",
        WILE_GO("Pick", WILE_ON(EV_HIT), WILE_DO(bleed)),
        WILE_GO("Guard", WILE_ON(EV_HIT), WILE_WHEN("distance < 2")),
        WILE_GO("Guard", WILE_ON(EV_HIT), WILE_IF(hears))),
    WILE_CHOICE("Pick",
        WILE_GO("Taunt", WILE_WHEN("hp > 50"), WILE_WEIGHT(4)),
        WILE_GO("Slash", WILE_WEIGHT(3)),
        WILE_GO("Kick", WILE_WEIGHT(1)),
        WILE_GO("Guard", WILE_WEIGHT(0))),
    WILE_STATE("Taunt"), WILE_STATE("Slash"), WILE_STATE("Kick"));

void game_duel(game *play)
{
    guard duelist = {.distance = 30, .hp = 100};
    wile_chart *chart = wile_chart_create(duel_outline, NULL, NULL);
    wile_start(&play->env, chart, &duelist);
    wile_recorder_attach(play->recorder, chart, &duelist, "duelist");
    wile_send(&play->env, chart, &duelist, EV_HIT, &(blow){60}, sizeof(blow));
    wile_recorder_detach(play->recorder, &duelist);
    wile_chart_destroy(chart);
}

enum { CALM, ANGRY };

static double alert_level(const wile_call *call)
{
    return ((const guard *)call->agent)->noisy ? ANGRY : CALM;
}

static bool within(const wile_call *call)
{
    return ((const guard *)call->agent)->distance < wile_number(call, 0);
}

static WILE_PART(Approach, "range",
    WILE_STATE_VARIABLE("steps", "0"),
    WILE_STAY(WILE_EVERY("400ms"), WILE_SET("steps", "steps + 1")),
    WILE_STAY(WILE_WHEN("within(range, 'yard')"), WILE_FINISH),
    WILE_STAY(WILE_WHEN("steps > range"), WILE_FINISH_AS("Failed")));

static WILE_CHART(siege_outline,
    WILE_EXACT_TIME, WILE_USE(guard_basics), WILE_BIND_GUARD(within), WILE_CONSTANT("REACH", 2),
    WILE_ENUM("moods", CALM, ANGRY), WILE_GETTER("mood", WILE_TYPE_INT32, alert_level), WILE_ENUM_OF("mood", "moods"),
    WILE_WORLD_FIELD(blow, damage, "storm"),
    WILE_NEVER("hp < 50"),
    WILE_SEQUENCE("AdvanceOnTheGatehouse", WILE_FREEZE("storm > 0"),
        WILE_GO("Hurt", WILE_ON(EV_HIT), WILE_DO(bleed)),
        WILE_GO("Pick", WILE_ON_OUTCOME("Failed")),
        WILE_STATE("Close", WILE_ENTER(walk, "mood, REACH, hp / 8"), WILE_MOUNT(Approach, "REACH")),
        WILE_STATE("Strike")),
    WILE_STATE("Hurt", WILE_PAUSE("mood == ANGRY"),
        WILE_STAY(WILE_AFTER("50ms"), WILE_DO(walk, 3)),
        WILE_GO("AdvanceOnTheGatehouse", WILE_AFTER("250ms"), WILE_RESUME)),
    WILE_CHOICE("Pick", WILE_NO_REPEAT, WILE_GO("Taunt", WILE_SCORE("2")), WILE_GO("Leave", WILE_SCORE("1"))),
    WILE_STATE("Taunt", WILE_GO("Pick", WILE_AFTER("100ms"))),
    WILE_FINAL("Leave"));

static void *judge_notes(void *user, const wile_call *call, size_t size)
{
    (void)call;
    return size <= 64 ? user : NULL;
}

void game_siege(game *play)
{
    guard ram = {.distance = 30, .hp = 100};
    blow weather = {0};
    unsigned char notes[64] = {0};
    wile_judge judge = {.find_notes = judge_notes, .user = notes};
    wile_env *env = &play->env;
    wile_chart *chart = wile_chart_create(siege_outline, NULL, NULL);
    env->world = &weather;
    wile_judge_attach(env, &judge);
    wile_start(env, chart, &ram);
    wile_recorder_attach(play->recorder, chart, &ram, "ram");
    wile_tick(env, chart, &ram, WILE_MS(500));
    weather.damage = 1;
    wile_tick(env, chart, &ram, WILE_MS(500));
    weather.damage = 0;
    ram.noisy = true;
    wile_send(env, chart, &ram, EV_HIT, &(blow){60}, sizeof(blow));
    wile_tick(env, chart, &ram, WILE_MS(100));
    wile_tick(env, chart, &ram, WILE_MS(900));
    wile_tick(env, chart, &ram, WILE_MS(500));
    wile_recorder_detach(play->recorder, &ram);
    wile_observer_remove(env, &judge.observer);
    env->world = NULL;
    wile_chart_destroy(chart);
}

void game_wander(game *play, guard *who, int first_frame, int frames)
{
    for (int frame = first_frame; frame < first_frame + frames; frame++) {
        who->distance = 0.5F + (float)abs(frame % 600 - 300) * 0.093F;
        who->noisy = frame % 1900 > 300;
        if (frame % 437 == 436) {
            who->hp = who->hp > 20 ? who->hp : 100;
            game_hit(play, who, 4 + frame % 9);
        }
        wile_tick(&play->env, play->chart, who, wile_time_from_seconds(1.0 / 60));
    }
}
