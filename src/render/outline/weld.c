#include "render/outline/weld.h"

#include "render/shapes/shape_drawing.h"

#include <stdlib.h>

/* Two balls join when the smaller is at least this share of the larger, and their centres are
 * within this share of its radius. */
static const double LEAST_RADIUS_SHARE = 0.88;
static const double GREATEST_OFFSET_SHARE = 0.35;

/* A capsule that narrows at a steeper slope, and to a smaller share of its radius, is a mass of a
 * body rather than a link. */
static const double STEEPEST_TAPER = 0.3;
static const double NARROWEST_END_SHARE = 0.6;

enum {
    MOST_CANDIDATES = 8, /* on one joint */
    MOST_SEARCHED = 32   /* shapes on one joint, and joints above it */
};

typedef struct {
    Vec3 centre;
    double radius;
} Ball;

bool shape_can_join(const Shape *shape) {
    return shape_drawing(shape->solid.kind)->is_round && !shape->wire && !shape->glows &&
           shape->color.alpha >= 1;
}

/* Adds the shapes of a list, newest first, that could join this one. */
static bool add_candidates(Welds *welds, const Scene *scene, const Shape *shape, int32_t newest,
                           const int32_t *older) {
    size_t added = 0;
    for (size_t searched = 0; newest != NONE && searched < MOST_SEARCHED; searched++) {
        const Shape *other = &scene->shapes.items[newest];
        if (other->actor == shape->actor && color_equal(other->color, shape->color) &&
            other->softness == shape->softness && added++ < MOST_CANDIDATES &&
            !ARRAY_PUSH(&welds->candidates, newest)) {
            return false;
        }
        newest = older[newest];
    }
    return true;
}

/* The nearest joint above a shape's own that has shapes which can join; NONE for the actors' own
 * frames, or where there is none near. */
static int32_t joint_above(const Scene *scene, const Shape *shape, const int32_t *newest) {
    int32_t above = shape->joint;
    for (int steps = 0; above != NONE && steps < MOST_SEARCHED; steps++) {
        above = scene->joints.items[above].parent;
        if (newest[above + 1] != NONE) {
            return above;
        }
    }
    return NONE;
}

/* A shape may carry on from an earlier one on its own joint, or from any on the joint above, so
 * links make no ring. `newest` holds the last shape of each joint, after that of the actors' own
 * frames, and `older` the one before each shape. */
static bool list_candidates(Welds *welds, const Scene *scene, int32_t *newest, int32_t *older) {
    for (size_t i = 0; i <= scene->joints.count; i++) {
        newest[i] = NONE;
    }
    for (size_t i = 0; i < scene->shapes.count; i++) {
        const Shape *shape = &scene->shapes.items[i];
        if (shape_can_join(shape)) {
            older[i] = newest[shape->joint + 1];
            newest[shape->joint + 1] = (int32_t)i;
        }
    }
    for (size_t i = 0; i < scene->shapes.count; i++) {
        const Shape *shape = &scene->shapes.items[i];
        const size_t first = welds->candidates.count;
        if (shape_can_join(shape) && !scene->flat_shading) {
            const int32_t above = joint_above(scene, shape, newest);
            if (!add_candidates(welds, scene, shape, older[i], older) ||
                (above != shape->joint &&
                 !add_candidates(welds, scene, shape, newest[above + 1], older))) {
                return false;
            }
        }
        welds->candidates_of_shape.items[i] =
            (Span){(int32_t)first, (int32_t)(welds->candidates.count - first)};
    }
    welds->candidates_of_shape.count = scene->shapes.count;
    return true;
}

static bool prepare(Welds *welds, const Scene *scene) {
    const size_t count = scene->shapes.count;
    int32_t *lists = calloc(count + scene->joints.count + 1, sizeof *lists);
    welds->candidates.count = 0;
    const bool prepared = lists != NULL && ARRAY_RESERVE(&welds->of_shape, count) &&
                          ARRAY_RESERVE(&welds->candidates_of_shape, count) &&
                          list_candidates(welds, scene, lists + count, lists);
    free(lists);
    return prepared;
}

/* The ball at one end of a capsule, or the one that stands for an ellipsoid. A shape that cannot be
 * a link gives a radius of 0. */
static Ball end_ball(Solid solid, const Affine *frame, bool is_far) {
    const Vec3 size = solid.size;
    const double y = vec3_length(frame->y);
    const double z = vec3_length(frame->z);
    if (shape_drawing(solid.kind)->is_rod) {
        const bool is_link =
            fabs(size.z - size.y) <= STEEPEST_TAPER * size.x ||
            lesser(size.y, size.z) >= NARROWEST_END_SHARE * greater(size.y, size.z);
        return (Ball){vec3_add_scaled(frame->origin, frame->x, is_far ? size.x : 0),
                      is_link ? (is_far ? size.z : size.y) * 0.5 * (y + z) : 0};
    }
    const Vec3 radii = {size.x * vec3_length(frame->x), size.y * y, size.z * z};
    const double least = lesser(radii.x, lesser(radii.y, radii.z));
    const double greatest = greater(radii.x, greater(radii.y, radii.z));
    return (Ball){frame->origin, least >= LEAST_RADIUS_SHARE * greatest ? greatest : 0};
}

static bool balls_join(Ball a, Ball b) {
    const double smaller = lesser(a.radius, b.radius);
    return smaller > LEAST_RADIUS_SHARE * greater(a.radius, b.radius) &&
           vec3_distance(a.centre, b.centre) <= GREATEST_OFFSET_SHARE * smaller;
}

static void weld_shape(Welds *welds, const Scene *scene, const Pose *pose, size_t shape) {
    const Span candidates = welds->candidates_of_shape.items[shape];
    const Solid solid = scene->shapes.items[shape].solid;
    const Affine *frame = &pose->shapes[shape];
    const Color color = pose->looks[shape].color;
    const Ball start = end_ball(solid, frame, false);
    for (int32_t i = 0; i < candidates.count; i++) {
        const int32_t other = welds->candidates.items[candidates.first + i];
        const Solid other_solid = scene->shapes.items[other].solid;
        const Affine *other_frame = &pose->shapes[other];
        Weld *joined = &welds->of_shape.items[other];
        if (joined->next == NONE && color.alpha >= 1 &&
            color_equal(color, pose->looks[other].color) &&
            balls_join(start, end_ball(other_solid, other_frame, true))) {
            joined->next = (int32_t)shape;
            welds->of_shape.items[shape].root = other;
            return;
        }
    }
}

/* Gives the links that follow a group's first their root and their distance from it. */
static void measure_group(Welds *welds, const Pose *pose, int32_t root) {
    Weld *links = welds->of_shape.items;
    for (int32_t at = root; links[at].next != NONE; at = links[at].next) {
        const int32_t next = links[at].next;
        links[next].root = root;
        links[next].along =
            links[at].along + vec3_distance(pose->shapes[at].origin, pose->shapes[next].origin);
    }
}

bool welds_find(Welds *welds, const Scene *scene, const Pose *pose) {
    const size_t count = scene->shapes.count;
    if (welds->candidates_of_shape.count != count && !prepare(welds, scene)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        welds->of_shape.items[i] = (Weld){.root = (int32_t)i, .next = NONE};
    }
    for (size_t i = 0; i < count; i++) {
        if (welds->candidates_of_shape.items[i].count > 0 &&
            pose->exists[scene->shapes.items[i].actor]) {
            weld_shape(welds, scene, pose, i);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (welds->of_shape.items[i].root == (int32_t)i) {
            measure_group(welds, pose, (int32_t)i);
        }
    }
    return true;
}

void welds_free(Welds *welds) {
    free(welds->of_shape.items);
    free(welds->candidates_of_shape.items);
    free(welds->candidates.items);
}
