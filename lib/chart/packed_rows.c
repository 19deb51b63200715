/* A recording and a diagram start from a chart's rows, so a compiled chart keeps them. As structs
 * they would be its largest table, and so they are packed into strings, each with some whole rows.
 *
 * A row is its kind plus one, a byte with a bit for each member that follows, and those members. A
 * string ends in 0. A number is in groups of seven bits, lowest first, with the sign in the lowest
 * bit; a double is the number that its bits make. The file and the line are left out if they are
 * those of the row before. Addresses are not kept. */
#include "chart/packed_rows.h"

#include <string.h>

enum { PACKED_STRINGS = 3, PACKED_NUMBERS = 5 };

static void pack_number(wile__text *bytes, int64_t number)
{
    uint64_t bits = (uint64_t)number << 1 ^ (number < 0 ? UINT64_MAX : 0);
    do {
        unsigned char byte = (unsigned char)((bits & 0x7F) | (bits > 0x7F ? 0x80 : 0));
        wile__text_append(bytes, (const char *)&byte, 1);
        bits >>= 7;
    } while (bits);
}

static int64_t unpack_number(const unsigned char **at)
{
    uint64_t bits = 0;
    for (unsigned shift = 0, byte = 0x80; byte & 0x80; shift += 7) {
        byte = *(*at)++;
        bits |= (uint64_t)(byte & 0x7F) << shift;
    }
    return (int64_t)(bits >> 1 ^ (bits & 1 ? UINT64_MAX : 0));
}

void wile__pack_row(wile__text *bytes, const wile_row *row, wile_row *before)
{
    bool has_place = row->kind != WILE_ROW_END;
    bool is_new_file = row->file && (!before->file || strcmp(row->file, before->file) != 0);
    const char *strings[PACKED_STRINGS] = {is_new_file ? row->file : NULL, row->text, row->detail};
    int64_t numbers[PACKED_NUMBERS] = {has_place ? (int64_t)row->line - before->line : 0, row->a,
                                       row->b, row->c};
    memcpy(&numbers[4], &row->number, sizeof row->number);
    unsigned present = 0;
    for (int i = 0; i < PACKED_STRINGS; i++)
        present |= (strings[i] ? 1U : 0U) << i;
    for (int i = 0; i < PACKED_NUMBERS; i++)
        present |= (numbers[i] ? 1U : 0U) << (PACKED_STRINGS + i);

    const unsigned char head[] = {(unsigned char)(row->kind + 1), (unsigned char)present};
    wile__text_append(bytes, (const char *)head, sizeof head);
    for (int i = 0; i < PACKED_STRINGS; i++)
        if (strings[i])
            wile__text_append(bytes, strings[i], strlen(strings[i]) + 1);
    for (int i = 0; i < PACKED_NUMBERS; i++)
        if (numbers[i])
            pack_number(bytes, numbers[i]);
    before->file = is_new_file ? row->file : before->file;
    before->line = has_place ? row->line : before->line;
}

static wile_row unpack_row(const unsigned char **at, const wile_row *before)
{
    const char *strings[PACKED_STRINGS] = {before->file};
    int64_t numbers[PACKED_NUMBERS] = {0};
    unsigned kind = *(*at)++ - 1U;
    unsigned present = *(*at)++;
    for (int i = 0; i < PACKED_STRINGS; i++) {
        if (present >> i & 1) {
            strings[i] = (const char *)*at;
            *at += strlen(strings[i]) + 1;
        }
    }
    for (int i = 0; i < PACKED_NUMBERS; i++)
        if (present >> (PACKED_STRINGS + i) & 1)
            numbers[i] = unpack_number(at);
    wile_row row = {.kind = (wile_row_kind)kind,
                    .line = (int)(before->line + numbers[0]),
                    .file = strings[0],
                    .text = strings[1],
                    .detail = strings[2],
                    .a = numbers[1],
                    .b = numbers[2],
                    .c = numbers[3]};
    memcpy(&row.number, &numbers[4], sizeof row.number);
    return row;
}

static void walk_block(const wile__node *nodes, int parent, bool all, wile__row_fn *visit,
                       void *user)
{
    for (int node = nodes[parent].first; node; node = nodes[node].next) {
        const wile_row *row = &nodes[node].row;
        if (!all && row->kind == WILE_ROW_PART && !nodes[node].is_mounted)
            continue;
        visit(user, row);
        if (wile__opens_block(row->kind))
            walk_block(nodes, node, all, visit, user);
    }
    visit(user, &(wile_row){.kind = WILE_ROW_END});
}

void wile__walk_rows(const wile_chart *chart, bool all, wile__row_fn *visit, void *user)
{
    if (!chart->packed_rows) {
        walk_block(wile__as_written(chart)->nodes, 0, all, visit, user);
        return;
    }
    wile_row row = {.kind = WILE_ROW_END};
    for (const char *const *piece = chart->packed_rows; *piece; piece++) {
        for (const unsigned char *at = (const unsigned char *)*piece; *at;) {
            row = unpack_row(&at, &row);
            visit(user, row.kind == WILE_ROW_END ? &(wile_row){.kind = WILE_ROW_END} : &row);
        }
    }
}
