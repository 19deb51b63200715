#include "paint.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

/* clang-format off */

/* Seven rows each, from the top. */
static const char *const glyphs[128] = {
    ['!'] = "..#.. ..#.. ..#.. ..#.. ..#.. ..... ..#..",
    ['"'] = ".#.#. .#.#. ..... ..... ..... ..... .....",
    ['#'] = ".#.#. ##### .#.#. .#.#. ##### .#.#. .....",
    ['$'] = "..#.. .#### #.#.. .###. ..#.# ####. ..#..",
    ['%'] = "##..# ##..# ...#. ..#.. .#... #..## #..##",
    ['&'] = ".##.. #..#. .##.. .##.# #..#. #..#. .##.#",
    ['\''] = "..#.. ..#.. ..... ..... ..... ..... .....",
    ['('] = "...#. ..#.. ..#.. ..#.. ..#.. ..#.. ...#.",
    [')'] = ".#... ..#.. ..#.. ..#.. ..#.. ..#.. .#...",
    ['*'] = "..... .#.#. ..#.. .#.#. ..... ..... .....",
    ['+'] = "..... ..#.. ..#.. ##### ..#.. ..#.. .....",
    [','] = "..... ..... ..... ..... ..... ..#.. .#...",
    ['-'] = "..... ..... ..... .###. ..... ..... .....",
    ['.'] = "..... ..... ..... ..... ..... ..... ..#..",
    ['/'] = "....# ...#. ...#. ..#.. .#... .#... #....",
    ['0'] = ".###. #...# #...# #.#.# #...# #...# .###.",
    ['1'] = "..#.. .##.. ..#.. ..#.. ..#.. ..#.. .###.",
    ['2'] = "####. ....# ....# .###. #.... #.... #####",
    ['3'] = "####. ....# ....# .###. ....# ....# ####.",
    ['4'] = "#...# #...# #...# ##### ....# ....# ....#",
    ['5'] = "##### #.... #.... ####. ....# ....# ####.",
    ['6'] = ".###. #.... #.... ####. #...# #...# .###.",
    ['7'] = "##### ....# ...#. ..#.. ..#.. ..#.. ..#..",
    ['8'] = ".###. #...# #...# .###. #...# #...# .###.",
    ['9'] = ".###. #...# #...# .#### ....# ....# .###.",
    [':'] = "..... ..#.. ..... ..... ..... ..#.. .....",
    [';'] = "..... ..#.. ..... ..... ..... ..#.. .#...",
    ['<'] = "..... ...#. ..#.. .#... ..#.. ...#. .....",
    ['='] = "..... ..... ##### ..... ##### ..... .....",
    ['>'] = "..... .#... ..#.. ...#. ..#.. .#... .....",
    ['?'] = ".###. #...# ....# ..##. ..#.. ..... ..#..",
    ['@'] = ".###. #...# #.### #.#.# #.### #.... .###.",
    ['A'] = ".###. #...# #...# ##### #...# #...# #...#",
    ['B'] = "####. #...# #...# ####. #...# #...# ####.",
    ['C'] = ".#### #.... #.... #.... #.... #.... .####",
    ['D'] = "####. #...# #...# #...# #...# #...# ####.",
    ['E'] = "##### #.... #.... ####. #.... #.... #####",
    ['F'] = "##### #.... #.... ####. #.... #.... #....",
    ['G'] = ".#### #.... #.... #..## #...# #...# .####",
    ['H'] = "#...# #...# #...# ##### #...# #...# #...#",
    ['I'] = ".###. ..#.. ..#.. ..#.. ..#.. ..#.. .###.",
    ['J'] = "....# ....# ....# ....# ....# #...# .###.",
    ['K'] = "#...# #...# #..#. ###.. #..#. #...# #...#",
    ['L'] = "#.... #.... #.... #.... #.... #.... #####",
    ['M'] = "#...# ##.## #.#.# #...# #...# #...# #...#",
    ['N'] = "#...# ##..# #.#.# #..## #...# #...# #...#",
    ['O'] = ".###. #...# #...# #...# #...# #...# .###.",
    ['P'] = "####. #...# #...# ####. #.... #.... #....",
    ['Q'] = ".###. #...# #...# #...# #...# #..#. .##.#",
    ['R'] = "####. #...# #...# ####. #...# #...# #...#",
    ['S'] = ".#### #.... #.... .###. ....# ....# ####.",
    ['T'] = "##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#..",
    ['U'] = "#...# #...# #...# #...# #...# #...# .###.",
    ['V'] = "#...# #...# #...# #...# .#.#. .#.#. ..#..",
    ['W'] = "#...# #...# #...# #...# #.#.# ##.## #...#",
    ['X'] = "#...# #...# .#.#. ..#.. .#.#. #...# #...#",
    ['Y'] = "#...# #...# .#.#. ..#.. ..#.. ..#.. ..#..",
    ['Z'] = "##### ....# ...#. ..#.. .#... #.... #####",
    ['['] = "..##. ..#.. ..#.. ..#.. ..#.. ..#.. ..##.",
    ['\\'] = "#.... .#... .#... ..#.. ...#. ...#. ....#",
    [']'] = ".##.. ..#.. ..#.. ..#.. ..#.. ..#.. .##..",
    ['^'] = "..#.. .#.#. ..... ..... ..... ..... .....",
    ['_'] = "..... ..... ..... ..... ..... ..... #####",
};

static const Uint32 palette[128] = {
    ['k'] = 0x16121EFF, ['w'] = 0xF4F0E6FF, ['s'] = 0xB4BECDFF, ['S'] = 0x6E7891FF,
    ['g'] = 0x7DBE4BFF, ['G'] = 0x4B8237FF, ['b'] = 0xA06E3CFF, ['B'] = 0x644128FF,
    ['p'] = 0xA569D7FF, ['P'] = 0x69419BFF, ['r'] = 0xDC4641FF, ['R'] = 0x912837FF,
    ['u'] = 0x4187E6FF, ['y'] = 0xFFD750FF, ['o'] = 0xFF8C32FF, ['f'] = 0xF5BE96FF,
    ['c'] = 0x78F0F0FF,
};

/* Each faces right. */
static const char *const sprites[][28] = {
    [SPRITE_GRUNT] = {
        "............ss..",
        "...kkkkkk...sSs.",
        ".kkggggggkk.sSs.",
        "kgkggggggkgksSs.",
        ".kgggkygkyk.sBs.",
        "..kggggggggk.B..",
        "..kgGwGGwGk..B..",
        "...kGGGGGk..gg..",
        "..kbbbbbbbkggB..",
        ".kgbbBbbbbggkB..",
        ".kgkbbBbbbk.....",
        ".kGkBBByBBk.....",
        "...kbbbbbbk.....",
        "...kGGkkGGk.....",
        "...kGGkkGGGk....",
        "...kkkk.kkkk....",
    },
    [SPRITE_ARCHER] = {
        ".....kk.........",
        "....kppk...b....",
        "...kppppk..wb...",
        "..kpppppPk.w.b..",
        "..kppkkkkk.w.b..",
        ".wkpkkckck.w..b.",
        ".bkppkkkkk.w..b.",
        ".bBkppppk..w..b.",
        ".bkpppppppPPPff.",
        ".Bkpppppkk.w..b.",
        "..kpPBByBk.w..b.",
        "..kpPppppk.w.b..",
        ".kppPppppk.w.b..",
        ".kPPPPPPPk.wb...",
        "..kkBkkBkk.b....",
        "...kBBkBBk......",
    },
    [SPRITE_BOSS] = {
        "....kk............kk........",
        "...kwwk..........kwwk.......",
        "...kwk............kwk.......",
        "...kwwk.kkkkkkkk.kwwk.......",
        "...kwwwkrrrrrrrrkwwwk..kkkk.",
        "....kwwrrrrrrrrrrwwk..kssssk",
        ".....kkrrrrrrrrrrkk..kswsssS",
        "......krrkkrrrrkkk...ksssssS",
        "......krryykrrkyyk...ksssssS",
        "......krrrrrrrrrrk...kSSSSSS",
        "...kkkkRrkwkkkkwkkkk..kSSSSk",
        "..kssssRRkkkkkkkRsssk..kBBk.",
        ".kswssSkRRwRRRwRkssSSk.kBBk.",
        ".ksssSSrkRRRRRRkrSSSSk.kBBk.",
        ".kSSSSrrrkkkkkkrrrrrrkkrrrk.",
        ".krrrkrrrrrrRrrrrrkrrrrrrrk.",
        ".krrRkrrrrrrRrrrrrkRrrrRRRk.",
        ".krrRkRrrRRRRRRrrRkkRRRkBBk.",
        ".krrrkRRrrrrRrrrRRk.kkkkBBk.",
        ".krrrkBBBBByyBBBBBk....kBBk.",
        "..kkk.kbbbbyybbbbk.....kBBk.",
        "......kbbbbbbbbbbk......kk..",
        "......kRRRkbbkRRRk..........",
        "......kRRRkkkkRRRk..........",
        ".....kSSSSk..kSSSSk.........",
        ".....kkkkkk..kkkkkk.........",
    },
    [SPRITE_PLAYER] = {
        "....rrr......w..",
        "...rrkkkk....w..",
        "..rrkssssk...w..",
        "...kswssssk..w..",
        "...ksskkkkk..w..",
        "...kssfkfkk..w..",
        "...kSsffffk..s..",
        "....kSSSSk..yyy.",
        ".kkkuuuuuuk..B..",
        "kyyykuuuuussff..",
        "kyuykuyuuukk.B..",
        "kyuykBBByBk.....",
        ".kykuuuuuuk.....",
        "..kkSSkkSSk.....",
        "...kSSkkSSSk....",
        "...kkkk.kkkk....",
    },
    [SPRITE_BONES] = {
        "...wwww.....",
        "..wwwwww....",
        "..wkwwkw..s.",
        "s.wwwwww.s..",
        ".s.wsws.s...",
        "s.ss..ss.ss.",
    },
    [SPRITE_TORCH] = {
        "..o...",
        "..oo..",
        ".oyoo.",
        ".oyyo.",
        ".oywo.",
        ".SSSS.",
        "..BB..",
        "..BB..",
        "..B...",
    },
};

/* clang-format on */

void paint_box(SDL_Renderer *r, int x, int y, int width, int height, Uint32 colour)
{
    SDL_SetRenderDrawBlendMode(r, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(r, (Uint8)(colour >> 24), (Uint8)(colour >> 16), (Uint8)(colour >> 8),
                           (Uint8)colour);
    if (width > 0 && height > 0)
        SDL_RenderFillRect(r, &(SDL_Rect){x, y, width, height});
}

/* Half the width of an oval, `row` pixels from its middle, in whole dots. */
static int half_chord(int radius_x, int radius_y, int row)
{
    if (abs(row) >= radius_y)
        return 0;
    double height = (double)row / radius_y;
    return (int)lround(radius_x * sqrt(1 - height * height) / DOT) * DOT;
}

void paint_oval(SDL_Renderer *r, int x, int y, int radius_x, int radius_y, bool hollow,
                Uint32 colour)
{
    for (int row = -radius_y / DOT * DOT; row <= radius_y; row += DOT) {
        int outer = half_chord(radius_x, radius_y, row);
        int inner = hollow ? half_chord(radius_x - DOT, radius_y - DOT, row) : 0;
        paint_box(r, x - outer, y + row, outer - inner, DOT, colour);
        paint_box(r, x + inner, y + row, outer - inner, DOT, colour);
    }
}

void paint_text(SDL_Renderer *r, int x, int y, int scale, const char *text, Uint32 colour)
{
    for (; *text; text++, x += GLYPH_WIDTH * scale) {
        int letter = toupper((unsigned char)*text);
        const char *glyph = glyphs[letter < 128 ? letter : '?'];
        for (int i = 0; glyph && glyph[i]; i++) {
            if (glyph[i] == '#')
                paint_box(r, x + i % GLYPH_WIDTH * scale, y + i / GLYPH_WIDTH * scale, scale, scale,
                          colour);
        }
    }
}

int paint_sprite(SDL_Renderer *r, sprite which, int x, int y, bool mirrored, Uint32 tint)
{
    const char *const *rows = sprites[which];
    int width = (int)strlen(rows[0]), height = 0;
    while (rows[height])
        height++;
    int top = y - height * DOT;
    for (int row = 0; row < height; row++) {
        for (int column = 0; column < width; column++) {
            Uint32 colour =
                palette[(unsigned char)rows[row][mirrored ? width - 1 - column : column]];
            if (colour)
                paint_box(r, x + (column - width / 2) * DOT, top + row * DOT, DOT, DOT,
                          tint ? tint : colour);
        }
    }
    return top;
}
