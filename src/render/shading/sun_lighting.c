#include "render/shading/sun_lighting.h"

#include "base/wide_vectors.h"

static const double LEAST_FACING = 0.3;

static const double WIDEST_RIM_PX = 0.9;
static const double RIM_SHARE = 0.07;

/* A capsule's narrow end shows from behind the wide one as their distance in the image grows
 * between these multiples of the difference of their radii. */
static const double HIDDEN_TIP = 0.5;
static const double SEEN_TIP = 1.2;

/* A capsule's pointed end is taken to have this share of the other's radius. */
static const double LEAST_RADIUS_SHARE = 1e-3;

/* A vector whose square is smaller has no direction. */
static const double LEAST_SQUARE = 1e-18;

static const double MOST_BEHIND = 0.95;

enum {
    RAY_LANES = 4, /* RUN_POINTS is a multiple of it */
    NODE_LANES = 8
};

/* The greater of a value and 0, exactly, in a form that the compiler makes no branch of. */
static inline double positive_part(double value) {
    return 0.5 * (value + fabs(value));
}

static inline SeenSun seen_sun(double facing) {
    const double lack = positive_part(LEAST_FACING - facing);
    const double behind = lack * (1 / (1 + LEAST_FACING));
    const double limited = behind - positive_part(behind - MOST_BEHIND);
    return (SeenSun){facing + lack - positive_part(facing - 1), limited * limited};
}

SeenSun sun_as_seen(double facing) {
    return seen_sun(facing);
}

double rim_px(double radius_px) {
    return lesser(WIDEST_RIM_PX, RIM_SHARE * radius_px);
}

/* The balls of a capsule that are ahead of the camera. */
static Vec2 stretch_ahead(const Primitive *primitive) {
    const double from = primitive->spine[0].z;
    const double to = primitive->spine[1].z;
    const double least = CAMERA_NEAR_M + 0.6 * primitive->thinnest;
    if (primitive->nearest >= CAMERA_NEAR_M || (from < least) == (to < least)) {
        return (Vec2){0, 1};
    }
    const double share = (least - from) / (to - from);
    return from < least ? (Vec2){share, 1} : (Vec2){0, share};
}

/* Leaves out the narrow end of a capsule as it goes behind the wide one, or into it. */
static Vec2 stretch_seen(const Primitive *primitive, const Camera *camera) {
    const Vec3 size = primitive->solid.solid.size;
    const Vec2 ahead = stretch_ahead(primitive);
    const double growth = size.z - size.y;
    if (growth == 0) {
        return ahead;
    }
    double nearness = 0;
    const Vec3 eye =
        primitive_towards_eye(primitive, camera, (Vec3){growth > 0 ? size.x : 0, 0, 0}, &nearness);
    const double sine =
        eye.x * growth > 0 ? vec2_length((Vec2){eye.y, eye.z}) / vec3_length(eye) : 1;
    const double seen = smoothstep(HIDDEN_TIP, SEEN_TIP, size.x * sine / fabs(growth));
    return growth > 0 ? (Vec2){mix(ahead.y, ahead.x, seen), ahead.y}
                      : (Vec2){ahead.x, mix(ahead.x, ahead.y, seen)};
}

PrimitiveLight primitive_light(const Primitive *primitive, const Camera *camera, Vec3 light_view) {
    PrimitiveLight light = {
        .sun = vec3_unit_or(affine_vector(&primitive->inverse, light_view), (Vec3){0, 1, 0}),
        .per_radius = {1, 1}};
    if (primitive->drawing->is_rod) {
        const Vec3 size = primitive->solid.solid.size;
        const double least = LEAST_RADIUS_SHARE * greater(size.y, size.z);
        light.length = size.x;
        light.stretch = stretch_seen(primitive, camera);
        light.per_radius = (Vec2){1 / greater(mix(size.y, size.z, light.stretch.x), least),
                                  1 / greater(mix(size.y, size.z, light.stretch.y), least)};
    }
    return light;
}

/* The rest has no branches, so that the compiler can take several rays through it at once. */

/* What lies across a ray, by the dot products of three vectors: `at` leads to the ray from the
 * primitive's origin, `back` from the far end of a capsule to its origin, and `aside` to the sun.
 */
typedef struct {
    double at_at, at_back, back_back;
    double at_aside, back_aside;
    double facing; /* the true cosine between the eye and the sun */
} CrossSection;

static inline CrossSection cross_section(const PrimitiveLight *light, Ray ray_local) {
    const Vec3 direction = ray_local.direction;
    const double per_square = 1 / vec3_dot(direction, direction);
    const double ahead = vec3_dot(light->sun, direction);
    const double length = light->length;
    const Vec3 at = vec3_add_scaled(ray_local.origin, direction,
                                    -vec3_dot(ray_local.origin, direction) * per_square);
    const double across_axis = direction.y * direction.y + direction.z * direction.z;
    return (CrossSection){.at_at = vec3_dot(at, at),
                          .at_back = -length * at.x,
                          .back_back = length * length * across_axis * per_square,
                          .at_aside = vec3_dot(at, light->sun),
                          .back_aside = length * (direction.x * ahead * per_square - light->sun.x),
                          .facing = -ahead * sqrt(per_square)};
}

/* The dot product of two sums of `at` and `back`, each given by its two factors. */
static inline double section_dot(CrossSection section, Vec2 a, Vec2 b) {
    return a.x * b.x * section.at_at + (a.x * b.y + a.y * b.x) * section.at_back +
           a.y * b.y * section.back_back;
}

/* Across a ray, a ball is the unit disc and the ray is a point m of it, where the cosine with the
 * sun is m . aside + facing sqrt(1 - m . m). From one end of a capsule to the other, m runs along a
 * segment, and the point of it where the cosine is greatest counts. `side` is 1 for the near side
 * and -1 for the far. */
static ALWAYS_INLINE double brightness_along(const PrimitiveLight *light, Ray ray_local,
                                             double side) {
    const CrossSection section = cross_section(light, ray_local);
    const SeenSun sun = seen_sun(section.facing);
    const double growth = sqrt((fabs(1 - sun.facing * sun.facing) + LEAST_SQUARE) /
                               (fabs(1 - section.facing * section.facing) + LEAST_SQUARE));
    const Vec2 aside = {growth * section.at_aside, growth * section.back_aside};

    const Vec2 from = {light->per_radius.x, light->per_radius.x * light->stretch.x};
    const Vec2 along =
        vec2_sub((Vec2){light->per_radius.y, light->per_radius.y * light->stretch.y}, from);
    const double square = fabs(section_dot(section, along, along)) + LEAST_SQUARE;
    const double start = section_dot(section, from, from);
    const double nearest = -section_dot(section, from, along);
    const double lean = vec2_dot(aside, along);
    const double spare = positive_part(square * (1 - start) + nearest * nearest);
    const double lead = lean * sqrt(spare / (lean * lean + sun.facing * sun.facing * square));
    const double share =
        (positive_part(nearest + lead) - positive_part(nearest + lead - square)) / square;

    const double beyond = start + share * (share * square - 2 * nearest) - 1;
    const double cosine =
        (vec2_dot(aside, from) + share * lean + side * sun.facing * sqrt(positive_part(-beyond))) /
        sqrt(1 + positive_part(beyond));
    return positive_part((cosine - DIMMEST_COSINE * sun.dimming) / (1 - sun.dimming) + 1) - 1;
}

static inline void light_rays(PrimitiveLight light, const SightRun *run, double *restrict values) {
    for (size_t first = 0; first < run->count; first += RAY_LANES) {
        EACH_LANE
        for (size_t lane = 0; lane < RAY_LANES; lane++) {
            const size_t i = first + lane;
            const Ray ray = {{run->origin[0][i], run->origin[1][i], run->origin[2][i]},
                             {run->direction[0][i], run->direction[1][i], run->direction[2][i]}};
            values[i] = brightness_along(&light, ray, run->side[i]);
        }
    }
}

WIDE_VECTORS static void light_rays_widely(PrimitiveLight light, const SightRun *run,
                                           double *restrict values) {
    light_rays(light, run, values);
}

void primitive_light_rays(const PrimitiveLight *light, SightRun *run, double values[RUN_POINTS]) {
    while (run->count % RAY_LANES != 0) {
        sight_run_add(run, (Ray){.direction = {0, 0, 1}}, false);
    }
    (has_wide_vectors() ? light_rays_widely : light_rays)(*light, run, values);
}

static inline void light_nodes(const Primitive *primitive, PrimitiveLight light, ShadingNode *nodes,
                               size_t count) {
    const RayCamera camera = primitive->ray_camera;
    const Affine inverse = primitive->inverse;
    const double parallel = camera.is_parallel;
    for (size_t first = 0; first < count; first += NODE_LANES) {
        double x[NODE_LANES];
        double y[NODE_LANES];
        double values[NODE_LANES];
        for (size_t i = 0; i < NODE_LANES; i++) {
            const Vec2 point_px = nodes[first + i < count ? first + i : first].point_px;
            x[i] = (point_px.x - camera.centre_px.x) * camera.m_per_px;
            y[i] = (camera.centre_px.y - point_px.y) * camera.m_per_px;
        }
        EACH_LANE
        for (size_t i = 0; i < NODE_LANES; i++) {
            const Vec3 shift = vec3_add_scaled(vec3_scale(inverse.x, x[i]), inverse.y, y[i]);
            const Ray ray = {vec3_add_scaled(inverse.origin, shift, parallel),
                             vec3_add_scaled(inverse.z, shift, 1 - parallel)};
            values[i] = brightness_along(&light, ray, 1);
        }
        for (size_t i = 0; i < NODE_LANES && first + i < count; i++) {
            nodes[first + i].value = values[i];
        }
    }
}

WIDE_VECTORS static void light_nodes_widely(const Primitive *primitive, PrimitiveLight light,
                                            ShadingNode *nodes, size_t count) {
    light_nodes(primitive, light, nodes, count);
}

void primitive_light_nodes(const Primitive *primitive, const PrimitiveLight *light,
                           ShadingNode *nodes, size_t count) {
    (has_wide_vectors() ? light_nodes_widely : light_nodes)(primitive, *light, nodes, count);
}
