#include "import/mesh/assimp/gltf_rewrite.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum {
    GLB_LENGTH_AT = 8,
    GLB_JSON_LENGTH_AT = 12,
    GLB_JSON_AT = 20,
    TAG_MARK = '\x1F'
};

const char *gltf_plain_name(const char *name) {
    const char *tag_end = name[0] == TAG_MARK ? strchr(name + 1, TAG_MARK) : NULL;
    return tag_end != NULL ? tag_end + 1 : name;
}

static const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

/* The item of an array whose index stands under that key, or NULL. */
static json_t *item_at(const json_t *array, const json_t *object, const char *key) {
    const json_t *index = json_object_get(object, key);
    return json_is_integer(index) ? json_array_get(array, (size_t)json_integer_value(index)) : NULL;
}

/* assimp would read these as noise, and say nothing. */
static bool check_extensions(Conversion *conversion, const json_t *root) {
    static const char *const unread[] = {"EXT_meshopt_compression", "KHR_meshopt_compression",
                                         "KHR_mesh_quantization"};
    const json_t *required = json_object_get(root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        for (size_t k = 0; name != NULL && k < COUNT_OF(unread); k++) {
            if (strcmp(name, unread[k]) == 0) {
                return conversion_fail(conversion,
                                       "needs the glTF extension %s; export it again "
                                       "with no compression",
                                       name);
            }
        }
    }
    return true;
}

static bool tag_nodes(const json_t *nodes) {
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        json_t *node = json_array_get(nodes, i);
        const char *name = text_at(node, "name");
        json_t *tagged = *name != '\0' ? json_sprintf("%c%zu%c%s", TAG_MARK, i, TAG_MARK, name)
                                       : json_sprintf("%c%zu%cnode%zu", TAG_MARK, i, TAG_MARK, i);
        if (json_object_set_new(node, "name", tagged) != 0 && json_is_object(node)) {
            return false;
        }
    }
    return true;
}

static KeyBlend blend_of(const json_t *sampler) {
    const char *name = text_at(sampler, "interpolation");
    return strcmp(name, "STEP") == 0          ? KEYS_STEP
           : strcmp(name, "CUBICSPLINE") == 0 ? KEYS_CUBIC
                                              : KEYS_LINEAR;
}

static KeyedProperty kind_of(const json_t *target) {
    const char *path = text_at(target, "path");
    return strcmp(path, "translation") == 0 ? KEYED_TRANSLATION
           : strcmp(path, "rotation") == 0  ? KEYED_ROTATION
           : strcmp(path, "scale") == 0     ? KEYED_SCALE
                                            : KEYED_MORPH;
}

static bool note_blends(GltfNotes *notes, const json_t *root, size_t index, bool *has_cubic) {
    const json_t *animation = json_array_get(json_object_get(root, "animations"), index);
    const json_t *channels = json_object_get(animation, "channels");
    for (size_t i = 0; i < json_array_size(channels); i++) {
        const json_t *channel = json_array_get(channels, i);
        const json_t *target = json_object_get(channel, "target");
        const json_t *node = item_at(json_object_get(root, "nodes"), target, "node");
        const KeyBlend blend =
            blend_of(item_at(json_object_get(animation, "samplers"), channel, "sampler"));
        const uint64_t key = conversion_channel_key(index, text_at(node, "name"), kind_of(target));
        *has_cubic |= blend == KEYS_CUBIC;
        if (blend != KEYS_LINEAR && !table_put(&notes->blends, key, (int32_t)blend)) {
            return false;
        }
    }
    return true;
}

/* A twin's times mean nothing: they are the output read as scalars, which has the right count. */
static bool add_twin(json_t *animations, json_t *accessors, size_t index) {
    json_t *twin = json_deep_copy(json_array_get(animations, index));
    const json_t *samplers = json_object_get(twin, "samplers");
    for (size_t i = 0; i < json_array_size(samplers); i++) {
        json_t *sampler = json_array_get(samplers, i);
        const json_t *output = item_at(accessors, sampler, "output");
        if (blend_of(sampler) != KEYS_CUBIC || output == NULL) {
            continue;
        }
        json_t *times = json_deep_copy(output);
        const json_int_t number = (json_int_t)json_array_size(accessors);
        if (json_object_set_new(times, "type", json_string("SCALAR")) != 0 ||
            json_array_append_new(accessors, times) != 0 ||
            json_object_set_new(sampler, "input", json_integer(number)) != 0 ||
            json_object_del(sampler, "interpolation") != 0) {
            return false;
        }
    }
    return json_array_append_new(animations, twin) == 0;
}

static bool rewrite_animations(GltfNotes *notes, const json_t *root) {
    json_t *animations = json_object_get(root, "animations");
    bool has_cubic = false;
    bool is_done = true;
    notes->animation_count = json_array_size(animations);
    for (size_t i = 0; is_done && i < notes->animation_count; i++) {
        is_done = note_blends(notes, root, i, &has_cubic);
    }
    for (size_t i = 0; is_done && has_cubic && i < notes->animation_count; i++) {
        is_done = add_twin(animations, json_object_get(root, "accessors"), i);
    }
    return is_done;
}

static void put_length(Buffer *glb, size_t at, size_t length) {
    for (size_t i = 0; i < 4; i++) {
        glb->data[at + i] = (char)(length >> 8 * i & 0xFF);
    }
}

/* Puts the JSON in the place of the old, which is the whole of a .gltf or one chunk of a .glb. */
static bool replace_json(MeshSource *source, size_t start, size_t end, const json_t *root) {
    char *json = json_dumps(root, JSON_COMPACT);
    if (json == NULL) {
        return false;
    }
    Buffer bytes = {0};
    buffer_append(&bytes, source->bytes.data, start);
    buffer_print(&bytes, json);
    buffer_append(&bytes, "   ", (4 - bytes.length % 4) % 4);
    const size_t json_length = bytes.length - start;
    buffer_append(&bytes, source->bytes.data + end, source->bytes.length - end);
    if (source->format == MESH_GLB && !bytes.failed) {
        put_length(&bytes, GLB_LENGTH_AT, bytes.length);
        put_length(&bytes, GLB_JSON_LENGTH_AT, json_length);
    }
    free(json);
    buffer_free(&source->bytes);
    source->bytes = bytes;
    return !bytes.failed;
}

/* A glTF's front is +z, but kinrender's own exports keep the scene's +x. */
static void note_facing(const json_t *root, AssetHeader *header) {
    const char *generator =
        json_string_value(json_object_get(json_object_get(root, "asset"), "generator"));
    if (generator != NULL && strcmp(generator, "kinrender") == 0) {
        header->upright = (Affine){.x = {0, 0, 1}, .y = {0, 1, 0}, .z = {-1, 0, 0}};
    }
}

bool gltf_rewrite(Conversion *conversion) {
    MeshSource *source = conversion->source;
    const Buffer *bytes = &source->bytes;
    size_t start = 0;
    uint64_t end = bytes->length;
    if (source->format == MESH_GLB) {
        start = GLB_JSON_AT;
        end = start +
              (bytes->length < start ? 0 : little_endian_32(bytes->data + GLB_JSON_LENGTH_AT));
    }
    if (end > bytes->length) {
        return conversion_fail(conversion, "is cut short: it holds less than its header declares");
    }
    json_error_t error;
    json_t *root =
        json_loadb(bytes->data + start, (size_t)end - start, JSON_DISABLE_EOF_CHECK, &error);
    if (root == NULL) {
        const bool is_cut = json_error_code(&error) == json_error_premature_end_of_input;
        return conversion_fail(conversion, "is %s, at line %d of its JSON: %s",
                               is_cut ? "cut short" : "damaged", error.line, error.text);
    }
    note_facing(root, &conversion->asset->header);
    const bool is_done =
        check_extensions(conversion, root) && ((tag_nodes(json_object_get(root, "nodes")) &&
                                                rewrite_animations(&conversion->gltf, root) &&
                                                replace_json(source, start, (size_t)end, root)) ||
                                               conversion_out_of_memory(conversion));
    json_decref(root);
    return is_done;
}
