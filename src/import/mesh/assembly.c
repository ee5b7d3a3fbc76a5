#include "import/mesh/assembly.h"

#include "base/random.h"
#include "import/mesh/optimizer.h"

#include <stdlib.h>
#include <string.h>

static const double FARTHEST = 1e30; /* keeps a coordinate finite as a float */

bool assembly_add_node(Assembly *assembly, size_t node) {
    const bool deforms = assembly->rest_frames == NULL;
    for (int32_t i = 0; i < assembly->asset->nodes.items[node].surfaces.count; i++) {
        const AssetSurface *surface = asset_surface(assembly->asset, node, i);
        if (surface->indices.count == 0) {
            continue;
        }
        if (!ARRAY_PUSH(&assembly->pieces, (SurfacePiece){surface, node, assembly->bone_count})) {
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

Float3 surface_morph_offset(const Asset *asset, const AssetSurface *surface, size_t morph,
                            size_t vertex) {
    if (morph >= (size_t)surface->morphs.count) {
        return (Float3){0, 0, 0};
    }
    const AssetMorph *target = &asset->morphs.items[(size_t)surface->morphs.first + morph];
    return asset->morph_offsets.items[(size_t)target->offsets + vertex];
}

/* From a vertex's own frame to the mesh's. */
static Affine vertex_frame(const Assembly *assembly, const SurfacePiece *piece, size_t vertex) {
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

static Float3 point_position(const Assembly *assembly, const SurfacePiece *piece, size_t vertex) {
    const Asset *asset = assembly->asset;
    const AssetSurface *surface = piece->surface;
    Vec3 position = float3_widen(asset->positions.items[(size_t)surface->vertices.first + vertex]);
    for (int32_t i = 0; assembly->rest_frames != NULL && i < surface->morphs.count; i++) {
        const Float3 offset = surface_morph_offset(asset, surface, (size_t)i, vertex);
        position = vec3_add_scaled(position, float3_widen(offset),
                                   asset->morphs.items[surface->morphs.first + i].weight);
    }
    const Affine frame = vertex_frame(assembly, piece, vertex);
    const Vec3 placed = affine_point(&frame, position);
    const Vec3 limit = {FARTHEST, FARTHEST, FARTHEST};
    return float3_narrow(vec3_min(limit, vec3_max(vec3_scale(limit, -1), placed)));
}

/* 0 where the file has none. A normal goes through a frame by the cross products of its axes. */
static Float3 given_normal(const Assembly *assembly, const SurfacePiece *piece, size_t vertex) {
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
            const Float3 offset = surface_morph_offset(asset, surface, morph, i);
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
    const SurfacePiece *piece = &assembly->pieces.items[piece_index];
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

static bool add_triangles(Assembly *assembly, const SurfacePiece *piece, const uint32_t *numbers,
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

bool assembly_weld(Assembly *assembly) {
    bool is_done = true;
    for (uint32_t i = 0; is_done && i < assembly->pieces.count; i++) {
        const SurfacePiece *piece = &assembly->pieces.items[i];
        const uint32_t first_point = (uint32_t)assembly->origins.count;
        uint32_t *numbers = calloc((size_t)piece->surface->vertices.count, sizeof *numbers);
        is_done = numbers != NULL && weld_surface(assembly->asset, piece->surface, numbers) &&
                  add_points(assembly, i, numbers) &&
                  add_triangles(assembly, piece, numbers, first_point);
        free(numbers);
    }
    return is_done;
}

void assembly_free(Assembly *assembly) {
    free(assembly->pieces.items);
    free(assembly->origins.items);
    free(assembly->positions.items);
    free(assembly->indices.items);
    free(assembly->corner_normals.items);
}
