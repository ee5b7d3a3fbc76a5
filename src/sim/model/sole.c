#include "sim/model/sole.h"

#include "sim/model/link_chain.h"
#include "sim/model/loose_feet.h"
#include "sim/rig/root_state.h"

/* Of a robot's foot, the share that is taken to bear weight: its ends are mostly rounded. */
static const double BEARING_SHARE = 0.8;

static const Vec3 FORWARD = {1, 0, 0};

/* Of a joint and the shapes at or under it. */
static Bounds branch_bounds(const Scene *scene, const Pose *rest, int32_t top) {
    const Span shapes = scene->actors.items[scene->joints.items[top].actor].shapes;
    Bounds bounds = {rest->joints[top].origin, rest->joints[top].origin};
    for (int32_t i = shapes.first; i < shapes.first + shapes.count; i++) {
        const int32_t joint = scene->shapes.items[i].joint;
        if (joint >= top && joint < fk_after(scene, top)) {
            const PlacedSolid placed = pose_solid(scene, rest, (size_t)i);
            bounds = bounds_join(bounds, solid_bounds(&placed));
        }
    }
    return bounds;
}

/* The highest moving joint below the knee, or NONE. */
static int32_t find_ankle(const Scene *scene, const Limb *limb) {
    int32_t ankle = NONE;
    for (int32_t at = limb->end; at > limb->joints[1]; at = scene->joints.items[at].parent) {
        ankle = link_moving_joint(scene, at) != NULL ? at : ankle;
    }
    return ankle;
}

/* A robot's links are offset along the knee's axis and below the ankle, which adds no reach. */
static void measure_reach(const Scene *scene, const Pose *rest, int32_t ankle, Limb *limb) {
    const Affine *knee = &rest->joints[limb->joints[1]];
    const Vec3 axis = affine_vector(knee, link_moving_joint(scene, limb->joints[1])->axis);
    const int32_t ends[] = {limb->hip, ankle != NONE ? ankle : limb->end};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const Vec3 bone = vec3_sub(rest->joints[ends[i]].origin, knee->origin);
        limb->bones[i] = vec3_length(vec3_across(bone, vec3_unit_or(axis, FORWARD)));
    }
    limb->length = limb->bones[0] + limb->bones[1];
}

/* A skin has no shape for each foot, so its toes are the joint under the ankle that is farthest
 * ahead. */
static Vec3 foremost_joint(const Scene *scene, const Pose *rest, int32_t top) {
    Vec3 foremost = rest->joints[top].origin;
    for (int32_t i = top + 1; i < fk_after(scene, top); i++) {
        foremost = rest->joints[i].origin.x > foremost.x ? rest->joints[i].origin : foremost;
    }
    return foremost;
}

void sole_fit_to_model(const Scene *scene, const Pose *rest, double bottom, Limb *limb) {
    const Actor *actor = &scene->actors.items[scene->joints.items[limb->end].actor];
    const bool is_robot = actor->robot != NULL;
    if (!is_robot && actor->character == NULL) {
        return;
    }
    loose_foot_find(scene, rest, limb);
    const Vec3 end = rest->joints[limb->end].origin;
    Vec3 heel = rest->joints[limb->heel].origin;
    Vec3 toe = rest->joints[limb->toe].origin;
    const bool is_named = limb->has_sole;
    const int32_t ankle = is_robot ? find_ankle(scene, limb) : limb->end;
    limb->has_sole = ankle != NONE;
    if (is_robot) {
        measure_reach(scene, rest, ankle, limb);
    }
    if (!is_named && !is_robot) {
        toe = foremost_joint(scene, rest, limb->loose_foot != NONE ? limb->loose_foot : limb->end);
    } else if (!is_named && limb->has_sole) {
        const Bounds foot = branch_bounds(scene, rest, limb->end);
        heel.x = mix(end.x, foot.low.x, BEARING_SHARE);
        toe.x = mix(end.x, foot.high.x, BEARING_SHARE);
    }
    const double underside = is_robot ? branch_bounds(scene, rest, limb->joints[1]).low.y : bottom;
    heel.y = toe.y = lesser(underside, lesser(heel.y, toe.y));

    limb->foot_rest = rest->joints[limb->end];
    limb->foot_rest.origin = (Vec3){0, 0, 0};
    limb->to_heel = vec3_sub(heel, end);
    limb->to_toe = vec3_sub(toe, end);
    limb->sole_length = vec3_distance(heel, toe);
    limb->along = vec3_unit_or(vec3_sub(toe, heel), FORWARD);
    limb->home = map_point(heel);
}
