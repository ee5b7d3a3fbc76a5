/* Colours and opacities, which may change with time, and the words that set them. */
#ifndef KINRENDER_LOADER_BLOCKS_LOOK_BLOCK_H
#define KINRENDER_LOADER_BLOCKS_LOOK_BLOCK_H

#include "loader/values.h"

/* The channels are left NULL for a constant. The colour of one that changes is set by
 * looks_finish. */
bool read_changing_color(const Line *line, size_t index, Color *color, const Value **channels);

/* The same for the background and the ground, whose alpha decides whether the frames have any. */
bool read_backdrop_color(const Line *line, size_t index, Color *color, const Value **channels);

/* One that changes is held within 0 to 1. */
void read_opacity(const Line *line, const Value **opacity);

/* `opacity` and `tint`, in an actor's block. */
void run_actor_look(const Line *line);
void run_outline(const Line *line);

/* Once the scene is built: applies the tints, and sets each changing colour to its start. */
void looks_finish(Builder *builder);

#endif
