/* A robot's `motion`: its words, the command line's options for them, and its log. */
#ifndef KINRENDER_LOADER_MODEL_MOTION_H
#define KINRENDER_LOADER_MODEL_MOTION_H

#include "loader/model/model_draft.h"
#include "loader/overrides.h"

void run_motion(const Line *line, MotionDraft *motion);

/* The first of --motion and its options that is given, or NULL. */
const char *motion_first_option(const Overrides *overrides);

/* False after an error. */
bool motion_from_options(Builder *builder, const Overrides *overrides, MotionDraft *motion);

/* A crowd that plays one log alike shares it. NULL after an error. */
const RobotLog *motion_load(Builder *builder, const Robot *robot, const MotionDraft *motion);

#endif
