/* How the sun divides a primitive into tones. Tones are layers: the first is the whole outline, and
 * each later one is a few patches painted over it. */
#ifndef KINRENDER_RENDER_SHADING_TOON_H
#define KINRENDER_RENDER_SHADING_TOON_H

#include "draw/contours.h"
#include "render/outline/primitive.h"

enum {
    MOST_LAYERS = 7 /* the edges of a box, and all its faces from inside */
};

/* A layer's level is -1 in shade, 0 for the shape's own colour, and 1 in full light. */
typedef struct Tones {
    int layer_count;
    double levels[MOST_LAYERS];
    int under[MOST_LAYERS];        /* the layer that each later one lies on */
    Contours patches[MOST_LAYERS]; /* the first layer has none */
} Tones;

/* Primitives of one group get the same levels, by the width of the group's widest primitive. */
void toon_shade(Tones *tones, Projector *projector, const Primitive *primitive, Vec3 light_view,
                double group_width_px);

/* Sets the levels of a round primitive, and leaves it without patches. */
void toon_start_round(Tones *tones, double group_width_px);

/* The `shade` of an ellipsoid or a capsule. */
void toon_shade_balls(Tones *tones, Projector *projector, const Primitive *primitive,
                      Vec3 light_view, double group_width_px);

/* The level of a flat face, from the cosine between its normal and the sun. */
double toon_flat_level(double cosine);

/* The same for a face of the primitive. */
double toon_face_level(const Primitive *primitive, Vec3 normal_local, Vec3 light_view);

/* Keeps the projector's path as a patch of a layer. */
void toon_add_patch(Tones *tones, Projector *projector, int layer);

#endif
