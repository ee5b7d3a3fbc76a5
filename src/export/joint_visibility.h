/* Which joints of a pose the camera can see. */
#ifndef KINRENDER_EXPORT_JOINT_VISIBILITY_H
#define KINRENDER_EXPORT_JOINT_VISIBILITY_H

#include "sim/rig/pose.h"

/* One thread's working memory. The scene must outlive it. */
typedef struct Sight Sight;

/* NULL when memory runs out. */
Sight *sight_create(const Scene *scene);
void sight_destroy(Sight *sight);

/* Indexes the pose's shapes, in time linear in their number. The pose is borrowed until the next.
 */
void sight_prepare(Sight *sight, const Pose *pose);

/* True for a joint in the image that neither the ground nor an opaque shape hides, leaving out the
 * shapes of the joint itself and of its parent. */
bool sight_sees(const Sight *sight, int32_t joint);

#endif
