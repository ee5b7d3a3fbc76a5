#include "run/montage/montage.h"

#include <stdlib.h>
#include <string.h>

/* Okabe and Ito's palette, which colour-blind readers can tell apart too. */
static const uint32_t TINTS[MONTAGE_MAX_TINTS] = {0x0072b2ff, 0xe69f00ff, 0x009e73ff, 0xcc79a7ff,
                                                  0x56b4e9ff, 0xd55e00ff, 0xf0e442ff, 0x4d4d4dff};

/* A loop has no end, and walks on. */
double montage_scene_time(const MontageScene *part, double time_s) {
    const Scene *scene = part->scene;
    return scene->loop_actor != NONE
               ? time_s
               : lesser(time_s, survey_time(&part->survey, scene->frame_count - 1));
}

int64_t montage_frame_count(const Montage *montage, double fps) {
    double longest_s = 0;
    for (size_t i = 0; i < montage->scenes.count; i++) {
        const MontageScene *part = &montage->scenes.items[i];
        longest_s = greater(longest_s, survey_time(&part->survey, part->scene->frame_count));
    }
    return (int64_t)clamp(round(longest_s * fps), 1, INT32_MAX);
}

Color montage_tint(size_t scene) {
    return color_from_rgba(TINTS[scene % MONTAGE_MAX_TINTS]);
}

bool montage_is_clip(const Scene *scene) {
    const char *kind = scene->actors.count == 1 ? scene->actors.items[0].kind : NULL;
    return kind != NULL && !scene->camera.has_position &&
           (strcmp(kind, "mocap") == 0 || strcmp(kind, "model") == 0);
}

void montage_destroy(Montage *montage) {
    if (montage == NULL) {
        return;
    }
    for (size_t i = 0; i < montage->scenes.count; i++) {
        scene_destroy(montage->scenes.items[i].scene);
        drawlist_free(&montage->scenes.items[i].captions);
    }
    free(montage->scenes.items);
    free(montage->moments.items);
    free(montage->panels.items);
    drawlist_free(&montage->labels);
    free(montage);
}
