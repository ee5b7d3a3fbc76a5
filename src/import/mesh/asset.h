/* What a mesh or character file holds, whatever its format: a tree of nodes, triangles, materials
 * and animations, checked and in the file's own units and axes. It is flat arrays with no pointers
 * between them, so that one process can hand it to another. A zeroed Asset is empty. */
#ifndef KINRENDER_IMPORT_MESH_ASSET_H
#define KINRENDER_IMPORT_MESH_ASSET_H

#include "base/array.h"
#include "base/buffer.h"
#include "geom/mesh.h"

enum {
    ASSET_ABSENT = -1,
    ASSET_MAX_TRIANGLES = 5000000,
    ASSET_MAX_MORPH_OFFSETS = 50000000,
    ASSET_MAX_KEYS = 50000000,
    ASSET_MAX_NODES = 100000,
    ASSET_MAX_MATERIALS = UINT16_MAX
};

/* Where a NUL-ended text starts in the asset's `bytes`. */
typedef int32_t AssetText;

/* Parents come before their children, in depth-first order. */
typedef struct {
    AssetText name;
    int32_t parent; /* ASSET_ABSENT for a root */
    Affine local;
    Span surfaces; /* of `node_surfaces` */
} AssetNode;

/* Triangles of one material. */
typedef struct {
    Span vertices;                      /* of `positions` */
    int32_t normals, uvs, colors, skin; /* where its own start in those arrays, or ASSET_ABSENT */
    Span indices;                       /* they count from its first vertex */
    Span bones, morphs;
    int32_t material;
} AssetSurface;

typedef struct {
    AssetText name;
    int32_t offsets; /* where they start in `morph_offsets` */
    float weight;    /* at rest */
} AssetMorph;

typedef struct {
    Material look;    /* with no texture yet */
    int32_t image;    /* or ASSET_ABSENT */
    bool tints_image; /* else the image replaces its colour */
} AssetMaterial;

typedef struct {
    AssetText name;
    Span embedded; /* of `bytes`; empty for an image in a file of its own */
} AssetImage;

typedef enum {
    KEYED_TRANSLATION,
    KEYED_ROTATION,
    KEYED_SCALE,
    KEYED_MORPH
} KeyedProperty;

typedef struct {
    float time_s;
    float value[4]; /* x, y, z and for a rotation w; a morph weight is the first */
} TrackKey;

typedef enum {
    KEYS_LINEAR,
    KEYS_STEP,
    KEYS_CUBIC /* each key is three: the slope before it, its value, and the slope after it */
} KeyBlend;

/* One property of a node over time. It has at least one key, and they are in order of time. */
typedef struct {
    int32_t node;
    KeyedProperty kind;
    int32_t morph; /* which of the node's morph targets */
    KeyBlend blend;
    Span keys;
} KeyTrack;

typedef struct {
    AssetText name;
    Span tracks;
} AssetAnimation;

/* A file that the asset names, other than an image. */
typedef struct {
    AssetText path;
    bool is_missing;
} AssetCompanion;

typedef struct {
    AssetText fault; /* why the file cannot be used, or ASSET_ABSENT */
    double unit_m;   /* what the file says of its unit, where the nodes do not count it */
    Affine upright;  /* turns the file's axes so that y is up, and z ahead where that is known */
} AssetHeader;

typedef struct {
    AssetHeader header;
    ARRAY(AssetNode) nodes;
    ARRAY(int32_t) node_surfaces;
    ARRAY(AssetSurface) surfaces;
    ARRAY(Float3) positions, normals, morph_offsets;
    ARRAY(TexCoord) uvs;
    ARRAY(Rgba8) colors;
    ARRAY(SkinWeights) skin; /* a vertex that no bone moves has no weight at all */
    ARRAY(uint32_t) indices;
    ARRAY(SkinBone) bones;
    ARRAY(AssetMorph) morphs;
    ARRAY(AssetMaterial) materials;
    ARRAY(AssetImage) images;
    ARRAY(AssetAnimation) animations;
    ARRAY(KeyTrack) tracks;
    ARRAY(TrackKey) keys;
    ARRAY(AssetCompanion) companions;
    ARRAY(char) bytes;
} Asset;

static inline const char *asset_text(const Asset *asset, AssetText text) {
    return asset->bytes.items + text;
}

static inline const AssetSurface *asset_surface(const Asset *asset, size_t node, int32_t which) {
    const int32_t at = asset->nodes.items[node].surfaces.first + which;
    return &asset->surfaces.items[asset->node_surfaces.items[at]];
}

/* A node's morph targets are those of its surface that has the most. */
int32_t asset_morph_count(const Asset *asset, size_t node);
const AssetMorph *asset_morph(const Asset *asset, size_t node, size_t morph);

/* Each node's frame in the file's space, at rest. The caller frees it; NULL when memory runs out.
 */
Affine *asset_rest_frames(const Asset *asset);

/* These carry an asset through a pipe. Each is false if it could not pass all of it. */
bool asset_send(const Asset *asset, int descriptor);
bool asset_receive(Asset *asset, int descriptor);

void asset_free(Asset *asset);

#endif
