/* Reads an action that is given to a part as an argument, such as `play(Roar)` or `finish Failed`.
 */
#include "chart/passes.h"

#include "chart/comma_list.h"

/* The first token from here on that is this word, or else the end. */
static wile__token find_word(wile__token token, const char *word)
{
    while (token.kind != WILE_TOKEN_END && !wile__token_is(token, word))
        token = wile__token_after(token);
    return token;
}

/* Stores a name or a string, and returns the token after it. */
static wile__token take_word(wile__arena *arena, wile__token token, const char **word)
{
    wile__token next = wile__token_after(token);
    const char *text = wile__text_between(arena, token, next);
    *word = text ? wile__lone_word(arena, text) : NULL;
    return next;
}

/* EVENT [after DURATION] [as ID] */
static bool read_send_text(wile__arena *arena, wile__token token, wile_row *row, const char **delay)
{
    token = take_word(arena, token, &row->text);
    if (wile__token_is(token, "after")) {
        wile__token first = wile__token_after(token);
        token = find_word(first, "as");
        *delay = wile__text_between(arena, first, token);
    }
    bool has_id = wile__token_is(token, "as");
    if (has_id)
        token = take_word(arena, wile__token_after(token), &row->detail);
    return row->text && (!has_id || row->detail) && token.kind == WILE_TOKEN_END;
}

/* The parenthesis that closes the one before `token`, or else the end. */
static wile__token find_closing(wile__token token)
{
    for (int depth = 0; token.kind != WILE_TOKEN_END && (depth > 0 || !wile__token_is(token, ")"));
         token = wile__token_after(token))
        depth += wile__token_is(token, "(") - wile__token_is(token, ")");
    return token;
}

bool wile__read_action(wile__arena *arena, const char *text, wile_row *row, const char **delay)
{
    *row = (wile_row){.kind = WILE_ROW_CALL, .file = row->file, .line = row->line};
    wile__token first = wile__token_scan(text);
    wile__token second = take_word(arena, first, &row->text);
    if (!row->text)
        return false;
    if (wile__token_is(second, "=")) {
        row->kind = WILE_ROW_ASSIGN;
        row->detail = wile__token_after(second).start;
        return true;
    }
    if (wile__token_is(second, "(")) {
        wile__token closing = find_closing(wile__token_after(second));
        row->detail = wile__text_between(arena, wile__token_after(second), closing);
        return closing.kind != WILE_TOKEN_END && wile__token_after(closing).kind == WILE_TOKEN_END;
    }
    if (second.kind == WILE_TOKEN_END) {
        if (wile__token_is(first, "finish"))
            *row = (wile_row){.kind = WILE_ROW_FINISH, .file = row->file, .line = row->line};
        return true;
    }
    if (wile__token_is(first, "send")) {
        row->kind = WILE_ROW_SEND;
        return read_send_text(arena, second, row, delay);
    }
    row->kind = wile__token_is(first, "raise")    ? WILE_ROW_RAISE
                : wile__token_is(first, "cancel") ? WILE_ROW_CANCEL
                : wile__token_is(first, "finish") ? WILE_ROW_FINISH
                                                  : WILE_ROW_END;
    return take_word(arena, second, &row->text).kind == WILE_TOKEN_END && row->text &&
           row->kind != WILE_ROW_END;
}
