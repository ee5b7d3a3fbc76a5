/* The parts of a clip's skeleton, found from a few of its frames. Names are only
 * hints; the rest comes from lengths and branching. Lengths are in the file's units. */
#ifndef KINRENDER_IMPORT_CLIP_ANATOMY_H
#define KINRENDER_IMPORT_CLIP_ANATOMY_H

#include "import/clip/bvh.h"

enum {
    ANATOMY_MAX_SAMPLES = 64
};

typedef enum {
    PART_UNDRAWN, /* a root, a rig's helper, a face bone, or a bone that stretches */
    PART_LIMB,
    PART_LEG,
    PART_DIGIT,
    PART_TRUNK,
    PART_NECK
} BodyPart;

typedef enum {
    BUILD_UNKNOWN,
    BUILD_PERSON,
    BUILD_ANIMAL,
    BUILD_BIRD,
    BUILD_HAND
} BodyBuild;

/* The bone that leads from a node's parent to the node. */
typedef struct {
    BodyPart part;
    Vec3 span;                        /* in the parent's frame */
    double length;                    /* 0 when undrawn */
    double reach;                     /* of the longest run of bones beyond the node */
    double depth;                     /* along the bones from the root */
    int32_t longest[2];               /* the children that start the two longest runs, or -1 */
    int32_t child_count;              /* but for helpers */
    int32_t branch_count, limb_count; /* children with any reach, and with a limb's */
    int32_t descendant_count;
    int32_t joints_beyond; /* on the longest run, counting those with a length */
    bool is_helper, is_stub, is_face, has_tail;
} Bone;

typedef struct {
    const Bvh *bvh;
    size_t sample_count;
    Affine *samples; /* every node's frame in the file's space, for frames spread over the clip */
    Bone *bones;
    double size;               /* the longest run of bones from one tip to another; above 0 */
    int32_t hips, chest, head; /* nodes, or -1; a trunk runs from the hips to the chest */
    BodyBuild build;
    Vec3 up;
} Anatomy;

/* Fills all but `build` and `up`. The arrays live in the arena. False when memory runs out. */
bool anatomy_study(Anatomy *anatomy, const Bvh *bvh, Arena *arena);

static inline const Affine *anatomy_frame(const Anatomy *anatomy, size_t sample, int32_t node) {
    return &anatomy->samples[sample * anatomy->bvh->node_count + (size_t)node];
}

/* The mean step from one node to another, in a third one's frame, or with -1 in the file's. */
Vec3 anatomy_mean_step(const Anatomy *anatomy, int32_t from, int32_t to, int32_t in_frame);

/* From the hips to where the arms begin, in the file's space. There must be a chest. */
Vec3 anatomy_back(const Anatomy *anatomy, size_t sample);

/* The hips, or else the node where the first drawn bone starts. Never an End Site. */
int32_t anatomy_hub(const Anatomy *anatomy);

bool anatomy_is_foot(const Anatomy *anatomy, int32_t node);

static inline bool build_is_animal(BodyBuild build) {
    return build == BUILD_ANIMAL || build == BUILD_BIRD;
}

/* The way that a person's toes and face bones point, in a frame as for anatomy_mean_step. Zero
 * when there are neither. */
Vec3 anatomy_front(const Anatomy *anatomy, int32_t in_frame);

/* The end of the longest run of face bones from the head, or the head where there is none. */
int32_t anatomy_face_tip(const Anatomy *anatomy, int32_t *branch_count);

/* The node at the end of the longest run of bones from a node. */
int32_t anatomy_tip(const Anatomy *anatomy, int32_t node);

#endif
