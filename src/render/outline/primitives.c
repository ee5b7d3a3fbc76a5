#include "render/outline/primitives.h"

#include "render/outline/silhouette.h"

#include <stdlib.h>

/* A smaller outline would change no pixel by more than a few levels. */
static const double LEAST_AREA_PX = 0.01;

static const double WIDEST_STROKE_PX = 4096;

/* A line is brought this far towards the eye, so that a surface that it lies on leaves it whole. */
static const double STROKE_LIFT_PX = 3;

static void set_look(const PrimitiveList *primitive_list, Primitive *primitive) {
    const Scene *scene = primitive_list->scene;
    const int32_t actor = primitive->shape->actor;
    primitive->color = primitive_list->pose->looks[primitive->shape - scene->shapes.items].color;
    primitive->opacity = (float)primitive_list->pose->opacities[actor];
    const bool is_outlined = scene->look.outline_px > 0 && primitive_is_opaque(primitive);
    primitive->body = primitive->opacity < 1 || is_outlined ? actor : NONE;
}

static void add_primitive(PrimitiveList *primitive_list, Primitive *primitive, Loop outline) {
    const bool is_face = primitive->drawing->is_flat;
    if (outline.count == 0 || (!is_face && loop_area(outline) < LEAST_AREA_PX)) {
        return;
    }
    Vec2 axis = {1, 0};
    if (primitive->nearest >= CAMERA_NEAR_M) {
        axis = vec2_unit_or(
            vec2_sub(camera_view_to_image(primitive_list->camera, primitive->spine[1]),
                     camera_view_to_image(primitive_list->camera, primitive->spine[0])),
            axis);
    }
    if (!isfinite(axis.x + axis.y) || (axis.x == 0 && axis.y == 0)) {
        axis = (Vec2){1, 0};
    }
    primitive->outline = polygon2_append(&primitive_list->outlines, outline);
    primitive->bounds = loop_bounds(outline);
    primitive->oriented_box = (OrientedBox){axis, loop_bounds_along(outline, axis)};
    set_look(primitive_list, primitive);
    primitive->is_plain =
        primitive->is_stroke || primitive->shape->glows || primitive_list->scene->flat_shading;
    if (primitive_list->primitives.count >= INT32_MAX ||
        !ARRAY_PUSH(&primitive_list->primitives, *primitive)) {
        primitive_list->failed = true;
    }
}

static Vec3 lifted(const Camera *camera, Vec3 point) {
    const double lift = STROKE_LIFT_PX / camera_px_per_m(camera, point.z);
    const double depth = greater(point.z - lift, 0.5 * (point.z + CAMERA_NEAR_M));
    return camera->ortho_width > 0 ? (Vec3){point.x, point.y, depth}
                                   : vec3_scale(point, depth / point.z);
}

/* Adds one segment of a shape that is a line or a wire. */
static void add_stroke(PrimitiveList *primitive_list, const Shape *shape, Vec3 from_view,
                       Vec3 to_view) {
    const Camera *camera = primitive_list->camera;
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
    const PlacedSolid rod = {.solid = {.kind = SOLID_CAPSULE, .size = size},
                             .frame = {x, y, vec3_cross(x, y), from}};
    Primitive primitive = {.shape = shape, .is_stroke = true};
    if (primitive_place(&primitive, camera, &rod)) {
        primitive.nearest = greater(primitive.nearest, CAMERA_NEAR_M);
        add_primitive(primitive_list, &primitive,
                      silhouette_of_stroke(&primitive_list->projector,
                                           camera_view_to_image(camera, from),
                                           camera_view_to_image(camera, to), width_px));
    }
}

static void add_wire(PrimitiveList *primitive_list, const Shape *shape,
                     const PlacedSolid *solid_view) {
    const ShapeDrawing *drawing = shape_drawing(shape->solid.kind);
    Wire *wire = &primitive_list->wire;
    wire->projector = &primitive_list->projector;
    wire->segments.count = 0;
    if (drawing->wire != NULL) {
        drawing->wire(wire, solid_view);
    }
    for (size_t i = 0; i < wire->segments.count; i++) {
        add_stroke(primitive_list, shape, wire->segments.items[i].from, wire->segments.items[i].to);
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

static void add_shape(PrimitiveList *primitive_list, const Shape *shape, const Affine *frame,
                      const Vec3 *points) {
    const Camera *camera = primitive_list->camera;
    PlacedSolid solid = {
        .solid = shape->solid,
        .frame = {camera_turn_to_view(camera, frame->x), camera_turn_to_view(camera, frame->y),
                  camera_turn_to_view(camera, frame->z), camera_to_view(camera, frame->origin)}};
    if (shape->points.count > 0) {
        Vec3 *points_view = primitive_list->points_view.items + shape->points.first;
        for (int32_t i = 0; i < shape->points.count; i++) {
            points_view[i] = camera_to_view(camera, points[shape->points.first + i]);
        }
        solid.points_world = points_view;
        solid.point_count = (size_t)shape->points.count;
    }

    const ShapeDrawing *drawing = shape_drawing(shape->solid.kind);
    if (shape->wire || drawing->place == NULL) {
        add_wire(primitive_list, shape, &solid);
    } else if (solid.point_count > 0 || !is_out_of_sight(camera, &solid)) {
        Primitive primitive = {.shape = shape};
        if (primitive_place(&primitive, camera, &solid)) {
            add_primitive(primitive_list, &primitive,
                          silhouette_trace(&primitive_list->projector, &primitive));
        }
    }
}

static int compare_depths(const void *a, const void *b) {
    const PrimitiveDepth *first = a;
    const PrimitiveDepth *second = b;
    if (first->depth != second->depth) {
        return first->depth > second->depth ? -1 : 1;
    }
    return (first->primitive > second->primitive) - (first->primitive < second->primitive);
}

static void sort_by_depth(PrimitiveList *primitive_list) {
    const size_t count = primitive_list->primitives.count;
    for (size_t i = 0; i < count; i++) {
        const Primitive *primitive = &primitive_list->primitives.items[i];
        const double depth = mix(primitive->nearest, primitive->farthest, 0.5);
        primitive_list->by_depth.items[i] = (PrimitiveDepth){depth, (int32_t)i};
    }
    primitive_list->by_depth.count = count;
    if (count > 1) {
        qsort(primitive_list->by_depth.items, count, sizeof *primitive_list->by_depth.items,
              compare_depths);
    }
}

static void gather_groups(PrimitiveList *primitive_list) {
    for (size_t i = 0; i < primitive_list->scene->shapes.count; i++) {
        primitive_list->group_of_root.items[i] = NONE;
    }
    primitive_list->groups.count = 0;
    for (size_t i = 0; i < primitive_list->by_depth.count; i++) {
        const int32_t index = primitive_list->by_depth.items[i].primitive;
        Primitive *primitive = &primitive_list->primitives.items[index];
        int32_t *group =
            &primitive_list->group_of_root.items[primitives_weld(primitive_list, primitive)->root];
        if (*group == NONE) {
            *group = (int32_t)primitive_list->groups.count++;
            primitive_list->groups.items[*group] =
                (PaintGroup){.first_primitive = NONE, .turn = *group};
        }
        primitive->group = *group;
        primitive->next_in_group = primitive_list->groups.items[*group].first_primitive;
        primitive_list->groups.items[*group].first_primitive = index;
    }
}

bool primitives_set(PrimitiveList *primitive_list, const Scene *scene, const Pose *pose) {
    primitive_list->scene = scene;
    primitive_list->pose = pose;
    primitive_list->camera = &pose->camera;
    primitive_list->primitives.count = 0;
    primitive_list->outlines.count = 0;
    projector_start(&primitive_list->projector, &pose->camera);
    if (!ARRAY_RESERVE(&primitive_list->points_view, scene->points.count) ||
        !ARRAY_RESERVE(&primitive_list->group_of_root, scene->shapes.count) ||
        !welds_find(&primitive_list->welds, scene, pose)) {
        return false;
    }

    for (size_t i = 0; i < scene->shapes.count; i++) {
        const Shape *shape = &scene->shapes.items[i];
        if (pose->exists[shape->actor] && pose->opacities[shape->actor] > 0 &&
            pose->looks[i].color.alpha > 0) {
            add_shape(primitive_list, shape, &pose->shapes[i], pose->points);
        }
    }
    if (primitive_list->failed || primitive_list->outlines.failed ||
        projector_failed(&primitive_list->projector) ||
        !ARRAY_RESERVE(&primitive_list->by_depth, primitive_list->primitives.count) ||
        !ARRAY_RESERVE(&primitive_list->groups, primitive_list->primitives.count)) {
        return false;
    }
    sort_by_depth(primitive_list);
    gather_groups(primitive_list);
    return true;
}

void primitives_free(PrimitiveList *primitive_list) {
    projector_free(&primitive_list->projector);
    free(primitive_list->wire.segments.items);
    welds_free(&primitive_list->welds);
    free(primitive_list->primitives.items);
    free(primitive_list->by_depth.items);
    free(primitive_list->groups.items);
    free(primitive_list->group_of_root.items);
    free(primitive_list->points_view.items);
    free(primitive_list->outlines.items);
}
