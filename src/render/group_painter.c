#include "render/group_painter.h"

#include "render/backdrop.h"
#include "render/shading/tone_color.h"

bool group_painter_start(GroupPainter *painter, PrimitiveList *primitive_list,
                         const DepthSort *order, Casters *casters) {
    painter->primitive_list = primitive_list;
    painter->order = order;
    painter->casters = casters;
    painter->light_view = camera_turn_to_view(primitive_list->camera, primitive_list->pose->light);
    return blend_pairs_find(&painter->pairs, primitive_list);
}

static void cut_holes(GroupPainter *painter, Contours *patches) {
    const Contours whole = *patches;
    contours_clear(&painter->spare);
    for (size_t i = 0; i < whole.spans.count; i++) {
        polygon_subtract(&painter->cutter, contours_loop(&whole, i), &painter->finder.holes,
                         &painter->spare);
    }
    *patches = painter->spare;
    painter->spare = whole;
}

/* Shades a primitive, and adds what its holes leave of it to the layers of its group. */
static void add_to_layers(GroupPainter *painter, int32_t index, double group_width_px) {
    PrimitiveList *primitive_list = painter->primitive_list;
    const Primitive *primitive = &primitive_list->primitives.items[index];
    Contours *holes = &painter->finder.holes;
    Tones *tones = &painter->tones;
    const size_t earlier = painter->layers[0].spans.count;
    polygon_subtract(&painter->cutter, primitives_outline(primitive_list, primitive), holes,
                     &painter->layers[0]);
    if (painter->layers[0].spans.count == earlier) {
        return;
    }
    const bool is_blended = painter->pairs.first.items[index] != NONE;
    if (is_blended) {
        toon_start_round(tones, group_width_px);
        blend_shade(&painter->blender, primitive_list, &painter->pairs, index, painter->light_view,
                    tones);
    } else {
        toon_shade(tones, &primitive_list->projector, primitive, painter->light_view,
                   group_width_px);
    }
    /* Shadows are sought only where the holes leave a tone. Those on faces are a layer of their
     * own, which is cut after. */
    const int shaded_layers = tones->layer_count;
    for (int layer = 1; layer < shaded_layers; layer++) {
        if (is_blended) {
            blend_narrow_holes(&painter->blender, layer, holes);
        }
        cut_holes(painter, &tones->patches[layer]);
    }
    shape_shadows_apply(&painter->shadows, painter->casters,
                        &(Receiver){painter->primitive_list->scene, primitive_list->pose, primitive,
                                    &primitive_list->projector, tones, &primitive_list->welds});
    for (int layer = 1; layer < tones->layer_count; layer++) {
        Contours *patches = &tones->patches[layer];
        if (layer >= shaded_layers) {
            cut_holes(painter, patches);
        }
        for (size_t i = 0; i < patches->spans.count; i++) {
            contours_add(&painter->layers[layer], contours_loop(patches, i));
        }
    }
}

static void add_contours(const Contours *contours, DrawList *out) {
    for (size_t i = 0; i < contours->spans.count; i++) {
        const Loop loop = contours_loop(contours, i);
        drawlist_contour(out, loop.points, loop.count);
    }
}

/* The point of a primitive at which the haze is measured: its surface, in the middle of what shows.
 */
static Vec3 haze_point(const Camera *camera, const Primitive *primitive) {
    const Vec2 middle = vec2_mix(primitive->bounds.low, primitive->bounds.high, 0.5);
    const Ray ray = camera_ray(camera, middle);
    return vec3_add_scaled(ray.origin, ray.direction, primitive_depth(primitive, middle));
}

/* Opaque tones are painted over each other. Translucent ones must not be, so each leaves out those
 * that lie on it. */
static void paint_layers(GroupPainter *painter, const Primitive *primitive, DrawList *out) {
    const Camera *camera = painter->primitive_list->camera;
    const Tones *tones = &painter->tones;
    const bool is_exact = primitive->shape->glows || painter->primitive_list->scene->flat_shading;
    const bool leaves_out_later = !primitive_is_opaque(primitive) && tones->layer_count > 1;
    const bool is_even_odd = leaves_out_later || primitive->drawing->is_flat;
    const Vec3 point = is_exact ? camera->eye : haze_point(camera, primitive);

    for (int layer = 0; layer < tones->layer_count; layer++) {
        if (painter->layers[layer].spans.count == 0) {
            continue;
        }
        Color color = primitive->color;
        if (!is_exact) {
            const double level = tones->levels[layer] * (1 - primitive->shape->softness);
            color = backdrop_hazed(painter->primitive_list->scene, camera, toon_color(color, level),
                                   point);
        }
        drawlist_begin(out, (DrawStyle){.mode = is_even_odd && (layer == 0 || leaves_out_later)
                                                    ? DRAW_EVEN_ODD
                                                    : DRAW_NONZERO,
                                        .color = color});
        add_contours(&painter->layers[layer], out);
        for (int later = layer + 1; leaves_out_later && later < tones->layer_count; later++) {
            if (tones->under[later] == layer) {
                add_contours(&painter->layers[later], out);
            }
        }
    }
}

/* Translucent layers share edges with each other, which settling would separate. */
static void tidy_layers(GroupPainter *painter, const Primitive *primitive) {
    for (int layer = 0; layer < painter->tones.layer_count; layer++) {
        if (layer > 0) {
            contours_drop_slivers(&painter->layers[layer]);
        }
        if (primitive_is_opaque(primitive)) {
            contours_settle(&painter->layers[layer]);
        }
    }
}

static void keep_edges(GroupPainter *painter, const Primitive *primitive) {
    if (painter->primitive_list->scene->look.outline_px > 0 && primitive_is_opaque(primitive)) {
        for (size_t i = 0; i < painter->layers[0].spans.count; i++) {
            contours_add(&painter->edges, contours_loop(&painter->layers[0], i));
        }
    }
}

/* All of a group, or with a window only the piece of it behind that occluder. */
static void paint_group(GroupPainter *painter, const PaintGroup *group, int32_t window,
                        DrawList *out) {
    PrimitiveList *primitive_list = painter->primitive_list;
    const Primitive *primitives = primitive_list->primitives.items;
    double width_px = 0;
    for (int32_t i = group->first_primitive; i != NONE; i = primitives[i].next_in_group) {
        width_px = greater(width_px, primitive_width_px(&primitives[i]));
    }
    for (size_t layer = 0; layer < MOST_LAYERS; layer++) {
        contours_clear(&painter->layers[layer]);
    }

    for (int32_t i = group->first_primitive; i != NONE; i = primitives[i].next_in_group) {
        if (occlusion_find(&painter->finder, primitive_list, painter->order, i, window)) {
            add_to_layers(painter, i, width_px);
        }
    }
    if (painter->layers[0].spans.count > 0) {
        tidy_layers(painter, &primitives[group->first_primitive]);
        paint_layers(painter, &primitives[group->first_primitive], out);
        keep_edges(painter, &primitives[group->first_primitive]);
    }
}

/* A translucent group is preceded by the pieces of later ones that pass behind it. */
void group_painter_paint(GroupPainter *painter, const PaintGroup *group, DrawList *out) {
    const PrimitiveList *primitive_list = painter->primitive_list;
    const Occluder *occluders = painter->order->occluders.items;
    for (int32_t i = painter->order->first_behind.items[group->first_primitive]; i != NONE;
         i = occluders[i].next_behind) {
        paint_group(painter,
                    &primitive_list->groups
                         .items[primitive_list->primitives.items[occluders[i].behind].group],
                    i, out);
    }
    paint_group(painter, group, NONE, out);
}

bool group_painter_failed(const GroupPainter *painter) {
    bool failed = contours_failed(&painter->finder.holes) || contours_failed(&painter->edges) ||
                  contours_failed(&painter->spare);
    for (size_t i = 0; i < MOST_LAYERS; i++) {
        failed = failed || contours_failed(&painter->layers[i]) ||
                 contours_failed(&painter->tones.patches[i]);
    }
    return failed;
}

void group_painter_free(GroupPainter *painter) {
    occlusion_free(&painter->finder);
    polygon_subtractor_free(&painter->cutter);
    blend_pairs_free(&painter->pairs);
    blender_free(&painter->blender);
    shape_shadows_free(&painter->shadows);
    contours_free(&painter->spare);
    contours_free(&painter->edges);
    for (size_t i = 0; i < MOST_LAYERS; i++) {
        contours_free(&painter->tones.patches[i]);
        contours_free(&painter->layers[i]);
    }
}
