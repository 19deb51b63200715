/* Pixel art from rectangles, so that the game needs no asset files. Colours are 0xRRGGBBAA. */
#ifndef PAINT_H
#define PAINT_H

#include <SDL.h>
#include <stdbool.h>

enum { DOT = 3, GLYPH_WIDTH = 6, GLYPH_HEIGHT = 7 };

void paint_box(SDL_Renderer *r, int x, int y, int width, int height, Uint32 colour);
/* A hollow one is a ring. */
void paint_oval(SDL_Renderer *r, int x, int y, int radius_x, int radius_y, bool hollow,
                Uint32 colour);
/* In capitals, from its top left corner. */
void paint_text(SDL_Renderer *r, int x, int y, int scale, const char *text, Uint32 colour);

typedef enum sprite {
    SPRITE_GRUNT,
    SPRITE_ARCHER,
    SPRITE_BOSS,
    SPRITE_PLAYER,
    SPRITE_BONES,
    SPRITE_TORCH
} sprite;

/* Stands a sprite on (x, y). A `tint` other than 0 replaces its colours. Returns its top. */
int paint_sprite(SDL_Renderer *r, sprite which, int x, int y, bool mirrored, Uint32 tint);

#endif
