/* A robot's leg is every moving joint between its body and a foot. A gait plans for two bones, so
 * two of those joints stand for its hip and its knee. */
#ifndef KINRENDER_LOADER_MODEL_ROBOT_LEGS_H
#define KINRENDER_LOADER_MODEL_ROBOT_LEGS_H

#include "loader/builder.h"

/* Sets `on_robot` for a leg of the actor being built, whose `end` is found. False after an error.
 */
bool robot_leg_find(Builder *builder, Place place, Leg *leg);

#endif
