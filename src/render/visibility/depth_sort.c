#include "render/visibility/depth_sort.h"

#include <stdlib.h>

enum {
    LONGEST_CYCLE = 64, /* how far one is searched for its weakest wish */
    MOST_SPLITS = 4     /* of one translucent part, by others that it passes through */
};

/* What it costs to paint the pair the other way round. A tangled pair needs a hole either way. A
 * hole for a thin part is slow to find and shows its errors, and none can be cut for a translucent
 * one. */
static double strength_of(const Cast *cast, Overlap pair) {
    const Part *over = &cast->parts.items[pair.over];
    if (!part_is_opaque(over)) {
        return part_is_opaque(&cast->parts.items[pair.under]) ? 3 : 2;
    }
    return (pair.is_tangled ? 0.5 : 1) / (1 + part_width_px(over));
}

static void list_waits(Order *order, const Cast *cast, const Overlaps *overlaps) {
    for (size_t i = 0; i < cast->forms.count; i++) {
        order->visits.items[i] = (Visit){.wait = NONE};
    }
    int32_t count = 0;
    for (size_t i = 0; i < overlaps->pairs.count; i++) {
        const Overlap pair = overlaps->pairs.items[i];
        const int32_t under = cast->parts.items[pair.under].form;
        const int32_t over = cast->parts.items[pair.over].form;
        if (under != over) {
            Visit *visit = &order->visits.items[over];
            order->waits.items[count] = (Wait){under, visit->wait, strength_of(cast, pair)};
            visit->wait = count++;
        }
    }
}

static Wait *wait_of(const Order *order, int32_t form) {
    return &order->waits.items[order->visits.items[form].wait];
}

/* The open forms from `start` up each wait for the next, and the last for `start`. The weakest of
 * those wishes is given up, and the forms that it opened are left for later. */
static void break_cycle(Order *order, int32_t start) {
    const int32_t *open = order->open.items;
    const size_t top = order->open.count - 1;
    size_t weakest = top;
    for (size_t i = top; open[i] != start && top - i < LONGEST_CYCLE;) {
        i--;
        if (wait_of(order, open[i])->strength < wait_of(order, open[weakest])->strength) {
            weakest = i;
        }
    }
    order->visits.items[open[weakest]].wait = wait_of(order, open[weakest])->next;
    while (order->open.count > weakest + 1) {
        order->visits.items[open[--order->open.count]].is_open = false;
    }
}

static void open_form(Order *order, int32_t form) {
    order->visits.items[form].is_open = true;
    order->open.items[order->open.count++] = form;
}

/* Gives a turn to a form, after all that it waits for. */
static void place_form(Order *order, Cast *cast, int32_t wanted) {
    open_form(order, wanted);
    while (order->open.count > 0) {
        const int32_t form = order->open.items[order->open.count - 1];
        Visit *visit = &order->visits.items[form];
        if (visit->wait == NONE) {
            *visit = (Visit){.wait = NONE, .is_done = true};
            cast->forms.items[form].turn = (int32_t)order->forms.count;
            order->forms.items[order->forms.count++] = form;
            order->open.count--;
            continue;
        }
        const Wait *wait = wait_of(order, form);
        if (order->visits.items[wait->form].is_done) {
            visit->wait = wait->next;
        } else if (order->visits.items[wait->form].is_open) {
            break_cycle(order, wait->form);
        } else {
            open_form(order, wait->form);
        }
    }
}

/* The order of translucent parts matters when their colours differ. A line is too thin to tell. */
static bool may_split(const Order *order, const Cast *cast, int32_t earlier, int32_t later) {
    const Part *parts = cast->parts.items;
    if (part_is_opaque(&parts[later]) || parts[later].is_stroke || parts[earlier].is_stroke ||
        color_equal(parts[later].shape->color, parts[earlier].shape->color)) {
        return false;
    }
    int splits = 0;
    for (int32_t i = order->first_blocker.items[later]; i != NONE;
         i = order->blockers.items[i].next) {
        splits += !part_is_opaque(&parts[order->blockers.items[i].part]);
    }
    return splits < MOST_SPLITS;
}

static void list_blockers(Order *order, const Cast *cast, const Overlaps *overlaps) {
    for (size_t i = 0; i < cast->parts.count; i++) {
        order->first_blocker.items[i] = NONE;
        order->first_behind.items[i] = NONE;
    }
    int32_t count = 0;
    for (size_t i = 0; i < overlaps->pairs.count; i++) {
        const Overlap pair = overlaps->pairs.items[i];
        const bool is_in_order = cast_turn(cast, pair.under) < cast_turn(cast, pair.over);
        const int32_t earlier = is_in_order ? pair.under : pair.over;
        const int32_t later = is_in_order ? pair.over : pair.under;
        const bool is_opaque = part_is_opaque(&cast->parts.items[earlier]);
        if ((pair.is_tangled || !is_in_order) &&
            (is_opaque || may_split(order, cast, earlier, later))) {
            int32_t *first = &order->first_blocker.items[later];
            int32_t *first_behind = &order->first_behind.items[earlier];
            order->blockers.items[count] =
                (Blocker){earlier, later, *first, *first_behind, pair.is_tangled};
            *first_behind = is_opaque ? NONE : count;
            *first = count++;
        }
    }
}

bool order_find(Order *order, Cast *cast, const Overlaps *overlaps) {
    const size_t form_count = cast->forms.count;
    if (!ARRAY_RESERVE(&order->forms, form_count) || !ARRAY_RESERVE(&order->visits, form_count) ||
        !ARRAY_RESERVE(&order->open, form_count) ||
        !ARRAY_RESERVE(&order->first_blocker, cast->parts.count) ||
        !ARRAY_RESERVE(&order->first_behind, cast->parts.count) ||
        !ARRAY_RESERVE(&order->waits, overlaps->pairs.count) ||
        !ARRAY_RESERVE(&order->blockers, overlaps->pairs.count)) {
        return false;
    }
    order->forms.count = 0;
    list_waits(order, cast, overlaps);
    for (size_t i = 0; i < form_count; i++) {
        if (!order->visits.items[i].is_done) {
            place_form(order, cast, (int32_t)i);
        }
    }
    list_blockers(order, cast, overlaps);
    return true;
}

void order_free(Order *order) {
    free(order->forms.items);
    free(order->first_blocker.items);
    free(order->first_behind.items);
    free(order->blockers.items);
    free(order->waits.items);
    free(order->visits.items);
    free(order->open.items);
}
