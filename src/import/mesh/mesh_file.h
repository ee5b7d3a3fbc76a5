/* A whole STL, OBJ, PLY, DAE, glTF or FBX file as one rigid mesh, in its own units and axes. */
#ifndef KINRENDER_IMPORT_MESH_MESH_FILE_H
#define KINRENDER_IMPORT_MESH_MESH_FILE_H

#include "import/mesh/asset_file.h"

/* It has at least one triangle. NULL after an error. */
const Mesh *mesh_read(const AssetRequest *request);

#endif
