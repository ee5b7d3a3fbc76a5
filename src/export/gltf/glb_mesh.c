#include "export/gltf/glb_mesh.h"

#include "base/elementary.h"

/* The format's own numbers. */
enum {
    MODE_LINES = 1,
    MODE_TRIANGLES = 4
};

static const double ROUGHNESS = 0.85;

GlbSurface glb_surface_of(const Scene *scene, const Shape *shape) {
    const bool is_lines = shape->wire || shape->solid.kind == SOLID_LINE;
    return (GlbSurface){shape->color, scene->flat_shading || shape->glows || is_lines,
                        shape->solid.kind == SOLID_POLYGON};
}

/* The format's colours are linear light. */
static float linear_of(float srgb) {
    return (float)clamp(srgb <= 0.04045 ? srgb / 12.92 : exact_pow((srgb + 0.055) / 1.055, 2.4), 0,
                        1);
}

static json_t *material_json(Glb *glb, GlbSurface surface, uint32_t rgba) {
    const Color color = surface.color;
    const float linear[] = {linear_of(color.red), linear_of(color.green), linear_of(color.blue),
                            color.alpha};
    json_t *material =
        json_pack("{so s{so si sf}}", "name", json_sprintf("color_%08x", (unsigned)rgba),
                  "pbrMetallicRoughness", "baseColorFactor", glb_floats(glb, linear, 4),
                  "metallicFactor", 0, "roughnessFactor", ROUGHNESS);
    if (color.alpha < 1) {
        glb_set(glb, material, "alphaMode", json_string("BLEND"));
    }
    if (surface.is_two_sided) {
        glb_set(glb, material, "doubleSided", json_true());
    }
    if (surface.is_unlit) {
        glb_use_extension(glb, "KHR_materials_unlit");
        glb_set(glb, material, "extensions", json_pack("{s{}}", "KHR_materials_unlit"));
    }
    return material;
}

static int32_t find_material(Glb *glb, GlbSurface surface) {
    const Color color = surface.color;
    const float channels[] = {color.red, color.green, color.blue, color.alpha};
    uint32_t rgba = 0;
    for (int i = 0; i < 4; i++) {
        rgba = rgba << 8U | (uint32_t)round(255 * clamp(channels[i], 0, 1));
    }
    const uint64_t key = (uint64_t)rgba * 4 + (surface.is_unlit ? 2U : 0U) + surface.is_two_sided;
    int32_t material = table_get(&glb->materials, key);
    if (material < 0) {
        material = glb_add(glb, "materials", material_json(glb, surface, rgba));
        glb->failed |= !table_put(&glb->materials, key, material);
    }
    return material;
}

json_t *glb_primitive(Glb *glb, const Tessellation *mesh, GlbSurface surface) {
    const size_t vertex_count = mesh->positions.count / 3;
    json_t *attributes =
        json_pack("{si}", "POSITION",
                  glb_add_accessor(glb, mesh->positions.items, vertex_count, 3, GLB_VERTICES));
    if (mesh->normals.count > 0) {
        glb_set(glb, attributes, "NORMAL",
                json_integer(
                    glb_add_accessor(glb, mesh->normals.items, vertex_count, 3, GLB_VERTICES)));
    }
    const int32_t indices =
        glb_add_accessor(glb, mesh->indices.items, mesh->indices.count, 1, GLB_INDICES);
    return json_pack("{so si si si}", "attributes", attributes, "indices", indices, "mode",
                     mesh->is_lines ? MODE_LINES : MODE_TRIANGLES, "material",
                     find_material(glb, surface));
}
