#include "paint/text.h"

#include "base/utf8.h"
#include "paint/glyph.h"

#include <string.h>

enum {
    MAX_FONTS = 8,
    MAX_FAILED_SEARCHES = 32,
    STAND_IN = '?'
};

typedef struct {
    TextStyle style;
    Font *fonts[MAX_FONTS]; /* the style's own comes first */
    size_t font_count;
    int failed_searches;
    uint32_t first_borrowed, first_missing;
    Glyph glyph;
    double item_pen_width; /* of the glyphs in the latest item; negative before the first */
} Typesetter;

static uint32_t next_character(const char **text) {
    uint32_t character = STAND_IN;
    const size_t length = utf8_decode(*text, strnlen(*text, 4), &character);
    *text += length > 0 ? length : 1;
    if (length == 0) {
        return STAND_IN;
    }
    return character < ' ' && character != '\n' ? ' ' : character;
}

static Font *open_font_with(const Typesetter *setter, uint32_t character) {
    for (size_t i = 0; i < setter->font_count; i++) {
        if (font_has(setter->fonts[i], character)) {
            return setter->fonts[i];
        }
    }
    return NULL;
}

static void borrow_font(Typesetter *setter, uint32_t character) {
    const bool may_search =
        setter->font_count < MAX_FONTS && setter->failed_searches < MAX_FAILED_SEARCHES;
    Font *font = may_search ? font_open_system(character) : NULL;
    uint32_t *first = font != NULL ? &setter->first_borrowed : &setter->first_missing;
    *first = *first != 0 ? *first : character;
    if (font != NULL) {
        setter->fonts[setter->font_count++] = font;
    } else {
        setter->failed_searches++;
    }
}

/* All fonts are found before any glyph is set, so that one accent does not mix two typefaces. */
static bool gather_fonts(Typesetter *setter, const char *text, Diagnostics *diags) {
    const TextStyle *style = &setter->style;
    if (style->font_path != NULL) {
        setter->fonts[0] = font_open(style->font_path);
        if (setter->fonts[0] == NULL) {
            diag_error(diags, style->place, "cannot read '%s' as a font", style->font_path);
            diag_hint(diags, "give a TrueType or OpenType file");
            return false;
        }
        setter->font_count = 1;
    }
    while (*text != '\0') {
        const uint32_t character = next_character(&text);
        if (character != '\n' && !builtin_font_has(character) &&
            open_font_with(setter, character) == NULL) {
            borrow_font(setter, character);
        }
    }
    return true;
}

static void warn_of_fonts(const Typesetter *setter, Diagnostics *diags) {
    const Place place = setter->style.place;
    if (setter->first_borrowed != 0) {
        diag_warning(diags, place,
                     "this text needs the system's fonts for U+%04X, so it may look different on "
                     "another machine",
                     (unsigned)setter->first_borrowed);
        diag_hint(diags, "a caption's font \"FILE.ttf\" makes it the same everywhere");
    }
    if (setter->first_missing != 0) {
        diag_warning(diags, place, "none of the system's fonts has U+%04X, so it is drawn as '%c'",
                     (unsigned)setter->first_missing, STAND_IN);
        diag_hint(diags, "a caption can name a font that has it: font \"FILE.ttf\"");
    }
}

static double within_reach(double coordinate, int length) {
    return clamp(coordinate, -DRAW_REACH_PX, length + DRAW_REACH_PX);
}

static void begin_item(Typesetter *setter, DrawList *list) {
    const double pen_width = setter->glyph.pen_width;
    const double width_px = lesser(pen_width * setter->style.size_px, DRAW_REACH_PX);
    drawlist_begin(list, (DrawStyle){.mode = pen_width > 0 ? DRAW_STROKE : DRAW_NONZERO,
                                     .color = setter->style.color,
                                     .width_px = width_px});
    setter->item_pen_width = pen_width;
}

static void place_glyph(Typesetter *setter, Vec2 pen_px, DrawList *list) {
    Glyph *glyph = &setter->glyph;
    if (glyph->pen_width != setter->item_pen_width) {
        begin_item(setter, list);
    }
    for (size_t i = 0; i < glyph->points.count; i++) {
        const Vec2 point = vec2_add_scaled(pen_px, glyph->points.items[i], setter->style.size_px);
        glyph->points.items[i] =
            (Vec2){within_reach(point.x, list->width), within_reach(point.y, list->height)};
    }
    for (size_t i = 0; i < glyph->contours.count; i++) {
        const Span contour = glyph->contours.items[i];
        drawlist_contour(list, glyph->points.items + contour.first, (size_t)contour.count);
    }
}

/* Loads the character's glyph, and returns its kerning against the one before. */
static double load_glyph(Typesetter *setter, uint32_t before, uint32_t character) {
    const double size_px = setter->style.size_px;
    Font *font = open_font_with(setter, character);
    if (font == NULL) {
        builtin_font_glyph(builtin_font_has(character) ? character : STAND_IN, size_px,
                           &setter->glyph);
        return 0;
    }
    font_glyph(font, character, size_px, &setter->glyph);
    return font_kerning(font, before, character);
}

static double set_lines(Typesetter *setter, const char *text, Vec2 corner_px, DrawList *list) {
    const double size_px = setter->style.size_px;
    Vec2 pen = {0, TEXT_BASELINE};
    double width = 0;
    for (uint32_t before = 0; *text != '\0';) {
        const uint32_t character = next_character(&text);
        if (character == '\n') {
            pen = (Vec2){0, pen.y + TEXT_LINE_HEIGHT};
        } else {
            pen.x += load_glyph(setter, before, character);
            if (list != NULL) {
                place_glyph(setter, vec2_add_scaled(corner_px, pen, size_px), list);
            }
            pen.x += setter->glyph.advance;
            width = greater(width, pen.x);
        }
        before = character;
    }
    return width * size_px;
}

double text_append(DrawList *list, const char *text, Vec2 corner_px, TextStyle style,
                   Diagnostics *diags) {
    Typesetter setter = {.style = style, .item_pen_width = -1};
    double width_px = -1;
    if (gather_fonts(&setter, text, diags)) {
        if (list != NULL) {
            warn_of_fonts(&setter, diags);
        }
        width_px = set_lines(&setter, text, corner_px, list);
    }
    if (setter.glyph.failed || (list != NULL && list->failed)) {
        diag_out_of_memory(diags);
        width_px = -1;
    }
    for (size_t i = 0; i < setter.font_count; i++) {
        font_close(setter.fonts[i]);
    }
    glyph_free(&setter.glyph);
    return width_px;
}

bool text_captions(const Scene *scene, DrawList *out, Diagnostics *diags) {
    drawlist_reset(out, scene->width, scene->height, (Color){0}, (Color){0});
    for (size_t i = 0; i < scene->captions.count; i++) {
        const Caption *caption = &scene->captions.items[i];
        const TextStyle style = {caption->size_px, caption->color, caption->font_path,
                                 caption->place};
        if (text_append(out, caption->text, caption->corner_px, style, diags) < 0) {
            return false;
        }
    }
    return true;
}
