#include "export/angle_log.h"

#include "export/csv.h"
#include "export/decimal.h"
#include "scene/robot_model.h"

#include <stdlib.h>

enum {
    DECIMALS = 7
};

/* The row before is kept, so that angles and the quaternion's sign run on with no jump. */
struct AngleLog {
    const Scene *scene;
    int32_t actor;
    Quat rotation;
    double values[];
};

AngleLog *angle_log_create(const Scene *scene, int32_t actor, Buffer *out) {
    const Robot *robot = scene->actors.items[actor].robot->robot;
    AngleLog *log = calloc(1, sizeof *log + robot->driver_count * sizeof *log->values);
    if (log == NULL) {
        return NULL;
    }
    log->scene = scene;
    log->actor = actor;
    log->rotation.w = 1;
    buffer_print(out, "time,root_x,root_y,root_z,root_qx,root_qy,root_qz,root_qw");
    for (size_t i = 0; i < robot->driver_count; i++) {
        buffer_print(out, ",");
        csv_cell(out, robot->joints[robot->drivers[i]].name);
    }
    buffer_print(out, "\n");
    return log;
}

void angle_log_destroy(AngleLog *log) {
    free(log);
}

static void add_values(Buffer *out, const double *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buffer_print(out, ",");
        decimal_append(out, values[i], DECIMALS);
    }
}

static void add_root(AngleLog *log, const Affine *root_world, double scale, Buffer *out) {
    const Affine to_scene = URDF_TO_SCENE;
    Affine to_urdf = affine_identity();
    affine_invert(&to_scene, &to_urdf);
    const Affine root = affine_multiply(&to_urdf, root_world);
    const FrameParts parts = quat_split_frame(&root);
    const Vec3 at = vec3_scale(parts.translation, 1 / (scale * parts.scale.x));
    log->rotation = quat_near(parts.rotation, log->rotation);
    const Quat turn = log->rotation;
    const double values[] = {at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w};
    add_values(out, values, COUNT_OF(values));
}

void angle_log_row(AngleLog *log, const Pose *pose, Buffer *out) {
    if (!pose->exists[log->actor]) {
        return;
    }
    const Actor *actor = &log->scene->actors.items[log->actor];
    const Robot *robot = actor->robot->robot;
    const Affine *joints = pose->joints + actor->joints.first;
    decimal_append(out, pose->time_s, DECIMALS + 2);
    add_root(log, &joints[actor->node_joints[0]], actor->robot->scale, out);
    for (size_t i = 0; i < robot->driver_count; i++) {
        const RobotJoint *joint = &robot->joints[robot->drivers[i]];
        const Affine *link = &joints[actor->node_joints[joint->link]];
        const Affine *parent = &joints[actor->node_joints[robot->links[joint->link].parent]];
        log->values[i] = robot_model_joint_value(actor->robot, joint, parent, link, log->values[i]);
    }
    add_values(out, log->values, robot->driver_count);
    buffer_print(out, "\n");
}
