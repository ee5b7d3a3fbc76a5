/* `duration`, and the length of a scene that lasts until its motion ends. */
#ifndef KINRENDER_LOADER_BLOCKS_DURATION_H
#define KINRENDER_LOADER_BLOCKS_DURATION_H

#include "loader/builder.h"

/* Reads a number of seconds, or `auto`. */
bool read_duration(const Line *line);

/* Notes when a piece of motion ends; an infinite time is no end. */
void duration_note_end(Builder *builder, double end_s);

/* Settles the builder's duration, once every actor is built and every name is tied. */
void duration_finish(Builder *builder);

#endif
