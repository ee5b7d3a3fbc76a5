/* A BVH's rest pose is what all-zero rotations give, and retargeting starts from it. A scene's own
 * zero pose has every bone along +x, which is useless there. So the rest pose is the actor's first
 * pose, in its own frame, and each rotation is the turn since then. */
#include "export/bvh_export.h"

#include "export/decimal.h"
#include "export/rigid.h"

#include <stdlib.h>

enum {
    DECIMALS = 6,
    DEEPEST_INDENT = 40
};

static const TurnOrder ZXY = {{2, 0, 1}, 3};
static const double RIGID_SLACK_M = 1e-7;
static const double SHORTEST_END_M = 1e-3;
static const double BARE_END_SHARE = 0.1; /* of its bone, for a last joint with no shapes */

typedef struct {
    const char *name;
    int32_t parent; /* a node, or NONE */
    int32_t joint;  /* NONE for a root that stands for the actor itself */
    Affine to_rest; /* the rest axes, in the joint's rigid frame */
    Affine world;
    Vec3 offset, end_offset;
    Bounds shape_bounds; /* of its shapes in the rest pose, from the joint */
    bool slides;         /* it needs position channels */
    Vec3 position, angles_deg;
} ExportNode;

struct BvhExport {
    const Scene *scene;
    int32_t actor;
    ExportNode *nodes;
    int32_t node_count;
    int32_t joint_to_node; /* added to a joint's index */
    bool has_rest;
};

BvhExport *bvh_export_create(const Scene *scene, int32_t actor) {
    const Span joints = scene->actors.items[actor].joints;
    /* A file has one root. */
    const int32_t extra = scene->joints.items[joints.first].descendant_count + 1 < joints.count;
    BvhExport *bvh = malloc(sizeof *bvh);
    ExportNode *nodes = calloc((size_t)joints.count + 1, sizeof *nodes);
    if (bvh == NULL || nodes == NULL) {
        free(bvh);
        free(nodes);
        return NULL;
    }
    *bvh = (BvhExport){scene, actor, nodes, joints.count + extra, extra - joints.first, false};
    nodes[0] = (ExportNode){.name = scene->actors.items[actor].name, .parent = NONE, .joint = NONE};
    for (int32_t i = joints.first; i < joints.first + joints.count; i++) {
        const Joint *joint = &scene->joints.items[i];
        const int32_t parent =
            joint->parent == NONE ? extra - 1 : joint->parent + bvh->joint_to_node;
        nodes[i + bvh->joint_to_node] =
            (ExportNode){.name = joint->name, .parent = parent, .joint = i};
    }
    nodes[0].slides = true;
    return bvh;
}

void bvh_export_destroy(BvhExport *bvh) {
    if (bvh != NULL) {
        free(bvh->nodes);
        free(bvh);
    }
}

static Affine rigid_frame(const BvhExport *bvh, const ExportNode *node, const Pose *pose) {
    return rigid_part(node->joint == NONE ? &pose->actors[bvh->actor] : &pose->joints[node->joint]);
}

/* Sets the node's world frame, after its parent's, and gives it in that one. */
static Affine place_node(const BvhExport *bvh, ExportNode *node, const Pose *pose) {
    const Affine rigid = rigid_frame(bvh, node, pose);
    node->world = affine_multiply(&rigid, &node->to_rest);
    return node->parent == NONE ? node->world
                                : rigid_relative(&bvh->nodes[node->parent].world, &node->world);
}

static void set_channels(ExportNode *node, const Affine *local) {
    node->position = local->origin;
    node->angles_deg = quat_to_angles_deg(quat_from_frame(local), ZXY, node->angles_deg);
}

/* An End Site lies across the middle of the box around the joint's shapes. */
static void measure_ends(BvhExport *bvh, const Pose *pose) {
    const Span shapes = bvh->scene->actors.items[bvh->actor].shapes;
    for (int32_t i = shapes.first; i < shapes.first + shapes.count; i++) {
        const int32_t joint = bvh->scene->shapes.items[i].joint;
        if (joint == NONE) {
            continue;
        }
        ExportNode *node = &bvh->nodes[joint + bvh->joint_to_node];
        const PlacedSolid placed = pose_solid(bvh->scene, pose, (size_t)i);
        const Bounds bounds = solid_bounds(&placed);
        node->shape_bounds =
            bounds_join(node->shape_bounds, (Bounds){vec3_sub(bounds.low, node->world.origin),
                                                     vec3_sub(bounds.high, node->world.origin)});
        node->end_offset = affine_transposed_vector(
            &node->world, vec3_add(node->shape_bounds.low, node->shape_bounds.high));
    }
}

static void take_rest_pose(BvhExport *bvh, const Pose *pose) {
    Affine rest = rigid_part(&pose->actors[bvh->actor]);
    for (int32_t i = 0; i < bvh->node_count; i++) {
        ExportNode *node = &bvh->nodes[i];
        const Affine rigid = rigid_frame(bvh, node, pose);
        rest.origin = rigid.origin;
        node->to_rest = rigid_relative(&rigid, &rest);
        const Affine local = place_node(bvh, node, pose);
        node->offset = local.origin;
        set_channels(node, &local);
    }
    measure_ends(bvh, pose);
    bvh->has_rest = true;
}

void bvh_export_study(BvhExport *bvh, const Pose *pose) {
    if (!pose->exists[bvh->actor]) {
        return;
    }
    if (!bvh->has_rest) {
        take_rest_pose(bvh, pose);
    }
    for (int32_t i = 0; i < bvh->node_count; i++) {
        ExportNode *node = &bvh->nodes[i];
        const Vec3 position = place_node(bvh, node, pose).origin;
        node->slides = node->slides || vec3_distance(position, node->offset) > RIGID_SLACK_M;
    }
}

static void start_line(Buffer *out, int depth, const char *text) {
    buffer_printf(out, "%*s%s", 2 * (depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT), "", text);
}

static void append_three(Buffer *out, Vec3 values, const char *ending) {
    decimal_append(out, values.x, DECIMALS);
    buffer_append(out, " ", 1);
    decimal_append(out, values.y, DECIMALS);
    buffer_append(out, " ", 1);
    decimal_append(out, values.z, DECIMALS);
    buffer_print(out, ending);
}

/* Readers differ on whether position channels replace an OFFSET or add to it; with 0 they agree. */
static void open_node(const ExportNode *node, int depth, Buffer *out) {
    start_line(out, depth, node->parent == NONE ? "ROOT " : "JOINT ");
    for (const char *byte = node->name; *byte != '\0'; byte++) {
        const bool splits_words = (unsigned char)*byte <= ' ' || *byte == '{' || *byte == '}';
        buffer_append(out, splits_words ? "_" : byte, 1);
    }
    buffer_print(out, node->joint == NONE ? "_root\n" : "\n");
    start_line(out, depth, "{\n");
    start_line(out, depth + 1, "OFFSET ");
    append_three(out, node->slides ? (Vec3){0, 0, 0} : node->offset, "\n");
    start_line(out, depth + 1,
               node->slides ? "CHANNELS 6 Xposition Yposition Zposition" : "CHANNELS 3");
    buffer_print(out, " Zrotation Xrotation Yrotation\n");
}

static void append_end_site(const ExportNode *node, int depth, Buffer *out) {
    const bool is_bare = vec3_length(node->end_offset) < SHORTEST_END_M;
    const Vec3 onward =
        node->slides ? (Vec3){0, BARE_END_SHARE, 0} : vec3_scale(node->offset, BARE_END_SHARE);
    start_line(out, depth, "End Site\n");
    start_line(out, depth, "{\n");
    start_line(out, depth + 1, "OFFSET ");
    append_three(out, is_bare ? onward : node->end_offset, "\n");
    start_line(out, depth, "}\n");
}

bool bvh_export_header(const BvhExport *bvh, int64_t frame_count, double frame_time_s,
                       Buffer *out) {
    buffer_print(out, "HIERARCHY\n");
    int depth = 0;
    for (int32_t i = 0; i < bvh->node_count; i++) {
        open_node(&bvh->nodes[i], depth, out);
        depth++;
        const int32_t next_parent = i + 1 < bvh->node_count ? bvh->nodes[i + 1].parent : NONE;
        if (next_parent != i) {
            append_end_site(&bvh->nodes[i], depth, out);
        }
        for (int32_t open = i; open != next_parent; open = bvh->nodes[open].parent) {
            depth--;
            start_line(out, depth, "}\n");
        }
    }
    buffer_printf(out, "MOTION\nFrames: %lld\nFrame Time: %.12f\n", (long long)frame_count,
                  frame_time_s);
    return bvh->has_rest;
}

void bvh_export_row(BvhExport *bvh, const Pose *pose, Buffer *out) {
    for (int32_t i = 0; i < bvh->node_count; i++) {
        ExportNode *node = &bvh->nodes[i];
        if (pose->exists[bvh->actor]) {
            const Affine local = place_node(bvh, node, pose);
            set_channels(node, &local);
        }
        if (node->slides) {
            append_three(out, node->position, " ");
        }
        const Vec3 in_order = {node->angles_deg.z, node->angles_deg.x, node->angles_deg.y};
        append_three(out, in_order, i + 1 < bvh->node_count ? " " : "\n");
    }
}
