/* A spring follows a steady walk some way behind. A second spring on the first lags it by as much
 * again, so twice the first less the second is as smooth, and keeps level with the walker. */
#include "sim/follow_camera.h"

#include <string.h>

static const double FOLLOW_LAG_S = 0.55;
static const double RUN_UP_S = 0.4;
static const double USUAL_FOCAL = 1.2;
static const double HEAD_ROOM = 0.06; /* of its distance: an automatic camera's least height */

bool dolly_attends(const Scene *scene, int32_t actor) {
    if (scene->camera.follow != NONE) {
        return actor == scene->camera.follow;
    }
    return scene->actors.count == 1 || strcmp(scene->actors.items[actor].name, "scene") != 0;
}

Dolly dolly_start(const Scene *scene) {
    const CameraSetup *setup = &scene->camera;
    return (Dolly){.is_needed =
                       setup->follow != NONE || (!setup->has_position && !setup->has_target)};
}

static Vec3 middle_of_action(World *world, const Timeline *timeline, int64_t step) {
    const Bearing *bearings = timeline_bearings(timeline, step);
    const double time_s = world_time(world, step);
    Vec3 sum = {0, 0, 0};
    double count = 0;
    world_set_time(world, time_s);
    for (int32_t i = 0; i < (int32_t)world->scene->actors.count; i++) {
        if (dolly_attends(world->scene, i)) {
            sum = vec3_add(sum, traffic_whereabouts(world, i, &bearings[i], time_s));
            count++;
        }
    }
    return vec3_scale(sum, 1 / greater(count, 1));
}

int64_t dolly_foresight(const Dolly *dolly, const World *world) {
    return dolly->is_needed ? world_steps_in(world, RUN_UP_S) : 0;
}

/* Action that is under way at the start finds the camera already travelling with it. */
static void run_up(Dolly *dolly, World *world, const Timeline *timeline) {
    const int64_t steps = dolly_foresight(dolly, world);
    const Vec3 soon = middle_of_action(world, timeline, steps);
    const Vec3 start = middle_of_action(world, timeline, 0);
    const Vec3 velocity =
        vec3_scale(vec3_sub(soon, start), 1 / ((double)steps * world->timestep_s));
    const double places[] = {start.x, start.y, start.z};
    const double rates[] = {velocity.x, velocity.y, velocity.z};
    for (int axis = 0; axis < 3; axis++) {
        dolly->once[axis] = (Spring){places[axis] - rates[axis] * FOLLOW_LAG_S, rates[axis]};
        dolly->twice[axis] = (Spring){places[axis] - 2 * rates[axis] * FOLLOW_LAG_S, rates[axis]};
    }
    dolly->before = dolly->after = start;
}

void dolly_step(Dolly *dolly, World *world, const Timeline *timeline, int64_t step) {
    if (!dolly->is_needed) {
        return;
    }
    if (step == 0) {
        run_up(dolly, world, timeline);
        return;
    }
    const Vec3 middle = middle_of_action(world, timeline, step);
    const double goals[] = {middle.x, middle.y, middle.z};
    double smooth[3];
    for (int axis = 0; axis < 3; axis++) {
        Spring *once = &dolly->once[axis];
        Spring *twice = &dolly->twice[axis];
        spring_step(once, goals[axis], FOLLOW_LAG_S, world->timestep_s);
        spring_step(twice, once->value, FOLLOW_LAG_S, world->timestep_s);
        smooth[axis] = 2 * once->value - twice->value;
    }
    dolly->before = dolly->after;
    dolly->after = (Vec3){smooth[0], smooth[1], smooth[2]};
}

static Vec3 followed_point(const Dolly *dolly, Instant instant) {
    return vec3_mix(dolly->before, dolly->after, instant.share);
}

Vec3 dolly_focus(const Dolly *dolly, World *world, Instant instant) {
    const CameraSetup *setup = &world->scene->camera;
    const Vec3 point = followed_point(dolly, instant);
    return setup->has_target ? vec3_add(point, values_vec3(world->values, setup->target)) : point;
}

bool dolly_camera(const Dolly *dolly, World *world, const Framing *framing, Instant instant,
                  Camera *camera, Diagnostics *diags) {
    const Scene *scene = world->scene;
    const CameraSetup *setup = &scene->camera;
    *camera = (Camera){.width = scene->width, .height = scene->height};
    camera->focal = setup->has_focal ? value_get(world->values, setup->focal) : USUAL_FOCAL;
    camera->ortho_width = setup->is_ortho ? value_get(world->values, setup->ortho_width) : 0;
    Vec3 target = dolly_focus(dolly, world, instant);
    Vec3 eye;
    if (setup->has_position) {
        eye = vec3_add(followed_point(dolly, instant), values_vec3(world->values, setup->position));
        if (setup->follow != NONE && !setup->has_target) {
            target.y += (world->rigs[setup->follow].bottom + world->rigs[setup->follow].top) / 2;
        }
    } else {
        const Vec3 origin = framing->travels ? target : (Vec3){0, 0, 0};
        eye = vec3_add(origin, framing->eye);
        target = vec3_add(origin, framing->target);
        if (scene->ground.kind == GROUND_MESH) {
            eye.y = greater(eye.y, ground_height(&scene->ground, eye.x, eye.z) +
                                       HEAD_ROOM * vec3_distance(eye, target));
        }
    }
    if (!world_check(world, instant.time_s, diags)) {
        return false;
    }
    if (!isfinite(vec3_distance(eye, target))) {
        return diag_error(diags, setup->place, "the camera's place is not finite at t = %.6g s",
                          instant.time_s);
    }
    camera_aim(camera, eye, target);
    return true;
}
