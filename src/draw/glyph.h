/* The outline of one character, from any font. */
#ifndef KINRENDER_DRAW_GLYPH_H
#define KINRENDER_DRAW_GLYPH_H

#include "draw/drawlist.h"

/* How far a curve's chords may stray from it. */
#define GLYPH_FLATNESS_PX 0.03

/* In units of the font's size, from its start on the baseline, with y down. A zeroed Glyph is
 * empty. */
typedef struct {
    ARRAY(Vec2) points;
    ARRAY(Span) contours;
    double pen_width; /* that the contours are stroked with; 0 to fill them by the nonzero rule */
    bool failed;      /* memory ran out */
} Glyph;

/* Stands for a character that no font has. */
#define STAND_IN_CHARACTER ((uint32_t)'?')

/* Takes one from UTF-8 text. A control character other than a line end becomes a space. */
uint32_t glyph_next_character(const char **text);

void glyph_reset(Glyph *glyph);
void glyph_move_to(Glyph *glyph, Vec2 point);
void glyph_line_to(Glyph *glyph, Vec2 point);
void glyph_free(Glyph *glyph);

/* Adds its contours to the list's last item, with its start at the pen. It spoils the glyph. */
void glyph_place(Glyph *glyph, Vec2 pen_px, double size_px, DrawList *list);

#endif
