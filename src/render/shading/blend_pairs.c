#include "render/shading/blend_pairs.h"

#include "render/visibility/separating_plane.h"

#include <stdlib.h>

/* A primitive much slighter than its neighbour is a detail, such as a nose, and stays crisp. */
static const double LEAST_RADIUS_SHARE = 0.3;

/* The reach of a blend, in radii of the slighter primitive. */
static const double REACH_RADII = 0.7;

/* Blending sets in as the reach grows between these. */
static const double FAINT_REACH_PX = 3;
static const double FULL_REACH_PX = 4.5;

/* These keep the cost linear in a heap of shapes. */
enum {
    MOST_SHAPES_APART = 128, /* in the scene's order */
    MOST_PARTNERS = 16
};

static bool add_candidate(BlendPairs *pairs, const PrimitiveList *primitive_list, int32_t index) {
    const Primitive *primitive = &primitive_list->primitives.items[index];
    if (primitive->is_plain || !primitive_is_opaque(primitive) ||
        !shape_can_join(primitive->shape) || primitive->nearest < CAMERA_NEAR_M) {
        return true;
    }
    const Vec3 centre = vec3_mix(primitive->spine[0], primitive->spine[1], 0.5);
    const double reach = REACH_RADII * primitive_radius(primitive);
    const double reach_px = reach * camera_px_per_m(primitive_list->camera, centre.z);
    if (!(reach_px > FAINT_REACH_PX)) {
        return true;
    }
    const Bounds bounds = solid_bounds(&primitive->solid);
    const BlendCandidate candidate = {index,
                                      {vec3_add_scaled(bounds.low, (Vec3){1, 1, 1}, -0.5 * reach),
                                       vec3_add_scaled(bounds.high, (Vec3){1, 1, 1}, 0.5 * reach)},
                                      reach,
                                      smoothstep(FAINT_REACH_PX, FULL_REACH_PX, reach_px),
                                      0};
    return ARRAY_PUSH(&pairs->candidates, candidate);
}

static bool bounds_meet(Bounds a, Bounds b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y &&
           b.low.y <= a.high.y && a.low.z <= b.high.z && b.low.z <= a.high.z;
}

/* The room between two primitives along the line that joins their spines. The true gap is no less.
 */
static double gap_between(const Primitive *a, const Primitive *b) {
    Vec3 on_a;
    Vec3 on_b;
    segments_closest(a->spine, b->spine, &on_a, &on_b);
    const Vec3 way = vec3_unit_or(vec3_sub(on_b, on_a), (Vec3){1, 0, 0});
    return -solid_extent(&b->solid, vec3_scale(way, -1)) - solid_extent(&a->solid, way);
}

static bool add_partner(BlendPairs *pairs, int32_t owner, BlendPair partner) {
    partner.next = pairs->first.items[owner];
    pairs->first.items[owner] = (int32_t)pairs->all.count;
    return pairs->all.count < INT32_MAX && ARRAY_PUSH(&pairs->all, partner);
}

static bool add_if_partners(BlendPairs *pairs, const PrimitiveList *primitive_list,
                            BlendCandidate *a, BlendCandidate *b) {
    const Primitive *first = &primitive_list->primitives.items[a->primitive];
    const Primitive *second = &primitive_list->primitives.items[b->primitive];
    const double reach = lesser(a->reach, b->reach);
    if (a->partner_count == MOST_PARTNERS || b->partner_count == MOST_PARTNERS ||
        !bounds_meet(a->bounds, b->bounds) || first->group == second->group ||
        reach < LEAST_RADIUS_SHARE * greater(a->reach, b->reach) ||
        !color_equal(first->color, second->color) || gap_between(first, second) >= reach) {
        return true;
    }
    a->partner_count++;
    b->partner_count++;
    const double strength = lesser(a->strength, b->strength);
    return add_partner(pairs, a->primitive, (BlendPair){b->primitive, NONE, reach, strength}) &&
           add_partner(pairs, b->primitive, (BlendPair){a->primitive, NONE, reach, strength});
}

static bool may_pair(const PrimitiveList *primitive_list, const BlendCandidate *earlier,
                     const BlendCandidate *later) {
    const Shape *first = primitive_list->primitives.items[earlier->primitive].shape;
    const Shape *second = primitive_list->primitives.items[later->primitive].shape;
    return first->actor == second->actor && first->softness == second->softness &&
           second - first <= MOST_SHAPES_APART;
}

bool blend_pairs_find(BlendPairs *pairs, const PrimitiveList *primitive_list) {
    pairs->all.count = 0;
    pairs->candidates.count = 0;
    bool found = ARRAY_RESERVE(&pairs->first, primitive_list->primitives.count);
    for (size_t i = 0; found && i < primitive_list->primitives.count; i++) {
        pairs->first.items[i] = NONE;
        found = add_candidate(pairs, primitive_list, (int32_t)i);
    }
    BlendCandidate *candidates = pairs->candidates.items;
    for (size_t i = 0; found && i < pairs->candidates.count; i++) {
        for (size_t j = i;
             found && j > 0 && may_pair(primitive_list, &candidates[j - 1], &candidates[i]); j--) {
            found = add_if_partners(pairs, primitive_list, &candidates[j - 1], &candidates[i]);
        }
    }
    return found;
}

void blend_pairs_free(BlendPairs *pairs) {
    free(pairs->first.items);
    free(pairs->all.items);
    free(pairs->candidates.items);
}
