#include "render/visibility/ground_occlusion.h"

/* What lies on the ground is seen: it has to be this share of its depth behind to be hidden. */
static const double TIE_SHARE = 1e-6;

/* A line on the ground keeps its whole width, down to a view that is this many to one. */
static const double STROKE_GRAZING = 8;

/* A primitive that dips into the ground by less is left whole. */
static const double UNNOTICED_DIP_PX = 0.2;

/* A ray starts a little early, so that it is still outside the ground. */
static const double NEAREST_SHARE = 0.999;

enum {
    MOST_PIECES = 6,   /* of a rod, each tested on its own */
    MOST_STEPS = 24,   /* along the line of sight */
    MOST_HEIGHTS = 400 /* read for one step */
};

/* No lower than the ground anywhere over a box's x and z. */
static double highest_under(const Ground *ground, Bounds box) {
    const double left = floor((box.low.x - ground->left) / ground->cell_x);
    const double right = floor((box.high.x - ground->left) / ground->cell_x);
    const double back = floor((box.low.z - ground->back) / ground->cell_z);
    const double front = floor((box.high.z - ground->back) / ground->cell_z);
    if (right < 0 || front < 0 || left >= ground->columns || back >= ground->rows) {
        return -INFINITY;
    }
    if (!((right - left + 2) * (front - back + 2) <= MOST_HEIGHTS)) {
        return ground->highest;
    }
    const int corners = ground->kind == GROUND_MESH ? 1 : 0;
    const int last_column = (int)lesser(right, ground->columns - 1) + corners;
    const int last_row = (int)lesser(front, ground->rows - 1) + corners;
    double highest = -INFINITY;
    for (int row = (int)greater(back, 0); row <= last_row; row++) {
        for (int column = (int)greater(left, 0); column <= last_column; column++) {
            highest = greater(highest, ground_sample(ground, column, row));
        }
    }
    return highest;
}

static Bounds bounds_between(Bounds from, Bounds to, double share) {
    return (Bounds){vec3_mix(from.low, to.low, share), vec3_mix(from.high, to.high, share)};
}

static double nearest_depth(const Camera *camera, Bounds box) {
    const Vec3 ahead = camera->ahead;
    const Vec3 corner = {ahead.x > 0 ? box.low.x : box.high.x, ahead.y > 0 ? box.low.y : box.high.y,
                         ahead.z > 0 ? box.low.z : box.high.z};
    return greater(NEAREST_SHARE * camera_depth(camera, corner), CAMERA_NEAR_M);
}

/* Sweeps a box from the camera to where it is, and gives the least depth at which ground may reach
 * up to it, or infinity. */
static double first_reach_box(const Ground *ground, const Camera *camera, Bounds box,
                              double farthest) {
    Bounds start = {camera->eye, camera->eye};
    if (camera->ortho_width > 0) {
        start = (Bounds){vec3_add_scaled(box.low, camera->ahead, -farthest),
                         vec3_add_scaled(box.high, camera->ahead, -farthest)};
    }
    const double top = ground->kind == GROUND_FLOOR ? 0 : ground->highest;
    if (lesser(box.low.y, start.low.y) >= top) {
        return INFINITY;
    }
    if (ground->kind == GROUND_FLOOR) {
        return greater(box.high.y, start.high.y) > 0 ? CAMERA_NEAR_M : INFINITY;
    }
    if (start.low.y > top) {
        start = bounds_between(box, start, (top - box.low.y) / (start.low.y - box.low.y));
    }
    const double cells = greater(fabs(start.low.x - box.low.x) / ground->cell_x,
                                 fabs(start.low.z - box.low.z) / ground->cell_z);
    const int steps = cells < MOST_STEPS ? (int)cells + 1 : MOST_STEPS;
    Bounds from = start;
    for (int i = steps - 1; i >= 0; i--) {
        const Bounds to = bounds_between(box, start, (double)i / steps);
        const Bounds swept = bounds_join(from, to);
        if (highest_under(ground, swept) > swept.low.y) {
            return nearest_depth(camera, swept);
        }
        from = to;
    }
    return INFINITY;
}

/* How far a solid in view space reaches along a direction of the world, and against it. */
static Vec2 world_range(const PlacedSolid *solid, Vec3 direction_view, double eye) {
    return (Vec2){eye - solid_extent(solid, vec3_scale(direction_view, -1)),
                  eye + solid_extent(solid, direction_view)};
}

static double first_reach(const Ground *ground, const Camera *camera, const PlacedSolid *solid,
                          double farthest) {
    const Vec3 eye = camera->eye;
    const Vec2 x = world_range(solid, camera_turn_to_view(camera, (Vec3){1, 0, 0}), eye.x);
    const Vec2 y = world_range(solid, camera_turn_to_view(camera, (Vec3){0, 1, 0}), eye.y);
    const Vec2 z = world_range(solid, camera_turn_to_view(camera, (Vec3){0, 0, 1}), eye.z);
    const double dip = lesser(UNNOTICED_DIP_PX / camera_px_per_m(camera, farthest), y.y - y.x);
    const Bounds box = {{x.x, y.x + 0.5 * dip, z.x}, {x.y, y.y, z.y}};
    return first_reach_box(ground, camera, box, farthest);
}

static PlacedSolid piece_of_rod(const PlacedSolid *rod, double from, double to) {
    const Vec3 size = rod->solid.size;
    PlacedSolid piece = *rod;
    piece.solid.size =
        (Vec3){(to - from) * size.x, mix(size.y, size.z, from), mix(size.y, size.z, to)};
    piece.frame.origin = vec3_add_scaled(rod->frame.origin, rod->frame.x, from * size.x);
    return piece;
}

/* Narrows the region to the pieces of a long rod that may be hidden. */
static GroundOcclusion rod_ground_occlusion(const Ground *ground, const Camera *camera,
                                            const Primitive *primitive, int pieces) {
    GroundOcclusion ground_occlusion = {primitive->oriented_box.rect, INFINITY};
    double low = INFINITY;
    double high = -INFINITY;
    for (int i = 0; i < pieces; i++) {
        const double from = (double)i / pieces;
        const double to = (double)(i + 1) / pieces;
        const PlacedSolid piece = piece_of_rod(&primitive->solid, from, to);
        const double nearest = first_reach(ground, camera, &piece, primitive->farthest);
        if (isfinite(nearest)) {
            ground_occlusion.nearest = lesser(ground_occlusion.nearest, nearest);
            low = lesser(low, from);
            high = to;
        }
    }
    if (low > high) {
        return ground_occlusion;
    }
    const Vec2 axis = primitive->oriented_box.axis;
    const Vec2 start =
        camera_view_to_image(camera, vec3_mix(primitive->spine[0], primitive->spine[1], low));
    const Vec2 end =
        camera_view_to_image(camera, vec3_mix(primitive->spine[0], primitive->spine[1], high));
    Rect *region = &ground_occlusion.region;
    const double reach = region->high.y - region->low.y;
    region->low.x = greater(region->low.x, vec2_dot(axis, start) - reach);
    region->high.x = lesser(region->high.x, vec2_dot(axis, end) + reach);
    ground_occlusion.nearest = region->low.x < region->high.x ? ground_occlusion.nearest : INFINITY;
    return ground_occlusion;
}

GroundOcclusion ground_occlusion_of(const Ground *ground, const Camera *camera,
                                    const Primitive *primitive) {
    GroundOcclusion ground_occlusion = {primitive->oriented_box.rect, INFINITY};
    if (ground->kind == GROUND_NONE) {
        return ground_occlusion;
    }
    if (camera->ortho_width == 0) {
        const double top = ground->kind == GROUND_FLOOR ? 0 : ground->highest;
        const Vec3 down = camera_turn_to_view(camera, (Vec3){0, -1, 0});
        if (camera->eye.y >= top && camera->eye.y - solid_extent(&primitive->solid, down) >= top) {
            return ground_occlusion;
        }
    }
    ground_occlusion.nearest = first_reach(ground, camera, &primitive->solid, primitive->farthest);
    const Vec2 size = vec2_sub(ground_occlusion.region.high, ground_occlusion.region.low);
    if (isinf(ground_occlusion.nearest) || !primitive->drawing->is_rod ||
        primitive->nearest < CAMERA_NEAR_M || !(size.x > 3 * size.y)) {
        return ground_occlusion;
    }
    return rod_ground_occlusion(ground, camera, primitive,
                                (int)lesser(size.x / size.y, MOST_PIECES));
}

bool ground_hides(const Ground *ground, const Camera *camera, const Primitive *primitive,
                  Vec2 point_px, double nearest, double depth) {
    const Ray ray = camera_ray(camera, point_px);
    double before = depth * (1 - TIE_SHARE);
    if (primitive->is_stroke) {
        before -=
            STROKE_GRAZING * 0.5 * primitive->shape->width_px / camera_px_per_m(camera, depth);
    }
    double distance = 0;
    return before > nearest && ground_ray(ground, ray, nearest, before, &distance);
}
