/* The named animations of a glTF file, from recorded tracks. */
#ifndef KINRENDER_EXPORT_GLTF_GLB_ANIMATION_H
#define KINRENDER_EXPORT_GLTF_GLB_ANIMATION_H

#include "export/gltf/glb.h"
#include "export/gltf/recording.h"

/* It enters the file with its first channel, since the format allows none that is empty. */
typedef struct {
    Glb *glb;
    const char *name;
    const Recording *recording;
    json_t *json;  /* start with this and the rest zero */
    int32_t times; /* the accessor */
} GlbAnimation;

/* Moves a node's property by one of the recording's tracks. `interpolation` is "LINEAR" or "STEP".
 */
void glb_animate(GlbAnimation *animation, int32_t node, const char *path, const Track *track,
                 const char *interpolation);

/* Gives a node's primitive the morph targets and the weights with which its vertices follow the
 * track's points from their first key. */
void glb_animate_points(GlbAnimation *animation, int32_t node, json_t *primitive,
                        const Track *track);

#endif
