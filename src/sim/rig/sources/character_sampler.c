/* The tracks of a model file's animation are the nodes that its keys move. */
#include "sim/rig/sources/samplers.h"

#include "import/character/key_sampling.h"

Affine character_sample(const TrackRequest *request) {
    const KeyAnimation *animation = request->animation->data;
    const FrameParts parts =
        keys_sample_node(animation, animation->moved_nodes[request->track], request->time_s);
    return quat_join_frame(&parts);
}
