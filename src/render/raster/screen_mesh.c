#include "render/raster/screen_mesh.h"

#include "base/wide_vectors.h"

#include <stdlib.h>

/* A triangle that reaches further from the middle of the image is clipped, so that its coordinates
 * fit in subpixels. */
static const double GUARD_PX = 1 << 18;

/* The x of a vertex that is beyond the guard or the near plane. */
static const int32_t UNPLACED = INT32_MIN;

/* An outline lies this many of its widths in front of its edge, clear of the ground that it stands
 * on. */
static const double OUTLINE_LIFT = 4;

/* Normals on the two sides of an edge that have a smaller cosine make a crease. */
static const double CREASE_COSINE = 0.99;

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

/* Rounds down, for any coordinate of a vertex. */
static inline int pixel_of_subpixel(int32_t subpixel) {
    const uint32_t lift = 1U << 30;
    return (int)(((uint32_t)subpixel + lift) >> SUBPIXEL_BITS) - (int)(lift >> SUBPIXEL_BITS);
}

static inline PixelBox box_of_corners(const ScreenMesh *screen, const uint32_t corners[3]) {
    const ScreenVertex a = screen->vertices.items[corners[0]];
    const ScreenVertex b = screen->vertices.items[corners[1]];
    const ScreenVertex c = screen->vertices.items[corners[2]];
    return (PixelBox){pixel_of_subpixel(least_of(a.x, least_of(b.x, c.x))),
                      pixel_of_subpixel(least_of(a.y, least_of(b.y, c.y))),
                      pixel_of_subpixel(most_of(a.x, most_of(b.x, c.x))) + 1,
                      pixel_of_subpixel(most_of(a.y, most_of(b.y, c.y))) + 1};
}

static ALWAYS_INLINE bool list_triangle(ScreenMesh *screen, ScreenTriangle triangle) {
    const PixelBox image = screen_image_box(screen);
    const PixelBox own = pixel_box_common(box_of_corners(screen, triangle.corners),
                                          pixel_box_grown(image, screen->apron));
    if (pixel_box_is_empty(own)) {
        return true;
    }
    const PixelBox box = pixel_box_common(pixel_box_grown(own, screen->apron), image);
    triangle.left = (uint16_t)(own.left + WIDEST_APRON);
    triangle.top = (uint16_t)(own.top + WIDEST_APRON);
    triangle.right = (uint16_t)(own.right + WIDEST_APRON);
    triangle.bottom = (uint16_t)(own.bottom + WIDEST_APRON);
    screen->reach = pixel_box_around(screen->reach, box);
    return ARRAY_PUSH(&screen->triangles, triangle) &&
           ARRAY_PUSH(&screen->bins.ranges, screen_tiles_of(box));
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
        .source = source & 0x1fffffffU,
        .is_back = is_back,
        .has_holes = projection->has_holes &&
                     instance_material(projection->instance, source)->alpha_cutoff > 0};
    return list_triangle(screen, triangle);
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
    screen->shifts.items[index] = projection.shift;
    if (!add_vertices(screen, instance)) {
        return false;
    }
    for (uint32_t source = 0; !instance->shape->wire && source < level->triangle_count; source++) {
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

static ScreenVertex outline_vertex(const ScreenMesh *screen, ScreenVertex on_edge, Vec2 offset_px,
                                   double width_px) {
    const double depth = screen_depth(screen, on_edge.nearness);
    const double lift = OUTLINE_LIFT * width_px / camera_px_per_m(&screen->camera, depth);
    return (ScreenVertex){on_edge.x + to_subpixels(offset_px.x),
                          on_edge.y + to_subpixels(offset_px.y),
                          (float)screen_nearness(screen, greater(depth - lift, 0.5 * depth))};
}

/* Half a disc at each end of an edge, and what lies between, as a fan. */
static bool add_outline_edge(ScreenMesh *screen, uint32_t instance, const ScreenVertex ends[2],
                             double width_px) {
    static const Vec2 HALF_DISC[] = {{0, -1}, {0.75, -0.75}, {1.05, 0}, {0.75, 0.75}, {0, 1}};
    const Vec2 along =
        vec2_unit_or((Vec2){ends[0].x - ends[1].x, ends[0].y - ends[1].y}, (Vec2){1, 0});
    const uint32_t first = (uint32_t)screen->vertices.count;
    for (uint32_t k = 0; k < 2 * COUNT_OF(HALF_DISC); k++) {
        const size_t end = k / COUNT_OF(HALF_DISC);
        const Vec2 at =
            vec2_scale(HALF_DISC[k % COUNT_OF(HALF_DISC)], end == 0 ? width_px : -width_px);
        const Vec2 offset =
            vec2_add_scaled(vec2_scale(along, at.x), (Vec2){-along.y, along.x}, at.y);
        if (!ARRAY_PUSH(&screen->vertices, outline_vertex(screen, ends[end], offset, width_px))) {
            return false;
        }
        const ScreenVertex *fan = screen->vertices.items + first;
        const ScreenTriangle triangle = {
            .corners = {first, first + k - 1, first + k}, .instance = instance, .is_outline = true};
        if (k >= 2 && screen_area(fan[0], fan[k - 1], fan[k]) > 0 &&
            !list_triangle(screen, triangle)) {
            return false;
        }
    }
    return true;
}

/* Which way a triangle of an instance runs in the image, or 0 for one that is clipped. */
static int facing_of(const ScreenMesh *screen, uint32_t instance, uint32_t triangle) {
    const uint32_t *corners = instance_corners(&screen->instances->list.items[instance], triangle);
    ScreenVertex at[3];
    for (int k = 0; k < 3; k++) {
        at[k] = screen->vertices.items[screen->shifts.items[instance] + corners[k]];
        if (at[k].x == UNPLACED) {
            return 0;
        }
    }
    return screen_area(at[0], at[1], at[2]) > 0 ? 1 : -1;
}

static bool is_crease(const MeshInstance *instance, uint32_t edge, uint32_t twin) {
    const uint32_t *corners = instance->topology.level->indices;
    return vec3_dot(float3_widen(instance->normals[corners[edge]]),
                    float3_widen(instance->normals[corners[edge_after(twin)]])) < CREASE_COSINE;
}

/* A band along every border and every silhouette edge, and for a wire along every crease. */
static bool add_outline(ScreenMesh *screen, uint32_t index, double width_px) {
    const MeshInstance *instance = &screen->instances->list.items[index];
    const MeshTopology *topology = &instance->topology;
    const uint32_t *corners = topology->level->indices;
    for (uint32_t edge = 0; edge < 3 * topology->level->triangle_count; edge++) {
        const uint32_t twin = topology->twins[edge];
        const int facing = twin > edge ? facing_of(screen, index, edge / 3) : 0;
        if (facing == 0 || (twin != NO_EDGE && facing_of(screen, index, twin / 3) != -facing &&
                            !(instance->shape->wire && is_crease(instance, edge, twin)))) {
            continue;
        }
        const uint32_t shift = screen->shifts.items[index];
        const ScreenVertex ends[] = {screen->vertices.items[shift + corners[edge]],
                                     screen->vertices.items[shift + corners[edge_after(edge)]]};
        if (!add_outline_edge(screen, index, ends, lesser(width_px, WIDEST_OUTLINE_PX))) {
            return false;
        }
    }
    return true;
}

static bool add_mesh(ScreenMesh *screen, uint32_t index) {
    const Shape *shape = screen->instances->list.items[index].shape;
    const double half_width_px = 0.5 * shape->width_px * most_of(screen->apron, 1);
    return add_instance(screen, index) &&
           (!shape->wire || add_outline(screen, index, half_width_px));
}

static bool add_bodies(ScreenMesh *screen, double outline_px) {
    const MeshInstance *instances = screen->instances->list.items;
    const size_t count = screen->instances->list.count;
    bool done = ARRAY_RESERVE(&screen->shifts, count);
    for (uint32_t i = 0, first = 0; done && i < count; i++) {
        done = !instances[i].is_in_view || add_mesh(screen, i);
        const bool ends_body = i + 1 == count || instances[i + 1].body != instances[i].body;
        for (; done && ends_body && first <= i; first++) {
            if (outline_px > 0 && instances[first].is_in_view && instances[first].may_be_outlined) {
                done = add_outline(screen, first, outline_px);
            }
        }
    }
    return done;
}

WIDE_VECTORS static bool add_bodies_wide(ScreenMesh *screen, double outline_px) {
    return add_bodies(screen, outline_px);
}

bool screen_mesh_set(ScreenMesh *screen, const MeshInstances *instances, const Camera *camera,
                     int apron, double outline_px) {
    screen->instances = instances;
    screen->camera = *camera;
    screen->apron = apron;
    screen->is_wide = has_wide_vectors();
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
    return (screen->is_wide ? add_bodies_wide : add_bodies)(screen, outline_px) &&
           cell_bins_sort(&screen->bins, screen->columns, screen->rows);
}

void screen_mesh_free(ScreenMesh *screen) {
    free(screen->vertices.items);
    free(screen->triangles.items);
    free(screen->shifts.items);
    cell_bins_free(&screen->bins);
    polygon3_free(&screen->clipped);
}
