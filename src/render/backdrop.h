/* What lies behind the actors: the sky, the ground, and the shadows that fall on it. */
#ifndef KINRENDER_RENDER_BACKDROP_H
#define KINRENDER_RENDER_BACKDROP_H

#include "draw/drawlist.h"
#include "render/shadow/casters.h"

/* One thread's working memory. The scene must outlive it. */
typedef struct Backdrop Backdrop;

/* NULL when memory runs out. */
Backdrop *backdrop_create(const Scene *scene);
void backdrop_destroy(Backdrop *backdrop);

/* Resets the list to the scene's background, and adds the rest. Failure shows in the list. */
void backdrop_build(Backdrop *backdrop, const Pose *pose, Casters *casters, DrawList *out);

/* The scene, with the background and the ground's colour of the frame that was last built. */
const Scene *backdrop_scene(const Backdrop *backdrop);

/* A colour as the haze leaves it at a point. */
Color backdrop_hazed(const Scene *scene, const Camera *camera, Color color, Vec3 point_world);

#endif
