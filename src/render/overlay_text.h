/* The overlays that hold text. */
#ifndef KINRENDER_RENDER_OVERLAY_TEXT_H
#define KINRENDER_RENDER_OVERLAY_TEXT_H

#include "render/overlay_pen.h"

/* The world's axes, with numbered marks at a round spacing that suits the view. */
void overlay_draw_axes(const OverlayContext *context);

/* Each joint's name, beside it where there is room. Parents come first. */
void overlay_draw_names(const OverlayContext *context);

#endif
