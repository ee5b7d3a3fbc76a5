/* The outlines of characters, from the built-in font, a font file, or the system's fonts. */
#ifndef KINRENDER_PAINT_GLYPH_H
#define KINRENDER_PAINT_GLYPH_H

#include "draw/drawlist.h"

/* How far a curve's chords may stray from it. */
#define GLYPH_FLATNESS_PX 0.03

/* In units of the font's size, from its start on the baseline, with y down. A zeroed Glyph is
 * empty. */
typedef struct {
    ARRAY(Vec2) points;
    ARRAY(Span) contours;
    double advance;
    double pen_width; /* that the contours are stroked with; 0 to fill them by the nonzero rule */
    bool failed;      /* memory ran out */
} Glyph;

void glyph_reset(Glyph *glyph);
void glyph_move_to(Glyph *glyph, Vec2 point);
void glyph_line_to(Glyph *glyph, Vec2 point);
void glyph_free(Glyph *glyph);

static inline bool builtin_font_has(uint32_t character) {
    return character >= ' ' && character <= '~';
}

/* Curves are made as smooth as that size needs. */
void builtin_font_glyph(uint32_t character, double size_px, Glyph *out);

typedef struct Font Font;

/* NULL for a file that is not a font with outlines. */
Font *font_open(const char *path);

/* The system's best sans-serif font that has the character, or NULL. */
Font *font_open_system(uint32_t character);
void font_close(Font *font);

bool font_has(const Font *font, uint32_t character);
void font_glyph(Font *font, uint32_t character, double size_px, Glyph *out);

/* What to add to the pen between those two characters. */
double font_kerning(const Font *font, uint32_t left, uint32_t right);

#endif
