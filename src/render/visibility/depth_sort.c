#include "render/visibility/depth_sort.h"

#include <stdlib.h>

enum {
    LONGEST_CYCLE = 64, /* how far one is searched for its weakest dependency */
    MOST_SPLITS = 4     /* of one translucent primitive, by others that it passes through */
};

/* What it costs to paint the pair the other way round. An intersecting pair needs a hole either
 * way. A hole for a thin primitive is slow to find and shows its errors, and none can be cut for a
 * translucent one. */
static double strength_of(const PrimitiveList *primitive_list, Overlap pair) {
    const Primitive *over = &primitive_list->primitives.items[pair.over];
    if (!primitive_is_opaque(over)) {
        return primitive_is_opaque(&primitive_list->primitives.items[pair.under]) ? 3 : 2;
    }
    return (pair.intersects ? 0.5 : 1) / (1 + primitive_width_px(over));
}

static void list_dependencies(DepthSort *order, const PrimitiveList *primitive_list,
                              const Overlaps *overlaps) {
    for (size_t i = 0; i < primitive_list->groups.count; i++) {
        order->visits.items[i] = (Visit){.dependency = NONE};
    }
    int32_t count = 0;
    for (size_t i = 0; i < overlaps->pairs.count; i++) {
        const Overlap pair = overlaps->pairs.items[i];
        const int32_t under = primitive_list->primitives.items[pair.under].group;
        const int32_t over = primitive_list->primitives.items[pair.over].group;
        if (under != over &&
            primitive_list->groups.items[under].pass == primitive_list->groups.items[over].pass) {
            Visit *visit = &order->visits.items[over];
            order->dependencies.items[count] =
                (Dependency){under, visit->dependency, strength_of(primitive_list, pair)};
            visit->dependency = count++;
        }
    }
}

static Dependency *dependency_of(const DepthSort *order, int32_t group) {
    return &order->dependencies.items[order->visits.items[group].dependency];
}

/* The open groups from `start` up each wait for the next, and the last for `start`. The weakest of
 * those dependencies is given up, and the groups that it opened are left for later. */
static void break_cycle(DepthSort *order, int32_t start) {
    const int32_t *open = order->open.items;
    const size_t top = order->open.count - 1;
    size_t weakest = top;
    for (size_t i = top; open[i] != start && top - i < LONGEST_CYCLE;) {
        i--;
        if (dependency_of(order, open[i])->strength <
            dependency_of(order, open[weakest])->strength) {
            weakest = i;
        }
    }
    order->visits.items[open[weakest]].dependency = dependency_of(order, open[weakest])->next;
    while (order->open.count > weakest + 1) {
        order->visits.items[open[--order->open.count]].is_open = false;
    }
}

static void open_group(DepthSort *order, int32_t group) {
    order->visits.items[group].is_open = true;
    order->open.items[order->open.count++] = group;
}

/* Gives a turn to a group, after all that it waits for. */
static void place_group(DepthSort *order, PrimitiveList *primitive_list, int32_t wanted) {
    open_group(order, wanted);
    while (order->open.count > 0) {
        const int32_t group = order->open.items[order->open.count - 1];
        Visit *visit = &order->visits.items[group];
        if (visit->dependency == NONE) {
            *visit = (Visit){.dependency = NONE, .is_done = true};
            primitive_list->groups.items[group].turn = (int32_t)order->groups.count;
            order->groups.items[order->groups.count++] = group;
            order->open.count--;
            continue;
        }
        const Dependency *dependency = dependency_of(order, group);
        if (order->visits.items[dependency->group].is_done) {
            visit->dependency = dependency->next;
        } else if (order->visits.items[dependency->group].is_open) {
            break_cycle(order, dependency->group);
        } else {
            open_group(order, dependency->group);
        }
    }
}

/* The order of translucent primitives matters when their colours differ. A line is too thin to
 * tell. */
static bool may_split(const DepthSort *order, const PrimitiveList *primitive_list, int32_t earlier,
                      int32_t later) {
    const Primitive *primitives = primitive_list->primitives.items;
    if (primitive_is_opaque(&primitives[later]) || primitives[later].is_stroke ||
        primitives[earlier].is_stroke ||
        primitives_pass(primitive_list, earlier) != primitives_pass(primitive_list, later) ||
        color_equal(primitives[later].color, primitives[earlier].color)) {
        return false;
    }
    int splits = 0;
    for (int32_t i = order->first_occluder.items[later]; i != NONE;
         i = order->occluders.items[i].next) {
        splits += !primitive_is_opaque(&primitives[order->occluders.items[i].primitive]);
    }
    return splits < MOST_SPLITS;
}

static void list_occluders(DepthSort *order, const PrimitiveList *primitive_list,
                           const Overlaps *overlaps) {
    for (size_t i = 0; i < primitive_list->primitives.count; i++) {
        order->first_occluder.items[i] = NONE;
        order->first_behind.items[i] = NONE;
    }
    int32_t count = 0;
    for (size_t i = 0; i < overlaps->pairs.count; i++) {
        const Overlap pair = overlaps->pairs.items[i];
        const bool is_in_order = primitives_turn(primitive_list, pair.under) <
                                 primitives_turn(primitive_list, pair.over);
        const int32_t earlier = is_in_order ? pair.under : pair.over;
        const int32_t later = is_in_order ? pair.over : pair.under;
        const bool is_opaque = primitive_is_opaque(&primitive_list->primitives.items[earlier]);
        if ((pair.intersects || !is_in_order) &&
            (is_opaque || may_split(order, primitive_list, earlier, later))) {
            int32_t *first = &order->first_occluder.items[later];
            int32_t *first_behind = &order->first_behind.items[earlier];
            order->occluders.items[count] =
                (Occluder){earlier, later, *first, *first_behind, pair.intersects};
            *first_behind = is_opaque ? NONE : count;
            *first = count++;
        }
    }
}

static int compare_keys(const void *a, const void *b) {
    const uint64_t first = *(const uint64_t *)a;
    const uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static void list_by_pass(DepthSort *order, const PrimitiveList *primitive_list) {
    bool has_passes = false;
    for (size_t i = 0; i < primitive_list->groups.count; i++) {
        const int32_t pass = primitive_list->groups.items[i].pass;
        order->by_pass.items[i] = (uint64_t)pass << 32U | i;
        has_passes = has_passes || pass > 0;
    }
    if (has_passes) {
        qsort(order->by_pass.items, primitive_list->groups.count, sizeof(uint64_t), compare_keys);
    }
}

bool depth_sort_run(DepthSort *order, PrimitiveList *primitive_list, const Overlaps *overlaps) {
    const size_t group_count = primitive_list->groups.count;
    if (!ARRAY_RESERVE(&order->groups, group_count) ||
        !ARRAY_RESERVE(&order->by_pass, group_count) ||
        !ARRAY_RESERVE(&order->visits, group_count) || !ARRAY_RESERVE(&order->open, group_count) ||
        !ARRAY_RESERVE(&order->first_occluder, primitive_list->primitives.count) ||
        !ARRAY_RESERVE(&order->first_behind, primitive_list->primitives.count) ||
        !ARRAY_RESERVE(&order->dependencies, overlaps->pairs.count) ||
        !ARRAY_RESERVE(&order->occluders, overlaps->pairs.count)) {
        return false;
    }
    order->groups.count = 0;
    list_dependencies(order, primitive_list, overlaps);
    list_by_pass(order, primitive_list);
    for (size_t i = 0; i < group_count; i++) {
        const int32_t group = (int32_t)(order->by_pass.items[i] & UINT32_MAX);
        if (!order->visits.items[group].is_done) {
            place_group(order, primitive_list, group);
        }
    }
    list_occluders(order, primitive_list, overlaps);
    return true;
}

void depth_sort_free(DepthSort *order) {
    free(order->groups.items);
    free(order->first_occluder.items);
    free(order->first_behind.items);
    free(order->occluders.items);
    free(order->dependencies.items);
    free(order->visits.items);
    free(order->open.items);
    free(order->by_pass.items);
}
