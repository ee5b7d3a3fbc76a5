/* The functions that make colours. With an argument that changes with time, so does the colour. */
#ifndef KINRENDER_LOADER_COLORS_H
#define KINRENDER_LOADER_COLORS_H

#include "loader/values.h"

/* In each, the arguments follow the first datum, which the result replaces. */
bool call_rgb(const Line *line, Op op, Datum *call, size_t count);
bool call_hsl(const Line *line, Op op, Datum *call, size_t count);
bool call_mix_colors(const Line *line, Datum *call);

/* An if() whose condition is a number that changes. */
bool call_if_colors(const Line *line, Datum *call);

/* A colour's channels as values that may be changed: a copy of its own, or else of the constant.
 * NULL when memory runs out. */
Value *channels_copy(Builder *builder, Color constant, const Value *channels);

/* Holds a value within 0 to 1. */
Value clamped_share(Builder *builder, Place place, Value value);

#endif
