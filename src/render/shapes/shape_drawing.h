/* How each kind of shape is drawn: a table of operations, in a file of its own in this folder. */
#ifndef KINRENDER_RENDER_SHAPES_SHAPE_DRAWING_H
#define KINRENDER_RENDER_SHAPES_SHAPE_DRAWING_H

#include "base/lanes.h"
#include "geom/solid.h"

typedef struct Primitive Primitive;
typedef struct Projector Projector;
typedef struct Tones Tones;
typedef struct Wire Wire;

typedef struct {
    Vec3Lanes origin, direction;
} RayLanes;

enum {
    MOST_SEPARATING_NORMALS = 3
};

typedef struct {
    bool is_flat;  /* one face, whose outline may be concave; any other's is convex */
    bool is_rod;   /* its size is a length along x and two radii, so it can be cut into lengths */
    bool is_round; /* a ball, or a row of them: it welds to its like, and their tones blend */

    /* Sets the primitive's spine, section and thinnest, and may move its size into its frame. False
     * for one with no area. A kind that has no outline leaves this NULL, and all below but `wire`.
     */
    bool (*place)(Primitive *primitive);

    /* The distance at which a ray in its own frame enters. It runs on without a break past the
     * outline, so any ray has an answer. */
    double (*enter)(const Primitive *primitive, const Ray *ray_local);

    /* The same for a ray in each lane. May be NULL, which is slower. */
    Lanes (*enter_lanes)(const Primitive *primitive, const RayLanes *rays_local);

    /* Leaves its outline in the projector's path. */
    void (*trace)(Projector *projector, const Primitive *primitive);

    /* Adds to the one plain layer that the tones start with. */
    void (*shade)(Tones *tones, Projector *projector, const Primitive *primitive, Vec3 light_view,
                  double group_width_px);

    /* Lists the normals of planes that may separate it from a point, both in its own frame, and
     * gives their count. */
    size_t (*separating_normals)(const Primitive *primitive, Vec3 point_local, Vec3 *normals);

    /* Adds the edges that stand for it as `wire`. NULL for a kind that the depth pass draws. */
    void (*wire)(Wire *wire, const PlacedSolid *solid_view);
} ShapeDrawing;

#define SHAPE_DRAWING_DECLARATION(name) extern const ShapeDrawing name##_DRAWING;
EACH_SOLID_KIND(SHAPE_DRAWING_DECLARATION)

const ShapeDrawing *shape_drawing(SolidKind kind);

#endif
