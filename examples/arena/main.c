/* A small game whose enemies are chart files. Edit one while it runs. */
#include "draw.h"
#include "script.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static input read_keys(void)
{
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    return (input){.left = down[SDL_SCANCODE_LEFT] || down[SDL_SCANCODE_A],
                   .right = down[SDL_SCANCODE_RIGHT] || down[SDL_SCANCODE_D],
                   .up = down[SDL_SCANCODE_UP] || down[SDL_SCANCODE_W],
                   .down = down[SDL_SCANCODE_DOWN] || down[SDL_SCANCODE_S],
                   .strike = down[SDL_SCANCODE_SPACE]};
}

/* Returns false when it is time to quit. */
static bool handle_events(game *g)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        SDL_Keycode key = event.type == SDL_KEYDOWN && !event.key.repeat ? event.key.keysym.sym : 0;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE)
            return false;
        if (key == SDLK_r)
            game_rewind(g);
    }
    return true;
}

/* The simulation keeps its own rate, whatever the display's. */
static void run(game *g, SDL_Renderer *renderer)
{
    const Uint64 period = SDL_GetPerformanceFrequency() / FRAME_RATE;
    Uint64 due = SDL_GetPerformanceCounter();
    while (handle_events(g)) {
        Uint64 now = SDL_GetPerformanceCounter();
        if (now < due) {
            SDL_Delay(1);
            continue;
        }
        if (now - due > 10 * period)
            due = now; /* after a stall, do not race to catch up */
        for (; due <= now; due += period)
            game_frame(g, read_keys());
        SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
        SDL_RenderClear(renderer);
        draw_game(renderer, g);
        SDL_RenderPresent(renderer);
    }
}

/* With no display, SDL falls back on a driver that shows nothing. */
static bool open_display(void)
{
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return false;
    const char *driver = SDL_GetCurrentVideoDriver();
    if (SDL_getenv("SDL_VIDEODRIVER") ||
        (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0))
        return true;
    SDL_SetError("there is no display");
    return false;
}

static bool play_in_window(game *g)
{
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    bool opened = open_display() &&
                  SDL_CreateWindowAndRenderer(SCREEN_WIDTH, SCREEN_HEIGHT, SDL_WINDOW_RESIZABLE,
                                              &window, &renderer) == 0;
    if (opened) {
        SDL_SetWindowTitle(window, "Wilechart arena");
        SDL_RenderSetLogicalSize(renderer, SCREEN_WIDTH, SCREEN_HEIGHT);
        printf("Edit a chart in %s and save it.\n", g->folder);
        (void)fflush(stdout);
        run(g, renderer);
        SDL_DestroyRenderer(renderer);
    } else {
        fprintf(stderr, "arena: cannot open a window: %s; --script plays without one\n",
                SDL_GetError());
    }
    SDL_Quit();
    return opened;
}

/* Lets `wile live --attach` in. */
static bool listen_on(game *g, const char *text)
{
    char *end = NULL;
    long port = strtol(text, &end, 10);
    if (*end || port < 1 || port > UINT16_MAX) {
        fprintf(stderr, "arena: --live needs a port from 1 to 65535\n");
        return false;
    }
    g->live = wile_live_create(&g->env, &(wile_live_options){.port = (int)port});
    if (!g->live)
        fprintf(stderr, "%s\n", g->env.error.text);
    return g->live != NULL;
}

int main(int argc, char **argv)
{
    const char *folder = ARENA_CHARTS, *script = NULL, *port = NULL;
    for (int i = 1; i < argc; i += 2) {
        const char **option = !strcmp(argv[i], "--charts")   ? &folder
                              : !strcmp(argv[i], "--script") ? &script
                              : !strcmp(argv[i], "--live")   ? &port
                                                             : NULL;
        if (!option || i + 1 == argc) {
            fprintf(stderr, "usage: arena [--charts FOLDER] [--script FILE] [--live PORT]\n");
            return 2;
        }
        *option = argv[i + 1];
    }
    game *g = game_create(folder);
    if (!g)
        return 2;
    bool played =
        (!port || listen_on(g, port)) && (script ? script_play(g, script) : play_in_window(g));
    game_destroy(g);
    return played ? 0 : 2;
}
