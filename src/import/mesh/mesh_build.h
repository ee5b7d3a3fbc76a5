/* Joins an asset's surfaces into a Mesh: welded, with normals and levels of detail. */
#ifndef KINRENDER_IMPORT_MESH_MESH_BUILD_H
#define KINRENDER_IMPORT_MESH_MESH_BUILD_H

#include "import/mesh/asset_file.h"

/* What all the meshes of one asset are built from. */
typedef struct {
    const AssetRequest *request;
    const Asset *asset;
    const Material *materials; /* beside the asset's */
} MeshParts;

/* Both give NULL, with an error, when memory runs out. The mesh may have no triangles, if none of
 * them has three different corners; it then has no levels. */

/* One node's surfaces in that node's frame, with their skin and morph targets. */
const Mesh *mesh_build_node(const MeshParts *parts, size_t node);

/* Every node's surfaces in the file's frame, fixed in their pose at rest. */
const Mesh *mesh_build_whole(const MeshParts *parts);

#endif
