#include "render/outline/wire.h"

#include "render/outline/silhouette.h"

static void add_polyline(PrimitiveList *primitive_list, const Shape *shape, const Vec3 *points,
                         size_t count) {
    for (size_t i = 1; i < count; i++) {
        primitives_add_stroke(primitive_list, shape, points[i - 1], points[i]);
    }
}

static void add_arc(PrimitiveList *primitive_list, const Shape *shape, Disc disc, double from_rad,
                    double to_rad) {
    Projector *projector = &primitive_list->projector;
    projector_arc(projector, &disc, from_rad, to_rad);
    add_polyline(primitive_list, shape, projector->curve.items, projector->curve.count);
    projector->curve.count = 0;
}

static void add_box(PrimitiveList *primitive_list, const Shape *shape, const PlacedSolid *solid) {
    Vec3 corners[8];
    for (unsigned i = 0; i < 8; i++) {
        const Vec3 size = solid->solid.size;
        const Vec3 corner = {i & 1U ? size.x : -size.x, i & 2U ? size.y : -size.y,
                             i & 4U ? size.z : -size.z};
        corners[i] = affine_point(&solid->frame, vec3_scale(corner, 0.5));
        for (unsigned axis = 1; axis <= i; axis *= 2) {
            if (i & axis) {
                primitives_add_stroke(primitive_list, shape, corners[i - axis], corners[i]);
            }
        }
    }
}

/* The three rings in its own planes, which show how it turns, and its outline. */
static void add_ellipsoid(PrimitiveList *primitive_list, const Shape *shape,
                          const PlacedSolid *solid) {
    const Affine *frame = &solid->frame;
    const Vec3 radii = solid->solid.size;
    const Vec3 axes[] = {vec3_scale(frame->x, radii.x), vec3_scale(frame->y, radii.y),
                         vec3_scale(frame->z, radii.z)};
    for (size_t i = 0; i < 3; i++) {
        add_arc(primitive_list, shape, (Disc){frame->origin, axes[i], axes[(i + 1) % 3]}, 0,
                2 * PI);
    }
    Primitive primitive = {.shape = shape};
    Disc outline;
    double facing = 0;
    if (primitive_place(&primitive, primitive_list->camera, solid) &&
        primitive_ball_disc(&primitive, primitive_list->camera, 0, 1, (Vec3){1, 0, 0}, &outline,
                            &facing)) {
        add_arc(primitive_list, shape, outline, 0, 2 * PI);
    }
}

/* A ring at each end of the side, four lines along it, and a capsule's arcs over its ends. */
static void add_rod(PrimitiveList *primitive_list, const Shape *shape, const PlacedSolid *solid) {
    const Affine *frame = &solid->frame;
    const Vec3 size = solid->solid.size;
    const bool is_capsule = solid->solid.kind == SOLID_CAPSULE;
    const double sine =
        is_capsule && size.y != size.z ? clamp((size.y - size.z) / size.x, -1, 1) : 0;
    const double cosine = sqrt(1 - sine * sine);
    const double join_rad = exact_acos(sine);

    Disc rings[2];
    for (size_t end = 0; end < 2; end++) {
        const double radius = end == 0 ? size.y : size.z;
        const Vec3 centre = vec3_add_scaled(frame->origin, frame->x, end == 0 ? 0 : size.x);
        const Vec3 x = vec3_scale(frame->x, radius);
        const Vec3 y = vec3_scale(frame->y, radius);
        const Vec3 z = vec3_scale(frame->z, radius);
        rings[end] =
            (Disc){vec3_add_scaled(centre, x, sine), vec3_scale(y, cosine), vec3_scale(z, cosine)};
        add_arc(primitive_list, shape, rings[end], 0, 2 * PI);
        if (is_capsule) {
            const double to_rad = end == 0 ? 2 * PI - join_rad : -join_rad;
            add_arc(primitive_list, shape, (Disc){centre, x, y}, join_rad, to_rad);
            add_arc(primitive_list, shape, (Disc){centre, x, z}, join_rad, to_rad);
        }
    }
    static const Vec2 SPOKES[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (size_t i = 0; i < COUNT_OF(SPOKES); i++) {
        primitives_add_stroke(primitive_list, shape, disc_point(&rings[0], SPOKES[i]),
                              disc_point(&rings[1], SPOKES[i]));
    }
}

void wire_add(PrimitiveList *primitive_list, const Shape *shape, const PlacedSolid *solid_view) {
    const Vec3 *points = solid_view->points_world;
    const size_t count = solid_view->point_count;
    switch (solid_view->solid.kind) {
    case SOLID_ELLIPSOID:
        add_ellipsoid(primitive_list, shape, solid_view);
        break;
    case SOLID_BOX:
        add_box(primitive_list, shape, solid_view);
        break;
    case SOLID_CAPSULE:
    case SOLID_CYLINDER:
        add_rod(primitive_list, shape, solid_view);
        break;
    case SOLID_POLYGON:
    case SOLID_LINE:
        add_polyline(primitive_list, shape, points, count);
        if (solid_view->solid.kind == SOLID_POLYGON && count > 2) {
            primitives_add_stroke(primitive_list, shape, points[count - 1], points[0]);
        }
        break;
    }
}
