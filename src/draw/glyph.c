#include "draw/glyph.h"

#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

uint32_t glyph_next_character(const char **text) {
    uint32_t character = STAND_IN_CHARACTER;
    const size_t length = utf8_decode(*text, strnlen(*text, 4), &character);
    *text += length > 0 ? length : 1;
    if (length == 0) {
        return STAND_IN_CHARACTER;
    }
    return character < ' ' && character != '\n' ? ' ' : character;
}

void glyph_reset(Glyph *glyph) {
    glyph->points.count = 0;
    glyph->contours.count = 0;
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

static double within_reach(double coordinate, int length) {
    return clamp(coordinate, -DRAW_REACH_PX, length + DRAW_REACH_PX);
}

void glyph_place(Glyph *glyph, Vec2 pen_px, double size_px, DrawList *list) {
    for (size_t i = 0; i < glyph->points.count; i++) {
        const Vec2 point = vec2_add_scaled(pen_px, glyph->points.items[i], size_px);
        glyph->points.items[i] =
            (Vec2){within_reach(point.x, list->width), within_reach(point.y, list->height)};
    }
    for (size_t i = 0; i < glyph->contours.count; i++) {
        const Span contour = glyph->contours.items[i];
        drawlist_contour(list, glyph->points.items + contour.first, (size_t)contour.count);
    }
    list->failed = list->failed || glyph->failed;
}
