/* The triangles of all meshes in the image: projected, culled, clipped and listed tile by tile. */
#ifndef KINRENDER_RENDER_RASTER_SCREEN_MESH_H
#define KINRENDER_RENDER_RASTER_SCREEN_MESH_H

#include "draw/polygon2.h"
#include "draw/polygon3.h"
#include "render/raster/cell_bins.h"
#include "render/raster/mesh_instances.h"

enum {
    SUBPIXEL_BITS = 6,
    SUBPIXELS = 1 << SUBPIXEL_BITS,
    TILE_WIDTH = 64,
    TILE_HEIGHT = 32,
    WIDEST_APRON = 3,
    WIDEST_OUTLINE_PX = 1024
};

/* Whole pixels; `right` and `bottom` are just past the last. */
typedef struct {
    int left, top, right, bottom;
} PixelBox;

/* Nearness stands in for depth, since it is linear across a triangle in the image. It is above 0:
 * the inverse of the depth, or in a parallel view the way from there to beyond all meshes. */
typedef struct {
    int32_t x, y; /* in subpixels */
    float nearness;
} ScreenVertex;

typedef struct {
    uint32_t corners[3]; /* of the vertices, in the order that gives a positive area */
    uint32_t instance;
    uint16_t left, top, right, bottom; /* its pixels near the image, from the apron's corner */
    uint32_t source : 29;              /* the instance's triangle that it is, or is a piece of */
    uint32_t is_back : 1;              /* it shows the side that its normals point away from */
    /* it is part of a wire or of the band round an actor, and has no source */
    uint32_t is_outline : 1;
    uint32_t has_holes : 1; /* where its texture is clear */
} ScreenTriangle;

/* Zeroed, it is empty. */
typedef struct {
    const MeshInstances *instances;
    Camera camera;
    double m_per_px; /* at a depth of 1 */
    double beyond_m; /* the depth at which nearness is 0 in a parallel view */
    int apron;       /* how many pixels round a tile are drawn with it */
    int columns, rows;
    bool is_wide;   /* its tiles use wide vectors */
    PixelBox reach; /* holds all the triangles, as far as they are in the image */
    ARRAY(ScreenVertex) vertices;
    ARRAY(ScreenTriangle) triangles; /* body by body, each with its outlines last */
    ARRAY(uint32_t) shifts;          /* from each instance's vertices to these; it may wrap round */
    CellBins bins;
    Polygon3 clipped;
} ScreenMesh;

/* The camera is the instances', with any size of image. False when memory runs out. */
bool screen_mesh_set(ScreenMesh *screen, const MeshInstances *instances, const Camera *camera,
                     int apron, double outline_px);

void screen_mesh_free(ScreenMesh *screen);

static inline double screen_nearness(const ScreenMesh *screen, double depth) {
    return screen->camera.ortho_width > 0 ? screen->beyond_m - depth : 1 / depth;
}

static inline double screen_depth(const ScreenMesh *screen, double nearness) {
    return screen_nearness(screen, nearness);
}

static inline int least_of(int a, int b) {
    return a < b ? a : b;
}

static inline int most_of(int a, int b) {
    return a > b ? a : b;
}

static inline PixelBox pixel_box_common(PixelBox a, PixelBox b) {
    return (PixelBox){most_of(a.left, b.left), most_of(a.top, b.top), least_of(a.right, b.right),
                      least_of(a.bottom, b.bottom)};
}

static inline PixelBox pixel_box_around(PixelBox a, PixelBox b) {
    return (PixelBox){least_of(a.left, b.left), least_of(a.top, b.top), most_of(a.right, b.right),
                      most_of(a.bottom, b.bottom)};
}

static inline PixelBox pixel_box_grown(PixelBox box, int margin) {
    return (PixelBox){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

static inline bool pixel_box_is_empty(PixelBox box) {
    return box.left >= box.right || box.top >= box.bottom;
}

/* Any box round this one is that box. */
#define NO_PIXELS ((PixelBox){INT32_MAX / 2, INT32_MAX / 2, INT32_MIN / 2, INT32_MIN / 2})

/* The pixels that a rectangle near the image touches. */
static inline PixelBox pixel_box_of(Rect rect) {
    return (PixelBox){(int)floor(rect.low.x), (int)floor(rect.low.y), (int)floor(rect.high.x) + 1,
                      (int)floor(rect.high.y) + 1};
}

static inline PixelBox screen_image_box(const ScreenMesh *screen) {
    return (PixelBox){0, 0, screen->camera.width, screen->camera.height};
}

static inline PixelBox screen_tile_box(const ScreenMesh *screen, int column, int row) {
    const PixelBox tile = {column * TILE_WIDTH, row * TILE_HEIGHT, (column + 1) * TILE_WIDTH,
                           (row + 1) * TILE_HEIGHT};
    return pixel_box_common(tile, screen_image_box(screen));
}

/* The tiles of a box that lies in the image. */
static inline CellRange screen_tiles_of(PixelBox box) {
    return (CellRange){(uint16_t)(box.left / TILE_WIDTH), (uint16_t)(box.top / TILE_HEIGHT),
                       (uint16_t)((box.right - 1) / TILE_WIDTH),
                       (uint16_t)((box.bottom - 1) / TILE_HEIGHT)};
}

static inline PixelBox screen_triangle_box(const ScreenTriangle *triangle) {
    return (PixelBox){triangle->left - WIDEST_APRON, triangle->top - WIDEST_APRON,
                      triangle->right - WIDEST_APRON, triangle->bottom - WIDEST_APRON};
}

/* Twice the area, in square subpixels. */
static inline int64_t screen_area(ScreenVertex a, ScreenVertex b, ScreenVertex c) {
    return (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(b.y - a.y) * (c.x - a.x);
}

#endif
