/* Carries points, edges and circles from view space into the image, clipped at the near plane. */
#ifndef KINRENDER_RENDER_OUTLINE_PROJECTOR_H
#define KINRENDER_RENDER_OUTLINE_PROJECTOR_H

#include "base/elementary.h"
#include "draw/polygon2.h"
#include "geom/camera.h"

/* A larger circle is mostly outside the image, and is traced only where it shows. */
#define EVEN_RADIUS_PX 3000.0

/* The ellipse centre + u cos + v sin, in view space. */
typedef struct {
    Vec3 centre, u, v;
} Disc;

typedef struct Projector {
    const Camera *camera;
    Rect window;          /* the image, and a margin that hides the edges made by clipping */
    Polygon2 path, spare; /* the result, and working memory */
    Polygon3 curve;       /* in view space, on its way to the path */
    Polygon3 clipping;    /* working memory */
    bool failed;
} Projector;

static inline Vec3 disc_point(const Disc *disc, Vec2 at) {
    return vec3_add_scaled(vec3_add_scaled(disc->centre, disc->u, at.x), disc->v, at.y);
}

static inline Vec2 turned_by(Vec2 v, SinCos angle) {
    return (Vec2){v.x * angle.cos - v.y * angle.sin, v.x * angle.sin + v.y * angle.cos};
}

/* The longer semi-axis in the image, roughly. Infinite for a disc so near that perspective
 * distorts it. */
double disc_radius_px(const Disc *disc, const Camera *camera);

/* How many corners, a multiple of four, make a circle of that size look round. */
int circle_corners(double radius_px);

void projector_start(Projector *projector, const Camera *camera);
bool projector_failed(const Projector *projector);
void projector_free(Projector *projector);

static inline void projector_add_point(Projector *projector, Vec3 point_view) {
    polygon3_add(&projector->curve, point_view);
}

/* Adds an arc of any size to the curve, with close points only where the image shows it. */
void projector_arc(Projector *projector, const Disc *disc, double from_rad, double to_rad);

/* Adds the curve to the path as a polygon, and empties the curve. */
void projector_project(Projector *projector);

/* Adds a whole disc to the path, as a polygon of the same area that has corners exactly at v and
 * -v. The radius is disc_radius_px's, and finite. */
void projector_disc(Projector *projector, const Disc *disc, double radius_px);

/* Adds a whole disc of any size to the path. */
void projector_ring(Projector *projector, const Disc *disc);

/* Clips the path to the window, and returns it. It lasts until the projector's next use. */
Loop projector_finish(Projector *projector);

/* Shortens a segment to what lies within a margin of the image; false when nothing does. */
bool segment_clip(const Camera *camera, double margin_px, Vec3 *from_view, Vec3 *to_view);

#endif
