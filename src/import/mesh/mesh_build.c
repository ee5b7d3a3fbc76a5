#include "import/mesh/mesh_build.h"

#include "base/random.h"
#include "base/table.h"
#include "import/mesh/detail.h"
#include "import/mesh/optimizer.h"

#include <stdlib.h>
#include <string.h>

static const Rgba8 WHITE = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
static const double FARTHEST = 1e30; /* keeps a coordinate finite as a float */

/* A surface where one node shows it. */
typedef struct {
    const AssetSurface *surface;
    size_t node;
    size_t first_bone; /* of its own, among the mesh's */
} Piece;

/* Where a welded point's attributes are. */
typedef struct {
    uint32_t piece, vertex;
} PointOrigin;

typedef struct {
    const MeshParts *parts;
    const Asset *asset;
    const Affine *rest_frames; /* of the nodes, to fix the pose; else NULL */
    ARRAY(Piece) pieces;
    ARRAY(PointOrigin) origins;
    ARRAY(Float3) positions;
    ARRAY(uint32_t) indices;
    ARRAY(Float3) corner_normals;
    bool has_normals, has_uvs, has_colors, has_skin;
    size_t bone_count, morph_count;
} Assembly;

static bool add_pieces(Assembly *assembly, size_t node) {
    const bool deforms = assembly->rest_frames == NULL;
    for (int32_t i = 0; i < assembly->asset->nodes.items[node].surfaces.count; i++) {
        const AssetSurface *surface = asset_surface(assembly->asset, node, i);
        if (surface->indices.count == 0) {
            continue;
        }
        if (!ARRAY_PUSH(&assembly->pieces, (Piece){surface, node, assembly->bone_count})) {
            return false;
        }
        assembly->has_normals |= surface->normals != ASSET_ABSENT;
        assembly->has_uvs |= surface->uvs != ASSET_ABSENT;
        assembly->has_colors |= surface->colors != ASSET_ABSENT;
        assembly->has_skin |= deforms && surface->bones.count > 0;
        assembly->bone_count += deforms ? (size_t)surface->bones.count : 0;
    }
    return true;
}

static Float3 morph_offset(const Asset *asset, const AssetSurface *surface, size_t morph,
                           size_t vertex) {
    if (morph >= (size_t)surface->morphs.count) {
        return (Float3){0, 0, 0};
    }
    const AssetMorph *target = &asset->morphs.items[(size_t)surface->morphs.first + morph];
    return asset->morph_offsets.items[(size_t)target->offsets + vertex];
}

/* From a vertex's own frame to the mesh's. */
static Affine vertex_frame(const Assembly *assembly, const Piece *piece, size_t vertex) {
    const Asset *asset = assembly->asset;
    const AssetSurface *surface = piece->surface;
    if (assembly->rest_frames == NULL) {
        return affine_identity();
    }
    const SkinWeights *skin =
        surface->skin != ASSET_ABSENT ? &asset->skin.items[(size_t)surface->skin + vertex] : NULL;
    if (skin == NULL || skin->weights[0] == 0) {
        return assembly->rest_frames[piece->node];
    }
    Affine palette[MESH_BONES_PER_VERTEX];
    SkinWeights own = *skin;
    for (int i = 0; i < MESH_BONES_PER_VERTEX; i++) {
        const SkinBone *bone = &asset->bones.items[surface->bones.first + skin->bones[i]];
        palette[i] = affine_multiply(&assembly->rest_frames[bone->node], &bone->inverse_bind);
        own.bones[i] = (uint16_t)i;
    }
    return skin_blend(palette, &own);
}

static Float3 point_position(const Assembly *assembly, const Piece *piece, size_t vertex) {
    const Asset *asset = assembly->asset;
    const AssetSurface *surface = piece->surface;
    Vec3 position = float3_widen(asset->positions.items[(size_t)surface->vertices.first + vertex]);
    for (int32_t i = 0; assembly->rest_frames != NULL && i < surface->morphs.count; i++) {
        const Float3 offset = morph_offset(asset, surface, (size_t)i, vertex);
        position = vec3_add_scaled(position, float3_widen(offset),
                                   asset->morphs.items[surface->morphs.first + i].weight);
    }
    const Affine frame = vertex_frame(assembly, piece, vertex);
    const Vec3 placed = affine_point(&frame, position);
    const Vec3 limit = {FARTHEST, FARTHEST, FARTHEST};
    return float3_narrow(vec3_min(limit, vec3_max(vec3_scale(limit, -1), placed)));
}

/* 0 where the file has none. A normal goes through a frame by the cross products of its axes. */
static Float3 given_normal(const Assembly *assembly, const Piece *piece, size_t vertex) {
    if (piece->surface->normals == ASSET_ABSENT) {
        return (Float3){0, 0, 0};
    }
    const Affine frame = vertex_frame(assembly, piece, vertex);
    const Affine cofactors = {.x = vec3_cross(frame.y, frame.z),
                              .y = vec3_cross(frame.z, frame.x),
                              .z = vec3_cross(frame.x, frame.y)};
    const Float3 given = assembly->asset->normals.items[(size_t)piece->surface->normals + vertex];
    const Vec3 normal = vec3_scale(affine_vector(&cofactors, float3_widen(given)),
                                   affine_determinant(&frame) < 0 ? -1 : 1);
    return vec3_is_finite(normal) ? float3_narrow(vec3_unit_or(normal, (Vec3){0, 0, 0}))
                                  : (Float3){0, 0, 0};
}

/* Vertices that morph apart, such as closed lips, must not be welded. */
static uint64_t *morph_hashes(const Asset *asset, const AssetSurface *surface) {
    uint64_t *hashes = calloc((size_t)surface->vertices.count, sizeof *hashes);
    for (size_t morph = 0; hashes != NULL && morph < (size_t)surface->morphs.count; morph++) {
        for (size_t i = 0; i < (size_t)surface->vertices.count; i++) {
            const Float3 offset = morph_offset(asset, surface, morph, i);
            uint32_t bits[3];
            memcpy(bits, &offset, sizeof bits);
            hashes[i] = random_substream(hashes[i] ^ bits[0], (uint64_t)bits[1] << 32 | bits[2]);
        }
    }
    return hashes;
}

static bool weld_surface(const Asset *asset, const AssetSurface *surface, uint32_t *numbers) {
    WeldStream streams[MAX_WELD_STREAMS] = {
        {asset->positions.items + surface->vertices.first, sizeof(Float3)}};
    size_t count = 1;
    if (surface->uvs != ASSET_ABSENT) {
        streams[count++] = (WeldStream){asset->uvs.items + surface->uvs, sizeof(TexCoord)};
    }
    if (surface->colors != ASSET_ABSENT) {
        streams[count++] = (WeldStream){asset->colors.items + surface->colors, sizeof(Rgba8)};
    }
    if (surface->skin != ASSET_ABSENT) {
        streams[count++] = (WeldStream){asset->skin.items + surface->skin, sizeof(SkinWeights)};
    }
    uint64_t *hashes = surface->morphs.count > 0 ? morph_hashes(asset, surface) : NULL;
    if (hashes != NULL) {
        streams[count++] = (WeldStream){hashes, sizeof *hashes};
    } else if (surface->morphs.count > 0) {
        return false;
    }
    optimizer_weld(streams, count, (size_t)surface->vertices.count,
                   asset->indices.items + surface->indices.first, (size_t)surface->indices.count,
                   numbers);
    free(hashes);
    return true;
}

/* Points are numbered in the order of first use, so a new one is always the next. */
static bool add_points(Assembly *assembly, uint32_t piece_index, const uint32_t *numbers) {
    const Piece *piece = &assembly->pieces.items[piece_index];
    const uint32_t *indices = assembly->asset->indices.items + piece->surface->indices.first;
    const size_t first = assembly->origins.count;
    for (int32_t i = 0; i < piece->surface->indices.count; i++) {
        if (first + numbers[indices[i]] == assembly->origins.count &&
            !(ARRAY_PUSH(&assembly->origins, (PointOrigin){piece_index, indices[i]}) &&
              ARRAY_PUSH(&assembly->positions, point_position(assembly, piece, indices[i])))) {
            return false;
        }
    }
    return true;
}

static bool add_triangles(Assembly *assembly, const Piece *piece, const uint32_t *numbers,
                          uint32_t first_point) {
    const uint32_t *indices = assembly->asset->indices.items + piece->surface->indices.first;
    const Affine frame = vertex_frame(assembly, piece, indices[0]);
    const bool is_mirrored = affine_determinant(&frame) < 0;
    for (const uint32_t *at = indices; at < indices + piece->surface->indices.count; at += 3) {
        if (numbers[at[0]] == numbers[at[1]] || numbers[at[1]] == numbers[at[2]] ||
            numbers[at[2]] == numbers[at[0]]) {
            continue;
        }
        for (size_t corner = 0; corner < 3; corner++) {
            const uint32_t vertex = at[is_mirrored ? 2 - corner : corner];
            if (!ARRAY_PUSH(&assembly->indices, first_point + numbers[vertex]) ||
                (assembly->has_normals &&
                 !ARRAY_PUSH(&assembly->corner_normals, given_normal(assembly, piece, vertex)))) {
                return false;
            }
        }
    }
    return true;
}

static bool weld_pieces(Assembly *assembly) {
    bool is_done = true;
    for (uint32_t i = 0; is_done && i < assembly->pieces.count; i++) {
        const Piece *piece = &assembly->pieces.items[i];
        const uint32_t first_point = (uint32_t)assembly->origins.count;
        uint32_t *numbers = calloc((size_t)piece->surface->vertices.count, sizeof *numbers);
        is_done = numbers != NULL && weld_surface(assembly->asset, piece->surface, numbers) &&
                  add_points(assembly, i, numbers) &&
                  add_triangles(assembly, piece, numbers, first_point);
        free(numbers);
    }
    return is_done;
}

/* The surfaces of one node mostly share their bones, so each is listed once. The node itself comes
 * first, for the vertices that no bone moves. `numbers` gets the place of each piece's bones. */
static bool list_bones(const Assembly *assembly, Mesh *mesh, uint16_t *numbers) {
    SkinBone *bones =
        arena_alloc(assembly->parts->request->arena, assembly->bone_count + 1, sizeof *bones);
    if (bones == NULL) {
        return false;
    }
    bones[0] = (SkinBone){(int32_t)assembly->pieces.items[0].node, affine_identity()};
    mesh->bones = bones;
    mesh->bone_count = 1;
    Table by_node = {0};
    bool is_done = true;
    for (size_t i = 0; is_done && i < assembly->pieces.count; i++) {
        const Span own = assembly->pieces.items[i].surface->bones;
        for (int32_t k = 0; is_done && k < own.count; k++) {
            const SkinBone *bone = &assembly->asset->bones.items[own.first + k];
            int32_t number = table_get(&by_node, (uint64_t)bone->node);
            if (number < 0 && mesh->bone_count < MESH_MAX_BONES) {
                number = (int32_t)mesh->bone_count++;
                bones[number] = *bone;
                is_done = table_put(&by_node, (uint64_t)bone->node, number);
            }
            *numbers++ = (uint16_t)(number < 0 ? 0 : number);
        }
    }
    table_free(&by_node);
    return is_done;
}

static bool fill_skin(const Assembly *assembly, const DetailVertices *vertices, Mesh *mesh) {
    SkinWeights *skin = arena_alloc(assembly->parts->request->arena, vertices->count, sizeof *skin);
    uint16_t *numbers = calloc(assembly->bone_count, sizeof *numbers);
    const bool has_room = skin != NULL && numbers != NULL && list_bones(assembly, mesh, numbers);
    for (size_t i = 0; has_room && i < vertices->count; i++) {
        const PointOrigin origin = assembly->origins.items[vertices->items[i].point];
        const Piece *piece = &assembly->pieces.items[origin.piece];
        if (piece->surface->skin != ASSET_ABSENT) {
            skin[i] = assembly->asset->skin.items[(size_t)piece->surface->skin + origin.vertex];
        }
        for (int k = 0; k < MESH_BONES_PER_VERTEX && skin[i].weights[k] > 0; k++) {
            skin[i].bones[k] = numbers[piece->first_bone + skin[i].bones[k]];
        }
        skin[i].weights[0] = skin[i].weights[0] > 0 ? skin[i].weights[0] : 1;
    }
    free(numbers);
    mesh->skin = skin;
    return has_room;
}

static bool fill_morphs(const Assembly *assembly, const DetailVertices *vertices, Mesh *mesh) {
    const Asset *asset = assembly->asset;
    Arena *arena = assembly->parts->request->arena;
    MorphTarget *morphs = arena_alloc(arena, assembly->morph_count, sizeof *morphs);
    for (size_t morph = 0; morphs != NULL && morph < assembly->morph_count; morph++) {
        const AssetMorph *given = asset_morph(asset, assembly->pieces.items[0].node, morph);
        const char *name = asset_text(asset, given->name);
        Float3 *offsets = arena_alloc(arena, vertices->count, sizeof *offsets);
        morphs[morph] =
            (MorphTarget){arena_text(arena, name, strlen(name)), offsets, given->weight};
        if (offsets == NULL || morphs[morph].name == NULL) {
            return false;
        }
        for (size_t i = 0; i < vertices->count; i++) {
            const PointOrigin origin = assembly->origins.items[vertices->items[i].point];
            const AssetSurface *surface = assembly->pieces.items[origin.piece].surface;
            offsets[i] = morph_offset(asset, surface, morph, origin.vertex);
        }
    }
    mesh->morphs = morphs;
    mesh->morph_count = assembly->morph_count;
    return morphs != NULL;
}

static bool fill_paint(const Assembly *assembly, const DetailVertices *vertices, Mesh *mesh) {
    const Asset *asset = assembly->asset;
    Arena *arena = assembly->parts->request->arena;
    uint16_t *materials = arena_alloc(arena, vertices->count, sizeof *materials);
    TexCoord *uvs = assembly->has_uvs ? arena_alloc(arena, vertices->count, sizeof *uvs) : NULL;
    Rgba8 *colors =
        assembly->has_colors ? arena_alloc(arena, vertices->count, sizeof *colors) : NULL;
    if (materials == NULL || (assembly->has_uvs && uvs == NULL) ||
        (assembly->has_colors && colors == NULL)) {
        return false;
    }
    for (size_t i = 0; i < vertices->count; i++) {
        const PointOrigin origin = assembly->origins.items[vertices->items[i].point];
        const AssetSurface *surface = assembly->pieces.items[origin.piece].surface;
        materials[i] = (uint16_t)surface->material;
        if (uvs != NULL && surface->uvs != ASSET_ABSENT) {
            uvs[i] = asset->uvs.items[(size_t)surface->uvs + origin.vertex];
        }
        if (colors != NULL) {
            colors[i] = surface->colors != ASSET_ABSENT
                            ? asset->colors.items[(size_t)surface->colors + origin.vertex]
                            : WHITE;
        }
    }
    mesh->vertex_materials = materials;
    mesh->uvs = uvs;
    mesh->colors = colors;
    return true;
}

static bool fill_shape(const Assembly *assembly, const DetailVertices *vertices, Mesh *mesh) {
    Arena *arena = assembly->parts->request->arena;
    Float3 *positions = arena_alloc(arena, vertices->count, sizeof *positions);
    Float3 *normals = arena_alloc(arena, vertices->count, sizeof *normals);
    if (positions == NULL || normals == NULL) {
        return false;
    }
    for (size_t i = 0; i < vertices->count; i++) {
        positions[i] = assembly->positions.items[vertices->items[i].point];
        normals[i] = vertices->items[i].normal;
        const Vec3 point = float3_widen(positions[i]);
        mesh->bounds = i == 0 ? (Bounds){point, point} : bounds_with(mesh->bounds, point);
    }
    mesh->vertex_count = vertices->count;
    mesh->positions = positions;
    mesh->normals = normals;
    return true;
}

static bool fill_mesh(const Assembly *assembly, Mesh *mesh) {
    const DetailSource source = {.positions = assembly->positions.items,
                                 .point_count = assembly->positions.count,
                                 .indices = assembly->indices.items,
                                 .triangle_count = assembly->indices.count / 3,
                                 .corner_normals = assembly->corner_normals.items,
                                 .has_fine_attributes = assembly->has_uvs || assembly->has_colors ||
                                                        assembly->has_skin ||
                                                        assembly->morph_count > 0};
    DetailVertices vertices = {0};
    mesh->materials = assembly->parts->materials;
    mesh->material_count = assembly->asset->materials.count;
    const bool is_done = detail_build(&source, assembly->parts->request->arena, mesh, &vertices) &&
                         fill_shape(assembly, &vertices, mesh) &&
                         fill_paint(assembly, &vertices, mesh) &&
                         (!assembly->has_skin || fill_skin(assembly, &vertices, mesh)) &&
                         (assembly->morph_count == 0 || fill_morphs(assembly, &vertices, mesh));
    free(vertices.items);
    return is_done;
}

static const Mesh *finish(Assembly *assembly, bool has_pieces) {
    const AssetRequest *request = assembly->parts->request;
    Mesh *mesh = has_pieces ? arena_alloc(request->arena, 1, sizeof *mesh) : NULL;
    const bool is_done = mesh != NULL && weld_pieces(assembly) &&
                         (assembly->indices.count == 0 || fill_mesh(assembly, mesh));
    free(assembly->pieces.items);
    free(assembly->origins.items);
    free(assembly->positions.items);
    free(assembly->indices.items);
    free(assembly->corner_normals.items);
    if (!is_done) {
        diag_out_of_memory(request->diags);
    }
    return is_done ? mesh : NULL;
}

const Mesh *mesh_build_node(const MeshParts *parts, size_t node) {
    Assembly assembly = {.parts = parts,
                         .asset = parts->asset,
                         .morph_count = (size_t)asset_morph_count(parts->asset, node)};
    return finish(&assembly, add_pieces(&assembly, node));
}

const Mesh *mesh_build_whole(const MeshParts *parts) {
    Affine *rest_frames = asset_rest_frames(parts->asset);
    Assembly assembly = {.parts = parts, .asset = parts->asset, .rest_frames = rest_frames};
    bool has_pieces = rest_frames != NULL;
    for (size_t node = 0; has_pieces && node < parts->asset->nodes.count; node++) {
        has_pieces = add_pieces(&assembly, node);
    }
    const Mesh *mesh = finish(&assembly, has_pieces);
    free(rest_frames);
    return mesh;
}
