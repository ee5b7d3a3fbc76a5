#include "sim/rig/transforms.h"

void transforms_apply(const Transform *transforms, Evaluator *values, Span span, Machine *machine) {
    for (int32_t i = 0; i < span.count; i++) {
        const Transform *transform = &transforms[span.first + i];
        switch (transform->kind) {
        case TRANSFORM_TRANSLATE:
            machine_translate(machine, values_vec3(values, transform->values));
            break;
        case TRANSFORM_ROTATE_X:
            machine_rotate_x(machine, value_get(values, transform->values[0]));
            break;
        case TRANSFORM_ROTATE_Y:
            machine_rotate_y(machine, value_get(values, transform->values[0]));
            break;
        case TRANSFORM_ROTATE_Z:
            machine_rotate_z(machine, value_get(values, transform->values[0]));
            break;
        case TRANSFORM_SCALE:
            machine_scale(machine, values_vec3(values, transform->values));
            break;
        }
    }
}

Affine transforms_from(const Scene *scene, Evaluator *values, Span span, const Affine *frame) {
    Affine top;
    Machine machine;
    machine_init_frame(&machine, &top, 1, frame);
    transforms_apply(scene->transforms.items, values, span, &machine);
    return top;
}

FoldedTransforms transforms_fold(const Scene *scene, Evaluator *values, Span span) {
    for (int32_t i = 0; i < span.count; i++) {
        if (!values_are_constant(scene->transforms.items[span.first + i].values)) {
            return (FoldedTransforms){.is_fixed = false};
        }
    }
    const Affine identity = affine_identity();
    return (FoldedTransforms){.frame = transforms_from(scene, values, span, &identity),
                              .is_fixed = true};
}
