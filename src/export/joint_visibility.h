/* Which joints of a pose the camera can see. */
#ifndef KINRENDER_EXPORT_JOINT_VISIBILITY_H
#define KINRENDER_EXPORT_JOINT_VISIBILITY_H

#include "sim/rig/pose.h"

/* One thread's working memory. The scene must outlive it. */
typedef struct JointVisibility JointVisibility;

/* NULL when memory runs out. */
JointVisibility *joint_visibility_create(const Scene *scene);
void joint_visibility_destroy(JointVisibility *sight);

/* Indexes the pose's shapes, in time linear in their number. The pose is borrowed until the next.
 * False when memory runs out. */
bool joint_visibility_prepare(JointVisibility *sight, const Pose *pose);

/* True for a joint in the image where nothing is in front of it but its own limb or body part. */
bool joint_visibility_sees(const JointVisibility *sight, int32_t joint);

/* True for a point in the image that is no further than that behind the surface seen there. */
bool joint_visibility_sees_point(const JointVisibility *sight, Vec3 point_world, double slack_m);

#endif
