#include "game.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wile/text.h>

const char *const kind_names[KINDS] = {"grunt", "brute", "archer", "boss"};

uint32_t hash_bytes(const void *bytes, size_t size)
{
    uint32_t hash = 2166136261U; /* FNV-1a */
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 16777619U;
    return hash;
}

/* The screen gets the first line and the terminal all of it, once however often it recurs. */
static void announce(game *g, bool is_error, const char *subject, const char *text)
{
    char notice[sizeof g->notice];
    (void)snprintf(notice, sizeof notice, "%s%.*s", subject, (int)strcspn(text, "\n"), text);
    if (!is_error || g->notice_frames == 0 || strcmp(notice, g->notice) != 0)
        fprintf(is_error ? stderr : stdout, "%s%s\n", subject, text);
    memcpy(g->notice, notice, sizeof notice);
    g->notice_is_error = is_error;
    g->notice_frames = (is_error ? 8 : 3) * FRAME_RATE;
}

static void on_error(const wile_env *env, const void *agent)
{
    (void)agent;
    announce(env->user, true, "", env->error.text);
}

/* Returns a file's contents, or NULL. Contents tell two saves apart where times are too coarse. */
static void *load_file(const char *folder, const char *name, size_t *size, uint32_t *hash)
{
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    void *bytes = SDL_LoadFile(path, size);
    *hash = bytes ? hash_bytes(bytes, *size) : 0;
    return bytes;
}

/* The loader asks for a chart's file and for each that it imports or extends. */
static bool read_and_watch(void *user, const char *name, wile_write_fn *write, void *sink)
{
    sources *from = user;
    size_t size = 0;
    uint32_t hash = 0;
    void *bytes = load_file(from->folder, name, &size, &hash);
    if (from->count < (int)SDL_arraysize(from->files)) {
        SDL_strlcpy(from->files[from->count].name, name, sizeof from->files->name);
        from->files[from->count++].hash = hash;
    }
    bool delivered = bytes && write(sink, bytes, size);
    SDL_free(bytes);
    return delivered;
}

static bool has_changed(const sources *from)
{
    for (int i = 0; i < from->count; i++) {
        size_t size = 0;
        uint32_t hash = 0;
        SDL_free(load_file(from->folder, from->files[i].name, &size, &hash));
        if (hash != from->files[i].hash)
            return true;
    }
    return false;
}

static wile_chart *read_chart(game *g, kind k)
{
    char name[32];
    (void)snprintf(name, sizeof name, "%s.wile", kind_names[k]);
    g->sources[k] = (sources){.folder = g->folder};
    wile_chart_load_options options = {
        .bindings = arena_bindings, .read = read_and_watch, .user = &g->sources[k]};
    wile_report report;
    wile_chart *chart = wile_chart_load(name, &options, &report);
    if (!chart)
        announce(g, true, "", report.text);
    g->broken[k] = !chart;
    return chart;
}

static bool migrate(game *g, world *w, kind k, const wile_chart *edited)
{
    g->env.world = w; /* an enemy whose state is gone enters another, whose actions run */
    for (enemy *e = w->enemies; e < w->enemies + MAX_ENEMIES; e++) {
        if (e->kind == k && wile_migrate(&g->env, g->charts[k], edited, e, NULL) < 0)
            return false;
    }
    return true;
}

/* Some mistakes show only in play, such as transitions that go round in a circle. */
static bool survives_a_frame(game *g, world w, kind k, const wile_chart *edited)
{
    g->env.world = &w;
    bool sound = true;
    for (enemy *e = w.enemies; e < w.enemies + MAX_ENEMIES && sound; e++)
        sound = e->kind != k || wile_tick(&g->env, edited, e, WILE_SECONDS(1) / FRAME_RATE) >= 0;
    g->env.world = NULL;
    return sound;
}

static void reload(game *g, kind k)
{
    wile_chart *edited = has_changed(&g->sources[k]) ? read_chart(g, k) : NULL;
    if (!edited)
        return;
    world trial = g->now;
    if (!migrate(g, &trial, k, edited) || !survives_a_frame(g, trial, k, edited)) {
        g->broken[k] = true;
        wile_chart_destroy(edited);
        return;
    }
    g->now = trial;

    /* A brain's bytes suit only the chart that made them, so the past must move too. */
    for (int back = 1; back <= g->past_count; back++) {
        if (!migrate(g, &g->past[(g->now.frame - back) % PAST_FRAMES], k, edited))
            g->past_count = back - 1;
    }
    wile_chart_destroy(g->charts[k]);
    g->charts[k] = edited;
    announce(g, false, kind_names[k], ".wile reloaded");
}

game *game_create(const char *folder)
{
    game *g = calloc(1, sizeof *g);
    if (!g) {
        perror("arena");
        return NULL;
    }
    g->folder = folder;
    g->env.on_error = on_error;
    g->env.user = g;
    for (kind k = 0; k < KINDS; k++) {
        g->charts[k] = read_chart(g, k);
        if (!g->charts[k]) {
            fprintf(stderr, "arena: the charts in %s do not load\n", folder);
            game_destroy(g);
            return NULL;
        }
    }
    world_begin(&g->now, &g->env, g->charts);
    return g;
}

void game_destroy(game *g)
{
    wile_live_destroy(g->live);
    for (kind k = 0; k < KINDS; k++)
        wile_chart_destroy(g->charts[k]);
    free(g);
}

/* Naming them in every frame is cheap, and keeps up with reloads. Returns false while paused. */
static bool show_enemies(game *g)
{
    for (int i = 0; g->live && i < MAX_ENEMIES; i++) {
        enemy *e = &g->now.enemies[i];
        char name[32];
        (void)snprintf(name, sizeof name, "%s %d", kind_names[e->kind], i + 1);
        wile_live_name(g->live, name, g->charts[e->kind], e, 1, sizeof *e);
    }
    g->env.world = &g->now;
    return wile_live_frame(g->live, WILE_SECONDS(1) / FRAME_RATE);
}

void game_frame(game *g, input keys)
{
    for (kind k = 0; k < KINDS && g->now.frame % (FRAME_RATE / 4) == 0; k++)
        reload(g, k);
    if (!show_enemies(g))
        return;
    g->past[g->now.frame % PAST_FRAMES] = g->now;
    g->past_count += g->past_count < PAST_FRAMES;
    g->notice_frames -= g->notice_frames > 0;
    world_step(&g->now, &g->env, g->charts, keys);
}

void game_rewind(game *g)
{
    int back = g->past_count < REWIND_FRAMES ? g->past_count : REWIND_FRAMES;
    if (back > 0)
        g->now = g->past[(g->now.frame - back) % PAST_FRAMES];
    g->past_count -= back;
    char text[32];
    (void)snprintf(text, sizeof text, "%.1f seconds", (double)back / FRAME_RATE);
    announce(g, false, "rewound ", text);
}

void game_describe(const game *g, const enemy *e, char *text, size_t capacity)
{
    enum { MOST = 4 };
    const wile_chart *chart = g->charts[e->kind];
    int leaves[MOST];
    int count = wile_active_leaves(&g->env, chart, e, leaves, MOST);
    text[0] = '\0';
    for (int i = 0; i < count && i < MOST; i++) {
        size_t used = strlen(text);
        (void)snprintf(text + used, capacity - used, "%s%s", i ? " " : "",
                       wile_view_state(chart, leaves[i])->label);
    }
}
