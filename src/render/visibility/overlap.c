#include "render/visibility/overlap.h"

#include "render/visibility/separating_plane.h"

#include <stdlib.h>
#include <string.h>

/* Between two primitives this small, the order of their depths is as good as the truth. */
static const double SPECK_WIDTH_PX = 2;
static const double SPECK_LENGTH_PX = 12;

static const double LEAST_CELL_PX = 4;
static const double CELLS_PER_PRIMITIVE = 2;

/* A primitive that is this many cells long may pass many others in depth. */
static const double GIANT_CELLS = 6;

/* A group crosses itself where the way along it is this much longer than the straight one. */
static const double LOOP_DETOUR = 1.6;

enum {
    /* In a heap deeper than this, the order of depths is trusted, so that the cost stays linear. */
    USUAL_REACH = 48,
    GIANT_REACH = 4096
};

typedef struct {
    Vec2 corner;
    double cells_per_px;
    int columns, rows;
} BinGrid;

typedef struct {
    int left, top, right, bottom;
} BinRange;

static bool look_alike(const Primitive *a, const Primitive *b) {
    return a->is_plain && b->is_plain && a->body == b->body && color_equal(a->color, b->color);
}

/* The cell is about as large as the average primitive, so that each is listed only a few times. */
static BinGrid plan_grid(const PrimitiveList *primitive_list) {
    const double count = (double)primitive_list->primitives.count;
    Rect all = primitive_list->primitives.items[0].bounds;
    double area = 0;
    double girth = 0;
    for (size_t i = 0; i < primitive_list->primitives.count; i++) {
        const Rect bounds = primitive_list->primitives.items[i].bounds;
        const Vec2 size = vec2_sub(bounds.high, bounds.low);
        area += size.x * size.y;
        girth += size.x + size.y;
        all = rect_around(all, bounds);
    }
    const Vec2 size = vec2_sub(all.high, all.low);
    const double sparse = sqrt(size.x * size.y / (CELLS_PER_PRIMITIVE * count));
    const double cell =
        greater(greater(LEAST_CELL_PX, sparse), greater(sqrt(area / count), 0.5 * girth / count));
    return (BinGrid){all.low, 1 / cell, (int)(size.x / cell) + 1, (int)(size.y / cell) + 1};
}

static int column_at(const BinGrid *grid, float x) {
    return (int)clamp((x - grid->corner.x) * grid->cells_per_px, 0, grid->columns - 1);
}

static int row_at(const BinGrid *grid, float y) {
    return (int)clamp((y - grid->corner.y) * grid->cells_per_px, 0, grid->rows - 1);
}

static BinEntry entry_of(const PrimitiveList *primitive_list, const BinGrid *grid, int32_t index) {
    const Primitive *primitive = &primitive_list->primitives.items[index];
    const Rect bounds = primitive->bounds;
    const double length = greater(bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y);
    int32_t reach = length * grid->cells_per_px > GIANT_CELLS ? GIANT_REACH : USUAL_REACH;
    if (length < SPECK_LENGTH_PX && primitive_width_px(primitive) < SPECK_WIDTH_PX &&
        !primitive->is_stroke) {
        reach = 0;
    }
    return (BinEntry){(float)bounds.low.x,
                      (float)bounds.low.y,
                      (float)bounds.high.x,
                      (float)bounds.high.y,
                      index,
                      reach};
}

/* Moves each cell's end on by one for every primitive that reaches it, and stores the primitives
 * there if there is a list. */
static void bin_primitives(const PrimitiveList *primitive_list, const BinGrid *grid, size_t *ends,
                           BinEntry *list) {
    for (size_t i = 0; i < primitive_list->by_depth.count; i++) {
        const BinEntry listed =
            entry_of(primitive_list, grid, primitive_list->by_depth.items[i].primitive);
        const BinRange cells = {column_at(grid, listed.left), row_at(grid, listed.top),
                                column_at(grid, listed.right), row_at(grid, listed.bottom)};
        for (int row = cells.top; row <= cells.bottom; row++) {
            for (int column = cells.left; column <= cells.right; column++) {
                const size_t place = ends[row * grid->columns + column]++;
                if (list != NULL) {
                    list[place] = listed;
                }
            }
        }
    }
}

static bool fill_grid(Overlaps *overlaps, const PrimitiveList *primitive_list,
                      const BinGrid *grid) {
    const size_t cell_count = (size_t)grid->columns * (size_t)grid->rows;
    if (!ARRAY_RESERVE(&overlaps->cell_ends, cell_count)) {
        return false;
    }
    size_t *ends = overlaps->cell_ends.items;
    overlaps->cell_ends.count = cell_count;
    memset(ends, 0, cell_count * sizeof *ends);
    bin_primitives(primitive_list, grid, ends, NULL);

    size_t total = 0;
    for (size_t i = 0; i < cell_count; i++) {
        const size_t count = ends[i];
        ends[i] = total;
        total += count;
    }
    if (!ARRAY_RESERVE(&overlaps->listed, total)) {
        return false;
    }
    bin_primitives(primitive_list, grid, ends, overlaps->listed.items);
    return true;
}

/* Neighbours in a group run together. Only where it loops back does one primitive hide another. */
static bool group_loops_between(const PrimitiveList *primitive_list, const Primitive *a,
                                const Primitive *b) {
    Vec3 on_a;
    Vec3 on_b;
    segments_closest(a->spine, b->spine, &on_a, &on_b);
    const double along =
        primitives_weld(primitive_list, a)->along + vec3_distance(a->spine[0], on_a) -
        primitives_weld(primitive_list, b)->along - vec3_distance(b->spine[0], on_b);
    return fabs(along) > a->thinnest + b->thinnest + LOOP_DETOUR * vec3_distance(on_a, on_b);
}

/* Of two intersecting primitives, the choice does not depend on the camera. A translucent one must
 * come later. Otherwise the slighter does, since a cut is searched for over the later primitive. */
static bool goes_over(const Primitive *a, const Primitive *b) {
    if (primitive_is_opaque(a) != primitive_is_opaque(b)) {
        return primitive_is_opaque(b);
    }
    const double margin = 1e-6 * a->section;
    if (fabs(a->section - b->section) <= margin) {
        return a > b;
    }
    return (a->section < b->section) == primitive_is_opaque(a);
}

static bool add_if_overlapping(Overlaps *overlaps, const PrimitiveList *primitive_list, int32_t a,
                               int32_t b) {
    const Primitive *first = &primitive_list->primitives.items[a];
    const Primitive *second = &primitive_list->primitives.items[b];
    if (look_alike(first, second) ||
        (first->group == second->group && !group_loops_between(primitive_list, first, second)) ||
        !oriented_boxes_meet(&first->oriented_box, &second->oriented_box)) {
        return true;
    }
    const Precedence precedence = primitives_precedence(first, second, primitive_list->camera);
    if (precedence == INTERSECTING && first->group == second->group) {
        return true;
    }
    const bool first_over =
        precedence == INTERSECTING ? goes_over(first, second) : precedence == FIRST_IN_FRONT;
    const Overlap pair = {first_over ? b : a, first_over ? a : b, precedence == INTERSECTING};
    return overlaps->pairs.count < INT32_MAX && ARRAY_PUSH(&overlaps->pairs, pair);
}

/* Of each pair, the primitive with the longer reach does the comparing, in the cell that holds the
 * top left corner of what their bounds share. */
static bool search_cell(Overlaps *overlaps, const PrimitiveList *primitive_list,
                        const BinGrid *grid, size_t cell) {
    const size_t first = cell == 0 ? 0 : overlaps->cell_ends.items[cell - 1];
    const size_t end = overlaps->cell_ends.items[cell];
    const BinEntry *list = overlaps->listed.items;
    for (size_t i = first; i < end; i++) {
        const BinEntry own = list[i];
        const size_t reach = (size_t)own.reach;
        const size_t stop = i + reach < end ? i + reach : end;
        for (size_t j = i > first + reach ? i - reach : first; j < stop; j++) {
            const BinEntry other = list[j];
            if (other.reach > own.reach || (other.reach == own.reach && j <= i) ||
                other.left > own.right || own.left > other.right || other.top > own.bottom ||
                own.top > other.bottom) {
                continue;
            }
            const int column = column_at(grid, own.left > other.left ? own.left : other.left);
            const int row = row_at(grid, own.top > other.top ? own.top : other.top);
            if ((size_t)row * (size_t)grid->columns + (size_t)column == cell &&
                !add_if_overlapping(overlaps, primitive_list, own.primitive, other.primitive)) {
                return false;
            }
        }
    }
    return true;
}

bool overlaps_find(Overlaps *overlaps, const PrimitiveList *primitive_list) {
    overlaps->pairs.count = 0;
    size_t alike = 1;
    while (alike < primitive_list->primitives.count &&
           look_alike(&primitive_list->primitives.items[0],
                      &primitive_list->primitives.items[alike])) {
        alike++;
    }
    if (alike >= primitive_list->primitives.count) {
        return true;
    }

    const BinGrid grid = plan_grid(primitive_list);
    bool found = fill_grid(overlaps, primitive_list, &grid);
    for (size_t cell = 0; found && cell < overlaps->cell_ends.count; cell++) {
        found = search_cell(overlaps, primitive_list, &grid, cell);
    }
    return found;
}

void overlaps_free(Overlaps *overlaps) {
    free(overlaps->pairs.items);
    free(overlaps->cell_ends.items);
    free(overlaps->listed.items);
}
