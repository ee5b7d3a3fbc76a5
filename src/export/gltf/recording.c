#include "export/gltf/recording.h"

#include "base/elementary.h"
#include "export/rigid.h"
#include "export/tessellate.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_SWEEPS = 12
};

static const double NEGLIGIBLE_CHANGE = 1e-7;
static const double NEGLIGIBLE_SHEAR = 1e-9; /* the cosine between two axes */

Recording *recording_create(const Scene *scene) {
    Recording *recording = calloc(1, sizeof *recording);
    if (recording == NULL) {
        return NULL;
    }
    recording->scene = scene;
    recording->actors = calloc(scene->actors.count + 1, sizeof *recording->actors);
    recording->joints = calloc(scene->joints.count + 1, sizeof *recording->joints);
    recording->shapes = calloc(scene->shapes.count + 1, sizeof *recording->shapes);
    recording->rigid_joints = calloc(scene->joints.count + 1, sizeof *recording->rigid_joints);
    if (recording->actors == NULL || recording->joints == NULL || recording->shapes == NULL ||
        recording->rigid_joints == NULL) {
        recording_destroy(recording);
        return NULL;
    }
    for (size_t i = 0; i < scene->shapes.count; i++) {
        recording->shapes[i].unturn = affine_identity();
    }
    return recording;
}

static void free_tracks(NodeTracks *tracks) {
    free(tracks->translation.values.items);
    free(tracks->rotation.values.items);
    free(tracks->scale.values.items);
}

void recording_destroy(Recording *recording) {
    if (recording == NULL) {
        return;
    }
    const Scene *scene = recording->scene;
    for (size_t i = 0; recording->actors != NULL && i < scene->actors.count; i++) {
        free_tracks(&recording->actors[i]);
    }
    for (size_t i = 0; recording->joints != NULL && i < scene->joints.count; i++) {
        free_tracks(&recording->joints[i]);
    }
    for (size_t i = 0; recording->shapes != NULL && i < scene->shapes.count; i++) {
        free_tracks(&recording->shapes[i].outer);
        free(recording->shapes[i].inner_rotation.values.items);
        free(recording->shapes[i].points.values.items);
    }
    free_tracks(&recording->camera);
    free(recording->actors);
    free(recording->joints);
    free(recording->shapes);
    free(recording->rigid_joints);
    free(recording->times_s.items);
    free(recording->scratch.items);
    free(recording);
}

static bool repeats_last_key(const Track *track, const float *key, size_t width) {
    const float *last = track->values.items + track->values.count - width;
    for (size_t i = 0; i < width; i++) {
        if (fabsf(key[i] - last[i]) > NEGLIGIBLE_CHANGE) {
            return false;
        }
    }
    return true;
}

/* Sets the newest frame's key. The frames that were skipped get the key before. */
static void add_key(Recording *recording, Track *track, const float *key, size_t width) {
    if (recording->failed || (track->width > 0 && repeats_last_key(track, key, width))) {
        return;
    }
    const size_t needed = track->width > 0 ? recording->times_s.count * width : width;
    if (!ARRAY_RESERVE(&track->values, needed)) {
        recording->failed = true;
        return;
    }
    for (size_t i = track->values.count; i < needed - width; i++) {
        track->values.items[i] = track->values.items[i - width];
    }
    memcpy(track->values.items + needed - width, key, width * sizeof *key);
    track->values.count = needed;
    track->width = width;
}

static void add_vector(Recording *recording, Track *track, Vec3 v) {
    add_key(recording, track,
            (float[]){tessellation_float(v.x), tessellation_float(v.y), tessellation_float(v.z)},
            3);
}

/* Each key takes the sign nearer to the last, so that blending goes the short way. */
static void add_rotation(Recording *recording, Track *track, Quat q) {
    const float *last = track->width > 0 ? track_key(track, recording->times_s.count) : NULL;
    q = quat_near(q,
                  last != NULL ? (Quat){last[0], last[1], last[2], last[3]} : (Quat){0, 0, 0, 1});
    if (isnan(q.w)) {
        q = (Quat){0, 0, 0, 1};
    }
    add_key(recording, track, (float[]){(float)q.x, (float)q.y, (float)q.z, (float)q.w}, 4);
}

static void add_rigid(Recording *recording, NodeTracks *tracks, const Affine *frame) {
    add_vector(recording, &tracks->translation, frame->origin);
    add_rotation(recording, &tracks->rotation, quat_from_frame(frame));
}

/* Turning two axes in their plane by t makes their dot product
 * (a . b) cos 2t - (a . a - b . b) sin 2t / 2, so the least t that zeroes it squares them. */
static bool square_pair(Vec3 *a, Vec3 *b, Vec3 *unturn_a, Vec3 *unturn_b) {
    const double overlap = vec3_dot(*a, *b);
    const double difference = vec3_dot(*a, *a) - vec3_dot(*b, *b);
    if (!(fabs(overlap) > NEGLIGIBLE_SHEAR * vec3_length(*a) * vec3_length(*b))) {
        return false;
    }
    const SinCos angle = exact_sincos(
        0.5 * exact_atan2(difference < 0 ? -2 * overlap : 2 * overlap, fabs(difference)));
    turn_axes(a, b, angle);
    turn_axes(unturn_a, unturn_b, angle);
    return true;
}

/* Finds the turn on the right after which a frame's axes are square, and gives that frame. Starting
 * from the last frame's turn keeps the keys continuous. */
static Affine without_shear(const Affine *frame, Affine *unturn) {
    Affine square = affine_multiply(frame, unturn);
    bool has_turned = true;
    for (int sweep = 0; sweep < MAX_SWEEPS && has_turned; sweep++) {
        has_turned = square_pair(&square.x, &square.y, &unturn->x, &unturn->y);
        has_turned |= square_pair(&square.y, &square.z, &unturn->y, &unturn->z);
        has_turned |= square_pair(&square.z, &square.x, &unturn->z, &unturn->x);
    }
    return square;
}

static void add_points(Recording *recording, Track *track, PlacedSolid placed) {
    Affine inverse = affine_scaling((Vec3){0, 0, 0});
    if (!solid_invert_frame(&placed.frame, &inverse) && track->width > 0) {
        return;
    }
    if (!ARRAY_RESERVE(&recording->scratch, 3 * placed.point_count)) {
        recording->failed = true;
        return;
    }
    for (size_t i = 0; i < placed.point_count; i++) {
        const Vec3 local = affine_point(&inverse, placed.points_world[i]);
        recording->scratch.items[3 * i] = tessellation_float(local.x);
        recording->scratch.items[3 * i + 1] = tessellation_float(local.y);
        recording->scratch.items[3 * i + 2] = tessellation_float(local.z);
    }
    add_key(recording, track, recording->scratch.items, 3 * placed.point_count);
}

static void add_shape(Recording *recording, const Pose *pose, int32_t shape, const Affine *holder) {
    ShapeTracks *tracks = &recording->shapes[shape];
    const PlacedSolid placed = pose_solid(recording->scene, pose, (size_t)shape);
    const Affine local = rigid_relative(holder, &placed.frame);
    const Affine square = without_shear(&local, &tracks->unturn);
    const FrameParts parts = quat_split_frame(&square);
    const Quat unturn = quat_from_frame(&tracks->unturn);
    add_vector(recording, &tracks->outer.translation, parts.translation);
    add_rotation(recording, &tracks->outer.rotation, parts.rotation);
    add_vector(recording, &tracks->outer.scale, parts.scale);
    add_rotation(recording, &tracks->inner_rotation,
                 (Quat){-unturn.x, -unturn.y, -unturn.z, unturn.w});
    if (placed.point_count > 0) {
        add_points(recording, &tracks->points, placed);
    }
}

static void include_in_action(Recording *recording, Vec3 point) {
    recording->action = bounds_with(recording->action, point);
}

static void add_actor(Recording *recording, const Pose *pose, size_t index) {
    const Scene *scene = recording->scene;
    const Actor *actor = &scene->actors.items[index];
    const double presence = pose->exists[index];
    add_vector(recording, &recording->actors[index].scale, (Vec3){presence, presence, presence});
    if (!pose->exists[index]) {
        return;
    }
    const Affine own = rigid_part(&pose->actors[index]);
    add_rigid(recording, &recording->actors[index], &own);
    for (int32_t i = actor->joints.first; i < actor->joints.first + actor->joints.count; i++) {
        const int32_t parent = scene->joints.items[i].parent;
        recording->rigid_joints[i] = rigid_part(&pose->joints[i]);
        const Affine local = rigid_relative(
            parent == NONE ? &own : &recording->rigid_joints[parent], &recording->rigid_joints[i]);
        add_rigid(recording, &recording->joints[i], &local);
        include_in_action(recording, pose->joints[i].origin);
    }
    for (int32_t i = actor->shapes.first; i < actor->shapes.first + actor->shapes.count; i++) {
        const int32_t joint = scene->shapes.items[i].joint;
        add_shape(recording, pose, i, joint == NONE ? &own : &recording->rigid_joints[joint]);
    }
}

void recording_add(Recording *recording, const Pose *pose) {
    const Camera *camera = &pose->camera;
    if (recording->times_s.count == 0) {
        recording->start_s = pose->time_s;
        recording->first_camera = *camera;
        recording->light = pose->light;
        recording->action = (Bounds){camera->eye, camera->eye};
    }
    /* Times must increase, also where a float can no longer tell two frames apart. */
    float time_s = (float)(pose->time_s - recording->start_s);
    if (recording->times_s.count > 0 &&
        time_s <= recording->times_s.items[recording->times_s.count - 1]) {
        time_s = nextafterf(recording->times_s.items[recording->times_s.count - 1], INFINITY);
    }
    recording->failed |= !ARRAY_PUSH(&recording->times_s, time_s);
    recording->zooms |= camera->focal != recording->first_camera.focal ||
                        camera->ortho_width != recording->first_camera.ortho_width;
    add_rigid(recording, &recording->camera,
              &(Affine){camera->right, camera->up, vec3_scale(camera->ahead, -1), camera->eye});
    include_in_action(recording, camera->eye);
    for (size_t i = 0; i < recording->scene->actors.count; i++) {
        add_actor(recording, pose, i);
    }
}
