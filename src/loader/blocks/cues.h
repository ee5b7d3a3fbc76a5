/* The statements that direct an actor: `go` and `face`. */
#ifndef KINRENDER_LOADER_BLOCKS_CUES_H
#define KINRENDER_LOADER_BLOCKS_CUES_H

#include "loader/values.h"

/* The points are already among the scene's waypoints. */
void run_go(const Line *line, Span points);
void run_face(const Line *line);

/* For the actor being built, once its own speed is known. */
void cues_finish(Builder *builder);

#endif
