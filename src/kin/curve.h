/* A function of time through keys. */
#ifndef KINRENDER_KIN_CURVE_H
#define KINRENDER_KIN_CURVE_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    CURVE_LINEAR,
    CURVE_STEP,
    CURVE_SMOOTH
} CurveBlend;

typedef struct {
    double time, value;
} CurveKey;

typedef struct {
    const CurveKey *keys; /* at least one, at increasing times */
    size_t key_count;
    CurveBlend blend;
    bool loops;
} Curve;

double curve_at(const Curve *curve, double time);

#endif
