#include "render/shading/sun_lighting.h"

static const double LEAST_FACING = 0.3;

static const double WIDEST_RIM_PX = 0.9;
static const double RIM_SHARE = 0.07;

/* A capsule's narrow end shows from behind the wide one as their distance in the image grows
 * between these multiples of the difference of their radii. */
static const double HIDDEN_TIP = 0.5;
static const double SEEN_TIP = 1.2;

/* A capsule's pointed end is taken to have this share of the other's radius. */
static const double LEAST_RADIUS_SHARE = 1e-3;

SeenSun sun_as_seen(double facing) {
    if (facing >= LEAST_FACING) {
        return (SeenSun){lesser(facing, 1), 0};
    }
    const double behind = lesser((LEAST_FACING - facing) / (1 + LEAST_FACING), 0.95);
    return (SeenSun){LEAST_FACING, behind * behind};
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
        .sun = vec3_unit_or(affine_vector(&primitive->inverse, light_view), (Vec3){0, 1, 0})};
    if (primitive->drawing->is_rod) {
        const Vec3 size = primitive->solid.solid.size;
        const double least = LEAST_RADIUS_SHARE * greater(size.y, size.z);
        light.stretch = stretch_seen(primitive, camera);
        light.per_radius = (Vec2){1 / greater(mix(size.y, size.z, light.stretch.x), least),
                                  1 / greater(mix(size.y, size.z, light.stretch.y), least)};
    }
    return light;
}

/* Across a ray, a ball is the unit disc and the ray is a point m of it, where the cosine with the
 * sun is m . aside + facing sqrt(1 - m . m). From one end of a capsule to the other, m runs along a
 * segment. This gives the point of it where the cosine is greatest. */
static inline Vec3 brightest_between(Vec3 from, Vec3 to, Vec3 aside, double facing) {
    const Vec3 along = vec3_sub(to, from);
    const double square = vec3_dot(along, along);
    if (!(square > 1e-18)) {
        return from;
    }
    const double per_square = 1 / square;
    const double nearest = -vec3_dot(from, along);
    const double spare = square * (1 - vec3_dot(from, from)) + nearest * nearest;
    const double lean = vec3_dot(aside, along);
    const double lead = lean * sqrt(greater(spare, 0) / (lean * lean + facing * facing * square));
    return vec3_add_scaled(from, along, clamp((nearest + lead) * per_square, 0, 1));
}

/* A ray and the sun, as they lie across that ray. */
typedef struct {
    Vec3 at;    /* the ray, from the centre of the ball that lights it */
    Vec3 aside; /* the sun */
    Vec3 back;  /* from the far end of a capsule to its origin */
    SeenSun sun;
} CrossSection;

static inline CrossSection cross_section(const Primitive *primitive, const PrimitiveLight *light,
                                         Ray ray_local) {
    const Vec3 direction = ray_local.direction;
    const double per_square = 1 / vec3_dot(direction, direction);
    const double ahead = vec3_dot(light->sun, direction);
    const double length = primitive->solid.solid.size.x;
    return (CrossSection){
        .at = vec3_add_scaled(ray_local.origin, direction,
                              -vec3_dot(ray_local.origin, direction) * per_square),
        .aside = vec3_add_scaled(light->sun, direction, -ahead * per_square),
        .back =
            vec3_add_scaled((Vec3){-length, 0, 0}, direction, length * direction.x * per_square),
        .sun = sun_as_seen(-ahead * sqrt(per_square))};
}

static inline void keep_sun_in_front(CrossSection *section) {
    if (section->sun.dimming > 0) {
        section->aside = vec3_scale(vec3_unit_or(section->aside, section->aside),
                                    sqrt(1 - LEAST_FACING * LEAST_FACING));
    }
}

static inline void choose_brightest_ball(CrossSection *section, const PrimitiveLight *light) {
    section->at =
        brightest_between(vec3_scale(vec3_add_scaled(section->at, section->back, light->stretch.x),
                                     light->per_radius.x),
                          vec3_scale(vec3_add_scaled(section->at, section->back, light->stretch.y),
                                     light->per_radius.y),
                          section->aside, section->sun.facing);
}

static inline double ball_brightness(const CrossSection *section, bool is_far_side) {
    const SeenSun sun = section->sun;
    const double square = vec3_dot(section->at, section->at);
    const double lean = vec3_dot(section->at, section->aside);
    const double facing = is_far_side ? -sun.facing : sun.facing;
    const double cosine = square < 1 ? lean + facing * sqrt(1 - square) : lean / sqrt(square);
    return sun.dimming > 0
               ? greater((cosine - DIMMEST_COSINE * sun.dimming) / (1 - sun.dimming), -1)
               : cosine;
}

double primitive_brightness(const Primitive *primitive, const PrimitiveLight *light, Ray ray_local,
                            bool is_far_side) {
    CrossSection section = cross_section(primitive, light, ray_local);
    keep_sun_in_front(&section);
    if (primitive->drawing->is_rod) {
        choose_brightest_ball(&section, light);
    }
    return ball_brightness(&section, is_far_side);
}

/* Each step waits for a division or a root. Taking several nodes through one step at a time lets
 * the processor overlap those waits. */
void primitive_light_nodes(const Primitive *primitive, const PrimitiveLight *light,
                           ShadingNode *nodes, size_t count) {
    enum {
        BATCH = 32
    };
    CrossSection sections[BATCH];
    for (size_t first = 0; first < count; first += BATCH) {
        const size_t batch = count - first < BATCH ? count - first : BATCH;
        for (size_t i = 0; i < batch; i++) {
            sections[i] = cross_section(primitive, light,
                                        primitive_ray(primitive, nodes[first + i].point_px));
        }
        for (size_t i = 0; i < batch; i++) {
            keep_sun_in_front(&sections[i]);
        }
        for (size_t i = 0; primitive->drawing->is_rod && i < batch; i++) {
            choose_brightest_ball(&sections[i], light);
        }
        for (size_t i = 0; i < batch; i++) {
            nodes[first + i].value = ball_brightness(&sections[i], false);
        }
    }
}
