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

Affine skin_blend(const Affine *palette, const SkinWeights *skin) {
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

/* From the mesh's frame to the world, for the vertices that follow that bone. */
static Affine bone_world(const Mesh *mesh, const Deformation *deformation, size_t index) {
    const SkinBone *bone = &mesh->bones[index];
    return affine_multiply(&deformation->joints_world[deformation->node_joints[bone->node]],
                           &bone->inverse_bind);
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
        const Affine bone = bone_world(mesh, deformation, i);
        palette[i] = affine_multiply(&to_shape, &bone);
    }

    for (size_t i = 0; i < count; i++) {
        const Affine blend = skin_blend(palette, &mesh->skin[i]);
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

static Vec3 morphed_position(const Mesh *mesh, const Deformation *deformation, size_t vertex) {
    Vec3 position = float3_widen(mesh->positions[vertex]);
    for (size_t morph = 0; morph < mesh->morph_count; morph++) {
        const double weight = morph_weight(deformation, morph);
        if (weight != 0) {
            position = vec3_add_scaled(position, float3_widen(mesh->morphs[morph].offsets[vertex]),
                                       weight);
        }
    }
    return position;
}

/* How far a point of the mesh lies along some direction, as a function of that point. */
typedef struct {
    Vec3 gradient;
    double offset;
} BoneProjection;

/* The direction goes into each bone's frame once, which is quicker than skinning every vertex. */
static Vec3 skinned_support(const Mesh *mesh, const MeshLevel *level,
                            const Deformation *deformation, Vec3 direction_world) {
    BoneProjection bones[MESH_MAX_BONES];
    for (size_t i = 0; i < mesh->bone_count; i++) {
        const Affine bone = bone_world(mesh, deformation, i);
        bones[i] = (BoneProjection){affine_transposed_vector(&bone, direction_world),
                                    vec3_dot(bone.origin, direction_world)};
    }
    size_t best = level->first_vertex;
    double farthest = -INFINITY;
    for (size_t vertex = level->first_vertex; vertex < level->vertex_count; vertex++) {
        const SkinWeights *skin = &mesh->skin[vertex];
        const Vec3 position = morphed_position(mesh, deformation, vertex);
        double along = 0;
        for (int i = 0; i < MESH_BONES_PER_VERTEX && skin->weights[i] > 0; i++) {
            const BoneProjection *bone = &bones[skin->bones[i]];
            along += skin->weights[i] * (vec3_dot(bone->gradient, position) + bone->offset);
        }
        best = along > farthest ? vertex : best;
        farthest = greater(farthest, along);
    }
    const Vec3 position = morphed_position(mesh, deformation, best);
    Vec3 point = {0, 0, 0};
    for (int i = 0; i < MESH_BONES_PER_VERTEX; i++) {
        const Affine bone = bone_world(mesh, deformation, mesh->skin[best].bones[i]);
        point = vec3_add_scaled(point, affine_point(&bone, position), mesh->skin[best].weights[i]);
    }
    return point;
}

static size_t farthest_vertex(const Float3 *positions, const MeshLevel *level, Float3 direction) {
    size_t best = level->first_vertex;
    float farthest = -INFINITY;
    for (size_t i = level->first_vertex; i < level->vertex_count; i++) {
        const float along = direction.x * positions[i].x + direction.y * positions[i].y +
                            direction.z * positions[i].z;
        if (along > farthest) {
            farthest = along;
            best = i;
        }
    }
    return best;
}

Vec3 mesh_support(const Mesh *mesh, const MeshLevel *level, const Deformation *deformation,
                  const Affine *frame_world, Vec3 direction_world) {
    if (is_skinned(mesh, deformation)) {
        return skinned_support(mesh, level, deformation, direction_world);
    }
    const Vec3 direction = affine_transposed_vector(frame_world, direction_world);
    if (!mesh_is_deformed(mesh, deformation)) {
        const size_t best = farthest_vertex(mesh->positions, level, float3_narrow(direction));
        return affine_point(frame_world, float3_widen(mesh->positions[best]));
    }
    size_t best = level->first_vertex;
    double farthest = -INFINITY;
    for (size_t vertex = level->first_vertex; vertex < level->vertex_count; vertex++) {
        const double along = vec3_dot(direction, morphed_position(mesh, deformation, vertex));
        if (along > farthest) {
            farthest = along;
            best = vertex;
        }
    }
    return affine_point(frame_world, morphed_position(mesh, deformation, best));
}
