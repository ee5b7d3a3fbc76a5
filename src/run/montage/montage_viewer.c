#include "run/montage/montage_viewer.h"

#include "paint/text.h"
#include "render/view.h"
#include "run/montage/composite.h"
#include "run/montage/panel_camera.h"

#include <stdlib.h>

/* Of a strobe's first moment, and of its last but one, which leaves the last to stand out. */
static const double FAINTEST = 0.25;
static const double STRONGEST_GHOST = 0.72;

typedef struct {
    Composite composite;
    Viewer *viewer;
} PanelTools;

struct MontageViewer {
    const Montage *montage;
    PanelTools *tools; /* by a panel's first scene, so a contact sheet's panels share theirs */
    CompositeLayer *layers;
    DrawList picture;
    bool wants_paths;
};

MontageViewer *montage_viewer_create(const Montage *montage, bool wants_paths) {
    MontageViewer *viewer = calloc(1, sizeof *viewer);
    if (viewer == NULL) {
        return NULL;
    }
    viewer->montage = montage;
    viewer->wants_paths = wants_paths;
    viewer->tools = calloc(montage->scenes.count, sizeof *viewer->tools);
    viewer->layers = calloc(montage_pose_count(montage), sizeof *viewer->layers);
    if (viewer->tools == NULL || viewer->layers == NULL) {
        montage_viewer_destroy(viewer);
        return NULL;
    }
    return viewer;
}

void montage_viewer_destroy(MontageViewer *viewer) {
    if (viewer == NULL) {
        return;
    }
    for (size_t i = 0; viewer->tools != NULL && i < viewer->montage->scenes.count; i++) {
        viewer_destroy(viewer->tools[i].viewer);
        composite_free(&viewer->tools[i].composite);
    }
    free(viewer->tools);
    free(viewer->layers);
    drawlist_free(&viewer->picture);
    free(viewer);
}

static double moment_opacity(int32_t moment, int32_t count) {
    return moment == count - 1
               ? 1
               : mix(FAINTEST, STRONGEST_GHOST, count > 2 ? (double)moment / (count - 2) : 0.5);
}

/* Clips that faded one by one would mix their tints into a colour that the key does not have. */
static bool can_fade_as_one(const Montage *montage) {
    bool can = montage->is_together;
    for (size_t i = 0; can && i < montage->scenes.count; i++) {
        const Scene *scene = montage->scenes.items[i].scene;
        const Actor *actor = scene->actors.items;
        can = scene->actors.count == 1 && actor->clip != NULL && actor->look.opacity == NULL &&
              actor->appear_s <= 0;
    }
    return can;
}

/* The last moment comes first, since its captions and colours are the picture's. */
static size_t list_layers(const Montage *montage, const MontagePanel *panel, Pose *const *poses,
                          CompositeLayer *layers) {
    const size_t stride = montage->scenes.count;
    const int32_t last = panel->moments.count - 1;
    Pose *const *latest = poses + (size_t)(panel->moments.first + last) * stride;
    const bool fade_as_one = can_fade_as_one(montage);
    size_t count = 0;
    for (int32_t moment = last; moment >= 0; moment--) {
        for (size_t scene = (size_t)panel->scenes.first;
             scene < (size_t)panel->scenes.first + (size_t)panel->scenes.count; scene++) {
            layers[count++] = (CompositeLayer){
                .scene = montage->scenes.items[scene].scene,
                .pose = poses[(size_t)(panel->moments.first + moment) * stride + scene],
                .opacity = moment_opacity(moment, panel->moments.count),
                .joins_previous = fade_as_one && moment < last && scene > 0,
                .has_tint = montage->is_together,
                .tint = montage_tint(scene),
                .later = moment < last ? latest[scene] : NULL};
        }
    }
    return count;
}

static bool draw_panel(MontageViewer *viewer, const MontagePanel *panel, Pose *const *poses,
                       DrawList *out) {
    const Montage *montage = viewer->montage;
    const MontageScene *first = &montage->scenes.items[panel->scenes.first];
    PanelTools *tools = &viewer->tools[panel->scenes.first];
    Composite *composite = &tools->composite;
    if (!composite_set(composite, viewer->layers,
                       list_layers(montage, panel, poses, viewer->layers))) {
        return false;
    }
    composite->pose->camera = panel_camera(montage, panel, poses);
    if (tools->viewer == NULL) {
        tools->viewer = viewer_create(&composite->scene);
    }
    if (tools->viewer == NULL) {
        return false;
    }
    viewer_use_paths(tools->viewer, viewer->wants_paths);
    if (!viewer_build(tools->viewer, composite->pose, &viewer->picture)) {
        return false;
    }
    captions_draw(&first->captions, first->scene, composite->pose, &viewer->picture);
    drawlist_place(out, &viewer->picture, (Vec2){panel->box.left, panel->box.top});
    return true;
}

bool montage_viewer_build(MontageViewer *viewer, Pose *const *poses, DrawList *out) {
    const Montage *montage = viewer->montage;
    drawlist_reset(out, montage->grid.width, montage->grid.height, montage->paper, montage->paper);
    for (size_t i = 0; i < montage->panels.count; i++) {
        if (!draw_panel(viewer, &montage->panels.items[i], poses, out)) {
            return false;
        }
    }
    drawlist_append(out, &montage->labels);
    return !out->failed;
}
