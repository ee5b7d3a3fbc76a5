#include "sim/sim.h"

#include "sim/framing.h"
#include "sim/scenery.h"

#include <stdlib.h>

/* A loop takes the first stride that starts after its actor has settled into the walk. */
static const double SETTLING_S = 8;
static const double LONGEST_SEARCH_S = 300;
static const double MOST_SEARCH_STEPS = 3e7;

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

static bool report_not_finite(Place place, const char *what, const Actor *actor, const char *name,
                              double time_s, Diagnostics *diags) {
    diag_error(diags, place, "%s %s%s%s is not finite at t = %.6g s", what, actor->name,
               *name != '\0' ? "." : "", name, time_s);
    diag_hint(diags, "a position or a scale has grown too large");
    return false;
}

/* Any entry that is not finite makes the sum so, and one test is quicker than twelve. */
static bool is_sound(const Affine *frame) {
    const Vec3 sum = vec3_add(vec3_add(frame->x, frame->y), vec3_add(frame->z, frame->origin));
    return isfinite(sum.x + sum.y + sum.z);
}

static bool check_finite(const Scene *scene, const Pose *pose, Diagnostics *diags) {
    for (size_t i = 0; i < scene->joints.count; i++) {
        const Joint *joint = &scene->joints.items[i];
        if (pose->exists[joint->actor] && !is_sound(&pose->joints[i])) {
            return report_not_finite(joint->place, "the joint", &scene->actors.items[joint->actor],
                                     joint->name, pose->time_s, diags);
        }
    }
    for (size_t i = 0; i < scene->shapes.count; i++) {
        const Shape *shape = &scene->shapes.items[i];
        if (!pose->exists[shape->actor]) {
            continue;
        }
        bool is_finite = is_sound(&pose->shapes[i]);
        for (int32_t p = 0; p < shape->points.count; p++) {
            is_finite = is_finite && vec3_is_finite(pose->points[shape->points.first + p]);
        }
        if (!is_finite) {
            const Actor *actor = &scene->actors.items[shape->actor];
            const Joint *joint = shape->joint == NONE ? NULL : &scene->joints.items[shape->joint];
            return report_not_finite(joint != NULL ? joint->place : actor->place, "a shape of",
                                     actor, joint != NULL ? joint->name : "", pose->time_s, diags);
        }
    }
    return true;
}

static Vec3 sun_for(const Scene *scene, Vec3 right) {
    if (scene->has_light) {
        return scene->light;
    }
    const Affine level = {.x = right, .y = {0, 1, 0}, .z = {-right.z, 0, right.x}};
    return vec3_unit_or(affine_vector(&level, SUN_IN_VIEW), level.y);
}

static bool watch_frames(const Scene *scene, Sim *sim, Pose *pose, Framer *framer, Survey *survey,
                         Diagnostics *diags) {
    Vec3 right = {1, 0, 0};
    SceneryWatch scenery = {0};
    for (int64_t frame = 0; frame < scene->frame_count; frame++) {
        if (!sim_pose(sim, survey_time(survey, frame), pose, diags) ||
            !check_finite(scene, pose, diags) || !scenery_check(&scenery, scene, pose, diags)) {
            free(scenery.shapes.items);
            return false;
        }
        if (!scene->camera.has_position) {
            framer_take(framer, scene, pose, sim_focus(sim));
        } else if (frame == 0) {
            right = pose->camera.right;
        }
    }
    free(scenery.shapes.items);
    survey->framing = framer_finish(framer, scene);
    survey->light = sun_for(scene, framer->has_view ? framer->right : right);
    return true;
}

/* Takes over the sim, which may be NULL after an error. */
static bool rehearse(const Scene *scene, Sim *sim, Framer *framer, Survey *survey,
                     Diagnostics *diags) {
    if (sim == NULL) {
        return false;
    }
    Pose *pose = pose_create(scene);
    const bool passed = pose != NULL ? watch_frames(scene, sim, pose, framer, survey, diags)
                                     : diag_out_of_memory(diags);
    sim_destroy(sim);
    pose_destroy(pose);
    return passed;
}

bool survey_run(const Scene *scene, Survey *survey, Diagnostics *diags) {
    *survey = (Survey){.fps = scene->fps, .framing = {.eye = {0, 0, 1}}};
    Framer framer = {0};
    if ((scene->loop_actor != NONE && !measure_loop(scene, survey, diags)) ||
        !rehearse(scene, sim_create_rehearsal(scene, survey, diags), &framer, survey, diags)) {
        return false;
    }
    Framer higher = {.least_elevation_deg = framer_clear_elevation(&framer, &survey->framing)};
    return higher.least_elevation_deg <= framer.elevation_deg ||
           rehearse(scene, sim_create(scene, survey, diags), &higher, survey, diags);
}
