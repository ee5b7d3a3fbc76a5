#include "import/clip/joint_array.h"

#include <stdio.h>
#include <string.h>

enum {
    AXES = 3,
    MAX_JOINTS = 200000,
    MAX_FRAMES = 10000000,
    LONGEST_NUMBERED_NAME = 32,
    HUMANML_FEATURES = 263,
    KIT_FEATURES = 251
};

/* As for a BVH: no sum or product of lengths overflows. */
static const double LARGEST_COORDINATE = 1e30;

static const char PARENTS_HINT[] =
    "give each joint's parent in a scene: mocap { file \"NAME.npy\"; parents -1 0 1 ... }";

/* Of a bone's length to its twin's on the other side. Noise and depth errors stay well below it. */
static const double MOST_ASYMMETRY = 1.6;

typedef struct {
    const char *name;
    int32_t parent;
} KnownJoint;

/* HumanML3D has the first 22. */
static const KnownJoint SMPL[] = {
    {"pelvis", -1},        {"left_hip", 0},        {"right_hip", 0},    {"spine1", 0},
    {"left_knee", 1},      {"right_knee", 2},      {"spine2", 3},       {"left_ankle", 4},
    {"right_ankle", 5},    {"spine3", 6},          {"left_foot", 7},    {"right_foot", 8},
    {"neck", 9},           {"left_collar", 9},     {"right_collar", 9}, {"head", 12},
    {"left_shoulder", 13}, {"right_shoulder", 14}, {"left_elbow", 16},  {"right_elbow", 17},
    {"left_wrist", 18},    {"right_wrist", 19},    {"left_hand", 20},   {"right_hand", 21}};

/* In the order of the Master Motor Map, which the KIT motion-language data set uses. */
static const KnownJoint KIT[] = {{"pelvis", -1},      {"spine1", 0},      {"spine2", 1},
                                 {"neck", 2},         {"head", 3},        {"left_shoulder", 3},
                                 {"left_elbow", 5},   {"left_wrist", 6},  {"right_shoulder", 3},
                                 {"right_elbow", 8},  {"right_wrist", 9}, {"left_hip", 0},
                                 {"left_knee", 11},   {"left_ankle", 12}, {"left_foot", 13},
                                 {"left_toe", 14},    {"right_hip", 0},   {"right_knee", 16},
                                 {"right_ankle", 17}, {"right_foot", 18}, {"right_toe", 19}};

static const KnownJoint HUMAN36M[] = {
    {"pelvis", -1},     {"right_hip", 0},   {"right_knee", 1},     {"right_ankle", 2},
    {"left_hip", 0},    {"left_knee", 4},   {"left_ankle", 5},     {"spine", 0},
    {"neck", 7},        {"head", 8},        {"head_top", 9},       {"left_shoulder", 8},
    {"left_elbow", 11}, {"left_wrist", 12}, {"right_shoulder", 8}, {"right_elbow", 14},
    {"right_wrist", 15}};

static const KnownJoint *known_skeleton(size_t joint_count) {
    return joint_count == COUNT_OF(SMPL) || joint_count == COUNT_OF(SMPL) - 2 ? SMPL
           : joint_count == COUNT_OF(KIT)                                     ? KIT
           : joint_count == COUNT_OF(HUMAN36M)                                ? HUMAN36M
                                                                              : NULL;
}

typedef struct {
    const char *name;
    int32_t parent, first_child, next_sibling;
    int32_t node; /* its place in depth-first order */
} ArrayJoint;

typedef struct {
    const NpyArray *array;
    const char *name;
    Place place;
    Diagnostics *diags;
    ArrayJoint *joints;
    size_t count;
    size_t frame_count; /* without the padding */
} ArrayReader;

static const char *way_to_reshape(const NpyArray *array) {
    const size_t *shape = array->shape;
    const size_t last = array->dimension_count > 0 ? shape[array->dimension_count - 1] : 0;
    if (last == HUMANML_FEATURES || last == KIT_FEATURES) {
        return "these look like HumanML3D's features; turn them into joints with its "
               "recover_from_ric";
    }
    if (array->dimension_count == 4) {
        return shape[3] == AXES ? "take one motion of the batch: array[0]"
                                : "take one motion of the batch, and put time first: "
                                  "array[0].transpose(2, 0, 1)";
    }
    if (array->dimension_count == 3) {
        return shape[1] == AXES ? "put time first: array.transpose(2, 0, 1)"
                                : "keep only each joint's x, y and z";
    }
    if (array->dimension_count == 2 && last == AXES) {
        return "for a single pose, save array[None]";
    }
    return "if each row holds positions, save array.reshape(len(array), -1, 3); a robot's log goes "
           "after --motion";
}

static bool check_shape(const ArrayReader *reader) {
    const NpyArray *array = reader->array;
    if (array->dimension_count != 3 || array->shape[2] != AXES) {
        Buffer shape = {0};
        npy_describe_shape(array, &shape);
        diag_error(reader->diags, reader->place,
                   "%s has the shape %s, but joint positions have the shape (frames, joints, 3)",
                   reader->name, buffer_text(&shape));
        diag_hint(reader->diags, "%s", way_to_reshape(array));
        buffer_free(&shape);
        return false;
    }
    if (array->shape[0] > MAX_FRAMES || array->shape[1] > MAX_JOINTS) {
        return diag_error(reader->diags, reader->place,
                          "%s is past the limit of 200,000 joints or 10 million frames",
                          reader->name);
    }
    for (size_t i = 0; i < array->shape[0] * array->shape[1] * AXES; i++) {
        if (!(fabs(array->values[i]) <= LARGEST_COORDINATE)) {
            diag_error(reader->diags, reader->place,
                       "%s has no usable number for joint %zu in frame %zu", reader->name,
                       i / AXES % array->shape[1], i / AXES / array->shape[1]);
            diag_hint(reader->diags, "fill its gaps, or cut those frames out");
            return false;
        }
    }
    return true;
}

static Vec3 joint_place(const ArrayReader *reader, size_t frame, size_t joint) {
    const double *place = reader->array->values + AXES * (frame * reader->count + joint);
    return (Vec3){place[0], place[1], place[2]};
}

static bool is_blank(const ArrayReader *reader, size_t frame) {
    for (size_t joint = 1; joint < reader->count; joint++) {
        if (vec3_distance(joint_place(reader, frame, joint), joint_place(reader, frame, 0)) > 0) {
            return false;
        }
    }
    return reader->count > 1;
}

/* A batch pads its shorter motions with zeros, and a pose estimator the frames with nobody in them.
 */
static bool trim_padding(ArrayReader *reader) {
    const size_t stored = reader->array->shape[0];
    reader->frame_count = stored;
    while (reader->frame_count > 1 && is_blank(reader, reader->frame_count - 1)) {
        reader->frame_count--;
    }
    for (size_t frame = 0; frame < reader->frame_count; frame++) {
        if (is_blank(reader, frame)) {
            diag_error(reader->diags, reader->place,
                       "%s has all its joints at one point in frame %zu", reader->name, frame);
            diag_hint(reader->diags, "fill its gaps, or cut those frames out");
            return false;
        }
    }
    if (reader->frame_count < stored) {
        diag_warning(reader->diags, reader->place,
                     "%s holds only padding from frame %zu on, which is left out", reader->name,
                     reader->frame_count);
    }
    return true;
}

static double summed_bone_length(const ArrayReader *reader, size_t joint) {
    const size_t parent = (size_t)reader->joints[joint].parent;
    double sum = 0;
    for (size_t frame = 0; frame < reader->frame_count; frame++) {
        sum += vec3_distance(joint_place(reader, frame, joint), joint_place(reader, frame, parent));
    }
    return sum;
}

static bool are_twins(const char *left, const char *right) {
    return strncmp(left, "left_", strlen("left_")) == 0 &&
           strncmp(right, "right_", strlen("right_")) == 0 &&
           strcmp(left + strlen("left_"), right + strlen("right_")) == 0;
}

/* Other skeletons have as many joints, as COCO's has 17. Read in the wrong order, they are
 * lopsided. */
static void warn_if_lopsided(const ArrayReader *reader) {
    for (size_t left = 0; left < reader->count; left++) {
        for (size_t right = 0; right < reader->count; right++) {
            if (!are_twins(reader->joints[left].name, reader->joints[right].name)) {
                continue;
            }
            const double lengths[] = {summed_bone_length(reader, left),
                                      summed_bone_length(reader, right)};
            if (greater(lengths[0], lengths[1]) > MOST_ASYMMETRY * lesser(lengths[0], lengths[1])) {
                diag_warning(reader->diags, reader->place,
                             "the %zu joints of %s may be in another order: the bones to %s and %s "
                             "differ in length",
                             reader->count, reader->name, reader->joints[left].name,
                             reader->joints[right].name);
                diag_hint(reader->diags, PARENTS_HINT);
                return;
            }
        }
    }
}

static bool take_known_skeleton(ArrayReader *reader) {
    const KnownJoint *known = known_skeleton(reader->count);
    if (known == NULL) {
        diag_error(reader->diags, reader->place,
                   "%s has %zu joints, and no known skeleton has as many: HumanML3D has 22, SMPL "
                   "24, KIT 21 and Human3.6M 17",
                   reader->name, reader->count);
        diag_hint(reader->diags, PARENTS_HINT);
        return false;
    }
    for (size_t i = 0; i < reader->count; i++) {
        reader->joints[i] = (ArrayJoint){.name = known[i].name, .parent = known[i].parent};
    }
    warn_if_lopsided(reader);
    return true;
}

/* The joints keep their known names where the parents are the known ones. */
static bool take_parents(ArrayReader *reader, const int32_t *parents, size_t count, Arena *arena) {
    if (count != reader->count) {
        return diag_error(reader->diags, reader->place,
                          "%s has %zu joints, but 'parents' gives %zu", reader->name, reader->count,
                          count);
    }
    const KnownJoint *known = known_skeleton(count);
    for (size_t i = 0; i < count; i++) {
        if (parents[i] >= (int32_t)count) {
            return diag_error(reader->diags, reader->place,
                              "the parent of joint %zu is %d, but the joints count from 0 to %zu",
                              i, parents[i], count - 1);
        }
        reader->joints[i].parent = parents[i] == (int32_t)i ? -1 : parents[i];
        known = known != NULL && known[i].parent == reader->joints[i].parent ? known : NULL;
    }
    for (size_t i = 0; i < count; i++) {
        char numbered[LONGEST_NUMBERED_NAME];
        (void)snprintf(numbered, sizeof numbered, "joint%zu", i);
        reader->joints[i].name =
            known != NULL ? known[i].name : arena_text(arena, numbered, strlen(numbered));
        if (reader->joints[i].name == NULL) {
            return diag_out_of_memory(reader->diags);
        }
    }
    return true;
}

static bool order_joints(ArrayReader *reader) {
    ArrayJoint *const joints = reader->joints;
    int32_t first_root = -1;
    for (size_t i = 0; i < reader->count; i++) {
        joints[i].first_child = joints[i].node = -1;
    }
    for (int32_t i = (int32_t)reader->count; i-- > 0;) {
        int32_t *first =
            joints[i].parent >= 0 ? &joints[joints[i].parent].first_child : &first_root;
        joints[i].next_sibling = *first;
        *first = i;
    }
    int32_t count = 0;
    for (int32_t at = first_root; at >= 0;) {
        joints[at].node = count++;
        int32_t next = joints[at].first_child;
        for (; next < 0 && at >= 0; at = joints[at].parent) {
            next = joints[at].next_sibling;
        }
        at = next;
    }
    return (size_t)count == reader->count ||
           diag_error(reader->diags, reader->place,
                      "the 'parents' of %s form a loop; a root's is -1", reader->name);
}

static bool fill_clip(const ArrayReader *reader, Bvh *bvh, Arena *arena) {
    const size_t frames = reader->frame_count;
    const size_t columns = AXES * reader->count;
    BvhNode *nodes = arena_alloc(arena, reader->count, sizeof *nodes);
    double *values = arena_alloc(arena, frames, columns * sizeof *values);
    if (nodes == NULL || values == NULL) {
        return diag_out_of_memory(reader->diags);
    }
    for (size_t i = 0; i < reader->count; i++) {
        const ArrayJoint *joint = &reader->joints[i];
        for (size_t row = 0; row < frames * columns; row += columns) {
            const double *places = reader->array->values + row;
            for (size_t axis = 0; axis < AXES; axis++) {
                values[row + AXES * i + axis] =
                    places[AXES * i + axis] -
                    (joint->parent >= 0 ? places[AXES * (size_t)joint->parent + axis] : 0);
            }
        }
        nodes[joint->node] =
            (BvhNode){.name = joint->name,
                      .parent = joint->parent >= 0 ? reader->joints[joint->parent].node : -1,
                      .offset = {values[AXES * i], values[AXES * i + 1], values[AXES * i + 2]},
                      .first_column = AXES * i,
                      .channel_count = AXES,
                      .channels = {BVH_POSITION_X, BVH_POSITION_Y, BVH_POSITION_Z}};
    }
    *bvh = (Bvh){.nodes = nodes,
                 .node_count = reader->count,
                 .values = values,
                 .column_count = columns,
                 .frame_count = frames};
    return true;
}

bool joint_array_to_bvh(Bvh *bvh, Arena *arena, const NpyArray *array, const char *name,
                        Place named_at, const int32_t *parents, size_t parent_count,
                        Diagnostics *diags) {
    ArrayReader reader = {array, name, named_at, diags, NULL, array->shape[1], 0};
    if (!check_shape(&reader) || !trim_padding(&reader)) {
        return false;
    }
    reader.joints = arena_alloc(arena, reader.count, sizeof *reader.joints);
    if (reader.joints == NULL) {
        return diag_out_of_memory(diags);
    }
    return (parent_count > 0 ? take_parents(&reader, parents, parent_count, arena)
                             : take_known_skeleton(&reader)) &&
           order_joints(&reader) && fill_clip(&reader, bvh, arena);
}
