/* A triangle mesh as plain, constant data in its own frame, shared by every shape that shows it.
 * Whoever builds one owns its arrays; nothing changes them afterwards, so threads may share it. */
#ifndef KINRENDER_GEOM_MESH_H
#define KINRENDER_GEOM_MESH_H

#include "base/affine.h"
#include "base/color.h"
#include "geom/bounds.h"

enum {
    MESH_BONES_PER_VERTEX = 4,
    MESH_MAX_BONES = 2048
};

typedef struct {
    float x, y, z;
} Float3;

static inline Vec3 float3_widen(Float3 v) {
    return (Vec3){v.x, v.y, v.z};
}

static inline Float3 float3_narrow(Vec3 v) {
    return (Float3){(float)v.x, (float)v.y, (float)v.z};
}

/* (0, 0) is the top left corner of a texture and (1, 1) the bottom right, as in glTF. */
typedef struct {
    float u, v;
} TexCoord;

/* sRGB with straight alpha. */
typedef struct {
    uint8_t red, green, blue, alpha;
} Rgba8;

/* Row after row from the top. */
typedef struct {
    int32_t width, height;
    const Rgba8 *texels;
} Mipmap;

typedef struct {
    const Mipmap *mipmaps; /* the whole image first; each next has half the sides, down to 1 by 1 */
    size_t mipmap_count;
    const char *file; /* the PNG or JPEG that it comes from, for export */
    size_t file_bytes;
    bool is_jpeg;
} Texture;

typedef enum {
    WRAP_REPEAT,
    WRAP_CLAMP,
    WRAP_MIRROR
} TextureWrap;

/* A point's colour is the product of `color`, the texture's and the vertices'. All are sRGB. */
typedef struct {
    Color color;            /* opaque */
    bool has_color;         /* else the file gives none, and `color` is a neutral grey */
    const Texture *texture; /* or NULL; it shows only on a mesh that has `uvs` */
    TextureWrap wrap_u, wrap_v;
    float alpha_cutoff; /* where the texture's alpha is below this there is a hole; 0 for none */
} Material;

/* The mesh at one level of detail. Triangles face the side from which they run anticlockwise, but
 * files break that rule and hold open sheets, so both sides show. */
typedef struct {
    const uint32_t *indices; /* three for each triangle */
    size_t triangle_count;
    size_t first_vertex, vertex_count; /* it uses the vertices from the one up to the other */
    double error; /* about how far it strays from the whole mesh, in the mesh's units */
} MeshLevel;

/* Weights sum to 1, the greatest first. An unused place has weight 0 and bone 0. */
typedef struct {
    uint16_t bones[MESH_BONES_PER_VERTEX];
    float weights[MESH_BONES_PER_VERTEX];
} SkinWeights;

typedef struct {
    int32_t node;        /* of the model that the mesh belongs to */
    Affine inverse_bind; /* from the mesh's frame to the bone's */
} SkinBone;

typedef struct {
    const char *name;
    const Float3 *offsets; /* of each vertex, at weight 1 */
    float rest_weight;
} MorphTarget;

/* A vertex is repeated where its normal, texture place, colour or material differs, with the very
 * same position, so the triangles on both sides of such a seam meet with no crack. */
typedef struct Mesh {
    size_t vertex_count;
    const Float3 *positions;
    const Float3 *normals;            /* unit; smooth, but split at creases of over 40 degrees */
    const uint16_t *vertex_materials; /* a triangle's three agree */
    const TexCoord *uvs;              /* or NULL */
    const Rgba8 *colors;              /* or NULL */
    Bounds bounds;                    /* of `positions` */

    const Material *materials;
    size_t material_count; /* at least 1 */

    const MeshLevel *levels; /* the whole mesh first, with error 0; then ever coarser */
    size_t level_count;

    const SkinWeights *skin; /* for each vertex, or NULL */
    const SkinBone *bones;
    size_t bone_count;

    const MorphTarget *morphs;
    size_t morph_count;
} Mesh;

/* What bends a mesh in one frame. It borrows its arrays. A zeroed one leaves the mesh as it is. */
typedef struct {
    const Affine *joints_world;
    const int32_t *node_joints;  /* for each node of the mesh's model, its place in joints_world */
    const double *morph_weights; /* for each morph target */
} Deformation;

/* The coarsest level that strays by no more than that, in the mesh's units. */
const MeshLevel *mesh_level(const Mesh *mesh, double allowed_error);

/* Whether mesh_deform would give anything but the mesh's own positions and normals. */
bool mesh_is_deformed(const Mesh *mesh, const Deformation *deformation);

/* Morphs and skins the first `vertex_count` vertices. The results are in the frame of the shape,
 * as a rigid mesh's are; `frame_world` is that frame. `normals` may be NULL. False when memory runs
 * out. */
bool mesh_deform(const Mesh *mesh, const Deformation *deformation, const Affine *frame_world,
                 size_t vertex_count, Float3 *positions, Float3 *normals);

/* The level's vertex that lies farthest in a direction, in world space. */
Vec3 mesh_support(const Mesh *mesh, const MeshLevel *level, const Deformation *deformation,
                  const Affine *frame_world, Vec3 direction_world);

/* Linear blend skinning: the weighted sum of a vertex's bones in the palette. */
Affine skin_blend(const Affine *palette, const SkinWeights *skin);

#endif
