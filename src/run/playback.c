#include "run/playback.h"

#include <assert.h>
#include <stdlib.h>

struct Playback {
    const Job *job;
    size_t scene_count;
    Sim *sims[];
};

static const Scene *scene_of(const Job *job, size_t index) {
    return job->montage != NULL ? job->montage->scenes.items[index].scene : job->scene;
}

Playback *playback_create(const Job *job, Diagnostics *diags) {
    const size_t count = job->montage != NULL ? job->montage->scenes.count : 1;
    Playback *playback = calloc(1, sizeof *playback + count * sizeof(Sim *));
    if (playback == NULL) {
        diag_out_of_memory(diags);
        return NULL;
    }
    playback->job = job;
    playback->scene_count = count;
    for (size_t i = 0; i < count; i++) {
        const Survey *survey =
            job->montage != NULL ? &job->montage->scenes.items[i].survey : &job->survey;
        playback->sims[i] = sim_create(scene_of(job, i), survey, diags);
        if (playback->sims[i] == NULL) {
            playback_destroy(playback);
            return NULL;
        }
    }
    return playback;
}

void playback_destroy(Playback *playback) {
    for (size_t i = 0; playback != NULL && i < playback->scene_count; i++) {
        sim_destroy(playback->sims[i]);
    }
    free(playback);
}

static bool create_poses(const Playback *playback, PoseSet *poses) {
    const Job *job = playback->job;
    const size_t count = job->montage != NULL ? montage_pose_count(job->montage) : 1;
    assert(count > 0);
    poses->items = calloc(count, sizeof(Pose *));
    for (; poses->items != NULL && poses->count < count; poses->count++) {
        poses->items[poses->count] =
            pose_create(scene_of(job, poses->count % playback->scene_count));
        if (poses->items[poses->count] == NULL) {
            return false;
        }
    }
    return poses->items != NULL;
}

static double time_of(const Playback *playback, int64_t frame, size_t pose) {
    const Job *job = playback->job;
    const Montage *montage = job->montage;
    if (montage == NULL) {
        return survey_time(&job->survey, frame);
    }
    const int64_t shown =
        montage->moments.count > 0 ? montage->moments.items[pose / playback->scene_count] : frame;
    return montage_scene_time(&montage->scenes.items[pose % playback->scene_count],
                              survey_time(&job->survey, shown));
}

bool playback_pose(Playback *playback, int64_t frame, PoseSet *poses, Diagnostics *diags) {
    if (poses->items == NULL && !create_poses(playback, poses)) {
        pose_set_free(poses);
        diag_out_of_memory(diags);
        return false;
    }
    bool done = true;
    for (size_t i = 0; done && i < poses->count; i++) {
        done = sim_pose(playback->sims[i % playback->scene_count], time_of(playback, frame, i),
                        poses->items[i], diags);
    }
    return done;
}

void pose_set_free(PoseSet *poses) {
    for (size_t i = 0; i < poses->count; i++) {
        pose_destroy(poses->items[i]);
    }
    free(poses->items);
    *poses = (PoseSet){0};
}

bool playback_run(const Job *job, void (*visit)(void *context, const Pose *pose), void *context,
                  Diagnostics *diags) {
    Playback *playback = playback_create(job, diags);
    PoseSet poses = {0};
    bool done = playback != NULL;
    for (int64_t frame = selection_next(&job->selection, -1); done && frame >= 0;
         frame = selection_next(&job->selection, frame)) {
        done = playback_pose(playback, frame, &poses, diags);
        if (done) {
            visit(context, poses.items[0]);
        }
    }
    playback_destroy(playback);
    pose_set_free(&poses);
    return done;
}

double playback_frame_time(const Job *job) {
    const Selection *selection = &job->selection;
    const int64_t first = selection_next(selection, -1);
    int64_t last = first;
    for (int64_t frame = first; frame >= 0; frame = selection_next(selection, frame)) {
        last = frame;
    }
    return (last > first ? (double)(last - first) / (double)(selection->count - 1) : 1) /
           job->survey.fps;
}
