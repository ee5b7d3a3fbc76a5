/* Turns an image of flat colours into a path for each colour, for SVG and PDF. */
#ifndef KINRENDER_RENDER_RASTER_PATCH_TRACER_H
#define KINRENDER_RENDER_RASTER_PATCH_TRACER_H

#include "draw/contours.h"
#include "draw/drawlist.h"
#include "draw/marching_squares.h"
#include "render/raster/screen_mesh.h"

/* The pixels of one colour, or of several that are near it. */
typedef struct {
    uint32_t key;
    uint64_t count;
    uint64_t sums[4]; /* of blue, green, red and alpha, premultiplied */
    PixelBox box;
    uint32_t rank; /* in the order of painting, from 1 */
} ColorPatch;

/* Working memory. Zeroed, it is ready. */
typedef struct {
    PixelBox box; /* with a clear margin */
    int scale;
    ARRAY(uint32_t) image;
    ARRAY(ColorPatch) patches;
    MarchingSquares marks;
    Polygon2 boundary;
    Contours contours;
} PatchTracer;

/* Starts a clear image, whose pixels are `scale` times finer than the picture's. False when memory
 * runs out. */
bool patch_tracer_start(PatchTracer *tracer, PixelBox box, int scale);

/* Copies in the pixels of a box within it, but for the clear ones. They are premultiplied. */
void patch_tracer_add(PatchTracer *tracer, PixelBox box, const uint32_t *pixels);

/* Adds the paths. Running out of memory shows in the list. */
void patch_tracer_finish(PatchTracer *tracer, DrawList *out);

void patch_tracer_free(PatchTracer *tracer);

#endif
