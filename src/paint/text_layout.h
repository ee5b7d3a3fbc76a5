/* Breaks a text into lines, and sets their glyphs. Lengths are shares of the font's size. */
#ifndef KINRENDER_PAINT_TEXT_LAYOUT_H
#define KINRENDER_PAINT_TEXT_LAYOUT_H

#include "paint/font_set.h"

typedef struct {
    double whole_width;   /* a paragraph that is no wider stays on one line */
    double wrapped_width; /* for the lines of any other */
    double line_count;    /* what follows is left out */
} TextLimits;

typedef struct {
    Span glyphs; /* from left to right */
    double width;
    bool is_right_to_left;
} TextLine;

/* Zeroed, it is empty. */
typedef struct {
    SetGlyphs glyphs;
    ARRAY(TextLine) lines;
    double width; /* of the widest line */
    bool is_cut_short;
} TextLayout;

/* The time that it takes grows only with the lines that it keeps. False when memory runs out. */
bool text_layout_set(TextLayout *layout, const FontSet *fonts, const uint32_t *characters,
                     size_t count, TextLimits limits);
void text_layout_free(TextLayout *layout);

#endif
