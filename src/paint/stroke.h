/* The outline of a line with round caps and joins. cairo's strokes differ by up to 10 levels
 * between its versions and its fills by 1, so pixels get their strokes from here. */
#ifndef KINRENDER_PAINT_STROKE_H
#define KINRENDER_PAINT_STROKE_H

#include "base/array.h"
#include "base/vec.h"

/* A zeroed one is empty, and its owner frees both arrays. */
typedef struct {
    ARRAY(Vec2) corners; /* the line's points without repeats */
    ARRAY(Vec2) outline; /* to be filled by the nonzero rule; all outlines wind the same way */
} Stroker;

/* Replaces the outline with that of a line of one or more points. False when memory runs out. */
bool stroker_outline(Stroker *stroker, const Vec2 *points_px, size_t count, double width_px);

#endif
