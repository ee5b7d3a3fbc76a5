#include "render/raster/mesh_layer.h"

#include "render/raster/patch_tracer.h"
#include "render/raster/tile_occlusion.h"
#include "render/raster/tile_tones.h"

#include <stdlib.h>
#include <string.h>

/* Paths are traced from pixels that are up to WIDEST_APRON times finer, but no more than these. */
static const double MOST_TRACED_PIXELS = 8e6;

/* What one tile adds to one body before one turn. */
typedef struct {
    int32_t turn;
    uint32_t body;
    PixelBox box;
    size_t first; /* of the layer's pixels */
} LayerPiece;

struct MeshLayer {
    RasterTile opaque, translucent;
    SampleMask seen[TILE_PIXELS], chosen[TILE_PIXELS];
    ScreenMesh screen;
    TileOcclusion occlusion;
    TileTones tones;
    ARRAY(LayerPiece) pieces;
    size_t painted;
    ARRAY(uint32_t) pixels;
    bool as_paths;
    PatchTracer tracer;
    bool failed;
};

void mesh_layer_destroy(MeshLayer *layer) {
    if (layer != NULL) {
        screen_mesh_free(&layer->screen);
        tile_occlusion_free(&layer->occlusion);
        tile_tones_free(&layer->tones);
        free(layer->pieces.items);
        free(layer->pixels.items);
        patch_tracer_free(&layer->tracer);
        free(layer);
    }
}

static void add_piece(MeshLayer *layer, const RasterTile *tile, LayerPiece piece,
                      const SampleMask *samples) {
    const PixelBox box = piece.box;
    if (pixel_box_is_empty(box)) {
        return;
    }
    piece.first = layer->pixels.count;
    const size_t area = (size_t)(box.right - box.left) * (size_t)(box.bottom - box.top);
    if (!ARRAY_RESERVE(&layer->pixels, piece.first + area) || !ARRAY_PUSH(&layer->pieces, piece)) {
        layer->failed = true;
        return;
    }
    tile_tones_paint(&layer->tones, tile, box, samples, layer->pixels.items + piece.first);
    layer->pixels.count += area;
}

/* Takes the samples behind a solid out of those seen. A pixel that has any is chosen whole, so that
 * it leaves no seam with what is painted later. */
static PixelBox take_behind(MeshLayer *layer, const RasterTile *tile, const Primitive *primitive) {
    const PixelBox box = tile_behind_primitive(&layer->occlusion, tile, primitive, layer->seen);
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const int i = tile_index(tile->outer, x, y);
            const SampleMask behind = layer->occlusion.masks[i];
            layer->chosen[i] = behind != 0 ? layer->seen[i] : 0;
            layer->seen[i] &= (SampleMask)~behind;
        }
    }
    return box;
}

static const Primitive *listed_primitive(const MeshLayer *layer, CellItems solids, size_t i) {
    return layer->occlusion.listed.items[solids.items[i]].primitive;
}

/* A fading actor's solids hide its own meshes, as they hide each other. */
static bool hides(const Primitive *primitive, const MeshInstance *instance) {
    return primitive_is_opaque(primitive) &&
           (primitive->opacity >= 1 || primitive->body == instance->shape->actor);
}

/* `instance` is one of the body's. */
static void shade_body(MeshLayer *layer, const RasterTile *tile, const MeshInstance *instance,
                       CellItems solids) {
    const uint32_t body = instance->body;
    tile_hide_by_ground(&layer->occlusion, tile, layer->seen);
    for (size_t i = 0; i < solids.count; i++) {
        if (hides(listed_primitive(layer, solids, i), instance)) {
            take_behind(layer, tile, listed_primitive(layer, solids, i));
        }
    }
    tile_tones_find(&layer->tones, tile);
    if (layer->tones.failed) {
        return;
    }
    for (size_t i = 0; i < solids.count; i++) {
        const Primitive *primitive = listed_primitive(layer, solids, i);
        if (!hides(primitive, instance)) {
            const LayerPiece piece = {.turn = layer->occlusion.listed.items[solids.items[i]].turn,
                                      .body = body,
                                      .box = take_behind(layer, tile, primitive)};
            add_piece(layer, tile, piece, layer->chosen);
        }
    }
    add_piece(layer, tile, (LayerPiece){.turn = INT32_MAX, .body = body, .box = tile->inner},
              layer->seen);
}

static const MeshInstance *instance_of(const ScreenMesh *screen, uint32_t triangle) {
    return &screen->instances->list.items[screen->triangles.items[triangle].instance];
}

/* The triangles from the first on that belong to its body. */
static CellItems first_body(const ScreenMesh *screen, CellItems triangles) {
    const uint32_t body = instance_of(screen, triangles.items[0])->body;
    while (instance_of(screen, triangles.items[triangles.count - 1])->body != body) {
        triangles.count--;
    }
    return triangles;
}

static void draw_tile(MeshLayer *layer, int column, int row) {
    const ScreenMesh *screen = &layer->screen;
    const SamplePattern *pattern = layer->as_paths ? &CENTRED_SAMPLES : &SPREAD_SAMPLES;
    bool has_opaque = false;
    for (CellItems left = cell_bins_at(&screen->bins, column, row); left.count > 0;) {
        const CellItems triangles = first_body(screen, left);
        const MeshInstance *instance = instance_of(screen, triangles.items[0]);
        const bool is_opaque = isinf(instance->body_depth);
        RasterTile *tile = is_opaque ? &layer->opaque : &layer->translucent;
        left = (CellItems){left.items + triangles.count, left.count - triangles.count};
        if (!tile_draw(tile, screen, pattern, triangles, screen_tile_box(screen, column, row))) {
            continue;
        }
        memcpy(layer->seen, tile->covered, sizeof layer->seen);
        if (has_opaque) {
            tile_hide_by_tile(tile, &layer->opaque, layer->seen);
        }
        has_opaque = has_opaque || is_opaque;
        shade_body(layer, tile, instance, tile_occlusion_list(&layer->occlusion, column, row));
    }
}

static int compare_pieces(const void *a, const void *b) {
    const LayerPiece *first = a;
    const LayerPiece *second = b;
    if (first->turn != second->turn) {
        return first->turn < second->turn ? -1 : 1;
    }
    if (first->body != second->body) {
        return first->body < second->body ? -1 : 1;
    }
    return (first->first > second->first) - (first->first < second->first);
}

static bool project(MeshLayer *layer, const MeshFrame *frame) {
    const double outline_px = frame->scene->look.outline_px;
    Camera camera = frame->pose->camera;
    if (!screen_mesh_set(&layer->screen, frame->instances, &camera, 1, outline_px)) {
        return false;
    }
    const PixelBox reach = layer->screen.reach;
    if (!frame->as_paths || pixel_box_is_empty(reach)) {
        return true;
    }
    const double area = (double)(reach.right - reach.left) * (reach.bottom - reach.top);
    const int scale = (int)clamp(sqrt(MOST_TRACED_PIXELS / area), 1, WIDEST_APRON);
    camera.width *= scale;
    camera.height *= scale;
    return screen_mesh_set(&layer->screen, frame->instances, &camera, scale, scale * outline_px);
}

static bool draw_tiles(MeshLayer *layer, const MeshFrame *frame) {
    if (!project(layer, frame)) {
        return false;
    }
    if (pixel_box_is_empty(layer->screen.reach)) {
        return true;
    }
    if (!tile_occlusion_start(&layer->occlusion, frame->primitives, frame->order, &layer->screen) ||
        !tile_tones_start(&layer->tones, frame->scene, frame->pose, frame->instances,
                          frame->casters)) {
        return false;
    }
    const CellRange tiles = screen_tiles_of(layer->screen.reach);
    for (int row = tiles.top; row <= tiles.bottom; row++) {
        for (int column = tiles.left; column <= tiles.right; column++) {
            draw_tile(layer, column, row);
        }
    }
    if (layer->pieces.count > 1) {
        qsort(layer->pieces.items, layer->pieces.count, sizeof(LayerPiece), compare_pieces);
    }
    return !layer->failed && !layer->tones.failed && !layer->occlusion.outline.failed;
}

bool mesh_layer_draw(MeshLayer **layer, const MeshFrame *frame) {
    if (*layer == NULL) {
        if (frame->instances->list.count == 0) {
            return true;
        }
        *layer = aligned_alloc(_Alignof(MeshLayer), sizeof **layer);
        if (*layer == NULL) {
            return false;
        }
        memset(*layer, 0, sizeof **layer);
    }
    (*layer)->pieces.count = 0;
    (*layer)->pixels.count = 0;
    (*layer)->painted = 0;
    (*layer)->as_paths = frame->as_paths;
    return draw_tiles(*layer, frame);
}

static void paint_pixels(const MeshLayer *layer, const LayerPiece *piece, DrawList *out) {
    const PixelBox box = piece->box;
    const int width = box.right - box.left;
    const int height = box.bottom - box.top;
    uint32_t *pixels = drawlist_pixels(out, box.left, box.top, width, height);
    if (pixels != NULL) {
        memcpy(pixels, layer->pixels.items + piece->first,
               (size_t)width * (size_t)height * sizeof *pixels);
    }
}

/* The pieces of one body and turn are traced together, so that a patch runs on over the tiles. */
static void paint_paths(MeshLayer *layer, DrawList *out) {
    const LayerPiece *pieces = layer->pieces.items + layer->painted;
    size_t count = 0;
    PixelBox whole = NO_PIXELS;
    while (layer->painted + count < layer->pieces.count && pieces[count].turn == pieces->turn &&
           pieces[count].body == pieces->body) {
        whole = pixel_box_around(whole, pieces[count++].box);
    }
    layer->painted += count;
    if (!patch_tracer_start(&layer->tracer, whole, layer->screen.apron)) {
        out->failed = true;
        return;
    }
    for (size_t i = 0; i < count; i++) {
        patch_tracer_add(&layer->tracer, pieces[i].box, layer->pixels.items + pieces[i].first);
    }
    patch_tracer_finish(&layer->tracer, out);
}

void mesh_layer_paint(MeshLayer *layer, int32_t turn, DrawList *out) {
    while (layer != NULL && layer->painted < layer->pieces.count &&
           layer->pieces.items[layer->painted].turn <= turn) {
        if (layer->as_paths) {
            paint_paths(layer, out);
        } else {
            paint_pixels(layer, &layer->pieces.items[layer->painted++], out);
        }
    }
}
