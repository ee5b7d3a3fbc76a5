#include "render/ground/terrain.h"

#include "render/ground/color_ramp.h"
#include "render/ground/isobands.h"
#include "render/ground/skyline.h"

#include <stdlib.h>

/* Beyond the subject, the depth over which the edge comes to be hazed, and the widest margin that
 * fades towards it. Each is a share of the view's scale or of the mesh's width, whichever is less.
 */
static const double ONSET_PER_SCALE = 0.35;
static const double ONSET_PER_WIDTH = 0.2;
static const double MARGIN_PER_SCALE = 1.8;
static const double MARGIN_PER_WIDTH = 0.35;

/* The shortest piece of a ridge that has a colour of its own. */
static const double RIBBON_PX = 8;

enum {
    BANDS_PER_RIBBON = 2, /* ridges take coarser colours, to make fewer fills */
    BAND_BITS = 8,
    COVERED = ISO_NO_REGION - 1 /* the region of what nearer ground hides altogether */
};

typedef struct {
    Vec2 image_px;
    SkylinePoint on_skyline;
    unsigned outside;
    bool is_on_skyline, is_shaded;
} Corner;

/* A triangle's region is twice its layer, and one more if the camera sees its far side: the one
 * that is turned from a camera directly over or under it. */
struct Terrain {
    const FrameContext *context;
    TerrainLod *lod;
    Patches *patches;
    ColorRamp ramp;
    bool shows_far_sides, has_skyline;
    Skyline skyline;
    ARRAY(IsoVertex) vertices;
    ARRAY(Corner) corners;
    ARRAY(int32_t) regions;
    IsoBands *bands;
};

Terrain *terrain_create(void) {
    Terrain *terrain = calloc(1, sizeof *terrain);
    IsoBands *bands = isobands_create();
    if (!terrain || !bands) {
        free(terrain);
        isobands_destroy(bands);
        return NULL;
    }
    terrain->bands = bands;
    return terrain;
}

void terrain_destroy(Terrain *terrain) {
    if (terrain) {
        free(terrain->vertices.items);
        free(terrain->corners.items);
        free(terrain->regions.items);
        isobands_destroy(terrain->bands);
        free(terrain);
    }
}

double terrain_haze(const FrameContext *context, Vec3 point_world) {
    const Haze *haze = &context->haze;
    const Ground *ground = context->ground;
    const double depth = frame_context_depth(context, point_world);
    const double beyond = depth - lesser(context->camera.subject_distance, haze->start);
    if (beyond <= 0 || haze->most == 0 || haze->color.alpha < 1) {
        return 0;
    }
    const double width = lesser(ground->columns * ground->cell_x, ground->rows * ground->cell_z);
    const double onset = lesser(ONSET_PER_SCALE * haze->scale, ONSET_PER_WIDTH * width);
    const double margin =
        lesser(lesser(MARGIN_PER_SCALE * haze->scale, MARGIN_PER_WIDTH * width), 2 * beyond);
    const Vec2 inside = ground_inset(ground, point_world.x, point_world.z);
    const double kept = smoothstep(0, margin, inside.x) * smoothstep(0, margin, inside.y);
    const double share = haze_share(haze, depth);
    return mix(share, greater(share, haze->edge), smoothstep(0, onset, beyond) * (1 - kept));
}

static void place_vertices(Terrain *terrain) {
    const TerrainLod *lod = terrain->lod;
    size_t vertex = 0;
    for (int row = 0; row <= lod->z.cells; row++) {
        const LodLine z = lod->z.lines.items[row];
        for (int column = 0; column <= lod->x.cells; column++, vertex++) {
            const LodLine x = lod->x.lines.items[column];
            const Vec3 world = {
                x.position, ground_sample(terrain->context->ground, x.index, z.index), z.position};
            terrain->vertices.items[vertex].world = world;
            terrain->corners.items[vertex] =
                (Corner){.outside = frame_context_outside(terrain->context, world)};
        }
    }
}

/* The ground's lines one step of the level of detail before and after one of its own. */
static Span lines_around(const LodAxis *axis, int line, int32_t last) {
    const LodLine *lines = axis->lines.items;
    const int32_t index = lines[line].index;
    const int32_t step = abs(lines[line < axis->cells ? line + 1 : line - 1].index - index);
    const int32_t first = index > step ? index - step : 0;
    return (Span){first, (index + step < last ? index + step : last) - first};
}

static void shade_vertex(Terrain *terrain, int column, int row, size_t vertex) {
    const FrameContext *context = terrain->context;
    const Ground *ground = context->ground;
    const int32_t at_x = terrain->lod->x.lines.items[column].index;
    const int32_t at_z = terrain->lod->z.lines.items[row].index;
    const Span x = lines_around(&terrain->lod->x, column, ground->columns);
    const Span z = lines_around(&terrain->lod->z, row, ground->rows);
    /* The slope is the mean over three lines, which softens the grain of a heightmap. */
    const int32_t xs[3] = {x.first, at_x, x.first + x.count};
    const int32_t zs[3] = {z.first, at_z, z.first + z.count};
    double fall_x = 0;
    double fall_z = 0;
    for (int i = 0; i < 3; i++) {
        fall_x += ground_sample(ground, xs[0], zs[i]) - ground_sample(ground, xs[2], zs[i]);
        fall_z += ground_sample(ground, xs[i], zs[0]) - ground_sample(ground, xs[i], zs[2]);
    }
    const Vec3 normal = {fall_x / (x.count * ground->cell_x), 3,
                         fall_z / (z.count * ground->cell_z)};
    double tone = frame_context_tone(context, vec3_unit_or(normal, (Vec3){0, 1, 0}));
    tone = context->is_from_below ? 0.5 * (tone - 1) : tone;

    IsoVertex *shaded = &terrain->vertices.items[vertex];
    shaded->value = color_ramp_place(&terrain->ramp, tone, terrain_haze(context, shaded->world));
    const Vec3 image = frame_context_project(context, shaded->world);
    terrain->corners.items[vertex].image_px = (Vec2){image.x, image.y};
    terrain->corners.items[vertex].is_shaded = true;
}

/* The least width of a triangle in the image. */
static float thickness_px(const Corner *a, const Corner *b, const Corner *c) {
    const Vec2 ab = vec2_sub(b->image_px, a->image_px);
    const Vec2 ac = vec2_sub(c->image_px, a->image_px);
    const Vec2 bc = vec2_sub(ac, ab);
    const double longest = greater(vec2_dot(ab, ab), greater(vec2_dot(ac, ac), vec2_dot(bc, bc)));
    const double thickness = fabs(vec2_cross(ab, ac)) / sqrt(longest);
    return thickness > 0 ? (float)lesser(thickness, DRAW_REACH_PX) : 0;
}

static SkylineSight pass_cell(Terrain *terrain, const size_t around[4]) {
    if (!terrain->has_skyline) {
        return SKYLINE_ANY_SIDE;
    }
    SkylinePoint points[4];
    for (int i = 0; i < 4; i++) {
        Corner *corner = &terrain->corners.items[around[i]];
        if (!corner->is_on_skyline) {
            corner->on_skyline =
                skyline_point(&terrain->skyline, terrain->vertices.items[around[i]].world);
            corner->is_on_skyline = true;
        }
        points[i] = corner->on_skyline;
    }
    return skyline_pass(&terrain->skyline, points);
}

/* Shades a cell that is in view, and notes which side of each triangle shows. */
static void face_cell(Terrain *terrain, int column, int row, int32_t sides[2]) {
    const size_t pitch = (size_t)terrain->lod->x.cells + 1;
    const size_t start = (size_t)row * pitch + (size_t)column;
    const size_t around[4] = {start, start + 1, start + pitch + 1, start + pitch};
    const Corner *corners = terrain->corners.items;
    sides[0] = sides[1] = ISO_NO_REGION;
    if (corners[around[0]].outside & corners[around[1]].outside & corners[around[2]].outside &
        corners[around[3]].outside) {
        return;
    }
    LodCell *cell = terrain_lod_cell(terrain->lod, column, row);
    const SkylineSight sight = pass_cell(terrain, around);
    if (sight == SKYLINE_NO_SIDE) {
        sides[0] = sides[1] = COVERED;
        cell->drop_px = DRAW_REACH_PX;
        return;
    }
    for (int i = 0; i < 4; i++) {
        if (!corners[around[i]].is_shaded) {
            shade_vertex(terrain, column + (i == 1 || i == 2), row + i / 2, around[i]);
        }
    }
    const IsoVertex *vertices = terrain->vertices.items;
    const Vec3 origin = vertices[start].world;
    const Vec3 to_eye = terrain->context->camera.ortho_width > 0
                            ? vec3_scale(terrain->context->camera.ahead, -1)
                            : frame_context_to_eye(terrain->context, origin);
    for (int half = 0; half < 2; half++) {
        const size_t second = around[half + 1];
        const size_t third = around[half + 2];
        const Vec3 up = vec3_cross(vec3_sub(vertices[third].world, origin),
                                   vec3_sub(vertices[second].world, origin));
        sides[half] = (vec3_dot(up, to_eye) < 0) != terrain->context->is_from_below;
        if (sides[half]) {
            cell->drop_px += thickness_px(&corners[start], &corners[second], &corners[third]);
            sides[half] = terrain->shows_far_sides && sight == SKYLINE_ANY_SIDE ? 1 : ISO_NO_REGION;
        } else {
            cell->has_face = true;
        }
    }
}

static void find_regions(Terrain *terrain) {
    TerrainLod *lod = terrain->lod;
    int32_t *regions = terrain->regions.items;
    for (int down = 0; down < lod->z.cells; down++) {
        const int row = terrain_lod_outwards(&lod->z, down);
        for (int across = 0; across < lod->x.cells; across++) {
            const int column = terrain_lod_outwards(&lod->x, across);
            const size_t cell = (size_t)row * (size_t)lod->x.cells + (size_t)column;
            face_cell(terrain, column, row, &regions[2 * cell]);
        }
    }
    terrain_lod_sort(lod);
    for (size_t i = 0; i < 2 * lod->cells.count; i++) {
        if (regions[i] >= 0) {
            regions[i] += 2 * lod->cells.items[i / 2].layer;
        }
    }
}

static PatchStyle band_style(const Terrain *terrain, int32_t region, int32_t band, bool is_ribbon) {
    const uint64_t pass = 2 * (uint64_t)(INT32_MAX - region) + is_ribbon;
    return (PatchStyle){.order = pass << BAND_BITS | (uint64_t)band,
                        .color = color_ramp_color(&terrain->ramp, band + 0.5),
                        .hard_edges = !is_ribbon};
}

static void add_loop(void *data, int32_t region, int32_t band) {
    Terrain *terrain = data;
    patches_add_world(terrain->patches, terrain->context, band_style(terrain, region, band, false));
}

static Vec2 image_of(const Terrain *terrain, const IsoVertex *vertex) {
    return terrain->corners.items[vertex - terrain->vertices.items].image_px;
}

/* In as many pieces as its change of colour needs, and its length has room for. */
static void add_ribbon(Terrain *terrain, const IsoBorder *border) {
    const IsoVertex *from = border->from;
    const IsoVertex *to = border->to;
    const double room = vec2_distance(image_of(terrain, from), image_of(terrain, to)) / RIBBON_PX;
    const double needed = fabs(to->value - from->value) / BANDS_PER_RIBBON;
    const int pieces = 1 + (int)(room < needed ? room : needed);
    for (int piece = 0; piece < pieces; piece++) {
        const int32_t band = (int32_t)mix(from->value, to->value, (piece + 0.5) / pieces);
        patches_add_edge(terrain->patches, terrain->context,
                         band_style(terrain, border->region, band - band % BANDS_PER_RIBBON, true),
                         vec3_mix(from->world, to->world, (double)piece / pieces),
                         vec3_mix(from->world, to->world, (piece + 1.0) / pieces));
    }
}

/* Antialiases where the surface ends or turns away. Where it only passes into another layer, or
 * comes out from behind a nearer slope, no edge shows. */
static void add_border(void *data, const IsoBorder *border) {
    Terrain *terrain = data;
    const FrameContext *context = terrain->context;
    if (border->beyond == COVERED ||
        (border->beyond >= 0 && border->beyond % 2 == border->region % 2)) {
        return;
    }
    const Vec3 along = vec3_sub(border->to->world, border->from->world);
    const Vec3 to_eye = frame_context_to_eye(context, border->from->world);
    const bool is_far_border = along.x * to_eye.z - along.z * to_eye.x > 0;
    const Vec3 middle = vec3_mix(border->from->world, border->to->world, 0.5);
    const Vec2 inside = ground_inset(context->ground, middle.x, middle.z);
    if (is_far_border || lesser(inside.x, inside.y) < 1e-6 * context->ground->cell_x) {
        add_ribbon(terrain, border);
    }
}

/* A camera over the mesh or under it sees one side only. From beyond the edge it may see both. */
static void choose_sides(Terrain *terrain) {
    const Camera *camera = &terrain->context->camera;
    const Ground *ground = terrain->context->ground;
    const Vec2 inside = ground_inset(ground, camera->eye.x, camera->eye.z);
    const double height = camera->eye.y - ground_height(ground, camera->eye.x, camera->eye.z);
    terrain->shows_far_sides =
        camera->ortho_width > 0 || lesser(inside.x, inside.y) < 0 || fabs(height) < CAMERA_NEAR_M;
    terrain->has_skyline = camera->ortho_width == 0 && !terrain->context->is_from_below;
    if (terrain->has_skyline) {
        skyline_start(&terrain->skyline, camera, terrain->shows_far_sides);
    }
}

bool terrain_draw(Terrain *terrain, const FrameContext *context, TerrainLod *lod,
                  Patches *patches) {
    const size_t vertex_count = ((size_t)lod->x.cells + 1) * ((size_t)lod->z.cells + 1);
    if (!ARRAY_RESERVE(&terrain->vertices, vertex_count) ||
        !ARRAY_RESERVE(&terrain->corners, vertex_count) ||
        !ARRAY_RESERVE(&terrain->regions, 2 * lod->cells.count)) {
        return false;
    }
    terrain->context = context;
    terrain->lod = lod;
    terrain->patches = patches;
    terrain->ramp = color_ramp_of(context, lod->roughness[1]);
    choose_sides(terrain);
    place_vertices(terrain);
    find_regions(terrain);
    const IsoGrid grid = {lod->x.cells, lod->z.cells, terrain->vertices.items,
                          terrain->regions.items};
    const IsoSink sink = {add_loop, add_border, terrain, &patches->ring};
    return isobands_trace(terrain->bands, context, &grid, &sink);
}
