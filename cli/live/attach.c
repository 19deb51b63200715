/* Relays between the page and a game; lib/live/protocol.h has the game's side. The page's asks are:
 *
 *     news     the feed, the game's latest status as text, and how the connection stands
 *     order    passes "line" on; the next status says what came of it
 *     save     the recording so far, or the earlier one that has the number "part", in hexadecimal
 *
 * When a game comes back, it is given the breakpoints and the followed agents of its last status.
 */
#include "attach.h"

#include "feed.h"
#include "live/loopback.h"
#include "live/protocol.h"
#include "page/page_json.h"
#include "record/record_format.h"

#include <stdlib.h>
#include <string.h>

enum {
    POLLS_BETWEEN_TRIES = 250 / LIVE_POLL_MILLISECONDS,
    POLLS_OF_SILENCE = 3000 / LIVE_POLL_MILLISECONDS,
    MOST_READS = 16,
    MOST_UNSENT = 64 << 10,
    /* The recording is read again for each piece of news, so it starts afresh at this size. */
    LONG_RECORDING = 1 << 20,
    LARGEST_RECORDING = LONG_RECORDING + 2 * WILE_LIVE_LARGEST_MESSAGE,
    KEPT_PARTS = 32
};

/* A recording that has ended: at its limit, at a gap, or with its game. */
typedef struct part {
    wile__text bytes;
    json_int_t last_frame;
} part;

typedef struct attachment {
    int port;
    wile__socket link;
    bool welcomed, is_stranger, asked_to_restart;
    int idle_polls;  /* since the last try, or the last byte */
    int connections; /* so far */
    wile__text inbox, outbox, status;
    live_feed feed;
    part parts[KEPT_PARTS]; /* by their numbers, round and round */
    int part_count;         /* so far */
} attachment;

static void drop_front(wile__text *text, size_t size)
{
    if (!size)
        return;
    text->length -= size;
    memmove(text->bytes, text->bytes + size, text->length + 1);
}

static void disconnect(attachment *game)
{
    wile__loopback_close(&game->link);
    wile__text_free(&game->inbox);
    wile__text_free(&game->outbox);
    game->inbox = game->outbox = (wile__text){0};
    game->welcomed = game->asked_to_restart = false;
    game->idle_polls = 0;
}

/* These lines of a status are also the orders that made them. */
static void repeat_orders(attachment *game)
{
    for (const char *line = wile__text_string(&game->status); *line;) {
        size_t length = strcspn(line, "\n");
        if (!strncmp(line, "break\t", strlen("break\t")) ||
            !strncmp(line, "follow\t", strlen("follow\t")))
            wile__text_printf(&game->outbox, "%.*s\n", (int)length, line);
        line += length + (line[length] != '\0');
    }
}

static bool take_welcome(attachment *game)
{
    size_t size = strlen(WILE_LIVE_WELCOME);
    size_t have = game->inbox.length < size ? game->inbox.length : size;
    game->is_stranger = memcmp(game->inbox.bytes, WILE_LIVE_WELCOME, have) != 0;
    if (game->is_stranger || have < size)
        return !game->is_stranger;
    drop_front(&game->inbox, size);
    game->welcomed = true;
    game->connections++;
    repeat_orders(game);
    return true;
}

static void end_part(attachment *game)
{
    if (game->feed.bytes.length > WILE_RECORD_SIGNATURE_SIZE + 1) {
        const char *status = wile__text_string(&game->status);
        size_t before_frame = strlen("game\t0\t");
        part *kept = &game->parts[game->part_count++ % KEPT_PARTS];
        wile__text_free(&kept->bytes);
        kept->bytes = game->feed.bytes;
        kept->last_frame =
            game->status.length > before_frame ? strtoll(status + before_frame, NULL, 10) : 0;
        game->feed.bytes = (wile__text){0};
    }
    live_feed_restart(&game->feed);
}

static bool take_message(attachment *game, int kind, const char *body, size_t size)
{
    switch (kind) {
    case WILE_LIVE_RESTART:
        game->asked_to_restart = false;
        end_part(game);
        return true;
    case WILE_LIVE_RECORDING:
        if (game->feed.bytes.length > LONG_RECORDING && !game->asked_to_restart) {
            wile__text_add(&game->outbox, "restart\n");
            game->asked_to_restart = true;
        }
        return game->feed.bytes.length + size <= LARGEST_RECORDING &&
               wile__text_write(&game->feed.bytes, body, size);
    case WILE_LIVE_STATUS:
        wile__text_clear(&game->status);
        return wile__text_write(&game->status, body, size);
    default:
        return false;
    }
}

/* Returns false if the game does not keep to the protocol. */
static bool take_messages(attachment *game)
{
    size_t at = 0;
    while (game->inbox.length - at >= WILE_LIVE_HEADER) {
        const unsigned char *header = (const unsigned char *)game->inbox.bytes + at;
        size_t size = 0;
        for (int i = 0; i < 4; i++)
            size |= (size_t)header[1 + i] << 8 * i;
        if (size > WILE_LIVE_LARGEST_MESSAGE - WILE_LIVE_HEADER)
            return false;
        if (game->inbox.length - at - WILE_LIVE_HEADER < size)
            break;
        if (!take_message(game, header[0], (const char *)header + WILE_LIVE_HEADER, size))
            return false;
        at += WILE_LIVE_HEADER + size;
    }
    drop_front(&game->inbox, at);
    return true;
}

static bool exchange(attachment *game)
{
    if (game->outbox.length) {
        int sent = wile__loopback_send(game->link, game->outbox.bytes, (int)game->outbox.length);
        if (sent < 0)
            return false;
        drop_front(&game->outbox, (size_t)sent);
    }
    for (int i = 0; i < MOST_READS; i++) {
        char bytes[16 << 10];
        int size = wile__loopback_receive(game->link, bytes, sizeof bytes);
        if (size <= 0)
            return size == 0;
        game->idle_polls = 0;
        if (!wile__text_write(&game->inbox, bytes, (size_t)size) ||
            (!game->welcomed && !take_welcome(game)) || (game->welcomed && !take_messages(game)))
            return false;
    }
    return true;
}

static void poll_game(void *self)
{
    attachment *game = self;
    game->idle_polls += game->idle_polls < POLLS_OF_SILENCE;
    if (game->link == WILE_NO_SOCKET) {
        if (game->idle_polls < POLLS_BETWEEN_TRIES)
            return;
        game->link = wile__loopback_connect(game->port);
        wile__text_add(&game->outbox, WILE_LIVE_HELLO);
    }
    if (game->link == WILE_NO_SOCKET || !exchange(game))
        disconnect(game);
}

static const char *standing(const attachment *game)
{
    if (game->welcomed)
        return game->idle_polls < POLLS_OF_SILENCE ? "attached" : "silent";
    if (game->is_stranger)
        return "stranger";
    return game->link != WILE_NO_SOCKET && game->idle_polls >= POLLS_OF_SILENCE ? "unanswered"
                                                                                : "absent";
}

static json_t *answer_order(attachment *game, const char *line)
{
    if (!line || strchr(line, '\n') || strlen(line) >= WILE_LIVE_LONGEST_ORDER)
        return live_refuse("an order is one line of under %d bytes", WILE_LIVE_LONGEST_ORDER);
    if (!game->welcomed || game->outbox.length > MOST_UNSENT)
        return live_refuse(game->welcomed ? "the game is not reading its orders"
                                          : "no game is attached");
    wile__text_printf(&game->outbox, "%s\n", line);
    return game->outbox.failed ? NULL : json_object();
}

static int first_kept_part(const attachment *game)
{
    return game->part_count > KEPT_PARTS ? game->part_count - KEPT_PARTS : 0;
}

static json_t *parts_json(const attachment *game)
{
    json_t *parts = json_array();
    for (int i = first_kept_part(game); i < game->part_count; i++)
        json_array_append_new(parts, json_pack("{si sI}", "number", i, "lastFrame",
                                               game->parts[i % KEPT_PARTS].last_frame));
    return parts;
}

/* A number of -1 is the present recording. */
static json_t *answer_save(const attachment *game, json_int_t number)
{
    if (number >= 0 && (number < first_kept_part(game) || number >= game->part_count))
        return live_refuse("only the last %d of the earlier recordings are kept", KEPT_PARTS);
    const wile__text *bytes =
        number < 0 ? &game->feed.bytes : &game->parts[number % KEPT_PARTS].bytes;
    wile__text hex = {0};
    for (size_t i = 0; i < bytes->length; i++)
        wile__text_printf(&hex, "%02x", (unsigned char)bytes->bytes[i]);
    json_t *answer = hex.failed ? NULL : json_pack("{ss}", "hex", wile__text_string(&hex));
    wile__text_free(&hex);
    return answer;
}

static json_t *answer(void *self, const char *ask, const json_t *request)
{
    attachment *game = self;
    if (strcmp(ask, "news") == 0)
        return json_pack(
            "{so so ss si si so}", "feed", live_feed_news(&game->feed, "Game", request), "status",
            wile__page_string(wile__text_string(&game->status)), "standing", standing(game), "port",
            game->port, "connections", game->connections, "parts", parts_json(game));
    if (strcmp(ask, "order") == 0)
        return answer_order(game, live_string(request, "line"));
    if (strcmp(ask, "save") == 0)
        return answer_save(game, live_count(request, "part"));
    return live_refuse("a game has no answer to \"%s\"", ask);
}

bool live_attach_open(live_source *source, int port)
{
    attachment *game = calloc(1, sizeof *game);
    *source = (live_source){"game", game, answer, poll_game};
    if (game)
        *game =
            (attachment){.port = port, .link = WILE_NO_SOCKET, .idle_polls = POLLS_BETWEEN_TRIES};
    return game != NULL;
}

void live_attach_close(live_source *source)
{
    attachment *game = source->self;
    if (!game)
        return;
    disconnect(game);
    wile__text_free(&game->status);
    live_feed_free(&game->feed);
    for (int i = 0; i < KEPT_PARTS; i++)
        wile__text_free(&game->parts[i].bytes);
    free(game);
}
