#include "render/shadow/round_receiver.h"

/* The end of a link lies inside the next, whose surface is the one seen there. */
static double depth_of_form(const RoundReceiver *round, Vec2 point_px, double depth) {
    const Ray view = camera_view_ray(round->camera, point_px);
    const Vec3 origin = affine_vector(&round->casters->view_to_sun, view.origin);
    const Vec3 direction = affine_vector(&round->casters->view_to_sun, view.direction);
    for (size_t i = 0; i < round->links->count; i++) {
        const Caster *link = caster_in(round->casters, round->links, i);
        const Ray ray = {affine_point(&link->sun_to_local, origin),
                         affine_vector(&link->sun_to_local, direction)};
        const RaySpan inside =
            solid_geometry(link->placed.solid.kind)->local_ray(&link->placed.solid, ray);
        if (inside.enter > CAMERA_NEAR_M && inside.enter < depth && inside.leave >= depth) {
            depth = inside.enter;
        }
    }
    return depth;
}

/* Where the rays to the sun start, in sun space. A solid that is lit from behind keeps a bright
 * side, which is in truth turned from the sun; there a ray counts from where it comes out. */
static inline Vec3Lanes ray_starts(const RoundReceiver *round, Vec2Lanes points_px, Lanes depths) {
    const Solid *solid = &round->primitive->solid.solid;
    const RayLanes sight = primitive_ray_lanes(round->primitive, points_px);
    for (size_t lane = 0; round->links->count > 0 && lane < LANE_COUNT; lane++) {
        const double along = sight.origin.x[lane] + sight.direction.x[lane] * depths[lane];
        if (along < 0 || along > solid->size.x) {
            depths[lane] =
                depth_of_form(round, (Vec2){points_px.x[lane], points_px.y[lane]}, depths[lane]);
        }
    }
    const Vec3Lanes local = lanes3_add_scaled(sight.origin, sight.direction, depths);
    Vec3Lanes starts = lanes_affine_point(&round->local_to_sun, local);
    starts.z += round->start_m;
    for (size_t lane = 0; round->is_backlit && lane < LANE_COUNT; lane++) {
        const Ray to_sun = {lanes3_at(&local, lane), round->sun_local};
        starts.z[lane] += greater(0, solid_geometry(solid->kind)->local_ray(solid, to_sun).leave);
    }
    return starts;
}

static void find_ray_starts(const RoundReceiver *round, const PointRun *run_px,
                            Vec3Lanes starts[RUN_LANES]) {
    Lanes depths[RUN_LANES];
    primitive_depths(round->primitive, run_px, point_bits_all(run_px), depths);
    for (size_t i = 0; i < point_run_lanes(run_px); i++) {
        starts[i] = ray_starts(round, run_px->lanes[i], depths[i]);
    }
}

static bool is_shadowed(const RoundReceiver *round, Vec3 start) {
    for (size_t i = 0; i < round->near->count; i++) {
        const RoundCaster *near = &round->near->items[i];
        if (caster_blocks(round->casters, near->caster, round_caster_lift(near, start),
                          round->primitive->shape)) {
            return true;
        }
    }
    return false;
}

PointBits round_receiver_shadowed(const void *context, const PointRun *run_px) {
    Vec3Lanes starts[RUN_LANES];
    find_ray_starts(context, run_px, starts);
    PointBits shadowed = 0;
    for (size_t i = 0; i < run_px->count; i++) {
        shadowed |=
            (PointBits)is_shadowed(context, lanes3_at(&starts[i / LANE_COUNT], i % LANE_COUNT))
            << i;
    }
    return shadowed;
}

static Bounds bounds_of_lanes(const Vec3Lanes *points, size_t count) {
    Vec3Lanes low = points[0];
    Vec3Lanes high = points[0];
    for (size_t i = 1; i < count; i++) {
        const Vec3Lanes at = points[i];
        low = (Vec3Lanes){lanes_lesser(low.x, at.x), lanes_lesser(low.y, at.y),
                          lanes_lesser(low.z, at.z)};
        high = (Vec3Lanes){lanes_greater(high.x, at.x), lanes_greater(high.y, at.y),
                           lanes_greater(high.z, at.z)};
    }
    return (Bounds){vec3_min(lanes3_at(&low, 0), lanes3_at(&low, 1)),
                    vec3_max(lanes3_at(&high, 0), lanes3_at(&high, 1))};
}

/* A caster that is far from the ball round a whole run is passed over. */
static void measure_run(const RoundReceiver *round, const PointRun *run_px, double *distances) {
    const size_t lanes = point_run_lanes(run_px);
    Vec3Lanes starts[RUN_LANES];
    Lanes least[RUN_LANES];
    find_ray_starts(round, run_px, starts);
    for (size_t i = 0; i < lanes; i++) {
        least[i] = lanes_of(round->greatest_m);
    }
    const Bounds bounds = bounds_of_lanes(starts, lanes);
    const Vec3 centre = vec3_mix(bounds.low, bounds.high, 0.5);
    const double reach = vec3_distance(centre, bounds.high) + round->greatest_m;
    for (size_t i = 0; i < round->near->count; i++) {
        const RoundCaster *near = &round->near->items[i];
        const ShadowVolume *volume = near->caster->volume;
        if (lanes < RUN_LANES ||
            shadow_volume_distance(volume, round_caster_lift(near, centre)) < reach) {
            shadow_volume_lower_distances(volume, near->lift, starts, lanes, least);
        }
    }
    for (size_t i = 0; i < run_px->count; i++) {
        distances[i] = greater(point_value(least, i), -round->greatest_m);
    }
}

void round_receiver_distances(const void *context, const Vec2 *points_px, size_t count,
                              double *distances) {
    for (size_t first = 0; first < count; first += RUN_POINTS) {
        PointRun run;
        point_run_load(&run, points_px + first, count - first);
        measure_run(context, &run, distances + first);
    }
}
