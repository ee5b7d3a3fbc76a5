#include "import/mesh/asset.h"

#include "base/file.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

/* clang-format off */
#define EACH_ARRAY(DO)                                                                             \
    DO(nodes) DO(node_surfaces) DO(surfaces) DO(positions) DO(normals) DO(morph_offsets) DO(uvs)   \
    DO(colors) DO(skin) DO(indices) DO(bones) DO(morphs) DO(materials) DO(images) DO(animations)   \
    DO(tracks) DO(keys) DO(companions) DO(bytes)
/* clang-format on */

static Span node_morphs(const Asset *asset, size_t node) {
    Span most = {0, 0};
    for (int32_t i = 0; i < asset->nodes.items[node].surfaces.count; i++) {
        const Span morphs = asset_surface(asset, node, i)->morphs;
        most = morphs.count > most.count ? morphs : most;
    }
    return most;
}

int32_t asset_morph_count(const Asset *asset, size_t node) {
    return node_morphs(asset, node).count;
}

const AssetMorph *asset_morph(const Asset *asset, size_t node, size_t morph) {
    return &asset->morphs.items[(size_t)node_morphs(asset, node).first + morph];
}

Affine *asset_rest_frames(const Asset *asset) {
    Affine *frames = calloc(asset->nodes.count, sizeof *frames);
    for (size_t i = 0; frames != NULL && i < asset->nodes.count; i++) {
        const AssetNode *node = &asset->nodes.items[i];
        frames[i] = node->parent == ASSET_ABSENT
                        ? node->local
                        : affine_multiply(&frames[node->parent], &node->local);
    }
    return frames;
}

static bool send_bytes(int descriptor, const void *bytes, size_t length) {
    return descriptor_write(descriptor, bytes, length) == 0;
}

static bool receive_bytes(int descriptor, void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        const ssize_t got = read(descriptor, (char *)bytes + done, length - done);
        if (got == 0 || (got < 0 && errno != EINTR)) {
            return false;
        }
        done += got > 0 ? (size_t)got : 0;
    }
    return true;
}

bool asset_send(const Asset *asset, int descriptor) {
#define SEND(array)                                                                                \
    &&send_bytes(descriptor, &asset->array.count, sizeof(size_t)) &&                               \
        send_bytes(descriptor, asset->array.items, BYTES_OF(asset->array))
    return send_bytes(descriptor, &asset->header, sizeof asset->header) EACH_ARRAY(SEND);
#undef SEND
}

bool asset_receive(Asset *asset, int descriptor) {
#define RECEIVE(array)                                                                             \
    &&receive_bytes(descriptor, &asset->array.count, sizeof(size_t)) &&                            \
        ARRAY_RESERVE(&asset->array, asset->array.count) &&                                        \
        receive_bytes(descriptor, asset->array.items, BYTES_OF(asset->array))
    return receive_bytes(descriptor, &asset->header, sizeof asset->header) EACH_ARRAY(RECEIVE);
#undef RECEIVE
}

void asset_free(Asset *asset) {
#define FREE(array) free(asset->array.items);
    EACH_ARRAY(FREE)
#undef FREE
    *asset = (Asset){0};
}
