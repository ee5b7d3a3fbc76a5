#include "export/turntable.h"

#include "base/elementary.h"

#include <string.h>

/* The lowest elevation is taken at which the subject is tall enough in every cell, or failing that
 * in one. So a person is seen from nearly level, and a sprawling spider from above. */
static const double ELEVATIONS_DEG[TURNTABLE_TILTS] = {12, 20, 28, 36, 44, 52, 60, 68, 76};
static const size_t FALLBACK_TILT = 1;
static const double TALL_ENOUGH = 0.505; /* of the cell's height */

/* Around the actors, for outlines and antialiasing. */
static const double MARGIN_PX = 1.75;
static const double MARGIN_SHARE = 0.005;

static const double SMALLEST_VIEW_M = 1e-3;
static const double PARALLEL_DISTANCE = 3; /* in widths of the view */
static const Vec3 SUN = {0.42, 0.74, 0.52};

static bool is_scenery(const Actor *actor) {
    return strcmp(actor->name, "scene") == 0;
}

int32_t turntable_subject(const Scene *scene) {
    int32_t subject = scene->loop_actor;
    int best = subject != NONE ? 3 : -1;
    for (int32_t i = 0; i < (int32_t)scene->actors.count; i++) {
        const Actor *actor = &scene->actors.items[i];
        const int claim = is_scenery(actor)                              ? 0
                          : actor->legs.count > 0 || actor->clip != NULL ? 2
                                                                         : 1;
        if (claim > best) {
            best = claim;
            subject = i;
        }
    }
    return subject;
}

static bool turns(const Turntable *table, int32_t actor) {
    return actor == table->subject ||
           (!table->is_alone && !is_scenery(&table->scene->actors.items[actor]));
}

/* A clip travels inside its actor's frame, so there it is the point under the hips. */
static Vec3 standpoint(const Turntable *table, const Pose *pose) {
    const Actor *actor = &table->scene->actors.items[table->subject];
    Vec3 point = vec3_add_scaled(pose->actors[table->subject].origin, table->drift, pose->time_s);
    if (actor->clip != NULL) {
        const int32_t hips = actor->joints.first + actor->clip->hub;
        point.x = pose->joints[hips].origin.x;
        point.z = pose->joints[hips].origin.z;
    }
    return point;
}

/* Takes the subject back to the pivot and turns it. A jump keeps its height above the ground. */
static Affine change_for(const Turntable *table, const Pose *pose, int direction) {
    const Ground *ground = &table->scene->ground;
    const SinCos angle = exact_sincos_deg(turntable_angle_deg(table, direction));
    Affine change = {
        .x = {angle.cos, 0, -angle.sin}, .y = {0, 1, 0}, .z = {angle.sin, 0, angle.cos}};
    const Vec3 from = pose->exists[table->subject] ? standpoint(table, pose) : table->pivot;
    change.origin = vec3_sub(table->pivot, affine_vector(&change, from));
    change.origin.y = ground_height(ground, table->pivot.x, table->pivot.z) -
                      ground_height(ground, from.x, from.z);
    return change;
}

/* How far the turning actors, or only the subject, reach from the pivot after a change. */
static double reach_of(const Turntable *table, const Pose *pose, const Affine *change, Vec3 way,
                       bool only_subject) {
    const Vec3 way_before = affine_transposed_vector(change, way);
    double reach = -INFINITY;
    for (size_t i = 0; i < table->scene->shapes.count; i++) {
        const int32_t actor = table->scene->shapes.items[i].actor;
        if (pose->exists[actor] && (only_subject ? actor == table->subject : turns(table, actor))) {
            const PlacedSolid placed = pose_solid(table->scene, pose, i);
            reach = greater(reach, solid_extent(&placed, way_before));
        }
    }
    return reach + vec3_dot(vec3_sub(change->origin, table->pivot), way);
}

/* The camera's axes at an elevation: right, up, and back towards it. */
static Affine view_axes(size_t tilt) {
    const SinCos angle = exact_sincos_deg(ELEVATIONS_DEG[tilt]);
    return (Affine){
        .x = {1, 0, 0}, .y = {0, angle.cos, -angle.sin}, .z = {0, angle.sin, angle.cos}};
}

static void measure_cell(Turntable *table, const Pose *pose, int direction) {
    const Affine change = change_for(table, pose, direction);
    const double side = greater(reach_of(table, pose, &change, (Vec3){1, 0, 0}, false),
                                reach_of(table, pose, &change, (Vec3){-1, 0, 0}, false));
    for (size_t tilt = 0; tilt < TURNTABLE_TILTS; tilt++) {
        const Affine axes = view_axes(tilt);
        const Vec3 down = vec3_scale(axes.y, -1);
        const double height = reach_of(table, pose, &change, axes.y, true) +
                              reach_of(table, pose, &change, down, true);
        Silhouette *seen = &table->silhouettes[tilt];
        seen->side = greater(seen->side, side);
        seen->top = greater(seen->top, reach_of(table, pose, &change, axes.y, false));
        seen->bottom = greater(seen->bottom, reach_of(table, pose, &change, down, false));
        seen->near = greater(seen->near, reach_of(table, pose, &change, axes.z, false));
        seen->heights[0] = lesser(seen->heights[0], height);
        seen->heights[1] = greater(seen->heights[1], height);
    }
}

void turntable_study(Turntable *table, const Pose *pose) {
    if (!pose->exists[table->subject]) {
        return;
    }
    if (!table->has_pivot) {
        table->has_pivot = true;
        table->pivot = standpoint(table, pose);
        table->camera = pose->camera;
        table->light = pose->light;
        for (size_t tilt = 0; tilt < TURNTABLE_TILTS; tilt++) {
            table->silhouettes[tilt] =
                (Silhouette){.top = -INFINITY, .bottom = -INFINITY, .heights = {INFINITY, 0}};
        }
    }
    for (int direction = 0; direction < table->directions && !table->scene->camera.has_position;
         direction++) {
        measure_cell(table, pose, direction);
    }
}

static double metres_per_px(const Camera *camera, const Silhouette *seen) {
    const double margin_px = MARGIN_PX + MARGIN_SHARE * lesser(camera->width, camera->height);
    const double across = 2 * seen->side / greater(camera->width - 2 * margin_px, 1);
    const double down = (seen->top + seen->bottom) / greater(camera->height - 2 * margin_px, 1);
    return greater(greater(across, down), SMALLEST_VIEW_M / camera->width);
}

static size_t choose_tilt(const Turntable *table) {
    for (size_t which = 0; which < 2; which++) {
        for (size_t tilt = 0; tilt < TURNTABLE_TILTS; tilt++) {
            const Silhouette *seen = &table->silhouettes[tilt];
            if (seen->heights[which] >=
                TALL_ENOUGH * table->camera.height * metres_per_px(&table->camera, seen)) {
                return tilt;
            }
        }
    }
    return FALLBACK_TILT;
}

/* The view is parallel unless the scene gives a lens, and the pivot falls on a whole pixel. */
static void fit_camera(Turntable *table) {
    const CameraSetup *setup = &table->scene->camera;
    Camera *camera = &table->camera;
    const size_t tilt = choose_tilt(table);
    const Silhouette *seen = &table->silhouettes[tilt];
    const double pixel_m =
        setup->is_ortho ? camera->ortho_width / camera->width : metres_per_px(camera, seen);
    const double width_m = pixel_m * camera->width;
    const bool is_parallel = setup->is_ortho || !setup->has_focal;
    const double middle = isfinite(seen->top) ? 0.5 * (seen->top - seen->bottom) : 0;
    const double pivot_row = round(0.5 * camera->height + middle / pixel_m);

    const Affine axes = view_axes(tilt);
    const Vec3 target =
        vec3_add_scaled(table->pivot, axes.y, (pivot_row - 0.5 * camera->height) * pixel_m);
    const double distance =
        seen->near + CAMERA_NEAR_M + width_m * (is_parallel ? PARALLEL_DISTANCE : camera->focal);
    camera->ortho_width = is_parallel ? width_m : 0;
    camera_aim(camera, vec3_add_scaled(target, axes.z, distance), target);
}

bool turntable_settle(Turntable *table) {
    if (table->has_pivot && !table->scene->camera.has_position) {
        fit_camera(table);
        table->light = table->scene->has_light ? table->light : vec3_unit_or(SUN, SUN);
    }
    return table->has_pivot;
}

static void copy_items(void *to, const void *from, size_t bytes) {
    if (bytes > 0) {
        memcpy(to, from, bytes);
    }
}

void turntable_pose_cell(const Turntable *table, const Pose *pose, int direction, Pose *cell) {
    const Scene *scene = table->scene;
    cell->time_s = pose->time_s;
    cell->camera = table->camera;
    cell->light = table->light;
    pose_copy_looks(scene, pose, cell);
    copy_items(cell->actors, pose->actors, scene->actors.count * sizeof *pose->actors);
    copy_items(cell->joints, pose->joints, scene->joints.count * sizeof *pose->joints);
    copy_items(cell->shapes, pose->shapes, scene->shapes.count * sizeof *pose->shapes);
    copy_items(cell->points, pose->points, scene->points.count * sizeof *pose->points);
    copy_items(cell->morph_weights, pose->morph_weights,
               scene->morph_count * sizeof *pose->morph_weights);
    copy_items(cell->contacts, pose->contacts, scene->joints.count * sizeof *pose->contacts);

    const Affine change = change_for(table, pose, direction);
    for (int32_t actor = 0; actor < (int32_t)scene->actors.count; actor++) {
        cell->exists[actor] = pose->exists[actor] && (actor == table->subject || !table->is_alone);
        if (cell->exists[actor] && turns(table, actor)) {
            pose_move_actor(scene, cell, actor, &change);
        }
    }
}
