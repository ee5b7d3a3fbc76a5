/* A robot as its URDF describes it, in the file's own axes (z up), metres and radians. */
#ifndef KINRENDER_IMPORT_ROBOT_ROBOT_H
#define KINRENDER_IMPORT_ROBOT_ROBOT_H

#include "base/affine.h"
#include "base/array.h"
#include "base/color.h"
#include "base/diag.h"

typedef enum {
    ROBOT_BOX,
    ROBOT_CYLINDER,
    ROBOT_CAPSULE,
    ROBOT_SPHERE,
    ROBOT_MESH
} RobotShapeKind;

typedef struct {
    RobotShapeKind kind;
    Place place;
    bool is_collision;     /* else it is a visual */
    Affine origin;         /* in its link's frame */
    Vec3 size;             /* a box's sides, or a mesh's scale */
    double radius, length; /* the length runs along z, centred on the origin */
    const char *mesh;      /* the file's name as written */
    bool has_color;
    Color color;
} RobotShape;

typedef enum {
    ROBOT_FIXED,
    ROBOT_REVOLUTE, /* with no limits, it is a continuous one */
    ROBOT_PRISMATIC
} RobotJointKind;

typedef struct {
    const char *name;
    Place place;
    RobotJointKind kind;
    int32_t link;        /* the one that it moves */
    Affine origin;       /* that link's frame in its parent's, at the value 0 */
    Vec3 axis;           /* a unit vector, in that link's frame */
    double lower, upper; /* infinite for no limit */

    /* Its value is offset + multiplier * values[driver], where the values are those of the robot's
     * `drivers`. A mimic has another joint's driver, and a fixed joint has -1. */
    int32_t driver;
    double multiplier, offset;
} RobotJoint;

typedef struct RobotLink {
    const char *name;
    Place place;
    int32_t parent, joint; /* both -1 for the root */
    Span shapes;
} RobotLink;

typedef struct Robot {
    const Source *source;
    const RobotLink *links;   /* depth first, from the one root */
    const RobotJoint *joints; /* in the file's order */
    const RobotShape *shapes;
    const int32_t *drivers; /* the joints that move and mimic none, in the file's order */
    size_t link_count, joint_count, shape_count, driver_count;
} Robot;

static inline double robot_joint_value(const RobotJoint *joint, const double *values) {
    return joint->driver < 0 ? 0 : joint->offset + joint->multiplier * values[joint->driver];
}

/* Roll, pitch and yaw turn about the fixed x, y and z, in that order. */
static inline Affine robot_rpy_rotation(Vec3 angles_rad) {
    const Affine roll = affine_rotation((Vec3){1, 0, 0}, angles_rad.x);
    const Affine pitch = affine_rotation((Vec3){0, 1, 0}, angles_rad.y);
    const Affine yaw = affine_rotation((Vec3){0, 0, 1}, angles_rad.z);
    const Affine tilt = affine_multiply(&pitch, &roll);
    return affine_multiply(&yaw, &tilt);
}

/* The frame of a joint's link in its parent's. */
static inline Affine robot_joint_frame(const RobotJoint *joint, double value) {
    const Affine motion = joint->kind == ROBOT_REVOLUTE
                              ? affine_rotation(joint->axis, value)
                              : affine_translation(vec3_scale(joint->axis, value));
    return affine_multiply(&joint->origin, &motion);
}

#endif
