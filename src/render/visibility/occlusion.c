#include "render/visibility/occlusion.h"

#include <stdlib.h>

/* A hole stops this far inside a blocker's outline. Two soft edges that only meet would let the
 * background through as a light line. */
static const double LAP_PX = 0.4;
static const double LAP_WIDTH_SHARE = 0.1;

/* Surfaces whose depths differ by a smaller share are level, and the later shape is seen. */
static const double TIE_SHARE = 1e-7;

/* The search grid has this many cells across the finest feature, within these sizes. */
static const double CELLS_ACROSS = 3;
static const double LEAST_CELL_PX = 2;
static const double FINEST_CELL_PX = 0.7;
static const double GREATEST_CELL_PX = 7;
static const double MOST_CELLS = 1 << 17;

/* The grid reaches this far past the footprint. */
static const double GRID_MARGIN_PX = 0.31;

/* A part this small is wholly hidden or wholly seen. */
static const double SPECK_PX = 2;

static bool loop_is_outside(Loop loop, HalfPlane plane) {
    for (size_t i = 0; i < loop.count; i++) {
        if (vec2_dot(plane.normal, loop.points[i]) >= plane.offset) {
            return false;
        }
    }
    return true;
}

/* Keeps the edges of a convex blocker that matter within its region. False if one of them leaves
 * out the whole part. */
static bool list_edges(HoleFinder *finder, Screen *screen) {
    const Loop outline = cast_outline(finder->cast, screen->part);
    const Footprint *footprint = &finder->part->footprint;
    const Vec2 middle = vec2_mix(screen->region.low, screen->region.high, 0.5);
    const Vec2 half = vec2_sub(screen->region.high, middle);
    const Vec2 centre = from_footprint(footprint, middle);
    if (!ARRAY_RESERVE(&finder->edges, finder->edges.count + outline.count)) {
        finder->holes.failed = true;
        return false;
    }
    screen->edges = (Span){(int32_t)finder->edges.count, 0};
    for (size_t i = 0; i < outline.count; i++) {
        const Vec2 from = outline.points[i];
        const Vec2 along = vec2_sub(outline.points[loop_next(outline, i)], from);
        const double length = vec2_length(along);
        const Vec2 inward = {-along.y, along.x};
        const HalfPlane edge = {inward, vec2_dot(inward, from) + screen->lap * length};
        const double clearance = vec2_dot(inward, centre) - edge.offset;
        const double reach = half.x * fabs(vec2_dot(footprint->axis, inward)) +
                             half.y * fabs(vec2_cross(footprint->axis, inward));
        if (length < 1e-6 || clearance >= reach) {
            continue;
        }
        if (clearance < 0 && loop_is_outside(cast_outline(finder->cast, finder->part), edge)) {
            return false;
        }
        finder->edges.items[screen->edges.first + screen->edges.count++] = edge;
    }
    finder->edges.count += (size_t)screen->edges.count;
    return true;
}

/* False for a blocker that is sure to cover none of the part. */
static bool make_screen(HoleFinder *finder, Blocker blocker, Screen *screen) {
    const Part *part = finder->part;
    const Part *other = &finder->cast->parts.items[blocker.part];
    const Rect reach = loop_bounds_along(cast_outline(finder->cast, other), part->footprint.axis);
    const double tie = other > part ? 1 + TIE_SHARE : 1 - TIE_SHARE;
    *screen = (Screen){
        .part = other,
        .region = rect_common(reach, rect_grown(part->footprint.rect, 2 * GRID_MARGIN_PX)),
        .margin = blocker.is_tangled ? tie : INFINITY,
        .lap = part_is_opaque(part) ? lesser(LAP_PX, LAP_WIDTH_SHARE * part_width_px(other)) : 0};
    return rect_meets(reach, part->footprint.rect) &&
           (other->solid.solid.kind == SOLID_POLYGON || list_edges(finder, screen));
}

/* A face may be concave, so it has no list of edges, and is probed on both diagonals instead. */
static bool face_covers(const HoleFinder *finder, const Screen *screen, Vec2 point) {
    static const Vec2 PROBES[] = {{1, 1}, {-1, -1}, {1, -1}, {-1, 1}};
    const Loop outline = cast_outline(finder->cast, screen->part);
    for (size_t i = 0; i < COUNT_OF(PROBES); i++) {
        if (!loop_holds(outline, vec2_add_scaled(point, PROBES[i], 0.7 * screen->lap))) {
            return false;
        }
    }
    return true;
}

static bool screen_covers(const HoleFinder *finder, const Screen *screen, Vec2 point) {
    if (screen->part->solid.solid.kind == SOLID_POLYGON) {
        return face_covers(finder, screen, point);
    }
    for (int32_t i = 0; i < screen->edges.count; i++) {
        const HalfPlane edge = finder->edges.items[screen->edges.first + i];
        if (vec2_dot(edge.normal, point) < edge.offset) {
            return false;
        }
    }
    return true;
}

/* A point of the part. Its depth is NaN until it is needed. */
typedef struct {
    Vec2 point_px, in_footprint;
    double depth;
} Spot;

static double spot_depth(const HoleFinder *finder, Spot *spot) {
    if (isnan(spot->depth)) {
        spot->depth = part_depth(finder->part, spot->point_px);
    }
    return spot->depth;
}

static inline bool screen_hides(const HoleFinder *finder, const Screen *screen, Spot *spot) {
    if (!rect_has(screen->region, spot->in_footprint) ||
        !screen_covers(finder, screen, spot->point_px)) {
        return false;
    }
    if (screen->margin == INFINITY) {
        return true;
    }
    const double limit = spot_depth(finder, spot) * screen->margin;
    return limit > screen->part->farthest ||
           (limit > screen->part->nearest && limit > part_depth(screen->part, spot->point_px));
}

static bool is_hidden(const void *context, Vec2 point) {
    const HoleFinder *finder = context;
    Spot spot = {point, to_footprint(&finder->part->footprint, point), NAN};
    if (finder->has_window && !screen_hides(finder, &finder->window, &spot)) {
        return true;
    }
    for (size_t i = 0; i < finder->screens.count; i++) {
        if (screen_hides(finder, &finder->screens.items[i], &spot)) {
            return true;
        }
    }
    return finder->has_ground && rect_has(finder->burial.region, spot.in_footprint) &&
           ground_hides(&finder->cast->scene->ground, finder->cast->camera, finder->part, point,
                        finder->burial.nearest, spot_depth(finder, &spot));
}

static double feature_px(const Part *part, const Camera *camera) {
    const double scale = camera_px_per_m(camera, greater(part->nearest, CAMERA_NEAR_M));
    return lesser(part_width_px(part), part->thinnest * scale);
}

static double cell_across(const Part *blocker) {
    return greater(part_width_px(blocker) / CELLS_ACROSS, FINEST_CELL_PX);
}

/* A part's own depth runs on past its outline, so only a thin blocker needs the finest grid. */
static double cell_px(const HoleFinder *finder, Vec2 size) {
    const Camera *camera = finder->cast->camera;
    double cell =
        clamp(feature_px(finder->part, camera) / CELLS_ACROSS, LEAST_CELL_PX, GREATEST_CELL_PX);
    for (size_t i = 0; i < finder->screens.count; i++) {
        cell = lesser(cell, cell_across(finder->screens.items[i].part));
    }
    if (finder->has_window) {
        cell = lesser(cell, cell_across(finder->window.part));
    }
    return greater(cell, sqrt(size.x * size.y / MOST_CELLS));
}

/* The nodes from `first` to `last` of those that divide a side of the footprint evenly. */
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

/* Lays the grid along the part, over all that may be hidden, with a clear ring round it. */
static void lay_net(HoleFinder *finder) {
    const Footprint *footprint = &finder->part->footprint;
    const Rect whole = rect_grown(footprint->rect, GRID_MARGIN_PX);
    Rect wanted = finder->has_window   ? whole
                  : finder->has_ground ? finder->burial.region
                                       : finder->screens.items[0].region;
    for (size_t i = 0; i < finder->screens.count; i++) {
        wanted = rect_around(wanted, finder->screens.items[i].region);
    }
    const double cell = cell_px(finder, vec2_sub(wanted.high, wanted.low));
    const Division x = divide(whole.low.x, whole.high.x, cell, wanted.low.x, wanted.high.x);
    const Division y = divide(whole.low.y, whole.high.y, cell, wanted.low.y, wanted.high.y);

    Net *net = &finder->net;
    net->origin = from_footprint(
        footprint, (Vec2){x.start + (x.first - 1) * x.step, y.start + (y.first - 1) * y.step});
    net->column_step = from_footprint(footprint, (Vec2){x.step, 0});
    net->row_step = from_footprint(footprint, (Vec2){0, y.step});
    net->columns = x.last - x.first + 3;
    net->rows = y.last - y.first + 3;
    net->test = is_hidden;
    net->context = finder;
}

/* A piece that is behind several translucent blockers goes with the first of them to be painted.
 * False when none of the part is behind the window. */
static bool list_screens(HoleFinder *finder, const Order *order, int32_t part, int32_t window) {
    const Cast *cast = finder->cast;
    const int32_t turn =
        cast_turn(cast, window == NONE ? part : order->blockers.items[window].part);
    finder->screens.count = 0;
    finder->edges.count = 0;
    for (int32_t i = order->first_blocker.items[part]; i != NONE;
         i = order->blockers.items[i].next) {
        const Blocker blocker = order->blockers.items[i];
        Screen screen;
        if ((part_is_opaque(&cast->parts.items[blocker.part]) ||
             cast_turn(cast, blocker.part) < turn) &&
            make_screen(finder, blocker, &screen) && !ARRAY_PUSH(&finder->screens, screen)) {
            finder->holes.failed = true;
        }
    }
    finder->has_window = window != NONE;
    return window == NONE || make_screen(finder, order->blockers.items[window], &finder->window);
}

bool holes_find(HoleFinder *finder, const Cast *cast, const Order *order, int32_t part,
                int32_t window) {
    finder->cast = cast;
    finder->part = &cast->parts.items[part];
    contours_clear(&finder->holes);
    if (!list_screens(finder, order, part, window)) {
        return false;
    }
    finder->burial = ground_burial(&cast->scene->ground, cast->camera, finder->part);
    finder->burial.region = rect_grown(finder->burial.region, 2 * GRID_MARGIN_PX);
    finder->has_ground = isfinite(finder->burial.nearest);
    if (finder->screens.count == 0 && !finder->has_ground && !finder->has_window) {
        return true;
    }

    const Rect bounds = finder->part->bounds;
    if (greater(bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y) < SPECK_PX) {
        return !is_hidden(finder, vec2_mix(bounds.low, bounds.high, 0.5));
    }
    lay_net(finder);
    net_march(&finder->net, &finder->holes);
    return true;
}

void holes_free(HoleFinder *finder) {
    contours_free(&finder->holes);
    free(finder->screens.items);
    free(finder->edges.items);
    net_free(&finder->net);
}
