#include "export/gltf/glb_animation.h"

#include <stdlib.h>
#include <string.h>

/* How far one coordinate of one point goes from its first key, in one direction. */
typedef struct {
    size_t coordinate;
    float shift;
} MorphShift;

static void add_channel(GlbAnimation *animation, int32_t node, const char *path, int32_t keys,
                        const char *interpolation) {
    Glb *glb = animation->glb;
    const Recording *recording = animation->recording;
    if (animation->json == NULL) {
        const int32_t index =
            glb_add(glb, "animations", json_pack("{so}", "name", json_from_text(animation->name)));
        animation->json = glb_item(glb, "animations", index);
        animation->times =
            glb_add_accessor(glb, recording->times_s.items, recording->times_s.count, 1, GLB_DATA);
    }
    const size_t sampler = json_array_size(json_object_get(animation->json, "samplers"));
    glb_append(glb, animation->json, "samplers",
               json_pack("{si si ss}", "input", animation->times, "output", keys, "interpolation",
                         interpolation));
    glb_append(glb, animation->json, "channels",
               json_pack("{sI s{si ss}}", "sampler", (json_int_t)sampler, "target", "node", node,
                         "path", path));
}

void glb_animate(GlbAnimation *animation, int32_t node, const char *path, const Track *track,
                 const char *interpolation) {
    const size_t frame_count = animation->recording->times_s.count;
    float *keys = calloc(frame_count, track->width * sizeof *keys);
    if (keys == NULL) {
        animation->glb->failed = true;
        return;
    }
    for (size_t frame = 0; frame < frame_count; frame++) {
        memcpy(keys + frame * track->width, track_key(track, frame), track->width * sizeof *keys);
    }
    const size_t width = strcmp(path, "weights") == 0 ? 1 : track->width;
    add_channel(
        animation, node, path,
        glb_add_accessor(animation->glb, keys, frame_count * track->width / width, width, GLB_DATA),
        interpolation);
    free(keys);
}

static float shift_at(const Track *track, size_t frame, size_t coordinate) {
    return track_key(track, frame)[coordinate] - track->values.items[coordinate];
}

/* Blender clamps a weight to between 0 and 1, and three.js culls as if it were. So a coordinate has
 * a target for each direction that it moves in, which goes as far as it ever does. */
static size_t find_shifts(const Track *track, MorphShift *shifts) {
    size_t count = 0;
    for (size_t coordinate = 0; coordinate < track->width; coordinate++) {
        float least = 0;
        float most = 0;
        for (size_t frame = 0; frame < track->values.count / track->width; frame++) {
            least = fminf(least, shift_at(track, frame, coordinate));
            most = fmaxf(most, shift_at(track, frame, coordinate));
        }
        if (least < 0) {
            shifts[count++] = (MorphShift){coordinate, least};
        }
        if (most > 0) {
            shifts[count++] = (MorphShift){coordinate, most};
        }
    }
    return count;
}

void glb_animate_points(GlbAnimation *animation, int32_t node, json_t *primitive,
                        const Track *track) {
    Glb *glb = animation->glb;
    const size_t frame_count = animation->recording->times_s.count;
    MorphShift *shifts = calloc(2 * track->width, sizeof *shifts);
    float *target = calloc(track->width, sizeof *target);
    const size_t count = shifts != NULL && target != NULL ? find_shifts(track, shifts) : 0;
    float *weights = count > 0 ? calloc(frame_count, count * sizeof *weights) : NULL;
    glb->failed |= weights == NULL;
    for (size_t i = 0; weights != NULL && i < count; i++) {
        const MorphShift morph = shifts[i];
        target[morph.coordinate] = morph.shift;
        glb_append(glb, primitive, "targets",
                   json_pack("{si}", "POSITION",
                             glb_add_accessor(glb, target, track->width / 3, 3, GLB_VERTICES)));
        target[morph.coordinate] = 0;
        for (size_t frame = 0; frame < frame_count; frame++) {
            weights[frame * count + i] =
                (float)clamp(shift_at(track, frame, morph.coordinate) / morph.shift, 0, 1);
        }
    }
    if (weights != NULL) {
        add_channel(animation, node, "weights",
                    glb_add_accessor(glb, weights, frame_count * count, 1, GLB_DATA), "LINEAR");
    }
    free(weights);
    free(target);
    free(shifts);
}
