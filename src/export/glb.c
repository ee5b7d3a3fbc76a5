#include "export/glb.h"

#include "base/elementary.h"
#include "export/json.h"

#include <stdlib.h>
#include <string.h>

/* The format's own numbers. */
enum {
    COMPONENT_UINT = 5125,
    COMPONENT_FLOAT = 5126,
    TARGET_UNSET = 0,
    TARGET_VERTICES = 34962,
    TARGET_INDICES = 34963,
    MODE_LINES = 1,
    MODE_TRIANGLES = 4,
    HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 8
};

static const char *const LIST_NAMES[] = {"nodes",   "meshes",    "materials",
                                         "cameras", "accessors", "bufferViews"};
static const double ROUGHNESS = 0.85;
static const double SUN_LUX = 2.5;

int32_t glb_begin(Glb *glb, GlbList list) {
    json_separate(&glb->lists[list]);
    return glb->counts[list]++;
}

/* Four-byte values, least significant byte first whatever the machine. */
static void append_words(Buffer *out, const void *words, size_t count) {
    unsigned char *room = (unsigned char *)buffer_room(out, 4 * count);
    for (size_t i = 0; room != NULL && i < count; i++) {
        uint32_t word = 0;
        memcpy(&word, (const char *)words + 4 * i, 4);
        for (unsigned byte = 0; byte < 4; byte++) {
            room[4 * i + byte] = (unsigned char)(word >> (8 * byte));
        }
        out->length += 4;
    }
}

/* Leaves the accessor's object open. */
static int32_t begin_accessor(Glb *glb, const void *words, size_t count, size_t width, int target) {
    const int32_t view = glb_begin(glb, GLB_VIEWS);
    buffer_printf(&glb->lists[GLB_VIEWS], "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu",
                  glb->binary.length, 4 * count * width);
    if (target != TARGET_UNSET) {
        buffer_printf(&glb->lists[GLB_VIEWS], ",\"target\":%d", target);
    }
    buffer_print(&glb->lists[GLB_VIEWS], "}");
    append_words(&glb->binary, words, count * width);

    const int32_t accessor = glb_begin(glb, GLB_ACCESSORS);
    buffer_printf(&glb->lists[GLB_ACCESSORS],
                  "{\"bufferView\":%d,\"componentType\":%d,\"count\":%zu,\"type\":\"%s\"", view,
                  target == TARGET_INDICES ? COMPONENT_UINT : COMPONENT_FLOAT, count,
                  width == 1   ? "SCALAR"
                  : width == 3 ? "VEC3"
                               : "VEC4");
    return accessor;
}

static int32_t add_floats(Glb *glb, const float *values, size_t count, size_t width, int target) {
    float least[4] = {INFINITY, INFINITY, INFINITY, INFINITY};
    float most[4] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        for (size_t part = 0; part < width; part++) {
            least[part] = (float)lesser(least[part], values[i * width + part]);
            most[part] = (float)greater(most[part], values[i * width + part]);
        }
    }
    const int32_t accessor = begin_accessor(glb, values, count, width, target);
    Buffer *out = &glb->lists[GLB_ACCESSORS];
    if (width == 1 || target == TARGET_VERTICES) {
        buffer_print(out, ",\"min\":");
        json_floats(out, least, width);
        buffer_print(out, ",\"max\":");
        json_floats(out, most, width);
    }
    buffer_print(out, "}");
    return accessor;
}

int32_t glb_add_keys(Glb *glb, const float *values, size_t count, size_t width) {
    return add_floats(glb, values, count, width, TARGET_UNSET);
}

/* The format's colours are linear light. */
static float linear_of(float srgb) {
    return (float)clamp(srgb <= 0.04045 ? srgb / 12.92 : exact_pow((srgb + 0.055) / 1.055, 2.4), 0,
                        1);
}

static int32_t find_material(Glb *glb, GlbSurface surface) {
    const Color color = surface.color;
    const float channels[] = {color.red, color.green, color.blue, color.alpha};
    uint64_t rgba = 0;
    for (int i = 0; i < 4; i++) {
        rgba = rgba << 8U | (uint64_t)round(255 * clamp(channels[i], 0, 1));
    }
    const uint64_t key = rgba * 4 + (surface.is_unlit ? 2U : 0U) + surface.is_two_sided;
    int32_t material = table_get(&glb->materials, key);
    if (material >= 0) {
        return material;
    }
    material = glb_begin(glb, GLB_MATERIALS);
    glb->failed |= !table_put(&glb->materials, key, material);
    glb->uses_unlit |= surface.is_unlit;
    Buffer *out = &glb->lists[GLB_MATERIALS];
    buffer_printf(out, "{\"name\":\"color_%08x\",\"pbrMetallicRoughness\":{\"baseColorFactor\":",
                  (unsigned)rgba);
    json_floats(
        out,
        (float[]){linear_of(color.red), linear_of(color.green), linear_of(color.blue), color.alpha},
        4);
    buffer_printf(out, ",\"metallicFactor\":0,\"roughnessFactor\":%g}%s%s%s}", ROUGHNESS,
                  color.alpha < 1 ? ",\"alphaMode\":\"BLEND\"" : "",
                  surface.is_two_sided ? ",\"doubleSided\":true" : "",
                  surface.is_unlit ? ",\"extensions\":{\"KHR_materials_unlit\":{}}" : "");
    return material;
}

static void add_morph_targets(Glb *glb, size_t coordinate_count) {
    float *shifts = calloc(coordinate_count, sizeof *shifts);
    if (shifts == NULL) {
        glb->failed = true;
        return;
    }
    Buffer *out = &glb->lists[GLB_MESHES];
    buffer_print(out, ",\"targets\":[");
    for (size_t i = 0; i < coordinate_count; i++) {
        shifts[i] = 1;
        json_separate(out);
        buffer_printf(out, "{\"POSITION\":%d}",
                      add_floats(glb, shifts, coordinate_count / 3, 3, TARGET_VERTICES));
        shifts[i] = 0;
    }
    buffer_print(out, "]");
    free(shifts);
}

int32_t glb_add_mesh(Glb *glb, const Tessellation *mesh, GlbSurface surface, bool morphs) {
    const int32_t index = glb_begin(glb, GLB_MESHES);
    const size_t vertex_count = mesh->positions.count / 3;
    Buffer *out = &glb->lists[GLB_MESHES];
    buffer_printf(out, "{\"primitives\":[{\"attributes\":{\"POSITION\":%d",
                  add_floats(glb, mesh->positions.items, vertex_count, 3, TARGET_VERTICES));
    if (mesh->normals.count > 0) {
        buffer_printf(out, ",\"NORMAL\":%d",
                      add_floats(glb, mesh->normals.items, vertex_count, 3, TARGET_VERTICES));
    }
    const int32_t indices =
        begin_accessor(glb, mesh->indices.items, mesh->indices.count, 1, TARGET_INDICES);
    buffer_print(&glb->lists[GLB_ACCESSORS], "}");
    buffer_printf(out, "},\"indices\":%d,\"mode\":%d,\"material\":%d", indices,
                  mesh->is_lines ? MODE_LINES : MODE_TRIANGLES, find_material(glb, surface));
    if (morphs) {
        add_morph_targets(glb, mesh->positions.count);
    }
    buffer_print(out, "}]}");
    return index;
}

static void append_list(Buffer *json, const char *before, const char *name, const Buffer *list) {
    buffer_printf(json, "%s\"%s\":[", before, name);
    buffer_append(json, list->data, list->length);
    buffer_print(json, "]");
}

/* The format allows no empty array. */
static void write_json(const Glb *glb, const char *root_nodes, Buffer *json) {
    buffer_printf(json,
                  "{\"asset\":{\"version\":\"2.0\",\"generator\":\"kinrender\"},"
                  "\"extensionsUsed\":[\"KHR_lights_punctual\"%s],"
                  "\"extensions\":{\"KHR_lights_punctual\":{\"lights\":[{\"type\":\"directional\","
                  "\"intensity\":%g}]}},"
                  "\"scene\":0,\"scenes\":[{\"nodes\":[%s]}]",
                  glb->uses_unlit ? ",\"KHR_materials_unlit\"" : "", SUN_LUX, root_nodes);
    for (size_t list = 0; list < COUNT_OF(LIST_NAMES); list++) {
        if (glb->counts[list] > 0) {
            append_list(json, ",", LIST_NAMES[list], &glb->lists[list]);
        }
    }
    if (glb->counts[GLB_CHANNELS] > 0) {
        append_list(json, ",\"animations\":[{\"name\":\"motion\",", "samplers",
                    &glb->lists[GLB_SAMPLERS]);
        append_list(json, ",", "channels", &glb->lists[GLB_CHANNELS]);
        buffer_print(json, "}]");
    }
    buffer_printf(json, ",\"buffers\":[{\"byteLength\":%zu}]}", glb->binary.length);
    buffer_append(json, "   ", (4 - json->length % 4) % 4);
}

static void append_chunk(Buffer *out, const char *type, const Buffer *contents) {
    append_words(out, &(uint32_t){(uint32_t)contents->length}, 1);
    buffer_append(out, type, 4);
    buffer_append(out, contents->data, contents->length);
}

bool glb_finish(Glb *glb, const char *root_nodes, Buffer *out, Diagnostics *diags) {
    Buffer json = {0};
    write_json(glb, root_nodes, &json);
    const uint64_t length = (uint64_t)HEADER_BYTES + CHUNK_HEADER_BYTES + json.length +
                            CHUNK_HEADER_BYTES + glb->binary.length;
    if (length <= UINT32_MAX) {
        buffer_print(out, "glTF");
        append_words(out, (uint32_t[]){2, (uint32_t)length}, 2);
        append_chunk(out, "JSON", &json);
        append_chunk(out, "BIN", &glb->binary);
    }
    bool failed = glb->failed || glb->binary.failed || json.failed || out->failed;
    for (size_t list = 0; list < GLB_LIST_COUNT; list++) {
        failed = failed || glb->lists[list].failed;
    }
    buffer_free(&json);
    if (length > UINT32_MAX) {
        diag_error(diags, NOWHERE, "the scene needs more than the 4 GB that a .glb file can hold");
        diag_hint(diags, "export fewer frames, with --frames or --fps");
        return false;
    }
    return !failed || diag_out_of_memory(diags);
}

void glb_free(Glb *glb) {
    for (size_t list = 0; list < GLB_LIST_COUNT; list++) {
        buffer_free(&glb->lists[list]);
    }
    buffer_free(&glb->binary);
    table_free(&glb->materials);
}
