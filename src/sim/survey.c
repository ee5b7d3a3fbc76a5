#include "sim/sim.h"

#include "sim/camera/framing.h"
#include "sim/camera/shots.h"
#include "sim/scenery.h"

#include <stdlib.h>

/* A loop takes the first stride that starts after its actor has settled into the walk. */
static const double SETTLING_S = 8;
static const double LONGEST_SEARCH_S = 300;
static const double MOST_SEARCH_STEPS = 3e7;

/* Frames that are closer in time tell nothing new, so of a great many only some are looked at. */
static const double MOST_LOOKS_A_SECOND = 1000;
static const double LEAST_LOOKS = 2000;

/* The sun stands high, to the right of the camera and a little behind it. */
static const Vec3 SUN_IN_VIEW = {0.52, 0.76, 0.39};

/* The steps, with their fractions, at which two strides in a row begin. False for no strides. */
static bool find_stride(Sim *sim, double timestep_s, double begins[2]) {
    const int64_t last_step = (int64_t)lesser(LONGEST_SEARCH_S / timestep_s, MOST_SEARCH_STEPS);
    int found = 0;
    double before = sim_next_strides(sim);
    for (int64_t step = 2; step <= last_step && found < 2; step++) {
        const double after = sim_next_strides(sim);
        if (floor(after) != floor(before) && (double)step * timestep_s > SETTLING_S) {
            const double whole = floor(greater(before, after));
            begins[found++] = (double)(step - 1) + (whole - before) / (after - before);
        }
        before = after;
    }
    return found == 2;
}

static bool measure_loop(const Scene *scene, Survey *survey, Diagnostics *diags) {
    const Actor *actor = &scene->actors.items[scene->loop_actor];
    /* A march with no clock is a function of time, with nothing to warm up. */
    const bool warms_up = !gait_is_keyed(&actor->gait) || actor->clocks.count > 0;
    const Survey trial = {.fps = 1, .warmup_steps = warms_up ? INT32_MAX : 0};
    Sim *sim = sim_create(scene, &trial, diags);
    if (sim == NULL) {
        return false;
    }
    double begins[2];
    const bool strides = find_stride(sim, scene->timestep_s, begins);
    sim_destroy(sim);
    if (!strides) {
        diag_error(diags, actor->place, "'%s' takes no strides, so there is nothing to loop",
                   actor->name);
        diag_hint(diags, "its speed or tempo at t = 0 must not be 0");
        return false;
    }
    survey->warmup_steps = warms_up ? (int64_t)ceil(begins[0]) : 0;
    survey->fps = (double)scene->frame_count / ((begins[1] - begins[0]) * scene->timestep_s);
    return true;
}

static Vec3 sun_for(const Scene *scene, Vec3 right) {
    if (scene->has_light) {
        return scene->light;
    }
    const Affine level = {.x = right, .y = {0, 1, 0}, .z = {-right.z, 0, right.x}};
    return vec3_unit_or(affine_vector(&level, SUN_IN_VIEW), level.y);
}

/* What one pass over the frames gathers. */
typedef struct {
    Framer *framers; /* for each shot */
    SceneryWatch scenery;
    Vec3 first_right; /* of the view in the first frame */
} Rehearsal;

static void frame_shots(Framer *framers, const Scene *scene, const Shots *shots, const Pose *pose) {
    for (size_t i = 0; i < shots->count; i++) {
        const Shot *shot = &shots->items[i];
        if (shot->weight > 0 && !shot->setup->has_position) {
            Pose seen = *pose;
            seen.camera = shot->camera;
            framer_take(&framers[shot->index], scene, &seen, shot->focus);
        }
    }
}

static bool watch_frames(const Scene *scene, Sim *sim, Pose *pose, Rehearsal *rehearsal,
                         const Survey *survey, Diagnostics *diags) {
    const int64_t last = scene->frame_count - 1;
    for (int64_t next = 0; next < last + survey->frame_stride; next += survey->frame_stride) {
        if (!sim_pose(sim, survey_time(survey, next < last ? next : last), pose, diags) ||
            !scenery_check(&rehearsal->scenery, scene, pose, diags)) {
            return false;
        }
        frame_shots(rehearsal->framers, scene, sim_shots(sim), pose);
        rehearsal->first_right = next == 0 ? pose->camera.right : rehearsal->first_right;
    }
    return true;
}

/* Takes over the sim, which may be NULL after an error. */
static bool rehearse(const Scene *scene, Sim *sim, Framer *framers, Survey *survey,
                     Diagnostics *diags) {
    if (sim == NULL) {
        return false;
    }
    Rehearsal rehearsal = {.framers = framers};
    Pose *pose = pose_create(scene);
    const bool passed = pose != NULL ? watch_frames(scene, sim, pose, &rehearsal, survey, diags)
                                     : diag_out_of_memory(diags);
    for (size_t i = 0; i < scene_shot_count(scene); i++) {
        survey->framings[i] = framer_finish(&framers[i], scene);
    }
    survey->light = sun_for(scene, framers[0].has_view ? framers[0].right : rehearsal.first_right);
    free(rehearsal.scenery.shapes.items);
    sim_destroy(sim);
    pose_destroy(pose);
    return passed;
}

/* Starts each framer anew, as high as it must be to see over the hills. False if none need rise. */
static bool raise_framers(const Scene *scene, Framer *framers, const Survey *survey) {
    bool any_rises = false;
    for (int32_t i = 0; i < (int32_t)scene_shot_count(scene); i++) {
        const double clear_deg = framer_clear_elevation(&framers[i], &survey->framings[i]);
        any_rises |= clear_deg > framers[i].elevation_deg;
        framers[i] = (Framer){.shot = i, .least_elevation_deg = clear_deg};
    }
    return any_rises;
}

bool survey_run(const Scene *scene, Survey *survey, Diagnostics *diags) {
    *survey = (Survey){.fps = scene->fps};
    if (scene->loop_actor != NONE && !measure_loop(scene, survey, diags)) {
        return false;
    }
    survey->frame_stride = (int64_t)greater(
        lesser(survey->fps / MOST_LOOKS_A_SECOND, (double)scene->frame_count / LEAST_LOOKS), 1);
    Framer *framers = calloc(scene_shot_count(scene), sizeof *framers);
    if (framers == NULL) {
        return diag_out_of_memory(diags);
    }
    for (int32_t i = 0; i < (int32_t)scene_shot_count(scene); i++) {
        framers[i].shot = i;
        survey->framings[i].eye = (Vec3){0, 0, 1};
    }
    const bool passed =
        rehearse(scene, sim_create_rehearsal(scene, survey, diags), framers, survey, diags) &&
        (!raise_framers(scene, framers, survey) ||
         rehearse(scene, sim_create(scene, survey, diags), framers, survey, diags));
    free(framers);
    return passed;
}

bool survey_is_needed(const Scene *scene) {
    bool is_needed = scene->loop_actor != NONE;
    for (int32_t i = 0; i < (int32_t)scene_shot_count(scene); i++) {
        is_needed |= !scene_shot(scene, i)->has_position;
    }
    return is_needed;
}

bool survey_sketch(const Scene *scene, Survey *survey, Diagnostics *diags) {
    *survey = (Survey){.fps = scene->fps, .frame_stride = scene->frame_count + 1};
    Sim *sim = sim_create(scene, survey, diags);
    Pose *pose = pose_create(scene);
    const bool is_posed =
        sim != NULL && (pose != NULL ? sim_pose(sim, 0, pose, diags) : diag_out_of_memory(diags));
    if (is_posed && pose != NULL) {
        survey->light = sun_for(scene, pose->camera.right);
    }
    sim_destroy(sim);
    pose_destroy(pose);
    return is_posed;
}
