/* A recorded scene, or one actor's recorded actions, as binary glTF 2.0. */
#ifndef KINRENDER_EXPORT_GLTF_GLTF_H
#define KINRENDER_EXPORT_GLTF_GLTF_H

#include "export/gltf/recording.h"

typedef struct {
    Color ground_color;
    double sun_lux; /* 0 for no sun */
} GltfSurroundings;

/* Both append the file, and warn of what the format cannot hold. A recording has a frame or more.
 */
bool gltf_write(const Recording *recording, GltfSurroundings surroundings, Buffer *out,
                Diagnostics *diags);

typedef struct {
    const char *name;
    Recording *recording;
    bool is_cycle;
    double speed; /* in m/s: how fast to move the actor so that its feet do not slide */
} GltfAction;

/* The actor alone, with one skin. `rest` is the pose in which it is bound. */
bool gltf_write_pack(const Recording *rest, int32_t actor, const GltfAction *actions, size_t count,
                     Buffer *out, Diagnostics *diags);

#endif
