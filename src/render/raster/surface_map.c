#include "render/raster/surface_map.h"

#include "render/outline/primitives.h"
#include "render/raster/seen_meshes.h"
#include "render/raster/tile.h"

#include <stdlib.h>
#include <string.h>

/* Depths are written in millimetres. */
static const double MOST_ERROR_M = 0.001;

/* What lies on the ground is seen: it has to be this share of its depth behind to be hidden. */
static const double GROUND_TIE_SHARE = 1e-4;

struct SurfacePass {
    RasterTile tile;
    const Scene *scene;
    SurfaceMap map;
    PrimitiveList primitives;
    SeenMeshes meshes;
};

SurfacePass *surface_pass_create(const Scene *scene) {
    SurfacePass *pass = aligned_alloc(_Alignof(SurfacePass), sizeof *pass);
    if (pass == NULL) {
        return NULL;
    }
    memset(pass, 0, sizeof *pass);
    const size_t area = (size_t)scene->width * (size_t)scene->height;
    pass->scene = scene;
    pass->map = (SurfaceMap){scene->width, scene->height, malloc(area * sizeof *pass->map.actors),
                             malloc(area * sizeof *pass->map.depths)};
    if (pass->map.actors == NULL || pass->map.depths == NULL) {
        surface_pass_destroy(pass);
        return NULL;
    }
    return pass;
}

void surface_pass_destroy(SurfacePass *pass) {
    if (pass != NULL) {
        free(pass->map.actors);
        free(pass->map.depths);
        primitives_free(&pass->primitives);
        seen_meshes_free(&pass->meshes);
        free(pass);
    }
}

static size_t map_index(const SurfaceMap *map, int x, int y) {
    return (size_t)y * (size_t)map->width + (size_t)x;
}

/* Of two that are level, the later is seen. */
static void offer(SurfaceMap *map, size_t index, double depth, int32_t actor) {
    if ((float)depth <= map->depths[index]) {
        map->depths[index] = (float)depth;
        map->actors[index] = actor;
    }
}

static bool primitive_covers(const PrimitiveList *list, const Primitive *primitive, Vec2 point_px) {
    if (primitive->drawing->is_flat) {
        return loop_holds(primitives_outline(list, primitive), point_px);
    }
    if (!rect_has(rect_grown(primitive->oriented_box.rect, 1),
                  to_oriented_box(&primitive->oriented_box, point_px))) {
        return false;
    }
    const Solid *solid = &primitive->solid.solid;
    const RaySpan inside =
        solid_geometry(solid->kind)->local_ray(solid, primitive_ray(primitive, point_px));
    return inside.enter <= inside.leave && inside.leave >= CAMERA_NEAR_M;
}

static void add_primitive(SurfacePass *pass, const Primitive *primitive) {
    SurfaceMap *map = &pass->map;
    const PixelBox box = pixel_box_common(pixel_box_grown(pixel_box_of(primitive->bounds), 1),
                                          (PixelBox){0, 0, map->width, map->height});
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const size_t index = map_index(map, x, y);
            const Vec2 centre = {x + 0.5, y + 0.5};
            if ((float)primitive->nearest <= map->depths[index] &&
                primitive_covers(&pass->primitives, primitive, centre)) {
                offer(map, index, primitive_depth(primitive, centre), primitive->shape->actor);
            }
        }
    }
}

static void add_tile(SurfacePass *pass, int column, int row) {
    const ScreenMesh *screen = &pass->meshes.screen;
    RasterTile *tile = &pass->tile;
    if (!tile_draw(tile, screen, &CENTRED_SAMPLES, cell_bins_at(&screen->bins, column, row),
                   screen_tile_box(screen, column, row))) {
        return;
    }
    for (int y = tile->inner.top; y < tile->inner.bottom; y++) {
        for (int x = tile->inner.left; x < tile->inner.right; x++) {
            const TilePixel *pixel = &tile->pixels[tile_index(tile->outer, x, y)];
            if (pixel->ids[0] != 0) {
                const uint32_t instance = tile_triangle(tile, pixel->ids[0])->instance;
                offer(&pass->map, map_index(&pass->map, x, y),
                      screen_depth(screen, pixel->nearness[0]),
                      screen->instances->list.items[instance].shape->actor);
            }
        }
    }
}

static void add_ground(SurfaceMap *map, const Ground *ground, const Camera *camera,
                       double reach_m) {
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            const size_t index = map_index(map, x, y);
            const double far =
                map->actors[index] != NONE ? map->depths[index] * (1 - GROUND_TIE_SHARE) : reach_m;
            double depth = 0;
            if (far > CAMERA_NEAR_M &&
                ground_ray(ground, camera_ray(camera, (Vec2){x + 0.5, y + 0.5}), CAMERA_NEAR_M, far,
                           &depth)) {
                offer(map, index, depth, NONE);
            }
        }
    }
}

const SurfaceMap *surface_pass_run(SurfacePass *pass, const Pose *pose, double ground_reach_m) {
    const Scene *scene = pass->scene;
    SurfaceMap *map = &pass->map;
    if (!primitives_set(&pass->primitives, scene, pose) ||
        !seen_meshes_set(&pass->meshes, scene, pose, MOST_ERROR_M)) {
        return NULL;
    }
    for (size_t i = 0; i < map_index(map, 0, map->height); i++) {
        map->actors[i] = NONE;
        map->depths[i] = INFINITY;
    }
    for (size_t i = 0; i < pass->primitives.primitives.count; i++) {
        const Primitive *primitive = &pass->primitives.primitives.items[i];
        if (shape_is_labelled(scene, pose, (size_t)(primitive->shape - scene->shapes.items))) {
            add_primitive(pass, primitive);
        }
    }
    const ScreenMesh *screen = &pass->meshes.screen;
    for (int row = 0; pass->meshes.instances.list.count > 0 && row < screen->rows; row++) {
        for (int column = 0; column < screen->columns; column++) {
            add_tile(pass, column, row);
        }
    }
    if (scene->ground.kind != GROUND_NONE) {
        add_ground(map, &scene->ground, &pose->camera, ground_reach_m);
    }
    return map;
}
