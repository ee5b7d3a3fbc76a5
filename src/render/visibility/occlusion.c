#include "render/visibility/occlusion.h"

#include <stdlib.h>

/* A hole stops this far inside an occluder's outline. Two soft edges that only meet would let the
 * background through as a light line. */
static const double INSET_PX = 0.4;
static const double INSET_WIDTH_SHARE = 0.1;

/* Surfaces whose depths differ by a smaller share are level, and the later shape is seen. */
static const double TIE_SHARE = 1e-7;

/* The search grid has this many cells across the finest feature, within these sizes. */
static const double CELLS_ACROSS = 3;
static const double LEAST_CELL_PX = 2;
static const double FINEST_CELL_PX = 0.7;
static const double GREATEST_CELL_PX = 7;
static const double MOST_CELLS = 1 << 17;

/* The grid reaches this far past the oriented box. */
static const double GRID_MARGIN_PX = 0.31;

/* A primitive this small is wholly hidden or wholly seen. */
static const double SPECK_PX = 2;

static bool loop_is_outside(Loop loop, HalfPlane plane) {
    for (size_t i = 0; i < loop.count; i++) {
        if (vec2_dot(plane.normal, loop.points[i]) >= plane.offset) {
            return false;
        }
    }
    return true;
}

/* Keeps the edges of a convex occluder that matter within its region. False if one of them leaves
 * out the whole primitive. */
static bool list_edges(OcclusionFinder *finder, OccluderTest *test) {
    const Loop outline = primitives_outline(finder->primitive_list, test->primitive);
    const OrientedBox *oriented_box = &finder->primitive->oriented_box;
    const Vec2 middle = vec2_mix(test->region.low, test->region.high, 0.5);
    const Vec2 half = vec2_sub(test->region.high, middle);
    const Vec2 centre = from_oriented_box(oriented_box, middle);
    if (!ARRAY_RESERVE(&finder->edges, finder->edges.count + outline.count)) {
        finder->holes.failed = true;
        return false;
    }
    test->edges = (Span){(int32_t)finder->edges.count, 0};
    for (size_t i = 0; i < outline.count; i++) {
        const Vec2 from = outline.points[i];
        const Vec2 along = vec2_sub(outline.points[loop_next(outline, i)], from);
        const double length = vec2_length(along);
        const Vec2 inward = {-along.y, along.x};
        const HalfPlane edge = {inward, vec2_dot(inward, from) + test->inset * length};
        const double clearance = vec2_dot(inward, centre) - edge.offset;
        const double reach = half.x * fabs(vec2_dot(oriented_box->axis, inward)) +
                             half.y * fabs(vec2_cross(oriented_box->axis, inward));
        if (length < 1e-6 || clearance >= reach) {
            continue;
        }
        if (clearance < 0 &&
            loop_is_outside(primitives_outline(finder->primitive_list, finder->primitive), edge)) {
            return false;
        }
        finder->edges.items[test->edges.first + test->edges.count++] = edge;
    }
    finder->edges.count += (size_t)test->edges.count;
    return true;
}

/* False for an occluder that is sure to cover none of the primitive. */
static bool make_test(OcclusionFinder *finder, Occluder occluder, OccluderTest *test) {
    const Primitive *primitive = finder->primitive;
    const Primitive *other = &finder->primitive_list->primitives.items[occluder.primitive];
    const Rect reach = loop_bounds_along(primitives_outline(finder->primitive_list, other),
                                         primitive->oriented_box.axis);
    const double tie = other > primitive ? 1 + TIE_SHARE : 1 - TIE_SHARE;
    *test = (OccluderTest){
        .primitive = other,
        .region = rect_common(reach, rect_grown(primitive->oriented_box.rect, 2 * GRID_MARGIN_PX)),
        .margin = occluder.intersects ? tie : INFINITY,
        .inset = primitive_is_opaque(primitive)
                     ? lesser(INSET_PX, INSET_WIDTH_SHARE * primitive_width_px(other))
                     : 0};
    return rect_meets(reach, primitive->oriented_box.rect) &&
           (other->drawing->is_flat || list_edges(finder, test));
}

/* A face may be concave, so it has no list of edges, and is probed on both diagonals instead. */
static bool face_covers(const OcclusionFinder *finder, const OccluderTest *test, Vec2 point) {
    static const Vec2 PROBES[] = {{1, 1}, {-1, -1}, {1, -1}, {-1, 1}};
    const Loop outline = primitives_outline(finder->primitive_list, test->primitive);
    for (size_t i = 0; i < COUNT_OF(PROBES); i++) {
        if (!loop_holds(outline, vec2_add_scaled(point, PROBES[i], 0.7 * test->inset))) {
            return false;
        }
    }
    return true;
}

/* Those of some points that lie within an occluder's outline. */
static PointBits points_covered(const OcclusionFinder *finder, const OccluderTest *test,
                                const PointRun *run_px, PointBits asked) {
    PointBits covered = 0;
    if (test->primitive->drawing->is_flat) {
        while (asked != 0) {
            const size_t point = point_bits_take(&asked);
            covered |= (PointBits)face_covers(finder, test, point_run_at(run_px, point)) << point;
        }
        return covered;
    }
    const HalfPlane *edges = finder->edges.items + test->edges.first;
    for (PointBits left = asked; left != 0;) {
        const size_t lanes = point_bits_take_lanes(&left);
        const Vec2Lanes at = run_px->lanes[lanes];
        Lanes least = lanes_of(0);
        for (int32_t i = 0; i < test->edges.count; i++) {
            const Vec2 normal = edges[i].normal;
            least = lanes_lesser(least, normal.x * at.x + normal.y * at.y - edges[i].offset);
        }
        covered |= point_bits_of(least >= 0, lanes);
    }
    return covered & asked;
}

/* Points of the primitive. Their depths are found when they are needed. */
typedef struct {
    const PointRun *run_px;
    Lanes depths[RUN_LANES];
    PointBits with_depth;
} RunProbe;

static void probe_depths(const OcclusionFinder *finder, RunProbe *probe, PointBits wanted) {
    primitive_depths(finder->primitive, probe->run_px, wanted & ~probe->with_depth, probe->depths);
    probe->with_depth |= wanted;
}

/* Those of some points that one occluder hides. */
static PointBits hidden_by(const OcclusionFinder *finder, const OccluderTest *test, RunProbe *probe,
                           PointBits asked) {
    asked &= oriented_rect_holds(&finder->primitive->oriented_box, test->region, probe->run_px);
    const PointBits covered = points_covered(finder, test, probe->run_px, asked);
    if (covered == 0 || test->margin == INFINITY) {
        return covered;
    }
    probe_depths(finder, probe, covered);
    Lanes depths[RUN_LANES];
    primitive_depths(test->primitive, probe->run_px, covered, depths);
    PointBits hidden = 0;
    for (PointBits left = covered; left != 0;) {
        const size_t i = point_bits_take_lanes(&left);
        hidden |= point_bits_of(probe->depths[i] * test->margin > depths[i], i);
    }
    return hidden & covered;
}

static PointBits hidden_by_ground(const OcclusionFinder *finder, RunProbe *probe, PointBits asked) {
    const PrimitiveList *primitive_list = finder->primitive_list;
    asked &= oriented_rect_holds(&finder->primitive->oriented_box, finder->ground_occlusion.region,
                                 probe->run_px);
    probe_depths(finder, probe, asked);
    PointBits hidden = 0;
    while (asked != 0) {
        const size_t point = point_bits_take(&asked);
        const bool is_hidden =
            ground_hides(&primitive_list->scene->ground, primitive_list->camera, finder->primitive,
                         point_run_at(probe->run_px, point), finder->ground_occlusion.nearest,
                         point_value(probe->depths, point));
        hidden |= (PointBits)is_hidden << point;
    }
    return hidden;
}

/* An occluder that hides all that was left of a run is tried first for the next. */
static PointBits find_hidden(const void *context, const PointRun *run_px) {
    const OcclusionFinder *finder = context;
    RunProbe probe;
    probe.run_px = run_px;
    probe.with_depth = 0;
    PointBits seen = point_bits_all(run_px);
    if (finder->has_window) {
        seen = hidden_by(finder, &finder->window, &probe, seen);
    }
    OccluderTest *tests = finder->tests.items;
    for (size_t i = 0; i < finder->tests.count && seen != 0; i++) {
        seen &= ~hidden_by(finder, &tests[i], &probe, seen);
        if (seen == 0) {
            const OccluderTest first = tests[0];
            tests[0] = tests[i];
            tests[i] = first;
        }
    }
    if (finder->has_ground) {
        seen &= ~hidden_by_ground(finder, &probe, seen);
    }
    return point_bits_all(run_px) & ~seen;
}

static bool is_hidden(const OcclusionFinder *finder, Vec2 point) {
    PointRun run;
    point_run_load(&run, &point, 1);
    return find_hidden(finder, &run) != 0;
}

/* Whether a point lies in a gap between the occluders, where a hole would show what is behind them
 * all. A hole that is too large within an occluder only shows a little more of that. */
static bool is_in_gap(const void *context, Vec2 point) {
    const OcclusionFinder *finder = context;
    for (size_t i = 0; i < finder->tests.count; i++) {
        const Primitive *occluder = finder->tests.items[i].primitive;
        if (loop_holds(primitives_outline(finder->primitive_list, occluder), point)) {
            return false;
        }
    }
    return finder->tests.count > 0 && !is_hidden(finder, point) &&
           loop_holds(primitives_outline(finder->primitive_list, finder->primitive), point);
}

static double feature_px(const Primitive *primitive, const Camera *camera) {
    const double scale = camera_px_per_m(camera, greater(primitive->nearest, CAMERA_NEAR_M));
    return lesser(primitive_width_px(primitive), primitive->thinnest * scale);
}

static double cell_across(const Primitive *occluder) {
    return greater(primitive_width_px(occluder) / CELLS_ACROSS, FINEST_CELL_PX);
}

/* A primitive's own depth runs on past its outline, so only a thin occluder needs the finest grid.
 */
static double cell_px(const OcclusionFinder *finder, Vec2 size) {
    const Camera *camera = finder->primitive_list->camera;
    double cell = clamp(feature_px(finder->primitive, camera) / CELLS_ACROSS, LEAST_CELL_PX,
                        GREATEST_CELL_PX);
    for (size_t i = 0; i < finder->tests.count; i++) {
        cell = lesser(cell, cell_across(finder->tests.items[i].primitive));
    }
    if (finder->has_window) {
        cell = lesser(cell, cell_across(finder->window.primitive));
    }
    return greater(cell, sqrt(size.x * size.y / MOST_CELLS));
}

/* The nodes from `first` to `last` of those that divide a side of the oriented box evenly. */
typedef struct {
    double start, step;
    int first, last;
} Division;

static Division divide(double low, double high, double cell, double from, double to) {
    const double cells = ceil((high - low) / cell);
    const double step = (high - low) / cells;
    return (Division){low, step, (int)clamp(floor((from - low) / step), 0, cells),
                      (int)clamp(ceil((to - low) / step), 0, cells)};
}

/* Lays the grid along the primitive, over all that may be hidden, with a clear ring round it. */
static void lay_grid(OcclusionFinder *finder) {
    const OrientedBox *oriented_box = &finder->primitive->oriented_box;
    const Rect whole = rect_grown(oriented_box->rect, GRID_MARGIN_PX);
    Rect wanted = finder->has_window   ? whole
                  : finder->has_ground ? finder->ground_occlusion.region
                                       : finder->tests.items[0].region;
    for (size_t i = 0; i < finder->tests.count; i++) {
        wanted = rect_around(wanted, finder->tests.items[i].region);
    }
    const double cell = cell_px(finder, vec2_sub(wanted.high, wanted.low));
    const Division x = divide(whole.low.x, whole.high.x, cell, wanted.low.x, wanted.high.x);
    const Division y = divide(whole.low.y, whole.high.y, cell, wanted.low.y, wanted.high.y);

    ContourRefiner *refiner = &finder->refiner;
    refiner->origin = from_oriented_box(
        oriented_box, (Vec2){x.start + (x.first - 1) * x.step, y.start + (y.first - 1) * y.step});
    refiner->column_step = from_oriented_box(oriented_box, (Vec2){x.step, 0});
    refiner->row_step = from_oriented_box(oriented_box, (Vec2){0, y.step});
    refiner->columns = x.last - x.first + 3;
    refiner->rows = y.last - y.first + 3;
    refiner->test = find_hidden;
    refiner->is_wedge_wanted = is_in_gap;
    refiner->context = finder;
}

/* A piece that is behind several translucent occluders goes with the first of them to be painted.
 * False when none of the primitive is behind the window. */
static bool list_tests(OcclusionFinder *finder, const DepthSort *order, int32_t primitive,
                       int32_t window) {
    const PrimitiveList *primitive_list = finder->primitive_list;
    const int32_t turn = primitives_turn(
        primitive_list, window == NONE ? primitive : order->occluders.items[window].primitive);
    finder->tests.count = 0;
    finder->edges.count = 0;
    for (int32_t i = order->first_occluder.items[primitive]; i != NONE;
         i = order->occluders.items[i].next) {
        const Occluder occluder = order->occluders.items[i];
        OccluderTest test;
        const Primitive *other = &primitive_list->primitives.items[occluder.primitive];
        if (other->body != finder->primitive->body && other->opacity < finder->least_opacity) {
            continue;
        }
        if ((primitive_is_opaque(other) ||
             primitives_turn(primitive_list, occluder.primitive) < turn) &&
            make_test(finder, occluder, &test) && !ARRAY_PUSH(&finder->tests, test)) {
            finder->holes.failed = true;
        }
    }
    finder->has_window = window != NONE;
    return window == NONE || make_test(finder, order->occluders.items[window], &finder->window);
}

bool occlusion_find(OcclusionFinder *finder, const PrimitiveList *primitive_list,
                    const DepthSort *order, int32_t primitive, int32_t window) {
    finder->primitive_list = primitive_list;
    finder->primitive = &primitive_list->primitives.items[primitive];
    contours_clear(&finder->holes);
    if (!list_tests(finder, order, primitive, window)) {
        return false;
    }
    finder->ground_occlusion = ground_occlusion_of(&primitive_list->scene->ground,
                                                   primitive_list->camera, finder->primitive);
    finder->ground_occlusion.region =
        rect_grown(finder->ground_occlusion.region, 2 * GRID_MARGIN_PX);
    finder->has_ground = isfinite(finder->ground_occlusion.nearest);
    if (finder->tests.count == 0 && !finder->has_ground && !finder->has_window) {
        return true;
    }

    const Rect bounds = finder->primitive->bounds;
    if (greater(bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y) < SPECK_PX) {
        return !is_hidden(finder, vec2_mix(bounds.low, bounds.high, 0.5));
    }
    lay_grid(finder);
    contour_refine(&finder->refiner, &finder->holes);
    return true;
}

void occlusion_free(OcclusionFinder *finder) {
    contours_free(&finder->holes);
    free(finder->tests.items);
    free(finder->edges.items);
    contour_refiner_free(&finder->refiner);
}
