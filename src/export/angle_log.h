/* A robot's poses as a log that `motion` reads back: the time, the root, and each joint that moves
 * and mimics none. All is in the URDF's frame, in radians and metres. */
#ifndef KINRENDER_EXPORT_ANGLE_LOG_H
#define KINRENDER_EXPORT_ANGLE_LOG_H

#include "sim/rig/pose.h"

typedef struct AngleLog AngleLog;

/* The actor is a robot. It writes the header. NULL when memory runs out. */
AngleLog *angle_log_create(const Scene *scene, int32_t actor, Buffer *out);
void angle_log_destroy(AngleLog *log);

/* Writes nothing while the actor is absent. */
void angle_log_row(AngleLog *log, const Pose *pose, Buffer *out);

#endif
