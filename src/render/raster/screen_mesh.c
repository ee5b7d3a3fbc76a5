#include "render/raster/screen_mesh.h"

#include <stdlib.h>

/* A triangle that reaches further from the middle of the image is clipped, so that its coordinates
 * fit in subpixels. */
static const double GUARD_PX = 1 << 18;

/* The x of a vertex that is beyond the guard or the near plane. */
static const int32_t UNPLACED = INT32_MIN;

/* One instance on its way to the screen. */
typedef struct {
    ScreenMesh *screen;
    const MeshInstance *instance;
    uint32_t index;
    uint32_t shift; /* from a vertex of the mesh to that of the screen; it may wrap round */
    bool is_mirrored;
    bool may_cull; /* the camera is outside it */
    bool has_holes;
} Projection;

static int32_t to_subpixels(double coordinate_px) {
    const double lift = 1 << 30;
    return (int32_t)(coordinate_px * SUBPIXELS + (lift + 0.5)) - (int32_t)lift;
}

static inline ScreenVertex place_vertex(const ScreenMesh *screen, Vec3 view, double guard_px) {
    const Camera *camera = &screen->camera;
    const double nearness = screen_nearness(screen, view.z);
    const double scale = camera->ortho_width > 0 ? camera->width / camera->ortho_width
                                                 : camera->width * camera->focal * nearness;
    const Vec2 offset = {scale * view.x, scale * view.y};
    if (!(fabs(offset.x) <= guard_px && fabs(offset.y) <= guard_px)) {
        return (ScreenVertex){.x = UNPLACED};
    }
    return (ScreenVertex){to_subpixels(0.5 * camera->width + offset.x),
                          to_subpixels(0.5 * camera->height - offset.y), (float)nearness};
}

static bool add_vertices(ScreenMesh *screen, const MeshInstance *instance) {
    const MeshLevel *level = instance->topology.level;
    const Float3 *positions = instance->positions + level->first_vertex;
    const size_t count = level->vertex_count - level->first_vertex;
    const size_t total = screen->vertices.count + count;
    if (total > INT32_MAX || !ARRAY_RESERVE(&screen->vertices, total)) {
        return false;
    }
    ScreenVertex *vertices = screen->vertices.items + screen->vertices.count;
    const Affine to_view = instance->to_view;
    for (size_t i = 0; i < count; i++) {
        const Vec3 view = affine_point(&to_view, float3_widen(positions[i]));
        vertices[i] = view.z >= CAMERA_NEAR_M ? place_vertex(screen, view, GUARD_PX)
                                              : (ScreenVertex){.x = UNPLACED};
    }
    screen->vertices.count = total;
    return true;
}

/* With y down the image, a triangle that runs anticlockwise has a negative area. */
static inline bool add_triangle(const Projection *projection, uint32_t source, uint32_t a,
                                uint32_t b, uint32_t c) {
    ScreenMesh *screen = projection->screen;
    const ScreenVertex *vertices = screen->vertices.items;
    const int64_t area = screen_area(vertices[a], vertices[b], vertices[c]);
    const bool is_back = (area > 0) != projection->is_mirrored;
    const unsigned flags = projection->instance->topology.flags[source];
    if (area == 0 || (projection->may_cull && (flags & TRIANGLE_ONE_SIDED) &&
                      is_back != ((flags & TRIANGLE_INVERTED) != 0))) {
        return true;
    }
    const ScreenTriangle triangle = {
        .corners = {a, area > 0 ? b : c, area > 0 ? c : b},
        .instance = projection->index,
        .source = source & 0x3fffffffU,
        .is_back = is_back,
        .has_holes = projection->has_holes &&
                     instance_material(projection->instance, source)->alpha_cutoff > 0};
    const PixelBox box = pixel_box_common(
        pixel_box_grown(screen_triangle_box(screen, triangle.corners), screen->apron),
        screen_image_box(screen));
    if (pixel_box_is_empty(box)) {
        return true;
    }
    screen->reach = pixel_box_around(screen->reach, box);
    return ARRAY_PUSH(&screen->triangles, triangle) &&
           ARRAY_PUSH(&screen->bins.ranges, screen_tiles_of(box));
}

static void clip_to_guard(const Camera *camera, Polygon3 *polygon) {
    static const Vec2 SIDES[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const double reach = GUARD_PX / camera_px_per_m(camera, 1);
    polygon3_cut(polygon, (HalfSpace){{0, 0, 1}, CAMERA_NEAR_M});
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        const Vec2 side = SIDES[i];
        polygon3_cut(polygon, camera->ortho_width > 0 ? (HalfSpace){{side.x, side.y, 0}, -reach}
                                                      : (HalfSpace){{side.x, side.y, reach}, 0});
    }
}

static bool add_clipped(const Projection *projection, uint32_t source) {
    ScreenMesh *screen = projection->screen;
    const MeshInstance *instance = projection->instance;
    Polygon3 *polygon = &screen->clipped;
    polygon->points.count = 0;
    for (int k = 0; k < 3; k++) {
        const Float3 corner = instance->positions[instance_corners(instance, source)[k]];
        polygon3_add(polygon, affine_point(&instance->to_view, float3_widen(corner)));
    }
    clip_to_guard(&screen->camera, polygon);

    const uint32_t first = (uint32_t)screen->vertices.count;
    for (uint32_t k = 0; k < polygon->points.count; k++) {
        const ScreenVertex vertex = place_vertex(screen, polygon->points.items[k], 2 * GUARD_PX);
        if (vertex.x == UNPLACED) {
            break;
        }
        if (!ARRAY_PUSH(&screen->vertices, vertex) ||
            (k >= 2 && !add_triangle(projection, source, first, first + k - 1, first + k))) {
            return false;
        }
    }
    return !polygon->failed;
}

static bool add_instance(ScreenMesh *screen, uint32_t index) {
    const MeshInstance *instance = &screen->instances->list.items[index];
    const MeshLevel *level = instance->topology.level;
    const Projection projection = {.screen = screen,
                                   .instance = instance,
                                   .index = index,
                                   .shift =
                                       (uint32_t)(screen->vertices.count - level->first_vertex),
                                   .is_mirrored = affine_determinant(&instance->frame) < 0,
                                   .may_cull = instance->nearest > CAMERA_NEAR_M,
                                   .has_holes = instance->mesh->uvs != NULL};
    if (!add_vertices(screen, instance)) {
        return false;
    }
    for (uint32_t source = 0; source < level->triangle_count; source++) {
        const uint32_t *corners = level->indices + 3 * (size_t)source;
        const uint32_t a = projection.shift + corners[0];
        const uint32_t b = projection.shift + corners[1];
        const uint32_t c = projection.shift + corners[2];
        const ScreenVertex *vertices = screen->vertices.items;
        const bool is_placed =
            vertices[a].x != UNPLACED && vertices[b].x != UNPLACED && vertices[c].x != UNPLACED;
        if (!(is_placed ? add_triangle(&projection, source, a, b, c)
                        : add_clipped(&projection, source))) {
            return false;
        }
    }
    return true;
}

bool screen_mesh_set(ScreenMesh *screen, const MeshInstances *instances, const Camera *camera,
                     int apron) {
    screen->instances = instances;
    screen->camera = *camera;
    screen->apron = apron;
    screen->m_per_px = 1 / camera_px_per_m(camera, 1);
    screen->columns = (camera->width + TILE_WIDTH - 1) / TILE_WIDTH;
    screen->rows = (camera->height + TILE_HEIGHT - 1) / TILE_HEIGHT;
    screen->reach = NO_PIXELS;
    screen->vertices.count = 0;
    screen->triangles.count = 0;
    screen->bins.ranges.count = 0;
    screen->beyond_m = 0;
    for (size_t i = 0; i < instances->list.count; i++) {
        const MeshInstance *instance = &instances->list.items[i];
        if (instance->is_in_view) {
            screen->beyond_m = greater(screen->beyond_m, instance->farthest + camera->ortho_width);
        }
    }
    for (uint32_t i = 0; i < instances->list.count; i++) {
        if (instances->list.items[i].is_in_view && !add_instance(screen, i)) {
            return false;
        }
    }
    return cell_bins_sort(&screen->bins, screen->columns, screen->rows);
}

void screen_mesh_free(ScreenMesh *screen) {
    free(screen->vertices.items);
    free(screen->triangles.items);
    cell_bins_free(&screen->bins);
    polygon3_free(&screen->clipped);
}
