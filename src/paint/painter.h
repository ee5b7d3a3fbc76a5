/* Paints draw lists of one size into pixels, a band at a time. It serves one thread. */
#ifndef KINRENDER_PAINT_PAINTER_H
#define KINRENDER_PAINT_PAINTER_H

#include "base/buffer.h"
#include "draw/drawlist.h"
#include "image/band.h"

typedef struct Painter Painter;

/* The list's size, with alpha when its background is translucent. */
PictureFormat picture_format(const DrawList *list);

/* NULL when memory runs out. */
Painter *painter_create(PictureFormat format);
void painter_destroy(Painter *painter);

/* Takes up the next picture; the list is not needed after. False when memory runs out. */
bool painter_begin(Painter *painter, const DrawList *list);

/* Whether that band's pixels are sure to be those of the picture before. */
bool painter_band_repeats(const Painter *painter, int index);

/* The band's pixels last until the next call. False when memory runs out. */
bool painter_paint_band(Painter *painter, int index, Band *out);

/* Appends the name and version of the library that paints. */
void painter_describe(Buffer *out);

#endif
