#include "scenario.h"

#include <math.h>
#include <stdio.h>

enum { GRUNTS = 2, ENEMIES = GRUNTS + 1, FRAME_MS = 20, LAST_MS = 23000 };
static const char *const names[ENEMIES] = {"grunt 1", "grunt 2", "sentry"};

typedef struct scene {
    level world;
    point destination; /* of the player */
    enemy enemies[ENEMIES];
    const wile_chart *charts[ENEMIES];
    wile_env env;
    int ms, errors;
} scene;

typedef struct beat {
    int ms;
    enum { RUN, CLOSE_IN, STRIKE, WEAKEN, RELEASE } deed;
    point to;
    int damage;
    const char *story;
} beat;

static const beat beats[] = {
    {3000, RUN, {-9, 0}, 0, "walks up to the camp"},
    {8000, CLOSE_IN, {0, 0}, 0, "closes in on grunt 1"},
    {10000, STRIKE, {0, 0}, 30, "hits grunt 1 for 30"},
    {11000, WEAKEN, {0, 0}, 0, "weakens grunt 1, which stops striking"},
    {12000, STRIKE, {0, 0}, 30, "hits grunt 1 for 30"},
    {13000, RELEASE, {0, 0}, 0, "lets grunt 1 recover"},
    {14000, STRIKE, {0, 0}, 50, "hits grunt 1 for 50"},
    {15000, RUN, {60, -10}, 0, "runs off past the sentry"},
};

static void print_line(const scene *s, const char *who)
{
    printf("%5.2f s  %-8s ", s->ms / 1000.0, who);
}

/* An observer hears every step. This one prints the transitions. */
static void narrate(void *user, const wile_notice *notice)
{
    const scene *s = user;
    if (notice->kind != WILE_NOTICE_TRANSITION)
        return;
    const wile_chart *chart = notice->call->chart;
    const wile_transition_info *transition = wile_view_transition(chart, notice->index);
    if (transition->targets.count == 0)
        return;
    const wile_state_info *target = wile_view_state(chart, transition->targets.items[0]);
    const wile_event_info *event =
        wile_view_event(chart, wile_find_event(chart, notice->call->event));

    print_line(s, names[(const enemy *)notice->call->agent - s->enemies]);
    printf("%-6s -> %s", wile_view_state(chart, transition->source)->label,
           target->kind == WILE_KIND_DEEP_HISTORY ? "where it was" : target->label);
    if (event)
        printf("  on %s", event->name);
    if (transition->guard)
        printf("  [%s]", transition->guard);
    if (transition->actions.count > 0) {
        const wile_action_info *action = wile_view_action(chart, transition->actions.first);
        if (action->kind == WILE_ACTION_CALL)
            printf("  / %s", action->name);
    }
    printf("\n");
}

static void act(scene *s, const beat *b)
{
    enemy *victim = &s->enemies[0];
    print_line(s, "player");
    printf("%s\n", b->story);
    if (b->deed == RUN)
        s->destination = b->to;
    else if (b->deed == CLOSE_IN)
        s->destination = (point){victim->position.x - 1, victim->position.y};
    else if (b->deed == STRIKE)
        s->errors += enemy_hit(&s->env, s->charts[0], victim, b->damage) < 0;
    else
        victim->weakened = b->deed == WEAKEN;
}

static void move_player(scene *s)
{
    const float step = 8.0F * FRAME_MS / 1000;
    point *at = &s->world.player;
    point way = {s->destination.x - at->x, s->destination.y - at->y};
    float share = step / fmaxf(step, hypotf(way.x, way.y));
    *at = (point){at->x + way.x * share, at->y + way.y * share};
}

static void play_frame(scene *s)
{
    move_player(s);
    for (int i = 0; i < ENEMIES; i++)
        enemy_sense(&s->enemies[i], &s->world);

    /* The grunts share one chart, so one call ticks them all. */
    wile_time dt = WILE_MS(FRAME_MS);
    s->errors += wile_tick_all(&s->env, s->charts[0], s->enemies, GRUNTS, sizeof(enemy), dt) < 0;
    s->errors += wile_tick(&s->env, s->charts[GRUNTS], &s->enemies[GRUNTS], dt) < 0;

    for (size_t i = 0; i < sizeof beats / sizeof *beats; i++) {
        if (beats[i].ms == s->ms)
            act(s, &beats[i]);
    }
}

static void play(scene *s)
{
    static const point spawns[ENEMIES] = {{0, 0}, {-3, 12}, {24, -10}};
    s->world.player = s->destination = (point){-25, 0};
    for (int i = 0; i < ENEMIES; i++) {
        s->enemies[i] = enemy_spawn(spawns[i], (uint32_t)i + 1);
        s->errors += wile_start(&s->env, s->charts[i], &s->enemies[i]) < 0;
    }
    printf("Two grunts patrol a camp, and a sentry keeps watch beyond it.\n\n");
    for (s->ms = FRAME_MS; s->ms <= LAST_MS && !s->errors; s->ms += FRAME_MS)
        play_frame(s);

    printf("\nThe player took %d hits in melee and %d at range.\n", s->world.melee_hits,
           s->world.ranged_hits);
    for (int i = 0; i < ENEMIES; i++)
        printf("%-8s ends in %s with %d hp\n", names[i],
               wile_active_name(&s->env, s->charts[i], &s->enemies[i]), s->enemies[i].hp);
}

static bool play_recorded(scene *s, const char *path)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    wile_recorder *recorder = wile_recorder_create(
        &s->env, &(wile_recorder_options){.write = wile_write_stdio, .user = file});
    s->errors += !recorder;
    for (int i = 0; i < ENEMIES && recorder; i++)
        s->errors += wile_recorder_attach(recorder, s->charts[i], &s->enemies[i], names[i]) < 0;
    play(s);
    s->errors += wile_recorder_destroy(recorder) < 0;
    return fclose(file) == 0;
}

bool scenario_play(const wile_chart *grunt_chart, const char *recording)
{
    wile_report report;
    wile_chart *sentry_chart = wile_chart_create(sentry, NULL, &report);
    if (!sentry_chart) {
        fprintf(stderr, "%s\n", report.text);
        return false;
    }
    scene s = {.charts = {grunt_chart, grunt_chart, sentry_chart}};
    s.env.world = &s.world;
    wile_observer narrator = {.notify = narrate, .user = &s};
    wile_observer_add(&s.env, &narrator);

    bool saved = true;
    if (recording)
        saved = play_recorded(&s, recording);
    else
        play(&s);

    if (!saved)
        perror(recording);
    if (s.errors)
        fprintf(stderr, "%s\n", s.env.error.text);
    wile_chart_destroy(sentry_chart);
    return saved && !s.errors;
}
