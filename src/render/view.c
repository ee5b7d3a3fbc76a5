#include "render/view.h"

#include "draw/polygon_subtract.h"
#include "render/backdrop.h"
#include "render/overlay.h"
#include "render/raster/mesh_layer.h"
#include "render/shading/tone_blend.h"
#include "render/shading/tone_color.h"
#include "render/shadow/shape_shadows.h"
#include "render/visibility/layers.h"
#include "render/visibility/occlusion.h"

#include <stdlib.h>

/* From this opacity up, a body hides a translucent shape that is painted after it. */
static const float HIDING_OPACITY = 0.5F;

struct Viewer {
    const Scene *scene;
    Backdrop *backdrop;
    Vec3 light_view;
    PrimitiveList primitive_list;
    Overlaps overlaps;
    Layers paint_layers;
    DepthSort order;
    DrawList body; /* an outlined actor, which waits here for its outline */
    Contours body_edges;
    OcclusionFinder finder;
    PolygonSubtractor cutter;
    BlendPairs partners;
    ToneBlender blender;
    Tones tones;
    MeshInstances instances;
    MeshLayer *meshes;
    bool wants_paths;
    Casters casters;
    ShapeShadows shadows;
    Contours layers[MOST_LAYERS]; /* what is seen of each tone of one form */
};

Viewer *viewer_create(const Scene *scene) {
    Viewer *viewer = calloc(1, sizeof *viewer);
    if (viewer == NULL) {
        return NULL;
    }
    viewer->backdrop = backdrop_create(scene);
    if (viewer->backdrop == NULL) {
        viewer_destroy(viewer);
        return NULL;
    }
    viewer->scene = backdrop_scene(viewer->backdrop);
    return viewer;
}

void viewer_use_paths(Viewer *viewer, bool wants_paths) {
    viewer->wants_paths = wants_paths;
}

void viewer_destroy(Viewer *viewer) {
    if (viewer == NULL) {
        return;
    }
    backdrop_destroy(viewer->backdrop);
    primitives_free(&viewer->primitive_list);
    overlaps_free(&viewer->overlaps);
    layers_free(&viewer->paint_layers);
    drawlist_free(&viewer->body);
    contours_free(&viewer->body_edges);
    depth_sort_free(&viewer->order);
    occlusion_free(&viewer->finder);
    polygon_subtractor_free(&viewer->cutter);
    blend_pairs_free(&viewer->partners);
    blender_free(&viewer->blender);
    mesh_instances_free(&viewer->instances);
    mesh_layer_destroy(viewer->meshes);
    casters_free(&viewer->casters);
    shape_shadows_free(&viewer->shadows);
    for (size_t i = 0; i < MOST_LAYERS; i++) {
        contours_free(&viewer->tones.patches[i]);
        contours_free(&viewer->layers[i]);
    }
    free(viewer);
}

/* Shades a part, and adds what its holes leave of it to the layers of its form. */
static void add_to_layers(Viewer *viewer, int32_t index, double group_width_px) {
    PrimitiveList *primitive_list = &viewer->primitive_list;
    const Primitive *primitive = &primitive_list->primitives.items[index];
    Contours *holes = &viewer->finder.holes;
    Tones *tones = &viewer->tones;
    const size_t earlier = viewer->layers[0].spans.count;
    polygon_subtract(&viewer->cutter, primitives_outline(primitive_list, primitive), holes,
                     &viewer->layers[0]);
    if (viewer->layers[0].spans.count == earlier) {
        return;
    }
    const bool is_blended = viewer->partners.first.items[index] != NONE;
    if (is_blended) {
        toon_start_round(tones, group_width_px);
        blend_shade(&viewer->blender, primitive_list, &viewer->partners, index, viewer->light_view,
                    tones);
    } else {
        toon_shade(tones, &primitive_list->projector, primitive, viewer->light_view,
                   group_width_px);
    }
    shape_shadows_apply(&viewer->shadows, &viewer->casters,
                        &(Receiver){viewer->scene, primitive_list->pose, primitive,
                                    &primitive_list->projector, tones});
    for (int layer = 1; layer < tones->layer_count; layer++) {
        const Contours *patches = &tones->patches[layer];
        if (is_blended) {
            blend_narrow_holes(&viewer->blender, layer, holes);
        }
        for (size_t i = 0; i < patches->spans.count; i++) {
            polygon_subtract(&viewer->cutter, contours_loop(patches, i), holes,
                             &viewer->layers[layer]);
        }
    }
}

static void add_contours(const Contours *contours, DrawList *out) {
    for (size_t i = 0; i < contours->spans.count; i++) {
        const Loop loop = contours_loop(contours, i);
        drawlist_contour(out, loop.points, loop.count);
    }
}

/* The point of a part at which the haze is measured: its surface, in the middle of what shows. */
static Vec3 haze_point(const Camera *camera, const Primitive *primitive) {
    const Vec2 middle = vec2_mix(primitive->bounds.low, primitive->bounds.high, 0.5);
    const Ray ray = camera_ray(camera, middle);
    return vec3_add_scaled(ray.origin, ray.direction, primitive_depth(primitive, middle));
}

/* Opaque tones are painted over each other. Translucent ones must not be, so each leaves out those
 * that lie on it. */
static void paint_layers(Viewer *viewer, const Primitive *primitive, DrawList *out) {
    const Camera *camera = viewer->primitive_list.camera;
    const Tones *tones = &viewer->tones;
    const bool is_exact = primitive->shape->glows || viewer->scene->flat_shading;
    const bool leaves_out_later = !primitive_is_opaque(primitive) && tones->layer_count > 1;
    const bool is_even_odd = leaves_out_later || primitive->drawing->is_flat;
    const Vec3 point = is_exact ? camera->eye : haze_point(camera, primitive);

    for (int layer = 0; layer < tones->layer_count; layer++) {
        if (viewer->layers[layer].spans.count == 0) {
            continue;
        }
        Color color = primitive->color;
        if (!is_exact) {
            color = backdrop_hazed(viewer->scene, camera, toon_color(color, tones->levels[layer]),
                                   point);
        }
        drawlist_begin(out, (DrawStyle){.mode = is_even_odd && (layer == 0 || leaves_out_later)
                                                    ? DRAW_EVEN_ODD
                                                    : DRAW_NONZERO,
                                        .color = color});
        add_contours(&viewer->layers[layer], out);
        for (int later = layer + 1; leaves_out_later && later < tones->layer_count; later++) {
            if (tones->under[later] == layer) {
                add_contours(&viewer->layers[later], out);
            }
        }
    }
}

/* Translucent layers share edges with each other, which settling would part. */
static void tidy_layers(Viewer *viewer, const Primitive *primitive) {
    for (int layer = 0; layer < viewer->tones.layer_count; layer++) {
        if (layer > 0) {
            contours_drop_slivers(&viewer->layers[layer]);
        }
        if (primitive_is_opaque(primitive)) {
            contours_settle(&viewer->layers[layer]);
        }
    }
}

static void keep_edges(Viewer *viewer, const Primitive *primitive) {
    if (viewer->scene->look.outline_px > 0 && primitive_is_opaque(primitive)) {
        for (size_t i = 0; i < viewer->layers[0].spans.count; i++) {
            contours_add(&viewer->body_edges, contours_loop(&viewer->layers[0], i));
        }
    }
}

/* All of a form, or with a window only the piece of it behind that blocker. */
static void paint_group(Viewer *viewer, const PaintGroup *group, int32_t window, DrawList *out) {
    PrimitiveList *primitive_list = &viewer->primitive_list;
    const Primitive *primitives = primitive_list->primitives.items;
    double width_px = 0;
    for (int32_t i = group->first_primitive; i != NONE; i = primitives[i].next_in_group) {
        width_px = greater(width_px, primitive_width_px(&primitives[i]));
    }
    for (size_t layer = 0; layer < MOST_LAYERS; layer++) {
        contours_clear(&viewer->layers[layer]);
    }

    for (int32_t i = group->first_primitive; i != NONE; i = primitives[i].next_in_group) {
        if (occlusion_find(&viewer->finder, primitive_list, &viewer->order, i, window)) {
            add_to_layers(viewer, i, width_px);
        }
    }
    if (viewer->layers[0].spans.count > 0) {
        tidy_layers(viewer, &primitives[group->first_primitive]);
        paint_layers(viewer, &primitives[group->first_primitive], out);
        keep_edges(viewer, &primitives[group->first_primitive]);
    }
}

/* A translucent form is preceded by the pieces of later ones that pass behind it. */
static void paint_turn(Viewer *viewer, const PaintGroup *group, DrawList *out) {
    const PrimitiveList *primitive_list = &viewer->primitive_list;
    const Occluder *occluders = viewer->order.occluders.items;
    for (int32_t i = viewer->order.first_behind.items[group->first_primitive]; i != NONE;
         i = occluders[i].next_behind) {
        paint_group(viewer,
                    &primitive_list->groups
                         .items[primitive_list->primitives.items[occluders[i].behind].group],
                    i, out);
    }
    paint_group(viewer, group, NONE, out);
}

static const PaintGroup *group_at_turn(const Viewer *viewer, int32_t turn) {
    return &viewer->primitive_list.groups.items[viewer->order.groups.items[turn]];
}

static void paint_turns(Viewer *viewer, Span turns, DrawList *out) {
    for (int32_t turn = turns.first; turn < turns.first + turns.count; turn++) {
        mesh_layer_paint(viewer->meshes, turn, out);
        paint_turn(viewer, group_at_turn(viewer, turn), out);
    }
}

/* The outline is a stroke along the edge of every primitive, of which the body covers all but what
 * lies outside it. */
static void paint_outlined(Viewer *viewer, Span turns, DrawList *out) {
    const double width_px = 2 * viewer->scene->look.outline_px;
    if (!(width_px > 0)) {
        paint_turns(viewer, turns, out);
        return;
    }
    contours_clear(&viewer->body_edges);
    drawlist_reset(&viewer->body, out->width, out->height, out->top, out->bottom);
    paint_turns(viewer, turns, &viewer->body);
    drawlist_begin(out, (DrawStyle){.mode = DRAW_STROKE,
                                    .color = viewer->primitive_list.pose->colors.outline,
                                    .width_px = lesser(width_px, DRAW_REACH_PX)});
    for (size_t i = 0; i < viewer->body_edges.spans.count; i++) {
        const Loop loop = contours_loop(&viewer->body_edges, i);
        drawlist_contour(out, loop.points, loop.count);
        drawlist_contour(out, (Vec2[]){loop.points[loop.count - 1], loop.points[0]}, 2);
    }
    drawlist_append(out, &viewer->body);
    out->failed = out->failed || contours_failed(&viewer->body_edges);
}

/* The greatest opacity of another fading body that is painted before these turns and may be in
 * front of one of them, or 0. */
static float opacity_in_front(const Viewer *viewer, Span turns) {
    const Primitive *primitives = viewer->primitive_list.primitives.items;
    const Occluder *occluders = viewer->order.occluders.items;
    float greatest = 0;
    for (int32_t turn = turns.first; turn < turns.first + turns.count; turn++) {
        for (int32_t own = group_at_turn(viewer, turn)->first_primitive; own != NONE;
             own = primitives[own].next_in_group) {
            for (int32_t i = viewer->order.first_occluder.items[own]; i != NONE;
                 i = occluders[i].next) {
                const Primitive *other = &primitives[occluders[i].primitive];
                if (other->body != primitives[own].body && other->opacity < 1 &&
                    other->opacity > greatest) {
                    greatest = other->opacity;
                }
            }
        }
    }
    return greatest;
}

/* Where two fading bodies pass through each other, the later one is first painted as faintly as the
 * earlier lets it show, and then in full where it is not behind that. */
static void paint_fading(Viewer *viewer, Span turns, float opacity, DrawList *out) {
    const float in_front = opacity_in_front(viewer, turns);
    drawlist_start_group(out);
    if (in_front > 0) {
        viewer->finder.least_opacity = 1;
        drawlist_start_group(out);
        paint_outlined(viewer, turns, out);
        drawlist_end_group(out, 1 - in_front);
    }
    viewer->finder.least_opacity = 0;
    paint_outlined(viewer, turns, out);
    drawlist_end_group(out, opacity);
}

/* Paints the layer that starts at a turn, and returns the turn after it. */
static int32_t paint_from_turn(Viewer *viewer, int32_t first, DrawList *out) {
    const PaintGroup *group = group_at_turn(viewer, first);
    const Primitive *primitive = &viewer->primitive_list.primitives.items[group->first_primitive];
    Span turns = {first, 1};
    while ((size_t)first + (size_t)turns.count < viewer->order.groups.count &&
           group_at_turn(viewer, first + turns.count)->layer == group->layer) {
        turns.count++;
    }
    mesh_layer_paint(viewer->meshes, first, out);
    viewer->finder.least_opacity = HIDING_OPACITY;
    if (primitive->body == NONE) {
        paint_turns(viewer, turns, out);
    } else if (primitive->opacity < 1) {
        paint_fading(viewer, turns, primitive->opacity, out);
    } else {
        paint_outlined(viewer, turns, out);
    }
    return first + turns.count;
}

static bool layers_failed(const Viewer *viewer) {
    bool failed = false;
    for (size_t i = 0; i < MOST_LAYERS; i++) {
        failed = failed || contours_failed(&viewer->layers[i]) ||
                 contours_failed(&viewer->tones.patches[i]);
    }
    return failed;
}

bool viewer_build(Viewer *viewer, const Pose *pose, DrawList *out) {
    PrimitiveList *primitive_list = &viewer->primitive_list;
    if (!mesh_instances_set(&viewer->instances, viewer->scene, pose, INFINITY)) {
        return false;
    }
    casters_set(&viewer->casters, viewer->scene, pose, &viewer->instances);
    backdrop_build(viewer->backdrop, pose, &viewer->casters, out);
    if (!primitives_set(primitive_list, viewer->scene, pose) ||
        !overlaps_find(&viewer->overlaps, primitive_list) ||
        !layers_assign(&viewer->paint_layers, primitive_list, &viewer->overlaps) ||
        !depth_sort_run(&viewer->order, primitive_list, &viewer->overlaps) ||
        !blend_pairs_find(&viewer->partners, primitive_list) ||
        !mesh_layer_draw(&viewer->meshes,
                         &(MeshFrame){backdrop_scene(viewer->backdrop), pose, &viewer->instances,
                                      &viewer->casters, primitive_list, &viewer->order,
                                      viewer->wants_paths})) {
        return false;
    }
    viewer->light_view = camera_turn_to_view(&pose->camera, pose->light);
    for (int32_t turn = 0; (size_t)turn < viewer->order.groups.count;) {
        turn = paint_from_turn(viewer, turn, out);
    }
    mesh_layer_paint(viewer->meshes, INT32_MAX, out);
    overlays_build(viewer->scene, pose, out);
    return !out->failed && !viewer->casters.failed && !layers_failed(viewer) &&
           !contours_failed(&viewer->finder.holes) && !projector_failed(&primitive_list->projector);
}
