#include "geom/mesh.h"

#include <stdlib.h>
#include <string.h>

const MeshLevel *mesh_level(const Mesh *mesh, double allowed_error) {
    size_t level = 0;
    while (level + 1 < mesh->level_count && mesh->levels[level + 1].error <= allowed_error) {
        level++;
    }
    return &mesh->levels[level];
}

static bool is_skinned(const Mesh *mesh, const Deformation *deformation) {
    return mesh->skin != NULL && deformation->node_joints != NULL;
}

static double morph_weight(const Deformation *deformation, size_t morph) {
    return deformation->morph_weights != NULL ? deformation->morph_weights[morph] : 0;
}

bool mesh_is_deformed(const Mesh *mesh, const Deformation *deformation) {
    for (size_t morph = 0; morph < mesh->morph_count; morph++) {
        if (morph_weight(deformation, morph) != 0) {
            return true;
        }
    }
    return is_skinned(mesh, deformation);
}

static void add_morph(const Float3 *offsets, float weight, size_t count, Float3 *positions) {
    for (size_t i = 0; i < count; i++) {
        positions[i].x += weight * offsets[i].x;
        positions[i].y += weight * offsets[i].y;
        positions[i].z += weight * offsets[i].z;
    }
}

/* Linear blend skinning: the weighted sum of the bones' matrices. */
static Affine blend_bones(const Affine *palette, const SkinWeights *skin) {
    Affine sum = {0};
    for (int i = 0; i < MESH_BONES_PER_VERTEX && skin->weights[i] > 0; i++) {
        const Affine *bone = &palette[skin->bones[i]];
        sum.x = vec3_add_scaled(sum.x, bone->x, skin->weights[i]);
        sum.y = vec3_add_scaled(sum.y, bone->y, skin->weights[i]);
        sum.z = vec3_add_scaled(sum.z, bone->z, skin->weights[i]);
        sum.origin = vec3_add_scaled(sum.origin, bone->origin, skin->weights[i]);
    }
    return sum;
}

static bool apply_skin(const Mesh *mesh, const Deformation *deformation, const Affine *frame_world,
                       size_t count, Float3 *positions, Float3 *normals) {
    Affine to_shape;
    if (!affine_invert(frame_world, &to_shape)) {
        return true; /* squashed flat, so the skin does not show */
    }
    Affine *palette = calloc(mesh->bone_count, sizeof *palette);
    if (palette == NULL) {
        return false;
    }
    for (size_t i = 0; i < mesh->bone_count; i++) {
        const SkinBone *bone = &mesh->bones[i];
        const Affine *joint = &deformation->joints_world[deformation->node_joints[bone->node]];
        const Affine in_shape = affine_multiply(&to_shape, joint);
        palette[i] = affine_multiply(&in_shape, &bone->inverse_bind);
    }

    for (size_t i = 0; i < count; i++) {
        const Affine blend = blend_bones(palette, &mesh->skin[i]);
        positions[i] = float3_narrow(affine_point(&blend, float3_widen(positions[i])));
        if (normals != NULL) {
            const Vec3 normal = float3_widen(normals[i]);
            normals[i] = float3_narrow(vec3_unit_or(affine_vector(&blend, normal), normal));
        }
    }
    free(palette);
    return true;
}

bool mesh_deform(const Mesh *mesh, const Deformation *deformation, const Affine *frame_world,
                 size_t vertex_count, Float3 *positions, Float3 *normals) {
    memcpy(positions, mesh->positions, vertex_count * sizeof *positions);
    if (normals != NULL) {
        memcpy(normals, mesh->normals, vertex_count * sizeof *normals);
    }
    for (size_t morph = 0; morph < mesh->morph_count; morph++) {
        const float weight = (float)morph_weight(deformation, morph);
        if (weight != 0) {
            add_morph(mesh->morphs[morph].offsets, weight, vertex_count, positions);
        }
    }
    return !is_skinned(mesh, deformation) ||
           apply_skin(mesh, deformation, frame_world, vertex_count, positions, normals);
}
