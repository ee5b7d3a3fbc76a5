/* A coat over the ground, such as shadows or the floor's marks, whose colour changes down the
 * image. The image is cut into bands of whole rows, so that the pieces meet without a seam, and
 * each band is one nonzero fill, so that overlaps do not coat twice. A zeroed wash is empty. */
#ifndef KINRENDER_RENDER_GROUND_GROUND_DECAL_H
#define KINRENDER_RENDER_GROUND_GROUND_DECAL_H

#include "render/ground/patches.h"

enum {
    WASH_STRIPS = 128
};

typedef struct {
    ARRAY(Vec3) points; /* x and y in pixels, and the strength wanted there, from 0 to 1 */
    ARRAY(Span) contours;
    bool failed;
} Wash;

/* Adds a ring of such points. Rings that wind opposite ways cancel where they overlap. */
void wash_add(Wash *wash, const Ring *ring);

/* Adds all the rings of another wash. */
void wash_append(Wash *wash, const Wash *other);

void wash_clear(Wash *wash);

/* The row at which a strip of the image begins. */
int wash_strip_top(int strip, int height);

/* The mean strength that the points ask for in each strip. */
void wash_measure(const Wash *wash, int height, double strengths[WASH_STRIPS]);

/* Moves the wash to the list. Neighbouring strips of one colour make one band. */
void wash_flush(Wash *wash, const Color colors[WASH_STRIPS], Patches *scratch, DrawList *out);

void wash_free(Wash *wash);

#endif
