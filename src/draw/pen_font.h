/* The built-in font: ASCII, as the strokes of a round pen. cairo's own font is no substitute, since
 * the outlines that it gives vary with the addresses of its memory. */
#ifndef KINRENDER_DRAW_PEN_FONT_H
#define KINRENDER_DRAW_PEN_FONT_H

#include "draw/glyph.h"

/* As a share of the font's size. */
#define PEN_WIDTH 0.08

static inline bool pen_font_has(uint32_t character) {
    return character >= ' ' && character <= '~';
}

/* Both take any character. The advance is a share of the font's size, and curves are made as smooth
 * as that size needs. */
double pen_font_advance(uint32_t character);
void pen_font_glyph(uint32_t character, double size_px, Glyph *out);

/* Adds one line of UTF-8 to the list's last item, which is a stroke, from a point on its baseline.
 */
void pen_font_write(DrawList *list, const char *text, Vec2 pen_px, double size_px);

#endif
