#include "support/audit.h"

#include "base/elementary.h"

#include <setjmp.h>

#include <cmocka.h>

static const double RATE = 120;

/* A point on a tile's very edge may count as on either tile. */
static const double EDGE_M = 0.002;

enum {
    HIP,
    KNEE,
    END,
    HEEL,
    TOE,
    LEG_JOINTS
};

typedef struct {
    int32_t joints[LEG_JOINTS];
    Vec3 last[LEG_JOINTS], velocity[LEG_JOINTS], landed[LEG_JOINTS];
    double lengths[LEG_JOINTS], highest[LEG_JOINTS];
    bool was_held[LEG_JOINTS];
    Vec3 hinge;
} Watch;

static Watch watch_leg(const Scene *scene, const Leg *leg) {
    const int32_t knee = scene->joints.items[leg->end].parent;
    return (Watch){
        .joints = {scene->joints.items[knee].parent, knee, leg->end, leg->heel, leg->toe}};
}

static void watch_sole(Watch *watch, int part, const Take *take, Audit *audit) {
    const Vec3 at = take->pose->joints[watch->joints[part]].origin;
    const bool is_held = take->pose->contacts[watch->joints[part]];
    double least = INFINITY;
    double most = -INFINITY;
    for (int corner = 0; corner < 4; corner++) {
        const double gap =
            at.y - ground_height(&take->scene->ground, at.x + (corner % 2 == 0 ? EDGE_M : -EDGE_M),
                                 at.z + (corner < 2 ? EDGE_M : -EDGE_M));
        least = lesser(least, gap);
        most = greater(most, gap);
    }
    audit->sink_m = greater(audit->sink_m, -most);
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
    Vec3 at[LEG_JOINTS];
    for (int part = 0; part < LEG_JOINTS; part++) {
        at[part] = pose->joints[watch->joints[part]].origin;
        assert_true(vec3_is_finite(at[part]));
        const double length = part == HIP ? 0 : vec3_distance(at[part], at[part - 1]);
        const Vec3 velocity = vec3_scale(vec3_sub(at[part], watch->last[part]), RATE);
        if (frame == 0) {
            watch->lengths[part] = length;
        } else if (frame > 1) {
            audit->jolt_m_s =
                greater(audit->jolt_m_s, vec3_distance(velocity, watch->velocity[part]));
        }
        audit->stretch_m = greater(audit->stretch_m, fabs(length - watch->lengths[part]));
        watch->velocity[part] = velocity;
        watch->last[part] = at[part];
    }
    const Vec3 fold = vec3_cross(vec3_sub(at[KNEE], at[HIP]), vec3_sub(at[END], at[KNEE]));
    if (vec3_length(fold) > 1e-3 * watch->lengths[KNEE] * watch->lengths[END]) {
        const double turn =
            exact_atan2(vec3_length(vec3_cross(fold, watch->hinge)), vec3_dot(fold, watch->hinge));
        audit->flip_deg =
            greater(audit->flip_deg, vec3_length(watch->hinge) > 0 ? degrees(turn) : 0);
        watch->hinge = fold;
    }
}

Audit audit_legs(Take *take, const char *actor) {
    const Scene *scene = take->scene;
    const Span legs = scene->actors.items[scene_find_actor(scene, actor)].legs;
    Watch *watches = test_calloc((size_t)legs.count, sizeof *watches);
    for (int32_t leg = 0; leg < legs.count; leg++) {
        watches[leg] = watch_leg(scene, &scene->legs.items[legs.first + leg]);
    }
    Audit audit = {.lift_m = INFINITY};
    const double end_s = survey_time(&take->survey, scene->frame_count - 1);
    for (int64_t frame = 0; (double)frame <= end_s * RATE; frame++) {
        take_seek(take, (double)frame / RATE);
        const bool was_up = frame > 0 && !watches[0].was_held[HEEL];
        bool is_supported = false;
        for (Watch *watch = watches; watch < watches + legs.count; watch++) {
            watch_bones(watch, take->pose, frame, &audit);
            watch_sole(watch, HEEL, take, &audit);
            watch_sole(watch, TOE, take, &audit);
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
    return audit;
}
