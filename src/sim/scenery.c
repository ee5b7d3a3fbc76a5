#include "sim/scenery.h"

#include "sim/rig/forward_kinematics.h"
#include "sim/rig/root_state.h"

#include <stdlib.h>

/* Less than this is rounding. */
static const double LEAST_MOVEMENT = 1e-7;

bool actor_is_scenery(const Scene *scene, const Actor *actor) {
    for (int32_t i = 0; i < actor->shapes.count; i++) {
        if (scene->shapes.items[actor->shapes.first + i].is_solid) {
            return true;
        }
    }
    return false;
}

static Affine standing_frame(const Scene *scene, const Actor *actor, Evaluator *values) {
    Vec3 origin = values_vec3(values, actor->at);
    if (!actor->at_exact_height) {
        origin.y = ground_height(&scene->ground, origin.x, origin.z);
    }
    return heading_frame(origin, radians(value_get(values, actor->heading_deg)), 1);
}

bool scenery_build(Surface *surface, Arena *arena, const Scene *scene, Evaluator *values,
                   Pose *rest) {
    evaluator_set(values, INPUT_TIME, 0);
    for (int32_t i = 0; i < (int32_t)scene->actors.count; i++) {
        if (actor_is_scenery(scene, &scene->actors.items[i])) {
            const Affine frame = standing_frame(scene, &scene->actors.items[i], values);
            pose_move_actor(scene, rest, i, &frame);
        }
    }
    ARRAY(PlacedSolid) solids = {0};
    bool fits = true;
    for (size_t i = 0; fits && i < scene->shapes.count; i++) {
        fits = !scene->shapes.items[i].is_solid || ARRAY_PUSH(&solids, pose_solid(scene, rest, i));
    }
    fits = fits && surface_build(surface, arena, &scene->ground, solids.items, solids.count);
    free(solids.items);
    return fits;
}

static bool is_animated(const Scene *scene, const Shape *shape) {
    for (int32_t i = 0; i < shape->transforms.count; i++) {
        if (!values_are_constant(scene->transforms.items[shape->transforms.first + i].values)) {
            return true;
        }
    }
    for (int32_t i = 0; i < shape->points.count; i++) {
        if (!values_are_constant(scene->points.items[shape->points.first + i].at)) {
            return true;
        }
    }
    return false;
}

static bool refuse(const Shape *shape, const char *cause, Diagnostics *diags) {
    diag_error(diags, shape->place, "a solid shape cannot move, but %s", cause);
    diag_hint(diags, "feet and routes rely on where it is; keep it still, or remove 'solid'");
    return false;
}

static bool start_watch(SceneryWatch *watch, const Scene *scene, const Pose *pose,
                        Diagnostics *diags) {
    watch->has_started = true;
    for (int32_t i = 0; i < (int32_t)scene->shapes.count; i++) {
        const Shape *shape = &scene->shapes.items[i];
        if (!shape->is_solid) {
            continue;
        }
        if (is_animated(scene, shape)) {
            return refuse(shape, "this one's own values change with time", diags);
        }
        if (!pose->exists[shape->actor]) {
            return refuse(shape, "this one's actor appears after the start", diags);
        }
        if (!ARRAY_PUSH(&watch->shapes, (FixedShape){i, pose->shapes[i]})) {
            return diag_out_of_memory(diags);
        }
    }
    return true;
}

static double frame_distance(const Affine *a, const Affine *b) {
    return vec3_distance(a->origin, b->origin) + vec3_distance(a->x, b->x) +
           vec3_distance(a->y, b->y) + vec3_distance(a->z, b->z);
}

bool scenery_check(SceneryWatch *watch, const Scene *scene, const Pose *pose, Diagnostics *diags) {
    if (!watch->has_started) {
        return start_watch(watch, scene, pose, diags);
    }
    for (size_t i = 0; i < watch->shapes.count; i++) {
        const FixedShape *fixed = &watch->shapes.items[i];
        const Shape *shape = &scene->shapes.items[fixed->shape];
        if (!pose->exists[shape->actor]) {
            return refuse(shape, "this one's actor is caught", diags);
        }
        if (frame_distance(&fixed->frame, &pose->shapes[fixed->shape]) > LEAST_MOVEMENT) {
            return refuse(shape, "this one's joint or actor does", diags);
        }
    }
    return true;
}
