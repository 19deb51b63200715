/* What a game and `wile live --attach` say to each other, over TCP on 127.0.0.1.
 *
 * The command connects and sends WILE_LIVE_HELLO. The game hangs up at the first byte that differs,
 * so nothing that a browser can send gets further. Otherwise it answers with WILE_LIVE_WELCOME.
 *
 * The command then sends orders. Each is a line of fields with tabs between them, and AGENT is two
 * fields: a name, and an index among the agents of that name.
 *
 *     follow AGENT       set AGENT variable expression              break kind name who  pause
 *     leave AGENT        send AGENT event [member expression]...    unbreak kind name    resume
 *                        force AGENT state                          restart              step
 *
 * `restart` asks for a new recording.
 *
 * The game sends messages: a byte of kind, the body's size in four little-endian bytes, and the
 * body. A status is lines of fields again, and replaces the one before:
 *
 *     game paused frame gaps age             paused is 0 or 1; gaps counts the times data was lost;
 *                                            the counts are up to age milliseconds old
 *     said failed text                       about the last order or breakpoint
 *     crowd name chart count
 *     in state count [index milliseconds]    of that crowd, with the agent that has stayed longest,
 *                                            and for how long it is known to have
 *     flicker AGENT changes                  in the last second
 *     broken AGENT text
 *     doubt AGENT property                   broken, unless it was met before the agent was heard
 *     hit AGENT serial                       it has paused the game
 *     follow AGENT title                     the title is its name in the recording
 *     break kind name who                    state, transition or property; anyone or followed */
#ifndef WILE_LIVE_PROTOCOL_H
#define WILE_LIVE_PROTOCOL_H

/* The number is the version of all this. */
#define WILE_LIVE_HELLO "wilechart attach 1\n"
#define WILE_LIVE_WELCOME "wilechart game 1\n"

enum {
    WILE_LIVE_PORT = 9453,
    WILE_LIVE_LONGEST_ORDER = 1024, /* with its newline */
    WILE_LIVE_HEADER = 5,
    WILE_LIVE_LARGEST_MESSAGE = 4 << 20 /* with its header */
};

typedef enum wile__live_message {
    WILE_LIVE_RESTART = 1, /* empty: a new recording begins */
    WILE_LIVE_RECORDING,   /* its next bytes */
    WILE_LIVE_STATUS
} wile__live_message;

#endif
