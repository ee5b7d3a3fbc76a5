/* One actor's motion as a BVH file, in metres with y up. The frames are gone through twice, once to
 * study them and once to write them, so memory does not grow with their number. */
#ifndef KINRENDER_EXPORT_BVH_EXPORT_H
#define KINRENDER_EXPORT_BVH_EXPORT_H

#include "base/buffer.h"
#include "sim/rig/pose.h"

typedef struct BvhExport BvhExport;

/* The scene must outlive it, and the actor must have a joint. NULL when memory runs out. */
BvhExport *bvh_export_create(const Scene *scene, int32_t actor);
void bvh_export_destroy(BvhExport *bvh);

void bvh_export_study(BvhExport *bvh, const Pose *pose);

/* All that comes before the rows. False if the actor existed in none of the poses studied. */
bool bvh_export_header(const BvhExport *bvh, int64_t frame_count, double frame_time_s, Buffer *out);

/* While the actor is absent, it holds its first pose or its last. */
void bvh_export_row(BvhExport *bvh, const Pose *pose, Buffer *out);

#endif
