/* A run of the scene's transforms, done on the machine. The caller sets the evaluator's inputs. */
#ifndef KINRENDER_SIM_RIG_TRANSFORMS_H
#define KINRENDER_SIM_RIG_TRANSFORMS_H

#include "kin/machine.h"
#include "scene/scene.h"

/* Transforms that never change are multiplied out once. */
typedef struct {
    Affine frame;
    bool is_fixed;
} FoldedTransforms;

void transforms_apply(const Transform *transforms, Evaluator *values, Span span, Machine *machine);

/* A frame with the transforms applied to it. */
Affine transforms_from(const Scene *scene, Evaluator *values, Span span, const Affine *frame);

FoldedTransforms transforms_fold(const Scene *scene, Evaluator *values, Span span);

static inline Vec3 values_vec3(Evaluator *values, const Value *three) {
    const double x = value_get(values, three[0]);
    const double y = value_get(values, three[1]);
    const double z = value_get(values, three[2]);
    return (Vec3){x, y, z};
}

static inline bool values_are_constant(const Value *three) {
    return value_is_constant(three[0]) && value_is_constant(three[1]) &&
           value_is_constant(three[2]);
}

#endif
