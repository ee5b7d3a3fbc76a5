#include "run/pack/pack_export.h"

#include "base/file.h"
#include "export/gltf/gltf.h"
#include "run/pack/isolation.h"
#include "run/playback.h"

#include <stdlib.h>

/* Over the origin, from the job's first selected frame. NULL after an error. */
static Recording *record(const Job *job, int32_t actor, Vec3 drift, int64_t key_count,
                         Diagnostics *diags) {
    Recording *recording = recording_create(job->scene);
    Playback *playback = recording != NULL ? playback_create(job, diags) : NULL;
    PoseSet poses = {0};
    const int64_t first = job->selection.total - job->selection.count;
    bool done = playback != NULL || (recording == NULL && diag_out_of_memory(diags));
    for (int64_t frame = first; done && frame < first + key_count; frame++) {
        done = playback_pose(playback, frame, &poses, diags);
        if (done) {
            Pose *pose = poses.items[0];
            const Vec3 place = vec3_add_scaled(pose->actors[actor].origin, drift, pose->time_s);
            const Affine back = affine_translation((Vec3){-place.x, 0, -place.z});
            pose_move_actor(job->scene, pose, actor, &back);
            recording_add(recording, pose);
        }
    }
    pose_set_free(&poses);
    playback_destroy(playback);
    if (!done) {
        recording_destroy(recording);
        return NULL;
    }
    return recording;
}

static bool record_action(const PackAction *member, int32_t actor, GltfAction *out,
                          Diagnostics *diags) {
    const int64_t key_count = member->job.selection.count + member->is_cycle;
    *out = (GltfAction){.name = member->name,
                        .is_cycle = member->is_cycle,
                        .speed = member->speed,
                        .recording = record(&member->job, actor, member->drift, key_count, diags)};
    if (out->recording != NULL && member->is_cycle) {
        recording_close_cycle(out->recording);
    }
    return out->recording != NULL;
}

/* The skin is bound as the actor first stands. */
bool pack_export(const Scene *scene, int32_t actor, const PackAction *members, size_t count,
                 const char *path, Diagnostics *diags) {
    GltfAction *actions = calloc(count, sizeof *actions);
    Scene standing;
    Job job = {.scene = &standing};
    Recording *rest = NULL;
    Buffer bytes = {0};
    if (!isolation_make(scene, actor, &standing) || actions == NULL) {
        diag_out_of_memory(diags);
    } else if (survey_run(&standing, &job.survey, diags)) {
        rest = record(&job, actor, (Vec3){0, 0, 0}, 1, diags);
    }
    bool done = rest != NULL;
    for (size_t i = 0; done && i < count; i++) {
        done = record_action(&members[i], actor, &actions[i], diags);
    }
    done = done && gltf_write_pack(rest, actor, actions, count, &bytes, diags) &&
           file_write(path, &bytes, diags);
    for (size_t i = 0; actions != NULL && i < count; i++) {
        recording_destroy(actions[i].recording);
    }
    recording_destroy(rest);
    isolation_free(&standing);
    buffer_free(&bytes);
    free(actions);
    return done;
}
