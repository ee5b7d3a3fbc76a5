/* A joint's landmarks are the joints below it that keep their distance, looking through bones of no
 * length. In each frame it takes the rotation that carries them from the rest pose to where they
 * are: the whole of it from two directions that span them, or where they lie in a line, the least
 * swing from its parent's. */
#include "import/clip/derived_rotations.h"

#include "base/quat.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_LANDMARKS = 6,
    SAMPLED_FRAMES = 64,
    DERIVED_CHANNELS = 6
};

static const double MOST_STRETCH = 0.25; /* of a steady bone's mean length */
static const double LEAST_SWING = 0.02;  /* of its length: less is a file's rounding */
static const double NO_LENGTH = 1e-4;    /* of the longest bone */
static const double LEAST_SPREAD = 0.1;  /* of two directions that span a plane, as a sine */

static const TurnOrder DERIVED_ORDER = {{2, 0, 1}, 3};
static const uint8_t CHANNELS[DERIVED_CHANNELS] = {BVH_POSITION_X, BVH_POSITION_Y, BVH_POSITION_Z,
                                                   BVH_ROTATION_Z, BVH_ROTATION_X, BVH_ROTATION_Y};

/* From one node to another. */
typedef struct {
    int32_t from, to;
} NodeStep;

typedef struct {
    double length; /* of the bone from its parent, on average */
    bool is_steady;
    int32_t landmarks[MOST_LANDMARKS + 1]; /* the first is the joint itself */
    int32_t landmark_count;
    NodeStep along, across;
    int32_t direction_count; /* how many of those two it has */
    Vec3 rest;               /* its place in the rest pose */
    Affine given, derived;   /* in the file's space, in the frame at hand */
} TurnedJoint;

static bool only_roots_turn(const Bvh *bvh) {
    for (size_t i = 0; i < bvh->node_count; i++) {
        const BvhNode *node = &bvh->nodes[i];
        for (size_t channel = 0; node->parent >= 0 && channel < node->channel_count; channel++) {
            const bool turns = node->channels[channel] >= BVH_ROTATION_X &&
                               node->channels[channel] <= BVH_ROTATION_Z;
            for (size_t frame = 0; turns && frame < bvh->frame_count; frame++) {
                if (bvh->values[frame * bvh->column_count + node->first_column + channel] != 0) {
                    return false;
                }
            }
        }
    }
    return true;
}

static Vec3 sampled_span(const Bvh *bvh, size_t node, size_t sample) {
    return bvh_local_frame(bvh, node, sample * (bvh->frame_count - 1) / (SAMPLED_FRAMES - 1))
        .origin;
}

/* True if it keeps its length while it swings away from where it began. */
static bool measure_bone(const Bvh *bvh, size_t node, TurnedJoint *joint) {
    double lengths[SAMPLED_FRAMES];
    double swing = 0;
    const Vec3 first = sampled_span(bvh, node, 0);
    for (size_t i = 0; i < SAMPLED_FRAMES; i++) {
        const Vec3 span = sampled_span(bvh, node, i);
        lengths[i] = vec3_length(span);
        joint->length += lengths[i] / SAMPLED_FRAMES;
        swing = greater(swing, vec3_length(vec3_across(span, vec3_unit_or(first, first))));
    }
    double stretch = 0;
    for (size_t i = 0; i < SAMPLED_FRAMES; i++) {
        stretch += fabs(lengths[i] - joint->length) / SAMPLED_FRAMES;
    }
    joint->is_steady = stretch <= MOST_STRETCH * joint->length;
    return joint->is_steady && swing > LEAST_SWING * joint->length;
}

/* One bone that swings may be the body, under a root that stays behind. */
static bool bones_swing(const Bvh *bvh, TurnedJoint *joints) {
    size_t swinging = 0;
    for (size_t node = 0; node < bvh->node_count; node++) {
        swinging += bvh->nodes[node].parent >= 0 && measure_bone(bvh, node, &joints[node]);
    }
    return swinging >= 2;
}

/* The OFFSETs are the rest pose where they have the bones' lengths; else the first frame is. */
static void find_rest_pose(const Bvh *bvh, TurnedJoint *joints) {
    double misfit = 0;
    double total = 0;
    for (size_t node = 0; node < bvh->node_count; node++) {
        if (joints[node].is_steady) {
            misfit += fabs(vec3_length(bvh->nodes[node].offset) - joints[node].length);
            total += joints[node].length;
        }
    }
    for (size_t node = 0; node < bvh->node_count; node++) {
        const BvhNode *described = &bvh->nodes[node];
        if (described->parent >= 0) {
            const Vec3 span =
                misfit <= MOST_STRETCH * total ? described->offset : sampled_span(bvh, node, 0);
            joints[node].rest = vec3_add(joints[described->parent].rest, span);
        }
    }
}

static void add_landmark(TurnedJoint *joint, int32_t node) {
    if (joint->landmark_count < MOST_LANDMARKS) {
        joint->landmarks[++joint->landmark_count] = node;
    }
}

/* An End Site has no channels, and so tells nothing. */
static void find_landmarks(const Bvh *bvh, TurnedJoint *joints) {
    double longest = 0;
    for (size_t node = 0; node < bvh->node_count; node++) {
        joints[node].landmarks[0] = (int32_t)node;
        longest = greater(longest, joints[node].length);
    }
    for (size_t node = bvh->node_count; node-- > 0;) {
        const TurnedJoint *joint = &joints[node];
        if (bvh->nodes[node].parent < 0 || bvh->nodes[node].is_end_site) {
            continue;
        }
        TurnedJoint *parent = &joints[bvh->nodes[node].parent];
        const bool has_length = joint->length > NO_LENGTH * longest;
        for (int32_t i = 1; !has_length && i <= joint->landmark_count; i++) {
            add_landmark(parent, joint->landmarks[i]);
        }
        if (has_length && joint->is_steady) {
            add_landmark(parent, (int32_t)node);
        }
    }
}

static Vec3 step_at_rest(const TurnedJoint *joints, NodeStep step) {
    return vec3_sub(joints[step.to].rest, joints[step.from].rest);
}

static Vec3 step_now(const TurnedJoint *joints, NodeStep step) {
    return vec3_sub(joints[step.to].given.origin, joints[step.from].given.origin);
}

/* The step between two of the joint's points that reaches furthest across a unit axis, or with a
 * zero one the longest. */
static NodeStep widest_step(const TurnedJoint *joints, const TurnedJoint *joint, Vec3 axis,
                            double *width) {
    NodeStep widest = {0};
    *width = 0;
    for (int32_t from = 0; from < joint->landmark_count; from++) {
        for (int32_t to = from + 1; to <= joint->landmark_count; to++) {
            const NodeStep step = {joint->landmarks[from], joint->landmarks[to]};
            const double reach = vec3_length(vec3_across(step_at_rest(joints, step), axis));
            widest = reach > *width ? step : widest;
            *width = greater(*width, reach);
        }
    }
    return widest;
}

static void choose_directions(const TurnedJoint *joints, TurnedJoint *joint) {
    double length = 0;
    double width = 0;
    joint->along = widest_step(joints, joint, (Vec3){0}, &length);
    const Vec3 axis = vec3_unit_or(step_at_rest(joints, joint->along), (Vec3){0});
    joint->across = widest_step(joints, joint, axis, &width);
    joint->direction_count = length == 0 ? 0 : width > LEAST_SPREAD * length ? 2 : 1;
}

/* Adds the least swing that brings a direction of the rest pose to where it points now. */
static Affine swung(const Affine *frame, Vec3 at_rest, Vec3 now) {
    const Vec3 from = vec3_unit_or(affine_vector(frame, at_rest), frame->x);
    const Affine swing = affine_rotation_between(from, vec3_unit_or(now, from));
    return affine_multiply(&swing, frame);
}

static Affine spanned_frame(Vec3 along, Vec3 across) {
    Affine frame = {.x = vec3_unit_or(along, (Vec3){1, 0, 0})};
    frame.z = vec3_unit_or(vec3_cross(frame.x, across), vec3_perpendicular(frame.x));
    frame.y = vec3_cross(frame.z, frame.x);
    return frame;
}

static Affine derived_frame(const TurnedJoint *joints, const TurnedJoint *joint,
                            const Affine *parent) {
    Affine frame = *parent;
    if (joint->direction_count == 1) {
        frame = swung(parent, step_at_rest(joints, joint->along), step_now(joints, joint->along));
    } else if (joint->direction_count == 2) {
        const Affine rest =
            spanned_frame(step_at_rest(joints, joint->along), step_at_rest(joints, joint->across));
        const Affine now =
            spanned_frame(step_now(joints, joint->along), step_now(joints, joint->across));
        frame.x = affine_vector(&now, (Vec3){rest.x.x, rest.y.x, rest.z.x});
        frame.y = affine_vector(&now, (Vec3){rest.x.y, rest.y.y, rest.z.y});
        frame.z = affine_vector(&now, (Vec3){rest.x.z, rest.y.z, rest.z.z});
    }
    frame.origin = joint->given.origin;
    return frame;
}

static void derive_row(const Bvh *bvh, TurnedJoint *joints, size_t frame, double *row) {
    const Affine world = affine_identity();
    for (size_t node = 0; node < bvh->node_count; node++) {
        const int32_t parent = bvh->nodes[node].parent;
        const Affine local = bvh_local_frame(bvh, node, frame);
        joints[node].given = affine_multiply(parent >= 0 ? &joints[parent].given : &world, &local);
    }
    for (size_t node = 0; node < bvh->node_count; node++) {
        if (bvh->nodes[node].is_end_site) {
            continue;
        }
        TurnedJoint *joint = &joints[node];
        const int32_t parent = bvh->nodes[node].parent;
        const Affine *above = parent >= 0 ? &joints[parent].derived : &world;
        joint->derived = derived_frame(joints, joint, parent >= 0 ? above : &joint->given);
        const Affine local = {
            affine_transposed_vector(above, joint->derived.x),
            affine_transposed_vector(above, joint->derived.y),
            affine_transposed_vector(above, joint->derived.z),
            affine_transposed_vector(above, vec3_sub(joint->derived.origin, above->origin))};
        const Vec3 angles = quat_to_angles_deg(quat_from_frame(&local), DERIVED_ORDER, (Vec3){0});
        const double values[DERIVED_CHANNELS] = {local.origin.x, local.origin.y, local.origin.z,
                                                 angles.z,       angles.x,       angles.y};
        memcpy(row, values, sizeof values);
        row += DERIVED_CHANNELS;
    }
}

static bool replace_channels(Bvh *bvh, TurnedJoint *joints, Arena *arena) {
    BvhNode *nodes = arena_alloc(arena, bvh->node_count, sizeof *nodes);
    size_t columns = 0;
    for (size_t i = 0; nodes != NULL && i < bvh->node_count; i++) {
        nodes[i] = bvh->nodes[i];
        nodes[i].first_column = columns;
        nodes[i].channel_count = nodes[i].is_end_site ? 0 : DERIVED_CHANNELS;
        memcpy(nodes[i].channels, CHANNELS, sizeof CHANNELS);
        columns += nodes[i].channel_count;
    }
    double *values =
        nodes != NULL ? arena_alloc(arena, bvh->frame_count, columns * sizeof *values) : NULL;
    if (values == NULL) {
        return false;
    }
    for (size_t frame = 0; frame < bvh->frame_count; frame++) {
        derive_row(bvh, joints, frame, values + frame * columns);
    }
    bvh->nodes = nodes;
    bvh->values = values;
    bvh->column_count = columns;
    bvh->adds_offsets = false;
    return true;
}

bool bvh_derive_rotations(Bvh *bvh, Arena *arena) {
    if (!only_roots_turn(bvh)) {
        return true;
    }
    TurnedJoint *joints = calloc(bvh->node_count, sizeof *joints);
    bool has_memory = joints != NULL;
    if (has_memory && bones_swing(bvh, joints)) {
        find_rest_pose(bvh, joints);
        find_landmarks(bvh, joints);
        for (size_t node = 0; node < bvh->node_count; node++) {
            choose_directions(joints, &joints[node]);
        }
        has_memory = replace_channels(bvh, joints, arena);
    }
    free(joints);
    return has_memory;
}
