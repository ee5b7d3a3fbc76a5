/* An asset's surfaces welded into points and triangles, on their way to being a Mesh. A point is a
 * vertex apart from its normal. */
#ifndef KINRENDER_IMPORT_MESH_ASSEMBLY_H
#define KINRENDER_IMPORT_MESH_ASSEMBLY_H

#include "base/arena.h"
#include "import/mesh/asset.h"

/* A surface where one node shows it. */
typedef struct {
    const AssetSurface *surface;
    size_t node;
    size_t first_bone; /* of its own, among the mesh's */
} SurfacePiece;

/* Where a welded point's attributes are. */
typedef struct {
    uint32_t piece, vertex;
} PointOrigin;

typedef struct {
    Arena *arena;
    const Asset *asset;
    const Affine *rest_frames; /* of the nodes, to fix the pose; else NULL */
    ARRAY(SurfacePiece) pieces;
    ARRAY(PointOrigin) origins;
    ARRAY(Float3) positions;
    ARRAY(uint32_t) indices;
    ARRAY(Float3) corner_normals;
    bool has_normals, has_uvs, has_colors, has_skin;
    size_t bone_count, morph_count;
} Assembly;

/* First every node is added, and then they are welded. Both are false when memory runs out. */
bool assembly_add_node(Assembly *assembly, size_t node);
bool assembly_weld(Assembly *assembly);

void assembly_free(Assembly *assembly);

/* 0 for a target that the surface lacks. */
Float3 surface_morph_offset(const Asset *asset, const AssetSurface *surface, size_t morph,
                            size_t vertex);

#endif
