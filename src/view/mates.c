#include "view/mates.h"

#include "view/apart.h"

#include <stdlib.h>

/* A part much slighter than its neighbour is a detail, such as a nose, and stays crisp. */
static const double LEAST_RADIUS_SHARE = 0.3;

/* The reach of a blend, in radii of the slighter part. */
static const double REACH_RADII = 0.7;

/* Blending sets in as the reach grows between these. */
static const double FAINT_REACH_PX = 2;
static const double FULL_REACH_PX = 3.5;

/* The links that carry on from a part share in its blend, until they are this many of its radii
 * along. So the whole base of a neck blends with the body, but a hand that brushes it does not. */
static const double SHARED_RADII = 2.5;

enum {
    MOST_SHARING = 6 /* links on each side */
};

/* No point of a round part is further from its spine. */
static double greatest_radius(const Part *part) {
    const Affine *frame = &part->solid.frame;
    const Vec3 size = part->solid.solid.size;
    const double stretch =
        greater(vec3_dot(frame->x, frame->x),
                greater(vec3_dot(frame->y, frame->y), vec3_dot(frame->z, frame->z)));
    return greater(size.y, size.z) * sqrt(stretch);
}

static bool are_mates(const Mates *mates, int32_t a, int32_t b) {
    for (int32_t i = mates->first.items[a]; i != NONE; i = mates->all.items[i].next) {
        if (mates->all.items[i].part == b) {
            return true;
        }
    }
    return false;
}

static bool add_mate(Mates *mates, int32_t owner, Mate mate) {
    mate.next = mates->first.items[owner];
    mates->first.items[owner] = (int32_t)mates->all.count;
    return mates->all.count < INT32_MAX && ARRAY_PUSH(&mates->all, mate);
}

/* Makes mates of two parts, if they are within reach. */
static bool add_pair(Mates *mates, const Cast *cast, int32_t a, int32_t b, Mate blend) {
    const Part *first = &cast->parts.items[a];
    const Part *second = &cast->parts.items[b];
    Vec3 on_first;
    Vec3 on_second;
    segments_closest(first->spine, second->spine, &on_first, &on_second);
    const double gap =
        vec3_distance(on_first, on_second) - greatest_radius(first) - greatest_radius(second);
    if (gap >= blend.reach || are_mates(mates, a, b)) {
        return true;
    }
    return add_mate(mates, a, (Mate){b, NONE, blend.reach, blend.strength}) &&
           add_mate(mates, b, (Mate){a, NONE, blend.reach, blend.strength});
}

/* Pairs a part with the links that carry on from another, one way along its form. */
static bool add_links(Mates *mates, const Cast *cast, int32_t part, int32_t from, bool is_forward,
                      Mate blend) {
    double left = SHARED_RADII * part_radius(&cast->parts.items[from]);
    for (int steps = 0; steps < MOST_SHARING; steps++) {
        const Part *link = &cast->parts.items[from];
        const Weld *weld = cast_weld(cast, link);
        const int32_t shape = is_forward ? weld->next : weld->previous;
        left -= vec3_distance(link->spine[0], link->spine[1]);
        from = shape == NONE ? NONE : mates->part_of_shape.items[shape];
        if (from == NONE || left < 0) {
            break;
        }
        if (!add_pair(mates, cast, part, from, blend)) {
            return false;
        }
    }
    return true;
}

static double reach_px(const Camera *camera, const Part *part) {
    return REACH_RADII * part_radius(part) * camera_px_per_m(camera, part->solid.frame.origin.z);
}

static bool join(Mates *mates, const Cast *cast, int32_t a, int32_t b) {
    const Part *first = &cast->parts.items[a];
    const Part *second = &cast->parts.items[b];
    const double radius = lesser(part_radius(first), part_radius(second));
    const double size_px = lesser(reach_px(cast->camera, first), reach_px(cast->camera, second));
    const Mate blend = {.reach = REACH_RADII * radius,
                        .strength = smoothstep(FAINT_REACH_PX, FULL_REACH_PX, size_px)};
    if (first->form == second->form || !(blend.strength > 0) ||
        radius < LEAST_RADIUS_SHARE * greater(part_radius(first), part_radius(second))) {
        return true;
    }
    return add_pair(mates, cast, a, b, blend) && add_links(mates, cast, a, b, true, blend) &&
           add_links(mates, cast, a, b, false, blend) &&
           add_links(mates, cast, b, a, true, blend) && add_links(mates, cast, b, a, false, blend);
}

bool mates_find(Mates *mates, const Cast *cast) {
    const Scene *scene = cast->scene;
    if (!ARRAY_RESERVE(&mates->first, cast->parts.count) ||
        !ARRAY_RESERVE(&mates->part_of_shape, scene->shapes.count)) {
        return false;
    }
    mates->all.count = 0;
    for (size_t i = 0; i < scene->shapes.count; i++) {
        mates->part_of_shape.items[i] = NONE;
    }
    for (size_t i = 0; i < cast->parts.count; i++) {
        const Part *part = &cast->parts.items[i];
        mates->first.items[i] = NONE;
        if (part->nearest >= CAMERA_NEAR_M) {
            mates->part_of_shape.items[part->shape - scene->shapes.items] = (int32_t)i;
        }
    }
    for (size_t shape = 0; shape < scene->shapes.count; shape++) {
        const int32_t part = mates->part_of_shape.items[shape];
        const Span candidates = cast->welds.candidates_of_shape.items[shape];
        for (int32_t i = 0; part != NONE && i < candidates.count; i++) {
            const int32_t other =
                mates->part_of_shape.items[cast->welds.candidates.items[candidates.first + i]];
            if (other != NONE && !join(mates, cast, part, other)) {
                return false;
            }
        }
    }
    return true;
}

void mates_free(Mates *mates) {
    free(mates->first.items);
    free(mates->all.items);
    free(mates->part_of_shape.items);
}
