/* The camera of a montage's panel, which must hold all that the panel shows. */
#ifndef KINRENDER_RUN_MONTAGE_PANEL_CAMERA_H
#define KINRENDER_RUN_MONTAGE_PANEL_CAMERA_H

#include "run/montage/montage.h"

/* The middle of what the cameras of some poses look at. */
Vec3 panel_focus(Pose *const *poses, size_t count);

/* From the poses of a whole frame of the montage. */
Camera panel_camera(const Montage *montage, const MontagePanel *panel, Pose *const *poses);

#endif
