/* What the files that load legs, gaits, runs and jumps ask of each other. */
#ifndef KINRENDER_LOADER_BLOCKS_GAIT_GAIT_BLOCKS_H
#define KINRENDER_LOADER_BLOCKS_GAIT_GAIT_BLOCKS_H

#include "loader/statements.h"

static inline double phase_wrapped(double phase) {
    return op_compute(OP_MOD, (OpDetail){0}, phase, 1, 0);
}

/* legs.c: adds the legs of the actor being built to the scene. */
void legs_finish(Builder *builder);

/* runs.c */

/* With nothing given. */
GaitStyle style_begin(const char *name);

/* Reads one of the words that a walk and a run share. */
void read_style_word(const Line *line, GaitStyle *style);

void run_run(const Line *line);
void runs_finish(Builder *builder);

/* jumps.c */

void run_jump(const Line *line);
void jumps_finish(Builder *builder);

#endif
