/* assimp's materials to the asset's, one for one, with the images that they name. */
#ifndef KINRENDER_IMPORT_MESH_ASSIMP_MATERIALS_H
#define KINRENDER_IMPORT_MESH_ASSIMP_MATERIALS_H

#include "import/mesh/assimp/conversion.h"

/* Which of a mesh's sets of coordinates a texture uses, and how it moves them. */
typedef struct {
    unsigned channel;
    Affine transform; /* in the plane z = 0, with v upwards as assimp has it */
} UvMapping;

bool convert_materials(Conversion *conversion);

UvMapping material_uv_mapping(const Conversion *conversion, size_t material);

#endif
