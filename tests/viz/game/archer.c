#include <wile/outline.h>

/* These are the game's, and nothing here defines them. */
wile_guard_fn sees_player;
void play_sound(const char *name);

void yawn(const wile_call *call)
{
    (void)call;
    play_sound("yawn");
}

WILE_DECLARE(combat);

WILE_CHART(archer,
    WILE_STATE("Idle", WILE_ENTER(yawn), WILE_GO("Combat", WILE_IF(sees_player))),
    WILE_STATE("Combat", WILE_USE(combat)));
