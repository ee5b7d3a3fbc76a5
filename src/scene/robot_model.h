/* What a `model` actor adds to its URDF: where its joints' values come from, and how it stands. */
#ifndef KINRENDER_SCENE_ROBOT_MODEL_H
#define KINRENDER_SCENE_ROBOT_MODEL_H

#include "import/robot/robot_log.h"
#include "lang/expr.h"

typedef struct {
    Value value; /* in degrees or metres */
    bool is_given;
} JointSetting;

typedef struct RobotModel {
    const Robot *robot;
    const RobotLog *log; /* or NULL */
    bool loops;
    const JointSetting *settings; /* for each driver; one that is given overrides the log */
    double scale;                 /* of all the file's lengths */
    double lift_m;                /* of the root, so that it starts on the ground */
    bool keeps_grounded;          /* its lowest point stays on the ground as its joints move */
} RobotModel;

/* From a URDF's axes, with z up, to the scene's. */
#define URDF_TO_SCENE ((Affine){.x = {1, 0, 0}, .y = {0, 0, -1}, .z = {0, 1, 0}})

/* The joint that moves a link. NULL for a fixed one, for the root, and for no link. */
const RobotJoint *robot_model_moving_joint(const RobotModel *model, const RobotLink *link);

/* A link in its parent's frame, or the root in the actor's, that long after the actor appears. With
 * no evaluator, a setting that varies counts as 0. */
Affine robot_model_link_frame(const RobotModel *model, const RobotLink *link, Evaluator *values,
                              double age_s);

/* The value that puts a joint's link there in its parent's frame, or as near as its axis allows. Of
 * angles a whole turn apart it is the one within the limits, or with none the nearest to `near`. */
double robot_model_joint_value(const RobotModel *model, const RobotJoint *joint,
                               const Affine *parent_world, const Affine *link_world, double near);

#endif
