/* Each joint is a mass on a damped spring to its posed place. With e for its offset from there, and
 * w for that place's velocity,
 *
 *     e'' + 2 z f e' + f^2 e = -2 z f w
 *
 * Within a step w is constant, so e swings about -2 z w / f in closed form, at any timestep. The
 * last joint has the frequency that the scene gives. Those nearer the top are stiffer in
 * proportion, so a wave runs down the chain, and no joint drives another: the chain cannot whip
 * itself up, and at a damping of 1 nothing overshoots.
 *
 * The actor's own travel is taken out of w, or a tail would stream out for as long as it walks.
 * Each bone then tilts by the difference of its ends' offsets across it, and keeps its length. */
#include "sim/solvers/spring_chain.h"

/* How a step carries an offset and its rate on. */
typedef struct {
    double offset_by_offset, offset_by_rate, rate_by_offset, rate_by_rate;
    double lag_s;
} Oscillator;

struct SpringJoint {
    Oscillator oscillator;
    Vec3 posed, velocity; /* at the latest step */
    Vec3 before, after;   /* its offsets at the latest two */
    int64_t next_step;
};

/* So that a joint which sits on the top one is stiff, and not infinitely so. */
static const double LEAST_SHARE = 1e-3;

bool spring_chain_init(SolverMemory *memory, Arena *arena, const Solver *solver) {
    memory->springs = arena_alloc(arena, (size_t)solver->links + 1, sizeof *memory->springs);
    return memory->springs != NULL;
}

/* `even` and `odd` are the decay times the cosine, and times the sine over the damped frequency.
 * Past a damping of 1 they are hyperbolic. */
static Oscillator oscillator_of(double frequency, double damping, double timestep_s) {
    const double decay = damping * frequency;
    const double damped = frequency * sqrt(fabs(1 - damping * damping));
    double even = exact_exp(-decay * timestep_s);
    double odd = even * timestep_s;
    if (damped * timestep_s > 1e-6 && damping < 1) {
        const SinCos phase = exact_sincos(damped * timestep_s);
        odd = even * phase.sin / damped;
        even *= phase.cos;
    } else if (damped * timestep_s > 1e-6) {
        const double slow = exact_exp((damped - decay) * timestep_s);
        const double fast = exact_exp((-damped - decay) * timestep_s);
        even = (slow + fast) / 2;
        odd = (slow - fast) / (2 * damped);
    }
    return (Oscillator){even + decay * odd, odd, -frequency * frequency * odd, even - decay * odd,
                        2 * damping / frequency};
}

/* The top joint's entry follows the actor's frame instead. */
static void start(const SolverJob *job, const Solver *solver, SpringJoint *springs) {
    const ChainWorkspace *chain = &job->chain;
    double length = 0;
    for (int32_t i = 0; i < solver->links; i++) {
        length += chain->lengths[i];
    }
    double along = 0;
    springs[0] = (SpringJoint){.posed = job->pose->actors[solver->actor].origin};
    for (int32_t i = 1; i <= solver->links; i++) {
        along += chain->lengths[i - 1];
        const double share = length > 0 ? greater(along / length, LEAST_SHARE) : 1;
        springs[i] =
            (SpringJoint){.oscillator = oscillator_of(2 * PI * solver->frequency_hz / share,
                                                      solver->damping, job->moment.timestep_s),
                          .posed = chain->points[i]};
    }
}

static void step_joint(SpringJoint *joint, Vec3 posed, Vec3 travel, double timestep_s) {
    const Oscillator *swing = &joint->oscillator;
    const Vec3 posed_velocity = vec3_scale(vec3_sub(posed, joint->posed), 1 / timestep_s);
    const Vec3 centre = vec3_scale(vec3_sub(travel, posed_velocity), swing->lag_s);
    const Vec3 offset = vec3_sub(joint->after, centre);
    /* What is already moving when it is first seen gets no kick. */
    const Vec3 rate =
        joint->next_step > 0 ? vec3_sub(joint->velocity, posed_velocity) : (Vec3){0, 0, 0};
    joint->before = joint->after;
    joint->after = vec3_add_scaled(vec3_add_scaled(centre, offset, swing->offset_by_offset), rate,
                                   swing->offset_by_rate);
    joint->velocity = vec3_add_scaled(
        vec3_add_scaled(posed_velocity, offset, swing->rate_by_offset), rate, swing->rate_by_rate);
    joint->posed = posed;
}

static void step(const SolverJob *job, const Solver *solver, SpringJoint *springs) {
    const SolverMoment *moment = &job->moment;
    if (moment->step == 0 || springs[0].next_step != moment->step) {
        start(job, solver, springs);
    } else {
        const Vec3 origin = job->pose->actors[solver->actor].origin;
        const Vec3 travel = vec3_scale(vec3_sub(origin, springs[0].posed),
                                       job->root_state->speed != 0 ? 1 / moment->timestep_s : 0);
        springs[0].posed = origin;
        for (int32_t i = 1; i <= solver->links; i++) {
            step_joint(&springs[i], job->chain.points[i], travel, moment->timestep_s);
            springs[i].next_step = moment->step + 1;
        }
    }
    springs[0].next_step = moment->step + 1;
}

void spring_chain_solve(SolverJob *job, const Solver *solver, SolverMemory *memory, double weight) {
    SpringJoint *springs = memory->springs;
    Vec3 *points = job->chain.points;
    job_gather_chain(job, solver);
    if (job->moment.is_stepping) {
        step(job, solver, springs);
        memory->needs_steps = true;
    }
    if (springs[0].next_step <= job->moment.step) {
        return;
    }
    Vec3 posed = points[0];
    Vec3 offset = {0, 0, 0};
    for (int32_t i = 1; i <= solver->links; i++) {
        const Vec3 bone = vec3_sub(points[i], posed);
        const Vec3 along = vec3_unit_or(bone, (Vec3){0, 0, 0});
        const Vec3 next = vec3_mix(springs[i].before, springs[i].after, job->moment.share);
        const Vec3 tilted =
            vec3_add_scaled(bone, vec3_across(vec3_sub(next, offset), along), weight);
        posed = points[i];
        offset = next;
        points[i] =
            vec3_add_scaled(points[i - 1], vec3_unit_or(tilted, along), job->chain.lengths[i - 1]);
    }
    job_lay_chain(job, solver->links, affine_identity());
}
