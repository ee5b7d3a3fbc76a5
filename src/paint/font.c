/* Font files, read by FreeType without hinting, and found on the system by Fontconfig. */
#include "paint/glyph.h"

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include <stdlib.h>

#include FT_FREETYPE_H
#include FT_OUTLINE_H

enum {
    MAX_CURVE_STEPS = 64
};

struct Font {
    FT_Library library;
    FT_Face face;
};

typedef struct {
    Glyph *glyph;
    double scale; /* from the font's own units */
    double size_px;
    Vec2 pen;
} GlyphOutliner;

static Font *open_face(const char *path, int index) {
    Font *font = calloc(1, sizeof *font);
    if (font == NULL || FT_Init_FreeType(&font->library) != 0) {
        free(font);
        return NULL;
    }
    if (FT_New_Face(font->library, path, index, &font->face) != 0 || !FT_IS_SCALABLE(font->face) ||
        font->face->units_per_EM == 0) {
        font_close(font);
        return NULL;
    }
    return font;
}

Font *font_open(const char *path) {
    return open_face(path, 0);
}

static Font *open_match(FcConfig *config, FcPattern *wanted) {
    FcConfigSubstitute(config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result = FcResultNoMatch;
    FcPattern *match = FcFontMatch(config, wanted, &result);
    if (match == NULL) {
        return NULL;
    }
    FcChar8 *path = NULL;
    int index = 0;
    FcPatternGetInteger(match, FC_INDEX, 0, &index);
    const bool has_file = FcPatternGetString(match, FC_FILE, 0, &path) == FcResultMatch;
    Font *font = has_file ? open_face((const char *)path, index) : NULL;
    FcPatternDestroy(match);
    return font;
}

Font *font_open_system(uint32_t character) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)"sans-serif:outline=true:color=false");
    FcCharSet *characters = FcCharSetCreate();
    Font *font = NULL;
    if (wanted != NULL && characters != NULL && FcCharSetAddChar(characters, character) &&
        FcPatternAddCharSet(wanted, FC_CHARSET, characters)) {
        /* A configuration of our own can be freed; Fontconfig's shared one lasts for ever. */
        FcConfig *config = FcInitLoadConfigAndFonts();
        if (config != NULL) {
            font = open_match(config, wanted);
            FcConfigDestroy(config);
        }
    }
    if (characters != NULL) {
        FcCharSetDestroy(characters);
    }
    if (wanted != NULL) {
        FcPatternDestroy(wanted);
    }
    if (font != NULL && !font_has(font, character)) {
        font_close(font);
        return NULL;
    }
    return font;
}

void font_close(Font *font) {
    if (font != NULL) {
        FT_Done_FreeType(font->library);
        free(font);
    }
}

bool font_has(const Font *font, uint32_t character) {
    return FT_Get_Char_Index(font->face, character) != 0;
}

static Vec2 scaled(const GlyphOutliner *tracer, const FT_Vector *point) {
    return (Vec2){(double)point->x * tracer->scale, -(double)point->y * tracer->scale};
}

static int on_move(const FT_Vector *to, void *context) {
    GlyphOutliner *tracer = context;
    tracer->pen = scaled(tracer, to);
    glyph_move_to(tracer->glyph, tracer->pen);
    return 0;
}

static int on_line(const FT_Vector *to, void *context) {
    GlyphOutliner *tracer = context;
    tracer->pen = scaled(tracer, to);
    glyph_line_to(tracer->glyph, tracer->pen);
    return 0;
}

/* In n steps a cubic strays from its chords by at most 3/4 of its greatest second difference over
 * n squared. */
static void trace_cubic(GlyphOutliner *tracer, Vec2 first, Vec2 second, Vec2 end) {
    const Vec2 start = tracer->pen;
    const double bend = 2 * greater(vec2_distance(vec2_mix(start, second, 0.5), first),
                                    vec2_distance(vec2_mix(first, end, 0.5), second));
    const double needed = ceil(sqrt(0.75 * bend * tracer->size_px / GLYPH_FLATNESS_PX));
    const int steps = (int)clamp(needed, 1, MAX_CURVE_STEPS);
    for (int i = 1; i <= steps; i++) {
        const double share = (double)i / steps;
        const Vec2 middle = vec2_mix(first, second, share);
        const Vec2 early = vec2_mix(vec2_mix(start, first, share), middle, share);
        const Vec2 late = vec2_mix(middle, vec2_mix(second, end, share), share);
        glyph_line_to(tracer->glyph, vec2_mix(early, late, share));
    }
    tracer->pen = end;
}

static int on_conic(const FT_Vector *control, const FT_Vector *to, void *context) {
    GlyphOutliner *tracer = context;
    const Vec2 middle = scaled(tracer, control);
    const Vec2 end = scaled(tracer, to);
    trace_cubic(tracer, vec2_mix(tracer->pen, middle, 2.0 / 3), vec2_mix(end, middle, 2.0 / 3),
                end);
    return 0;
}

static int on_cubic(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to,
                    void *context) {
    GlyphOutliner *tracer = context;
    trace_cubic(tracer, scaled(tracer, first), scaled(tracer, second), scaled(tracer, to));
    return 0;
}

void font_glyph(Font *font, uint32_t character, double size_px, Glyph *out) {
    static const FT_Outline_Funcs steps = {
        .move_to = on_move, .line_to = on_line, .conic_to = on_conic, .cubic_to = on_cubic};
    FT_Face face = font->face;
    glyph_reset(out);
    if (FT_Load_Char(face, character, FT_LOAD_NO_SCALE) == 0 &&
        face->glyph->format == FT_GLYPH_FORMAT_OUTLINE) {
        GlyphOutliner tracer = {
            .glyph = out, .scale = 1.0 / face->units_per_EM, .size_px = size_px};
        FT_Outline_Decompose(&face->glyph->outline, &steps, &tracer);
        out->advance = (double)face->glyph->advance.x * tracer.scale;
    }
}

double font_kerning(const Font *font, uint32_t left, uint32_t right) {
    FT_Face face = font->face;
    FT_Vector shift = {0};
    FT_Get_Kerning(face, FT_Get_Char_Index(face, left), FT_Get_Char_Index(face, right),
                   FT_KERNING_UNSCALED, &shift);
    return (double)shift.x / face->units_per_EM;
}
