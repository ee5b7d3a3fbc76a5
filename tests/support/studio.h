/* A scene and a pose put together by hand, drawn to pixels and cast with rays. */
#ifndef KINRENDER_TESTS_SUPPORT_STUDIO_H
#define KINRENDER_TESTS_SUPPORT_STUDIO_H

#include "image/image.h"
#include "render/view.h"

/* It has one actor, flat shading, a white background and no ground until a test says otherwise. */
typedef struct {
    Scene scene;
    Pose pose;
    bool exists;
    double opacity;
    ARRAY(ShapeLook) looks;
    ARRAY(Affine) frames;
    ARRAY(Vec3) points;
    DrawList list;
    RgbaImage image;
} Studio;

/* The camera starts at (0, 0, 5), with a focal length of 1. */
Studio *studio_create(int width, int height);
void studio_destroy(Studio *studio);

/* The shape that is returned can be changed until the next is added. */
Shape *studio_add(Studio *studio, Solid solid, Affine frame, Color color);
Shape *studio_add_points(Studio *studio, SolidKind kind, const Vec3 *points, size_t count,
                         Color color);

/* A frame at one point whose x points at another. */
Affine frame_towards(Vec3 from, Vec3 to);

/* One of 124 colours, far from each other, from white and from black. */
Color distinct_color(size_t index);

/* Fills the list and the image, and checks that cairo is given only numbers that it can draw. */
void studio_draw(Studio *studio);

Color studio_pixel(const Studio *studio, int x, int y);

/* The greatest difference in any channel, in levels of 255. */
double color_distance(Color a, Color b);

/* How many pixels' worth of the white background's red is covered by black. */
double studio_ink(const Studio *studio);

typedef struct {
    int counted; /* pixels whose ray meets a shape */
    int wrong;   /* pixels well inside a shape or the background that have another colour */
} Agreement;

/* Draws, and compares with a ray cast. Under toon shading a shape may have any tone of its colour.
 */
Agreement studio_compare_with_rays(Studio *studio);

#endif
