#include "script.h"

#include "draw.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char blanks[] = " \t\r\n";

/* Each command returns NULL, or what went wrong. */
static const char *play(game *g, const char *count)
{
    char *end = NULL;
    long frames = count ? strtol(count, &end, 10) : 0;
    if (frames <= 0 || *end)
        return "play needs a number of frames";
    input keys = {0};
    for (const char *word; (word = strtok(NULL, blanks)) != NULL;) {
        bool *key = !strcmp(word, "left")     ? &keys.left
                    : !strcmp(word, "right")  ? &keys.right
                    : !strcmp(word, "up")     ? &keys.up
                    : !strcmp(word, "down")   ? &keys.down
                    : !strcmp(word, "strike") ? &keys.strike
                                              : NULL;
        if (!key)
            return "the keys are left, right, up, down and strike";
        *key = true;
    }
    while (frames-- > 0)
        game_frame(g, keys);
    return NULL;
}

static void print_body(const char *name, const body *b, const char *states)
{
    printf("  %-6s %6.3f %6.3f %4d hp%s%s\n", name, b->at.x, b->at.y, b->hp, *states ? "  " : "",
           states);
}

static void print_status(const game *g)
{
    printf("frame %d, wave %d\n", g->now.frame, g->now.wave);
    print_body("player", &g->now.player, "");
    for (const enemy *e = g->now.enemies; e < g->now.enemies + MAX_ENEMIES; e++) {
        char states[128];
        game_describe(g, e, states, sizeof states);
        print_body(kind_names[e->kind], &e->body, states);
    }
}

static const char *screenshot(const game *g, const char *path)
{
    if (!path)
        return "screenshot needs a file";
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, SCREEN_WIDTH, SCREEN_HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
    SDL_Renderer *renderer = surface ? SDL_CreateSoftwareRenderer(surface) : NULL;
    bool saved = false;
    if (renderer) {
        draw_game(renderer, g);
        SDL_RenderPresent(renderer);
        saved = SDL_SaveBMP(surface, path) == 0;
        SDL_DestroyRenderer(renderer);
    }
    SDL_FreeSurface(surface);
    return saved ? NULL : SDL_GetError();
}

static const char *run_line(game *g, char *line)
{
    const char *cr = strchr(line, '\r');
    if (cr && cr[1] != '\n')
        return "lines must end in LF or CRLF";
    line[strcspn(line, "#")] = '\0';
    if (!strncmp(line, "\xEF\xBB\xBF", 3))
        line += 3; /* a byte-order mark */
    const char *command = strtok(line, blanks);
    if (!command)
        return NULL;
    if (!strcmp(command, "play"))
        return play(g, strtok(NULL, blanks));
    if (!strcmp(command, "screenshot"))
        return screenshot(g, strtok(NULL, "\r\n"));
    if (!strcmp(command, "rewind"))
        game_rewind(g);
    else if (!strcmp(command, "status"))
        print_status(g);
    else
        return "the commands are play, rewind, status and screenshot";
    return strtok(NULL, blanks) ? "this command takes no argument" : NULL;
}

bool script_play(game *g, const char *path)
{
    FILE *file = strcmp(path, "-") != 0 ? fopen(path, "r") : stdin;
    if (!file) {
        perror(path);
        return false;
    }
    char line[4096];
    const char *problem = NULL;
    for (int number = 1; !problem && fgets(line, sizeof line, file); number++) {
        problem = run_line(g, line);
        (void)fflush(stdout); /* a program on the other end of a pipe may be waiting */
        if (problem)
            fprintf(stderr, "%s:%d: error: %s\n", path, number, problem);
    }
    bool unread = ferror(file);
    if (unread)
        perror(path);
    if (file != stdin)
        (void)fclose(file);
    return !problem && !unread;
}
