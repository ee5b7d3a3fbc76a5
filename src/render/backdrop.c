#include "render/backdrop.h"

#include "render/ground/chequer.h"
#include "render/ground/flecks.h"
#include "render/ground/horizon.h"
#include "render/ground/terrain.h"
#include "render/ground/tiles.h"
#include "render/shadow/shadows.h"

#include <stdlib.h>

/* Actors take less of the haze than the ground, so that distant ones still read. */
static const double ACTOR_HAZE = 0.75;

struct Backdrop {
    Scene scene; /* shares the arrays of the real one, and has the latest frame's colours */
    TerrainLod lod;
    Terrain *terrain;
    Patches patches;
    GroundDecal decal;

    /* The sky and the ground, which are kept while the camera and the sun stay still. */
    DrawList still;
    GroundDecal still_shadows;
    bool has_still;
    Camera still_camera;
    Vec3 still_light;
};

Backdrop *backdrop_create(const Scene *scene) {
    Backdrop *backdrop = calloc(1, sizeof *backdrop);
    Terrain *terrain = terrain_create();
    if (!backdrop || !terrain) {
        free(backdrop);
        terrain_destroy(terrain);
        return NULL;
    }
    backdrop->scene = *scene;
    backdrop->terrain = terrain;
    return backdrop;
}

void backdrop_destroy(Backdrop *backdrop) {
    if (backdrop) {
        terrain_lod_free(&backdrop->lod);
        terrain_destroy(backdrop->terrain);
        patches_free(&backdrop->patches);
        ground_decal_free(&backdrop->decal);
        ground_decal_free(&backdrop->still_shadows);
        drawlist_free(&backdrop->still);
        free(backdrop);
    }
}

static bool is_same_vector(Vec3 a, Vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool is_same_camera(const Camera *a, const Camera *b) {
    return is_same_vector(a->eye, b->eye) && is_same_vector(a->ahead, b->ahead) &&
           is_same_vector(a->right, b->right) && a->focal == b->focal &&
           a->ortho_width == b->ortho_width && a->subject_distance == b->subject_distance &&
           a->width == b->width && a->height == b->height;
}

static bool draw_cells(Backdrop *backdrop, const FrameContext *context) {
    TerrainLod *lod = &backdrop->lod;
    if (!terrain_lod_lay(lod, context, &backdrop->patches.ring)) {
        return false;
    }
    if (lod->cells.count > 0 && context->ground->kind == GROUND_MESH) {
        return terrain_draw(backdrop->terrain, context, lod, &backdrop->patches);
    }
    tiles_draw(context, lod, &backdrop->patches);
    shadows_cast_walls(context, lod, &backdrop->still_shadows, &backdrop->patches.ring);
    return true;
}

static void build_still(Backdrop *backdrop, const FrameContext *context) {
    DrawList *still = &backdrop->still;
    ground_decal_clear(&backdrop->still_shadows);
    horizon_draw(context, still);
    if (context->ground->kind == GROUND_FLOOR) {
        chequer_draw(context, &backdrop->decal, &backdrop->patches, still);
    } else if (context->ground->kind != GROUND_NONE) {
        still->failed = !draw_cells(backdrop, context) || still->failed;
        patches_flush(&backdrop->patches, still);
    }
    if (context->ground->kind == GROUND_MESH) {
        flecks_draw(context, &backdrop->lod, &backdrop->patches, still);
    }
    backdrop->has_still = !still->failed;
    backdrop->still_camera = context->camera;
    backdrop->still_light = context->light;
}

static void take_color(Backdrop *backdrop, const Value *channels, Color now, Color *kept) {
    if (channels != NULL && !color_equal(now, *kept)) {
        *kept = now;
        backdrop->has_still = false;
    }
}

void backdrop_build(Backdrop *backdrop, const Pose *pose, Casters *casters, DrawList *out) {
    Scene *scene = &backdrop->scene;
    take_color(backdrop, scene->look.top_channels, pose->colors.top, &scene->background.top);
    take_color(backdrop, scene->look.bottom_channels, pose->colors.bottom,
               &scene->background.bottom);
    take_color(backdrop, scene->look.ground_channels, pose->colors.ground, &scene->ground_color);
    const FrameContext context = frame_context_of(scene, pose);
    if (!backdrop->has_still || !is_same_camera(&backdrop->still_camera, &pose->camera) ||
        !is_same_vector(backdrop->still_light, pose->light)) {
        build_still(backdrop, &context);
    }
    const DrawList *still = &backdrop->still;
    drawlist_reset(out, still->width, still->height, still->top, still->bottom);
    drawlist_append(out, still);
    ground_decal_append(&backdrop->decal, &backdrop->still_shadows);
    shadows_draw(&context, casters, &backdrop->lod, &backdrop->decal, &backdrop->patches, out);
}

const Scene *backdrop_scene(const Backdrop *backdrop) {
    return &backdrop->scene;
}

Color backdrop_hazed(const Scene *scene, const Camera *camera, Color color, Vec3 point_world) {
    Haze haze = haze_of(scene, camera);
    const double depth = camera_depth(camera, point_world);
    const double share = ACTOR_HAZE * haze.color.alpha * haze_share(&haze, depth);
    haze.color.alpha = color.alpha;
    return color_mix(color, haze.color, share);
}
