#include "import/mesh/assimp/surfaces.h"

#include "import/mesh/assimp/materials.h"

static Vec3 widen(struct aiVector3D v) {
    return (Vec3){v.x, v.y, v.z};
}

static bool add_positions(Conversion *conversion, const struct aiMesh *mesh,
                          AssetSurface *surface) {
    surface->vertices =
        (Span){(int32_t)conversion->asset->positions.count, (int32_t)mesh->mNumVertices};
    for (size_t i = 0; i < mesh->mNumVertices; i++) {
        /* Adding 0 turns -0 into 0, so that equal positions have equal bytes. */
        const Vec3 position = vec3_add(widen(mesh->mVertices[i]), (Vec3){0, 0, 0});
        if (!vec3_is_finite(position)) {
            return conversion_fail(conversion, "has a vertex that is not a finite number");
        }
        if (!CONVERSION_PUSH(conversion, positions, float3_narrow(position))) {
            return false;
        }
    }
    return true;
}

/* Points and lines are left out. */
static bool add_triangles(Conversion *conversion, const struct aiMesh *mesh,
                          AssetSurface *surface) {
    const size_t first = conversion->asset->indices.count;
    for (size_t i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        for (size_t corner = 0; face->mNumIndices == 3 && corner < 3; corner++) {
            if (face->mIndices[corner] >= mesh->mNumVertices) {
                return conversion_fail(conversion, "has a face with a vertex that it lacks");
            }
            if (!CONVERSION_PUSH(conversion, indices, face->mIndices[corner])) {
                return false;
            }
        }
    }
    surface->indices = (Span){(int32_t)first, (int32_t)(conversion->asset->indices.count - first)};
    return true;
}

/* An artist chooses the normals in a glTF or FBX. Elsewhere they are mostly the faces' own. */
static bool has_usable_normals(const Conversion *conversion, const struct aiMesh *mesh) {
    const MeshFormat format = conversion->source->format;
    bool are_usable = mesh->mNormals != NULL && (mesh_format_is_gltf(format) || format == MESH_FBX);
    for (size_t i = 0; are_usable && i < mesh->mNumVertices; i++) {
        const double length = vec3_length(widen(mesh->mNormals[i]));
        are_usable = length > 0 && isfinite(length);
    }
    return are_usable;
}

static bool add_normals(Conversion *conversion, const struct aiMesh *mesh, AssetSurface *surface) {
    if (!has_usable_normals(conversion, mesh)) {
        return true;
    }
    surface->normals = (int32_t)conversion->asset->normals.count;
    for (size_t i = 0; i < mesh->mNumVertices; i++) {
        if (!CONVERSION_PUSH(conversion, normals, float3_narrow(widen(mesh->mNormals[i])))) {
            return false;
        }
    }
    return true;
}

static bool add_uvs(Conversion *conversion, const struct aiMesh *mesh, AssetSurface *surface) {
    if (conversion->asset->materials.items[surface->material].image == ASSET_ABSENT) {
        return true;
    }
    const UvMapping mapping = material_uv_mapping(conversion, mesh->mMaterialIndex);
    const struct aiVector3D *uvs =
        mesh->mTextureCoords[mesh->mTextureCoords[mapping.channel] != NULL ? mapping.channel : 0];
    if (uvs == NULL) {
        return true;
    }
    surface->uvs = (int32_t)conversion->asset->uvs.count;
    for (size_t i = 0; i < mesh->mNumVertices; i++) {
        const Vec3 at = affine_point(&mapping.transform, (Vec3){uvs[i].x, uvs[i].y, 0});
        const TexCoord uv = {(float)at.x, (float)(1 - at.y)};
        if (!CONVERSION_PUSH(conversion, uvs, isfinite(uv.u + uv.v) ? uv : (TexCoord){0, 0})) {
            return false;
        }
    }
    return true;
}

static uint8_t to_byte(float level) {
    return (uint8_t)(level * UINT8_MAX + 0.5F);
}

/* In an FBX with a texture, vertex colours are mostly masks for a game's own shaders. */
static bool add_colors(Conversion *conversion, const struct aiMesh *mesh, AssetSurface *surface) {
    if (mesh->mColors[0] == NULL ||
        (conversion->source->format == MESH_FBX && surface->uvs != ASSET_ABSENT)) {
        return true;
    }
    surface->colors = (int32_t)conversion->asset->colors.count;
    for (size_t i = 0; i < mesh->mNumVertices; i++) {
        const Color color = conversion_color(conversion, mesh->mColors[0][i]);
        const Rgba8 bytes = {to_byte(color.red), to_byte(color.green), to_byte(color.blue),
                             UINT8_MAX};
        if (!CONVERSION_PUSH(conversion, colors, bytes)) {
            return false;
        }
    }
    return true;
}

/* Keeps the greatest weights, in order. */
static void insert_weight(SkinWeights *skin, uint16_t bone, float weight) {
    int at = MESH_BONES_PER_VERTEX;
    for (; at > 0 && weight > skin->weights[at - 1]; at--) {
        if (at < MESH_BONES_PER_VERTEX) {
            skin->bones[at] = skin->bones[at - 1];
            skin->weights[at] = skin->weights[at - 1];
        }
    }
    if (at < MESH_BONES_PER_VERTEX) {
        skin->bones[at] = bone;
        skin->weights[at] = weight;
    }
}

static void normalize_weights(SkinWeights *skin) {
    float sum = 0;
    for (int i = 0; i < MESH_BONES_PER_VERTEX; i++) {
        sum += skin->weights[i];
    }
    for (int i = 0; sum > 0 && i < MESH_BONES_PER_VERTEX; i++) {
        skin->weights[i] /= sum;
    }
}

/* A bone that moves no vertex is left out. */
static bool add_bone(Conversion *conversion, const struct aiBone *bone, AssetSurface *surface) {
    const SkinBone kept = {conversion_find_node(conversion, bone->mName.data),
                           conversion_frame(&bone->mOffsetMatrix)};
    SkinWeights *skin = &conversion->asset->skin.items[surface->skin];
    const bool is_sound = kept.node != ASSET_ABSENT && affine_is_finite(&kept.inverse_bind);
    bool is_used = false;
    for (size_t i = 0; is_sound && i < bone->mNumWeights; i++) {
        const struct aiVertexWeight weight = bone->mWeights[i];
        if (weight.mVertexId < (size_t)surface->vertices.count && weight.mWeight > 0) {
            insert_weight(&skin[weight.mVertexId], (uint16_t)surface->bones.count,
                          (float)lesser(weight.mWeight, UINT16_MAX));
            is_used = true;
        }
    }
    surface->bones.count += is_used;
    return !is_used || CONVERSION_PUSH(conversion, bones, kept);
}

static bool add_skin(Conversion *conversion, const struct aiMesh *mesh, AssetSurface *surface) {
    Asset *asset = conversion->asset;
    if (mesh->mNumBones == 0) {
        return true;
    }
    if (mesh->mNumBones >= MESH_MAX_BONES) {
        return conversion_fail(conversion, "is past the limit of %d bones in a skin",
                               MESH_MAX_BONES);
    }
    surface->skin = (int32_t)asset->skin.count;
    surface->bones.first = (int32_t)asset->bones.count;
    for (size_t i = 0; i < mesh->mNumVertices; i++) {
        if (!CONVERSION_PUSH(conversion, skin, (SkinWeights){0})) {
            return false;
        }
    }
    for (size_t i = 0; i < mesh->mNumBones; i++) {
        if (!add_bone(conversion, mesh->mBones[i], surface)) {
            return false;
        }
    }
    for (size_t i = (size_t)surface->skin; i < asset->skin.count; i++) {
        normalize_weights(&asset->skin.items[i]);
    }
    return true;
}

/* assimp gives a target's positions, not their offsets. For an FBX it gives the weight 1 to a
 * target that is at rest. */
static bool add_morph(Conversion *conversion, const struct aiMesh *mesh,
                      const struct aiAnimMesh *target) {
    const bool has_weight =
        mesh_format_is_gltf(conversion->source->format) && isfinite(target->mWeight);
    const AssetMorph morph = {.name = conversion_text(conversion, target->mName.data),
                              .offsets = (int32_t)conversion->asset->morph_offsets.count,
                              .weight = has_weight ? target->mWeight : 0};
    if (conversion->asset->morph_offsets.count + mesh->mNumVertices > ASSET_MAX_MORPH_OFFSETS) {
        return conversion_fail(conversion, "is past the limit of 50 million morphed vertices");
    }
    const bool moves = target->mVertices != NULL && target->mNumVertices == mesh->mNumVertices;
    for (size_t i = 0; i < mesh->mNumVertices; i++) {
        const Vec3 offset = vec3_sub(widen((moves ? target->mVertices : mesh->mVertices)[i]),
                                     widen(mesh->mVertices[i]));
        const Float3 kept = vec3_is_finite(offset) ? float3_narrow(offset) : (Float3){0, 0, 0};
        if (!CONVERSION_PUSH(conversion, morph_offsets, kept)) {
            return false;
        }
    }
    return CONVERSION_PUSH(conversion, morphs, morph);
}

static bool convert_surface(Conversion *conversion, const struct aiMesh *mesh) {
    const Asset *asset = conversion->asset;
    AssetSurface surface = {.normals = ASSET_ABSENT,
                            .uvs = ASSET_ABSENT,
                            .colors = ASSET_ABSENT,
                            .skin = ASSET_ABSENT,
                            .morphs = {(int32_t)asset->morphs.count, (int32_t)mesh->mNumAnimMeshes},
                            .material = (int32_t)mesh->mMaterialIndex};
    if (mesh->mMaterialIndex >= asset->materials.count ||
        (mesh->mVertices == NULL && mesh->mNumVertices > 0)) {
        return conversion_fail(conversion, "has a mesh whose material or vertices it lacks");
    }
    if (asset->indices.count / 3 + mesh->mNumFaces > ASSET_MAX_TRIANGLES ||
        asset->positions.count + mesh->mNumVertices > (size_t)3 * ASSET_MAX_TRIANGLES) {
        return conversion_fail(conversion, "is past the limit of 5 million triangles");
    }
    bool is_done = add_positions(conversion, mesh, &surface) &&
                   add_triangles(conversion, mesh, &surface) &&
                   add_normals(conversion, mesh, &surface) && add_uvs(conversion, mesh, &surface) &&
                   add_colors(conversion, mesh, &surface) && add_skin(conversion, mesh, &surface);
    for (size_t i = 0; is_done && i < mesh->mNumAnimMeshes; i++) {
        is_done = add_morph(conversion, mesh, mesh->mAnimMeshes[i]);
    }
    return is_done && CONVERSION_PUSH(conversion, surfaces, surface);
}

bool convert_surfaces(Conversion *conversion) {
    for (size_t i = 0; i < conversion->scene->mNumMeshes; i++) {
        if (!convert_surface(conversion, conversion->scene->mMeshes[i])) {
            return false;
        }
    }
    return true;
}
