/* assimp's animations to the asset's tracks. The nodes and surfaces come first. */
#ifndef KINRENDER_IMPORT_MESH_ASSIMP_ANIMATIONS_H
#define KINRENDER_IMPORT_MESH_ASSIMP_ANIMATIONS_H

#include "import/mesh/assimp/conversion.h"

bool convert_animations(Conversion *conversion);

#endif
