/* From the poses of a montage's frame to its picture, as a Viewer does for one pose. */
#ifndef KINRENDER_RUN_MONTAGE_MONTAGE_VIEWER_H
#define KINRENDER_RUN_MONTAGE_MONTAGE_VIEWER_H

#include "run/montage/montage.h"

/* One thread's working memory. The montage must outlive it. */
typedef struct MontageViewer MontageViewer;

/* `wants_paths` is as in viewer_use_paths. NULL when memory runs out. */
MontageViewer *montage_viewer_create(const Montage *montage, bool wants_paths);
void montage_viewer_destroy(MontageViewer *viewer);

/* Resets the list, and fills it, with the captions and the labels too. False when memory runs out.
 */
bool montage_viewer_build(MontageViewer *viewer, Pose *const *poses, DrawList *out);

#endif
