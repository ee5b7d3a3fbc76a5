#include "import/mesh/assimp/animations.h"

#include <string.h>

static const double DEFAULT_TICKS_PER_SECOND = 25;

/* One animation on its way in. */
typedef struct {
    Conversion *conversion;
    size_t index;
    double tick_s;
} Timeline;

static size_t key_count(const struct aiNodeAnim *channel, KeyedProperty kind) {
    return kind == KEYED_TRANSLATION ? channel->mNumPositionKeys
           : kind == KEYED_ROTATION  ? channel->mNumRotationKeys
                                     : channel->mNumScalingKeys;
}

static TrackKey key_at(const Timeline *timeline, const struct aiNodeAnim *channel,
                       KeyedProperty kind, size_t i) {
    if (kind == KEYED_ROTATION) {
        const struct aiQuatKey key = channel->mRotationKeys[i];
        return (TrackKey){(float)(key.mTime * timeline->tick_s),
                          {key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w}};
    }
    const struct aiVectorKey key =
        (kind == KEYED_TRANSLATION ? channel->mPositionKeys : channel->mScalingKeys)[i];
    return (TrackKey){(float)(key.mTime * timeline->tick_s),
                      {key.mValue.x, key.mValue.y, key.mValue.z}};
}

static KeyTrack track_begin(const Timeline *timeline, int32_t node, const char *name,
                            KeyedProperty kind) {
    const int32_t blend = table_get(&timeline->conversion->gltf.blends,
                                    conversion_channel_key(timeline->index, name, kind));
    return (KeyTrack){.node = node,
                      .kind = kind,
                      .blend = blend >= 0 ? (KeyBlend)blend : KEYS_LINEAR,
                      .keys = {(int32_t)timeline->conversion->asset->keys.count, 0}};
}

static bool add_key(Conversion *conversion, KeyTrack *track, TrackKey key) {
    const Asset *asset = conversion->asset;
    if (!isfinite(key.time_s + key.value[0] + key.value[1] + key.value[2] + key.value[3])) {
        return conversion_fail(conversion, "has an animation key that is not a finite number");
    }
    if (asset->keys.count >= ASSET_MAX_KEYS) {
        return conversion_fail(conversion, "is past the limit of 50 million animation keys");
    }
    if (track->keys.count > 0) {
        key.time_s = (float)greater(key.time_s, asset->keys.items[asset->keys.count - 1].time_s);
    }
    track->keys.count++;
    return CONVERSION_PUSH(conversion, keys, key);
}

/* The same channel in the animation's twin, which holds the slopes: see gltf_rewrite.h. */
static const struct aiNodeAnim *twin_channel(const Timeline *timeline, size_t channel) {
    const struct aiScene *scene = timeline->conversion->scene;
    const size_t twin = timeline->conversion->gltf.animation_count + timeline->index;
    return twin < scene->mNumAnimations && channel < scene->mAnimations[twin]->mNumChannels
               ? scene->mAnimations[twin]->mChannels[channel]
               : NULL;
}

static bool add_node_track(const Timeline *timeline, size_t index, KeyedProperty kind) {
    Conversion *conversion = timeline->conversion;
    const struct aiNodeAnim *channel =
        conversion->scene->mAnimations[timeline->index]->mChannels[index];
    const char *name = channel->mNodeName.data;
    const size_t count = key_count(channel, kind);
    KeyTrack track = track_begin(timeline, conversion_find_node(conversion, name), name, kind);
    if (track.node == ASSET_ABSENT || count == 0) {
        return true;
    }
    const struct aiNodeAnim *values =
        track.blend == KEYS_CUBIC ? twin_channel(timeline, index) : channel;
    const size_t per_key = track.blend == KEYS_CUBIC ? 3 : 1;
    if (values == NULL || key_count(values, kind) != per_key * count) {
        return conversion_fail(conversion, "has a cubic animation with too few values");
    }
    for (size_t i = 0; i < per_key * count; i++) {
        TrackKey key = key_at(timeline, values, kind, i);
        key.time_s = key_at(timeline, channel, kind, i / per_key).time_s;
        if (!add_key(conversion, &track, key)) {
            return false;
        }
    }
    return CONVERSION_PUSH(conversion, tracks, track);
}

static bool add_morph_track(const Timeline *timeline, const struct aiMeshMorphAnim *channel,
                            KeyTrack track) {
    for (size_t i = 0; i < channel->mNumKeys; i++) {
        const struct aiMeshMorphKey *given = &channel->mKeys[i];
        const size_t count = given->mNumValuesAndWeights;
        /* A glTF's keys list every target in order, and an FBX's only those that have a key then.
         */
        size_t at = (size_t)track.morph;
        if (at >= count || given->mValues[at] != at) {
            for (at = 0; at < count && given->mValues[at] != (unsigned)track.morph; at++) {
            }
        }
        if (at < count && !add_key(timeline->conversion, &track,
                                   (TrackKey){(float)(given->mTime * timeline->tick_s),
                                              {(float)given->mWeights[at]}})) {
            return false;
        }
    }
    return track.keys.count == 0 || CONVERSION_PUSH(timeline->conversion, tracks, track);
}

/* An FBX's channel is named NODE*N. */
static bool add_morph_tracks(const Timeline *timeline, const struct aiMeshMorphAnim *channel) {
    const Asset *asset = timeline->conversion->asset;
    struct aiString name = channel->mName;
    char *star = strrchr(name.data, '*');
    if (star != NULL && timeline->conversion->source->format == MESH_FBX) {
        *star = '\0';
    }
    const int32_t node = conversion_find_node(timeline->conversion, name.data);
    const int32_t count = node != ASSET_ABSENT ? asset_morph_count(asset, (size_t)node) : 0;
    for (int32_t morph = 0; morph < count; morph++) {
        KeyTrack track = track_begin(timeline, node, name.data, KEYED_MORPH);
        track.morph = morph;
        track.blend = track.blend == KEYS_CUBIC ? KEYS_LINEAR : track.blend;
        if (!add_morph_track(timeline, channel, track)) {
            return false;
        }
    }
    return true;
}

static bool convert_animation(Conversion *conversion, size_t index) {
    const struct aiAnimation *given = conversion->scene->mAnimations[index];
    const double rate =
        given->mTicksPerSecond > 0 ? given->mTicksPerSecond : DEFAULT_TICKS_PER_SECOND;
    const Timeline timeline = {conversion, index, 1 / rate};
    const size_t first = conversion->asset->tracks.count;
    bool is_done = true;
    for (size_t i = 0; is_done && i < given->mNumChannels; i++) {
        is_done = add_node_track(&timeline, i, KEYED_TRANSLATION) &&
                  add_node_track(&timeline, i, KEYED_ROTATION) &&
                  add_node_track(&timeline, i, KEYED_SCALE);
    }
    for (size_t i = 0; is_done && i < given->mNumMorphMeshChannels; i++) {
        is_done = add_morph_tracks(&timeline, given->mMorphMeshChannels[i]);
    }
    const AssetAnimation animation = {
        conversion_text(conversion, given->mName.data),
        {(int32_t)first, (int32_t)(conversion->asset->tracks.count - first)}};
    return is_done &&
           (animation.tracks.count == 0 || CONVERSION_PUSH(conversion, animations, animation));
}

bool convert_animations(Conversion *conversion) {
    const size_t own = conversion->gltf.animation_count;
    const size_t all = conversion->scene->mNumAnimations;
    for (size_t i = 0; i < (own > 0 && own < all ? own : all); i++) {
        if (!convert_animation(conversion, i)) {
            return false;
        }
    }
    return true;
}
