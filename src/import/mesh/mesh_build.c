#include "import/mesh/mesh_build.h"

#include "base/table.h"
#include "import/mesh/assembly.h"
#include "import/mesh/detail.h"

#include <stdlib.h>
#include <string.h>

static const Rgba8 WHITE = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};

/* The surfaces of one node mostly share their bones, so each is listed once. The node itself comes
 * first, for the vertices that no bone moves. `numbers` gets the place of each piece's bones. */
static bool list_bones(const Assembly *assembly, Mesh *mesh, uint16_t *numbers) {
    SkinBone *bones = arena_alloc(assembly->arena, assembly->bone_count + 1, sizeof *bones);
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
    SkinWeights *skin = arena_alloc(assembly->arena, vertices->count, sizeof *skin);
    uint16_t *numbers = calloc(assembly->bone_count, sizeof *numbers);
    const bool has_room = skin != NULL && numbers != NULL && list_bones(assembly, mesh, numbers);
    for (size_t i = 0; has_room && i < vertices->count; i++) {
        const PointOrigin origin = assembly->origins.items[vertices->items[i].point];
        const SurfacePiece *piece = &assembly->pieces.items[origin.piece];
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
    Arena *arena = assembly->arena;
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
            offsets[i] = surface_morph_offset(asset, surface, morph, origin.vertex);
        }
    }
    mesh->morphs = morphs;
    mesh->morph_count = assembly->morph_count;
    return morphs != NULL;
}

static bool fill_paint(const Assembly *assembly, const DetailVertices *vertices, Mesh *mesh) {
    const Asset *asset = assembly->asset;
    Arena *arena = assembly->arena;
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
    Arena *arena = assembly->arena;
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
    const bool is_done = detail_build(&source, assembly->arena, mesh, &vertices) &&
                         fill_shape(assembly, &vertices, mesh) &&
                         fill_paint(assembly, &vertices, mesh) &&
                         (!assembly->has_skin || fill_skin(assembly, &vertices, mesh)) &&
                         (assembly->morph_count == 0 || fill_morphs(assembly, &vertices, mesh));
    free(vertices.items);
    return is_done;
}

static const Mesh *finish(const MeshParts *parts, Assembly *assembly, bool has_pieces) {
    const AssetRequest *request = parts->request;
    Mesh *mesh = has_pieces ? arena_alloc(request->arena, 1, sizeof *mesh) : NULL;
    const bool is_done = mesh != NULL && assembly_weld(assembly) &&
                         (assembly->indices.count == 0 || fill_mesh(assembly, mesh));
    assembly_free(assembly);
    if (!is_done) {
        diag_out_of_memory(request->diags);
        return NULL;
    }
    mesh->materials = parts->materials;
    mesh->material_count = parts->asset->materials.count;
    return mesh;
}

const Mesh *mesh_build_node(const MeshParts *parts, size_t node) {
    Assembly assembly = {.arena = parts->request->arena,
                         .asset = parts->asset,
                         .morph_count = (size_t)asset_morph_count(parts->asset, node)};
    return finish(parts, &assembly, assembly_add_node(&assembly, node));
}

const Mesh *mesh_build_whole(const MeshParts *parts) {
    Affine *rest_frames = asset_rest_frames(parts->asset);
    Assembly assembly = {
        .arena = parts->request->arena, .asset = parts->asset, .rest_frames = rest_frames};
    bool has_pieces = rest_frames != NULL;
    for (size_t node = 0; has_pieces && node < parts->asset->nodes.count; node++) {
        has_pieces = assembly_add_node(&assembly, node);
    }
    const Mesh *mesh = finish(parts, &assembly, has_pieces);
    free(rest_frames);
    return mesh;
}
