/* The scene that a worker process holds, posed and drawn at any frame and from any view. A request
 * has a `frame`, and may have a `view`; page/types.js describes it and the replies. */
#ifndef KINRENDER_EDITOR_PREVIEW_PREVIEW_H
#define KINRENDER_EDITOR_PREVIEW_PREVIEW_H

#include "editor/source/outline.h"
#include "run/renderer.h"

#include <jansson.h>

/* Starts zeroed, but for the first two. It holds one scene. */
typedef struct {
    const char *path;
    bool keeps_size; /* else a very large image is reduced */
    Outline outline;
    Job job;
    bool is_loaded;
    bool is_unchecked; /* its survey is only a sketch */
    Renderer *renderer;
    Sim *sim;
    Pose *pose;          /* its camera is the request's view */
    int64_t frame;       /* of the pose */
    Camera scene_camera; /* the scene's own, at that frame */
    Evaluator *values;   /* at that frame's time, with gaits and clocks at rest */
} Preview;

/* Loads the request's `text`. With `checksLater`, it leaves out the survey where it can. False
 * after an error. */
bool preview_open(Preview *preview, const json_t *request, Diagnostics *diags);

/* Leaves it zeroed. */
void preview_free(Preview *preview);

/* Poses the request's frame, or the nearest that there is. False after an error. */
bool preview_pose(Preview *preview, const json_t *request, Diagnostics *diags);

/* Appends the posed frame as a PNG. */
bool preview_draw(Preview *preview, Buffer *picture, Diagnostics *diags);

/* The statement of the edited text that a place of the scene lies in, or NO_STATEMENT. */
int32_t preview_statement(const Preview *preview, Place place);

/* The same for the statement that places an actor. */
int32_t preview_actor_statement(const Preview *preview, int32_t actor);

static inline Vec3 camera_target(const Camera *camera) {
    return vec3_add_scaled(camera->eye, camera->ahead, camera->subject_distance);
}

#endif
