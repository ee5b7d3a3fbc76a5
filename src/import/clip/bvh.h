/* A BVH file as it stands: a tree of nodes, and a row of channel values for each frame. Only the
 * clip's own files use this. */
#ifndef KINRENDER_IMPORT_CLIP_BVH_H
#define KINRENDER_IMPORT_CLIP_BVH_H

#include "base/affine.h"
#include "base/arena.h"
#include "base/array.h"
#include "base/diag.h"

enum {
    BVH_MAX_CHANNELS = 12
};

typedef enum {
    BVH_POSITION_X,
    BVH_POSITION_Y,
    BVH_POSITION_Z,
    BVH_ROTATION_X,
    BVH_ROTATION_Y,
    BVH_ROTATION_Z,
    BVH_IGNORED /* a scale, which a few exporters add */
} BvhChannel;

/* A joint or an End Site. Parents come before their children, depth first. */
typedef struct {
    const char *name; /* as written, so perhaps not unique; empty for an End Site */
    int32_t parent;   /* -1 for a root */
    bool is_end_site;
    Vec3 offset;
    size_t first_column;
    uint8_t channel_count;
    uint8_t channels[BVH_MAX_CHANNELS]; /* each a BvhChannel */
} BvhNode;

typedef struct {
    const BvhNode *nodes;
    size_t node_count;
    const double *values; /* row by row */
    size_t column_count;
    size_t frame_count; /* at least 1: a file with none gives one frame, of its rest pose */
    double frame_time_s;
    bool adds_offsets; /* position channels add to the offset instead of replacing it */
} Bvh;

/* All that it points to lives in the arena. */
bool bvh_read(Bvh *bvh, Arena *arena, const Source *source, Diagnostics *diags);

/* A node's frame in its parent's, in the file's units. */
Affine bvh_local_frame(const Bvh *bvh, size_t node, size_t frame);

/* Whether the name holds any of the lower-case words, in any case. A space ends each word. */
bool bvh_name_has(const char *name, const char *words);

#endif
