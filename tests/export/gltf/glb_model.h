/* Reads a .glb file back as an engine would.  */
#ifndef KINRENDER_TESTS_EXPORT_GLTF_GLB_MODEL_H
#define KINRENDER_TESTS_EXPORT_GLTF_GLB_MODEL_H

#include "base/buffer.h"
#include "base/quat.h"
#include "support/program.h"
#include "support/sampling.h"

#include <jansson.h>
#include <string.h>

enum {
    HEADER_BYTES = 20
};

typedef struct {
    Buffer file, warnings;
    json_t *json;
    const char *binary;
    double step_s;    /* from key to key; 0 for a tenth of a second */
    size_t animation; /* the one that is played */
} GlbModel;

static inline uint32_t word_at(const char *bytes) {
    const unsigned char *at = (const unsigned char *)bytes;
    return at[0] | (uint32_t)at[1] << 8U | (uint32_t)at[2] << 16U | (uint32_t)at[3] << 24U;
}

static inline void model_parse(GlbModel *model) {
    const uint32_t json_length = word_at(model->file.data + 12);
    assert_memory_equal(model->file.data, "glTF\2\0\0\0", 8);
    assert_int_equal(word_at(model->file.data + 8), model->file.length);
    assert_int_equal(json_length % 4, 0);
    model->json =
        json_loadb(model->file.data + HEADER_BYTES, json_length, JSON_REJECT_DUPLICATES, NULL);
    assert_non_null(model->json);
    model->binary = model->file.data + HEADER_BYTES + json_length + 8;
}

static inline void model_close(GlbModel *model) {
    json_decref(model->json);
    buffer_free(&model->file);
    buffer_free(&model->warnings);
}

static inline size_t index_in(const json_t *object, const char *key) {
    assert_true(json_is_integer(json_object_get(object, key)));
    return (size_t)json_integer_value(json_object_get(object, key));
}

static inline const json_t *item(const json_t *object, const char *list, size_t index) {
    const json_t *found = json_array_get(json_object_get(object, list), index);
    assert_non_null(found);
    return found;
}

static inline double float_at(const GlbModel *model, size_t accessor, size_t index) {
    const json_t *view = item(model->json, "bufferViews",
                              index_in(item(model->json, "accessors", accessor), "bufferView"));
    assert_true(4 * index < index_in(view, "byteLength"));
    const uint32_t word = word_at(model->binary + index_in(view, "byteOffset") + 4 * index);
    float value = 0;
    memcpy(&value, &word, sizeof value);
    return value;
}

/* Leaves the values alone where the node has no such property. */
static inline void read_property(const GlbModel *model, size_t node, const char *path, size_t frame,
                                 double *values, size_t width) {
    const json_t *own = json_object_get(item(model->json, "nodes", node), path);
    for (size_t i = 0; own != NULL && i < width; i++) {
        values[i] = json_number_value(json_array_get(own, i));
    }
    const json_t *animation =
        json_array_get(json_object_get(model->json, "animations"), model->animation);
    for (size_t c = 0; c < json_array_size(json_object_get(animation, "channels")); c++) {
        const json_t *channel = item(animation, "channels", c);
        const json_t *target = json_object_get(channel, "target");
        if (index_in(target, "node") == node &&
            strcmp(json_string_value(json_object_get(target, "path")), path) == 0) {
            const json_t *sampler = item(animation, "samplers", index_in(channel, "sampler"));
            const double time_s = float_at(model, index_in(sampler, "input"), frame);
            assert_within(time_s, (double)frame * (model->step_s > 0 ? model->step_s : 0.1), 1e-6);
            for (size_t i = 0; i < width; i++) {
                values[i] = float_at(model, index_in(sampler, "output"), frame * width + i);
            }
        }
    }
}

static inline size_t node_named(const GlbModel *model, const char *name) {
    size_t node = 0;
    while (strcmp(json_string_value(json_object_get(item(model->json, "nodes", node), "name")),
                  name) != 0) {
        node++;
    }
    return node;
}

static inline bool find_parent(const GlbModel *model, size_t *node) {
    for (size_t i = 0; i < json_array_size(json_object_get(model->json, "nodes")); i++) {
        const json_t *children = json_object_get(item(model->json, "nodes", i), "children");
        for (size_t k = 0; k < json_array_size(children); k++) {
            if ((size_t)json_integer_value(json_array_get(children, k)) == *node) {
                *node = i;
                return true;
            }
        }
    }
    return false;
}

static inline Affine node_frame(const GlbModel *model, size_t node, size_t frame) {
    Affine world = affine_identity();
    do {
        double shift[3] = {0};
        double turn[4] = {0, 0, 0, 1};
        double scale[3] = {1, 1, 1};
        read_property(model, node, "translation", frame, shift, 3);
        read_property(model, node, "rotation", frame, turn, 4);
        read_property(model, node, "scale", frame, scale, 3);
        const Affine local =
            quat_join_frame(&(FrameParts){.translation = {shift[0], shift[1], shift[2]},
                                          .rotation = {turn[0], turn[1], turn[2], turn[3]},
                                          .scale = {scale[0], scale[1], scale[2]}});
        world = affine_multiply(&local, &world);
    } while (find_parent(model, &node));
    return world;
}

static inline Affine world_frame(const GlbModel *model, const char *name, size_t frame) {
    return node_frame(model, node_named(model, name), frame);
}

#endif
