#include "draw.h"

#include "paint.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { TILE = 48, WALL_HEIGHT = 2 * TILE, BAR_HEIGHT = 30, CHEST = 21 };
static const Uint32 ink = 0x16121EFF, white = 0xF4F0E6FF, grey = 0x9A96AFFF, red = 0xF05A50FF,
                    gold = 0xFFD750FF, green = 0x82DC78FF;

static int pixels(float tiles)
{
    return (int)lroundf(tiles * TILE / DOT) * DOT;
}

static int text_width(const char *text, int scale)
{
    return ((int)strlen(text) * GLYPH_WIDTH - 1) * scale;
}

static Uint32 noise(int x, int y)
{
    const int place[] = {x, y};
    return hash_bytes(place, sizeof place) >> 8;
}

static void draw_floor(SDL_Renderer *r)
{
    paint_box(r, 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, 0x262234FF);
    for (int y = WALL_HEIGHT; y < SCREEN_HEIGHT; y += TILE) {
        for (int x = -(y / TILE % 2) * TILE / 2; x < SCREEN_WIDTH; x += TILE) {
            Uint32 chance = noise(x, y);
            paint_box(r, x, y, TILE - DOT, TILE - DOT, 0x353046FF + chance % 3 * 0x02020300);
            paint_box(r, x, y, TILE - DOT, DOT, 0xFFFFFF08);
            int chip_x = x + (int)(chance / 7 % 11) * DOT,
                chip_y = y + (int)(chance / 77 % 12) * DOT;
            Uint32 chip = chance % 7 == 0 ? 0x46644BFF : chance % 4 == 0 ? 0x2A263AFF : 0;
            paint_box(r, chip_x, chip_y, 3 * DOT, DOT, chip);
            paint_box(r, chip_x + 2 * DOT, chip_y + DOT, 2 * DOT, DOT, chip);
        }
    }
    paint_oval(r, SCREEN_WIDTH / 2, 306, 168, 132, true, 0xFFFFFF10);
    paint_oval(r, SCREEN_WIDTH / 2, 306, 150, 117, true, 0xFFFFFF10);
}

static void draw_walls(SDL_Renderer *r, int frame)
{
    paint_box(r, 0, 0, SCREEN_WIDTH, WALL_HEIGHT, 0x2B2538FF);
    for (int y = 6; y < WALL_HEIGHT; y += 18) {
        for (int x = -(y / 18 % 2) * 21; x < SCREEN_WIDTH; x += 42)
            paint_box(r, x, y, 39, 15, 0x50465FFF + noise(x, y) % 4 * 0x03030300);
    }
    paint_box(r, 0, WALL_HEIGHT, SCREEN_WIDTH, 12, 0x00000050);
    for (int x = 120; x < SCREEN_WIDTH; x += 240) {
        int flicker = (int)(noise(x, frame / 8) % 2);
        for (int radius = 24; radius <= 96; radius += 24)
            paint_oval(r, x, 72, radius + flicker * DOT, radius, false, 0xFFA0400C);
        paint_sprite(r, SPRITE_TORCH, x, 84, flicker, 0);
    }
    for (int y = 0; y < SCREEN_HEIGHT; y += 24) {
        for (int x = 0; x < SCREEN_WIDTH; x += SCREEN_WIDTH - 21) {
            paint_box(r, x, y, 21, 24, ink);
            paint_box(r, x + DOT, y, 15, 21, 0x5F5570FF + noise(x, y) % 4 * 0x03030300);
        }
    }
}

/* Dots from `from`, `gap` pixels apart. */
static void draw_ray(SDL_Renderer *r, point from, point way, int count, int gap, Uint32 colour)
{
    for (int i = 0; i < count; i++) {
        float along = (float)(i * gap) / TILE;
        paint_box(r, pixels(from.x + way.x * along), pixels(from.y + way.y * along) - CHEST, DOT,
                  DOT, colour);
    }
}

static void draw_threat(SDL_Renderer *r, const enemy *e)
{
    int x = pixels(e->body.at.x), y = pixels(e->body.at.y);
    int radius = pixels(fmaxf(0, fminf(e->warning, 30)));
    paint_oval(r, x, y, radius, radius, false, 0xF05A5028);
    paint_oval(r, x, y, radius, radius, true, 0xF05A50B0);
    if (e->aiming)
        draw_ray(r, e->body.at, e->body.facing, 16, 12, 0xF05A50C0);
}

static void draw_swing(SDL_Renderer *r, const body *b, Uint32 colour)
{
    float middle = atan2f(b->facing.y, b->facing.x);
    for (int i = -24; i <= 24 && b->swing > 9; i++) {
        point way = from_angle(middle + (float)i * 0.045F);
        point tip = {b->at.x + way.x * 1.15F, b->at.y + way.y * 1.15F};
        draw_ray(r, tip, (point){-way.x, -way.y}, 5 - abs(i) / 6, DOT, colour);
    }
}

/* Returns the top of its head. */
static int draw_body(SDL_Renderer *r, const body *b, sprite which, int frame)
{
    int x = pixels(b->at.x), y = pixels(b->at.y), size = which == SPRITE_BOSS ? 2 : 1;
    if (which == SPRITE_BONES)
        return paint_sprite(r, which, x, y, false, 0);
    paint_oval(r, x, y - DOT, 18 * size, 6 * size, false, 0x00000060);
    int hop = b->steps / 8 % 2 * DOT;
    Uint32 tint = b->flash > 0 && frame / 3 % 2 ? white : 0;
    int top = paint_sprite(r, which, x, y - hop, b->facing.x < 0, tint);
    draw_swing(r, b, which == SPRITE_PLAYER ? 0xDCF0FFE0 : 0xFF8C32E0);
    return top + hop;
}

static void draw_meter(SDL_Renderer *r, SDL_Rect at, const body *b, Uint32 colour)
{
    int hp = SDL_clamp(b->hp, 0, b->full_hp);
    paint_box(r, at.x, at.y, at.w, at.h, 0x463C55FF);
    paint_box(r, at.x, at.y, at.w * hp / b->full_hp, at.h, colour);
}

static void draw_label(SDL_Renderer *r, const game *g, const enemy *e, int head)
{
    static const Uint32 colours[KINDS] = {0xA5E673FF, 0xFFD750FF, 0xCDA0FAFF, 0xFF8C78FF};
    char text[64];
    game_describe(g, e, text, sizeof text);
    int width = text_width(text, 2) + 10;
    int x = SDL_clamp(pixels(e->body.at.x) - width / 2, 0, SCREEN_WIDTH - width), y = head - 30;
    paint_box(r, x, y, width, 22, 0x16121ED8);
    paint_text(r, x + 5, y + 4, 2, text, e->dead_for ? grey : colours[e->kind]);
    draw_meter(r, (SDL_Rect){x, y + 22, width, DOT}, &e->body, colours[e->kind]);
}

static void draw_missile(SDL_Renderer *r, const missile *m)
{
    point back = direction(m->velocity, (point){0, 0});
    if (m->owner == BOSS) {
        draw_ray(r, m->at, back, 5, 6, 0xFF8C3290);
        paint_oval(r, pixels(m->at.x), pixels(m->at.y) - CHEST, 9, 9, false, 0xFF8C32FF);
        paint_oval(r, pixels(m->at.x), pixels(m->at.y) - CHEST, 5, 5, false, gold);
    } else {
        draw_ray(r, m->at, back, 10, DOT, 0xC89664FF);
        draw_ray(r, m->at, back, 3, DOT, white);
    }
}

/* From the back of the room to the front, with the labels over all. */
static void draw_actors(SDL_Renderer *r, const game *g)
{
    static const sprite looks[KINDS] = {SPRITE_GRUNT, SPRITE_GRUNT, SPRITE_ARCHER, SPRITE_BOSS};
    const world *w = &g->now;
    int heads[MAX_ENEMIES] = {0};
    for (int y = 0; y < SCREEN_HEIGHT; y += DOT) {
        for (int i = 0; i < MAX_ENEMIES; i++) {
            const enemy *e = &w->enemies[i];
            if (pixels(e->body.at.y) == y)
                heads[i] =
                    draw_body(r, &e->body, e->dead_for ? SPRITE_BONES : looks[e->kind], w->frame);
        }
        if (pixels(w->player.at.y) == y)
            draw_body(r, &w->player, w->player.hp > 0 ? SPRITE_PLAYER : SPRITE_BONES, w->frame);
    }
    for (const missile *m = w->missiles; m < w->missiles + MAX_MISSILES; m++) {
        if (m->flying)
            draw_missile(r, m);
    }
    for (int i = 0; i < MAX_ENEMIES; i++) {
        if (w->enemies[i].dead_for < FRAME_RATE)
            draw_label(r, g, &w->enemies[i], heads[i]);
    }
}

static void draw_top_bar(SDL_Renderer *r, const game *g)
{
    char text[32];
    paint_box(r, 0, 0, SCREEN_WIDTH, BAR_HEIGHT, ink);
    paint_text(r, 12, 8, 2, "HP", white);
    draw_meter(r, (SDL_Rect){45, 8, 180, 14}, &g->now.player, red);
    (void)snprintf(text, sizeof text, "wave %d", g->now.wave);
    paint_text(r, 255, 8, 2, text, gold);

    int x = SCREEN_WIDTH + 12;
    for (int k = KINDS - 1; k >= 0; k--) {
        (void)snprintf(text, sizeof text, "%s.wile", kind_names[k]);
        x -= text_width(text, 2) + 40;
        paint_box(r, x, 11, 8, 8, g->broken[k] ? red : green);
        paint_text(r, x + 16, 8, 2, text, g->broken[k] ? red : grey);
    }
}

static void draw_bottom_bar(SDL_Renderer *r, const game *g)
{
    const char *text = "arrows: move   space: strike   R: rewind 5 s   save a chart to reload it";
    Uint32 colour = grey;
    if (g->notice_frames > 0) {
        text = g->notice;
        colour = g->notice_is_error ? red : green;
    } else if (g->now.player.hp <= 0) {
        text = "you have fallen: press R to rewind";
        colour = gold;
    }
    int scale = text_width(text, 2) > SCREEN_WIDTH ? 1 : 2;
    paint_box(r, 0, SCREEN_HEIGHT - BAR_HEIGHT, SCREEN_WIDTH, BAR_HEIGHT, ink);
    paint_text(r, SDL_max(0, (SCREEN_WIDTH - text_width(text, scale)) / 2),
               SCREEN_HEIGHT - (BAR_HEIGHT + GLYPH_HEIGHT * scale) / 2, scale, text, colour);
}

void draw_game(SDL_Renderer *r, const game *g)
{
    draw_floor(r);
    for (int i = 0; i < MAX_ENEMIES; i++)
        draw_threat(r, &g->now.enemies[i]);
    draw_walls(r, g->now.frame);
    draw_actors(r, g);
    draw_top_bar(r, g);
    draw_bottom_bar(r, g);
}
