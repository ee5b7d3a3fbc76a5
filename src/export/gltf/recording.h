/* A whole scene's motion as keys for a tree of nodes, each with a shift, a turn and a scale. */
#ifndef KINRENDER_EXPORT_GLTF_RECORDING_H
#define KINRENDER_EXPORT_GLTF_RECORDING_H

#include "sim/rig/pose.h"

/* One value a frame. It takes the room of a single key for as long as it does not change. */
typedef struct {
    ARRAY(float) values;
    size_t width; /* of a key; 0 until there is one */
} Track;

typedef enum {
    TRACK_TRANSLATION,
    TRACK_ROTATION,
    TRACK_SCALE,
    TRACK_INNER_ROTATION, /* a sheared frame takes a second turn under the scale */
    TRACK_POINTS,         /* of a polygon or a line, in its own frame */
    TRACK_WEIGHTS,        /* of a mesh's morph targets */
    NODE_PROPERTY_COUNT
} NodeProperty;

typedef struct {
    Track tracks[NODE_PROPERTY_COUNT];
    Affine unturn; /* the inverse of the inner rotation in the latest frame */
} NodeTracks;

/* Actors and joints are rigid, but an actor's scale is 0 while it is absent; all else of it then
 * holds still. */
typedef enum {
    NODE_ACTOR,
    NODE_JOINT,
    NODE_STRETCH, /* of a joint of an actor with a skin: its true frame, in its rigid one */
    NODE_SHAPE,
    NODE_CAMERA, /* it looks along its -z */
    NODE_KIND_COUNT
} NodeKind;

/* It names the same node in every recording of a scene. The index is the scene's. */
typedef struct {
    NodeKind kind;
    int32_t index;
} NodeId;

typedef struct {
    Color color;                /* its first, with the greatest opacity that it ever has */
    const int32_t *node_joints; /* of a mesh that joints bend, else NULL */
} RecordedShape;

typedef struct {
    const Scene *scene;
    ARRAY(float) times_s; /* from 0 */
    double start_s;
    NodeTracks *nodes[NODE_KIND_COUNT];
    RecordedShape *shapes;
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

/* Makes every last key repeat its first, by a change that grows evenly over the whole time. */
void recording_close_cycle(Recording *recording);

/* A node's frame in its parent's, at a key. */
Affine recording_frame(const Recording *recording, NodeId node, size_t frame);

static inline const Track *recording_track(const Recording *recording, NodeId node,
                                           NodeProperty kind) {
    return &recording->nodes[node.kind][node.index].tracks[kind];
}

static inline bool track_changes(const Track *track) {
    return track->values.count > track->width;
}

/* A frame after the last key has that key. */
static inline const float *track_key(const Track *track, size_t frame) {
    const size_t last = track->values.count - track->width;
    return track->values.items + (frame * track->width < last ? frame * track->width : last);
}

#endif
