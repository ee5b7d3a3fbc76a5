/* Sinks for motion with no drawing. Each returns NULL after an error, and needs a frame or more. */
#ifndef KINRENDER_RUN_SINKS_EXPORT_SINKS_H
#define KINRENDER_RUN_SINKS_EXPORT_SINKS_H

#include "run/pipeline.h"

Sink *bvh_sink_create(const Job *job, int32_t actor, const char *path, Diagnostics *diags);
Sink *angles_sink_create(const Job *job, int32_t actor, const char *path, Diagnostics *diags);
Sink *gltf_sink_create(const Job *job, double sun_lux, const char *path, Diagnostics *diags);

#endif
