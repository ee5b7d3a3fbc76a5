/* assimp's meshes to the asset's surfaces, one for one. The nodes and materials come first. */
#ifndef KINRENDER_IMPORT_MESH_ASSIMP_SURFACES_H
#define KINRENDER_IMPORT_MESH_ASSIMP_SURFACES_H

#include "import/mesh/assimp/conversion.h"

bool convert_surfaces(Conversion *conversion);

#endif
