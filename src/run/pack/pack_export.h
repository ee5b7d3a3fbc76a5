/* An actor's actions as one .glb file: a skinned character with an animation of each name. */
#ifndef KINRENDER_RUN_PACK_PACK_EXPORT_H
#define KINRENDER_RUN_PACK_PACK_EXPORT_H

#include "run/pack/pack_action.h"

/* `scene` is the one that they were made from. */
bool pack_export(const Scene *scene, int32_t actor, const PackAction *members, size_t count,
                 const char *path, Diagnostics *diags);

#endif
