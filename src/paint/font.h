/* Font files: found on the system by Fontconfig, read by FreeType without hinting, and shaped by
 * Raqm. Lengths are shares of the font's size. */
#ifndef KINRENDER_PAINT_FONT_H
#define KINRENDER_PAINT_FONT_H

#include "draw/glyph.h"

typedef struct Font Font;

/* Opens each font once, and owns it. */
typedef struct FontLibrary FontLibrary;

/* NULL when memory runs out. It costs next to nothing until a font is asked for. */
FontLibrary *font_library_create(void);
void font_library_destroy(FontLibrary *library);

/* NULL for a file that is not a font with outlines. */
Font *font_open(FontLibrary *library, const char *path);

/* The system's best sans-serif font that has an outline for the character, or NULL. */
Font *font_open_system(FontLibrary *library, uint32_t character);

/* The number of the character's glyph, or 0 where it has none. */
uint32_t font_glyph_number(const Font *font, uint32_t character);

void font_glyph(Font *font, uint32_t number, double size_px, Glyph *out);
double font_advance(const Font *font, uint32_t number);

/* What to add to the pen between those two characters. */
double font_kerning(const Font *font, uint32_t left, uint32_t right);

/* A glyph as it is set in a line. */
typedef struct {
    Font *font; /* NULL for the built-in font, whose numbers are its characters */
    uint32_t number;
    uint32_t source; /* the index of the first character that it stands for */
    Vec2 offset;     /* from the pen, with y down */
    double advance;
} SetGlyph;

typedef ARRAY(SetGlyph) SetGlyphs;

/* Appends the glyphs of one line from left to right, joined and ordered as its scripts need. Each
 * character has its font, which is not NULL. False when memory runs out. */
bool font_shape(const uint32_t *characters, Font *const *fonts, size_t count, bool is_right_to_left,
                SetGlyphs *out);

#endif
