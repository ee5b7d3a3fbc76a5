#include "export/gltf/glb_material.h"

#include "base/elementary.h"
#include "base/random.h"

static const double ROUGHNESS = 0.85;

/* The format's own numbers. */
static const int WRAP_MODES[] = {
    [WRAP_REPEAT] = 10497, [WRAP_CLAMP] = 33071, [WRAP_MIRROR] = 33648};

float glb_linear(float srgb) {
    return (float)clamp(srgb <= 0.04045 ? srgb / 12.92 : exact_pow((srgb + 0.055) / 1.055, 2.4), 0,
                        1);
}

static int32_t find_image(Glb *glb, const Texture *texture) {
    int32_t image = table_get(&glb->images, (uintptr_t)texture);
    if (image < 0) {
        const int32_t view = glb_add_bytes(glb, texture->file, texture->file_bytes);
        image = glb_add(glb, "images",
                        json_pack("{si ss}", "bufferView", view, "mimeType",
                                  texture->is_jpeg ? "image/jpeg" : "image/png"));
        glb->failed |= !table_put(&glb->images, (uintptr_t)texture, image);
    }
    return image;
}

static void add_texture(Glb *glb, json_t *material, const Material *textured) {
    const int32_t sampler = glb_add(glb, "samplers",
                                    json_pack("{si si}", "wrapS", WRAP_MODES[textured->wrap_u],
                                              "wrapT", WRAP_MODES[textured->wrap_v]));
    const int32_t image = find_image(glb, textured->texture);
    const int32_t texture =
        glb_add(glb, "textures", json_pack("{si si}", "sampler", sampler, "source", image));
    glb_set(glb, json_object_get(material, "pbrMetallicRoughness"), "baseColorTexture",
            json_pack("{si}", "index", texture));
    if (textured->alpha_cutoff > 0 && json_object_get(material, "alphaMode") == NULL) {
        glb_set(glb, material, "alphaMode", json_string("MASK"));
        glb_set(glb, material, "alphaCutoff", json_real(textured->alpha_cutoff));
    }
}

static json_t *material_json(Glb *glb, GlbSurface surface, uint32_t rgba) {
    const Color color = surface.color;
    const float linear[] = {glb_linear(color.red), glb_linear(color.green), glb_linear(color.blue),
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
    if (surface.textured != NULL) {
        add_texture(glb, material, surface.textured);
    }
    return material;
}

int32_t glb_material(Glb *glb, GlbSurface surface) {
    const Color color = surface.color;
    const float channels[] = {color.red, color.green, color.blue, color.alpha};
    uint32_t rgba = 0;
    for (int i = 0; i < 4; i++) {
        rgba = rgba << 8U | (uint32_t)round(255 * clamp(channels[i], 0, 1));
    }
    const uint64_t plain = (uint64_t)rgba * 4 + (surface.is_unlit ? 2U : 0U) + surface.is_two_sided;
    const uint64_t key =
        surface.textured != NULL ? random_substream(plain, (uintptr_t)surface.textured) : plain;
    int32_t material = table_get(&glb->materials, key);
    if (material < 0) {
        material = glb_add(glb, "materials", material_json(glb, surface, rgba));
        glb->failed |= !table_put(&glb->materials, key, material);
    }
    return material;
}
