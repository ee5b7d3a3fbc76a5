/* A spring follows a steady walk some way behind. A second spring on the first lags it by as much
 * again, so twice the first less the second is as smooth, and keeps level with the walker. */
#include "sim/follow_camera.h"

#include <string.h>

static const double FOLLOW_LAG_S = 0.55;
static const double RUN_UP_S = 0.4;
static const double USUAL_FOCAL = 1.2;
static const double HEAD_ROOM = 0.06; /* of its distance: an automatic camera's least height */

bool follow_camera_attends(const Scene *scene, int32_t actor) {
    if (scene->camera.follow != NONE) {
        return actor == scene->camera.follow;
    }
    return scene->actors.count == 1 || strcmp(scene->actors.items[actor].name, "scene") != 0;
}

FollowCamera follow_camera_start(const Scene *scene) {
    const CameraSetup *setup = &scene->camera;
    return (FollowCamera){.is_needed = setup->follow != NONE ||
                                       (!setup->has_position && !setup->has_target)};
}

static Vec3 middle_of_action(World *world, const RouteBuffer *route_buffer, int64_t step) {
    const RootState *root_states = route_buffer_root_states(route_buffer, step);
    const double time_s = world_time(world, step);
    Vec3 sum = {0, 0, 0};
    double count = 0;
    world_set_time(world, time_s);
    for (int32_t i = 0; i < (int32_t)world->scene->actors.count; i++) {
        if (follow_camera_attends(world->scene, i)) {
            sum = vec3_add(sum, traffic_whereabouts(world, i, &root_states[i], time_s));
            count++;
        }
    }
    return vec3_scale(sum, 1 / greater(count, 1));
}

int64_t follow_camera_foresight(const FollowCamera *follow_camera, const World *world) {
    return follow_camera->is_needed ? world_steps_in(world, RUN_UP_S) : 0;
}

/* Action that is under way at the start finds the camera already travelling with it. */
static void run_up(FollowCamera *follow_camera, World *world, const RouteBuffer *route_buffer) {
    const int64_t steps = follow_camera_foresight(follow_camera, world);
    const Vec3 soon = middle_of_action(world, route_buffer, steps);
    const Vec3 start = middle_of_action(world, route_buffer, 0);
    const Vec3 velocity =
        vec3_scale(vec3_sub(soon, start), 1 / ((double)steps * world->timestep_s));
    const double places[] = {start.x, start.y, start.z};
    const double rates[] = {velocity.x, velocity.y, velocity.z};
    for (int axis = 0; axis < 3; axis++) {
        follow_camera->once[axis] =
            (Spring){places[axis] - rates[axis] * FOLLOW_LAG_S, rates[axis]};
        follow_camera->twice[axis] =
            (Spring){places[axis] - 2 * rates[axis] * FOLLOW_LAG_S, rates[axis]};
    }
    follow_camera->before = follow_camera->after = start;
}

void follow_camera_step(FollowCamera *follow_camera, World *world, const RouteBuffer *route_buffer,
                        int64_t step) {
    if (!follow_camera->is_needed) {
        return;
    }
    if (step == 0) {
        run_up(follow_camera, world, route_buffer);
        return;
    }
    const Vec3 middle = middle_of_action(world, route_buffer, step);
    const double goals[] = {middle.x, middle.y, middle.z};
    double smooth[3];
    for (int axis = 0; axis < 3; axis++) {
        Spring *once = &follow_camera->once[axis];
        Spring *twice = &follow_camera->twice[axis];
        spring_step(once, goals[axis], FOLLOW_LAG_S, world->timestep_s);
        spring_step(twice, once->value, FOLLOW_LAG_S, world->timestep_s);
        smooth[axis] = 2 * once->value - twice->value;
    }
    follow_camera->before = follow_camera->after;
    follow_camera->after = (Vec3){smooth[0], smooth[1], smooth[2]};
}

static Vec3 followed_point(const FollowCamera *follow_camera, Instant instant) {
    return vec3_mix(follow_camera->before, follow_camera->after, instant.share);
}

Vec3 follow_camera_focus(const FollowCamera *follow_camera, World *world, Instant instant) {
    const CameraSetup *setup = &world->scene->camera;
    const Vec3 point = followed_point(follow_camera, instant);
    return setup->has_target ? vec3_add(point, values_vec3(world->values, setup->target)) : point;
}

bool follow_camera_camera(const FollowCamera *follow_camera, World *world, const Framing *framing,
                          Instant instant, Camera *camera, Diagnostics *diags) {
    const Scene *scene = world->scene;
    const CameraSetup *setup = &scene->camera;
    *camera = (Camera){.width = scene->width, .height = scene->height};
    camera->focal = setup->has_focal ? value_get(world->values, setup->focal) : USUAL_FOCAL;
    camera->ortho_width = setup->is_ortho ? value_get(world->values, setup->ortho_width) : 0;
    Vec3 target = follow_camera_focus(follow_camera, world, instant);
    Vec3 eye;
    if (setup->has_position) {
        eye = vec3_add(followed_point(follow_camera, instant),
                       values_vec3(world->values, setup->position));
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
