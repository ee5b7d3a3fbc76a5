#include "export/gltf/glb_mesh.h"

#include <stdlib.h>

/* The format's own numbers. */
enum {
    MODE_LINES = 1,
    MODE_TRIANGLES = 4
};

/* Meshes hold open sheets, so both of their sides show. */
GlbSurface glb_surface_of(const Recording *recording, int32_t shape) {
    const Shape *described = &recording->scene->shapes.items[shape];
    const bool is_lines =
        described->mesh == NULL && (described->wire || described->solid.kind == SOLID_LINE);
    return (GlbSurface){.color = recording->shapes[shape].color,
                        .is_unlit = recording->scene->flat_shading || described->glows || is_lines,
                        .is_two_sided =
                            described->solid.kind == SOLID_POLYGON || described->mesh != NULL};
}

void glb_tessellate(const Recording *recording, int32_t shape, Tessellation *out) {
    const Shape *described = &recording->scene->shapes.items[shape];
    if (described->points.count == 0) {
        tessellate_solid(out, described->solid, described->wire);
        return;
    }
    const Track *track = recording_track(recording, (NodeId){NODE_SHAPE, shape}, TRACK_POINTS);
    const size_t count = track->width / 3;
    Vec3 *points = calloc(count + 1, sizeof *points);
    if (points == NULL) {
        out->failed = true;
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const float *first = track->values.items + 3 * i;
        points[i] = (Vec3){first[0], first[1], first[2]};
    }
    tessellate_points(out, described->solid.kind, points, count, described->wire);
    free(points);
}

void glb_copy_vertices(const Mesh *mesh, Tessellation *out) {
    const MeshLevel *level = &mesh->levels[0];
    tessellation_start(out, false);
    for (size_t i = level->first_vertex; i < level->vertex_count; i++) {
        tessellation_add_vertex(out, float3_widen(mesh->positions[i]),
                                vec3_unit_or(float3_widen(mesh->normals[i]), (Vec3){0, 1, 0}));
    }
}

static void set_attribute(Glb *glb, json_t *attributes, const char *name, const float *values,
                          size_t count, size_t width) {
    glb_set(glb, attributes, name,
            json_integer(glb_add_accessor(glb, values, count, width, GLB_VERTICES)));
}

static json_t *attributes_json(Glb *glb, const Tessellation *vertices, const GlbBinding *binding) {
    const size_t count = vertices->positions.count / 3;
    json_t *attributes = json_object();
    set_attribute(glb, attributes, "POSITION", vertices->positions.items, count, 3);
    if (vertices->normals.count > 0) {
        set_attribute(glb, attributes, "NORMAL", vertices->normals.items, count, 3);
    }
    if (binding != NULL) {
        glb_set(glb, attributes, "JOINTS_0",
                json_integer(glb_add_accessor(glb, binding->joints.items, count, 4, GLB_JOINTS)));
        set_attribute(glb, attributes, "WEIGHTS_0", binding->weights.items, count, 4);
    }
    return attributes;
}

static json_t *primitive_json(Glb *glb, json_t *attributes, const Tessellation *indexed,
                              GlbSurface surface) {
    const int32_t indices =
        glb_add_accessor(glb, indexed->indices.items, indexed->indices.count, 1, GLB_INDICES);
    return json_pack("{so si si si}", "attributes", attributes, "indices", indices, "mode",
                     indexed->is_lines ? MODE_LINES : MODE_TRIANGLES, "material",
                     glb_material(glb, surface));
}

json_t *glb_primitive(Glb *glb, const Tessellation *vertices, const GlbBinding *binding,
                      GlbSurface surface) {
    return primitive_json(glb, attributes_json(glb, vertices, binding), vertices, surface);
}

/* `scratch` has room for three floats a vertex. */
static void add_paint(Glb *glb, json_t *attributes, const Mesh *mesh, float *scratch) {
    const size_t first = mesh->levels[0].first_vertex;
    const size_t count = mesh->levels[0].vertex_count - first;
    if (mesh->uvs != NULL) {
        for (size_t i = 0; i < count; i++) {
            scratch[2 * i] = mesh->uvs[first + i].u;
            scratch[2 * i + 1] = mesh->uvs[first + i].v;
        }
        set_attribute(glb, attributes, "TEXCOORD_0", scratch, count, 2);
    }
    if (mesh->colors != NULL) {
        for (size_t i = 0; i < count; i++) {
            const Rgba8 color = mesh->colors[first + i];
            scratch[3 * i] = glb_linear((float)color.red / UINT8_MAX);
            scratch[3 * i + 1] = glb_linear((float)color.green / UINT8_MAX);
            scratch[3 * i + 2] = glb_linear((float)color.blue / UINT8_MAX);
        }
        set_attribute(glb, attributes, "COLOR_0", scratch, count, 3);
    }
}

/* Engines read the targets' names from the mesh's extras. */
static json_t *add_morphs(Glb *glb, json_t *written, const Mesh *mesh, const Affine *moves,
                          float *scratch) {
    const size_t first = mesh->levels[0].first_vertex;
    const size_t count = mesh->levels[0].vertex_count - first;
    json_t *targets = json_array();
    glb_set(glb, written, "extras", json_object());
    for (size_t morph = 0; morph < mesh->morph_count; morph++) {
        for (size_t i = 0; i < count; i++) {
            const Vec3 own = float3_widen(mesh->morphs[morph].offsets[first + i]);
            const Vec3 offset = moves != NULL ? affine_vector(&moves[i], own) : own;
            scratch[3 * i] = tessellation_float(offset.x);
            scratch[3 * i + 1] = tessellation_float(offset.y);
            scratch[3 * i + 2] = tessellation_float(offset.z);
        }
        json_t *target = json_object();
        set_attribute(glb, target, "POSITION", scratch, count, 3);
        glb->failed |= json_array_append_new(targets, target) != 0;
        const char *name = mesh->morphs[morph].name;
        glb_append(glb, json_object_get(written, "extras"), "targetNames",
                   json_from_text(name != NULL ? name : ""));
    }
    return targets;
}

/* A triangle that a mirror has moved is turned over, so that it still faces outwards. */
static void sort_by_material(const Mesh *mesh, bool is_plain, const Affine *moves,
                             Tessellation *lists) {
    const MeshLevel *level = &mesh->levels[0];
    for (size_t i = 0; i < level->triangle_count; i++) {
        const uint32_t *corners = level->indices + 3 * i;
        const size_t first = corners[0] - level->first_vertex;
        const bool is_mirrored = moves != NULL && affine_determinant(&moves[first]) < 0;
        tessellation_add_triangle(&lists[is_plain ? 0 : mesh->vertex_materials[corners[0]]], first,
                                  corners[is_mirrored ? 2 : 1] - level->first_vertex,
                                  corners[is_mirrored ? 1 : 2] - level->first_vertex);
    }
}

static GlbSurface painted(GlbSurface plain, const Mesh *mesh, const Material *material) {
    plain.color = (Color){material->color.red, material->color.green, material->color.blue,
                          plain.color.alpha};
    plain.textured =
        mesh->uvs != NULL && material->texture != NULL && material->texture->file != NULL ? material
                                                                                          : NULL;
    return plain;
}

int32_t glb_add_imported(Glb *glb, const Recording *recording, int32_t shape, GlbMeshForm form) {
    const Mesh *mesh = recording->scene->shapes.items[shape].mesh;
    const bool is_plain = recording->scene->shapes.items[shape].has_color;
    const GlbSurface plain = glb_surface_of(recording, shape);
    float *scratch = calloc(mesh->levels[0].vertex_count, 3 * sizeof *scratch);
    Tessellation *lists = calloc(mesh->material_count, sizeof *lists);
    json_t *written = json_object();
    glb->failed |= scratch == NULL || lists == NULL || form.vertices->failed;
    if (!glb->failed) {
        json_t *attributes = attributes_json(glb, form.vertices, form.binding);
        json_t *targets =
            mesh->morph_count > 0 ? add_morphs(glb, written, mesh, form.moves, scratch) : NULL;
        if (!is_plain) {
            add_paint(glb, attributes, mesh, scratch);
        }
        sort_by_material(mesh, is_plain, form.moves, lists);
        for (size_t i = 0; i < mesh->material_count; i++) {
            glb->failed |= lists[i].failed;
            if (lists[i].indices.count > 0) {
                json_t *primitive =
                    primitive_json(glb, json_incref(attributes), &lists[i],
                                   is_plain ? plain : painted(plain, mesh, &mesh->materials[i]));
                glb->failed |=
                    targets != NULL && json_object_set(primitive, "targets", targets) != 0;
                glb_append(glb, written, "primitives", primitive);
            }
            tessellation_free(&lists[i]);
        }
        json_decref(targets);
        json_decref(attributes);
    }
    free(lists);
    free(scratch);
    return glb_add(glb, "meshes", written);
}
