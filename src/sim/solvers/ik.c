#include "sim/solvers/ik.h"

#include "kin/bend_limit.h"
#include "kin/fabrik.h"
#include "kin/two_link.h"
#include "sim/model/link_chain.h"

static const Vec3 FORWARD = {1, 0, 0};
static const Vec3 UP = {0, 1, 0};

/* A miss that no picture shows deserves no warning. */
static const double NOTICEABLE_MISS_M = 1e-3;

/* A limb within the first angle of its pole's line is stepped. Within the second its middle joint
 * can go round faster than its target does. These are cosines. */
static const double NEAR_POLE = 0.7;
static const double AT_POLE = 0.94;

/* A target nearer to the top joint than this share of the reach goes round it quickly. */
static const double CLOSE_SHARE = 0.3;
static const double FLIP_SPEED = 15; /* radians a second */

typedef struct {
    Affine top;    /* the first joint's posed frame */
    Vec3 from, to; /* unit vectors from there: to the posed end, and to the goal */
    Vec3 goal;
    double reach, weight;
} Reaching;

static Vec3 bone_above(const Scene *scene, const Affine *joints, int32_t joint) {
    const int32_t parent = scene->joints.items[joint].parent;
    const Vec3 none = {0, 0, 0};
    return parent == NONE
               ? none
               : vec3_unit_or(vec3_sub(joints[joint].origin, joints[parent].origin), none);
}

bool ik_limits_top(const Scene *scene, const Solver *solver, const Affine *joints_at_rest) {
    if (solver->links == 0 || radians(solver->limit_deg) >= PI) {
        return false;
    }
    int32_t second = solver->joint;
    for (int32_t i = 1; i < solver->links; i++) {
        second = scene->joints.items[second].parent;
    }
    const Vec3 above = bone_above(scene, joints_at_rest, scene->joints.items[second].parent);
    const double cosine = vec3_dot(above, bone_above(scene, joints_at_rest, second));
    return vec3_length(above) > 0 && cosine >= exact_sincos_deg(solver->limit_deg).cos - 1e-9;
}

/* Below full weight, the end goes that share of the way along an arc about the top joint. */
static Reaching plan_reach(const SolverJob *job, const Solver *solver, SolverMemory *memory,
                           Vec3 target, double weight) {
    const Vec3 *points = job->chain.points;
    const Vec3 chord = vec3_sub(points[solver->links], points[0]);
    Reaching reaching = {
        .top = job->pose->joints[job->chain.joints[0]], .goal = target, .weight = weight};
    for (int32_t i = 0; i < solver->links; i++) {
        reaching.reach += job->chain.lengths[i];
    }
    const Vec3 first_bone = vec3_unit_or(vec3_sub(points[1], points[0]), FORWARD);
    reaching.from = vec3_unit_or(chord, solver->kind == SOLVER_TWO_LINK ? first_bone : FORWARD);
    const JointSwing swing = {.joint = &reaching.top,
                              .from = reaching.from,
                              .to = vec3_unit_or(vec3_sub(target, points[0]), reaching.from),
                              .limit = PI,
                              .weight = weight,
                              .keeps_to_front = memory->limits_top};
    reaching.to = job_swing_direction(job, memory, &swing);
    if (weight < 1 || vec3_distance(reaching.to, swing.to) > 0) {
        const double wanted = lesser(vec3_distance(target, points[0]), reaching.reach);
        reaching.goal =
            vec3_add_scaled(points[0], reaching.to, mix(vec3_length(chord), wanted, weight));
    }
    return reaching;
}

/* The swing of a limb from one direction to another. Dead opposite, any axis would do, so it takes
 * the one that a moving point had a moment ago, or will have at the very start. */
static Affine limb_swing(SolverJob *job, const Solver *solver, const Reaching *reaching) {
    if (vec3_dot(reaching->from, reaching->to) > -1 + 1e-12) {
        return affine_rotation_between(reaching->from, reaching->to);
    }
    const double time_s = job->pose->time_s;
    const Vec3 root = reaching->top.origin;
    Vec3 earlier = root;
    world_set_time(job->world, time_s > 1e-3 ? time_s - 1e-3 : time_s + 1e-3);
    job_locate(job, solver->actor, &solver->target, &earlier);
    world_set_time(job->world, time_s);
    const Vec3 axis =
        vec3_cross(reaching->from, vec3_unit_or(vec3_sub(earlier, root), reaching->to));
    return vec3_length(axis) > 1e-9 ? affine_rotation(vec3_unit_or(axis, UP), PI)
                                    : affine_rotation_between(reaching->from, reaching->to);
}

/* With no pole, a limb has to roll over to leave its far side by another way than it came, and it
 * flips when its target brushes past its top joint. A pole decides both. */
static void advise_pole(const SolverJob *job, const Solver *solver, const RollMemory *before,
                        const RollMemory *after) {
    const bool flips =
        before->next_step == job->moment.step && job->moment.step > 0 &&
        vec3_distance(before->after, after->after) > FLIP_SPEED * job->moment.timestep_s;
    if (flips || after->unwound > PI / 2) {
        world_warn_at(job->world, solver->place, solver->actor, WARN_POLE, job->pose->time_s,
                      "has to flip a limb over to follow the target of this ik",
                      "give the ik a 'pole', off to the side that the middle joint should keep to");
    }
}

/* `pole` is a unit vector from the top joint, or NULL. */
static double held_roll(const SolverJob *job, const Solver *solver, SolverMemory *memory,
                        const Reaching *reaching, Vec3 bend, const Vec3 *pole) {
    RollMemory *roll = &memory->swing.roll;
    const double along_pole = pole != NULL ? fabs(vec3_dot(*pole, reaching->to)) : 0;
    const bool is_close =
        vec3_distance(reaching->goal, reaching->top.origin) < CLOSE_SHARE * reaching->reach;
    const bool is_near = pole != NULL
                             ? along_pole > NEAR_POLE || reaching->weight < 1
                             : swing_is_wide(vec3_dot(reaching->from, reaching->to)) || is_close;
    if (!is_near && !roll_is_held(roll, &job->moment)) {
        return 0;
    }
    const Affine axes = unit_axes(&reaching->top);
    RollGoal goal = swing_roll_goal(affine_transposed_vector(&axes, reaching->from),
                                    affine_transposed_vector(&axes, reaching->to),
                                    affine_transposed_vector(&axes, bend), reaching->weight);
    if (pole != NULL) {
        goal.guide = affine_transposed_vector(&axes, *pole);
        goal.freedom = 1;
        goal.may_jump = along_pole > AT_POLE || reaching->weight < 1;
    }
    const RollMemory before = *roll;
    const double angle = roll_follow(roll, &job->moment, &goal);
    if (job->moment.is_stepping) {
        memory->needs_steps = true;
        if (pole == NULL) {
            advise_pole(job, solver, &before, roll);
        }
    }
    return angle;
}

static Vec3 rolled(Vec3 vector, Vec3 axis, double angle) {
    const Affine rotation = affine_rotation(axis, angle);
    return angle != 0 ? affine_vector(&rotation, vector) : vector;
}

/* The law of cosines gives the least distance that a limit leaves between the two ends. */
static Vec3 goal_within_limit(const SolverJob *job, const Solver *solver,
                              const Reaching *reaching) {
    const double upper = job->chain.lengths[0];
    const double lower = job->chain.lengths[1];
    const double cosine = exact_sincos_deg(solver->limit_deg).cos;
    const double least =
        sqrt(greater(upper * upper + lower * lower + 2 * upper * lower * cosine, 0));
    return cosine > -1 && vec3_distance(reaching->goal, reaching->top.origin) < least
               ? vec3_add_scaled(reaching->top.origin, reaching->to, least)
               : reaching->goal;
}

/* The whole limb swings to the goal and rolls to its pole; then only its hinge is left to bend. */
static Affine solve_two_links(SolverJob *job, const Solver *solver, SolverMemory *memory,
                              const Reaching *reaching) {
    Vec3 *points = job->chain.points;
    const Vec3 to = reaching->to;
    const Affine swing = limb_swing(job, solver, reaching);
    const Vec3 posed_bend =
        affine_vector(&swing, limb_bend(points[0], points[1], points[2], reaching->top.y));
    Vec3 bend = posed_bend;
    Vec3 pole;
    const bool has_pole = job_locate(job, solver->actor, &solver->pole, &pole);
    if (has_pole) {
        bend = limb_bend(points[0], pole, vec3_add(points[0], to), posed_bend);
        pole = vec3_unit_or(vec3_sub(pole, points[0]), bend);
        if (reaching->weight < 1) {
            bend = rolled(posed_bend, to, reaching->weight * angle_about(to, posed_bend, bend));
        }
    }
    bend =
        rolled(bend, to, held_roll(job, solver, memory, reaching, bend, has_pole ? &pole : NULL));
    const TwoLinkPose solved =
        two_link_solve(points[0], goal_within_limit(job, solver, reaching),
                       vec3_add(points[0], bend), job->chain.lengths[0], job->chain.lengths[1]);
    points[1] = solved.middle;
    points[2] = solved.end;
    const Affine roll = affine_rotation(to, angle_about(to, posed_bend, bend));
    return affine_multiply(&roll, &swing);
}

static void solve_many_links(SolverJob *job, const Solver *solver, SolverMemory *memory,
                             const Reaching *reaching) {
    Vec3 *points = job->chain.points;
    fabrik_solve(points, job->chain.lengths, (size_t)solver->links, reaching->goal);
    const JointSwing swing = {.joint = &reaching->top,
                              .from = reaching->from,
                              .to = reaching->to,
                              .weight = reaching->weight};
    const double roll = job_swing_roll(job, memory, &memory->swing, &swing);
    const Affine rolling = affine_rotation(reaching->to, roll);
    for (int32_t i = 1; roll != 0 && i <= solver->links; i++) {
        points[i] = vec3_add(points[0], affine_vector(&rolling, vec3_sub(points[i], points[0])));
    }
}

/* The roll that the first bone of a chain hands on to the rest. */
static Affine first_bone_roll(const SolverJob *job, SolverMemory *memory,
                              const Reaching *reaching) {
    const Vec3 *points = job->chain.points;
    const Vec3 posed = job->pose->joints[job->chain.joints[1]].origin;
    const Vec3 from = vec3_unit_or(vec3_sub(posed, points[0]), FORWARD);
    const JointSwing swing = {.joint = &reaching->top,
                              .from = from,
                              .to = vec3_unit_or(vec3_sub(points[1], points[0]), from),
                              .weight = reaching->weight};
    const double roll = job_swing_roll(job, memory, &memory->first_bone, &swing);
    return roll != 0 ? affine_rotation(from, roll) : affine_identity();
}

/* The limit closes in with the weight, so that a pose beyond it is not snapped at the start. */
static void limit_bends(SolverJob *job, const Solver *solver, const SolverMemory *memory,
                        const Reaching *reaching) {
    const Scene *scene = job->world->scene;
    const int32_t top = job->chain.joints[0];
    BendLimit limit = {.angle_rad = mix(PI, radians(solver->limit_deg), reaching->weight)};
    if (memory->limits_top) {
        subtree_moves_read(&job->moves, scene->joints.items[top].parent);
        limit.above = bone_above(scene, job->pose->joints, top);
    }
    bend_limit_solve(job->chain.points, job->chain.lengths, (size_t)solver->links, reaching->goal,
                     limit);
}

/* A robot's limb has the joints and limits that its file gives it. */
static void reach_with_robot(SolverJob *job, const Solver *solver, Vec3 target, double weight) {
    const Scene *scene = job->world->scene;
    const int32_t links = solver->kind == SOLVER_TWO_LINK ? 0 : solver->links;
    const LinkGoal goal = {.top = link_chain_base(scene, solver->joint, links),
                           .end = solver->joint,
                           .target = target,
                           .knee = NONE,
                           .weight = weight};
    subtree_moves_flush(&job->moves);
    const double miss = link_chain_reach(scene, &goal, job->pose->joints);
    if (!job->moment.is_stepping && weight >= 1 && miss > NOTICEABLE_MISS_M) {
        world_warn_at(job->world, solver->place, solver->actor, WARN_REACH, job->pose->time_s,
                      "cannot reach the target of an ik", "it comes as near as its joints allow");
    }
}

void ik_solve(SolverJob *job, const Solver *solver, SolverMemory *memory, double weight) {
    Vec3 target;
    if (!job_locate(job, solver->actor, &solver->target, &target)) {
        return;
    }
    if (link_chain_moves(job->world->scene, solver->joint)) {
        reach_with_robot(job, solver, target, weight);
        return;
    }
    job_gather_chain(job, solver);
    const Reaching reaching = plan_reach(job, solver, memory, target, weight);
    const bool is_limited = radians(solver->limit_deg) < PI;
    Affine rotation;
    if (solver->kind == SOLVER_TWO_LINK) {
        rotation = solve_two_links(job, solver, memory, &reaching);
        if (memory->limits_top) {
            limit_bends(job, solver, memory, &reaching);
        }
    } else {
        solve_many_links(job, solver, memory, &reaching);
        if (is_limited) {
            limit_bends(job, solver, memory, &reaching);
        }
        rotation = first_bone_roll(job, memory, &reaching);
    }
    job_lay_chain(job, solver->links, rotation);
    if (!job->moment.is_stepping && weight >= 1 &&
        vec3_distance(job->chain.points[solver->links], target) > NOTICEABLE_MISS_M) {
        world_warn_at(job->world, solver->place, solver->actor, WARN_REACH, job->pose->time_s,
                      "cannot reach the target of an ik",
                      is_limited ? "the limb comes as near as its length and its 'limit' allow"
                                 : "the limb comes as near as it can");
    }
}
