/* In view axes a point is inside the right edge when x - s z <= eye.x - s eye.z, where s is that
 * edge's slope. So the greatest x - s z of all the action, and the like for the other edges, are
 * all that need be kept. Two opposite edges then give the eye's place across, and its depth. */
#include "sim/camera/framing.h"

#include "sim/camera/tracker.h"
#include "sim/rig/constraints.h"

enum {
    RIGHT,
    LEFT,
    TOP,
    BOTTOM,
    FAR,
    NEAR
};

/* The share of the picture that the action fills. */
static const Vec2 FILL = {0.86, 0.76};

static const double AZIMUTH_DEG = 28;
static const double LOW_ELEVATION_DEG = 6.5;
static const double HIGH_ELEVATION_DEG = 29;
static const double HILL_ELEVATION_DEG = 7; /* more, to see over rough ground */

static const double OVER_HILLS_DEG = 5;
static const double STEEPEST_ELEVATION_DEG = 55;

/* The ground is sighted at ranges that grow by this factor. A rise within this share of the
 * camera's distance hides no more than the feet. */
static const double NEAREST_RANGE_M = 0.2;
static const double RANGE_GROWTH = 1.18;
static const double HARMLESS_RANGE = 0.2;

/* A still camera is calmer, and is kept unless it would stand this much further back. */
static const double WORTH_TRAVELLING = 1.1;

/* In a crowd the outermost joints tell as much as the shapes, for far less work. */
enum {
    CROWD_SHAPES = 3000
};

static const Framing EMPTY_VIEW = {.eye = {2, 1.6, 5}, .target = {0, 0.7, 0}};

/* From 0 for one figure to 1 for action that is spread flat over the ground. */
static double spread_of(const Scene *scene, const Pose *pose) {
    Bounds bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    bool roams = false;
    for (size_t i = 0; i < scene->shapes.count; i++) {
        const int32_t actor = scene->shapes.items[i].actor;
        roams = roams || scene->actors.items[actor].steering.wanders;
        if (pose->exists[actor]) {
            const PlacedSolid placed = pose_solid(scene, pose, i);
            bounds = bounds_join(bounds, solid_bounds(&placed));
        }
    }
    const Vec3 size = vec3_sub(bounds.high, bounds.low);
    if (roams && scene->actors.count > 1) {
        return 1;
    }
    return size.y > 0 && size.z > 0 ? smoothstep(1.2, 6, size.z / size.y) : 0;
}

/* Whether a travelling camera keeps that actor in view. */
static bool is_attended(const Framer *framer, const Scene *scene, int32_t actor) {
    const CameraSetup *setup = scene_shot(scene, framer->shot);
    const Target *target = setup->follow.kind != TARGET_NONE ? &setup->follow : &setup->subject;
    if (target->kind == TARGET_ACTOR || target->kind == TARGET_JOINT) {
        return actor == constraints_owner(scene, target);
    }
    return tracker_counts(scene, actor);
}

/* From +z, and a little towards the side that the actors face. */
static void choose_view(Framer *framer, const Scene *scene, const Pose *pose) {
    double facing = 0;
    for (int32_t i = 0; i < (int32_t)scene->actors.count; i++) {
        facing += pose->exists[i] && is_attended(framer, scene, i) ? pose->actors[i].x.x : 0;
    }
    const bool is_rough = ground_is_uneven(&scene->ground);
    const double elevation_deg = mix(LOW_ELEVATION_DEG, HIGH_ELEVATION_DEG, spread_of(scene, pose));
    framer->elevation_deg =
        greater(elevation_deg + (is_rough ? HILL_ELEVATION_DEG : 0), framer->least_elevation_deg);
    const SinCos elevation = exact_sincos(radians(framer->elevation_deg));
    const SinCos azimuth = exact_sincos(radians(facing < -1e-6 ? -AZIMUTH_DEG : AZIMUTH_DEG));
    framer->ahead =
        (Vec3){-azimuth.sin * elevation.cos, -elevation.sin, -azimuth.cos * elevation.cos};
    framer->right = (Vec3){azimuth.cos, 0, -azimuth.sin};
    Camera camera = pose->camera;
    camera.ahead = framer->ahead;
    camera.right = framer->right;
    framer_look_along(framer, &camera);
}

void framer_look_along(Framer *framer, const Camera *camera) {
    framer->ahead = camera->ahead;
    framer->right = camera->right;
    framer->up = vec3_cross(framer->right, framer->ahead);
    const double half_width = camera->ortho_width > 0 ? 0 : 0.5 / camera->focal;
    framer->slope =
        (Vec2){FILL.x * half_width, FILL.y * half_width * camera->height / camera->width};
    framer->normals[RIGHT] = vec3_add_scaled(framer->right, framer->ahead, -framer->slope.x);
    framer->normals[LEFT] = vec3_add_scaled(framer->normals[RIGHT], framer->right, -2);
    framer->normals[TOP] = vec3_add_scaled(framer->up, framer->ahead, -framer->slope.y);
    framer->normals[BOTTOM] = vec3_add_scaled(framer->normals[TOP], framer->up, -2);
    framer->normals[FAR] = framer->ahead;
    framer->normals[NEAR] = vec3_scale(framer->ahead, -1);
    for (int side = 0; side < FRAMING_SIDES; side++) {
        framer->still.reach[side] = framer->travelling.reach[side] = -INFINITY;
    }
    framer->has_view = true;
}

static double actor_reach(const Scene *scene, const Pose *pose, const Actor *actor, Vec3 normal) {
    double reach = -INFINITY;
    const Span joints = actor_body_joints(actor);
    for (int32_t i = joints.first; i < joints.first + joints.count; i++) {
        reach = greater(reach, vec3_dot(pose->joints[i].origin, normal));
    }
    const bool is_one_of_many = scene->shapes.count > CROWD_SHAPES && joints.count > 0 &&
                                (size_t)actor->shapes.count * 20 < scene->shapes.count;
    for (int32_t i = 0; i < actor->shapes.count && !is_one_of_many; i++) {
        const PlacedSolid placed = pose_solid(scene, pose, (size_t)actor->shapes.first + (size_t)i);
        reach = greater(reach, solid_extent(&placed, normal));
    }
    return reach;
}

static void sight_skyline(Framer *framer, const Ground *ground, Vec3 focus) {
    const Vec2 back = vec2_unit_or(map_point(vec3_scale(framer->ahead, -1)), (Vec2){0, 1});
    double range = NEAREST_RANGE_M;
    for (int i = 0; i < FRAMING_RANGES; i++) {
        const Vec2 point = vec2_add_scaled(map_point(focus), back, range);
        const double rise = (ground_height(ground, point.x, point.y) - focus.y) / range;
        framer->skyline[i] = greater(framer->skyline[i], rise);
        range *= RANGE_GROWTH;
    }
}

double framer_clear_elevation(const Framer *framer, const Framing *framing) {
    const double distance = vec3_distance(framing->eye, framing->target);
    double steepest = 0;
    double range = NEAREST_RANGE_M;
    for (int i = 0; i < FRAMING_RANGES && range < distance * RANGE_GROWTH; i++) {
        steepest = range > HARMLESS_RANGE * distance ? greater(steepest, framer->skyline[i]) : 0;
        range *= RANGE_GROWTH;
    }
    return steepest > 0
               ? lesser(degrees(exact_atan2(steepest, 1)) + OVER_HILLS_DEG, STEEPEST_ELEVATION_DEG)
               : 0;
}

void framer_take(Framer *framer, const Scene *scene, const Pose *pose, Vec3 focus) {
    const CameraSetup *setup = scene_shot(scene, framer->shot);
    const bool looks_at_a_place = setup->has_target && setup->follow.kind == TARGET_NONE &&
                                  setup->subject.kind != TARGET_ACTOR &&
                                  setup->subject.kind != TARGET_JOINT;
    for (int32_t i = 0; i < (int32_t)scene->actors.count; i++) {
        if (!pose->exists[i]) {
            continue;
        }
        if (!framer->has_view) {
            choose_view(framer, scene, pose);
            framer->first_focus = focus;
        }
        framer->has_moved =
            framer->has_moved || vec3_distance(focus, framer->first_focus) > CAMERA_NEAR_M;
        const bool is_kept = looks_at_a_place || is_attended(framer, scene, i);
        for (int side = 0; side < FRAMING_SIDES; side++) {
            const Vec3 normal = framer->normals[side];
            const double reach = actor_reach(scene, pose, &scene->actors.items[i], normal);
            framer->still.reach[side] = greater(framer->still.reach[side], reach);
            if (is_kept) {
                framer->travelling.reach[side] =
                    greater(framer->travelling.reach[side], reach - vec3_dot(focus, normal));
            }
        }
    }
    if (framer->has_view) {
        sight_skyline(framer, &scene->ground, focus);
    }
}

static Vec3 from_view_axes(const Framer *framer, double x, double y, double depth) {
    const Affine axes = {framer->right, framer->up, framer->ahead, {0, 0, 0}};
    return affine_vector(&axes, (Vec3){x, y, depth});
}

/* With `is_centred`, the view keeps the origin of the extents in its middle. */
static Framing fit(const Framer *framer, ViewExtents extents, bool is_centred) {
    double *reach = extents.reach;
    if (is_centred) {
        reach[RIGHT] = reach[LEFT] = greater(reach[RIGHT], reach[LEFT]);
        reach[TOP] = reach[BOTTOM] = greater(reach[TOP], reach[BOTTOM]);
    }
    const double middle = is_centred ? 0 : (reach[FAR] - reach[NEAR]) / 2;
    double depth = lesser(-reach[NEAR], middle) - 10 * CAMERA_NEAR_M;
    if (framer->slope.x > 0) {
        depth = lesser(depth, -(reach[RIGHT] + reach[LEFT]) / (2 * framer->slope.x));
        depth = lesser(depth, -(reach[TOP] + reach[BOTTOM]) / (2 * framer->slope.y));
    } else {
        depth -= 10 * greater(reach[RIGHT] + reach[LEFT], reach[TOP] + reach[BOTTOM]);
    }
    const double x = (reach[RIGHT] - reach[LEFT]) / 2;
    const double y = (reach[TOP] - reach[BOTTOM]) / 2;
    return (Framing){.eye = from_view_axes(framer, x, y, depth),
                     .target = from_view_axes(framer, x, y, middle)};
}

static double distance_of(const Framing *framing) {
    const double distance = vec3_distance(framing->eye, framing->target);
    return isfinite(distance) ? distance : INFINITY;
}

Framing framer_finish(const Framer *framer, const Scene *scene) {
    const CameraSetup *setup = scene_shot(scene, framer->shot);
    const bool must_travel = setup->follow.kind != TARGET_NONE || setup->has_target;
    Framing chosen = EMPTY_VIEW;
    if (framer->has_view) {
        const Framing still = fit(framer, framer->still, false);
        Framing travelling = fit(framer, framer->travelling, setup->has_target);
        travelling.travels = true;
        const bool is_better =
            framer->has_moved && WORTH_TRAVELLING * distance_of(&travelling) < distance_of(&still);
        chosen = must_travel || is_better ? travelling : still;
    }
    return isfinite(distance_of(&chosen)) ? chosen : EMPTY_VIEW;
}
