#include "render/outline/wire.h"

void wire_add_segment(Wire *wire, Vec3 from, Vec3 to) {
    const WireSegment segment = {from, to};
    if (!ARRAY_PUSH(&wire->segments, segment)) {
        wire->projector->failed = true;
    }
}

void wire_add_polyline(Wire *wire, const Vec3 *points, size_t count) {
    for (size_t i = 1; i < count; i++) {
        wire_add_segment(wire, points[i - 1], points[i]);
    }
}

void wire_add_arc(Wire *wire, Disc disc, double from_rad, double to_rad) {
    Projector *projector = wire->projector;
    projector_arc(projector, &disc, from_rad, to_rad);
    wire_add_polyline(wire, projector->curve.points.items, projector->curve.points.count);
    projector->curve.points.count = 0;
}

void wire_add_rod(Wire *wire, const PlacedSolid *solid, bool is_capsule) {
    const Affine *frame = &solid->frame;
    const Vec3 size = solid->solid.size;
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
        wire_add_arc(wire, rings[end], 0, 2 * PI);
        if (is_capsule) {
            const double to_rad = end == 0 ? 2 * PI - join_rad : -join_rad;
            wire_add_arc(wire, (Disc){centre, x, y}, join_rad, to_rad);
            wire_add_arc(wire, (Disc){centre, x, z}, join_rad, to_rad);
        }
    }
    static const Vec2 SPOKES[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (size_t i = 0; i < COUNT_OF(SPOKES); i++) {
        wire_add_segment(wire, disc_point(&rings[0], SPOKES[i]), disc_point(&rings[1], SPOKES[i]));
    }
}
