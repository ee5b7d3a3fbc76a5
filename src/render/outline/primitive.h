/* A solid, a face or one stretch of a line, placed in view space, and its depth along a ray. */
#ifndef KINRENDER_RENDER_OUTLINE_PRIMITIVE_H
#define KINRENDER_RENDER_OUTLINE_PRIMITIVE_H

#include "draw/point_run.h"
#include "render/outline/projector.h"
#include "render/shapes/shape_drawing.h"
#include "scene/scene.h"

/* The box round an outline, in a frame whose x is the unit axis. */
typedef struct {
    Vec2 axis;
    Rect rect;
} OrientedBox;

static inline Vec2 to_oriented_box(const OrientedBox *oriented_box, Vec2 point_px) {
    return (Vec2){vec2_dot(oriented_box->axis, point_px), vec2_cross(oriented_box->axis, point_px)};
}

static inline Vec2 from_oriented_box(const OrientedBox *oriented_box, Vec2 at) {
    return turned_by(at, (SinCos){oriented_box->axis.y, oriented_box->axis.x});
}

/* The points of a run that lie in a rectangle of that frame. */
static inline PointBits oriented_rect_holds(const OrientedBox *oriented_box, Rect rect,
                                            const PointRun *run_px) {
    const Vec2 axis = oriented_box->axis;
    PointBits held = 0;
    for (size_t i = 0; i < point_run_lanes(run_px); i++) {
        const Vec2Lanes at = run_px->lanes[i];
        const Lanes along = axis.x * at.x + axis.y * at.y;
        const Lanes across = axis.x * at.y - axis.y * at.x;
        held |= point_bits_of(along >= rect.low.x, i) & point_bits_of(along <= rect.high.x, i) &
                point_bits_of(across >= rect.low.y, i) & point_bits_of(across <= rect.high.y, i);
    }
    return held & point_bits_all(run_px);
}

/* What a ray needs of the camera, kept at hand. */
typedef struct {
    Vec2 centre_px;
    double m_per_px; /* at a depth of 1 */
    bool is_parallel;
} RayCamera;

/* Where rays through points of the image are at a depth of 1, in view space. */
static inline Vec2Lanes ray_camera_offsets(const RayCamera *camera, Vec2Lanes points_px) {
    return (Vec2Lanes){(points_px.x - camera->centre_px.x) * camera->m_per_px,
                       (camera->centre_px.y - points_px.y) * camera->m_per_px};
}

struct Primitive {
    const ShapeDrawing *drawing;

    /* An ellipsoid is the unit ball and a box runs from -1 to 1: their sizes are in the frame. A
     * polygon's frame has its origin on it and its unit normal for z. */
    PlacedSolid solid;
    Affine inverse;
    RayCamera ray_camera;
    Vec3 spine[2];                /* a segment along the middle */
    double slope, secant_squared; /* of a rod: how its radius grows with x, and 1 / (1 - slope^2) */
    double nearest, farthest;
    double section;  /* the area across it at its thickest, by which the slighter of two is known */
    double thinnest; /* its least measure, in metres; a face's is infinite */

    const Shape *shape;
    Color color;   /* in this frame */
    int32_t body;  /* its actor, if that is painted whole to be faded or outlined; else NONE */
    float opacity; /* of that body */
    Span outline;
    Rect bounds;
    OrientedBox oriented_box;
    int32_t group, next_in_group;
    bool is_stroke; /* a capsule that stands for a stretch of a line or a wire */
    bool is_plain;  /* it has one colour all over */
};

/* Fills in the geometry from a solid in view space. False for one that has no area. */
bool primitive_place(Primitive *primitive, const Camera *camera, const PlacedSolid *solid_view);

/* However flat a primitive is, it ranks as if it were this share of its breadth thick. */
#define LEAST_FLATNESS 0.05

/* For a kind's `place`: ranks the primitive by its three measures, given in any order. */
void primitive_set_measures(Primitive *primitive, Vec3 measures);

/* For a kind's `place`: moves the size into the frame, so that the solid runs from -1 to 1 and its
 * size is `unit` each way. */
void primitive_place_centred(Primitive *primitive, double unit);

/* For a kind's `place`: a rod whose ends add `end_girths` times its girth to its length. */
bool primitive_place_rod(Primitive *primitive, double end_girths);

/* The distance at which start + distance * rate enters the range between two values. */
static inline double enter_slab(double start, double rate, double low, double high) {
    return rate == 0 ? -INFINITY : ((rate > 0 ? low : high) - start) / rate;
}

/* The ray through a point of the image in the primitive's own frame. Its distances are depths. */
static inline Ray primitive_ray(const Primitive *primitive, Vec2 point_px) {
    const RayCamera *ray_camera = &primitive->ray_camera;
    const Affine *inverse = &primitive->inverse;
    const Vec3 shift = vec3_add_scaled(
        vec3_scale(inverse->x, (point_px.x - ray_camera->centre_px.x) * ray_camera->m_per_px),
        inverse->y, (ray_camera->centre_px.y - point_px.y) * ray_camera->m_per_px);
    return ray_camera->is_parallel ? (Ray){vec3_add(inverse->origin, shift), inverse->z}
                                   : (Ray){inverse->origin, vec3_add(inverse->z, shift)};
}

static inline RayLanes ray_lanes_of(Ray ray) {
    return (RayLanes){lanes3_of(ray.origin), lanes3_of(ray.direction)};
}

/* As primitive_ray. */
static inline RayLanes primitive_ray_lanes(const Primitive *primitive, Vec2Lanes points_px) {
    const Affine *inverse = &primitive->inverse;
    const Vec2Lanes at = ray_camera_offsets(&primitive->ray_camera, points_px);
    const Vec3Lanes shift =
        lanes3_add_scaled(lanes3_scale(lanes3_of(inverse->x), at.x), lanes3_of(inverse->y), at.y);
    const RayLanes middle = ray_lanes_of((Ray){inverse->origin, inverse->z});
    return primitive->ray_camera.is_parallel
               ? (RayLanes){lanes3_add(middle.origin, shift), middle.direction}
               : (RayLanes){middle.origin, lanes3_add(middle.direction, shift)};
}

/* The depth of the surface at a point of the image: the far side, where the near side is
 * clipped away. It runs on without a break past the outline, so any point has an answer. */
double primitive_depth(const Primitive *primitive, Vec2 point_px);

/* The same for some points of a run, and for any in the lanes beside them. */
void primitive_depths(const Primitive *primitive, const PointRun *run_px, PointBits wanted,
                      Lanes depths[RUN_LANES]);

/* In the primitive's own frame: the way from a point to the eye, and how many of that vector the
 * eye is away, inverted. A parallel view gives 0. */
Vec3 primitive_towards_eye(const Primitive *primitive, const Camera *camera, Vec3 point_local,
                           double *nearness);

/* The circle where sight lines touch the ball at x on the primitive's axis, with u leaning towards
 * a direction of the primitive's frame, and the cosine between that direction and the eye's. False
 * when the eye is inside the ball. */
bool primitive_ball_disc(const Primitive *primitive, const Camera *camera, double x, double radius,
                         Vec3 leaning_local, Disc *disc, double *facing);

/* The x of the ball of a capsule whose surface is nearest to a point of the capsule's frame. */
static inline Lanes capsule_nearest_ball(const Primitive *capsule, Vec3Lanes points_local) {
    const double steepest = 0.9;
    const double length = capsule->solid.solid.size.x;
    if (capsule->slope == 0) {
        return lanes_clamp(points_local.x, 0, length);
    }
    const double slope = clamp(capsule->slope, -steepest, steepest);
    const double secant_squared =
        slope == capsule->slope ? capsule->secant_squared : 1 / (1 - steepest * steepest);
    const Lanes square = points_local.y * points_local.y + points_local.z * points_local.z;
    return lanes_clamp(points_local.x + slope * lanes_sqrt(square * secant_squared), 0, length);
}

static inline bool primitive_is_opaque(const Primitive *primitive) {
    return primitive->color.alpha >= 1;
}

/* The radius of a round primitive where it is thickest. */
static inline double primitive_radius(const Primitive *primitive) {
    return 0.5 * sqrt(primitive->section);
}

/* The narrower side of the oriented box. */
static inline double primitive_width_px(const Primitive *primitive) {
    const Vec2 size = vec2_sub(primitive->oriented_box.rect.high, primitive->oriented_box.rect.low);
    return lesser(size.x, size.y);
}

#endif
