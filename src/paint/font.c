#include "paint/font.h"

#include "base/table.h"

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include <raqm.h>
#include <stdlib.h>
#include <string.h>

#include FT_ADVANCES_H
#include FT_FREETYPE_H
#include FT_OUTLINE_H

enum {
    MAX_CURVE_STEPS = 64,
    SUBPIXELS = 64, /* FreeType's sizes and Raqm's positions count these */
    NO_FONT = INT32_MAX
};

struct Font {
    FT_Face face;
    char *path;
    int index; /* of the face in its file */
};

typedef struct {
    Font *font; /* stays where it is as the list grows */
} OpenFont;

struct FontLibrary {
    FT_Library freetype;
    FcConfig *config; /* our own can be freed; Fontconfig's shared one lasts for ever */
    ARRAY(OpenFont) fonts;
    /* for each character that was searched for: an index of fonts, or NO_FONT */
    Table system_fonts;
};

typedef struct {
    Glyph *glyph;
    double scale; /* from the font's own units */
    double size_px;
    Vec2 pen;
} GlyphOutliner;

FontLibrary *font_library_create(void) {
    return calloc(1, sizeof(FontLibrary));
}

static void font_destroy(Font *font) {
    FT_Done_Face(font->face);
    free(font->path);
    free(font);
}

void font_library_destroy(FontLibrary *library) {
    if (library == NULL) {
        return;
    }
    for (size_t i = 0; i < library->fonts.count; i++) {
        font_destroy(library->fonts.items[i].font);
    }
    if (library->config != NULL) {
        FcConfigDestroy(library->config);
    }
    FT_Done_FreeType(library->freetype);
    free(library->fonts.items);
    table_free(&library->system_fonts);
    free(library);
}

/* The font's index in the library, or NO_FONT. Its size is one pixel to a unit of its design, so
 * that shaping rounds nothing. */
static int32_t open_face(FontLibrary *library, const char *path, int index) {
    for (size_t i = 0; i < library->fonts.count; i++) {
        const Font *font = library->fonts.items[i].font;
        if (font->index == index && strcmp(font->path, path) == 0) {
            return (int32_t)i;
        }
    }
    Font *font = calloc(1, sizeof *font);
    if (font == NULL) {
        return NO_FONT;
    }
    *font = (Font){.path = strdup(path), .index = index};
    if (font->path == NULL ||
        (library->freetype == NULL && FT_Init_FreeType(&library->freetype) != 0) ||
        FT_New_Face(library->freetype, path, index, &font->face) != 0 ||
        !FT_IS_SCALABLE(font->face) || font->face->units_per_EM == 0 ||
        FT_Set_Char_Size(font->face, 0, (FT_F26Dot6)font->face->units_per_EM * SUBPIXELS, 0, 0) !=
            0 ||
        !ARRAY_PUSH(&library->fonts, (OpenFont){font})) {
        font_destroy(font);
        return NO_FONT;
    }
    return (int32_t)library->fonts.count - 1;
}

static Font *font_at(const FontLibrary *library, int32_t index) {
    return index != NO_FONT ? library->fonts.items[index].font : NULL;
}

Font *font_open(FontLibrary *library, const char *path) {
    return font_at(library, open_face(library, path, 0));
}

static int32_t open_match(FontLibrary *library, FcPattern *wanted) {
    FcConfigSubstitute(library->config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result = FcResultNoMatch;
    FcPattern *match = FcFontMatch(library->config, wanted, &result);
    if (match == NULL) {
        return NO_FONT;
    }
    FcChar8 *path = NULL;
    int index = 0;
    FcPatternGetInteger(match, FC_INDEX, 0, &index);
    const bool has_file = FcPatternGetString(match, FC_FILE, 0, &path) == FcResultMatch;
    const int32_t font = has_file ? open_face(library, (const char *)path, index) : NO_FONT;
    FcPatternDestroy(match);
    return font;
}

static int32_t search_system(FontLibrary *library, uint32_t character) {
    if (library->config == NULL) {
        library->config = FcInitLoadConfigAndFonts();
    }
    FcPattern *wanted = FcNameParse((const FcChar8 *)"sans-serif:outline=true:color=false");
    FcCharSet *characters = FcCharSetCreate();
    int32_t font = NO_FONT;
    if (library->config != NULL && wanted != NULL && characters != NULL &&
        FcCharSetAddChar(characters, character) &&
        FcPatternAddCharSet(wanted, FC_CHARSET, characters)) {
        font = open_match(library, wanted);
    }
    if (characters != NULL) {
        FcCharSetDestroy(characters);
    }
    if (wanted != NULL) {
        FcPatternDestroy(wanted);
    }
    return font != NO_FONT && font_glyph_number(font_at(library, font), character) != 0 ? font
                                                                                        : NO_FONT;
}

Font *font_open_system(FontLibrary *library, uint32_t character) {
    int32_t font = table_get(&library->system_fonts, character);
    if (font < 0) {
        font = search_system(library, character);
        /* An answer that cannot be kept is only searched for again. */
        (void)table_put(&library->system_fonts, character, font);
    }
    return font_at(library, font);
}

uint32_t font_glyph_number(const Font *font, uint32_t character) {
    return FT_Get_Char_Index(font->face, character);
}

double font_advance(const Font *font, uint32_t number) {
    FT_Fixed advance = 0;
    FT_Get_Advance(font->face, number, FT_LOAD_NO_SCALE, &advance);
    return (double)advance * (1.0 / font->face->units_per_EM);
}

static Vec2 scaled(const GlyphOutliner *outliner, const FT_Vector *point) {
    return (Vec2){(double)point->x * outliner->scale, -(double)point->y * outliner->scale};
}

static int on_move(const FT_Vector *to, void *context) {
    GlyphOutliner *outliner = context;
    outliner->pen = scaled(outliner, to);
    glyph_move_to(outliner->glyph, outliner->pen);
    return 0;
}

static int on_line(const FT_Vector *to, void *context) {
    GlyphOutliner *outliner = context;
    outliner->pen = scaled(outliner, to);
    glyph_line_to(outliner->glyph, outliner->pen);
    return 0;
}

/* In n steps a cubic strays from its chords by at most 3/4 of its greatest second difference over
 * n squared. */
static void trace_cubic(GlyphOutliner *outliner, Vec2 first, Vec2 second, Vec2 end) {
    const Vec2 start = outliner->pen;
    const double bend = 2 * greater(vec2_distance(vec2_mix(start, second, 0.5), first),
                                    vec2_distance(vec2_mix(first, end, 0.5), second));
    const double needed = ceil(sqrt(0.75 * bend * outliner->size_px / GLYPH_FLATNESS_PX));
    const int steps = (int)clamp(needed, 1, MAX_CURVE_STEPS);
    for (int i = 1; i <= steps; i++) {
        const double share = (double)i / steps;
        const Vec2 middle = vec2_mix(first, second, share);
        const Vec2 early = vec2_mix(vec2_mix(start, first, share), middle, share);
        const Vec2 late = vec2_mix(middle, vec2_mix(second, end, share), share);
        glyph_line_to(outliner->glyph, vec2_mix(early, late, share));
    }
    outliner->pen = end;
}

static int on_conic(const FT_Vector *control, const FT_Vector *to, void *context) {
    GlyphOutliner *outliner = context;
    const Vec2 middle = scaled(outliner, control);
    const Vec2 end = scaled(outliner, to);
    trace_cubic(outliner, vec2_mix(outliner->pen, middle, 2.0 / 3), vec2_mix(end, middle, 2.0 / 3),
                end);
    return 0;
}

static int on_cubic(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to,
                    void *context) {
    GlyphOutliner *outliner = context;
    trace_cubic(outliner, scaled(outliner, first), scaled(outliner, second), scaled(outliner, to));
    return 0;
}

void font_glyph(Font *font, uint32_t number, double size_px, Glyph *out) {
    static const FT_Outline_Funcs steps = {
        .move_to = on_move, .line_to = on_line, .conic_to = on_conic, .cubic_to = on_cubic};
    FT_Face face = font->face;
    glyph_reset(out);
    if (FT_Load_Glyph(face, number, FT_LOAD_NO_SCALE) == 0 &&
        face->glyph->format == FT_GLYPH_FORMAT_OUTLINE) {
        GlyphOutliner outliner = {
            .glyph = out, .scale = 1.0 / face->units_per_EM, .size_px = size_px};
        FT_Outline_Decompose(&face->glyph->outline, &steps, &outliner);
    }
}

double font_kerning(const Font *font, uint32_t left, uint32_t right) {
    FT_Face face = font->face;
    FT_Vector shift = {0};
    FT_Get_Kerning(face, FT_Get_Char_Index(face, left), FT_Get_Char_Index(face, right),
                   FT_KERNING_UNSCALED, &shift);
    return (double)shift.x / face->units_per_EM;
}

static bool lay_out(raqm_t *raqm, const uint32_t *characters, Font *const *fonts, size_t count,
                    bool is_right_to_left) {
    /* With no language given, HarfBuzz would take the locale's. */
    bool is_set =
        raqm_set_text(raqm, characters, count) && raqm_set_language(raqm, "und", 0, count) &&
        raqm_set_par_direction(raqm, is_right_to_left ? RAQM_DIRECTION_RTL : RAQM_DIRECTION_LTR);
    for (size_t i = 0; is_set && i < count; i++) {
        is_set = raqm_set_freetype_face_range(raqm, fonts[i]->face, i, 1);
    }
    return is_set && raqm_set_freetype_load_flags(raqm, FT_LOAD_NO_HINTING) && raqm_layout(raqm);
}

bool font_shape(const uint32_t *characters, Font *const *fonts, size_t count, bool is_right_to_left,
                SetGlyphs *out) {
    if (count == 0) {
        return true;
    }
    raqm_t *raqm = raqm_create();
    size_t glyph_count = 0;
    bool is_shaped = raqm != NULL && lay_out(raqm, characters, fonts, count, is_right_to_left);
    const raqm_glyph_t *glyphs = is_shaped ? raqm_get_glyphs(raqm, &glyph_count) : NULL;
    for (size_t i = 0; is_shaped && i < glyph_count; i++) {
        const raqm_glyph_t *shaped = &glyphs[i];
        Font *font = fonts[shaped->cluster];
        const double scale = 1.0 / SUBPIXELS / font->face->units_per_EM;
        const SetGlyph glyph = {font,
                                shaped->index,
                                shaped->cluster,
                                {shaped->x_offset * scale, -shaped->y_offset * scale},
                                shaped->x_advance * scale};
        is_shaped = ARRAY_PUSH(out, glyph);
    }
    raqm_destroy(raqm);
    return is_shaped;
}
