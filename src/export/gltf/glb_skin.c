/* A bone's bind frame is where it stands when the vertices are where the file has them. Any frame
 * will do for a rigid shape. For a mesh with a skin, the bones must stand to each other as they did
 * when it was bound, so the first such mesh to use a bone decides its frame. */
#include "export/gltf/glb_skin.h"

#include "export/gltf/glb_mesh.h"

#include <stdlib.h>

enum {
    MATRIX_FLOATS = 16,
    MAX_SKIN_BONES = UINT16_MAX
};

typedef struct {
    Affine rest; /* its true frame in the world */
    Affine bind;
    bool is_bound;
    int32_t bone; /* its place in the skin */
} SkinJoint;

/* The shapes of one surface, as one primitive. */
typedef struct {
    GlbSurface surface;
    Tessellation vertices;
    GlbBinding binding;
} SkinBatch;

typedef struct {
    const GlbNodes *nodes;
    const Scene *scene;
    GlbSkeleton skeleton;
    Span span;         /* of the actor's joints */
    SkinJoint *joints; /* the actor's own frame, and then its joints */
    json_t *skin;
    int32_t skin_index;
    ARRAY(float) inverse_binds;
    ARRAY(SkinBatch) batches;
    Table batch_of; /* by material and form */
    Tessellation shape;
} SkinWriter;

static SkinJoint *joint_of(const SkinWriter *writer, int32_t joint) {
    return &writer->joints[joint == NONE ? 0 : 1 + joint - writer->span.first];
}

/* One that is squashed flat cannot be undone, so it binds where it is with its full size. */
static Affine invertible(const Affine *frame) {
    Affine inverse;
    return affine_invert(frame, &inverse) ? *frame : affine_translation(frame->origin);
}

static Affine inverse_of(const Affine *frame) {
    Affine inverse = affine_identity();
    affine_invert(frame, &inverse);
    return inverse;
}

static Affine stretch_of(const SkinWriter *writer, int32_t joint) {
    return joint == NONE ? affine_identity()
                         : recording_frame(writer->nodes->rest, (NodeId){NODE_STRETCH, joint}, 0);
}

static void find_rest_frames(SkinWriter *writer) {
    const Recording *rest = writer->nodes->rest;
    const Span span = writer->span;
    joint_of(writer, NONE)->rest =
        recording_frame(rest, (NodeId){NODE_ACTOR, writer->skeleton.actor}, 0);
    for (int32_t i = span.first; i < span.first + span.count; i++) {
        const Affine local = recording_frame(rest, (NodeId){NODE_JOINT, i}, 0);
        joint_of(writer, i)->rest =
            affine_multiply(&joint_of(writer, writer->scene->joints.items[i].parent)->rest, &local);
    }
    for (int32_t i = 0; i <= span.count; i++) {
        const Affine stretch = stretch_of(writer, i == 0 ? NONE : span.first + i - 1);
        const Affine whole = affine_multiply(&writer->joints[i].rest, &stretch);
        writer->joints[i] = (SkinJoint){.rest = whole, .bind = invertible(&whole)};
    }
}

static void take_binds(SkinWriter *writer, const Mesh *mesh, const int32_t *node_joints) {
    size_t known = 0;
    while (known < mesh->bone_count &&
           !joint_of(writer, writer->span.first + node_joints[mesh->bones[known].node])->is_bound) {
        known++;
    }
    const SkinBone *anchor = &mesh->bones[known < mesh->bone_count ? known : 0];
    const Affine placement =
        affine_multiply(&joint_of(writer, writer->span.first + node_joints[anchor->node])->bind,
                        &anchor->inverse_bind);
    for (size_t i = 0; i < mesh->bone_count; i++) {
        SkinJoint *joint = joint_of(writer, writer->span.first + node_joints[mesh->bones[i].node]);
        const Affine in_mesh = inverse_of(&mesh->bones[i].inverse_bind);
        const Affine bind = affine_multiply(&placement, &in_mesh);
        joint->bind = joint->is_bound ? joint->bind : invertible(&bind);
        joint->is_bound = true;
    }
}

static int32_t add_bone(SkinWriter *writer, int32_t node, const Affine *inverse_bind) {
    const Vec3 columns[] = {inverse_bind->x, inverse_bind->y, inverse_bind->z,
                            inverse_bind->origin};
    Glb *glb = writer->nodes->glb;
    const size_t bone = writer->inverse_binds.count / MATRIX_FLOATS;
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        const double column[] = {columns[i].x, columns[i].y, columns[i].z,
                                 i + 1 == COUNT_OF(columns)};
        for (size_t row = 0; row < COUNT_OF(column); row++) {
            glb->failed |= !ARRAY_PUSH(&writer->inverse_binds, tessellation_float(column[row]));
        }
    }
    glb_append(glb, writer->skin, "joints", json_integer(node));
    return (int32_t)bone;
}

static int32_t add_named_frame(const SkinWriter *writer, NodeId id, int32_t joint) {
    Buffer name = {0};
    if (id.kind == NODE_SHAPE) {
        buffer_printf(&name, "shape %d", id.index);
    } else {
        buffer_printf(&name, "%s scale", writer->scene->joints.items[joint].name);
    }
    const int32_t node = glb_add_frame(writer->nodes, id, buffer_text(&name),
                                       glb_joint_node(writer->nodes, writer->skeleton, joint));
    buffer_free(&name);
    return node;
}

/* A joint's node is rigid. A scale that never changes goes into its inverse bind matrix, and one
 * that does into a bone under it. Every joint is in the skin, so that engines see one whole
 * skeleton. */
static void add_joint_bones(SkinWriter *writer) {
    for (int32_t i = 0; i <= writer->span.count; i++) {
        const int32_t index = i == 0 ? NONE : writer->span.first + i - 1;
        SkinJoint *joint = &writer->joints[i];
        const NodeId id = {NODE_STRETCH, index};
        const Affine stretch = stretch_of(writer, index);
        const Affine inverse_bind = inverse_of(&joint->bind);
        const Affine folded = affine_multiply(&stretch, &inverse_bind);
        joint->bone =
            add_bone(writer, glb_joint_node(writer->nodes, writer->skeleton, index), &folded);
        if (index != NONE && glb_frame_moves(writer->nodes, id)) {
            joint->bone = add_bone(writer, add_named_frame(writer, id, index), &inverse_bind);
        }
    }
}

/* Returns the bone that carries a rigid shape, and gives the frame that its vertices are bound in.
 */
static int32_t bind_rigid(SkinWriter *writer, int32_t shape, Affine *frame) {
    const int32_t index = writer->scene->shapes.items[shape].joint;
    const SkinJoint *joint = joint_of(writer, index);
    const NodeId id = {NODE_SHAPE, shape};
    const Affine stretch = stretch_of(writer, index);
    const Affine unstretch = inverse_of(&stretch);
    const Affine local = recording_frame(writer->nodes->rest, id, 0);
    const Affine holder = affine_multiply(&joint->bind, &unstretch);
    *frame = affine_multiply(&holder, &local);
    if (!glb_frame_moves(writer->nodes, id) &&
        (index == NONE || !glb_frame_moves(writer->nodes, (NodeId){NODE_STRETCH, index}))) {
        return joint->bone;
    }
    *frame = invertible(frame);
    const Affine inverse_bind = inverse_of(frame);
    return add_bone(writer, add_named_frame(writer, id, index), &inverse_bind);
}

static void bind_vertex(Glb *glb, GlbBinding *binding, const uint32_t bones[4],
                        const float weights[4]) {
    glb->failed |= !ARRAY_PUSH(&binding->joints, bones[0] | bones[1] << 16U) ||
                   !ARRAY_PUSH(&binding->joints, bones[2] | bones[3] << 16U);
    for (int i = 0; i < MESH_BONES_PER_VERTEX; i++) {
        glb->failed |= !ARRAY_PUSH(&binding->weights, weights[i]);
    }
}

static void bind_to_one(Glb *glb, GlbBinding *binding, int32_t bone) {
    bind_vertex(glb, binding, (uint32_t[4]){(uint32_t)bone}, (float[4]){1});
}

static Vec3 vec3_at(const float *values, size_t index) {
    return (Vec3){values[3 * index], values[3 * index + 1], values[3 * index + 2]};
}

static void add_moved_vertex(Tessellation *out, const Tessellation *own, size_t index,
                             const Affine *move) {
    const Vec3 point = affine_point(move, vec3_at(own->positions.items, index));
    if (own->normals.count == 0) {
        tessellation_add_point(out, point);
        return;
    }
    const Affine inverse = inverse_of(move);
    const Vec3 normal = vec3_at(own->normals.items, index);
    tessellation_add_vertex(out, point,
                            vec3_unit_or(affine_transposed_vector(&inverse, normal), normal));
}

static SkinBatch *find_batch(SkinWriter *writer, GlbSurface surface) {
    const Tessellation *shape = &writer->shape;
    const uint64_t key = (uint64_t)glb_material(writer->nodes->glb, surface) * 4 +
                         (shape->is_lines ? 2U : 0U) + (shape->normals.count > 0);
    int32_t index = table_get(&writer->batch_of, key);
    if (index < 0) {
        index = (int32_t)writer->batches.count;
        if (!ARRAY_PUSH(&writer->batches,
                        (SkinBatch){.surface = surface, .vertices.is_lines = shape->is_lines}) ||
            !table_put(&writer->batch_of, key, index)) {
            return NULL;
        }
    }
    return &writer->batches.items[index];
}

static void add_solid(SkinWriter *writer, int32_t shape) {
    Glb *glb = writer->nodes->glb;
    const Tessellation *own = &writer->shape;
    glb_tessellate(writer->nodes->rest, shape, &writer->shape);
    if (own->failed || own->indices.count == 0) {
        return;
    }
    SkinBatch *batch = find_batch(writer, glb_surface_of(writer->nodes->rest, shape));
    if (batch == NULL) {
        glb->failed = true;
        return;
    }
    Affine frame;
    const int32_t bone = bind_rigid(writer, shape, &frame);
    const uint32_t first = (uint32_t)(batch->vertices.positions.count / 3);
    for (size_t i = 0; i < own->positions.count / 3; i++) {
        add_moved_vertex(&batch->vertices, own, i, &frame);
        bind_to_one(glb, &batch->binding, bone);
    }
    const bool is_mirrored = !own->is_lines && affine_determinant(&frame) < 0;
    for (size_t i = 0; i < own->indices.count; i++) {
        glb->failed |=
            !ARRAY_PUSH(&batch->vertices.indices,
                        first + own->indices.items[is_mirrored ? own->indices.count - 1 - i : i]);
    }
}

/* Returns what carries the vertex to where it is bound. */
static Affine bind_bent(const SkinWriter *writer, int32_t shape, const SkinWeights *skin,
                        GlbBinding *binding) {
    const Mesh *mesh = writer->scene->shapes.items[shape].mesh;
    Affine palette[MESH_BONES_PER_VERTEX];
    SkinWeights own = *skin;
    uint32_t bones[MESH_BONES_PER_VERTEX] = {0};
    for (int i = 0; i < MESH_BONES_PER_VERTEX && skin->weights[i] > 0; i++) {
        const SkinBone *bone = &mesh->bones[skin->bones[i]];
        const SkinJoint *joint =
            joint_of(writer, writer->span.first +
                                 writer->nodes->rest->shapes[shape].node_joints[bone->node]);
        palette[i] = affine_multiply(&joint->bind, &bone->inverse_bind);
        own.bones[i] = (uint16_t)i;
        bones[i] = (uint32_t)joint->bone;
    }
    bind_vertex(writer->nodes->glb, binding, bones, skin->weights);
    return skin_blend(palette, &own);
}

static void free_batch(SkinBatch *batch) {
    tessellation_free(&batch->vertices);
    free(batch->binding.joints.items);
    free(batch->binding.weights.items);
}

/* The format wants the node of a mesh with a skin at the top, since its own frame counts for
 * nothing. */
static int32_t add_mesh_node(SkinWriter *writer, const char *name, int32_t mesh) {
    Glb *glb = writer->nodes->glb;
    Buffer whole_name = {0};
    buffer_printf(&whole_name, "%s mesh", name);
    const int32_t node = glb_add_node(glb, buffer_text(&whole_name), -1);
    glb_set_node(glb, node, "mesh", json_integer(mesh));
    glb_set_node(glb, node, "skin", json_integer(writer->skin_index));
    buffer_free(&whole_name);
    return node;
}

static void add_imported(SkinWriter *writer, int32_t shape) {
    Glb *glb = writer->nodes->glb;
    const Shape *described = &writer->scene->shapes.items[shape];
    const Mesh *mesh = described->mesh;
    const bool is_bent = writer->nodes->rest->shapes[shape].node_joints != NULL;
    glb_copy_vertices(mesh, &writer->shape);
    const size_t count = writer->shape.positions.count / 3;
    Affine *moves = calloc(count + 1, sizeof *moves);
    SkinBatch bound = {0};
    Affine frame = affine_identity();
    const int32_t bone = is_bent ? NONE : bind_rigid(writer, shape, &frame);
    glb->failed |= moves == NULL || writer->shape.failed;
    for (size_t i = 0; moves != NULL && !glb->failed && i < count; i++) {
        moves[i] = is_bent ? bind_bent(writer, shape, &mesh->skin[mesh->levels[0].first_vertex + i],
                                       &bound.binding)
                           : frame;
        if (!is_bent) {
            bind_to_one(glb, &bound.binding, bone);
        }
        add_moved_vertex(&bound.vertices, &writer->shape, i, &moves[i]);
    }
    const int32_t written = glb_add_imported(glb, writer->nodes->rest, shape,
                                             (GlbMeshForm){&bound.vertices, &bound.binding, moves});
    const char *name = described->joint != NONE
                           ? writer->scene->joints.items[described->joint].name
                           : writer->scene->actors.items[described->actor].name;
    glb_set_weights(writer->nodes, add_mesh_node(writer, name, written), shape);
    free_batch(&bound);
    free(moves);
}

static void add_batches(SkinWriter *writer) {
    Glb *glb = writer->nodes->glb;
    json_t *mesh = json_object();
    for (size_t i = 0; i < writer->batches.count; i++) {
        SkinBatch *batch = &writer->batches.items[i];
        glb->failed |= batch->vertices.failed;
        if (!glb->failed) {
            glb_append(glb, mesh, "primitives",
                       glb_primitive(glb, &batch->vertices, &batch->binding, batch->surface));
        }
        free_batch(batch);
    }
    add_mesh_node(writer, writer->scene->actors.items[writer->skeleton.actor].name,
                  glb_add(glb, "meshes", mesh));
}

static bool is_included(const SkinWriter *writer, int32_t shape, SkinExtent extent) {
    const Recording *rest = writer->nodes->rest;
    return extent == SKIN_EVERY_SHAPE ? rest->shapes[shape].color.alpha > 0
                                      : rest->shapes[shape].node_joints != NULL;
}

static void write_skin(SkinWriter *writer, Span shapes, SkinExtent extent) {
    const Recording *rest = writer->nodes->rest;
    find_rest_frames(writer);
    for (int32_t i = shapes.first; i < shapes.first + shapes.count; i++) {
        if (rest->shapes[i].node_joints != NULL) {
            take_binds(writer, writer->scene->shapes.items[i].mesh, rest->shapes[i].node_joints);
        }
    }
    add_joint_bones(writer);
    for (int32_t i = shapes.first; i < shapes.first + shapes.count; i++) {
        if (is_included(writer, i, extent)) {
            (writer->scene->shapes.items[i].mesh != NULL ? add_imported : add_solid)(writer, i);
        }
    }
    if (writer->batches.count > 0) {
        add_batches(writer);
    }
    Glb *glb = writer->nodes->glb;
    glb_set(glb, writer->skin, "inverseBindMatrices",
            json_integer(glb_add_accessor(glb, writer->inverse_binds.items,
                                          writer->inverse_binds.count / MATRIX_FLOATS,
                                          MATRIX_FLOATS, GLB_DATA)));
}

bool glb_add_skin(const GlbNodes *nodes, GlbSkeleton skeleton, SkinExtent extent,
                  Diagnostics *diags) {
    Glb *glb = nodes->glb;
    const Actor *actor = &nodes->rest->scene->actors.items[skeleton.actor];
    SkinWriter writer = {
        .nodes = nodes, .scene = nodes->rest->scene, .skeleton = skeleton, .span = actor->joints};
    bool has_any = false;
    for (int32_t i = actor->shapes.first; i < actor->shapes.first + actor->shapes.count; i++) {
        has_any = has_any || is_included(&writer, i, extent);
    }
    if (!has_any) {
        return true;
    }
    writer.skin_index = glb_add(
        glb, "skins",
        json_pack("{so si}", "name", json_from_text(actor->name), "skeleton", skeleton.node));
    writer.skin = glb_item(glb, "skins", writer.skin_index);
    writer.joints = calloc((size_t)actor->joints.count + 1, sizeof *writer.joints);
    if (writer.joints != NULL) {
        write_skin(&writer, actor->shapes, extent);
    }
    glb->failed |= writer.joints == NULL || writer.shape.failed;
    free(writer.joints);
    free(writer.inverse_binds.items);
    free(writer.batches.items);
    table_free(&writer.batch_of);
    tessellation_free(&writer.shape);
    return writer.inverse_binds.count / MATRIX_FLOATS <= MAX_SKIN_BONES ||
           diag_error(diags, actor->place,
                      "'%s' needs more than the %d bones that a glTF skin can hold", actor->name,
                      MAX_SKIN_BONES);
}
