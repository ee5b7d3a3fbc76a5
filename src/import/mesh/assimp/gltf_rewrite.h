/* Rewrites a glTF's JSON so that assimp reads it rightly.
 *
 * assimp ties bones and channels to nodes by name, though names may repeat, so each name gains a
 * tag with the node's number. It blends all keys linearly, so the true blends are noted. And it
 * drops the slopes of cubic keys, so each animation gains a twin whose "keys" are all of the
 * output's values, slopes included. */
#ifndef KINRENDER_IMPORT_MESH_ASSIMP_GLTF_REWRITE_H
#define KINRENDER_IMPORT_MESH_ASSIMP_GLTF_REWRITE_H

#include "import/mesh/assimp/conversion.h"

bool gltf_rewrite(Conversion *conversion);

/* A node's name without its tag. */
const char *gltf_plain_name(const char *name);

#endif
