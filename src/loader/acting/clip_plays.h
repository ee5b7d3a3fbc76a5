/* `play "FILE.bvh"`: a person's clip on an actor's own joints. */
#ifndef KINRENDER_LOADER_ACTING_CLIP_PLAYS_H
#define KINRENDER_LOADER_ACTING_CLIP_PLAYS_H

#include "loader/builder.h"

/* Gives the actor being built an animation of the clip at that path, and returns it. It has its
 * length, but no tracks until the last pass. NONE after an error. */
int32_t clip_play_add(Builder *builder, const Symbol *path, Place place);

/* Retargets every such clip, now that the actors' rest poses can be computed. */
void clip_plays_finish(Builder *builder);

#endif
