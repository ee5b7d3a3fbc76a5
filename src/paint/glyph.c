#include "paint/glyph.h"

#include <stdlib.h>

void glyph_reset(Glyph *glyph) {
    glyph->points.count = 0;
    glyph->contours.count = 0;
    glyph->advance = 0;
    glyph->pen_width = 0;
}

void glyph_move_to(Glyph *glyph, Vec2 point) {
    if (!ARRAY_PUSH(&glyph->contours, (Span){.first = (int32_t)glyph->points.count})) {
        glyph->failed = true;
    }
    glyph_line_to(glyph, point);
}

void glyph_line_to(Glyph *glyph, Vec2 point) {
    if (glyph->contours.count == 0 || !ARRAY_PUSH(&glyph->points, point)) {
        glyph->failed = true;
        return;
    }
    glyph->contours.items[glyph->contours.count - 1].count++;
}

void glyph_free(Glyph *glyph) {
    free(glyph->points.items);
    free(glyph->contours.items);
    *glyph = (Glyph){0};
}
