/* Cuts a grid of triangles into bands between the whole values of a field, and gives each band as
 * a few long loops instead of many small pieces.
 *
 * Each triangle belongs to a region, and loops never leave their region. The curves on which the
 * field is whole are traced and thinned once, and shared by the bands on their two sides, so the
 * bands of a region cover it without a gap. */
#ifndef KINRENDER_RENDER_GROUND_ISOBANDS_H
#define KINRENDER_RENDER_GROUND_ISOBANDS_H

#include "render/ground/frame_context.h"

enum {
    ISO_NO_REGION = -1 /* nothing is traced for this or any other negative region */
};

typedef struct {
    Vec3 world;
    double value; /* not negative; its whole part is its band */
} IsoVertex;

/* A cell's first triangle has its corners (0, 0), (1, 0), (1, 1); its second (0, 0), (1, 1), (0,
 * 1). */
typedef struct {
    int columns, rows;
    const IsoVertex *vertices; /* (columns + 1) * (rows + 1) */
    const int32_t *regions;    /* two for each cell */
} IsoGrid;

/* A triangle's edge on the border of its region. */
typedef struct {
    int32_t region;
    int32_t beyond; /* the region across it */
    const IsoVertex *from, *to;
} IsoBorder;

typedef struct {
    void (*loop)(void *context, int32_t region, int32_t band); /* its points are in the ring */
    void (*border)(void *context, const IsoBorder *border);
    void *context;
    Polygon3 *ring;
} IsoSink;

/* Working memory. */
typedef struct IsoBands IsoBands;

/* NULL when memory runs out. */
IsoBands *isobands_create(void);
void isobands_destroy(IsoBands *bands);

/* The context tells how finely curves must be kept. False when memory runs out. */
bool isobands_trace(IsoBands *bands, const FrameContext *context, const IsoGrid *grid,
                    const IsoSink *sink);

#endif
