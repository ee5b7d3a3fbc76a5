#include "sim/model/link_chain.h"

#include "base/elementary.h"
#include "kin/axis_chain.h"
#include "scene/robot_model.h"

enum {
    FEWEST_TO_REACH_A_POINT = 3 /* joints */
};

/* A knee starts at least this far from straight. */
static const double LEAST_BEND_RAD = 0.6;

/* A chain with the robot's own driver behind each of its. */
typedef struct {
    const Scene *scene;
    const Actor *actor;
    AxisChain chain;
    int32_t robot_drivers[AXIS_CHAIN_MOST_JOINTS];
    int32_t knee; /* among the chain's joints, or NONE */
} LinkChain;

const RobotJoint *link_moving_joint(const Scene *scene, int32_t joint) {
    const Joint *described = &scene->joints.items[joint];
    return robot_model_moving_joint(scene->actors.items[described->actor].robot, described->link);
}

static AxisJoint axis_joint_of(const LinkChain *links, const RobotJoint *joint,
                               const Affine *link) {
    const Vec3 axis = affine_vector(link, joint->axis);
    const bool slides = joint->kind == ROBOT_PRISMATIC;
    const double unit = slides ? vec3_length(axis) * links->actor->robot->scale : 1;
    return (AxisJoint){.point = link->origin,
                       .axis = vec3_unit_or(axis, joint->axis),
                       .slides = slides,
                       .gear = unit * joint->multiplier};
}

/* The chain's driver for that one of the robot's; their count if it has none. */
static size_t find_driver(const LinkChain *links, int32_t robot_driver) {
    size_t index = 0;
    while (index < links->chain.driver_count && links->robot_drivers[index] != robot_driver) {
        index++;
    }
    return index;
}

static void add_joint(LinkChain *links, int32_t link, const Affine *joints) {
    const RobotModel *model = links->actor->robot;
    const RobotJoint *joint = link_moving_joint(links->scene, link);
    AxisChain *chain = &links->chain;
    AxisJoint *added = &chain->joints[chain->joint_count++];
    *added = axis_joint_of(links, joint, &joints[link]);
    added->driver = find_driver(links, joint->driver);
    if (added->driver < chain->driver_count) {
        return;
    }
    const Affine *parent = &joints[links->scene->joints.items[link].parent];
    const double own = robot_model_joint_value(model, joint, parent, &joints[link], 0);
    const double value = joint->multiplier != 0 ? (own - joint->offset) / joint->multiplier : 0;
    const RobotJoint *driver = &model->robot->joints[model->robot->drivers[joint->driver]];
    links->robot_drivers[chain->driver_count] = joint->driver;
    chain->drivers[chain->driver_count++] = (AxisDriver){
        .least = driver->lower - value,
        .most = driver->upper - value,
        .only_turns_end = links->knee != NONE && (int32_t)chain->joint_count - 1 > links->knee};
}

static Affine with_unit_axes(const Affine *frame) {
    return (Affine){vec3_unit_or(frame->x, frame->x), vec3_unit_or(frame->y, frame->y),
                    vec3_unit_or(frame->z, frame->z), frame->origin};
}

static void gather(LinkChain *links, const LinkGoal *goal, const Affine *joints) {
    int32_t moving[AXIS_CHAIN_MOST_JOINTS];
    size_t count = 0;
    for (int32_t link = goal->end; link > goal->top && count < COUNT_OF(moving);
         link = links->scene->joints.items[link].parent) {
        if (link_moving_joint(links->scene, link) != NULL) {
            moving[count++] = link;
        }
    }
    while (count-- > 0) {
        links->knee = moving[count] == goal->knee ? (int32_t)links->chain.joint_count : links->knee;
        add_joint(links, moving[count], joints);
    }
    links->chain.end = with_unit_axes(&joints[goal->end]);
}

/* A straight leg is singular, and could fold either way. So a knee that is nearly straight starts
 * bent: to the side that its limits leave room on, or else to the side that is asked for. */
static void bend_knee(LinkChain *links, Vec3 bend) {
    AxisChain *chain = &links->chain;
    const AxisJoint *knee = &chain->joints[links->knee];
    const Vec3 thigh = vec3_across(vec3_sub(knee->point, chain->joints[0].point), knee->axis);
    const Vec3 shin = vec3_across(vec3_sub(chain->end.origin, knee->point), knee->axis);
    const double angle =
        exact_atan2(vec3_dot(vec3_cross(thigh, shin), knee->axis), vec3_dot(thigh, shin));
    if (knee->slides || knee->gear == 0 || fabs(angle) >= LEAST_BEND_RAD) {
        return;
    }
    AxisDriver *driver = &chain->drivers[knee->driver];
    const double wanted = vec3_dot(vec3_cross(knee->axis, shin), bend) < 0 ? 1 : -1;
    const double change = (wanted * LEAST_BEND_RAD - angle) / knee->gear;
    const bool has_room = change >= driver->least && change <= driver->most;
    driver->change = has_room ? change : (-wanted * LEAST_BEND_RAD - angle) / knee->gear;
}

/* A joint outside the chain moves too, if it mimics one inside. */
static void apply(const LinkChain *links, double weight, Affine *joints) {
    const Span all = links->actor->joints;
    for (int32_t link = all.first; link < all.first + all.count; link++) {
        const RobotJoint *joint = link_moving_joint(links->scene, link);
        const size_t driver = joint != NULL ? find_driver(links, joint->driver) : SIZE_MAX;
        if (driver >= links->chain.driver_count) {
            continue;
        }
        const AxisJoint moved = axis_joint_of(links, joint, &joints[link]);
        const Affine motion =
            axis_joint_motion(&moved, weight * moved.gear * links->chain.drivers[driver].change);
        for (int32_t i = 0; i <= links->scene->joints.items[link].descendant_count; i++) {
            joints[link + i] = affine_multiply(&motion, &joints[link + i]);
        }
    }
}

double link_chain_reach(const Scene *scene, const LinkGoal *goal, Affine *joints_world) {
    LinkChain links = {.scene = scene,
                       .actor = &scene->actors.items[scene->joints.items[goal->end].actor],
                       .knee = NONE};
    gather(&links, goal, joints_world);
    if (links.knee != NONE) {
        bend_knee(&links, goal->bend);
    }
    const Affine axes = goal->axes != NULL ? with_unit_axes(goal->axes) : affine_identity();
    const double miss =
        axis_chain_solve(&links.chain, goal->target, goal->axes != NULL ? &axes : NULL);
    apply(&links, goal->weight, joints_world);
    return miss;
}

static bool has_moving_joint(const Scene *scene, int32_t first, int32_t end) {
    while (first < end && link_moving_joint(scene, first) == NULL) {
        first++;
    }
    return first < end;
}

static int32_t after_branch(const Scene *scene, int32_t top) {
    return top + 1 + scene->joints.items[top].descendant_count;
}

bool link_chain_moves(const Scene *scene, int32_t joint) {
    const Joint *described = &scene->joints.items[joint];
    return described->link != NULL ||
           (described->parent != NONE && scene->joints.items[described->parent].link != NULL);
}

int32_t link_chain_base(const Scene *scene, int32_t end, int32_t bones) {
    int32_t at = end;
    for (int32_t moving = 0, climbed = 0; scene->joints.items[at].parent != NONE; climbed++) {
        const int32_t branch = at;
        moving += link_moving_joint(scene, branch) != NULL;
        at = scene->joints.items[branch].parent;
        const bool forks =
            has_moving_joint(scene, at + 1, branch) ||
            has_moving_joint(scene, after_branch(scene, branch), after_branch(scene, at));
        if (bones > 0 ? climbed == bones : forks && moving >= FEWEST_TO_REACH_A_POINT) {
            break;
        }
    }
    return at;
}
