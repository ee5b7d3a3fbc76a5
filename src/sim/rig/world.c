#include "sim/rig/world.h"

#include "sim/model/sole.h"
#include "sim/scenery.h"

static const double USUAL_STEP_HEIGHT = 0.12; /* of the leg's length */

static void measure_bulk(const Scene *scene, const Actor *actor, const Pose *pose, Rig *rig) {
    Bounds bulk = {{0, INFINITY, 0}, {0, -INFINITY, 0}};
    const Span joints = actor_body_joints(actor);
    for (int32_t i = joints.first; i < joints.first + joints.count; i++) {
        bulk = bounds_with(bulk, pose->joints[i].origin);
    }
    for (int32_t i = actor->shapes.first; i < actor->shapes.first + actor->shapes.count; i++) {
        const PlacedSolid placed = pose_solid(scene, pose, (size_t)i);
        bulk = bounds_join(bulk, solid_bounds(&placed));
    }
    if (vec3_is_finite(bulk.low) && vec3_is_finite(bulk.high)) {
        rig->radius = greater(bulk.high.x - bulk.low.x, bulk.high.z - bulk.low.z) / 2;
        rig->half_width = (bulk.high.z - bulk.low.z) / 2;
        rig->bottom = bulk.low.y;
        rig->top = bulk.high.y;
    }
}

static bool measure_legs(World *world, const Actor *actor, const Pose *pose, Rig *rig) {
    const Scene *scene = world->scene;
    Limb *limbs = arena_alloc(&world->arena, (size_t)actor->legs.count, sizeof *limbs);
    if (limbs == NULL) {
        return false;
    }
    rig->limbs = limbs;
    rig->limb_count = actor->legs.count;
    rig->leg_length = INFINITY;
    rig->sole_level = INFINITY;
    for (int32_t i = 0; i < actor->legs.count; i++) {
        limbs[i] = limb_measure(scene, &scene->legs.items[actor->legs.first + i], pose->joints);
        sole_fit_to_model(scene, pose, rig->bottom, &limbs[i]);
        rig->leg_length = lesser(rig->leg_length, limbs[i].length);
        rig->sole_level =
            lesser(rig->sole_level, pose->joints[limbs[i].end].origin.y + limbs[i].to_heel.y);
    }
    /* Legs of no length still give the gaits a size to divide by. */
    rig->leg_length = rig->leg_length > 1e-4 ? lesser(rig->leg_length, 1e6) : 1e-4;
    rig->step_height = actor->gait.style.step_height > 0
                           ? actor->gait.style.step_height * rig->scale
                           : USUAL_STEP_HEIGHT * rig->leg_length;
    rig->hip_height = INFINITY;
    for (int32_t i = 0; i < actor->legs.count; i++) {
        rig->hip_height = lesser(rig->hip_height, limbs[i].hip_rest.y - rig->sole_level);
    }
    rig->hip_height = greater(rig->hip_height, rig->leg_length / 4);
    rig->arm_swing = arm_swing_find(scene, (int32_t)(actor - scene->actors.items), limbs, pose);
    rig->body = limbs[0].hip;
    while (scene->joints.items[rig->body].parent != NONE) {
        rig->body = scene->joints.items[rig->body].parent;
    }
    rig->body_rest = pose->joints[rig->body].origin;
    rig->bottom -= rig->sole_level;
    rig->top -= rig->sole_level;
    return true;
}

/* A model's head may have any axes. */
static bool measure_gaze(World *world, const Actor *actor, const Pose *pose, Rig *rig) {
    if (actor->gaze_joint == NONE || actor->node_joints == NULL) {
        return true;
    }
    Affine *axes = arena_alloc(&world->arena, 1, sizeof *axes);
    Affine head = pose->joints[actor->gaze_joint];
    head.origin = (Vec3){0, 0, 0};
    rig->gaze_axes = axes != NULL && affine_invert(&head, axes) ? axes : NULL;
    return axes != NULL;
}

static bool measure_actor(World *world, int32_t index, Pose *pose) {
    const Scene *scene = world->scene;
    const Actor *actor = &scene->actors.items[index];
    Rig *rig = &world->rigs[index];
    evaluator_set(world->values, INPUT_TIME, actor->appear_s);
    const double scale = value_get(world->values, actor->scale);
    *rig = (Rig){.scale = scale > 0 ? scale : 1,
                 .body = NONE,
                 .stays = actor->stays || scene->loop_actor == index};
    rig->is_carried = rig->stays || actor->at_exact_height;
    pose->actors[index] = heading_frame((Vec3){0, 0, 0}, 0, rig->scale);
    fk_pose_roots(world->fk, index, 0, pose);
    fk_pose_shapes(world->fk, index, pose);
    measure_bulk(scene, actor, pose, rig);
    local_pose_take_rest(world->local, index);
    return measure_gaze(world, actor, pose, rig) &&
           (actor->legs.count == 0 || measure_legs(world, actor, pose, rig));
}

bool world_init(World *world, const Scene *scene, Pose *scratch) {
    *world = (World){.scene = scene, .timestep_s = scene->timestep_s, .end_s = INFINITY};
    world->values = evaluator_create(scene->expressions);
    if (world->values == NULL) {
        return false;
    }
    world->local = local_pose_create(&world->arena, scene, world->values);
    world->fk = fk_create(&world->arena, scene, world->values, world->local);
    world->rigs = arena_alloc(&world->arena, scene->actors.count, sizeof *world->rigs);
    world->warned = arena_alloc(&world->arena, scene->actors.count, sizeof *world->warned);
    if (world->local == NULL || world->fk == NULL || world->rigs == NULL || world->warned == NULL) {
        return false;
    }
    for (size_t i = 0; i < scene->actors.count; i++) {
        if (!measure_actor(world, (int32_t)i, scratch)) {
            return false;
        }
    }
    if (!scenery_build(&world->surface, &world->arena, scene, world->values, scratch)) {
        return false;
    }
    for (size_t i = 0; i < scene->spines.count; i++) {
        const int32_t body = scene->spines.items[i].body;
        Rig *rig = &world->rigs[scene->joints.items[body].actor];
        rig->trails |= rig->body == body && !rig->stays;
    }
    /* The rest pose is never shown: a value that fails in it fails again in a frame, or is
     * harmless. */
    ExprFailure ignored;
    evaluator_take_failure(world->values, &ignored);
    return true;
}

void world_free(World *world) {
    evaluator_destroy(world->values);
    arena_free(&world->arena);
}

static void note_failure(World *world) {
    ExprFailure failure;
    if (evaluator_take_failure(world->values, &failure) &&
        (!world->has_failed || failure.time < world->failure.time)) {
        world->failure = failure;
        world->has_failed = true;
    }
}

void world_set_time(World *world, double time_s) {
    note_failure(world);
    evaluator_set(world->values, INPUT_TIME, greater(time_s, 0));
}

void world_enter(World *world, int32_t actor, const RootState *root_state) {
    const Gait *gait = &world->scene->actors.items[actor].gait;
    const double scale = world->rigs[actor].scale;
    evaluator_set(world->values, INPUT_PACE, root_state->speed / scale);
    evaluator_set(world->values, INPUT_TRAVEL, root_state->travel / scale);
    evaluator_set(world->values, INPUT_RUNNING, gait_running(&root_state->gait));
    evaluator_set(world->values, INPUT_RUN_INDEX, root_state->gait.run_index);
    evaluator_set(world->values, INPUT_JUMPING, root_state->gait.jumping);
    const double strides =
        gait_is_keyed(gait) ? value_get(world->values, gait->strides) : root_state->strides;
    evaluator_set(world->values, INPUT_CYCLE, strides - floor(strides));
}

void world_warn(World *world, int32_t actor, Warning kind, double time_s, const char *does,
                const char *hint) {
    world_warn_at(world, world->scene->actors.items[actor].place, actor, kind, time_s, does, hint);
}

void world_warn_at(World *world, Place place, int32_t actor, Warning kind, double time_s,
                   const char *does, const char *hint) {
    const uint32_t bit = 1U << kind;
    if (world->warnings == NULL || (world->warned[actor] & bit) != 0 || time_s > world->end_s) {
        return;
    }
    world->warned[actor] |= bit;
    const Actor *described = &world->scene->actors.items[actor];
    diag_warning(world->warnings, place, "'%s' %s at %.4g s", described->name, does,
                 greater(time_s, 0));
    diag_hint(world->warnings, "%s", hint);
}

WorldQuiet world_quiet_begin(World *world) {
    note_failure(world);
    const WorldQuiet quiet = {world->warnings, world->failure, world->has_failed};
    world->warnings = NULL;
    return quiet;
}

void world_quiet_end(World *world, const WorldQuiet *quiet) {
    note_failure(world);
    world->warnings = quiet->warnings;
    world->failure = quiet->failure;
    world->has_failed = quiet->has_failed;
}

bool world_check(World *world, double time_s, Diagnostics *diags) {
    if (world->is_out_of_memory) {
        return diag_out_of_memory(diags);
    }
    note_failure(world);
    if (!world->has_failed || world->failure.time > time_s + SAME_TIME_S) {
        return true;
    }
    return failure_report(&world->failure, diags);
}
