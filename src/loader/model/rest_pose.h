/* The first pose of the model being built, for what must be measured before there is a Sim. */
#ifndef KINRENDER_LOADER_MODEL_REST_POSE_H
#define KINRENDER_LOADER_MODEL_REST_POSE_H

#include "loader/builder.h"

/* A joint in its parent's frame. Of an attached one, only the constant translations count. */
Affine rest_local_frame(const Builder *builder, int32_t joint);

/* For any actor, once its legs are found. A model with a gait and no `speed` gets one by its size.
 */
void model_choose_speed(Builder *builder);

#endif
