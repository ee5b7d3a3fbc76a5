#include "render/ground/tiles.h"

/* Tones, as frame_context_tone_color takes them. Tops grow paler with height. Walls are always
 * darker than tops, and an edge whose wall is hidden has a thin line, so that steps read from any
 * side. */
static const double LOWEST_TOP = 0;
static const double HIGHEST_TOP = 0.75;
static const double SUNLIT_WALL = -0.55;
static const double SHADED_WALL = -1.45;
static const double FAR_EDGE = -0.5;

/* Tiles whose heights differ by less than this share of their width have no edge between them. */
static const double LEAST_STEP = 1e-6;

static const double OVERLAP_PX = 0.05;

/* Every other top is this much nearer to the ground's shaded colour. */
static const double CHEQUER = 0.11;

/* The chequer fades out as tiles shrink between these heights in the image. */
static const double CROWDED_TILE_PX = 1.5;
static const double OPEN_TILE_PX = 12;

/* Colours are rounded, so that many faces make one fill. */
enum {
    TONE_STEPS = 16,
    HAZE_STEPS = 32,
    CHEQUER_STEPS = 2,
    KEY_BITS = 8
};

/* Towards the tile that each wall faces, in order around the cell. */
static const int STEPS[TILE_WALLS][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

typedef struct {
    const FrameContext *context;
    const TerrainLod *lod;
    Patches *patches;
    int column, row;
} Tile;

/* The ground's own column or row that a cell shows, also just outside the level of detail. */
static int32_t ground_index(const LodAxis *axis, int cell) {
    return cell < 0 ? axis->lines.items[0].index - 1 : axis->lines.items[cell].index;
}

/* Past the ground's edge, the base. */
static double cell_height(const Ground *ground, const TerrainLod *lod, int column, int row) {
    const int32_t x = ground_index(&lod->x, column);
    const int32_t z = ground_index(&lod->z, row);
    if (x < 0 || z < 0 || x >= ground->columns || z >= ground->rows) {
        return ground_tile_base(ground);
    }
    return ground_sample(ground, x, z);
}

static Vec3 cell_corner(const TerrainLod *lod, int column, int row, int corner, double height) {
    corner %= 4;
    return (Vec3){lod->x.lines.items[column + (corner == 1 || corner == 2)].position, height,
                  lod->z.lines.items[row + corner / 2].position};
}

bool tiles_face(const Ground *ground, const TerrainLod *lod, int column, int row, int which,
                TileFace *face) {
    const double top = cell_height(ground, lod, column, row);
    if (which >= TILE_WALLS) {
        const double height = which == TILE_TOP ? top : ground_tile_base(ground);
        for (int corner = 0; corner < 4; corner++) {
            face->corners[corner] = cell_corner(lod, column, row, corner, height);
        }
        face->normal = (Vec3){0, which == TILE_TOP ? 1 : -1, 0};
        return true;
    }
    const int *step = STEPS[which];
    const double foot = cell_height(ground, lod, column + step[0], row + step[1]);
    if (foot >= top) {
        return false;
    }
    *face = (TileFace){.corners = {cell_corner(lod, column, row, which + 1, top),
                                   cell_corner(lod, column, row, which, top),
                                   cell_corner(lod, column, row, which, foot),
                                   cell_corner(lod, column, row, which + 1, foot)},
                       .normal = {step[0], 0, step[1]}};
    return true;
}

bool tiles_face_shows(const FrameContext *context, const TileFace *face) {
    const Camera *camera = &context->camera;
    return camera->ortho_width > 0
               ? vec3_dot(face->normal, camera->ahead) < 0
               : vec3_dot(face->normal, vec3_sub(camera->eye, face->corners[0])) > 0;
}

double tiles_haze(const FrameContext *context, Vec3 point_world) {
    const Haze *haze = &context->haze;
    return haze->color.alpha < 1 ? 0 : haze_share(haze, frame_context_depth(context, point_world));
}

static double top_tone(const Ground *ground, double height) {
    const double range = greater(ground->highest - ground->lowest, ground->cell_x);
    return mix(LOWEST_TOP, HIGHEST_TOP, (height - ground->lowest) / range);
}

static double wall_tone(const FrameContext *context, Vec3 normal) {
    return mix(SHADED_WALL, SUNLIT_WALL, smoothstep(-0.3, 0.8, vec3_dot(normal, context->light)));
}

static double chequer_share(const Tile *tile, Vec3 middle) {
    const FrameContext *context = tile->context;
    const int32_t parity =
        ground_index(&tile->lod->x, tile->column) + ground_index(&tile->lod->z, tile->row);
    if (parity % 2 == 0) {
        return 0;
    }
    const Vec3 to_eye = vec3_unit_or(frame_context_to_eye(context, middle), (Vec3){0, 1, 0});
    const double px_per_m = camera_px_per_m(
        &context->camera, greater(frame_context_depth(context, middle), CAMERA_NEAR_M));
    return smoothstep(CROWDED_TILE_PX, OPEN_TILE_PX,
                      context->ground->cell_z * fabs(to_eye.y) * px_per_m);
}

static PatchStyle tile_style(const Tile *tile, Vec3 middle, double tone, double chequer,
                             bool is_ribbon) {
    const FrameContext *context = tile->context;
    const double haze = rounded_share(tiles_haze(context, middle), HAZE_STEPS);
    tone = isfinite(tone) ? round(tone * TONE_STEPS) / TONE_STEPS : 0;
    chequer = rounded_share(chequer, CHEQUER_STEPS);

    const int32_t layer = terrain_lod_cell(tile->lod, tile->column, tile->row)->layer;
    uint64_t order = 2 * (uint64_t)(INT32_MAX - layer) + is_ribbon;
    order = order << KEY_BITS | (uint64_t)((1 - haze) * HAZE_STEPS);
    order = order << KEY_BITS | (uint64_t)((tone + 2) * TONE_STEPS);
    order = order << KEY_BITS | (uint64_t)(chequer * CHEQUER_STEPS);
    Color color =
        color_mix(frame_context_tone_color(context, tone), context->shaded, CHEQUER * chequer);
    color = color_mix(color, context->haze.color, haze);
    color.alpha = context->level.alpha;
    return (PatchStyle){.order = order, .color = color, .hard_edges = !is_ribbon};
}

static double height_beside(const Tile *tile, int wall) {
    const int *step = STEPS[wall % TILE_WALLS];
    return cell_height(tile->context->ground, tile->lod, tile->column + step[0],
                       tile->row + step[1]);
}

/* Antialiases a wall's upright edge, where the wall does not run on along the next tile. */
static void add_wall_end(const Tile *tile, PatchStyle style, int wall, int beside, Vec3 top,
                         Vec3 foot) {
    const int *out = STEPS[wall];
    const int *along = STEPS[beside % TILE_WALLS];
    const double next_top = height_beside(tile, beside);
    const double next_foot =
        cell_height(tile->context->ground, tile->lod, tile->column + out[0] + along[0],
                    tile->row + out[1] + along[1]);
    if (next_top < top.y) {
        const Vec3 end = {top.x, greater(next_top, foot.y), top.z};
        patches_add_edge(tile->patches, tile->context, style, top, end);
    }
    if (next_foot > foot.y) {
        const Vec3 end = {top.x, lesser(next_foot, top.y), top.z};
        patches_add_edge(tile->patches, tile->context, style, end, foot);
    }
}

/* Each edge of a top at which the height changes takes the colour of the wall there. The others
 * belong to the darker squares of the chequer. */
static void add_top_edges(const Tile *tile, const TileFace *top, Vec3 middle, double chequer) {
    const FrameContext *context = tile->context;
    for (int wall = 0; wall < TILE_WALLS; wall++) {
        const double rise = height_beside(tile, wall) - middle.y;
        if (fabs(rise) < LEAST_STEP * context->ground->cell_x) {
            if (chequer == 1) {
                PatchStyle style =
                    tile_style(tile, middle, top_tone(context->ground, middle.y), 1, true);
                style.is_faint = true;
                patches_add_edge(tile->patches, context, style, top->corners[wall],
                                 top->corners[(wall + 1) % 4]);
            }
            continue;
        }
        const Vec3 out = {STEPS[wall][0], 0, STEPS[wall][1]};
        const Vec3 normal = vec3_scale(out, rise > 0 ? -1 : 1);
        const bool wall_shows =
            vec3_dot(normal, frame_context_to_eye(context, top->corners[wall])) > 0;
        if (wall_shows || rise < 0) {
            const double tone = wall_shows ? wall_tone(context, normal) : FAR_EDGE;
            patches_add_edge(tile->patches, context, tile_style(tile, middle, tone, 0, true),
                             top->corners[wall], top->corners[(wall + 1) % 4]);
        }
    }
}

static void add_wall_edges(const Tile *tile, int wall, const TileFace *face, PatchStyle style) {
    const Vec3 *corners = face->corners;
    add_wall_end(tile, style, wall, wall + 1, corners[0], corners[3]);
    add_wall_end(tile, style, wall, wall + TILE_WALLS - 1, corners[1], corners[2]);
    if (frame_context_to_eye(tile->context, corners[0]).y <= 0) {
        patches_add_edge(tile->patches, tile->context, style, corners[0], corners[1]);
    }
    if (corners[2].y < tile->context->ground->lowest) {
        patches_add_edge(tile->patches, tile->context, style, corners[2], corners[3]);
    }
}

/* Walls of unlike heights share only part of an edge, and rounding could open a pixel there. */
static void set_overlapping(Polygon3 *ring, const FrameContext *context, const TileFace *face,
                            Vec3 middle) {
    ring->points.count = 0;
    for (int i = 0; i < 4; i++) {
        const Vec3 corner = face->corners[i];
        const Vec3 out = vec3_sub(corner, middle);
        const Vec3 signs = {(out.x > 0) - (out.x < 0), (out.y > 0) - (out.y < 0),
                            (out.z > 0) - (out.z < 0)};
        const double depth = greater(frame_context_depth(context, corner), CAMERA_NEAR_M);
        polygon3_add(ring, vec3_add_scaled(corner, signs,
                                           OVERLAP_PX / camera_px_per_m(&context->camera, depth)));
    }
}

static void draw_face(const Tile *tile, int which, const TileFace *face) {
    const FrameContext *context = tile->context;
    const Vec3 middle = vec3_mix(face->corners[0], face->corners[2], 0.5);
    const bool is_top = which == TILE_TOP;
    const double tone =
        is_top ? top_tone(context->ground, middle.y) : wall_tone(context, face->normal);
    const double chequer = is_top ? chequer_share(tile, middle) : 0;
    set_overlapping(&tile->patches->ring, context, face, middle);
    patches_add_world(tile->patches, context, tile_style(tile, middle, tone, chequer, false));
    if (is_top) {
        add_top_edges(tile, face, middle, chequer);
    } else if (which < TILE_WALLS) {
        add_wall_edges(tile, which, face, tile_style(tile, middle, tone, 0, true));
    }
}

static bool is_in_view(const FrameContext *context, const TileFace *face) {
    return !(frame_context_outside(context, face->corners[0]) &
             frame_context_outside(context, face->corners[1]) &
             frame_context_outside(context, face->corners[2]) &
             frame_context_outside(context, face->corners[3]));
}

static void draw_tile(const Tile *tile) {
    for (int which = 0; which < TILE_FACES; which++) {
        TileFace face;
        if (tiles_face(tile->context->ground, tile->lod, tile->column, tile->row, which, &face) &&
            tiles_face_shows(tile->context, &face) && is_in_view(tile->context, &face)) {
            draw_face(tile, which, &face);
        }
    }
}

/* A tile may be hidden behind a higher neighbour, or behind a top that is above the camera. */
static bool lies_behind_a_drop(const Tile *tile) {
    const TerrainLod *lod = tile->lod;
    const double top = cell_height(tile->context->ground, lod, tile->column, tile->row);
    const bool is_nearer[TILE_WALLS] = {tile->row > lod->z.nearest, tile->column < lod->x.nearest,
                                        tile->row<lod->z.nearest, tile->column> lod->x.nearest};
    for (int wall = 0; wall < TILE_WALLS; wall++) {
        const double beside = height_beside(tile, wall);
        const Vec3 edge = cell_corner(lod, tile->column, tile->row, wall, beside);
        if (is_nearer[wall] && (beside > top || frame_context_to_eye(tile->context, edge).y < 0)) {
            return true;
        }
    }
    return false;
}

void tiles_draw(const FrameContext *context, TerrainLod *lod, Patches *patches) {
    Tile tile = {.context = context, .lod = lod, .patches = patches};
    for (tile.row = 0; tile.row < lod->z.cells; tile.row++) {
        for (tile.column = 0; tile.column < lod->x.cells; tile.column++) {
            terrain_lod_cell(lod, tile.column, tile.row)->is_behind = lies_behind_a_drop(&tile);
        }
    }
    terrain_lod_sort(lod);
    for (tile.row = 0; tile.row < lod->z.cells; tile.row++) {
        for (tile.column = 0; tile.column < lod->x.cells; tile.column++) {
            draw_tile(&tile);
        }
    }
}
