/* The sink that compares frames with a folder of golden ones, or updates that folder. */
#ifndef KINRENDER_RUN_SINKS_GOLDEN_H
#define KINRENDER_RUN_SINKS_GOLDEN_H

#include "compare/comparison.h"
#include "run/naming.h"
#include "run/picture.h"
#include "run/pipeline.h"

/* The folder is the comparison's expected side, and the verdicts are added to it. `kind` is the
 * kind of PNG that an update writes, and `overrides` the options that it records, each after a
 * space. NULL after an error. */
Sink *golden_sink_create(const Job *job, Comparison *comparison, const Naming *naming,
                         PictureKind kind, const char *overrides, Diagnostics *diags);

#endif
