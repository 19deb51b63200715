#ifndef DRAW_H
#define DRAW_H

#include "game.h"

#include <SDL.h>

enum { SCREEN_WIDTH = 960, SCREEN_HEIGHT = 540 };

void draw_game(SDL_Renderer *r, const game *g);

#endif
