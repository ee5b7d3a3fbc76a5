/* One `camera` block: a shot. */
#ifndef KINRENDER_SCENE_CAMERA_SETUP_H
#define KINRENDER_SCENE_CAMERA_SETUP_H

#include "scene/actor.h"
#include "scene/timing.h"

enum {
    MAX_SHOTS = 256 /* with the opening one */
};

/* `classic` and `fov` arrive as a position and a focal length. A zeroed one is automatic. */
typedef struct {
    Place place;
    Timing timing; /* unused in the opening shot, which shows whenever no other does */
    bool has_position, has_target, has_focal, is_ortho;
    Value position[3], target[3];
    Value focal, ortho_width;
    Target subject; /* a `target` that is given by name, in place of the point */
    Target follow;  /* an actor, a joint, or none */
} CameraSetup;

#endif
