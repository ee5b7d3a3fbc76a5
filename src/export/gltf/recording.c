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

static size_t node_count(const Scene *scene, int kind) {
    const size_t counts[NODE_KIND_COUNT] = {[NODE_ACTOR] = scene->actors.count,
                                            [NODE_JOINT] = scene->joints.count,
                                            [NODE_STRETCH] = scene->joints.count,
                                            [NODE_SHAPE] = scene->shapes.count,
                                            [NODE_CAMERA] = 1};
    return counts[kind];
}

Recording *recording_create(const Scene *scene) {
    Recording *recording = calloc(1, sizeof *recording);
    if (recording == NULL) {
        return NULL;
    }
    recording->scene = scene;
    recording->shapes = calloc(scene->shapes.count + 1, sizeof *recording->shapes);
    recording->rigid_joints = calloc(scene->joints.count + 1, sizeof *recording->rigid_joints);
    bool is_made = recording->shapes != NULL && recording->rigid_joints != NULL;
    for (int kind = 0; kind < NODE_KIND_COUNT; kind++) {
        recording->nodes[kind] = calloc(node_count(scene, kind) + 1, sizeof(NodeTracks));
        is_made = is_made && recording->nodes[kind] != NULL;
    }
    if (!is_made) {
        recording_destroy(recording);
        return NULL;
    }
    return recording;
}

static void visit_tracks(Recording *recording,
                         void (*visit)(Recording *recording, Track *track, NodeProperty kind)) {
    for (int kind = 0; kind < NODE_KIND_COUNT; kind++) {
        for (size_t i = 0; recording->nodes[kind] != NULL && i < node_count(recording->scene, kind);
             i++) {
            for (int track = 0; track < NODE_PROPERTY_COUNT; track++) {
                visit(recording, &recording->nodes[kind][i].tracks[track], (NodeProperty)track);
            }
        }
    }
}

static void free_track(Recording *recording, Track *track, NodeProperty kind) {
    (void)recording;
    (void)kind;
    free(track->values.items);
}

void recording_destroy(Recording *recording) {
    if (recording == NULL) {
        return;
    }
    visit_tracks(recording, free_track);
    for (int kind = 0; kind < NODE_KIND_COUNT; kind++) {
        free(recording->nodes[kind]);
    }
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

/* Fills the track up to the newest frame with its last key. */
static bool extend(Recording *recording, Track *track) {
    const size_t needed = recording->times_s.count * track->width;
    recording->failed = recording->failed || !ARRAY_RESERVE(&track->values, needed);
    for (; !recording->failed && track->values.count < needed; track->values.count++) {
        track->values.items[track->values.count] =
            track->values.items[track->values.count - track->width];
    }
    return !recording->failed;
}

/* Sets the newest frame's key. */
static void add_key(Recording *recording, Track *track, const float *key, size_t width) {
    if (recording->failed ||
        (track->width > 0 && (repeats_last_key(track, key, width) || !extend(recording, track)))) {
        return;
    }
    if (track->width == 0) {
        if (!ARRAY_RESERVE(&track->values, width)) {
            recording->failed = true;
            return;
        }
        track->values.count = track->width = width;
    }
    memcpy(track->values.items + track->values.count - width, key, width * sizeof *key);
}

static Quat quat_of(const float *key) {
    return (Quat){key[0], key[1], key[2], key[3]};
}

static void add_vector(Recording *recording, Track *track, Vec3 v) {
    add_key(recording, track,
            (float[]){tessellation_float(v.x), tessellation_float(v.y), tessellation_float(v.z)},
            3);
}

/* Each key takes the sign nearer to the last, so that blending goes the short way. */
static void add_rotation(Recording *recording, Track *track, Quat q) {
    const float *last = track->width > 0 ? track_key(track, recording->times_s.count) : NULL;
    q = quat_near(q, last != NULL ? quat_of(last) : (Quat){0, 0, 0, 1});
    if (isnan(q.w)) {
        q = (Quat){0, 0, 0, 1};
    }
    add_key(recording, track, (float[]){(float)q.x, (float)q.y, (float)q.z, (float)q.w}, 4);
}

static void add_rigid(Recording *recording, NodeTracks *tracks, const Affine *frame) {
    add_vector(recording, &tracks->tracks[TRACK_TRANSLATION], frame->origin);
    add_rotation(recording, &tracks->tracks[TRACK_ROTATION], quat_from_frame(frame));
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

static void add_any_frame(Recording *recording, NodeTracks *node, const Affine *holder,
                          const Affine *frame_world) {
    if (node->tracks[TRACK_SCALE].width == 0) {
        node->unturn = affine_identity();
    }
    const Affine local = rigid_relative(holder, frame_world);
    const Affine square = without_shear(&local, &node->unturn);
    const FrameParts parts = quat_split_frame(&square);
    const Quat unturn = quat_from_frame(&node->unturn);
    add_vector(recording, &node->tracks[TRACK_TRANSLATION], parts.translation);
    add_rotation(recording, &node->tracks[TRACK_ROTATION], parts.rotation);
    add_vector(recording, &node->tracks[TRACK_SCALE], parts.scale);
    add_rotation(recording, &node->tracks[TRACK_INNER_ROTATION],
                 (Quat){-unturn.x, -unturn.y, -unturn.z, unturn.w});
}

static void add_weights(Recording *recording, Track *track, const double *weights, size_t count) {
    if (!ARRAY_RESERVE(&recording->scratch, count)) {
        recording->failed = true;
        return;
    }
    for (size_t i = 0; i < count; i++) {
        recording->scratch.items[i] = tessellation_float(weights[i]);
    }
    add_key(recording, track, recording->scratch.items, count);
}

static void add_shape(Recording *recording, const Pose *pose, int32_t shape, const Affine *holder) {
    NodeTracks *node = &recording->nodes[NODE_SHAPE][shape];
    RecordedShape *recorded = &recording->shapes[shape];
    const PlacedSolid placed = pose_solid(recording->scene, pose, (size_t)shape);
    const Color color = pose->looks[shape].color;
    const double opacity =
        color.alpha * pose->opacities[recording->scene->shapes.items[shape].actor];
    if (node->tracks[TRACK_SCALE].width == 0) {
        recorded->color = (Color){color.red, color.green, color.blue, 0};
    }
    recorded->color.alpha = (float)greater(recorded->color.alpha, opacity);
    add_any_frame(recording, node, holder, &placed.frame);
    if (placed.point_count > 0) {
        add_points(recording, &node->tracks[TRACK_POINTS], placed);
    }
    const Mesh *mesh = placed.mesh;
    if (mesh != NULL && mesh->morph_count > 0 && placed.deformation.morph_weights != NULL) {
        add_weights(recording, &node->tracks[TRACK_WEIGHTS], placed.deformation.morph_weights,
                    mesh->morph_count);
    }
    recorded->node_joints =
        mesh != NULL && mesh->skin != NULL ? placed.deformation.node_joints : NULL;
}

static void include_in_action(Recording *recording, Vec3 point) {
    recording->action = bounds_with(recording->action, point);
}

static void add_actor(Recording *recording, const Pose *pose, size_t index) {
    const Scene *scene = recording->scene;
    const Actor *actor = &scene->actors.items[index];
    const double presence = pose->exists[index];
    add_vector(recording, &recording->nodes[NODE_ACTOR][index].tracks[TRACK_SCALE],
               (Vec3){presence, presence, presence});
    if (!pose->exists[index]) {
        return;
    }
    const Affine own = rigid_part(&pose->actors[index]);
    add_rigid(recording, &recording->nodes[NODE_ACTOR][index], &own);
    for (int32_t i = actor->joints.first; i < actor->joints.first + actor->joints.count; i++) {
        const int32_t parent = scene->joints.items[i].parent;
        recording->rigid_joints[i] = rigid_part(&pose->joints[i]);
        const Affine local = rigid_relative(
            parent == NONE ? &own : &recording->rigid_joints[parent], &recording->rigid_joints[i]);
        add_rigid(recording, &recording->nodes[NODE_JOINT][i], &local);
        include_in_action(recording, pose->joints[i].origin);
    }
    bool has_skin = false;
    for (int32_t i = actor->shapes.first; i < actor->shapes.first + actor->shapes.count; i++) {
        const int32_t joint = scene->shapes.items[i].joint;
        add_shape(recording, pose, i, joint == NONE ? &own : &recording->rigid_joints[joint]);
        has_skin = has_skin || recording->shapes[i].node_joints != NULL;
    }
    for (int32_t i = actor->joints.first; has_skin && i < actor->joints.first + actor->joints.count;
         i++) {
        add_any_frame(recording, &recording->nodes[NODE_STRETCH][i], &recording->rigid_joints[i],
                      &pose->joints[i]);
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
    add_rigid(recording, recording->nodes[NODE_CAMERA],
              &(Affine){camera->right, camera->up, vec3_scale(camera->ahead, -1), camera->eye});
    include_in_action(recording, camera->eye);
    for (size_t i = 0; i < recording->scene->actors.count; i++) {
        add_actor(recording, pose, i);
    }
}

/* A rotation that has gone right round ends at the negative of its first key, which is the same. */
static void close_track(Recording *recording, Track *track, NodeProperty kind) {
    if (!track_changes(track) || !extend(recording, track)) {
        return;
    }
    const bool is_rotation = kind == TRACK_ROTATION || kind == TRACK_INNER_ROTATION;
    const size_t width = track->width;
    const size_t last = recording->times_s.count - 1;
    float *keys = track->values.items;
    double agreement = 0;
    for (size_t i = 0; is_rotation && i < width; i++) {
        agreement += keys[i] * keys[last * width + i];
    }
    for (size_t i = 0; i < width; i++) {
        const float goal = agreement < 0 ? -keys[i] : keys[i];
        const double gap = goal - keys[last * width + i];
        for (size_t frame = 1; frame < last; frame++) {
            keys[frame * width + i] += (float)(gap * (double)frame / (double)last);
        }
        keys[last * width + i] = goal;
    }
    for (size_t frame = 1; is_rotation && frame < last; frame++) {
        float *key = keys + frame * width;
        const float length =
            sqrtf(key[0] * key[0] + key[1] * key[1] + key[2] * key[2] + key[3] * key[3]);
        for (size_t i = 0; length > 0 && i < width; i++) {
            key[i] /= length;
        }
    }
}

void recording_close_cycle(Recording *recording) {
    visit_tracks(recording, close_track);
}

static Vec3 vector_at(const Track *track, size_t frame, Vec3 absent) {
    const float *key = track->width > 0 ? track_key(track, frame) : NULL;
    return key != NULL ? (Vec3){key[0], key[1], key[2]} : absent;
}

static Quat rotation_at(const Track *track, size_t frame) {
    return track->width > 0 ? quat_of(track_key(track, frame)) : (Quat){0, 0, 0, 1};
}

/* An actor's scale says only whether it is there. */
Affine recording_frame(const Recording *recording, NodeId node, size_t frame) {
    const Track *tracks = recording->nodes[node.kind][node.index].tracks;
    const Vec3 zero = {0, 0, 0};
    const Vec3 one = {1, 1, 1};
    const Affine outer = quat_join_frame(&(FrameParts){
        .translation = vector_at(&tracks[TRACK_TRANSLATION], frame, zero),
        .rotation = rotation_at(&tracks[TRACK_ROTATION], frame),
        .scale = node.kind == NODE_ACTOR ? one : vector_at(&tracks[TRACK_SCALE], frame, one)});
    const Affine inner = quat_to_frame(rotation_at(&tracks[TRACK_INNER_ROTATION], frame), zero);
    return affine_multiply(&outer, &inner);
}
