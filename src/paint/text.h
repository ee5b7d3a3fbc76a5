/* Text as outlines and strokes in a draw list, so that it is the same in pixels and in vectors, and
 * needs no font once it is made. */
#ifndef KINRENDER_PAINT_TEXT_H
#define KINRENDER_PAINT_TEXT_H

#include "base/diag.h"
#include "draw/drawlist.h"
#include "sim/rig/pose.h"

/* Both are shares of the size. Capitals and digits rise about 0.7 above the baseline. */
#define TEXT_BASELINE 0.8
#define TEXT_LINE_HEIGHT 1.25

typedef struct {
    double size_px;
    Color color;
    const char *font_path; /* NULL for the built-in font */
    Place place;           /* for messages */
} TextStyle;

/* Appends UTF-8 text, unwrapped, with its top left corner at that point, and returns the width of
 * its widest line, or -1 after an error. With no list it only measures. Characters that the font
 * lacks come from the system's fonts, with a warning. */
double text_append(DrawList *list, const char *text, Vec2 corner_px, TextStyle style,
                   Diagnostics *diags);

/* Resets the list, and fills it with a group for each of the scene's captions. A label stands on
 * the origin. */
bool text_captions(const Scene *scene, DrawList *out, Diagnostics *diags);

/* Appends the captions that text_captions made, as they are in one frame. */
void captions_draw(const DrawList *captions, const Scene *scene, const Pose *pose, DrawList *out);

#endif
