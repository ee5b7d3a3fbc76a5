#include "import/mesh/assimp/conversion.h"

#include "base/elementary.h"
#include "base/random.h"

#include <string.h>

AssetText conversion_store(Conversion *conversion, const void *bytes, size_t length) {
    Asset *asset = conversion->asset;
    const size_t start = asset->bytes.count;
    if (length >= INT32_MAX - start || !ARRAY_RESERVE(&asset->bytes, start + length + 1)) {
        return ASSET_ABSENT;
    }
    memcpy(asset->bytes.items + start, bytes, length);
    asset->bytes.items[start + length] = '\0';
    asset->bytes.count += length + 1;
    return (AssetText)start;
}

AssetText conversion_text(Conversion *conversion, const char *text) {
    const AssetText stored = conversion_store(conversion, text, strlen(text));
    if (stored == ASSET_ABSENT) {
        conversion_out_of_memory(conversion);
    }
    return stored;
}

/* The asset's first text is the one for running out of memory. */
bool conversion_out_of_memory(Conversion *conversion) {
    conversion->asset->header.fault = 0;
    return false;
}

bool conversion_fail(Conversion *conversion, const char *format, ...) {
    if (conversion->asset->header.fault != ASSET_ABSENT) {
        return false;
    }
    Buffer text = {0};
    va_list values;
    va_start(values, format);
    buffer_vprintf(&text, format, values);
    va_end(values);
    const AssetText stored = conversion_text(conversion, buffer_text(&text));
    if (stored != ASSET_ABSENT) {
        conversion->asset->header.fault = stored;
    }
    buffer_free(&text);
    return false;
}

int32_t conversion_find_node(const Conversion *conversion, const char *name) {
    return table_get(&conversion->node_by_name, random_stream(0, name));
}

bool conversion_name_node(Conversion *conversion, const char *name, int32_t node) {
    return conversion_find_node(conversion, name) != ASSET_ABSENT ||
           table_put(&conversion->node_by_name, random_stream(0, name), node) ||
           conversion_out_of_memory(conversion);
}

uint64_t conversion_channel_key(size_t animation, const char *node_name, KeyedProperty kind) {
    return random_substream(random_stream(animation, node_name), kind);
}

Affine conversion_frame(const struct aiMatrix4x4 *matrix) {
    return (Affine){{matrix->a1, matrix->b1, matrix->c1},
                    {matrix->a2, matrix->b2, matrix->c2},
                    {matrix->a3, matrix->b3, matrix->c3},
                    {matrix->a4, matrix->b4, matrix->c4}};
}

static float channel(float value, bool is_linear) {
    const double level = value > 0 ? lesser(value, 1) : 0;
    if (!is_linear) {
        return (float)level;
    }
    return (float)(level <= 0.0031308 ? 12.92 * level : 1.055 * exact_pow(level, 1 / 2.4) - 0.055);
}

Color conversion_color(const Conversion *conversion, struct aiColor4D color) {
    const bool is_linear = mesh_format_is_gltf(conversion->source->format);
    return (Color){channel(color.r, is_linear), channel(color.g, is_linear),
                   channel(color.b, is_linear), 1};
}
