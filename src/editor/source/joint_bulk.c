#include "editor/source/joint_bulk.h"

#include "editor/source/roles.h"

JointBulk joint_bulk(const Outline *outline, int32_t joint) {
    const int32_t shape = role_first(outline, joint, ROLE_SHAPE);
    double size[3] = {0};
    bool is_known = shape != NO_STATEMENT;
    for (size_t i = 0; i < COUNT_OF(size); i++) {
        size[i] = size[i > 0 ? i - 1 : 0];
        is_known &=
            i >= outline_value_count(outline, shape) || outline_number(outline, shape, i, &size[i]);
    }
    if (!is_known) {
        return (JointBulk){shape != NO_STATEMENT ? BODY_RADII_M : (Vec3){0, 0, 0}, 0};
    }
    if (outline_is(outline, shape, "capsule") || outline_is(outline, shape, "cylinder")) {
        const bool is_moved = outline_find(outline, shape, "translate") != NO_STATEMENT;
        return (JointBulk){{size[0] / 2, size[1], size[1]}, is_moved ? 0 : size[0]};
    }
    const double share = outline_is(outline, shape, "box") ? 0.5 : 1;
    return (JointBulk){vec3_scale((Vec3){size[0], size[1], size[2]}, share), 0};
}
