/* Actions, the other animations that an actor has by name, and its plays of them. */
#ifndef KINRENDER_LOADER_BLOCKS_ACTIONS_H
#define KINRENDER_LOADER_BLOCKS_ACTIONS_H

#include "loader/builder.h"

/* An action is only noted here. It is built for each actor that plays it, since the joints that it
 * names are that actor's. */
void run_action(const Line *line);

/* Gives the actor being built an animation, such as one from its model's file, that `play` finds by
 * its name. An action of that name in the actor's own block hides it. False when memory runs out.
 */
bool animation_add(Builder *builder, Animation animation);

/* Once the actor's joints are all in order, and before any of its animations is looked for. */
void animations_renumber(Builder *builder);

/* The scene's animation that a name means for the actor being built. NONE after an error. */
int32_t animation_find(Builder *builder, const Reference *name, bool in_creature);

/* Builds those of the actor's actions that no play has asked for, but that must be checked, or that
 * the builder keeps. */
void actions_finish(Builder *builder);

/* Checks the top level's actions that no actor has played. */
void actions_check_unplayed(Builder *builder);

#endif
