#include "loader/model/robot_legs.h"

#include "loader/model/rest_pose.h"
#include "loader/statements.h"
#include "scene/robot_model.h"

enum {
    MOST_LEG_JOINTS = 32,
    FEWEST_WITH_ANKLE = 3
};

static const double PARALLEL_COSINE = 0.9;
static const double SHORTEST_BONE_SHARE = 0.35; /* of the leg */

/* A moving joint in the robot's first pose, in the frame of the leg's end. */
typedef struct {
    int32_t joint;
    Vec3 point, axis;
} LegJoint;

static bool holds_another_foot(const Builder *builder, int32_t top, int32_t end) {
    const int32_t last = top + builder->scene->joints.items[top].descendant_count;
    for (size_t i = 0; i < builder->legs.count; i++) {
        const int32_t foot = builder_find(builder, SPACE_JOINT, builder->draft.index,
                                          builder->legs.items[i].end.name);
        if (foot != end && foot >= top && foot <= last) {
            return true;
        }
    }
    return false;
}

/* Lists them from the foot up, and finds the body. */
static size_t gather(const Builder *builder, Leg *leg, LegJoint *moving) {
    const Joint *joints = builder->scene->joints.items;
    const RobotModel *model = builder->draft.actor.robot;
    Affine frame = affine_identity();
    size_t count = 0;
    int32_t at = leg->end;
    for (; joints[at].parent != NONE && !holds_another_foot(builder, at, leg->end);
         at = joints[at].parent) {
        const RobotJoint *joint = robot_model_moving_joint(model, joints[at].link);
        if (joint != NULL && count < MOST_LEG_JOINTS) {
            moving[count++] = (LegJoint){at, frame.origin, affine_vector(&frame, joint->axis)};
        }
        Affine to_parent = affine_identity();
        const Affine local = rest_local_frame(builder, at);
        affine_invert(&local, &to_parent);
        frame = affine_multiply(&frame, &to_parent);
    }
    leg->on_robot.body = at;
    return count;
}

/* The knee is the joint farthest from both ends, and the hip the highest that turns as it does. */
bool robot_leg_find(Builder *builder, Place place, Leg *leg) {
    LegJoint moving[MOST_LEG_JOINTS];
    const size_t count = gather(builder, leg, moving);
    if (count < 2) {
        fail(builder, place, "a robot's leg needs at least two moving joints between '%s' and '%s'",
             builder->scene->joints.items[leg->on_robot.body].name,
             builder->scene->joints.items[leg->end].name);
        diag_hint(builder->diags, "name the link at its foot");
        return false;
    }
    size_t knee = 0;
    double farthest = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        const double distance = lesser(vec3_length(moving[i].point),
                                       vec3_distance(moving[i].point, moving[count - 1].point));
        knee = distance > farthest ? i : knee;
        farthest = greater(farthest, distance);
    }
    size_t hip = count - 1;
    while (hip > knee && fabs(vec3_dot(moving[hip].axis, moving[knee].axis)) < PARALLEL_COSINE) {
        hip--;
    }
    leg->links = 2;
    leg->on_robot.hip = moving[hip > knee ? hip : count - 1].joint;
    leg->on_robot.knee = moving[knee].joint;
    /* A last joint at the very end is an ankle only if there are two fair bones above it. */
    const bool lacks_shin =
        farthest == 0 || (count <= FEWEST_WITH_ANKLE && moving[0].joint == leg->end &&
                          farthest < SHORTEST_BONE_SHARE * vec3_length(moving[count - 1].point));
    if (lacks_shin) {
        fail(builder, place, "'%s' starts at the knee, so this leg has no shin",
             builder->scene->joints.items[leg->end].name);
        diag_hint(builder->diags, "'attach' a joint to it where the foot is, and name that");
    }
    return !lacks_shin;
}
