#include "support/audit.h"

#include "sim/rig/world.h"

#include <setjmp.h>

#include <cmocka.h>

static const double RATE = 120;

/* A point on a tile's very edge may count as on either tile. */
static const double EDGE_M = 0.002;

/* A solid whose top is further above a sole than this is a roof, and not the surface under it. */
static const double DEEPEST_SINK_M = 0.4;

/* The sole's two joints, and then the leg's own from the hip down. */
enum {
    HEEL,
    TOE,
    HIP,
    MOST_JOINTS = HIP + MOST_LEG_LINKS + 1
};

typedef struct {
    int32_t joints[MOST_JOINTS], count;
    Vec3 last[MOST_JOINTS], velocity[MOST_JOINTS];
    double lengths[MOST_JOINTS];
    Vec3 landed[HIP];
    double highest[HIP];
    bool was_held[HIP];
    Vec3 hinge;
} Watch;

static Watch watch_leg(const Limb *limb) {
    Watch watch = {.joints = {limb->heel, limb->toe}, .count = HIP + limb->links + 1};
    for (int32_t i = 0; i <= limb->links; i++) {
        watch.joints[HIP + i] = limb->joints[i];
    }
    return watch;
}

static void watch_sole(Watch *watch, int part, const Take *take, const Surface *surface,
                       Audit *audit) {
    const Vec3 at = take->pose->joints[watch->joints[part]].origin;
    const bool is_held = take->pose->contacts[watch->joints[part]];
    double least = INFINITY;
    double most = -INFINITY;
    for (int corner = 0; corner < 4; corner++) {
        const Vec2 point = {at.x + (corner % 2 == 0 ? EDGE_M : -EDGE_M),
                            at.z + (corner < 2 ? EDGE_M : -EDGE_M)};
        const double gap = at.y - surface_height(surface, point, at.y + DEEPEST_SINK_M);
        least = lesser(least, gap);
        most = greater(most, gap);
    }
    if (-most > audit->sink_m) {
        audit->sink_m = -most;
        audit->sink_s = take->pose->time_s;
    }
    watch->highest[part] = greater(watch->highest[part], least);
    if (is_held && !watch->was_held[part]) {
        watch->landed[part] = at;
    }
    if (is_held) {
        audit->hover_m = greater(audit->hover_m, least);
        audit->slide_m = greater(audit->slide_m, vec3_distance(at, watch->landed[part]));
    }
    watch->was_held[part] = is_held;
}

static void watch_bones(Watch *watch, const Pose *pose, int64_t frame, Audit *audit) {
    Vec3 at[MOST_JOINTS] = {{0}};
    for (int part = 0; part < watch->count; part++) {
        at[part] = pose->joints[watch->joints[part]].origin;
        assert_true(vec3_is_finite(at[part]));
        const double length =
            part == HEEL || part == HIP ? 0 : vec3_distance(at[part], at[part - 1]);
        const Vec3 velocity = vec3_scale(vec3_sub(at[part], watch->last[part]), RATE);
        const double jolt = vec3_distance(velocity, watch->velocity[part]);
        if (frame == 0) {
            watch->lengths[part] = length;
        } else if (frame > 1 && jolt > audit->jolt_m_s) {
            audit->jolt_m_s = jolt;
            audit->jolt_s = pose->time_s;
            audit->jolted = watch->joints[part];
        }
        audit->stretch_m = greater(audit->stretch_m, fabs(length - watch->lengths[part]));
        watch->velocity[part] = velocity;
        watch->last[part] = at[part];
    }
    const Vec3 fold =
        vec3_cross(vec3_sub(at[HIP + 1], at[HIP]), vec3_sub(at[HIP + 2], at[HIP + 1]));
    if (vec3_length(fold) > 1e-3 * watch->lengths[HIP + 1] * watch->lengths[HIP + 2]) {
        const double turn =
            exact_atan2(vec3_length(vec3_cross(fold, watch->hinge)), vec3_dot(fold, watch->hinge));
        audit->flip_deg =
            greater(audit->flip_deg, vec3_length(watch->hinge) > 0 ? degrees(turn) : 0);
        watch->hinge = fold;
    }
}

Audit audit_legs(Take *take, const char *actor) {
    const Scene *scene = take->scene;
    const int32_t index = scene_find_actor(scene, actor);
    const Span legs = scene->actors.items[index].legs;
    World world;
    Pose *scratch = pose_create(scene);
    assert_true(world_init(&world, scene, scratch));
    Watch *watches = test_calloc((size_t)legs.count, sizeof *watches);
    for (int32_t leg = 0; leg < legs.count; leg++) {
        watches[leg] = watch_leg(&world.rigs[index].limbs[leg]);
    }
    Audit audit = {.lift_m = INFINITY};
    const double end_s = survey_time(&take->survey, scene->frame_count - 1);
    for (int64_t frame = 0; (double)frame <= end_s * RATE; frame++) {
        take_seek(take, (double)frame / RATE);
        const bool was_up = frame > 0 && !watches[0].was_held[HEEL];
        bool is_supported = false;
        for (Watch *watch = watches; watch < watches + legs.count; watch++) {
            watch_bones(watch, take->pose, frame, &audit);
            watch_sole(watch, HEEL, take, &world.surface, &audit);
            watch_sole(watch, TOE, take, &world.surface, &audit);
            is_supported = is_supported || watch->was_held[HEEL] || watch->was_held[TOE];
        }
        audit.steps += was_up && watches[0].was_held[HEEL];
        audit.airborne_s += is_supported ? 0 : 1 / RATE;
    }
    for (int32_t leg = 0; leg < legs.count; leg++) {
        audit.lift_m =
            lesser(audit.lift_m, lesser(watches[leg].highest[HEEL], watches[leg].highest[TOE]));
    }
    test_free(watches);
    world_free(&world);
    pose_destroy(scratch);
    return audit;
}
