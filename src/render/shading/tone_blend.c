#include "render/shading/tone_blend.h"

#include <stdlib.h>

/* On a crease a tone reaches this far past the holes, and past the outline, of the one below. */
static const double CREASE_LAP_PX = 0.7;
static const double RIM_LAP_PX = 0.5;

/* Rows are this many times the root of the reach apart, in pixels, which keeps a contour that
 * bends within the reach as smooth at any size. */
static const double ROW_SPACING = 1.6;
static const double LEAST_ROW_PX = 4;

/* Nodes are as close as the corners of a circle of this share of the radius, since the edge of a
 * tone is fainter than an outline. */
static const double NODE_RADIUS_SHARE = 0.7;

/* How far a brightness may stray from between those on either side. */
static const double LEAST_DOUBT = 0.04;

enum {
    MOST_ROW_NODES = 65,
    MOST_EDGE_ROWS = 64
};

/* The outline with more corners, moved in by the rim, which thins away towards a crease. */
static void trace_rim(ToneBlender *blender, Loop outline, double rim) {
    const double row_px = greater(ROW_SPACING * sqrt(blender->near.least_reach_px), LEAST_ROW_PX);
    blender->rim.count = 0;
    for (size_t i = 0; i < outline.count; i++) {
        const Vec2 along = vec2_sub(outline.points[loop_next(outline, i)], outline.points[i]);
        const double length = vec2_length(along);
        const int steps =
            length > 0 ? (int)clamp(floor(length / row_px + 0.25), 1, MOST_EDGE_ROWS) : 0;
        for (int step = 0; step < steps; step++) {
            const Vec2 point = vec2_add_scaled(outline.points[i], along, (double)step / steps);
            const Vec2 inward =
                step == 0 ? loop_inward(outline, i) : (Vec2){-along.y / length, along.x / length};
            const double share = crease_share(&blender->near, point);
            const bool laps = share > 0.5 && neighbourhood_covers(&blender->near, point);
            const double inset = mix(rim, laps ? -RIM_LAP_PX : 0, share);
            polygon2_add(&blender->rim, vec2_add_scaled(point, inward, inset));
        }
    }
}

/* Blends a sample that lies between two others. It takes the mean of theirs, unless the choice
 * could carry it over a threshold. */
static BlendSum blend_between(const ToneBlender *blender, ShadingNode *sample, BlendSum from,
                              BlendSum to) {
    if (from.weight == 0 && to.weight == 0) {
        return from;
    }
    BlendSum blend_sum = {mix(from.sum, to.sum, 0.5), mix(from.weight, to.weight, 0.5)};
    const double one = blended_brightness(sample->value, from);
    const double other = blended_brightness(sample->value, to);
    const double doubt = 0.5 * fabs(one - other) + LEAST_DOUBT;
    const double mean = mix(one, other, 0.5);
    if (fabs(mean - tone_threshold(1)) < doubt || fabs(mean - tone_threshold(2)) < doubt) {
        blend_sum = blend_sum_at(&blender->near, sample->point_px);
    }
    sample->value = blended_brightness(sample->value, blend_sum);
    return blend_sum;
}

static void blend_row(const ToneBlender *blender, ShadingNode *row, BlendSum *sums) {
    for (int i = 0; i < blender->grid.row_nodes; i += 2) {
        sums[i] = blend_sum_at(&blender->near, row[i].point_px);
        row[i].value = blended_brightness(row[i].value, sums[i]);
        if (i > 0) {
            sums[i - 1] = blend_between(blender, &row[i - 1], sums[i - 2], sums[i]);
        }
    }
}

/* The blend is what costs most, so it is found first at every second node of every second row. */
static void blend_grid(ToneBlender *blender) {
    const int nodes = blender->grid.row_nodes;
    const ptrdiff_t row_count = (ptrdiff_t)blender->grid.samples.count / nodes;
    BlendSum sums[2][MOST_ROW_NODES] = {{{0, 0}}};
    BlendSum *before = sums[0];
    BlendSum *found = sums[1];
    for (ptrdiff_t at = 0; at < row_count; at += at + 2 < row_count ? 2 : 1) {
        ShadingNode *row = blender->grid.samples.items + at * nodes;
        blend_row(blender, row, found);
        for (int i = 0; at > 0 && at % 2 == 0 && i < nodes; i++) {
            blend_between(blender, &row[i - nodes], before[i], found[i]);
        }
        BlendSum *spare = before;
        before = found;
        found = spare;
    }
}

void blend_shade(ToneBlender *blender, const PrimitiveList *primitive_list,
                 const BlendPairs *partners, int32_t index, Vec3 light_view, Tones *tones) {
    const Primitive *primitive = &primitive_list->primitives.items[index];
    const Rect rect = primitive->oriented_box.rect;
    const int nodes = circle_corners(NODE_RADIUS_SHARE * (rect.high.y - rect.low.y) / 2) / 2 + 1;
    ShadingGrid *grid = &blender->grid;
    const bool is_ready =
        neighbourhood_set(&blender->near, primitive_list, partners, index, light_view);
    trace_rim(blender, primitives_outline(primitive_list, primitive),
              rim_px(0.5 * primitive_width_px(primitive)));
    if (!is_ready || blender->rim.failed ||
        !shading_grid_lay(grid, polygon2_loop(&blender->rim), primitive->oriented_box.axis,
                          nodes < MOST_ROW_NODES ? nodes : MOST_ROW_NODES)) {
        tones->patches[1].failed = true;
        return;
    }
    const PrimitiveLight light = primitive_light(primitive, primitive_list->camera, light_view);
    primitive_light_nodes(primitive, &light, grid->samples.items, grid->samples.count);
    blend_grid(blender);
    for (int layer = 1; layer < tones->layer_count; layer++) {
        shading_grid_trace(grid, tone_threshold(layer), &tones->patches[layer]);
    }
}

static void measure_laps(ToneBlender *blender, const Contours *holes) {
    blender->laps.count = 0;
    for (size_t i = 0; i < holes->spans.count; i++) {
        const Loop hole = contours_loop(holes, i);
        for (size_t corner = 0; corner < hole.count; corner++) {
            const double lap = CREASE_LAP_PX * crease_share(&blender->near, hole.points[corner]);
            polygon2_add(&blender->laps,
                         lap > 0 ? vec2_scale(loop_inward(hole, corner), -lap) : (Vec2){0, 0});
        }
    }
}

void blend_narrow_holes(ToneBlender *blender, int layer, Contours *holes) {
    if (layer == 1) {
        measure_laps(blender, holes);
    }
    for (size_t i = 0; i < blender->laps.count; i++) {
        holes->points.items[i] = vec2_add(holes->points.items[i], blender->laps.items[i]);
    }
    holes->failed = holes->failed || blender->laps.failed;
}

void blender_free(ToneBlender *blender) {
    free(blender->near.neighbours.items);
    free(blender->rim.items);
    free(blender->laps.items);
    shading_grid_free(&blender->grid);
}
