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
};

static void catch_up(Sim *sim) {
    const RouteBuffer *route_buffer = &sim->traffic.route_buffer;
    while (route_buffer->head < sim->step + sim->lead) {
        traffic_step(&sim->traffic, &sim->world);
        figures_step_spines(&sim->world, route_buffer);
    }
    route_buffer_set_clocks(route_buffer, sim->world.values, route_buffer_all_clocks(route_buffer),
                            sim->step, 1);
    for (size_t i = 0; i < sim->traffic.moving_count; i++) {
        const int32_t actor = sim->traffic.moving[i];
        if (sim->world.rigs[actor].limb_count > 0) {
            locomotion_step(&sim->figures[actor].locomotion, &sim->world, sim->step);
        }
    }
    posing_step(sim->posing, sim->step);
}

static void step_shots(Sim *sim) {
    const bool wants_pose = shots_want_pose(&sim->shots, &sim->world, sim->step);
    if (wants_pose) {
        posing_run(sim->posing, (Instant){sim->step, 1, world_time(&sim->world, sim->step)},
                   sim->scratch);
    }
    shots_step(&sim->shots, &sim->world, &sim->traffic.route_buffer, sim->step,
               wants_pose ? sim->scratch : NULL);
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
    if (sim->figures == NULL || !traffic_init(&sim->traffic, world, sim->lead) ||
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
    catch_up(sim);
    step_shots(sim);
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

static void step(Sim *sim) {
    const double time_s = world_time(&sim->world, sim->step);
    if (trails_are_due(&sim->trails, sim->step) && time_s >= 0) {
        posing_run(sim->posing, (Instant){sim->step, 1, time_s}, sim->scratch);
        trails_sample(&sim->trails, sim->world.scene, sim->scratch);
    }
    sim->step++;
    catch_up(sim);
    step_shots(sim);
}

double sim_next_strides(Sim *sim) {
    World *world = &sim->world;
    const RouteBuffer *route_buffer = &sim->traffic.route_buffer;
    const int32_t actor = world->scene->loop_actor;
    const Gait *gait = &world->scene->actors.items[actor].gait;
    step(sim);
    if (!gait_is_keyed(gait)) {
        return sim->figures[actor].locomotion.strides_after;
    }
    world_set_time(world, world_time(world, sim->step));
    route_buffer_set_clocks(route_buffer, world->values, route_buffer_all_clocks(route_buffer),
                            sim->step, 1);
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
        step(sim);
    }
    posing_run(sim->posing, instant, pose);
    for (int32_t i = 0; i < (int32_t)world->scene->actors.count; i++) {
        if (enter(sim, pose, i)) {
            fk_pose_shapes(world->fk, i, pose);
            looks_pose_actor(world, i, pose);
        }
    }
    looks_pose_scene(world, pose);
    if (!show_targets(sim, pose) || !trails_show(&sim->trails, world->scene, pose)) {
        return diag_out_of_memory(diags);
    }
    pose->light = sim->survey->light;
    return shots_view(&sim->shots, world, sim->survey, instant.share, time_s, &pose->camera,
                      diags) &&
           (sim->survey->frame_stride <= 1 || pose_check_finite(world->scene, pose, diags));
}
