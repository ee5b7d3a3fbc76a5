/* A layer of colour over the ground, such as shadows or the floor's marks, whose colour changes
 * down the image. The image is cut into bands of whole rows, so that the pieces meet without a
 * seam, and each band is one nonzero fill, so that overlaps are not painted twice. A zeroed decal
 * is empty. */
#ifndef KINRENDER_RENDER_GROUND_GROUND_DECAL_H
#define KINRENDER_RENDER_GROUND_GROUND_DECAL_H

#include "render/ground/patches.h"

enum {
    DECAL_STRIPS = 128
};

typedef struct {
    ARRAY(Vec3) points; /* x and y in pixels, and the strength wanted there, from 0 to 1 */
    ARRAY(Span) contours;
    bool failed;
} GroundDecal;

/* Adds a ring of such points. Rings that wind opposite ways cancel where they overlap. */
void ground_decal_add(GroundDecal *decal, const Polygon3 *ring);

/* Adds all the rings of another decal. */
void ground_decal_append(GroundDecal *decal, const GroundDecal *other);

void ground_decal_clear(GroundDecal *decal);

/* The row at which a strip of the image begins. */
int ground_decal_strip_top(int strip, int height);

/* The mean strength that the points ask for in each strip. */
void ground_decal_measure(const GroundDecal *decal, int height, double strengths[DECAL_STRIPS]);

/* Moves the decal to the list. Neighbouring strips of one colour make one band. */
void ground_decal_flush(GroundDecal *decal, const Color colors[DECAL_STRIPS], Patches *scratch,
                        DrawList *out);

void ground_decal_free(GroundDecal *decal);

#endif
