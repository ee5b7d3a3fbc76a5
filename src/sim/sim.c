#include "sim/sim.h"

#include "sim/camera/shots.h"
#include "sim/finite.h"
#include "sim/looks.h"
#include "sim/posing.h"
#include "sim/rig/constraints.h"
#include "sim/trails.h"

#include <assert.h>
#include <stdlib.h>

/* A time within this share of a step of a step's own is that step's. */
static const double ON_STEP = 1e-6;

enum {
    /* Each gait takes up to this many steps in a row, while its state is in the cache. */
    LONGEST_BATCH = 8
};

struct Sim {
    const Survey *survey;
    World world;
    Traffic traffic;
    Figure *figures;
    Posing *posing;
    Shots shots;
    Trails trails;
    Pose *scratch; /* for trails, and cameras that follow joints; else NULL */
    int64_t step;  /* the latest */
    int64_t lead;  /* how far the routes run ahead of it */
    int64_t batch; /* the most steps in a row; 1 if anything poses between the frames */
};

static void step_shots(Sim *sim) {
    const bool wants_pose = shots_want_pose(&sim->shots, &sim->world, sim->step);
    if (wants_pose) {
        posing_run(sim->posing, (Instant){sim->step, 1, world_time(&sim->world, sim->step)},
                   sim->scratch);
    }
    shots_step(&sim->shots, &sim->world, &sim->traffic.route_buffer, sim->step,
               wants_pose ? sim->scratch : NULL);
}

/* Takes the steps from sim->step + 1 to the last, which are no more than a batch. */
static void step_to(Sim *sim, int64_t last) {
    World *world = &sim->world;
    const RouteBuffer *route_buffer = &sim->traffic.route_buffer;
    while (route_buffer->head < last + sim->lead) {
        traffic_step(&sim->traffic, world);
        figures_step_spines(world, route_buffer);
    }
    for (size_t i = 0; i < sim->traffic.moving_count; i++) {
        const int32_t actor = sim->traffic.moving[i];
        for (int64_t step = sim->step + 1; step <= last && world->rigs[actor].limb_count > 0;
             step++) {
            locomotion_step(&sim->figures[actor].locomotion, world, step);
        }
    }
    while (sim->step < last) {
        sim->step++;
        route_buffer_set_clocks(route_buffer, world->values, route_buffer_all_clocks(route_buffer),
                                sim->step, 1);
        posing_step(sim->posing, sim->step);
        step_shots(sim);
    }
}

static bool set_up(Sim *sim, const Scene *scene, Diagnostics *warnings) {
    World *world = &sim->world;
    sim->scratch = pose_create(scene);
    if (sim->scratch == NULL || !world_init(world, scene, sim->scratch)) {
        return false;
    }
    world->warnings = warnings;
    world->warmup_steps = sim->survey->warmup_steps;
    world->end_s = survey_time(sim->survey, scene->frame_count - 1);
    if (!shots_init(&sim->shots, world)) {
        return false;
    }
    sim->lead = shots_foresight(&sim->shots, world);
    for (int32_t i = 0; i < (int32_t)scene->actors.count; i++) {
        const int64_t wanted = locomotion_foresight(world, i);
        sim->lead = wanted > sim->lead ? wanted : sim->lead;
    }
    sim->figures = arena_alloc(&world->arena, scene->actors.count, sizeof *sim->figures);
    sim->posing = posing_create(world, &sim->traffic, sim->figures, sim->scratch);
    if (sim->figures == NULL || !traffic_init(&sim->traffic, world, sim->lead + LONGEST_BATCH) ||
        sim->posing == NULL || !trails_init(&sim->trails, world)) {
        return false;
    }
    world->spines =
        spines_create(&world->arena, scene, sim->scratch, sim->traffic.route_buffer.length);
    if (world->spines == NULL) {
        return false;
    }
    figures_step_spines(world, &sim->traffic.route_buffer);
    for (int32_t i = 0; i < (int32_t)scene->actors.count; i++) {
        if (!locomotion_init(&sim->figures[i].locomotion, world, &sim->traffic.route_buffer, i)) {
            return false;
        }
    }
    if (sim->trails.count == 0 && !shots_watch_joints(&sim->shots)) {
        pose_destroy(sim->scratch);
        sim->scratch = NULL;
    }
    sim->batch = sim->scratch != NULL || posing_remembers(scene) ? 1 : LONGEST_BATCH;
    sim->step = -1;
    step_to(sim, 0);
    return true;
}

static Sim *create(const Scene *scene, const Survey *survey, Diagnostics *warnings,
                   Diagnostics *diags) {
    Sim *sim = calloc(1, sizeof *sim);
    if (sim != NULL) {
        sim->survey = survey;
        if (set_up(sim, scene, warnings)) {
            return sim;
        }
    }
    sim_destroy(sim);
    diag_out_of_memory(diags);
    return NULL;
}

Sim *sim_create(const Scene *scene, const Survey *survey, Diagnostics *diags) {
    return create(scene, survey, NULL, diags);
}

Sim *sim_create_rehearsal(const Scene *scene, const Survey *survey, Diagnostics *diags) {
    return create(scene, survey, diags, diags);
}

void sim_destroy(Sim *sim) {
    if (sim != NULL) {
        traffic_free(&sim->traffic);
        world_free(&sim->world);
        pose_destroy(sim->scratch);
        free(sim);
    }
}

static bool enter(Sim *sim, const Pose *pose, int32_t actor) {
    if (pose->exists[actor]) {
        world_enter(&sim->world, actor, &sim->figures[actor].shown);
    }
    return pose->exists[actor];
}

static void step_towards(Sim *sim, int64_t goal) {
    const double time_s = world_time(&sim->world, sim->step);
    if (trails_are_due(&sim->trails, sim->step) && time_s >= 0) {
        posing_run(sim->posing, (Instant){sim->step, 1, time_s}, sim->scratch);
        trails_sample(&sim->trails, sim->world.scene, sim->scratch);
    }
    step_to(sim, goal - sim->step < sim->batch ? goal : sim->step + sim->batch);
}

double sim_next_strides(Sim *sim) {
    World *world = &sim->world;
    const RouteBuffer *route_buffer = &sim->traffic.route_buffer;
    const int32_t actor = world->scene->loop_actor;
    const Gait *gait = &world->scene->actors.items[actor].gait;
    step_towards(sim, sim->step + 1);
    if (!gait_is_keyed(gait)) {
        return sim->figures[actor].locomotion.strides_after;
    }
    route_buffer_set_step(route_buffer, world, actor, sim->step);
    return value_get(world->values, gait->strides);
}

const Shots *sim_shots(const Sim *sim) {
    return &sim->shots;
}

static bool show_target(Sim *sim, int32_t actor, const Target *target, Pose *pose) {
    Vec3 point;
    return !enter(sim, pose, actor) ||
           !constraints_locate(&sim->world, pose, actor, target, &point) ||
           ARRAY_PUSH(&pose->targets, point);
}

static bool show_targets(Sim *sim, Pose *pose) {
    const Scene *scene = sim->world.scene;
    bool fits = true;
    pose->targets.count = 0;
    if (!scene->overlays.targets) {
        return true;
    }
    for (size_t i = 0; fits && i < scene->solvers.count; i++) {
        const Solver *solver = &scene->solvers.items[i];
        fits = !timing_holds(&solver->timing, pose->time_s) ||
               show_target(sim, solver->actor, &solver->target, pose);
    }
    for (int32_t i = 0; fits && i < (int32_t)scene->actors.count; i++) {
        const Actor *actor = &scene->actors.items[i];
        fits = show_target(sim, i, &actor->chase, pose);
        for (int32_t g = 0; fits && g < actor->gazes.count; g++) {
            const Gaze *gaze = &scene->gazes.items[actor->gazes.first + g];
            fits = !timing_holds(&gaze->timing, pose->time_s) ||
                   show_target(sim, i, &gaze->target, pose);
        }
    }
    return fits;
}

bool sim_pose(Sim *sim, double time_s, Pose *pose, Diagnostics *diags) {
    World *world = &sim->world;
    const double steps = time_s / world->timestep_s;
    const double whole = ceil(steps - ON_STEP);
    const Instant instant = {.step = (int64_t)whole + world->warmup_steps,
                             .share = whole - steps < ON_STEP ? 1 : 1 - (whole - steps),
                             .time_s = time_s};
    assert(instant.step >= sim->step);
    while (sim->step < instant.step) {
        step_towards(sim, instant.step);
    }
    posing_run(sim->posing, instant, pose);
    /* A rehearsal checks each frame that it looks at, and vouches for those. */
    const bool is_unchecked = world->warnings != NULL || sim->survey->frame_stride > 1;
    NotFinite found = {.actor = NONE};
    for (int32_t i = 0; i < (int32_t)world->scene->actors.count; i++) {
        if (enter(sim, pose, i)) {
            fk_pose_shapes(world->fk, i, pose);
            looks_pose_actor(world, i, pose);
            if (is_unchecked && found.actor == NONE) {
                found = pose_find_not_finite(world->scene, pose, i);
            }
        }
    }
    looks_pose_scene(world, pose);
    if (!show_targets(sim, pose) || !trails_show(&sim->trails, world->scene, pose)) {
        return diag_out_of_memory(diags);
    }
    pose->light = sim->survey->light;
    return shots_view(&sim->shots, world, sim->survey, instant.share, time_s, &pose->camera,
                      diags) &&
           (found.actor == NONE || not_finite_report(world->scene, found, time_s, diags));
}
