/* Recorded nodes as those of a glTF file. A property that any animation changes has keys in all of
 * them, so that an engine which goes from one to another sets it back. */
#ifndef KINRENDER_EXPORT_GLTF_GLB_NODES_H
#define KINRENDER_EXPORT_GLTF_GLB_NODES_H

#include "export/gltf/glb_animation.h"

/* The recordings are all of one scene. */
typedef struct {
    Glb *glb;
    const Recording *rest; /* whose first keys the nodes have */
    GlbAnimation *animations;
    size_t animation_count;
} GlbNodes;

/* An actor's node, with a node for each of its joints in the scene's order. */
typedef struct {
    int32_t actor;
    int32_t node, first_joint_node;
} GlbSkeleton;

GlbSkeleton glb_add_skeleton(const GlbNodes *nodes, int32_t actor);

/* The node of a joint, or for NONE the actor's own. */
int32_t glb_joint_node(const GlbNodes *nodes, GlbSkeleton skeleton, int32_t joint);

/* Adds a node for a shape, a stretch or the camera, under another or for -1 at the top. One that is
 * sheared gets a second above it. */
int32_t glb_add_frame(const GlbNodes *nodes, NodeId id, const char *name, int32_t parent);

/* Whether its frame in any animation strays from that at rest. */
bool glb_frame_moves(const GlbNodes *nodes, NodeId id);

/* Gives the node of a shape's mesh the weights of its morph targets, if it has any. */
void glb_set_weights(const GlbNodes *nodes, int32_t node, int32_t shape);

#endif
