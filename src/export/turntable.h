/* Arranges a scene for sprites: its actors stay on one pivot and turn about it, under a camera and
 * a sun that never move. */
#ifndef KINRENDER_EXPORT_TURNTABLE_H
#define KINRENDER_EXPORT_TURNTABLE_H

#include "sim/rig/pose.h"

enum {
    TURNTABLE_TILTS = 9
};

/* How far the actors reach from the pivot over all cells, as seen from one elevation. */
typedef struct {
    double side, top, bottom, near;
    double heights[2]; /* the subject's least and greatest in any one cell */
} Silhouette;

/* Start with the first five fields set, and the rest zero. */
typedef struct {
    const Scene *scene;
    int32_t subject; /* the actor on the pivot */
    bool is_alone;   /* the other actors are left out */
    int directions;
    Vec3 drift; /* m/s: travel of the subject's own joints, which is taken out too */

    bool has_pivot;
    Vec3 pivot;
    Camera camera;
    Vec3 light;
    Silhouette silhouettes[TURNTABLE_TILTS];
} Turntable;

/* The actor that a sheet is about when none is named; NONE in a scene without actors. */
int32_t turntable_subject(const Scene *scene);

/* Takes each of the sheet's poses in turn. */
void turntable_study(Turntable *table, const Pose *pose);

/* Fixes the camera and the sun. False if the subject existed in none of the poses. */
bool turntable_settle(Turntable *table);

/* Makes the pose of one cell; `cell` is from pose_create. Trails and targets are left out. */
void turntable_pose_cell(const Turntable *table, const Pose *pose, int direction, Pose *cell);

static inline double turntable_angle_deg(const Turntable *table, int direction) {
    return 360.0 * direction / table->directions;
}

#endif
