#include "fonts.h"

#ifdef WILE_HAVE_FONTCONFIG

#include <fontconfig/fontconfig.h>

typedef struct font_search {
    FcFontSet *fonts;
    FcChar32 missing;
    const char *within;
} font_search;

static bool is_covered(const FcFontSet *fonts, FcChar32 character)
{
    for (int i = 0; fonts && i < fonts->nfont; i++) {
        FcCharSet *characters = NULL;
        if (FcPatternGetCharSet(fonts->fonts[i], FC_CHARSET, 0, &characters) == FcResultMatch &&
            FcCharSetHasChar(characters, character))
            return true;
    }
    return false;
}

/* Controls, joiners and variation selectors need no glyph. */
static bool is_visible(FcChar32 c)
{
    return c > ' ' && !(c >= 0x7F && c <= 0xA0) && !(c >= 0x200B && c <= 0x200F) &&
           !(c >= 0xFE00 && c <= 0xFE0F);
}

static void search(font_search *s, const char *string)
{
    for (const char *at = string; at && *at && !s->within;) {
        size_t size = wile__utf8_length(at);
        FcChar32 character = 0;
        if (size && FcUtf8ToUcs4((const FcChar8 *)at, &character, (int)size) > 0 &&
            is_visible(character) && !is_covered(s->fonts, character)) {
            s->missing = character;
            s->within = string;
        }
        at += size ? size : 1;
    }
}

void wile__fonts_check(const scene *view, wile__reporter *reporter)
{
    FcConfig *config = FcConfigReference(NULL);
    if (!config)
        return;
    font_search s = {.fonts = FcConfigGetFonts(config, FcSetSystem)};
    for (int box = 1; box < view->box_count; box++) {
        search(&s, view->boxes[box].name);
        search(&s, view->boxes[box].mark.note);
        for (const scene_line *line = view->boxes[box].lines; line; line = line->next)
            search(&s, line->text);
    }
    for (int arrow = 0; arrow < view->arrow_count; arrow++) {
        search(&s, view->arrows[arrow].text);
        search(&s, view->arrows[arrow].detail);
        search(&s, view->arrows[arrow].mark.note);
    }
    FcConfigDestroy(config);
    if (!s.within)
        return;
    char buffer[400];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    wile__text_printf(&text,
                      "no installed font covers U+%04X, which will draw as a box; install one that "
                      "does, such as Noto. It is in: %s",
                      s.missing, s.within);
    wile__reporter_emit(reporter, &(wile_diagnostic){.file = "", .text = buffer});
}

#else

void wile__fonts_check(const scene *view, wile__reporter *reporter)
{
    (void)view;
    (void)reporter;
}

#endif
