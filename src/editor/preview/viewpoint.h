/* The user's view of the scene, as the request that makes it the scene's camera. */
#ifndef KINRENDER_EDITOR_PREVIEW_VIEWPOINT_H
#define KINRENDER_EDITOR_PREVIEW_VIEWPOINT_H

#include "editor/preview/preview.h"

/* What gesture_camera takes, for the posed frame. It leaves another frame posed. */
json_t *viewpoint_describe(Preview *preview);

#endif
