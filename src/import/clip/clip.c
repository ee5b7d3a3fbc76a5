#include "import/clip/clip.h"

#include "base/file.h"
#include "import/clip/body_kind.h"
#include "import/clip/derived_rotations.h"
#include "import/clip/joint_array.h"
#include "import/clip/normalize.h"
#include "import/unique_names.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const Color FIGURE_COLORS[] = {[BUILD_UNKNOWN] = {0.35F, 0.56F, 0.74F, 1},
                                      [BUILD_PERSON] = {0.24F, 0.53F, 0.8F, 1},
                                      [BUILD_ANIMAL] = {0.78F, 0.53F, 0.3F, 1},
                                      [BUILD_BIRD] = {0.36F, 0.55F, 0.62F, 1},
                                      [BUILD_HAND] = {0.87F, 0.62F, 0.47F, 1}};

/* HumanML3D's, which most models of motion follow. */
static const double ARRAY_FPS = 20;

/* A bone has collapsed when its channels leave it under this share of its OFFSET. */
static const double COLLAPSED_SHARE = 0.3;

/* In frames. A time this near to one is that frame, whatever rounding did to it. */
static const double FRAME_SLACK = 1e-6;

/* A seam longer than this many of the steps before it is a jump back to the start. */
static const double LONGEST_SEAM = 4;

struct ClipMotion {
    Bvh bvh;
    const int32_t *nodes; /* for each joint */
    Affine stance;        /* rigid, in the file's units */
    double units;
    bool loops;
};

static bool has_position(const BvhNode *node) {
    for (size_t i = 0; i < node->channel_count; i++) {
        if (node->channels[i] <= BVH_POSITION_Z) {
            return true;
        }
    }
    return false;
}

/* Each bone with position channels votes, by its length in the middle frame: the first is often a
 * row of zeros. */
static bool replacing_collapses(const Bvh *bvh) {
    int64_t votes = 0;
    for (size_t i = 0; i < bvh->node_count; i++) {
        const double length = vec3_length(bvh->nodes[i].offset);
        if (bvh->nodes[i].parent >= 0 && length > 0 && has_position(&bvh->nodes[i])) {
            const Affine frame = bvh_local_frame(bvh, i, bvh->frame_count / 2);
            votes += vec3_length(frame.origin) < COLLAPSED_SHARE * length ? 1 : -1;
        }
    }
    return votes > 0;
}

static TurnOrder order_of(const BvhNode *node) {
    TurnOrder order = {0};
    for (size_t i = 0; i < node->channel_count; i++) {
        if (node->channels[i] >= BVH_ROTATION_X && node->channels[i] <= BVH_ROTATION_Z) {
            turn_order_add(&order, node->channels[i] - BVH_ROTATION_X);
        }
    }
    return order;
}

/* Gives each node's joint, in the scratch arena, or NULL when memory runs out. */
static const int32_t *list_joints(Clip *clip, ClipMotion *motion, Arena *arena, Arena *scratch) {
    const Bvh *bvh = &motion->bvh;
    ClipJoint *joints = arena_alloc(arena, bvh->node_count, sizeof *joints);
    int32_t *nodes = arena_alloc(arena, bvh->node_count, sizeof *nodes);
    int32_t *joint_of = arena_alloc(scratch, bvh->node_count, sizeof *joint_of);
    if (joints == NULL || nodes == NULL || joint_of == NULL) {
        return NULL;
    }
    UniqueNames names = {.symbols.arena = arena};
    for (size_t i = 0; i < bvh->node_count; i++) {
        const BvhNode *node = &bvh->nodes[i];
        if (node->is_end_site) {
            continue;
        }
        const char *name = unique_name(&names, node->name);
        if (name == NULL) {
            joint_of = NULL;
            break;
        }
        joint_of[i] = (int32_t)clip->joint_count;
        nodes[clip->joint_count] = (int32_t)i;
        joints[clip->joint_count++] =
            (ClipJoint){name, node->parent < 0 ? -1 : joint_of[node->parent], order_of(node)};
    }
    unique_names_free(&names);
    clip->joints = joints;
    motion->nodes = nodes;
    return joint_of;
}

static bool keep_figure(Clip *clip, const ClipFigure *figure, const int32_t *joint_of,
                        Arena *arena) {
    ClipShape *shapes = arena_alloc(arena, figure->shapes.count, sizeof *shapes);
    for (size_t i = 0; shapes != NULL && i < figure->shapes.count; i++) {
        shapes[i] = figure->shapes.items[i];
        shapes[i].joint = joint_of[shapes[i].joint];
        shapes[i].solid.size = vec3_scale(shapes[i].solid.size, clip->motion->units);
        shapes[i].local.origin = vec3_scale(shapes[i].local.origin, clip->motion->units);
    }
    clip->shapes = shapes;
    clip->shape_count = figure->shapes.count;
    return shapes != NULL;
}

/* Bodies in one unit differ by less than centimetres do from inches. */
static void share_fit(Clip *clip, ClipMotion *motion, ClipOptions options) {
    const double most_ratio = 2.3;
    const ClipMotion *other = options.fitted_like != NULL ? options.fitted_like->motion : NULL;
    clip->shares_fit = other != NULL && greater(other->units / motion->units,
                                                motion->units / other->units) < most_ratio;
    if (clip->shares_fit) {
        motion->units = other->units;
        motion->stance = options.stands_alike ? other->stance : motion->stance;
    }
}

static bool add_figure(Clip *clip, ClipMotion *motion, ClipOptions options, Arena *arena) {
    const Vec3 up = {0, options.up == CLIP_UP_Y, options.up == CLIP_UP_Z};
    Arena scratch = {0};
    ClipFigure figure = {0};
    Anatomy anatomy;
    const int32_t *joint_of = list_joints(clip, motion, arena, &scratch);
    bool is_done = joint_of != NULL && anatomy_study(&anatomy, &motion->bvh, &scratch);
    if (is_done) {
        anatomy.up = options.up == CLIP_UP_DETECT ? body_detect_up(&anatomy) : up;
        anatomy.build = body_judge_build(&anatomy);
        is_done = clip_figure_fit(&figure, &anatomy);
    }
    if (is_done) {
        const Affine as_written =
            options.up == CLIP_UP_Z ? normalize_upright(up) : affine_identity();
        motion->units = options.units > 0 ? options.units : normalize_units(&anatomy);
        motion->stance = options.units > 0 ? as_written : normalize_on_ground(&anatomy, &figure);
        share_fit(clip, motion, options);
        clip->is_animal = build_is_animal(anatomy.build);
        clip->hub = joint_of[anatomy_hub(&anatomy)];
        clip->color = FIGURE_COLORS[anatomy.build];
        is_done = keep_figure(clip, &figure, joint_of, arena);
    }
    free(figure.shapes.items);
    arena_free(&scratch);
    return is_done;
}

static const Clip *clip_of(Arena *arena, Bvh bvh, ClipOptions options, Diagnostics *diags) {
    Clip *clip = arena_alloc(arena, 1, sizeof *clip);
    ClipMotion *motion = arena_alloc(arena, 1, sizeof *motion);
    if (clip != NULL && motion != NULL && bvh_derive_rotations(&bvh, arena)) {
        bvh.frame_time_s = options.fps > 0 ? 1 / options.fps : bvh.frame_time_s;
        *motion = (ClipMotion){.bvh = bvh, .loops = options.loops};
        *clip = (Clip){
            .frame_count = bvh.frame_count, .frame_time_s = bvh.frame_time_s, .motion = motion};
        if (add_figure(clip, motion, options, arena)) {
            return clip;
        }
    }
    diag_out_of_memory(diags);
    return NULL;
}

const Clip *clip_parse(Arena *arena, const Source *source, ClipOptions options,
                       Diagnostics *diags) {
    Bvh bvh = {0};
    if (!bvh_read(&bvh, arena, source, diags)) {
        return NULL;
    }
    bvh.adds_offsets = options.offsets == CLIP_OFFSETS_DETECT ? replacing_collapses(&bvh)
                                                              : options.offsets == CLIP_OFFSETS_ADD;
    return clip_of(arena, bvh, options, diags);
}

const Clip *clip_parse_array(Arena *arena, const char *name, const Buffer *bytes, Place named_at,
                             ClipOptions options, Diagnostics *diags) {
    NpyArray array;
    Bvh bvh = {0};
    const bool is_read = npy_parse(name, bytes, named_at, &array, diags) &&
                         joint_array_to_bvh(&bvh, arena, &array, name, named_at, options.parents,
                                            options.parent_count, diags);
    free(array.values);
    bvh.frame_time_s = 1 / ARRAY_FPS;
    return is_read ? clip_of(arena, bvh, options, diags) : NULL;
}

static Affine blended_frame(const Bvh *bvh, size_t node, size_t frame, double share) {
    const Affine from = bvh_local_frame(bvh, node, frame);
    if (share < FRAME_SLACK || bvh->frame_count == 1) {
        return from;
    }
    const bool is_seam = frame + 1 == bvh->frame_count;
    Affine to = bvh_local_frame(bvh, node, is_seam ? 0 : frame + 1);
    if (is_seam) {
        /* A clip that travels cuts back to its start; sliding there would show. */
        const double last_step =
            vec3_distance(bvh_local_frame(bvh, node, frame - 1).origin, from.origin);
        if (vec3_distance(from.origin, to.origin) > LONGEST_SEAM * last_step) {
            to.origin = from.origin;
        }
    }
    return quat_to_frame(quat_slerp(quat_from_frame(&from), quat_from_frame(&to), share),
                         vec3_mix(from.origin, to.origin, share));
}

Affine clip_joint_at(const Clip *clip, size_t joint, double time_s) {
    const ClipMotion *motion = clip->motion;
    const double count = (double)clip->frame_count;
    const double frames = greater(0, time_s / clip->frame_time_s);
    const double whole = floor(frames + FRAME_SLACK);
    const bool holds = !motion->loops && whole >= count - 1;
    const size_t frame = (size_t)(holds ? count - 1 : fmod(whole, count));

    Affine local = blended_frame(&motion->bvh, (size_t)motion->nodes[joint], frame,
                                 holds ? 0 : frames - whole);
    if (clip->joints[joint].parent < 0) {
        local = affine_multiply(&motion->stance, &local);
    }
    local.origin = vec3_scale(local.origin, motion->units);
    return local;
}

bool is_clip_path(const char *path) {
    const char *extension = path_extension(path);
    return strcasecmp(extension, ".bvh") == 0 || strcasecmp(extension, ".npy") == 0;
}
