#include "sim/solvers/aim.h"

#include "sim/rig/constraints.h"

static const Vec3 FORWARD = {1, 0, 0};

/* A head takes this long to turn to something that has just appeared. */
static const double GLANCE_S = 0.5;

/* It starts to give up this share of the way from its limit to straight behind. */
static const double GIVES_UP_AT = 0.55;

/* A target that is higher or lower than the first is watched from step to step. Beyond the second
 * it can go round faster than a head should; so can one behind a head that turns past the third. */
static const double STEEP_NOD_DEG = 45;
static const double OVERHEAD_DEG = 60;
static const double WIDE_TURN_DEG = 135;

void aim_solve(SolverJob *job, const Solver *solver, SolverMemory *memory, double weight) {
    Vec3 target;
    if (!job_locate(job, solver->actor, &solver->target, &target)) {
        return;
    }
    const Affine frame = subtree_moves_read(&job->moves, solver->joint);
    const Vec3 from = vec3_unit_or(frame.x, FORWARD);
    JointSwing swing = {.joint = &frame,
                        .from = from,
                        .to = vec3_unit_or(vec3_sub(target, frame.origin), from),
                        .limit = radians(solver->limit_deg),
                        .weight = weight};
    swing.to = job_swing_direction(job, memory, &swing);
    Affine rotation = affine_rotation_between(from, swing.to);
    const double roll = job_swing_roll(job, memory, &memory->swing, &swing);
    if (roll != 0) {
        const Affine rolling = affine_rotation(swing.to, roll);
        rotation = affine_multiply(&rolling, &rotation);
    }
    subtree_moves_swing(&job->moves, solver->joint, NONE, &rotation, frame.origin);
}

/* The turn and the nod, as x and y, for a sight in the head's axes. It gives up on what is right
 * behind it, where it would else swing from one shoulder to the other. */
static TurnGoal gaze_goal(Vec3 sight, double limit, double weight, bool *needs_steps) {
    const Vec2 level = map_point(sight);
    const double turn = heading_of(level);
    const double nod = exact_atan2(sight.y, vec2_length(level));
    const double angle = sqrt(turn * turn + nod * nod);
    double share = 1;
    if (limit < PI) {
        share = angle > limit ? limit / angle : 1;
        share *= 1 - smoothstep(mix(limit, PI, GIVES_UP_AT), PI, fabs(turn));
    }
    const bool turns_far = limit > radians(WIDE_TURN_DEG) && fabs(turn) > PI / 2;
    *needs_steps = fabs(nod) > radians(STEEP_NOD_DEG) || turns_far;
    return (TurnGoal){.turn = {share * turn, share * nod, 0},
                      .sight = vec3_unit_or(sight, FORWARD),
                      .ahead = FORWARD,
                      .may_jump = fabs(nod) > radians(OVERHEAD_DEG) || turns_far,
                      .wraps = limit >= PI && weight >= 1};
}

static double gaze_weight(const SolverJob *job, const Actor *actor, const Gaze *gaze) {
    const Scene *scene = job->world->scene;
    const double time_s = job->pose->time_s;
    const double weight = timing_weight(&gaze->timing, job->world->values, time_s);
    const int32_t owner = constraints_owner(scene, &gaze->target);
    const double since_s = owner == NONE ? 0 : scene->actors.items[owner].appear_s;
    return since_s > actor->appear_s ? weight * smoothstep(0, GLANCE_S, time_s - since_s) : weight;
}

/* A head turns and then nods, so it never tilts. Each gaze blends over those before it. */
bool gaze_solve(SolverJob *job, int32_t index, TurnMemory *memories) {
    const Scene *scene = job->world->scene;
    const Actor *actor = &scene->actors.items[index];
    const Affine *facing = job->world->rigs[index].gaze_axes;
    const Affine *posed = &job->pose->joints[actor->gaze_joint];
    const Affine head = facing != NULL ? affine_multiply(posed, facing) : *posed;
    const Affine axes = unit_axes(&head);
    Vec3 angles = {0, 0, 0};
    bool looks = false;
    bool needs_steps = false;
    for (int32_t i = actor->gazes.first; i < actor->gazes.first + actor->gazes.count; i++) {
        const Gaze *gaze = &scene->gazes.items[i];
        const double weight = gaze_weight(job, actor, gaze);
        Vec3 target;
        if (weight <= 0 || !job_locate(job, index, &gaze->target, &target)) {
            continue;
        }
        bool is_watched = false;
        const TurnGoal goal =
            gaze_goal(affine_transposed_vector(&axes, vec3_sub(target, head.origin)),
                      radians(actor->gaze_limit_deg), weight, &is_watched);
        angles = vec3_mix(angles, turn_follow(&memories[i], &job->moment, &goal), weight);
        needs_steps |= is_watched || turn_is_lagging(&memories[i], &job->moment);
        looks = true;
    }
    if (looks) {
        const Affine turning = affine_rotation(axes.y, angles.x);
        const Affine nodding = affine_rotation(axes.z, angles.y);
        const Affine rotation = affine_multiply(&turning, &nodding);
        fk_swing(scene, job->pose->joints, actor->gaze_joint, NONE, &rotation, head.origin);
    }
    return needs_steps;
}
