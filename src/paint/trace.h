/* Gives a draw list's items to cairo, for pixels and for vectors alike. */
#ifndef KINRENDER_PAINT_TRACE_H
#define KINRENDER_PAINT_TRACE_H

#include "draw/drawlist.h"

#include <cairo.h>

/* Paints those items, which hold whole groups, in order and without the background. Vectors are
 * always antialiased by their viewer, so there `seal_seams` gives opaque hard-edged fills a thin
 * border of their own colour. */
void trace_items(cairo_t *cairo, const DrawList *list, Span items, bool seal_seams);

#endif
