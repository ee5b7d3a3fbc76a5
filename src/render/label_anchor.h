/* Where in the image a label stands, to be above its target. */
#ifndef KINRENDER_RENDER_LABEL_ANCHOR_H
#define KINRENDER_RENDER_LABEL_ANCHOR_H

#include "sim/rig/pose.h"

/* Straight above the target's point, at the top of the actor's shapes or of the joint's own. False
 * when the target is behind the camera or out of view. */
bool label_anchor(const Scene *scene, const Pose *pose, const Target *target, Vec3 point_world,
                  Vec2 *anchor_px);

#endif
