#include "render/outline/primitive.h"

/* A direction that leans less from the line of sight has no side to lean to. */
static const double LEAST_LEAN = 1e-6;

void primitive_set_measures(Primitive *primitive, Vec3 measures) {
    const double least = lesser(measures.x, lesser(measures.y, measures.z));
    const double middle = greater(lesser(measures.x, measures.y),
                                  lesser(greater(measures.x, measures.y), measures.z));
    primitive->thinnest = least;
    primitive->section = middle * greater(least, LEAST_FLATNESS * middle);
}

static Vec3 axis_lengths(const Affine *frame) {
    return (Vec3){vec3_length(frame->x), vec3_length(frame->y), vec3_length(frame->z)};
}

void primitive_place_centred(Primitive *primitive, double unit) {
    Affine *frame = &primitive->solid.frame;
    const Vec3 half = vec3_scale(primitive->solid.solid.size, 1 / unit);
    frame->x = vec3_scale(frame->x, half.x);
    frame->y = vec3_scale(frame->y, half.y);
    frame->z = vec3_scale(frame->z, half.z);
    primitive->solid.solid.size = (Vec3){unit, unit, unit};

    const Vec3 lengths = axis_lengths(frame);
    const double longest = greater(lengths.x, greater(lengths.y, lengths.z));
    const double shortest = lesser(lengths.x, lesser(lengths.y, lengths.z));
    const double middle = lengths.x + lengths.y + lengths.z - longest - shortest;
    const Vec3 axis = longest == lengths.x ? frame->x : longest == lengths.y ? frame->y : frame->z;
    const double reach = longest > 0 ? 1 - middle / longest : 0;
    primitive->spine[0] = vec3_add_scaled(frame->origin, axis, -reach);
    primitive->spine[1] = vec3_add_scaled(frame->origin, axis, reach);
    primitive_set_measures(primitive, vec3_scale(lengths, 2));
}

bool primitive_place_rod(Primitive *primitive, double end_girths) {
    const Affine *frame = &primitive->solid.frame;
    Vec3 *size = &primitive->solid.solid.size;
    const double girth = 2 * greater(size->y, size->z);
    size->x = greater(size->x, SOLID_LEAST_THICKNESS * girth);
    primitive->slope = (size->z - size->y) / size->x;
    primitive->secant_squared = 1 / (1 - primitive->slope * primitive->slope);

    const Vec3 lengths = axis_lengths(frame);
    const double length = size->x + end_girths * girth;
    primitive->spine[0] = frame->origin;
    primitive->spine[1] = vec3_add_scaled(frame->origin, frame->x, size->x);
    primitive_set_measures(primitive,
                           (Vec3){length * lengths.x, girth * lengths.y, girth * lengths.z});
    return girth > 0;
}

bool primitive_place(Primitive *primitive, const Camera *camera, const PlacedSolid *solid_view) {
    primitive->solid = *solid_view;
    primitive->drawing = shape_drawing(solid_view->solid.kind);
    if (!primitive->drawing->place(primitive) ||
        !solid_invert_frame(&primitive->solid.frame, &primitive->inverse)) {
        return false;
    }
    primitive->ray_camera = (RayCamera){{0.5 * camera->width, 0.5 * camera->height},
                                        1 / camera_px_per_m(camera, 1),
                                        camera->ortho_width > 0};
    primitive->nearest = -solid_extent(&primitive->solid, (Vec3){0, 0, -1});
    primitive->farthest = solid_extent(&primitive->solid, (Vec3){0, 0, 1});
    return primitive->farthest > CAMERA_NEAR_M &&
           isfinite(primitive->farthest - primitive->nearest);
}

double primitive_depth(const Primitive *primitive, Vec2 point_px) {
    const Ray ray = primitive_ray(primitive, point_px);
    double depth = primitive->drawing->enter(primitive, &ray);
    if (depth < CAMERA_NEAR_M && primitive->nearest < CAMERA_NEAR_M && !primitive->is_stroke) {
        depth = -primitive->drawing->enter(primitive,
                                           &(Ray){ray.origin, vec3_scale(ray.direction, -1)});
        /* Past its horizon, a face that reaches behind the camera is met only backwards. */
        if (depth < 0 && primitive->drawing->is_flat) {
            return primitive->farthest;
        }
    }
    return clamp(depth, primitive->nearest, primitive->farthest);
}

void primitive_depths(const Primitive *primitive, const PointRun *run_px, PointBits wanted,
                      Lanes depths[RUN_LANES]) {
    if (primitive->drawing->enter_lanes != NULL && primitive->nearest >= CAMERA_NEAR_M) {
        while (wanted != 0) {
            const size_t i = point_bits_take_lanes(&wanted);
            const RayLanes rays = primitive_ray_lanes(primitive, run_px->lanes[i]);
            depths[i] = lanes_clamp(primitive->drawing->enter_lanes(primitive, &rays),
                                    primitive->nearest, primitive->farthest);
        }
    }
    while (wanted != 0) {
        const size_t first = point_bits_take_lanes(&wanted) * LANE_COUNT;
        const double depth = primitive_depth(primitive, point_run_at(run_px, first));
        depths[first / LANE_COUNT] =
            (Lanes){depth, first + 1 < run_px->count
                               ? primitive_depth(primitive, point_run_at(run_px, first + 1))
                               : depth};
    }
}

Vec3 primitive_towards_eye(const Primitive *primitive, const Camera *camera, Vec3 point_local,
                           double *nearness) {
    if (camera->ortho_width > 0) {
        *nearness = 0;
        return vec3_scale(primitive->inverse.z, -1);
    }
    *nearness = 1;
    return vec3_sub(primitive->inverse.origin, point_local);
}

bool primitive_ball_disc(const Primitive *primitive, const Camera *camera, double x, double radius,
                         Vec3 leaning_local, Disc *disc, double *facing) {
    const Vec3 centre = {x, 0, 0};
    double nearness = 0;
    const Vec3 to_eye = primitive_towards_eye(primitive, camera, centre, &nearness);
    const double per_distance = 1 / vec3_length(to_eye);
    const double sine = radius * nearness * per_distance;
    if (!(sine < 1)) {
        return false;
    }
    const Vec3 w = vec3_scale(to_eye, per_distance);
    *facing = vec3_dot(leaning_local, w);
    Vec3 u = vec3_add_scaled(leaning_local, w, -*facing);
    const double lean = vec3_length(u);
    u = lean > LEAST_LEAN ? vec3_scale(u, 1 / lean) : vec3_perpendicular(w);

    const Affine *frame = &primitive->solid.frame;
    const double reach = radius * sqrt(1 - sine * sine);
    disc->centre = affine_point(frame, vec3_add_scaled(centre, w, radius * sine));
    disc->u = affine_vector(frame, vec3_scale(u, reach));
    disc->v = affine_vector(frame, vec3_scale(vec3_cross(w, u), reach));
    return true;
}
