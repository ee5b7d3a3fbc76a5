#include "render/shadow/shape_shadows.h"

#include "render/shading/sun_lighting.h"

#include <stdlib.h>

/* A caster must reach this far above the surface, so that two that are level do not shadow each
 * other. */
static const double RAY_START_PX = 1;

/* Round solids of one colour melt into each other, so between them a caster must reach this share
 * of the slighter one's radius. Else a line would show along their crease. */
static const double BLENDED_START_RADII = 0.7;

/* The links of a form are one surface. One shadows another only where the form curls back: where
 * the way along it is this much longer than the straight one. */
static const double CURLED_DETOUR = 1.3;

/* The search grid has this many cells across the thinnest caster, within these sizes. A mesh may
 * hold parts of any thinness. */
static const double CELLS_ACROSS = 2;
static const double FINEST_CELL_PX = 1.5;
static const double GREATEST_CELL_PX = 7;
static const double MESH_CELL_PX = 2.5;
static const double MOST_CELLS = 1 << 16;

/* Beyond this many cells from a shadow's edge, the distance to it does not matter. */
static const double FAR_CELLS = 1.2;

/* The grid reaches this far past the lit patches. */
static const double GRID_MARGIN_PX = 0.77;

/* A tone has no strength, so a fading caster's shadow goes at this one. */
static const float LEAST_STRENGTH = 0.5F;

enum {
    ROUND_LAYERS = 3 /* shade, the colour itself, and light */
};

static bool have_volumes(const ShapeShadows *shadows) {
    for (size_t i = 0; i < shadows->round.count; i++) {
        if (shadows->round.items[i].caster->volume == NULL) {
            return false;
        }
    }
    return true;
}

static size_t index_of(const Receiver *receiver, const Shape *shape) {
    return (size_t)(shape - receiver->scene->shapes.items);
}

static bool is_near_link(const Receiver *receiver, const Caster *caster) {
    const size_t own = index_of(receiver, receiver->primitive->shape);
    const size_t other = index_of(receiver, caster->shape);
    const Weld *welds = receiver->welds->of_shape.items;
    const double straight =
        vec3_distance(receiver->pose->shapes[own].origin, caster->placed.frame.origin);
    return caster->instance == NULL && welds[own].root == welds[other].root &&
           fabs(welds[own].along - welds[other].along) <= CURLED_DETOUR * straight;
}

/* Moves the nearby links of the receiver's own form out of the casters, and keeps those that it is
 * welded to. False when memory runs out. */
static bool set_links_apart(ShapeShadows *shadows, const Casters *casters,
                            const Receiver *receiver) {
    const Weld *welds = receiver->welds->of_shape.items;
    const size_t own = index_of(receiver, receiver->primitive->shape);
    size_t kept = 0;
    shadows->links.count = 0;
    for (size_t i = 0; i < shadows->near.count; i++) {
        Caster *caster = caster_in(casters, &shadows->near, i);
        const size_t other = index_of(receiver, caster->shape);
        if (other != own && !is_near_link(receiver, caster)) {
            shadows->near.items[kept++] = shadows->near.items[i];
        } else if ((welds[own].next == (int32_t)other || welds[other].next == (int32_t)own) &&
                   !ARRAY_PUSH(&shadows->links, shadows->near.items[i])) {
            return false;
        }
    }
    shadows->near.count = kept;
    return ARRAY_RESERVE(&shadows->round, kept);
}

static double lift_for(const Receiver *receiver, const Caster *caster) {
    const Primitive *primitive = receiver->primitive;
    const Color color = receiver->pose->looks[index_of(receiver, caster->shape)].color;
    if (!primitive->drawing->is_round || !shape_drawing(caster->shape->solid.kind)->is_round ||
        caster->shape->actor != primitive->shape->actor || !color_equal(color, primitive->color)) {
        return 0;
    }
    const Vec3 size = caster->placed.solid.size;
    const double radius = greater(size.y, size.z) * vec3_length(caster->placed.frame.y);
    return BLENDED_START_RADII * lesser(radius, primitive_radius(primitive));
}

/* Where in the primitive's oriented box the common part of two boxes in sun space can show. */
static Rect reach_of(const Casters *casters, const Receiver *receiver, Bounds own, Bounds caster) {
    const OrientedBox *frame = &receiver->primitive->oriented_box;
    const Vec3 low = {greater(own.low.x, caster.low.x), greater(own.low.y, caster.low.y),
                      own.low.z};
    const Vec3 high = vec3_min(own.high, caster.high);
    Rect reach = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (unsigned i = 0; i < 8; i++) {
        const Vec3 corner = {i & 1U ? high.x : low.x, i & 2U ? high.y : low.y,
                             i & 4U ? high.z : low.z};
        const Vec3 view = affine_transposed_vector(&casters->view_to_sun, corner);
        if (!(view.z > CAMERA_NEAR_M)) {
            return frame->rect;
        }
        const Vec2 at = to_oriented_box(frame, camera_view_to_image(&receiver->pose->camera, view));
        reach = rect_around(reach, (Rect){at, at});
    }
    return reach;
}

static double caster_cell_px(const Caster *caster, double px_per_m) {
    const Vec3 size = vec3_sub(caster->box_sun.high, caster->box_sun.low);
    if (caster->instance != NULL) {
        return MESH_CELL_PX;
    }
    double width = lesser(size.x, size.y);
    if (shape_drawing(caster->placed.solid.kind)->is_rod) {
        const Vec3 rod = caster->placed.solid.size;
        width = lesser(width, (rod.y + rod.z) * vec3_length(caster->placed.frame.y));
    }
    return clamp(width * px_per_m / CELLS_ACROSS, FINEST_CELL_PX, GREATEST_CELL_PX);
}

/* All of a round primitive lies within this of its spine. */
static double radius_about_spine(const Primitive *primitive) {
    const Affine *frame = &primitive->solid.frame;
    const Vec3 size = primitive->solid.solid.size;
    return greater(size.y, size.z) *
           greater(vec3_length(frame->x), greater(vec3_length(frame->y), vec3_length(frame->z)));
}

static Rect lit_reach(const Receiver *receiver) {
    Rect reach = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int layer = 1; layer < receiver->tones->layer_count && layer < ROUND_LAYERS; layer++) {
        const Loop points = polygon2_loop(&receiver->tones->patches[layer].points);
        if (points.count > 0) {
            reach = rect_around(reach,
                                loop_bounds_along(points, receiver->primitive->oriented_box.axis));
        }
    }
    return reach;
}

/* Lays the grid over all that is lit and may be shadowed, with a clear ring round it. False where
 * that is nothing. */
static bool lay_grid(ShapeShadows *shadows, const Casters *casters, const Receiver *receiver,
                     Bounds box_sun, double px_per_m) {
    const Primitive *primitive = receiver->primitive;
    const Rect lit = lit_reach(receiver);
    double cell =
        clamp(primitive_width_px(primitive) / (2 * CELLS_ACROSS), FINEST_CELL_PX, GREATEST_CELL_PX);
    Rect wanted = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    const Vec3 spine[] = {affine_vector(&casters->view_to_sun, primitive->spine[0]),
                          affine_vector(&casters->view_to_sun, primitive->spine[1])};
    const double radius = radius_about_spine(primitive);
    size_t kept = 0;
    for (size_t i = 0; i < shadows->near.count; i++) {
        Caster *caster = caster_in(casters, &shadows->near, i);
        const RoundCaster near = {caster, lift_for(receiver, caster)};
        if (caster_clears_rod(
                caster,
                (Vec3[]){round_caster_lift(&near, spine[0]), round_caster_lift(&near, spine[1])},
                radius)) {
            continue;
        }
        const Rect reach = reach_of(casters, receiver, box_sun, caster->box_sun);
        if (rect_meets(reach, lit) && (caster->strength >= LEAST_STRENGTH ||
                                       caster->shape->actor == primitive->shape->actor)) {
            shadows->round.items[kept++] = near;
            wanted = rect_around(wanted, rect_common(reach, lit));
            cell = lesser(cell, caster_cell_px(caster, px_per_m));
        }
    }
    shadows->round.count = kept;
    if (kept == 0) {
        return false;
    }
    wanted = rect_grown(wanted, GRID_MARGIN_PX);
    const Vec2 size = vec2_sub(wanted.high, wanted.low);
    cell = greater(cell, sqrt(size.x * size.y / MOST_CELLS));
    const Vec2 cells = {ceil(size.x / cell), ceil(size.y / cell)};
    const Vec2 step = {size.x / cells.x, size.y / cells.y};
    ContourRefiner *grid = &shadows->grid;
    grid->origin = from_oriented_box(&primitive->oriented_box, vec2_sub(wanted.low, step));
    grid->column_step = from_oriented_box(&primitive->oriented_box, (Vec2){step.x, 0});
    grid->row_step = from_oriented_box(&primitive->oriented_box, (Vec2){0, step.y});
    grid->columns = (int)cells.x + 3;
    grid->rows = (int)cells.y + 3;
    return true;
}

static void cut_lit_patches(ShapeShadows *shadows, Tones *tones) {
    for (int layer = 1; layer < tones->layer_count && layer < ROUND_LAYERS; layer++) {
        const Contours whole = tones->patches[layer];
        if (tones->under[layer] != layer - 1) {
            continue;
        }
        contours_clear(&shadows->lit);
        for (size_t i = 0; i < whole.spans.count; i++) {
            polygon_subtract(&shadows->cutter, contours_loop(&whole, i), &shadows->region,
                             &shadows->lit);
        }
        tones->patches[layer] = shadows->lit;
        shadows->lit = whole;
    }
}

static void shade_round(ShapeShadows *shadows, Casters *casters, const Receiver *receiver,
                        Bounds box_sun) {
    const Primitive *primitive = receiver->primitive;
    const Camera *camera = &receiver->pose->camera;
    const double px_per_m = camera_px_per_m(
        camera, greater(mix(primitive->nearest, primitive->farthest, 0.5), CAMERA_NEAR_M));
    if (!lay_grid(shadows, casters, receiver, box_sun, px_per_m)) {
        return;
    }
    const Vec2 middle = vec2_mix(primitive->bounds.low, primitive->bounds.high, 0.5);
    const Vec3 to_eye =
        vec3_unit_or(vec3_scale(camera_ray(camera, middle).direction, -1), camera->ahead);
    const RoundReceiver round = {
        .casters = casters,
        .near = &shadows->round,
        .links = &shadows->links,
        .camera = camera,
        .primitive = primitive,
        .local_to_sun = affine_multiply(&casters->view_to_sun, &primitive->solid.frame),
        .sun_local =
            affine_vector(&primitive->inverse, camera_turn_to_view(camera, casters->light)),
        .greatest_m = FAR_CELLS * vec2_length(shadows->grid.column_step) / px_per_m,
        .start_m = RAY_START_PX / px_per_m,
        .is_backlit = primitive->drawing->is_round &&
                      sun_as_seen(vec3_dot(casters->light, to_eye)).dimming > 0};
    shadows->grid.test = round_receiver_shadowed;
    shadows->grid.context = &round;
    contours_clear(&shadows->region);
    if (have_volumes(shadows)) {
        zero_contour_trace(&shadows->tracer, &shadows->grid, round_receiver_distances,
                           &shadows->region);
    } else {
        contour_refine(&shadows->grid, &shadows->region);
    }
    shadows->grid.context = NULL;
    if (shadows->region.spans.count > 0) {
        cut_lit_patches(shadows, receiver->tones);
    }
}

void shape_shadows_apply(ShapeShadows *shadows, Casters *casters, const Receiver *receiver) {
    const Primitive *primitive = receiver->primitive;
    const Shape *shape = primitive->shape;
    const bool is_round = primitive->drawing->is_round || primitive->drawing->is_rod;
    const bool has_one_tone = is_round && receiver->tones->layer_count == 1;
    if (!shape_takes_shadows(receiver->scene, shape) || has_one_tone || primitive->is_plain ||
        !primitive_is_opaque(primitive) || !casters_index(casters)) {
        return;
    }
    const PlacedSolid placed =
        pose_solid(receiver->scene, receiver->pose, index_of(receiver, shape));
    const Bounds box_sun = casters_box_of(casters, &placed);
    casters_over(casters, box_sun, &shadows->near);
    casters->failed = !set_links_apart(shadows, casters, receiver) || casters->failed;
    if (casters->failed || shadows->near.count == 0) {
        return;
    }
    face_shadows_add(&shadows->faces, casters, &shadows->near, receiver, &placed);
    if (is_round) {
        shade_round(shadows, casters, receiver, box_sun);
    }
    casters->failed = casters->failed || contours_failed(&shadows->region);
}

void shape_shadows_free(ShapeShadows *shadows) {
    free(shadows->near.items);
    free(shadows->links.items);
    free(shadows->round.items);
    face_shadows_free(&shadows->faces);
    contour_refiner_free(&shadows->grid);
    zero_tracer_free(&shadows->tracer);
    contours_free(&shadows->region);
    contours_free(&shadows->lit);
    polygon_subtractor_free(&shadows->cutter);
}
