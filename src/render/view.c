#include "render/view.h"

#include "render/backdrop.h"
#include "render/group_painter.h"
#include "render/overlay.h"
#include "render/raster/mesh_layer.h"
#include "render/visibility/passes.h"

#include <stdlib.h>

/* From this opacity up, a body hides a translucent shape that is painted after it. */
static const float HIDING_OPACITY = 0.5F;

struct Viewer {
    const Scene *scene;
    Backdrop *backdrop;
    PrimitiveList primitive_list;
    Overlaps overlaps;
    Passes passes;
    DepthSort order;
    DrawList body; /* an outlined actor, which waits here for its outline */
    MeshInstances instances;
    MeshLayer *meshes;
    bool wants_paths;
    Casters casters;
    GroupPainter painter;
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
    passes_free(&viewer->passes);
    drawlist_free(&viewer->body);
    depth_sort_free(&viewer->order);
    mesh_instances_free(&viewer->instances);
    mesh_layer_destroy(viewer->meshes);
    casters_free(&viewer->casters);
    group_painter_free(&viewer->painter);
    free(viewer);
}

static const PaintGroup *group_at_turn(const Viewer *viewer, int32_t turn) {
    return &viewer->primitive_list.groups.items[viewer->order.groups.items[turn]];
}

static void paint_turns(Viewer *viewer, Span turns, DrawList *out) {
    for (int32_t turn = turns.first; turn < turns.first + turns.count; turn++) {
        mesh_layer_paint(viewer->meshes, turn, out);
        group_painter_paint(&viewer->painter, group_at_turn(viewer, turn), out);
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
    contours_clear(&viewer->painter.edges);
    drawlist_reset(&viewer->body, out->width, out->height, out->top, out->bottom);
    paint_turns(viewer, turns, &viewer->body);
    drawlist_begin(out, (DrawStyle){.mode = DRAW_STROKE,
                                    .color = viewer->primitive_list.pose->colors.outline,
                                    .width_px = lesser(width_px, DRAW_REACH_PX)});
    for (size_t i = 0; i < viewer->painter.edges.spans.count; i++) {
        const Loop loop = contours_loop(&viewer->painter.edges, i);
        drawlist_contour(out, loop.points, loop.count);
        drawlist_contour(out, (Vec2[]){loop.points[loop.count - 1], loop.points[0]}, 2);
    }
    drawlist_append(out, &viewer->body);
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
        viewer->painter.finder.least_opacity = 1;
        drawlist_start_group(out);
        paint_outlined(viewer, turns, out);
        drawlist_end_group(out, 1 - in_front);
    }
    viewer->painter.finder.least_opacity = 0;
    paint_outlined(viewer, turns, out);
    drawlist_end_group(out, opacity);
}

/* Paints the pass that starts at a turn, and returns the turn after it. */
static int32_t paint_pass(Viewer *viewer, int32_t first, DrawList *out) {
    const PaintGroup *group = group_at_turn(viewer, first);
    const Primitive *primitive = &viewer->primitive_list.primitives.items[group->first_primitive];
    Span turns = {first, 1};
    while ((size_t)first + (size_t)turns.count < viewer->order.groups.count &&
           group_at_turn(viewer, first + turns.count)->pass == group->pass) {
        turns.count++;
    }
    mesh_layer_paint(viewer->meshes, first, out);
    viewer->painter.finder.least_opacity = HIDING_OPACITY;
    if (primitive->body == NONE) {
        paint_turns(viewer, turns, out);
    } else if (primitive->opacity < 1) {
        paint_fading(viewer, turns, primitive->opacity, out);
    } else {
        paint_outlined(viewer, turns, out);
    }
    return first + turns.count;
}

bool viewer_build(Viewer *viewer, const Pose *pose, DrawList *out) {
    PrimitiveList *primitive_list = &viewer->primitive_list;
    if (!mesh_instances_set(&viewer->instances, viewer->scene, pose, INFINITY)) {
        return false;
    }
    casters_set(&viewer->casters, viewer->scene, pose, &viewer->instances);
    backdrop_build(viewer->backdrop, pose, &viewer->casters, out);
    overlays_build_under(viewer->scene, pose, out);
    if (!primitives_set(primitive_list, viewer->scene, pose) ||
        !overlaps_find(&viewer->overlaps, primitive_list) ||
        !passes_assign(&viewer->passes, primitive_list, &viewer->overlaps) ||
        !depth_sort_run(&viewer->order, primitive_list, &viewer->overlaps) ||
        !group_painter_start(&viewer->painter, primitive_list, &viewer->order, &viewer->casters) ||
        !mesh_layer_draw(&viewer->meshes,
                         &(MeshFrame){backdrop_scene(viewer->backdrop), pose, &viewer->instances,
                                      &viewer->casters, primitive_list, &viewer->order,
                                      viewer->wants_paths})) {
        return false;
    }
    for (int32_t turn = 0; (size_t)turn < viewer->order.groups.count;) {
        turn = paint_pass(viewer, turn, out);
    }
    mesh_layer_paint(viewer->meshes, INT32_MAX, out);
    overlays_build(viewer->scene, pose, out);
    return !out->failed && !viewer->casters.failed && !group_painter_failed(&viewer->painter) &&
           !projector_failed(&primitive_list->projector);
}
