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

static void divide_outline(ToneBlender *blender, Loop outline) {
    const double row_px = greater(ROW_SPACING * sqrt(blender->near.least_reach_px), LEAST_ROW_PX);
    blender->rim.count = 0;
    blender->inward.count = 0;
    for (size_t i = 0; i < outline.count; i++) {
        const Vec2 along = vec2_sub(outline.points[loop_next(outline, i)], outline.points[i]);
        const double length = vec2_length(along);
        const int steps =
            length > 0 ? (int)clamp(floor(length / row_px + 0.25), 1, MOST_EDGE_ROWS) : 0;
        for (int step = 0; step < steps; step++) {
            polygon2_add(&blender->rim,
                         vec2_add_scaled(outline.points[i], along, (double)step / steps));
            polygon2_add(&blender->inward, step == 0 ? loop_inward(outline, i)
                                                     : (Vec2){-along.y / length, along.x / length});
        }
    }
}

/* The outline with more corners, moved in by the rim, which thins away towards a crease. False when
 * memory runs out. */
static bool trace_rim(ToneBlender *blender, Loop outline, double rim) {
    divide_outline(blender, outline);
    if (blender->rim.failed || blender->inward.failed) {
        return false;
    }
    for (size_t first = 0; first < blender->rim.count; first += RUN_POINTS) {
        PointRun run;
        double shares[RUN_POINTS];
        point_run_load(&run, blender->rim.items + first, blender->rim.count - first);
        crease_shares_at(&blender->near, &run, shares);
        for (size_t i = 0; i < run.count; i++) {
            Vec2 *point = &blender->rim.items[first + i];
            const bool laps = shares[i] > 0.5 && neighbourhood_covers(&blender->near, *point);
            const double inset = mix(rim, laps ? -RIM_LAP_PX : 0, shares[i]);
            *point = vec2_add_scaled(*point, blender->inward.items[first + i], inset);
        }
    }
    return true;
}

static void blend_wanted(ToneBlender *blender) {
    ShadingNode *samples = blender->grid.samples.items;
    for (size_t first = 0; first < blender->wanted.count; first += RUN_POINTS) {
        const size_t *wanted = blender->wanted.items + first;
        Vec2 points[RUN_POINTS];
        const size_t count = run_length(first, blender->wanted.count);
        for (size_t i = 0; i < count; i++) {
            points[i] = samples[wanted[i]].point_px;
        }
        PointRun run;
        BlendSum sums[RUN_POINTS];
        point_run_load(&run, points, count);
        blend_sums_at(&blender->near, &run, sums);
        for (size_t i = 0; i < count; i++) {
            blender->sums.items[wanted[i]] = sums[i];
            samples[wanted[i]].value = blended_brightness(samples[wanted[i]].value, sums[i]);
        }
    }
    blender->wanted.count = 0;
}

/* Blends a sample that lies between the two that are `apart` from it. It takes the mean of theirs,
 * unless the choice could carry it over a threshold; then it is wanted. */
static inline void blend_between(ToneBlender *blender, size_t at, size_t apart) {
    ShadingNode *sample = &blender->grid.samples.items[at];
    BlendSum *sums = blender->sums.items;
    const BlendSum from = sums[at - apart];
    const BlendSum to = sums[at + apart];
    sums[at] = (BlendSum){mix(from.sum, to.sum, 0.5), mix(from.weight, to.weight, 0.5)};
    if (from.weight == 0 && to.weight == 0) {
        return;
    }
    const double one = blended_brightness(sample->value, from);
    const double other = blended_brightness(sample->value, to);
    const double doubt = 0.5 * fabs(one - other) + LEAST_DOUBT;
    const double mean = mix(one, other, 0.5);
    if (lesser(fabs(mean - tone_threshold(1)), fabs(mean - tone_threshold(2))) < doubt) {
        blender->wanted.items[blender->wanted.count++] = at;
    } else {
        sample->value = blended_brightness(sample->value, sums[at]);
    }
}

/* Every second row, and the last. */
static size_t next_full_row(size_t row, size_t row_count) {
    return row + (row + 2 < row_count ? 2 : 1);
}

/* The blend is what costs most, so it is found first at every second node of every second row.
 * False when memory runs out. */
static bool blend_grid(ToneBlender *blender) {
    const size_t count = blender->grid.samples.count;
    const size_t nodes = (size_t)blender->grid.row_nodes;
    const size_t rows = count / nodes;
    if (!ARRAY_RESERVE(&blender->sums, count) || !ARRAY_RESERVE(&blender->wanted, count)) {
        return false;
    }
    for (size_t row = 0; row < rows; row = next_full_row(row, rows)) {
        for (size_t i = 0; i < nodes; i += 2) {
            blender->wanted.items[blender->wanted.count++] = row * nodes + i;
        }
    }
    blend_wanted(blender);
    for (size_t row = 0; row < rows; row = next_full_row(row, rows)) {
        for (size_t i = 1; i + 1 < nodes; i += 2) {
            blend_between(blender, row * nodes + i, 1);
        }
    }
    blend_wanted(blender);
    for (size_t row = 1; row + 1 < rows; row += 2) {
        for (size_t i = 0; i < nodes; i++) {
            blend_between(blender, row * nodes + i, nodes);
        }
    }
    blend_wanted(blender);
    return true;
}

void blend_shade(ToneBlender *blender, const PrimitiveList *primitive_list,
                 const BlendPairs *partners, int32_t index, Vec3 light_view, Tones *tones) {
    const Primitive *primitive = &primitive_list->primitives.items[index];
    const Rect rect = primitive->oriented_box.rect;
    const int nodes = circle_corners(NODE_RADIUS_SHARE * (rect.high.y - rect.low.y) / 2) / 2 + 1;
    ShadingGrid *grid = &blender->grid;
    if (!neighbourhood_set(&blender->near, primitive_list, partners, index, light_view) ||
        !trace_rim(blender, primitives_outline(primitive_list, primitive),
                   rim_px(0.5 * primitive_width_px(primitive))) ||
        !shading_grid_lay(grid, polygon2_loop(&blender->rim), primitive->oriented_box.axis,
                          nodes < MOST_ROW_NODES ? nodes : MOST_ROW_NODES)) {
        tones->patches[1].failed = true;
        return;
    }
    const PrimitiveLight light = primitive_light(primitive, primitive_list->camera, light_view);
    primitive_light_nodes(primitive, &light, grid->samples.items, grid->samples.count);
    if (!blend_grid(blender)) {
        tones->patches[1].failed = true;
        return;
    }
    for (int layer = 1; layer < tones->layer_count; layer++) {
        shading_grid_trace(grid, tone_threshold(layer), &tones->patches[layer]);
    }
}

static void measure_laps(ToneBlender *blender, const Contours *holes) {
    blender->laps.count = 0;
    for (size_t i = 0; i < holes->spans.count; i++) {
        const Loop hole = contours_loop(holes, i);
        for (size_t first = 0; first < hole.count; first += RUN_POINTS) {
            PointRun run;
            double shares[RUN_POINTS];
            point_run_load(&run, hole.points + first, hole.count - first);
            crease_shares_at(&blender->near, &run, shares);
            for (size_t k = 0; k < run.count; k++) {
                const double lap = CREASE_LAP_PX * shares[k];
                polygon2_add(&blender->laps, lap > 0
                                                 ? vec2_scale(loop_inward(hole, first + k), -lap)
                                                 : (Vec2){0, 0});
            }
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
    free(blender->inward.items);
    free(blender->sums.items);
    free(blender->wanted.items);
    free(blender->laps.items);
    shading_grid_free(&blender->grid);
}
