#include "render/ground/patches.h"

#include <stdlib.h>

/* A hard fill strays at most half a pixel from its true edge. */
static const double RIBBON_HALF_WIDTH_PX = 0.55;

void patches_add(Patches *patches, PatchStyle style) {
    const RingPoints *ring = &patches->ring.points;
    if (ring->count < 3) {
        return;
    }
    const size_t total = patches->points.count + ring->count;
    const Patch patch = {style, {(int32_t)patches->points.count, (int32_t)ring->count}};
    if (total > INT32_MAX || !ARRAY_RESERVE(&patches->points, total) ||
        !ARRAY_PUSH(&patches->list, patch)) {
        patches->failed = true;
        return;
    }
    for (size_t i = 0; i < ring->count; i++) {
        patches->points.items[patches->points.count++] = (Vec2){ring->items[i].x, ring->items[i].y};
    }
}

void patches_add_world(Patches *patches, const FrameContext *context, PatchStyle style) {
    frame_context_flatten(context, &patches->ring);
    patches_add(patches, style);
}

void patches_add_edge(Patches *patches, const FrameContext *context, PatchStyle style,
                      Vec3 from_world, Vec3 to_world) {
    Polygon3 *ring = &patches->ring;
    polygon3_set(ring, (Vec3[]){from_world, to_world}, 2);
    frame_context_flatten(context, ring);
    if (ring->points.count < 2) {
        return;
    }
    /* Cutting a two-point ring repeats the cut end, so the other end is the furthest point. */
    const Vec2 from = {ring->points.items[0].x, ring->points.items[0].y};
    Vec2 to = from;
    for (size_t i = 1; i < ring->points.count; i++) {
        const Vec2 point = {ring->points.items[i].x, ring->points.items[i].y};
        to = vec2_distance(from, point) > vec2_distance(from, to) ? point : to;
    }
    const Vec2 along =
        vec2_scale(vec2_unit_or(vec2_sub(to, from), (Vec2){1, 0}), RIBBON_HALF_WIDTH_PX);
    const Vec3 corners[] = {{from.x + along.y, from.y - along.x, 0},
                            {to.x + along.y, to.y - along.x, 0},
                            {to.x - along.y, to.y + along.x, 0},
                            {from.x - along.y, from.y + along.x, 0}};
    polygon3_set(ring, corners, COUNT_OF(corners));
    patches_add(patches, style);
}

static int compare_patches(const void *first, const void *second) {
    const Patch *a = first;
    const Patch *b = second;
    if (a->style.order != b->style.order) {
        return a->style.order < b->style.order ? -1 : 1;
    }
    return (a->points.first > b->points.first) - (a->points.first < b->points.first);
}

void patches_flush(Patches *patches, DrawList *out) {
    const Patch *list = patches->list.items;
    if (patches->list.count > 1) {
        qsort(patches->list.items, patches->list.count, sizeof *list, compare_patches);
    }
    for (size_t i = 0; i < patches->list.count; i++) {
        const PatchStyle style = list[i].style;
        if (i == 0 || style.order != list[i - 1].style.order) {
            drawlist_begin(out, (DrawStyle){.mode = DRAW_NONZERO,
                                            .color = style.color,
                                            .hard_edges = style.hard_edges,
                                            .is_faint = style.is_faint});
        }
        drawlist_contour(out, patches->points.items + list[i].points.first,
                         (size_t)list[i].points.count);
    }
    out->failed = out->failed || patches->failed || patches->ring.failed;
    patches->list.count = 0;
    patches->points.count = 0;
}

void patches_free(Patches *patches) {
    free(patches->list.items);
    free(patches->points.items);
    polygon3_free(&patches->ring);
    *patches = (Patches){0};
}
