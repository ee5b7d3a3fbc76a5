#include "export/gltf/glb.h"

#include "base/vec.h"

#include <string.h>

/* The format's own numbers. */
enum {
    COMPONENT_USHORT = 5123,
    COMPONENT_UINT = 5125,
    COMPONENT_FLOAT = 5126,
    TARGET_VERTICES = 34962,
    TARGET_INDICES = 34963,
    HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 8,
    MATRIX_WIDTH = 16
};

enum {
    FLOAT_DIGITS = 9 /* enough for a float to read back the same */
};

static json_t *root_of(Glb *glb) {
    if (glb->root == NULL) {
        glb->root = json_pack("{s{ss ss} si s[{}]}", "asset", "version", "2.0", "generator",
                              "kinrender", "scene", 0, "scenes");
    }
    return glb->root;
}

void glb_set(Glb *glb, json_t *object, const char *key, json_t *value) {
    glb->failed |= json_object_set_new(object, key, value) != 0;
}

/* The format allows no empty array. */
void glb_append(Glb *glb, json_t *object, const char *key, json_t *value) {
    if (json_object_get(object, key) == NULL) {
        glb_set(glb, object, key, json_array());
    }
    glb->failed |= json_array_append_new(json_object_get(object, key), value) != 0;
}

int32_t glb_add(Glb *glb, const char *list, json_t *item) {
    const size_t index = json_array_size(json_object_get(root_of(glb), list));
    glb_append(glb, glb->root, list, item);
    return (int32_t)index;
}

json_t *glb_item(const Glb *glb, const char *list, int32_t index) {
    return json_array_get(json_object_get(glb->root, list), (size_t)index);
}

json_t *glb_floats(Glb *glb, const float *values, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        glb->failed |= json_array_append_new(array, json_real(values[i])) != 0;
    }
    return array;
}

int32_t glb_add_node(Glb *glb, const char *name, int32_t parent) {
    const int32_t node = glb_add(glb, "nodes", json_pack("{so}", "name", json_from_text(name)));
    if (parent >= 0) {
        glb_append(glb, glb_item(glb, "nodes", parent), "children", json_integer(node));
    } else {
        glb_append(glb, glb_item(glb, "scenes", 0), "nodes", json_integer(node));
    }
    return node;
}

void glb_set_node(Glb *glb, int32_t node, const char *key, json_t *value) {
    glb_set(glb, glb_item(glb, "nodes", node), key, value);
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

static json_t *view_json(const Glb *glb, size_t length) {
    return json_pack("{si sI sI}", "buffer", 0, "byteOffset", (json_int_t)glb->binary.length,
                     "byteLength", (json_int_t)length);
}

static int32_t add_view(Glb *glb, const void *words, size_t count, GlbUse use) {
    json_t *view = view_json(glb, 4 * count);
    if (use != GLB_DATA) {
        glb_set(glb, view, "target",
                json_integer(use == GLB_INDICES ? TARGET_INDICES : TARGET_VERTICES));
    }
    append_words(&glb->binary, words, count);
    return glb_add(glb, "bufferViews", view);
}

int32_t glb_add_bytes(Glb *glb, const void *bytes, size_t length) {
    json_t *view = view_json(glb, length);
    buffer_append(&glb->binary, bytes, length);
    buffer_append(&glb->binary, "\0\0\0", (4 - length % 4) % 4);
    return glb_add(glb, "bufferViews", view);
}

static void set_range(Glb *glb, json_t *accessor, const float *values, size_t count, size_t width) {
    float least[4] = {INFINITY, INFINITY, INFINITY, INFINITY};
    float most[4] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        for (size_t part = 0; part < width; part++) {
            least[part] = (float)lesser(least[part], values[i * width + part]);
            most[part] = (float)greater(most[part], values[i * width + part]);
        }
    }
    glb_set(glb, accessor, "min", glb_floats(glb, least, width));
    glb_set(glb, accessor, "max", glb_floats(glb, most, width));
}

/* The format asks for the range of times and of positions. */
int32_t glb_add_accessor(Glb *glb, const void *words, size_t count, size_t width, GlbUse use) {
    static const char *const types[] = {
        [1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [MATRIX_WIDTH] = "MAT4"};
    static const int components[] = {[GLB_DATA] = COMPONENT_FLOAT,
                                     [GLB_VERTICES] = COMPONENT_FLOAT,
                                     [GLB_INDICES] = COMPONENT_UINT,
                                     [GLB_JOINTS] = COMPONENT_USHORT};
    const int32_t view = add_view(glb, words, count * width / (use == GLB_JOINTS ? 2 : 1), use);
    json_t *accessor = json_pack("{si si sI ss}", "bufferView", view, "componentType",
                                 components[use], "count", (json_int_t)count, "type", types[width]);
    if ((use == GLB_DATA && width == 1) || (use == GLB_VERTICES && width == 3)) {
        set_range(glb, accessor, words, count, width);
    }
    return glb_add(glb, "accessors", accessor);
}

void glb_use_extension(Glb *glb, const char *name) {
    const json_t *used = json_object_get(glb->root, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used); i++) {
        if (strcmp(json_string_value(json_array_get(used, i)), name) == 0) {
            return;
        }
    }
    glb_add(glb, "extensionsUsed", json_string(name));
}

static void append_chunk(Buffer *out, const char *type, const Buffer *contents) {
    append_words(out, &(uint32_t){(uint32_t)contents->length}, 1);
    buffer_append(out, type, 4);
    buffer_append(out, contents->data, contents->length);
}

bool glb_finish(Glb *glb, Buffer *out, Diagnostics *diags) {
    Buffer json = {0};
    const bool has_binary = glb->binary.length > 0;
    if (has_binary) {
        glb_add(glb, "buffers", json_pack("{sI}", "byteLength", (json_int_t)glb->binary.length));
    }
    json_to_buffer(glb->root, JSON_COMPACT | JSON_REAL_PRECISION(FLOAT_DIGITS), &json);
    buffer_append(&json, "   ", (4 - json.length % 4) % 4);
    const uint64_t length = (uint64_t)HEADER_BYTES + CHUNK_HEADER_BYTES + json.length +
                            (has_binary ? CHUNK_HEADER_BYTES : 0) + glb->binary.length;
    if (length <= UINT32_MAX) {
        buffer_print(out, "glTF");
        append_words(out, (uint32_t[]){2, (uint32_t)length}, 2);
        append_chunk(out, "JSON", &json);
        if (has_binary) {
            append_chunk(out, "BIN", &glb->binary);
        }
    }
    const bool failed = glb->failed || glb->binary.failed || json.failed || out->failed;
    buffer_free(&json);
    if (length > UINT32_MAX) {
        diag_error(diags, NOWHERE, "the scene needs more than the 4 GB that a .glb file can hold");
        diag_hint(diags, "export fewer frames, with --frames or --fps");
        return false;
    }
    return !failed || diag_out_of_memory(diags);
}

void glb_free(Glb *glb) {
    json_decref(glb->root);
    buffer_free(&glb->binary);
    table_free(&glb->materials);
    table_free(&glb->images);
}
