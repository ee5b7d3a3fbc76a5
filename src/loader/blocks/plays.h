/* `play`: when and how an actor plays one of its animations. */
#ifndef KINRENDER_LOADER_BLOCKS_PLAYS_H
#define KINRENDER_LOADER_BLOCKS_PLAYS_H

#include "loader/builder.h"

/* A line of the acting table. */
void run_acting(const Line *line);

/* Reads `rate` or `start`. False, with nothing done, for any other word. */
bool run_playback_word(const Line *line, double *rate, double *start_s);

/* Has the actor being built play the animation of that name, which is looked for once the actor is
 * whole. It then repeats if the animation does, and with no `to` ends when the animation does. */
bool play_add(Builder *builder, PlayDraft draft);

/* Ties the actor's plays to their animations. Its joints are in order. */
void plays_finish(Builder *builder);

#endif
