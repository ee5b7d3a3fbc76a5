/* A small ground with a camera over it, whose backdrop is painted and held to a ray cast. */
#ifndef KINRENDER_TESTS_SUPPORT_LANDSCAPE_H
#define KINRENDER_TESTS_SUPPORT_LANDSCAPE_H

#include "render/backdrop.h"
#include "support/sampling.h"

enum {
    LAND_WIDTH = 240,
    LAND_HEIGHT = 136,
    LAND_CELLS = 48,
    LAND_CASTERS = 8,
    LAND_UNSURE = -1 /* the label of a pixel that a test does not judge */
};

/* Straight alpha, red, green and blue, from the high byte down. */
typedef uint32_t LandPixels[LAND_HEIGHT][LAND_WIDTH];

typedef struct {
    Scene scene;
    Pose pose;
    bool exists;
    double opacity;
    ShapeLook looks[LAND_CASTERS];
    double heights[(LAND_CELLS + 1) * (LAND_CELLS + 1)];
    Shape shapes[LAND_CASTERS];
    Affine frames[LAND_CASTERS];
    Vec3 no_points[1];
} Landscape;

/* A mesh is hills 12 m wide. Tiles are 9 m wide, at three heights 0.4 m apart, which the sampler
 * chooses. The background is transparent. */
void landscape_make(Landscape *land, GroundKind kind, Sampler *sampler);

double landscape_hill_height(double x, double z);

/* Some float, and some are partly buried. */
void landscape_add_casters(Landscape *land, Sampler *sampler);

/* Looks at the origin from between two heights. Every fourth turn is a parallel view. */
void landscape_place_camera(Landscape *land, Sampler *sampler, int turn, double low, double high);

void landscape_build(const Landscape *land, DrawList *list);
void landscape_build_with(Backdrop *backdrop, const Landscape *land, DrawList *list);
void landscape_paint(const Landscape *land, LandPixels out);

/* Where the ray through a pixel meets the ground. */
bool landscape_ground_at(const Landscape *land, int column, int row, Vec3 *point);

typedef int (*PixelLabel)(int column, int row);

/* The share of the pixels well inside an area of about one label that were painted as another. */
double share_mislabelled(PixelLabel expected, PixelLabel painted, int slack);

static inline int pixel_green(uint32_t pixel) {
    return (int)(pixel >> 8 & 255);
}

/* The greatest difference in green between two pictures. */
int greatest_change(LandPixels first, LandPixels second);

#endif
