#include "sim/model/grounding.h"

#include "scene/robot_model.h"

void robot_keep_grounded(const Scene *scene, int32_t actor, Pose *pose) {
    const Actor *described = &scene->actors.items[actor];
    if (described->robot == NULL || !described->robot->keeps_grounded ||
        described->legs.count > 0) {
        return;
    }
    double lowest = INFINITY;
    for (int32_t i = 0; i < described->shapes.count; i++) {
        const Shape *shape = &scene->shapes.items[described->shapes.first + i];
        if (shape->fitted != NULL) { /* the file's own, not an attached one */
            const PlacedSolid placed = {
                .solid = shape->solid,
                .mesh = shape->mesh,
                .frame = affine_multiply(&pose->joints[shape->joint], shape->fitted)};
            lowest = lesser(lowest, -solid_extent(&placed, (Vec3){0, -1, 0}));
        }
    }
    for (int32_t i = 0; i < described->joints.count; i++) {
        pose->joints[described->joints.first + i].origin.y += pose->actors[actor].origin.y - lowest;
    }
}
