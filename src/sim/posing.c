#include "sim/posing.h"

#include "sim/rig/constraints.h"
#include "sim/solvers/aim.h"
#include "sim/solvers/holds.h"
#include "sim/solvers/ik.h"
#include "sim/solvers/spring_chain.h"

/* How often a solver that is far from any flip is looked at, to see whether it has come near. */
static const double WATCH_INTERVAL_S = 0.1;

typedef struct {
    int32_t first_solver; /* or NONE */
    bool is_due;          /* it must be posed at the next step */
    bool is_wanted;       /* in the pose of a step */
    bool is_solved;       /* in the pose at hand */
} ActorState;

struct Posing {
    const Traffic *traffic;
    Figure *figures;
    SolverJob job;
    ActorState *actors;
    SolverMemory *memories;
    int32_t *next_solvers; /* of the same actor, or NONE */
    TurnMemory *gazes;
    Holds holds;
    int32_t *stack; /* of actors */
    Pose scratch;   /* with only what posing_run sets */
};

bool posing_remembers(const Scene *scene) {
    return scene->solvers.count + scene->gazes.count + scene->holds.count > 0;
}

static bool allocate(Posing *posing, Arena *arena, const Scene *scene) {
    size_t longest = 0;
    for (size_t i = 0; i < scene->solvers.count; i++) {
        const size_t links = (size_t)scene->solvers.items[i].links;
        longest = links > longest ? links : longest;
    }
    const size_t actors = scene->actors.count;
    const size_t joints = posing_remembers(scene) ? scene->joints.count : 0;
    ChainWorkspace *chain = &posing->job.chain;
    Pose *scratch = &posing->scratch;
    const void *const blocks[] = {
        chain->joints = arena_alloc(arena, longest + 1, sizeof *chain->joints),
        chain->points = arena_alloc(arena, longest + 1, sizeof *chain->points),
        chain->lengths = arena_alloc(arena, longest + 1, sizeof *chain->lengths),
        posing->actors = arena_alloc(arena, actors, sizeof *posing->actors),
        posing->memories = arena_alloc(arena, scene->solvers.count, sizeof *posing->memories),
        posing->next_solvers = arena_alloc(arena, scene->solvers.count, sizeof(int32_t)),
        posing->gazes = arena_alloc(arena, scene->gazes.count, sizeof *posing->gazes),
        posing->stack = arena_alloc(arena, actors, sizeof *posing->stack),
        scratch->exists = arena_alloc(arena, actors, sizeof *scratch->exists),
        scratch->actors = arena_alloc(arena, actors, sizeof *scratch->actors),
        scratch->joints = arena_alloc(arena, joints, sizeof *scratch->joints),
        scratch->morph_weights = arena_alloc(arena, scene->morph_count, sizeof(double)),
        scratch->contacts = arena_alloc(arena, joints, sizeof *scratch->contacts)};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        if (blocks[i] == NULL) {
            return false;
        }
    }
    return subtree_moves_init(&posing->job.moves, arena, scene) &&
           holds_init(&posing->holds, arena, scene);
}

Posing *posing_create(World *world, const Traffic *traffic, Figure *figures, const Pose *rest) {
    const Scene *scene = world->scene;
    Posing *posing = arena_alloc(&world->arena, 1, sizeof *posing);
    if (posing == NULL || !allocate(posing, &world->arena, scene)) {
        return NULL;
    }
    posing->traffic = traffic;
    posing->figures = figures;
    posing->job.world = world;
    for (size_t i = 0; i < scene->actors.count; i++) {
        posing->actors[i].first_solver = NONE;
    }
    for (int32_t i = (int32_t)scene->solvers.count - 1; i >= 0; i--) {
        const Solver *solver = &scene->solvers.items[i];
        posing->next_solvers[i] = posing->actors[solver->actor].first_solver;
        posing->actors[solver->actor].first_solver = i;
        posing->memories[i].limits_top = ik_limits_top(scene, solver, rest->joints);
        if (solver->kind == SOLVER_SPRING &&
            !spring_chain_init(&posing->memories[i], &world->arena, solver)) {
            return NULL;
        }
    }
    return posing;
}

static bool enter_unsolved(Posing *posing, int32_t actor) {
    SolverJob *job = &posing->job;
    if (!job->pose->exists[actor] || posing->actors[actor].is_solved) {
        return false;
    }
    job->root_state = &posing->figures[actor].shown;
    world_enter(job->world, actor, job->root_state);
    return true;
}

static void solve(Posing *posing, int32_t index) {
    SolverJob *job = &posing->job;
    const Solver *solver = &job->world->scene->solvers.items[index];
    SolverMemory *memory = &posing->memories[index];
    if (!enter_unsolved(posing, solver->actor)) {
        return;
    }
    const double weight = timing_weight(&solver->timing, job->world->values, job->pose->time_s);
    if (weight <= 0) {
        return;
    }
    memory->needs_steps = false;
    switch (solver->kind) {
    case SOLVER_TWO_LINK:
    case SOLVER_FABRIK:
        ik_solve(job, solver, memory, weight);
        break;
    case SOLVER_AIM:
        aim_solve(job, solver, memory, weight);
        break;
    case SOLVER_SPRING:
        spring_chain_solve(job, solver, memory, weight);
        break;
    }
    posing->actors[solver->actor].is_due |= memory->needs_steps;
}

static void turn_head(Posing *posing, int32_t actor) {
    SolverJob *job = &posing->job;
    if (job->world->scene->actors.items[actor].gazes.count > 0 && enter_unsolved(posing, actor)) {
        const bool needs_steps = gaze_solve(job, actor, posing->gazes);
        posing->actors[actor].is_due |= needs_steps && job->moment.is_stepping;
    }
}

static void solve_holder(Posing *posing, int32_t actor) {
    if (posing->actors[actor].is_solved) {
        return;
    }
    for (int32_t i = posing->actors[actor].first_solver; i != NONE; i = posing->next_solvers[i]) {
        solve(posing, i);
    }
    subtree_moves_flush(&posing->job.moves);
    turn_head(posing, actor);
    posing->actors[actor].is_solved = true;
}

/* A holder may itself be held, so the outermost goes first. The loader has refused any circle. */
static void carry(Posing *posing, int32_t actor) {
    Pose *pose = posing->job.pose;
    size_t depth = 0;
    const Hold *hold = NULL;
    while (!posing->actors[actor].is_solved && pose->exists[actor] &&
           (hold = holds_carrier(&posing->holds, actor, pose->time_s)) != NULL) {
        posing->stack[depth++] = actor;
        actor = hold->holder;
    }
    while (depth > 0) {
        hold = holds_carrier(&posing->holds, posing->stack[--depth], pose->time_s);
        solve_holder(posing, hold->holder);
        holds_carry(&posing->holds, hold, pose);
    }
}

static void pose_figures(Posing *posing, Instant instant, bool only_wanted, Pose *pose) {
    World *world = posing->job.world;
    const Scene *scene = world->scene;
    const RouteBuffer *route_buffer = &posing->traffic->route_buffer;
    pose->time_s = instant.time_s;
    world_set_time(world, instant.time_s);
    route_buffer_set_clocks(route_buffer, world->values, route_buffer_all_clocks(route_buffer),
                            instant.step, instant.share);
    for (int32_t i = 0; i < (int32_t)scene->actors.count; i++) {
        posing->actors[i].is_solved = false;
        pose->exists[i] = (!only_wanted || posing->actors[i].is_wanted) &&
                          perception_is_present(&posing->traffic->perception, scene, i,
                                                greater(instant.time_s, 0));
        if (pose->exists[i]) {
            figure_pose(&posing->figures[i], world, route_buffer, i, instant, pose);
            holds_put_down(&posing->holds, i, pose);
        }
    }
}

static void run_solvers(Posing *posing, Instant instant, bool is_stepping, Pose *pose) {
    SolverJob *job = &posing->job;
    const Scene *scene = job->world->scene;
    job->pose = pose;
    job->moves.joints = pose->joints;
    job->moment = (SolverMoment){instant.step, instant.share, job->world->timestep_s, is_stepping};
    for (int32_t i = 0; scene->holds.count > 0 && i < (int32_t)scene->actors.count; i++) {
        carry(posing, i);
    }
    for (int32_t i = 0; i < (int32_t)scene->solvers.count; i++) {
        solve(posing, i);
    }
    subtree_moves_flush(&job->moves);
    for (int32_t i = 0; i < (int32_t)scene->actors.count; i++) {
        turn_head(posing, i);
    }
}

void posing_run(Posing *posing, Instant instant, Pose *pose) {
    pose_figures(posing, instant, false, pose);
    run_solvers(posing, instant, false, pose);
}

static void want(Posing *posing, int32_t actor, size_t *depth) {
    if (actor != NONE && !posing->actors[actor].is_wanted) {
        posing->actors[actor].is_wanted = true;
        posing->stack[(*depth)++] = actor;
    }
}

/* An actor's pose needs those of its targets and of its holder. */
static void want_with_needs(Posing *posing, int32_t first, double time_s) {
    const Scene *scene = posing->job.world->scene;
    size_t depth = 0;
    want(posing, first, &depth);
    while (depth > 0) {
        const int32_t actor = posing->stack[--depth];
        const Span gazes = scene->actors.items[actor].gazes;
        const Hold *hold = holds_carrier(&posing->holds, actor, time_s);
        want(posing, hold != NULL ? hold->holder : NONE, &depth);
        for (int32_t i = posing->actors[actor].first_solver; i != NONE;
             i = posing->next_solvers[i]) {
            want(posing, constraints_owner(scene, &scene->solvers.items[i].target), &depth);
            want(posing, constraints_owner(scene, &scene->solvers.items[i].pole), &depth);
        }
        for (int32_t i = gazes.first; i < gazes.first + gazes.count; i++) {
            want(posing, constraints_owner(scene, &scene->gazes.items[i].target), &depth);
        }
    }
}

/* No frame shows this pose, so a value that fails in it is no error. */
static void pose_wanted(Posing *posing, Instant instant, bool is_stepping) {
    World *world = posing->job.world;
    const WorldQuiet quiet = world_quiet_begin(world);
    pose_figures(posing, instant, true, &posing->scratch);
    world->warnings = is_stepping ? quiet.warnings : NULL;
    run_solvers(posing, instant, is_stepping, &posing->scratch);
    world_quiet_end(world, &quiet);
    for (size_t i = 0; i < world->scene->actors.count; i++) {
        posing->actors[i].is_wanted = false;
    }
}

/* A solver is due as it starts, so that a spring misses none of its motion. */
static bool has_just_started(const Posing *posing, int32_t actor, double time_s) {
    const World *world = posing->job.world;
    for (int32_t i = posing->actors[actor].first_solver; i != NONE; i = posing->next_solvers[i]) {
        const double from_s = greater(world->scene->solvers.items[i].timing.from_s,
                                      world->scene->actors.items[actor].appear_s);
        if (time_s >= from_s - SAME_TIME_S && time_s < from_s + 2 * world->timestep_s) {
            return true;
        }
    }
    return false;
}

static void step_memories(Posing *posing, int64_t step, double time_s) {
    const World *world = posing->job.world;
    const Scene *scene = world->scene;
    const bool watches = step % world_steps_in(world, WATCH_INTERVAL_S) == 0;
    bool wants_any = false;
    for (int32_t i = 0; i < (int32_t)scene->actors.count; i++) {
        ActorState *state = &posing->actors[i];
        const bool has_solvers =
            state->first_solver != NONE || scene->actors.items[i].gazes.count > 0;
        if (has_solvers && (state->is_due || watches || has_just_started(posing, i, time_s))) {
            want_with_needs(posing, i, time_s);
            wants_any = true;
        }
        state->is_due = false;
    }
    if (wants_any) {
        pose_wanted(posing, (Instant){step, 1, time_s}, true);
    }
}

void posing_step(Posing *posing, int64_t step) {
    const World *world = posing->job.world;
    const double time_s = world_time(world, step);
    if (!posing_remembers(world->scene)) {
        return;
    }
    step_memories(posing, step, time_s);
    for (const HoldEvent *event = NULL;
         (event = holds_next_event(&posing->holds, time_s)) != NULL;) {
        const Hold *hold = &world->scene->holds.items[event->hold];
        const double share = clamp(1 - (time_s - event->time_s) / world->timestep_s, 0, 1);
        want_with_needs(posing, hold->held, event->time_s);
        want_with_needs(posing, hold->holder, event->time_s);
        pose_wanted(posing, (Instant){step, share, event->time_s}, false);
        holds_pass_event(&posing->holds, &posing->scratch);
    }
}
