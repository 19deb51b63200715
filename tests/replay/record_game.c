/* Records the tests' game for the browser tests: record_game skirmish|siege|wander FRAMES FILE */
#include "game.h"
#include "host/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    game *play = game_open(0);
    if (strcmp(argv[1], "skirmish") == 0) {
        game_skirmish(play);
        game_duel(play);
    } else if (strcmp(argv[1], "siege") == 0) {
        game_skirmish(play);
        game_siege(play);
    } else {
        wile_recorder_attach(play->recorder, play->chart, play->guards, "wanderer");
        wile_start(&play->env, play->chart, play->guards);
        game_wander(play, play->guards, 0, (int)strtol(argv[2], NULL, 10));
    }
    wile_report report;
    wile_status status =
        wile__file_write(argv[3], play->recording.bytes, play->recording.length, &report);
    if (status < 0)
        (void)fprintf(stderr, "%s\n", report.text);
    game_close(play);
    return status < 0;
}
