#include "sim/rig/constraints.h"

#include "kin/fabrik.h"
#include "kin/two_link.h"

static const Vec3 FORWARD = {1, 0, 0};
static const Vec3 UP = {0, 1, 0};

/* A miss that no picture shows deserves no warning. */
static const double NOTICEABLE_MISS_M = 1e-3;

/* A head takes this long to turn to something that has just appeared. */
static const double GLANCE_S = 0.5;

bool constraints_init(ChainWorkspace *chain, World *world) {
    size_t longest = 0;
    for (size_t i = 0; i < world->scene->solvers.count; i++) {
        const size_t links = (size_t)world->scene->solvers.items[i].links;
        longest = links > longest ? links : longest;
    }
    chain->joints = arena_alloc(&world->arena, longest + 1, sizeof *chain->joints);
    chain->points = arena_alloc(&world->arena, longest + 1, sizeof *chain->points);
    chain->lengths = arena_alloc(&world->arena, longest + 1, sizeof *chain->lengths);
    return chain->joints != NULL && chain->points != NULL && chain->lengths != NULL;
}

int32_t constraints_owner(const Scene *scene, const Target *target) {
    if (target->kind == TARGET_JOINT) {
        return scene->joints.items[target->index].actor;
    }
    return target->kind == TARGET_ACTOR ? target->index : NONE;
}

bool constraints_locate(World *world, const Pose *pose, int32_t actor, const Target *target,
                        Vec3 *found) {
    const Scene *scene = world->scene;
    const int32_t owner = constraints_owner(scene, target);
    if (owner != NONE && !pose->exists[owner]) {
        return false;
    }
    switch (target->kind) {
    case TARGET_NONE:
        return false;
    case TARGET_WORLD_POINT:
        *found = values_vec3(world->values, target->at);
        break;
    case TARGET_OWN_POINT:
        *found = affine_point(&pose->actors[actor], values_vec3(world->values, target->at));
        break;
    case TARGET_MARKER:
        *found = values_vec3(world->values, scene->markers.items[target->index].position);
        break;
    case TARGET_ACTOR: {
        const Span joints = scene->actors.items[owner].joints;
        const int32_t root =
            world->rigs[owner].body != NONE ? world->rigs[owner].body : joints.first;
        *found = joints.count > 0 ? pose->joints[root].origin : pose->actors[owner].origin;
        break;
    }
    case TARGET_JOINT:
        *found = pose->joints[target->index].origin;
        break;
    }
    return true;
}

static void gather_chain(ChainWorkspace *chain, const Scene *scene, const Solver *solver,
                         const Pose *pose) {
    int32_t joint = solver->joint;
    for (int32_t i = solver->links; i >= 0; i--) {
        chain->joints[i] = joint;
        chain->points[i] = pose->joints[joint].origin;
        joint = scene->joints.items[joint].parent;
    }
    for (int32_t i = 0; i < solver->links; i++) {
        chain->lengths[i] = vec3_distance(chain->points[i], chain->points[i + 1]);
    }
}

/* Each bone takes the turn of the one before and then the shortest one more, so none twists. */
static void lay_chain(const ChainWorkspace *chain, const Scene *scene, int32_t links,
                      Affine rotation, Pose *pose) {
    for (int32_t i = 0; i < links; i++) {
        const int32_t joint = chain->joints[i];
        const int32_t child = chain->joints[i + 1];
        const Vec3 posed = affine_vector(
            &rotation, vec3_sub(pose->joints[child].origin, pose->joints[joint].origin));
        const Vec3 from = vec3_unit_or(posed, FORWARD);
        const Affine further = affine_rotation_between(
            from, vec3_unit_or(vec3_sub(chain->points[i + 1], chain->points[i]), from));
        rotation = affine_multiply(&further, &rotation);
        fk_swing(scene, pose->joints, joint, child, &rotation, chain->points[i]);
    }
    fk_swing(scene, pose->joints, chain->joints[links], NONE, &rotation, chain->points[links]);
}

/* The swing of a limb from one direction to another. Dead opposite, any axis would do: the one
 * that a moving point had a moment ago keeps the limb from flipping for one frame. */
static Affine limb_swing(World *world, const Solver *solver, const Pose *pose, Vec3 root, Vec3 from,
                         Vec3 to) {
    if (vec3_dot(from, to) > -1 + 1e-12) {
        return affine_rotation_between(from, to);
    }
    Vec3 earlier = root;
    world_set_time(world, pose->time_s > 1e-3 ? pose->time_s - 1e-3 : pose->time_s + 1e-3);
    constraints_locate(world, pose, solver->actor, &solver->target, &earlier);
    world_set_time(world, pose->time_s);
    const Vec3 axis = vec3_cross(from, vec3_unit_or(vec3_sub(earlier, root), to));
    return vec3_length(axis) > 1e-9 ? affine_rotation(vec3_unit_or(axis, UP), PI)
                                    : affine_rotation_between(from, to);
}

/* The whole limb swings to the target and rolls to its pole; then only its hinge is left to bend.
 */
static Affine solve_two_links(ChainWorkspace *chain, World *world, const Solver *solver,
                              const Pose *pose, Vec3 target) {
    Vec3 *points = chain->points;
    const Vec3 from = vec3_unit_or(vec3_sub(points[2], points[0]),
                                   vec3_unit_or(vec3_sub(points[1], points[0]), FORWARD));
    const Vec3 to = vec3_unit_or(vec3_sub(target, points[0]), from);
    const Affine swing = limb_swing(world, solver, pose, points[0], from, to);
    const Vec3 posed_bend = affine_vector(
        &swing, limb_bend(points[0], points[1], points[2], pose->joints[chain->joints[0]].y));
    Vec3 bend = posed_bend;
    Vec3 pole;
    if (constraints_locate(world, pose, solver->actor, &solver->pole, &pole)) {
        bend = limb_bend(points[0], pole, vec3_add(points[0], to), posed_bend);
    }
    const TwoLinkPose solved = two_link_solve(points[0], target, vec3_add(points[0], bend),
                                              chain->lengths[0], chain->lengths[1]);
    points[1] = solved.middle;
    points[2] = solved.end;
    const Affine roll = affine_rotation(
        to, exact_atan2(vec3_dot(vec3_cross(posed_bend, bend), to), vec3_dot(posed_bend, bend)));
    return affine_multiply(&roll, &swing);
}

static void aim(const Scene *scene, const Solver *solver, Vec3 target, Pose *pose) {
    const Affine *frame = &pose->joints[solver->joint];
    const Vec3 from = vec3_unit_or(frame->x, FORWARD);
    const Vec3 to = vec3_unit_or(vec3_sub(target, frame->origin), from);
    const Vec3 normal = vec3_cross(from, to);
    const double angle = exact_atan2(vec3_length(normal), vec3_dot(from, to));
    const Vec3 axis =
        vec3_length(normal) > 1e-12 ? vec3_unit_or(normal, UP) : vec3_perpendicular(from);
    const Affine rotation = affine_rotation(axis, lesser(angle, radians(solver->limit_deg)));
    fk_swing(scene, pose->joints, solver->joint, NONE, &rotation, frame->origin);
}

void constraints_solve(ChainWorkspace *chain, World *world, const Solver *solver, Pose *pose) {
    Vec3 target;
    if (!constraints_locate(world, pose, solver->actor, &solver->target, &target)) {
        return;
    }
    if (solver->kind == SOLVER_AIM) {
        aim(world->scene, solver, target, pose);
        return;
    }
    gather_chain(chain, world->scene, solver, pose);
    Affine rotation = affine_identity();
    if (solver->kind == SOLVER_TWO_LINK) {
        rotation = solve_two_links(chain, world, solver, pose, target);
    } else {
        fabrik_solve(chain->points, chain->lengths, (size_t)solver->links, target);
    }
    lay_chain(chain, world->scene, solver->links, rotation, pose);
    if (vec3_distance(chain->points[solver->links], target) > NOTICEABLE_MISS_M) {
        world_warn(world, solver->actor, WARN_REACH, pose->time_s,
                   "cannot reach the target of an ik", "the limb comes as near as it can");
    }
}

/* A head turns and then nods, so it never tilts. It gives up on what is right behind it, where it
 * would else snap from one shoulder to the other. */
void constraints_gaze(World *world, int32_t index, Pose *pose) {
    const Scene *scene = world->scene;
    const Actor *actor = &scene->actors.items[index];
    Vec3 target;
    if (actor->gaze_joint == NONE ||
        !constraints_locate(world, pose, index, &actor->look_at, &target)) {
        return;
    }
    const Affine *head = &pose->joints[actor->gaze_joint];
    const Vec3 ahead = vec3_unit_or(head->x, FORWARD);
    const Vec3 up = vec3_unit_or(vec3_across(head->y, ahead), vec3_perpendicular(ahead));
    const Vec3 right = vec3_cross(ahead, up);
    const Vec3 sight = vec3_sub(target, head->origin);
    const Vec2 level = {vec3_dot(sight, ahead), vec3_dot(sight, right)};
    const double turn = heading_of(level);
    const double nod = exact_atan2(vec3_dot(sight, up), vec2_length(level));

    const double limit = radians(actor->gaze_limit_deg);
    const double angle = sqrt(turn * turn + nod * nod);
    double share = angle > limit ? limit / angle : 1;
    if (limit < PI) {
        share *= 1 - smoothstep(mix(limit, PI, 0.55), PI, fabs(turn));
    }
    const int32_t owner = constraints_owner(scene, &actor->look_at);
    const double since_s = owner == NONE ? 0 : scene->actors.items[owner].appear_s;
    if (since_s > actor->appear_s) {
        share *= smoothstep(0, GLANCE_S, pose->time_s - since_s);
    }
    const Affine turning = affine_rotation(up, share * turn);
    const Affine nodding = affine_rotation(right, share * nod);
    const Affine rotation = affine_multiply(&turning, &nodding);
    fk_swing(scene, pose->joints, actor->gaze_joint, NONE, &rotation, head->origin);
}
