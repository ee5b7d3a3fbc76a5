/* A recorded scene as binary glTF 2.0. */
#ifndef KINRENDER_EXPORT_GLTF_GLTF_H
#define KINRENDER_EXPORT_GLTF_GLTF_H

#include "export/gltf/recording.h"

/* Appends the file, and warns of what the format cannot hold. The recording has a frame or more. */
bool gltf_write(const Recording *recording, Color ground_color, Buffer *out, Diagnostics *diags);

#endif
