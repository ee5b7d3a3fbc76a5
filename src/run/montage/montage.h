/* Several scenes or several moments in one picture, as labelled panels. A frame of a montage is
 * drawn from one pose for each moment and each scene: first all the scenes of the first moment. */
#ifndef KINRENDER_RUN_MONTAGE_MONTAGE_H
#define KINRENDER_RUN_MONTAGE_MONTAGE_H

#include "draw/drawlist.h"
#include "sim/sim.h"

enum {
    MONTAGE_MAX_TINTS = 8
};

typedef struct {
    const char *name; /* for its label */
    Scene *scene;     /* at the size of its panel's picture */
    Survey survey;
    DrawList captions;
} MontageScene;

/* In whole pixels. */
typedef struct {
    int left, top, width, height;
} PanelBox;

/* It shows each of its scenes at each of its moments, in one space. */
typedef struct {
    PanelBox box; /* of its picture */
    Span scenes, moments;
} MontagePanel;

/* Cells of one size fill the image along its rows. Each has a picture and, under it, a label. */
typedef struct {
    int width, height;
    int columns, rows;
    bool has_labels;
    bool has_key; /* a line of text under all the cells */
} MontageGrid;

/* It owns all but the names. A zeroed one is empty. */
typedef struct {
    ARRAY(MontageScene) scenes;
    ARRAY(int64_t) moments; /* the frames that a still shows, rising; none for a moving picture */
    ARRAY(MontagePanel) panels;
    MontageGrid grid;
    bool is_together; /* its scenes share a panel, each with its tint */
    Color paper;
    DrawList labels;
    Framing shared_view; /* of scenes together, about the point that their cameras follow */
} Montage;

static inline size_t montage_pose_count(const Montage *montage) {
    return montage->scenes.count * (montage->moments.count > 0 ? montage->moments.count : 1);
}

/* The scene's own time for a time of the whole. One that has ended holds its last frame. */
double montage_scene_time(const MontageScene *part, double time_s);

/* The frames, at that rate, that the longest scene lasts. */
int64_t montage_frame_count(const Montage *montage, double fps);

Color montage_tint(size_t scene);

/* Whether it is one clip or model under an automatic camera, as a file that serves as a scene is.
 */
bool montage_is_clip(const Scene *scene);

/* Accepts NULL. */
void montage_destroy(Montage *montage);

#endif
