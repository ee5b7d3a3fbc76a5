#include "render/outline/primitives.h"

#include "render/outline/silhouette.h"
#include "render/outline/wire.h"

#include <stdlib.h>

/* A smaller outline would change no pixel by more than a few levels. */
static const double LEAST_AREA_PX = 0.01;

static const double WIDEST_STROKE_PX = 4096;

/* A line is brought this far towards the eye, so that a surface that it lies on leaves it whole. */
static const double STROKE_LIFT_PX = 3;

static void add_part(Cast *cast, Part *part, Loop outline) {
    const bool is_face = part->solid.solid.kind == SOLID_POLYGON;
    if (outline.count == 0 || (!is_face && loop_area(outline) < LEAST_AREA_PX)) {
        return;
    }
    Vec2 axis = {1, 0};
    if (part->nearest >= CAMERA_NEAR_M) {
        axis = vec2_unit_or(vec2_sub(camera_view_to_image(cast->camera, part->spine[1]),
                                     camera_view_to_image(cast->camera, part->spine[0])),
                            axis);
    }
    if (!isfinite(axis.x + axis.y) || (axis.x == 0 && axis.y == 0)) {
        axis = (Vec2){1, 0};
    }
    part->outline = path_append(&cast->outlines, outline);
    part->bounds = loop_bounds(outline);
    part->footprint = (Footprint){axis, loop_bounds_along(outline, axis)};
    part->is_plain = part->is_stroke || part->shape->glows || cast->scene->flat_shading;
    if (cast->parts.count >= INT32_MAX || !ARRAY_PUSH(&cast->parts, *part)) {
        cast->failed = true;
    }
}

static Vec3 lifted(const Camera *camera, Vec3 point) {
    const double lift = STROKE_LIFT_PX / camera_px_per_m(camera, point.z);
    const double depth = greater(point.z - lift, 0.5 * (point.z + CAMERA_NEAR_M));
    return camera->ortho_width > 0 ? (Vec3){point.x, point.y, depth}
                                   : vec3_scale(point, depth / point.z);
}

void cast_add_stroke(Cast *cast, const Shape *shape, Vec3 from_view, Vec3 to_view) {
    const Camera *camera = cast->camera;
    const double width_px = lesser(shape->width_px, WIDEST_STROKE_PX);
    if (!segment_clip(camera, width_px, &from_view, &to_view)) {
        return;
    }
    const Vec3 from = lifted(camera, from_view);
    const Vec3 to = lifted(camera, to_view);
    const Vec3 x = vec3_unit_or(vec3_sub(to, from), (Vec3){1, 0, 0});
    const Vec3 y = vec3_perpendicular(x);
    const Vec3 size = {vec3_distance(from, to), 0.5 * width_px / camera_px_per_m(camera, from.z),
                       0.5 * width_px / camera_px_per_m(camera, to.z)};
    const PlacedSolid rod = {.solid = {SOLID_CAPSULE, size},
                             .frame = {x, y, vec3_cross(x, y), from}};
    Part part = {.shape = shape, .is_stroke = true};
    if (part_place(&part, camera, &rod)) {
        part.nearest = greater(part.nearest, CAMERA_NEAR_M);
        add_part(cast, &part,
                 silhouette_of_stroke(&cast->tracer, camera_view_to_image(camera, from),
                                      camera_view_to_image(camera, to), width_px));
    }
}

/* A quick test, by a ball that holds the solid whatever its frame. */
static bool is_out_of_sight(const Camera *camera, const PlacedSolid *solid) {
    const Affine *frame = &solid->frame;
    const Vec3 size = solid->solid.size;
    const double stretch = sqrt(vec3_dot(frame->x, frame->x) + vec3_dot(frame->y, frame->y) +
                                vec3_dot(frame->z, frame->z));
    const double reach = stretch * (size.x + greater(size.y, size.z));
    const double farthest = frame->origin.z + reach;
    if (farthest < CAMERA_NEAR_M) {
        return true;
    }
    const double scale = camera_px_per_m(camera, farthest);
    return (fabs(frame->origin.x) - reach) * scale > 0.5 * camera->width ||
           (fabs(frame->origin.y) - reach) * scale > 0.5 * camera->height;
}

static void add_shape(Cast *cast, const Shape *shape, const Affine *frame, const Vec3 *points) {
    const Camera *camera = cast->camera;
    PlacedSolid solid = {
        .solid = shape->solid,
        .frame = {camera_turn_to_view(camera, frame->x), camera_turn_to_view(camera, frame->y),
                  camera_turn_to_view(camera, frame->z), camera_to_view(camera, frame->origin)}};
    if (shape->points.count > 0) {
        Vec3 *points_view = cast->points_view.items + shape->points.first;
        for (int32_t i = 0; i < shape->points.count; i++) {
            points_view[i] = camera_to_view(camera, points[shape->points.first + i]);
        }
        solid.points_world = points_view;
        solid.point_count = (size_t)shape->points.count;
    }

    if (shape->wire || shape->solid.kind == SOLID_LINE) {
        wire_add(cast, shape, &solid);
    } else if (solid.point_count > 0 || !is_out_of_sight(camera, &solid)) {
        Part part = {.shape = shape};
        if (part_place(&part, camera, &solid)) {
            add_part(cast, &part, silhouette_trace(&cast->tracer, &part));
        }
    }
}

static int compare_depths(const void *a, const void *b) {
    const PartDepth *first = a;
    const PartDepth *second = b;
    if (first->depth != second->depth) {
        return first->depth > second->depth ? -1 : 1;
    }
    return (first->part > second->part) - (first->part < second->part);
}

static void sort_by_depth(Cast *cast) {
    const size_t count = cast->parts.count;
    for (size_t i = 0; i < count; i++) {
        const Part *part = &cast->parts.items[i];
        const double depth = mix(part->nearest, part->farthest, 0.5);
        cast->by_depth.items[i] = (PartDepth){depth, (int32_t)i};
    }
    cast->by_depth.count = count;
    if (count > 1) {
        qsort(cast->by_depth.items, count, sizeof *cast->by_depth.items, compare_depths);
    }
}

static void gather_forms(Cast *cast) {
    for (size_t i = 0; i < cast->scene->shapes.count; i++) {
        cast->form_of_root.items[i] = NONE;
    }
    cast->forms.count = 0;
    for (size_t i = 0; i < cast->by_depth.count; i++) {
        const int32_t index = cast->by_depth.items[i].part;
        Part *part = &cast->parts.items[index];
        int32_t *form = &cast->form_of_root.items[cast_weld(cast, part)->root];
        if (*form == NONE) {
            *form = (int32_t)cast->forms.count++;
            cast->forms.items[*form] = (Form){.first_part = NONE, .turn = *form};
        }
        part->form = *form;
        part->next_in_form = cast->forms.items[*form].first_part;
        cast->forms.items[*form].first_part = index;
    }
}

bool cast_set(Cast *cast, const Scene *scene, const Pose *pose) {
    cast->scene = scene;
    cast->camera = &pose->camera;
    cast->parts.count = 0;
    cast->outlines.count = 0;
    tracer_start(&cast->tracer, &pose->camera);
    if (!ARRAY_RESERVE(&cast->points_view, scene->points.count) ||
        !ARRAY_RESERVE(&cast->form_of_root, scene->shapes.count) ||
        !welds_find(&cast->welds, scene, pose)) {
        return false;
    }

    for (size_t i = 0; i < scene->shapes.count; i++) {
        const Shape *shape = &scene->shapes.items[i];
        if (pose->exists[shape->actor] && shape->color.alpha > 0) {
            add_shape(cast, shape, &pose->shapes[i], pose->points);
        }
    }
    if (cast->failed || cast->outlines.failed || tracer_failed(&cast->tracer) ||
        !ARRAY_RESERVE(&cast->by_depth, cast->parts.count) ||
        !ARRAY_RESERVE(&cast->forms, cast->parts.count)) {
        return false;
    }
    sort_by_depth(cast);
    gather_forms(cast);
    return true;
}

void cast_free(Cast *cast) {
    tracer_free(&cast->tracer);
    welds_free(&cast->welds);
    free(cast->parts.items);
    free(cast->by_depth.items);
    free(cast->forms.items);
    free(cast->form_of_root.items);
    free(cast->points_view.items);
    free(cast->outlines.items);
}
