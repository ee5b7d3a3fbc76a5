/* A solid, a face or one stretch of a line, placed in view space, and its depth along a ray. */
#ifndef KINRENDER_RENDER_OUTLINE_PRIMITIVE_H
#define KINRENDER_RENDER_OUTLINE_PRIMITIVE_H

#include "render/outline/projector.h"
#include "scene/scene.h"

/* The box round an outline, in a frame whose x is the unit axis. */
typedef struct {
    Vec2 axis;
    Rect rect;
} Footprint;

static inline Vec2 to_footprint(const Footprint *footprint, Vec2 point_px) {
    return (Vec2){vec2_dot(footprint->axis, point_px), vec2_cross(footprint->axis, point_px)};
}

static inline Vec2 from_footprint(const Footprint *footprint, Vec2 at) {
    return turned_by(at, (SinCos){footprint->axis.y, footprint->axis.x});
}

/* What a ray needs of the camera, kept at hand. */
typedef struct {
    Vec2 centre_px;
    double m_per_px; /* at a depth of 1 */
    bool is_parallel;
} Sight;

typedef struct {
    /* An ellipsoid is the unit ball and a box runs from -1 to 1: their sizes are in the frame. A
     * polygon's frame has its origin on it and its unit normal for z. */
    PlacedSolid solid;
    Affine inverse;
    Sight sight;
    Vec3 spine[2]; /* a segment along the middle */
    double nearest, farthest;
    double section;  /* the area across it at its thickest, by which the slighter of two is known */
    double thinnest; /* its least measure, in metres; a face's is infinite */

    const Shape *shape;
    Span outline;
    Rect bounds;
    Footprint footprint;
    int32_t form, next_in_form;
    bool is_stroke; /* a capsule that stands for a stretch of a line or a wire */
    bool is_plain;  /* it has one colour all over */
} Part;

/* Fills in the geometry from a solid in view space. False for one that has no area. */
bool part_place(Part *part, const Camera *camera, const PlacedSolid *solid_view);

/* The ray through a point of the image in the part's own frame. Its distances are depths. */
static inline Ray part_ray(const Part *part, Vec2 point_px) {
    const Sight *sight = &part->sight;
    const Affine *inverse = &part->inverse;
    const Vec3 shift =
        vec3_add_scaled(vec3_scale(inverse->x, (point_px.x - sight->centre_px.x) * sight->m_per_px),
                        inverse->y, (sight->centre_px.y - point_px.y) * sight->m_per_px);
    return sight->is_parallel ? (Ray){vec3_add(inverse->origin, shift), inverse->z}
                              : (Ray){inverse->origin, vec3_add(inverse->z, shift)};
}

/* The depth of the surface at a point of the image: the far side, where the near side is
 * clipped away. It runs on without a break past the outline, so any point has an answer. */
double part_depth(const Part *part, Vec2 point_px);

/* In the part's own frame: the way from a point to the eye, and how many of that vector the eye is
 * away, inverted. A parallel view gives 0. */
Vec3 part_towards_eye(const Part *part, const Camera *camera, Vec3 point_local, double *nearness);

/* The circle where sight lines touch the ball at x on the part's axis, with u leaning towards a
 * direction of the part's frame, and the cosine between that direction and the eye's. False when
 * the eye is inside the ball. */
bool part_ball_disc(const Part *part, const Camera *camera, double x, double radius,
                    Vec3 leaning_local, Disc *disc, double *facing);

/* The x of the ball of a capsule whose surface is nearest to a point of the capsule's frame. */
static inline double capsule_nearest_ball(Vec3 size, Vec3 point_local) {
    const double slope = clamp((size.z - size.y) / size.x, -0.9, 0.9);
    const double secant_squared = 1 / (1 - slope * slope);
    const double square = point_local.y * point_local.y + point_local.z * point_local.z;
    return clamp(point_local.x + slope * sqrt(square * secant_squared), 0, size.x);
}

static inline bool part_is_opaque(const Part *part) {
    return part->shape->color.alpha >= 1;
}

/* The radius of a round part where it is thickest. */
static inline double part_radius(const Part *part) {
    return 0.5 * sqrt(part->section);
}

/* The narrower side of the footprint. */
static inline double part_width_px(const Part *part) {
    const Vec2 size = vec2_sub(part->footprint.rect.high, part->footprint.rect.low);
    return lesser(size.x, size.y);
}

#endif
