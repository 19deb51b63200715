#include "chart/comma_list.h"

#include <string.h>

const char *wile__text_between(wile__arena *arena, wile__token first, wile__token end)
{
    size_t length = (size_t)(end.start - first.start);
    while (length > 0 && strchr(" \t\r\n", first.start[length - 1]))
        length--;
    return wile__arena_string(arena, first.start, length);
}

bool wile__list_next(const char **list, const char *sign, wile__arena *arena, wile__list_item *item)
{
    wile__token first = wile__token_scan(*list ? *list : "");
    if (first.kind == WILE_TOKEN_END)
        return false;
    wile__token second = wile__token_after(first);
    item->name = NULL;
    if (first.kind == WILE_TOKEN_NAME && wile__token_is(second, sign)) {
        item->name = wile__text_between(arena, first, second);
        first = wile__token_after(second);
    }
    wile__token end = first;
    for (int depth = 0; end.kind != WILE_TOKEN_END && (depth > 0 || !wile__token_is(end, ","));
         end = wile__token_after(end))
        depth += wile__token_is(end, "(") - wile__token_is(end, ")");
    item->text = wile__text_between(arena, first, end);
    *list = end.start + end.length;
    return !arena->failed;
}

const char *wile__lone_word(wile__arena *arena, const char *text)
{
    wile__token token = wile__token_scan(text);
    if (token.kind == WILE_TOKEN_END || wile__token_after(token).kind != WILE_TOKEN_END)
        return NULL;
    if (token.kind == WILE_TOKEN_NAME)
        return wile__arena_string(arena, token.start, token.length);
    char *contents = token.kind == WILE_TOKEN_STRING ? WILE_NEW(arena, char, token.length) : NULL;
    if (contents)
        wile__token_unquote(token, contents);
    return contents;
}
