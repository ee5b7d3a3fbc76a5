#include "render/view.h"

#include "draw/polygon_subtract.h"
#include "render/backdrop.h"
#include "render/overlay.h"
#include "render/shading/tone_blend.h"
#include "render/shading/tone_color.h"
#include "render/visibility/occlusion.h"

#include <stdlib.h>

struct Viewer {
    const Scene *scene;
    Backdrop *backdrop;
    Vec3 light_view;
    Cast cast;
    Overlaps overlaps;
    Order order;
    HoleFinder finder;
    Cutter cutter;
    Mates mates;
    Blender blender;
    Tones tones;
    Contours layers[MOST_LAYERS]; /* what is seen of each tone of one form */
};

Viewer *viewer_create(const Scene *scene) {
    Viewer *viewer = calloc(1, sizeof *viewer);
    if (viewer == NULL) {
        return NULL;
    }
    viewer->scene = scene;
    viewer->backdrop = backdrop_create(scene);
    if (viewer->backdrop == NULL) {
        viewer_destroy(viewer);
        return NULL;
    }
    return viewer;
}

void viewer_destroy(Viewer *viewer) {
    if (viewer == NULL) {
        return;
    }
    backdrop_destroy(viewer->backdrop);
    cast_free(&viewer->cast);
    overlaps_free(&viewer->overlaps);
    order_free(&viewer->order);
    holes_free(&viewer->finder);
    cutter_free(&viewer->cutter);
    mates_free(&viewer->mates);
    blender_free(&viewer->blender);
    for (size_t i = 0; i < MOST_LAYERS; i++) {
        contours_free(&viewer->tones.patches[i]);
        contours_free(&viewer->layers[i]);
    }
    free(viewer);
}

/* Shades a part, and adds what its holes leave of it to the layers of its form. */
static void add_to_layers(Viewer *viewer, int32_t index, double form_width_px) {
    Cast *cast = &viewer->cast;
    const Part *part = &cast->parts.items[index];
    Contours *holes = &viewer->finder.holes;
    Tones *tones = &viewer->tones;
    const size_t earlier = viewer->layers[0].spans.count;
    cut_polygon(&viewer->cutter, cast_outline(cast, part), holes, &viewer->layers[0]);
    if (viewer->layers[0].spans.count == earlier) {
        return;
    }
    const bool is_blended = viewer->mates.first.items[index] != NONE;
    if (is_blended) {
        toon_start_round(tones, form_width_px);
        blend_shade(&viewer->blender, cast, &viewer->mates, index, viewer->light_view, tones);
    } else {
        toon_shade(tones, &cast->tracer, part, viewer->light_view, form_width_px);
    }
    for (int layer = 1; layer < tones->layer_count; layer++) {
        const Contours *patches = &tones->patches[layer];
        if (is_blended) {
            blend_narrow_holes(&viewer->blender, layer, holes);
        }
        for (size_t i = 0; i < patches->spans.count; i++) {
            cut_polygon(&viewer->cutter, contours_loop(patches, i), holes, &viewer->layers[layer]);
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
static Vec3 haze_point(const Camera *camera, const Part *part) {
    const Vec2 middle = vec2_mix(part->bounds.low, part->bounds.high, 0.5);
    const Ray ray = camera_ray(camera, middle);
    return vec3_add_scaled(ray.origin, ray.direction, part_depth(part, middle));
}

/* Opaque tones are painted over each other. Translucent ones must not be, so each leaves out those
 * that lie on it. */
static void paint_layers(Viewer *viewer, const Part *part, DrawList *out) {
    const Camera *camera = viewer->cast.camera;
    const Tones *tones = &viewer->tones;
    const bool is_exact = part->shape->glows || viewer->scene->flat_shading;
    const bool leaves_out_later = !part_is_opaque(part) && tones->layer_count > 1;
    const bool is_even_odd = leaves_out_later || part->solid.solid.kind == SOLID_POLYGON;
    const Vec3 point = is_exact ? camera->eye : haze_point(camera, part);

    for (int layer = 0; layer < tones->layer_count; layer++) {
        if (viewer->layers[layer].spans.count == 0) {
            continue;
        }
        Color color = part->shape->color;
        if (!is_exact) {
            color = backdrop_hazed(viewer->scene, camera, toon_color(color, tones->levels[layer]),
                                   point);
        }
        drawlist_begin(
            out, (DrawStyle){.mode = is_even_odd ? DRAW_EVEN_ODD : DRAW_NONZERO, .color = color});
        add_contours(&viewer->layers[layer], out);
        for (int later = layer + 1; leaves_out_later && later < tones->layer_count; later++) {
            if (tones->under[later] == layer) {
                add_contours(&viewer->layers[later], out);
            }
        }
    }
}

/* Translucent layers share edges with each other, which settling would part. */
static void tidy_layers(Viewer *viewer, const Part *part) {
    for (int layer = 0; layer < viewer->tones.layer_count; layer++) {
        if (layer > 0) {
            contours_drop_slivers(&viewer->layers[layer]);
        }
        if (part_is_opaque(part)) {
            contours_settle(&viewer->layers[layer]);
        }
    }
}

/* All of a form, or with a window only the piece of it behind that blocker. */
static void paint_form(Viewer *viewer, const Form *form, int32_t window, DrawList *out) {
    Cast *cast = &viewer->cast;
    const Part *parts = cast->parts.items;
    double width_px = 0;
    for (int32_t i = form->first_part; i != NONE; i = parts[i].next_in_form) {
        width_px = greater(width_px, part_width_px(&parts[i]));
    }
    for (size_t layer = 0; layer < MOST_LAYERS; layer++) {
        contours_clear(&viewer->layers[layer]);
    }

    for (int32_t i = form->first_part; i != NONE; i = parts[i].next_in_form) {
        if (holes_find(&viewer->finder, cast, &viewer->order, i, window)) {
            add_to_layers(viewer, i, width_px);
        }
    }
    if (viewer->layers[0].spans.count > 0) {
        tidy_layers(viewer, &parts[form->first_part]);
        paint_layers(viewer, &parts[form->first_part], out);
    }
}

/* A translucent form is preceded by the pieces of later ones that pass behind it. */
static void paint_turn(Viewer *viewer, const Form *form, DrawList *out) {
    const Cast *cast = &viewer->cast;
    const Blocker *blockers = viewer->order.blockers.items;
    for (int32_t i = viewer->order.first_behind.items[form->first_part]; i != NONE;
         i = blockers[i].next_behind) {
        paint_form(viewer, &cast->forms.items[cast->parts.items[blockers[i].behind].form], i, out);
    }
    paint_form(viewer, form, NONE, out);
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
    Cast *cast = &viewer->cast;
    backdrop_build(viewer->backdrop, pose, out);
    if (!cast_set(cast, viewer->scene, pose) || !overlaps_find(&viewer->overlaps, cast) ||
        !order_find(&viewer->order, cast, &viewer->overlaps) || !mates_find(&viewer->mates, cast)) {
        return false;
    }
    viewer->light_view = camera_turn_to_view(&pose->camera, pose->light);
    for (size_t i = 0; i < viewer->order.forms.count; i++) {
        paint_turn(viewer, &cast->forms.items[viewer->order.forms.items[i]], out);
    }
    overlays_build(viewer->scene, pose, out);
    return !out->failed && !layers_failed(viewer) && !contours_failed(&viewer->finder.holes) &&
           !tracer_failed(&cast->tracer);
}
