/* Which way up a clip is, and what kind of body it shows. */
#ifndef KINRENDER_IMPORT_CLIP_BODY_KIND_H
#define KINRENDER_IMPORT_CLIP_BODY_KIND_H

#include "import/clip/anatomy.h"

/* One of the file's axes. */
Vec3 body_detect_up(const Anatomy *anatomy);

/* The anatomy's `up` must be set. */
BodyBuild body_judge_build(const Anatomy *anatomy);

#endif
