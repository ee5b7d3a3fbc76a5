/* A whole STL, OBJ, PLY, DAE, glTF or FBX file as one rigid mesh, in its own units and axes. */
#ifndef KINRENDER_IMPORT_MESH_MESH_FILE_H
#define KINRENDER_IMPORT_MESH_MESH_FILE_H

#include "import/mesh/asset_file.h"

/* Reads some of the files from the first on, and builds their meshes on that many threads. Returns
 * how many: at least one, and none after one that cannot be read. A mesh has at least one triangle,
 * or is NULL after an error. */
size_t mesh_read_batch(const AssetRequest *requests, size_t count, int threads,
                       const Mesh **meshes);

#endif
