/* A whole scene's motion as keys for a tree of nodes, each with a shift, a turn and a scale. */
#ifndef KINRENDER_EXPORT_GLTF_RECORDING_H
#define KINRENDER_EXPORT_GLTF_RECORDING_H

#include "sim/rig/pose.h"

/* One value a frame. It takes the room of a single key for as long as it does not change. */
typedef struct {
    ARRAY(float) values;
    size_t width; /* of a key; 0 until there is one */
} Track;

typedef struct {
    Track translation, rotation, scale;
} NodeTracks;

/* A shape's frame may be sheared, which takes a second turn under the scale. */
typedef struct {
    NodeTracks outer;
    Track inner_rotation;
    Affine unturn; /* the inverse of that turn in the latest frame */
    Track points;  /* of a polygon or a line, in its own frame */
} ShapeTracks;

/* The arrays run beside the scene's. Actors and joints are rigid, but an actor's scale is 0 while
 * it is absent; all else of it then holds still. */
typedef struct {
    const Scene *scene;
    ARRAY(float) times_s; /* from 0 */
    double start_s;
    NodeTracks *actors, *joints;
    ShapeTracks *shapes;
    NodeTracks camera; /* it looks along its -z */
    Camera first_camera;
    bool zooms;
    Vec3 light;
    Bounds action; /* of the joints and the camera */
    Affine *rigid_joints;
    ARRAY(float) scratch;
    bool failed; /* memory ran out */
} Recording;

/* The scene must outlive it. NULL when memory runs out. */
Recording *recording_create(const Scene *scene);
void recording_destroy(Recording *recording);

/* Poses come in the order of their times. */
void recording_add(Recording *recording, const Pose *pose);

static inline bool track_changes(const Track *track) {
    return track->values.count > track->width;
}

/* A frame after the last key has that key. */
static inline const float *track_key(const Track *track, size_t frame) {
    const size_t last = track->values.count - track->width;
    return track->values.items + (frame * track->width < last ? frame * track->width : last);
}

#endif
