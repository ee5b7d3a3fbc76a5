/* From a pose to a picture: clipping, hidden surfaces and light. */
#ifndef KINRENDER_RENDER_VIEW_H
#define KINRENDER_RENDER_VIEW_H

#include "draw/drawlist.h"
#include "sim/rig/pose.h"

/* One thread's working memory. The scene must outlive it. */
typedef struct Viewer Viewer;

/* NULL when memory runs out. */
Viewer *viewer_create(const Scene *scene);
void viewer_destroy(Viewer *viewer);

/* For SVG and PDF: meshes then come as a path for each patch of a tone, instead of as pixels. */
void viewer_use_paths(Viewer *viewer, bool wants_paths);

/* Resets the list, and fills it with all but the captions. It depends on this pose alone. False
 * when memory runs out. */
bool viewer_build(Viewer *viewer, const Pose *pose, DrawList *out);

#endif
