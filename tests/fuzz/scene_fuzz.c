/* Any bytes as a scene: loaded, surveyed, posed and drawn as a tiny frame. A scene can name only
 * the files in tests/fuzz/scene/, and is cut down to a few steps so that each input is quick. */
#include "lang/decode.h"
#include "lang/syntax.h"
#include "paint/text.h"
#include "run/picture.h"
#include "scene/load.h"
#include "sim/sim.h"
#include "view/view.h"

#include <stdlib.h>

enum {
    MOST_WORK = 60000,
    MOST_PARTS = 600,
    MOST_CELLS = 30000,
    MOST_STEPS = 60,
    FRAME_COUNT = 3
};

static const char NAME[] = "tests/fuzz/scene/input.txt";
static const double SHORTEST_LOOP_TIMESTEP_S = 1.0 / 60;

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

/* No operation joins strings, so a path leaves the folder only if a string holds a slash. */
static bool stays_in_folder(const uint8_t *bytes, size_t length) {
    Diagnostics diags = {0};
    Buffer text = {0};
    Arena arena = {0};
    Symbols symbols = {.arena = &arena};
    Tree tree = {0};
    buffer_append(&text, bytes, length);
    if (decode_text(&text, NAME, NOWHERE, &diags)) {
        syntax_parse(&tree, &(Source){NAME, text.data, text.length}, &symbols, &diags);
    }
    bool stays = true;
    for (size_t i = 0; i < symbols.all.count; i++) {
        stays = stays && strchr(symbols.all.items[i]->text, '/') == NULL;
    }
    syntax_free(&tree);
    symbols_free(&symbols);
    arena_free(&arena);
    buffer_free(&text);
    diag_free(&diags);
    return stays;
}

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
    scene->fps = greater(scene->fps, FRAME_COUNT / (MOST_STEPS * scene->timestep_s));
    if (scene->loop_actor != NONE) {
        scene->timestep_s = greater(scene->timestep_s, SHORTEST_LOOP_TIMESTEP_S);
    }
    const size_t parts = scene->actors.count + scene->joints.count + scene->shapes.count +
                         scene->points.count + scene->solvers.count + scene->captions.count;
    return parts <= MOST_PARTS && scene->ground.columns * scene->ground.rows <= MOST_CELLS;
}

/* What the survey passes must pose and draw. */
static void draw_last_frame(const Scene *scene, const Shot *shot, Diagnostics *diags) {
    Sim *sim = sim_create(scene, shot, diags);
    Pose *pose = pose_create(scene);
    Viewer *viewer = viewer_create(scene);
    DrawList list = {0};
    DrawList captions = {0};
    RgbaImage image = {0};
    if (sim == NULL || pose == NULL || viewer == NULL ||
        !sim_pose(sim, shot_time(shot, scene->frame_count - 1), pose, diags) ||
        !viewer_build(viewer, pose, &list)) {
        abort();
    }
    if (has_plain_captions(scene) && text_captions(scene, &captions, diags)) {
        drawlist_append(&list, &captions);
    }
    if (!picture_pixels(&list, &image, diags)) {
        abort();
    }
    free(image.pixels);
    drawlist_free(&captions);
    drawlist_free(&list);
    viewer_destroy(viewer);
    pose_destroy(pose);
    sim_destroy(sim);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    if (!stays_in_folder(bytes, length)) {
        return 0;
    }
    Diagnostics diags = {0};
    const Overrides overrides = {.size = "48x27", .most_work = MOST_WORK};
    Scene *scene = scene_load_bytes(NAME, bytes, length, &overrides, &diags);
    if ((scene == NULL) != (diags.error_count > 0)) {
        abort();
    }
    Shot shot;
    if (scene != NULL && cut_down(scene) && shot_survey(scene, &shot, &diags)) {
        draw_last_frame(scene, &shot, &diags);
    }
    Buffer messages = {0};
    diag_format(&diags, true, false, &messages);
    if (strchr(buffer_text(&messages), '\033') != NULL) {
        abort();
    }
    buffer_free(&messages);
    scene_destroy(scene);
    diag_free(&diags);
    return 0;
}
