#include "support/trial.h"

#include "export/bvh_export.h"
#include "export/csv.h"
#include "export/gltf/gltf.h"
#include "loader/load.h"
#include "paint/text.h"
#include "render/view.h"
#include "sim/sim.h"
#include "support/pixels.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_WORK = 60000,
    MOST_PARTS = 600,
    MOST_CELLS = 3000,
    MOST_STEPS = 60,
    FRAME_COUNT = 3
};

static const double SHORTEST_TIMESTEP_S = 1.0 / 240;
static const double SHORTEST_LOOP_TIMESTEP_S = 1.0 / 60;

/* Any other caption would read the system's fonts. */
static bool has_plain_captions(const Scene *scene) {
    for (size_t i = 0; i < scene->captions.count; i++) {
        for (const char *at = scene->captions.items[i].text; *at != '\0'; at++) {
            if (*at != '\n' && (*at < ' ' || *at > '~')) {
                return false;
            }
        }
    }
    return true;
}

static bool cut_down(Scene *scene) {
    scene->frame_count = scene->frame_count < FRAME_COUNT ? scene->frame_count : FRAME_COUNT;
    scene->timestep_s = greater(scene->timestep_s, SHORTEST_TIMESTEP_S);
    scene->fps = greater(scene->fps, FRAME_COUNT / (MOST_STEPS * scene->timestep_s));
    if (scene->loop_actor != NONE) {
        scene->timestep_s = greater(scene->timestep_s, SHORTEST_LOOP_TIMESTEP_S);
    }
    const size_t parts = scene->actors.count + scene->joints.count + scene->shapes.count +
                         scene->points.count + scene->solvers.count + scene->captions.count;
    return parts <= MOST_PARTS && scene->ground.columns * scene->ground.rows <= MOST_CELLS;
}

static void export_pose(const Scene *scene, const Pose *pose, Diagnostics *diags) {
    Buffer out = {0};
    CsvWriter *csv = csv_create(scene);
    Recording *recording = recording_create(scene);
    csv_rows(csv, 0, pose, &out);
    recording_add(recording, pose);
    if (!gltf_write(recording, (GltfSurroundings){{1, 1, 1, 1}, 1}, &out, diags)) {
        abort();
    }
    if (scene->joints.count > 0) {
        BvhExport *bvh = bvh_export_create(scene, scene->joints.items[0].actor);
        bvh_export_study(bvh, pose);
        bvh_export_header(bvh, 1, 1, &out);
        bvh_export_row(bvh, pose, &out);
        bvh_export_destroy(bvh);
    }
    recording_destroy(recording);
    csv_destroy(csv);
    buffer_free(&out);
}

/* What the survey passes must pose and draw. */
static void draw_last_frame(const Scene *scene, const Survey *survey, Diagnostics *diags) {
    Sim *sim = sim_create(scene, survey, diags);
    Pose *pose = pose_create(scene);
    Viewer *viewer = viewer_create(scene);
    DrawList list = {0};
    DrawList captions = {0};
    RgbaImage image = {0};
    if (sim == NULL || pose == NULL || viewer == NULL ||
        !sim_pose(sim, survey_time(survey, scene->frame_count - 1), pose, diags) ||
        !viewer_build(viewer, pose, &list)) {
        abort();
    }
    if (has_plain_captions(scene) && text_captions(scene, &captions, diags)) {
        captions_draw(&captions, scene, pose, &list);
    }
    if (!picture_pixels(&list, &image, diags)) {
        abort();
    }
    export_pose(scene, pose, diags);
    free(image.pixels);
    drawlist_free(&captions);
    drawlist_free(&list);
    viewer_destroy(viewer);
    pose_destroy(pose);
    sim_destroy(sim);
}

void trial_run(const char *name, const uint8_t *bytes, size_t length) {
    Diagnostics diags = {0};
    const Overrides overrides = {.size = "48x27", .most_work = MOST_WORK};
    Scene *scene = scene_load_bytes(name, bytes, length, &overrides, &diags);
    if ((scene == NULL) != (diags.error_count > 0)) {
        abort();
    }
    Survey survey;
    if (scene != NULL && cut_down(scene) && survey_run(scene, &survey, &diags)) {
        draw_last_frame(scene, &survey, &diags);
    }
    Buffer messages = {0};
    diag_format(&diags, true, false, &messages);
    if (strchr(buffer_text(&messages), '\033') != NULL) {
        abort();
    }
    buffer_free(&messages);
    scene_destroy(scene);
    diag_free(&diags);
}
