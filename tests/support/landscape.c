#include "support/landscape.h"

#include "base/elementary.h"
#include "support/pixels.h"

#include <stdlib.h>

enum {
    TILES = 9
};

static int labels[LAND_HEIGHT][LAND_WIDTH];

double landscape_hill_height(double x, double z) {
    return 0.5 * exact_sin(1.1 * x) * exact_cos(0.9 * z);
}

void landscape_make(Landscape *land, GroundKind kind, Sampler *sampler) {
    *land = (Landscape){.exists = true};
    land->scene.ground.kind = kind;
    land->opacity = 1;
    for (int i = 0; i < LAND_CASTERS; i++) {
        land->looks[i] = (ShapeLook){{0, 0, 0, 1}, 1};
    }
    land->pose = (Pose){.camera = {.focal = 0.9, .width = LAND_WIDTH, .height = LAND_HEIGHT},
                        .light = vec3_unit_or((Vec3){0.45, 0.8, 0.4}, (Vec3){0}),
                        .exists = &land->exists,
                        .shapes = land->frames,
                        .looks = land->looks,
                        .opacities = &land->opacity,
                        .points = land->no_points};
    if (kind == GROUND_MESH) {
        for (int row = 0; row <= LAND_CELLS; row++) {
            for (int column = 0; column <= LAND_CELLS; column++) {
                land->heights[row * (LAND_CELLS + 1) + column] =
                    landscape_hill_height(0.25 * column - 6, 0.25 * row - 6);
            }
        }
        land->scene.ground =
            (Ground){kind, LAND_CELLS, LAND_CELLS, -6, -6, 0.25, 0.25, land->heights, -0.5, 0.5};
    } else if (kind == GROUND_TILES) {
        for (int i = 0; i < TILES * TILES; i++) {
            land->heights[i] = 0.4 * floor(sample_between(sampler, -1, 2));
        }
        land->scene.ground =
            (Ground){kind, TILES, TILES, -4.5, -4.5, 1, 1, land->heights, -0.4, 0.4};
    }
}

void landscape_add_casters(Landscape *land, Sampler *sampler) {
    for (int i = 0; i < LAND_CASTERS; i++) {
        const SolidKind kind = (SolidKind)(i % 4);
        const Vec3 size = kind < SOLID_CAPSULE ? (Vec3){0.7, 0.5, 0.4} : (Vec3){1.2, 0.3, 0.2};
        land->shapes[i] = (Shape){.solid = {kind, size}, .color = {0, 0, 0, 1}};
        land->frames[i] = sample_rotation(sampler);
        const Vec3 at = sample_point(sampler, 2.5);
        const double height = ground_height(&land->scene.ground, at.x, at.z) + (i < 4 ? 0 : 1.2);
        land->frames[i].origin = (Vec3){at.x, height, at.z};
    }
    land->scene.shapes.items = land->shapes;
    land->scene.shapes.count = LAND_CASTERS;
}

void landscape_place_camera(Landscape *land, Sampler *sampler, int turn, double low, double high) {
    Vec3 eye = sample_point(sampler, 8);
    eye.y = sample_between(sampler, low, high);
    land->pose.camera.ortho_width = turn % 4 == 3 ? 9 : 0;
    camera_aim(&land->pose.camera, turn % 4 == 3 ? vec3_scale(eye, 20) : eye, (Vec3){0, 0, 0});
}

void landscape_build_with(Backdrop *backdrop, const Landscape *land, DrawList *list) {
    Casters casters = {0};
    casters_set(&casters, &land->scene, &land->pose, &(MeshInstances){0});
    backdrop_build(backdrop, &land->pose, &casters, list);
    casters_free(&casters);
}

void landscape_build(const Landscape *land, DrawList *list) {
    Backdrop *backdrop = backdrop_create(&land->scene);
    assert_non_null(backdrop);
    landscape_build_with(backdrop, land, list);
    assert_false(list->failed);
    backdrop_destroy(backdrop);
}

void landscape_paint(const Landscape *land, LandPixels out) {
    DrawList list = {0};
    RgbaImage image = {0};
    Diagnostics diags = {0};
    landscape_build(land, &list);
    assert_true(picture_pixels(&list, &image, &diags));
    for (size_t i = 0; i < (size_t)LAND_WIDTH * LAND_HEIGHT; i++) {
        const uint8_t *rgba = image.pixels + 4 * i;
        out[i / LAND_WIDTH][i % LAND_WIDTH] =
            (uint32_t)rgba[3] << 24 | (uint32_t)rgba[0] << 16 | (uint32_t)rgba[1] << 8 | rgba[2];
    }
    free(image.pixels);
    drawlist_free(&list);
}

bool landscape_ground_at(const Landscape *land, int column, int row, Vec3 *point) {
    const Ray ray = camera_ray(&land->pose.camera, (Vec2){column + 0.5, row + 0.5});
    double distance = 0;
    const bool is_hit = ground_ray(&land->scene.ground, ray, CAMERA_NEAR_M, HUGE_VAL, &distance);
    *point = vec3_add_scaled(ray.origin, ray.direction, distance);
    return is_hit;
}

/* Whether a pixel and its neighbours all have about one label. */
static bool is_well_inside(int column, int row, int slack) {
    for (int i = 0; i < 9; i++) {
        const int label = labels[row + i / 3 - 1][column + i % 3 - 1];
        if (label == LAND_UNSURE || abs(label - labels[row][column]) > slack) {
            return false;
        }
    }
    return true;
}

double share_mislabelled(PixelLabel expected, PixelLabel painted, int slack) {
    for (int i = 0; i < LAND_WIDTH * LAND_HEIGHT; i++) {
        labels[i / LAND_WIDTH][i % LAND_WIDTH] = expected(i % LAND_WIDTH, i / LAND_WIDTH);
    }
    int wrong = 0;
    int counted = 0;
    for (int row = 1; row < LAND_HEIGHT - 1; row++) {
        for (int column = 1; column < LAND_WIDTH - 1; column++) {
            if (is_well_inside(column, row, slack)) {
                counted++;
                wrong += abs(painted(column, row) - labels[row][column]) > slack;
            }
        }
    }
    assert_true(counted > 500);
    return (double)wrong / counted;
}

int greatest_change(LandPixels first, LandPixels second) {
    int most = 0;
    for (int row = 0; row < LAND_HEIGHT; row++) {
        for (int column = 0; column < LAND_WIDTH; column++) {
            const int change =
                abs(pixel_green(first[row][column]) - pixel_green(second[row][column]));
            most = change > most ? change : most;
        }
    }
    return most;
}
