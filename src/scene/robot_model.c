#include "scene/robot_model.h"

#include "base/elementary.h"

const RobotJoint *robot_model_moving_joint(const RobotModel *model, const RobotLink *link) {
    const RobotJoint *joint =
        link != NULL && link->joint >= 0 ? &model->robot->joints[link->joint] : NULL;
    return joint != NULL && joint->driver >= 0 ? joint : NULL;
}

static double driver_value(const RobotModel *model, size_t driver, Evaluator *values,
                           double age_s) {
    const JointSetting *setting = &model->settings[driver];
    if (!setting->is_given) {
        return model->log != NULL
                   ? robot_log_value(model->log, robot_log_moment(model->log, age_s, model->loops),
                                     driver)
                   : 0;
    }
    const double given = values != NULL                      ? value_get(values, setting->value)
                         : value_is_constant(setting->value) ? setting->value.constant
                                                             : 0;
    const RobotJoint *joint = &model->robot->joints[model->robot->drivers[driver]];
    return joint->kind == ROBOT_PRISMATIC ? given : radians(given);
}

static Affine root_frame(const RobotModel *model, double age_s) {
    Affine frame = URDF_TO_SCENE;
    if (model->log != NULL) {
        const Affine logged =
            robot_log_root(model->log, robot_log_moment(model->log, age_s, model->loops));
        frame = affine_multiply(&frame, &logged);
    }
    frame.origin = vec3_add(vec3_scale(frame.origin, model->scale), (Vec3){0, model->lift_m, 0});
    return frame;
}

Affine robot_model_link_frame(const RobotModel *model, const RobotLink *link, Evaluator *values,
                              double age_s) {
    if (link->joint < 0) {
        return root_frame(model, age_s);
    }
    const RobotJoint *joint = &model->robot->joints[link->joint];
    Affine frame = joint->origin;
    if (joint->driver >= 0) {
        const double driven = driver_value(model, (size_t)joint->driver, values, age_s);
        frame = robot_joint_frame(joint, joint->offset + joint->multiplier * driven);
    }
    frame.origin = vec3_scale(frame.origin, model->scale);
    return frame;
}

double robot_model_joint_value(const RobotModel *model, const RobotJoint *joint,
                               const Affine *parent_world, const Affine *link_world, double near) {
    Affine origin = joint->origin;
    origin.origin = vec3_scale(origin.origin, model->scale);
    const Affine at_zero = affine_multiply(parent_world, &origin);
    const Vec3 axis = affine_vector(&at_zero, joint->axis);
    if (joint->kind == ROBOT_PRISMATIC) {
        return vec3_dot(vec3_sub(link_world->origin, at_zero.origin), axis) /
               (vec3_dot(axis, axis) * model->scale);
    }
    const Vec3 spoke = vec3_perpendicular(joint->axis);
    const Vec3 from = affine_vector(&at_zero, spoke);
    const Vec3 to = affine_vector(link_world, spoke);
    const double angle = exact_atan2(
        vec3_dot(vec3_cross(from, to), vec3_unit_or(axis, joint->axis)), vec3_dot(from, to));
    const double turn = 2 * PI;
    const bool has_one_turn = joint->upper - joint->lower <= turn;
    const double wanted = has_one_turn ? mix(joint->lower, joint->upper, 0.5) : near;
    return angle + turn * round((wanted - angle) / turn);
}
