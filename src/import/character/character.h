/* A model file as a tree of nodes with meshes and named animations. It is constant, lives in an
 * arena, and may be shared by many actors. */
#ifndef KINRENDER_IMPORT_CHARACTER_CHARACTER_H
#define KINRENDER_IMPORT_CHARACTER_CHARACTER_H

#include "base/quat.h"
#include "import/mesh/asset_file.h"

/* Parents come before their children, in depth-first order. */
typedef struct {
    const char *name; /* no other node has it */
    int32_t parent;   /* ASSET_ABSENT for a root */
    Affine local;     /* at rest */
    FrameParts rest;  /* the same, for a track to replace a part of */

    const Mesh *mesh;    /* or NULL */
    int32_t holder;      /* the node that carries the mesh: this one, or the top bone of its skin */
    Affine mesh_frame;   /* in the holder's */
    int32_t first_morph; /* of its mesh's targets, among all the character's */

    /* What fitting does to the file's keys: see character_fit.h. */
    double translation_factor, scale_factor;
} CharacterNode;

typedef struct Character Character;

/* Its tracks are in order of their nodes. */
typedef struct {
    const Character *character;
    const char *name; /* no other animation has it */
    double duration_s;
    const KeyTrack *tracks;
    size_t track_count;
    const int32_t *moved_nodes; /* those with a track other than of a morph target */
    size_t moved_count;
} KeyAnimation;

struct Character {
    const CharacterNode *nodes;
    size_t node_count, morph_count;
    size_t triangle_count; /* a mesh that nodes share counts once */
    const KeyAnimation *animations;
    size_t animation_count;
    const TrackKey *keys;

    double unit_m;    /* what the file says of its unit, or 1 */
    Affine upright;   /* turns the file's axes so that y is up */
    Affine placement; /* a turn and a shift that fitting puts above the roots */
};

/* In the file's own units and axes. At least one node has a mesh. NULL after an error. */
const Character *character_read(const AssetRequest *request);

/* The animation of that name, or else the only one that has it in another letter case or after a
 * prefix, as in "Armature|Run". NULL if there is none. */
const KeyAnimation *character_animation(const Character *character, const char *name);

#endif
