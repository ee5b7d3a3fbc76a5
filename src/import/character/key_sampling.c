#include "import/character/key_sampling.h"

/* The keys on either side of a time. */
typedef struct {
    const TrackKey *from, *to;
    double share;
} KeyPair;

static KeyPair keys_around(const Character *character, const KeyTrack *track, double time_s) {
    const size_t stride = track->blend == KEYS_CUBIC ? 3 : 1;
    const TrackKey *keys = character->keys + track->keys.first + stride / 2;
    const size_t count = (size_t)track->keys.count / stride;
    /* Key times are floats, so a frame that is meant to fall on a key is rounded as the key was. */
    const float rounded_s = (float)time_s;
    size_t low = 0;
    size_t high = count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        *(keys[middle * stride].time_s <= rounded_s ? &low : &high) = middle;
    }
    const TrackKey *from = &keys[low * stride];
    if (low + 1 == count || time_s <= from->time_s || track->blend == KEYS_STEP) {
        return (KeyPair){from, from, 0};
    }
    const TrackKey *to = from + stride;
    return (KeyPair){from, to, (time_s - from->time_s) / ((double)to->time_s - from->time_s)};
}

/* A cubic is Hermite's, from the slope after one key and the slope before the next. */
static double component_at(const KeyTrack *track, KeyPair pair, size_t component) {
    const double from = pair.from->value[component];
    const double to = pair.to->value[component];
    if (track->blend != KEYS_CUBIC) {
        return mix(from, to, pair.share);
    }
    const double t = pair.share;
    const double span_s = (double)pair.to->time_s - pair.from->time_s;
    const double leaving = pair.from[1].value[component];
    const double arriving = pair.to[-1].value[component];
    return mix(from, to, t * t * (3 - 2 * t)) +
           span_s * t * (1 - t) * ((1 - t) * leaving - t * arriving);
}

static Vec3 vector_at(const KeyTrack *track, KeyPair pair) {
    return (Vec3){component_at(track, pair, 0), component_at(track, pair, 1),
                  component_at(track, pair, 2)};
}

static Quat unit_rotation(Quat q) {
    const double length = sqrt(quat_dot(q, q));
    return length > 0 ? (Quat){q.x / length, q.y / length, q.z / length, q.w / length}
                      : (Quat){0, 0, 0, 1};
}

static Quat key_rotation(const TrackKey *key) {
    return unit_rotation((Quat){key->value[0], key->value[1], key->value[2], key->value[3]});
}

static Quat rotation_at(const KeyTrack *track, KeyPair pair) {
    if (track->blend != KEYS_CUBIC) {
        return quat_slerp(key_rotation(pair.from), key_rotation(pair.to), pair.share);
    }
    const Vec3 vector = vector_at(track, pair);
    return unit_rotation((Quat){vector.x, vector.y, vector.z, component_at(track, pair, 3)});
}

static const KeyTrack *first_track_from(const KeyAnimation *animation, int32_t node) {
    size_t low = 0;
    size_t high = animation->track_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (animation->tracks[middle].node < node) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return animation->tracks + low;
}

static void apply_track(const Character *character, const KeyTrack *track, double time_s,
                        FrameParts *parts) {
    const CharacterNode *node = &character->nodes[track->node];
    const bool is_root = node->parent == ASSET_ABSENT;
    const KeyPair pair = keys_around(character, track, time_s);
    switch (track->kind) {
    case KEYED_TRANSLATION:
        parts->translation = vec3_scale(vector_at(track, pair), node->translation_factor);
        if (is_root) {
            parts->translation = affine_point(&character->placement, parts->translation);
        }
        break;
    case KEYED_ROTATION:
        parts->rotation = rotation_at(track, pair);
        if (is_root) {
            const Affine own = quat_to_frame(parts->rotation, (Vec3){0, 0, 0});
            const Affine placed = affine_multiply(&character->placement, &own);
            parts->rotation = quat_from_frame(&placed);
        }
        break;
    case KEYED_SCALE:
        parts->scale = vec3_scale(vector_at(track, pair), node->scale_factor);
        break;
    case KEYED_MORPH:
        break;
    }
}

FrameParts keys_sample_node(const KeyAnimation *animation, int32_t node, double time_s) {
    const KeyTrack *end = animation->tracks + animation->track_count;
    FrameParts parts = animation->character->nodes[node].rest;
    for (const KeyTrack *track = first_track_from(animation, node);
         track < end && track->node == node; track++) {
        apply_track(animation->character, track, time_s, &parts);
    }
    return parts;
}

void keys_rest_morphs(const Character *character, double *morph_weights) {
    for (size_t i = 0; i < character->node_count; i++) {
        const CharacterNode *node = &character->nodes[i];
        for (size_t morph = 0; node->mesh != NULL && morph < node->mesh->morph_count; morph++) {
            morph_weights[(size_t)node->first_morph + morph] =
                node->mesh->morphs[morph].rest_weight;
        }
    }
}

void keys_blend_morphs(const KeyAnimation *animation, double time_s, double share,
                       double *morph_weights) {
    const Character *character = animation->character;
    for (size_t i = 0; i < animation->track_count; i++) {
        const KeyTrack *track = &animation->tracks[i];
        const CharacterNode *node = &character->nodes[track->node];
        if (track->kind == KEYED_MORPH && node->mesh != NULL) {
            double *weight = &morph_weights[node->first_morph + track->morph];
            *weight =
                mix(*weight, component_at(track, keys_around(character, track, time_s), 0), share);
        }
    }
}
