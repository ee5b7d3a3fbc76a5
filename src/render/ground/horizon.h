/* The sky and the endless floor. The camera never rolls, so each row of them has one colour. */
#ifndef KINRENDER_RENDER_GROUND_HORIZON_H
#define KINRENDER_RENDER_GROUND_HORIZON_H

#include "draw/drawlist.h"
#include "render/ground/frame_context.h"

/* Resets the list to the background, and adds the sky and, if there is one, the floor. */
void horizon_draw(const FrameContext *context, DrawList *out);

bool horizon_shows_floor(const FrameContext *context, double row_px);

/* What a row has over the list's own background; transparent for nothing. */
Color horizon_row_color(const FrameContext *context, int row);

#endif
