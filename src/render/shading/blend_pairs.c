#include "render/shading/blend_pairs.h"

#include "render/visibility/separating_plane.h"

#include <stdlib.h>

/* A part much slighter than its neighbour is a detail, such as a nose, and stays crisp. */
static const double LEAST_RADIUS_SHARE = 0.3;

/* The reach of a blend, in radii of the slighter part. */
static const double REACH_RADII = 0.7;

/* Blending sets in as the reach grows between these. */
static const double FAINT_REACH_PX = 3;
static const double FULL_REACH_PX = 4.5;

/* These keep the cost linear in a heap of shapes. */
enum {
    MOST_SHAPES_APART = 128, /* in the scene's order */
    MOST_MATES = 16
};

static bool add_lump(Mates *mates, const Cast *cast, int32_t index) {
    const Part *part = &cast->parts.items[index];
    if (part->is_plain || !shape_can_join(part->shape) || part->nearest < CAMERA_NEAR_M) {
        return true;
    }
    const Vec3 centre = vec3_mix(part->spine[0], part->spine[1], 0.5);
    const double reach = REACH_RADII * part_radius(part);
    const double reach_px = reach * camera_px_per_m(cast->camera, centre.z);
    if (!(reach_px > FAINT_REACH_PX)) {
        return true;
    }
    const Bounds bounds = solid_bounds(&part->solid);
    const Lump lump = {index,
                       {vec3_add_scaled(bounds.low, (Vec3){1, 1, 1}, -0.5 * reach),
                        vec3_add_scaled(bounds.high, (Vec3){1, 1, 1}, 0.5 * reach)},
                       reach,
                       smoothstep(FAINT_REACH_PX, FULL_REACH_PX, reach_px),
                       0};
    return ARRAY_PUSH(&mates->lumps, lump);
}

static bool bounds_meet(Bounds a, Bounds b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y &&
           b.low.y <= a.high.y && a.low.z <= b.high.z && b.low.z <= a.high.z;
}

/* The room between two parts along the line that joins their spines. The true gap is no less. */
static double gap_between(const Part *a, const Part *b) {
    Vec3 on_a;
    Vec3 on_b;
    segments_closest(a->spine, b->spine, &on_a, &on_b);
    const Vec3 way = vec3_unit_or(vec3_sub(on_b, on_a), (Vec3){1, 0, 0});
    return -solid_extent(&b->solid, vec3_scale(way, -1)) - solid_extent(&a->solid, way);
}

static bool add_mate(Mates *mates, int32_t owner, Mate mate) {
    mate.next = mates->first.items[owner];
    mates->first.items[owner] = (int32_t)mates->all.count;
    return mates->all.count < INT32_MAX && ARRAY_PUSH(&mates->all, mate);
}

static bool add_if_mates(Mates *mates, const Cast *cast, Lump *a, Lump *b) {
    const Part *first = &cast->parts.items[a->part];
    const Part *second = &cast->parts.items[b->part];
    const double reach = lesser(a->reach, b->reach);
    if (a->mate_count == MOST_MATES || b->mate_count == MOST_MATES ||
        !bounds_meet(a->bounds, b->bounds) || first->form == second->form ||
        reach < LEAST_RADIUS_SHARE * greater(a->reach, b->reach) ||
        !color_equal(first->shape->color, second->shape->color) ||
        gap_between(first, second) >= reach) {
        return true;
    }
    a->mate_count++;
    b->mate_count++;
    const double strength = lesser(a->strength, b->strength);
    return add_mate(mates, a->part, (Mate){b->part, NONE, reach, strength}) &&
           add_mate(mates, b->part, (Mate){a->part, NONE, reach, strength});
}

static bool are_kin(const Cast *cast, const Lump *earlier, const Lump *later) {
    const Shape *first = cast->parts.items[earlier->part].shape;
    const Shape *second = cast->parts.items[later->part].shape;
    return first->actor == second->actor && second - first <= MOST_SHAPES_APART;
}

bool mates_find(Mates *mates, const Cast *cast) {
    mates->all.count = 0;
    mates->lumps.count = 0;
    bool found = ARRAY_RESERVE(&mates->first, cast->parts.count);
    for (size_t i = 0; found && i < cast->parts.count; i++) {
        mates->first.items[i] = NONE;
        found = add_lump(mates, cast, (int32_t)i);
    }
    Lump *lumps = mates->lumps.items;
    for (size_t i = 0; found && i < mates->lumps.count; i++) {
        for (size_t j = i; found && j > 0 && are_kin(cast, &lumps[j - 1], &lumps[i]); j--) {
            found = add_if_mates(mates, cast, &lumps[j - 1], &lumps[i]);
        }
    }
    return found;
}

void mates_free(Mates *mates) {
    free(mates->first.items);
    free(mates->all.items);
    free(mates->lumps.items);
}
