#include "sim/gait/body_pose.h"

#include "kin/machine.h"

Affine carriage_frame(const Carriage *carriage, const Rig *rig, const Bearing *bearing) {
    const Affine upright = heading_frame(map_lifted(bearing->position, carriage->height),
                                         bearing->heading, rig->scale);
    if (carriage->pitch == 0 && carriage->roll == 0) {
        return upright;
    }
    Affine frame;
    Machine machine;
    machine_init_frame(&machine, &frame, 1, &upright);
    machine_translate(&machine, vec3_scale(rig->body_rest, 1 / rig->scale));
    machine_rotate_z(&machine, degrees(carriage->pitch));
    machine_rotate_x(&machine, degrees(carriage->roll));
    machine_translate(&machine, vec3_scale(rig->body_rest, -1 / rig->scale));
    return frame;
}
