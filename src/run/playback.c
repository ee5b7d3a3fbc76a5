#include "run/playback.h"

bool playback_run(const Job *job, void (*visit)(void *context, const Pose *pose), void *context,
                  Diagnostics *diags) {
    Pose *pose = pose_create(job->scene);
    if (pose == NULL) {
        return diag_out_of_memory(diags);
    }
    Sim *sim = sim_create(job->scene, &job->survey, diags);
    bool done = sim != NULL;
    for (int64_t frame = selection_next(&job->selection, -1); done && frame >= 0;
         frame = selection_next(&job->selection, frame)) {
        done = sim_pose(sim, survey_time(&job->survey, frame), pose, diags);
        if (done) {
            visit(context, pose);
        }
    }
    sim_destroy(sim);
    pose_destroy(pose);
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
