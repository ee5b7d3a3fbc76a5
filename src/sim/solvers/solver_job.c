#include "sim/solvers/solver_job.h"

#include "sim/rig/constraints.h"

static const Vec3 FORWARD = {1, 0, 0};
static const Vec3 UP = {0, 1, 0};

/* Beyond 150 degrees, the way round to a target can change much faster than the target moves. */
static const double BEHIND_COSINE = -0.866;

bool job_locate(SolverJob *job, int32_t actor, const Target *target, Vec3 *found) {
    const int32_t joint = constraints_joint(job->world, target);
    if (joint != NONE) {
        subtree_moves_read(&job->moves, joint);
    }
    return constraints_locate(job->world, job->pose, actor, target, found);
}

void job_gather_chain(SolverJob *job, const Solver *solver) {
    const ChainWorkspace *chain = &job->chain;
    int32_t joint = solver->joint;
    for (int32_t i = solver->links; i >= 0; i--) {
        chain->joints[i] = joint;
        chain->points[i] = subtree_moves_read(&job->moves, joint).origin;
        joint = job->world->scene->joints.items[joint].parent;
    }
    for (int32_t i = 0; i < solver->links; i++) {
        chain->lengths[i] = vec3_distance(chain->points[i], chain->points[i + 1]);
    }
}

/* Each bone takes the turn of the one before and then the shortest one more, so none twists. */
void job_lay_chain(SolverJob *job, int32_t links, Affine rotation) {
    const ChainWorkspace *chain = &job->chain;
    const Affine *joints = job->pose->joints;
    for (int32_t i = 0; i < links; i++) {
        const int32_t joint = chain->joints[i];
        const int32_t child = chain->joints[i + 1];
        const Vec3 posed =
            affine_vector(&rotation, vec3_sub(joints[child].origin, joints[joint].origin));
        const Vec3 from = vec3_unit_or(posed, FORWARD);
        const Affine further = affine_rotation_between(
            from, vec3_unit_or(vec3_sub(chain->points[i + 1], chain->points[i]), from));
        rotation = affine_multiply(&further, &rotation);
        subtree_moves_swing(&job->moves, joint, child, &rotation, chain->points[i]);
    }
    subtree_moves_swing(&job->moves, chain->joints[links], NONE, &rotation, chain->points[links]);
}

Affine unit_axes(const Affine *frame) {
    const Vec3 x = vec3_unit_or(frame->x, FORWARD);
    const Vec3 y = vec3_unit_or(vec3_across(frame->y, x), vec3_perpendicular(x));
    return (Affine){.x = x, .y = y, .z = vec3_cross(x, y)};
}

Vec3 job_swing_direction(const SolverJob *job, SolverMemory *memory, const JointSwing *swing) {
    const double cosine = vec3_dot(swing->from, swing->to);
    const bool falls_short = swing->limit < PI || swing->weight < 1 || swing->keeps_to_front;
    const bool is_lagging = turn_is_lagging(&memory->turn, &job->moment);
    if (!falls_short && !is_lagging) {
        return swing->to;
    }
    const Vec3 normal = vec3_cross(swing->from, swing->to);
    const double angle = exact_atan2(vec3_length(normal), cosine);
    const Vec3 axis =
        vec3_length(normal) > 1e-12 ? vec3_unit_or(normal, UP) : vec3_perpendicular(swing->from);
    Vec3 turn = vec3_scale(axis, lesser(angle, swing->limit));
    if (swing_is_wide(cosine) || is_lagging) {
        const Affine axes = unit_axes(swing->joint);
        const bool is_reached =
            angle <= swing->limit && swing->weight >= 1 && !swing->keeps_to_front;
        const TurnGoal goal = {.turn = affine_transposed_vector(&axes, turn),
                               .sight = affine_transposed_vector(&axes, swing->to),
                               .ahead = affine_transposed_vector(&axes, swing->from),
                               .may_jump = cosine < BEHIND_COSINE && !is_reached};
        turn = affine_vector(&axes, turn_follow(&memory->turn, &job->moment, &goal));
        memory->needs_steps |= job->moment.is_stepping;
    }
    const Affine rotation =
        affine_rotation(vec3_unit_or(turn, axis), swing->weight * vec3_length(turn));
    return affine_vector(&rotation, swing->from);
}

double job_swing_roll(const SolverJob *job, SolverMemory *memory, SwingMemory *remembered,
                      const JointSwing *swing) {
    if (!swing_is_wide(vec3_dot(swing->from, swing->to)) &&
        !roll_is_held(&remembered->roll, &job->moment)) {
        return 0;
    }
    const Affine axes = unit_axes(swing->joint);
    const Vec3 from = affine_transposed_vector(&axes, swing->from);
    const Vec3 to = affine_transposed_vector(&axes, swing->to);
    const Vec3 side = vec3_unit_or(vec3_across(remembered->side, from), vec3_perpendicular(from));
    if (job->moment.is_stepping) {
        remembered->side = side;
        memory->needs_steps = true;
    }
    /* Dead opposite, the swing's axis depends on the space, so it is found in the caller's. */
    const Affine shortest = affine_rotation_between(swing->from, swing->to);
    const Vec3 swung = affine_vector(&shortest, affine_vector(&axes, side));
    const RollGoal goal =
        swing_roll_goal(from, to, affine_transposed_vector(&axes, swung), swing->weight);
    return roll_follow(&remembered->roll, &job->moment, &goal);
}
