#include "expr/token.h"

#include "base/number.h"

#include <limits.h>
#include <string.h>

static bool is_name_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' ||
           (unsigned char)c >= 0x80;
}

static size_t scan_name(const char *string)
{
    const char *at = string;
    while (is_name_letter(*at)) {
        while (is_name_letter(*at) || (*at >= '0' && *at <= '9'))
            at++;
        int joint = *at == '.' ? 1 : at[0] == ':' && at[1] == ':' ? 2 : 0;
        if (!is_name_letter(at[joint]))
            break;
        at += joint;
    }
    return (size_t)(at - string);
}

static size_t scan_string(const char *string)
{
    if (*string != '\'' && *string != '"')
        return 0;
    const char *at = string + 1;
    while (*at && *at != *string)
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return *at ? (size_t)(at - string) + 1 : 0;
}

static size_t scan_sign(const char *string)
{
    /* A longer sign comes before any that it starts with. */
    static const char signs[][4] = {"===", "!==", "==", "!=", "<=", ">=", "&&", "||", "++", "--"};
    for (size_t i = 0; i < WILE_COUNT(signs); i++)
        if (strncmp(string, signs[i], strlen(signs[i])) == 0)
            return strlen(signs[i]);
    return 1;
}

wile__token wile__token_scan(const char *string)
{
    const char *start = string + strspn(string, " \t\r\n");
    if (!*start)
        return (wile__token){WILE_TOKEN_END, start, 0, 0};
    size_t length = scan_name(start);
    if (length)
        return (wile__token){WILE_TOKEN_NAME, start, length, 0};
    double number = 0;
    length = wile__number_scan(start, &number);
    if (length)
        return (wile__token){WILE_TOKEN_NUMBER, start, length, number};
    length = scan_string(start);
    if (length)
        return (wile__token){WILE_TOKEN_STRING, start, length, 0};
    return (wile__token){WILE_TOKEN_SIGN, start, scan_sign(start), 0};
}

bool wile__token_is(wile__token token, const char *spelling)
{
    return token.length == strlen(spelling) && memcmp(token.start, spelling, token.length) == 0;
}

void wile__token_unquote(wile__token token, char *contents)
{
    const char *end = token.start + token.length - 1;
    for (const char *at = token.start + 1; at < end; at++) {
        bool is_escape = *at == '\\';
        at += is_escape;
        if (is_escape && *at == 'n')
            *contents++ = '\n';
        else if (is_escape && *at == 't')
            *contents++ = '\t';
        else
            *contents++ = *at;
    }
    *contents = '\0';
}

bool wile__is_looser_than_and(const char *text)
{
    int depth = 0;
    int outermost = INT_MAX; /* the least depth of anything but a parenthesis */
    int loosest = INT_MAX;
    for (wile__token token = wile__token_scan(text); token.kind != WILE_TOKEN_END;
         token = wile__token_after(token)) {
        int step = wile__token_is(token, "(") - wile__token_is(token, ")");
        depth += step;
        if (!step && depth < outermost)
            outermost = depth;
        if ((wile__token_is(token, "||") || wile__token_is(token, "?")) && depth < loosest)
            loosest = depth;
    }
    return loosest == outermost;
}
