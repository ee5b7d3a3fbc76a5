#include "export/gltf/glb_nodes.h"

#include <string.h>

/* Of a frame's own size: floats that went through a decomposition differ by this much. */
static const double NEGLIGIBLE_MOVE = 2e-5;

static const char *const PATHS[NODE_PROPERTY_COUNT] = {[TRACK_TRANSLATION] = "translation",
                                                       [TRACK_ROTATION] = "rotation",
                                                       [TRACK_SCALE] = "scale",
                                                       [TRACK_INNER_ROTATION] = "rotation",
                                                       [TRACK_WEIGHTS] = "weights"};

static bool track_varies(const GlbNodes *nodes, NodeId id, NodeProperty kind) {
    const Track *rest = recording_track(nodes->rest, id, kind);
    for (size_t i = 0; i < nodes->animation_count; i++) {
        const Track *track = recording_track(nodes->animations[i].recording, id, kind);
        if (track_changes(track) ||
            (track->width > 0 &&
             memcmp(track->values.items, rest->values.items, track->width * sizeof(float)) != 0)) {
            return true;
        }
    }
    return false;
}

/* Every joint has rotation keys, so that an engine which blends in other clips sets them all. An
 * actor's scale jumps as it appears. */
static void set_track(const GlbNodes *nodes, int32_t node, NodeId id, NodeProperty kind) {
    const Track *rest = recording_track(nodes->rest, id, kind);
    if (rest->width == 0) {
        return;
    }
    glb_set_node(nodes->glb, node, PATHS[kind],
                 glb_floats(nodes->glb, track_key(rest, 0), rest->width));
    if (!(id.kind == NODE_JOINT && kind == TRACK_ROTATION) && !track_varies(nodes, id, kind)) {
        return;
    }
    for (size_t i = 0; i < nodes->animation_count; i++) {
        const Track *track = recording_track(nodes->animations[i].recording, id, kind);
        glb_animate(&nodes->animations[i], node, PATHS[kind], track->width > 0 ? track : rest,
                    id.kind == NODE_ACTOR && kind == TRACK_SCALE ? "STEP" : "LINEAR");
    }
}

static int32_t add_node(const GlbNodes *nodes, NodeId id, const char *name, int32_t parent) {
    const int32_t node = glb_add_node(nodes->glb, name, parent);
    set_track(nodes, node, id, TRACK_TRANSLATION);
    set_track(nodes, node, id, TRACK_ROTATION);
    set_track(nodes, node, id, TRACK_SCALE);
    return node;
}

int32_t glb_joint_node(const GlbNodes *nodes, GlbSkeleton skeleton, int32_t joint) {
    const Span joints = nodes->rest->scene->actors.items[skeleton.actor].joints;
    return joint == NONE ? skeleton.node : skeleton.first_joint_node + joint - joints.first;
}

GlbSkeleton glb_add_skeleton(const GlbNodes *nodes, int32_t actor) {
    const Scene *scene = nodes->rest->scene;
    const Span joints = scene->actors.items[actor].joints;
    const int32_t node =
        add_node(nodes, (NodeId){NODE_ACTOR, actor}, scene->actors.items[actor].name, -1);
    const GlbSkeleton skeleton = {.actor = actor, .node = node, .first_joint_node = node + 1};
    for (int32_t i = joints.first; i < joints.first + joints.count; i++) {
        const Joint *joint = &scene->joints.items[i];
        add_node(nodes, (NodeId){NODE_JOINT, i}, joint->name,
                 glb_joint_node(nodes, skeleton, joint->parent));
    }
    return skeleton;
}

static bool is_sheared(const GlbNodes *nodes, NodeId id) {
    const Track *track = recording_track(nodes->rest, id, TRACK_INNER_ROTATION);
    if (track->width == 0) {
        return false;
    }
    const float *turn = track_key(track, 0);
    return turn[0] != 0 || turn[1] != 0 || turn[2] != 0 ||
           track_varies(nodes, id, TRACK_INNER_ROTATION);
}

int32_t glb_add_frame(const GlbNodes *nodes, NodeId id, const char *name, int32_t parent) {
    if (!is_sheared(nodes, id)) {
        return add_node(nodes, id, name, parent);
    }
    Buffer outer_name = {0};
    buffer_printf(&outer_name, "%s shear", name);
    const int32_t node =
        glb_add_node(nodes->glb, name, add_node(nodes, id, buffer_text(&outer_name), parent));
    set_track(nodes, node, id, TRACK_INNER_ROTATION);
    buffer_free(&outer_name);
    return node;
}

bool glb_frame_moves(const GlbNodes *nodes, NodeId id) {
    const Affine rest = recording_frame(nodes->rest, id, 0);
    const double size = vec3_length(rest.x) + vec3_length(rest.y) + vec3_length(rest.z);
    for (size_t i = 0; i < nodes->animation_count; i++) {
        const Recording *recording = nodes->animations[i].recording;
        for (size_t frame = 0; frame < recording->times_s.count; frame++) {
            const Affine now = recording_frame(recording, id, frame);
            const double axes = vec3_distance(now.x, rest.x) + vec3_distance(now.y, rest.y) +
                                vec3_distance(now.z, rest.z);
            if (axes > NEGLIGIBLE_MOVE * size ||
                vec3_distance(now.origin, rest.origin) > NEGLIGIBLE_MOVE) {
                return true;
            }
        }
    }
    return false;
}

void glb_set_weights(const GlbNodes *nodes, int32_t node, int32_t shape) {
    set_track(nodes, node, (NodeId){NODE_SHAPE, shape}, TRACK_WEIGHTS);
}
