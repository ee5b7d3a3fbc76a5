/* Loads the scenes of a montage, each at the size of its panel. */
#ifndef KINRENDER_CLI_MONTAGE_SCENES_H
#define KINRENDER_CLI_MONTAGE_SCENES_H

#include "cli/command.h"

/* One for each argument, surveyed. The grid gains the first scene's size, and its cells if it has
 * none yet. */
bool montage_scenes_load(Invocation *call, Montage *montage, const Job *job);

#endif
