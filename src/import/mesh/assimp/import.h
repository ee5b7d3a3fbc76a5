/* This folder is the only user of assimp. It may crash on a bad file, so call it in a child. */
#ifndef KINRENDER_IMPORT_MESH_ASSIMP_IMPORT_H
#define KINRENDER_IMPORT_MESH_ASSIMP_IMPORT_H

#include "import/mesh/asset.h"
#include "import/mesh/mesh_format.h"

/* Fills an empty asset, or sets its header's `fault`. It may rewrite the source's bytes. It frees
 * nothing that assimp holds, since the process is about to end. */
void assimp_import(MeshSource *source, Asset *asset);

#endif
