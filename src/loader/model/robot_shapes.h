/* A URDF's geometry as the shapes of the actor being built, whose joints are its links in order. */
#ifndef KINRENDER_LOADER_MODEL_ROBOT_SHAPES_H
#define KINRENDER_LOADER_MODEL_ROBOT_SHAPES_H

#include "loader/model/model_draft.h"

/* Both are false after an error. The second enlarges each about its link's origin. */
bool robot_shapes_add(Builder *builder, const Robot *robot, const ModelDraft *model);
bool robot_shapes_scale(Builder *builder, double factor);

#endif
