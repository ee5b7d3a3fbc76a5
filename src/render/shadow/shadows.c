#include "render/shadow/shadows.h"

#include "render/ground/drape.h"
#include "render/ground/terrain.h"
#include "render/ground/tiles.h"
#include "render/shadow/shadow_outline.h"

/* A shadow is a thin coat of the ground's own colour, darkened and turned towards the sky's. */
static const Color SHADOW_FILTER = {0.32F, 0.24F, 0.25F, 0.33F};

/* On black ground the coat is this much thicker, or it would not show. */
static const double DARK_GROUND_GAIN = 2;

/* The steps in which shadows fade with the haze, each of two or three levels of a pixel. */
static const double FADE_STEPS = 20;

/* Shadows fade in as the sine of the sun's height rises between these. */
static const double SETTING_SUN = 0.01;
static const double RISEN_SUN = 0.08;

/* A clearer shape lets the sun through. */
static const float LEAST_ALPHA = 0.2F;

/* How far an outline may stray, and the radius under which a shape casts nothing. */
static const double TOLERANCE_PX = 0.3;
static const double LEAST_RADIUS_PX = 0.25;

typedef struct {
    const FrameContext *context;
    const TerrainLod *lod;
    GroundDecal *decal;
    Polygon3 *ring;
} Shadows;

/* A shape, and roughly where its shadow falls. */
typedef struct {
    PlacedSolid placed;
    Vec3 middle;
    Bounds reach; /* holds all the ground that it may shade */
    double tolerance;
} Caster;

static double haze_at(const FrameContext *context, Vec3 point_world) {
    switch (context->ground->kind) {
    case GROUND_MESH:
        return terrain_haze(context, point_world);
    case GROUND_TILES:
        return tiles_haze(context, point_world);
    case GROUND_NONE:
    case GROUND_FLOOR:
        break;
    }
    return haze_share(&context->haze, frame_context_depth(context, point_world));
}

static Bounds bounds_around(const Vec3 *points, size_t count) {
    Bounds bounds = {points[0], points[0]};
    for (size_t i = 1; i < count; i++) {
        bounds = bounds_with(bounds, points[i]);
    }
    return bounds;
}

/* Adds what the camera sees of the ring, which lies on the ground. */
static void add_shadow(const Shadows *shadows) {
    const FrameContext *context = shadows->context;
    RingPoints *points = &shadows->ring->points;
    if (points->count >= 3 && context->ground->kind != GROUND_FLOOR &&
        terrain_lod_may_hide(shadows->lod, bounds_around(points->items, points->count))) {
        drape_hide(context, shadows->ring);
    }
    frame_context_flatten(context, shadows->ring);
    for (size_t i = 0; i < points->count; i++) {
        Vec3 *point = &points->items[i];
        if (point->z > lesser(context->camera.subject_distance, context->haze.start)) {
            const Ray ray = camera_ray(&context->camera, (Vec2){point->x, point->y});
            const double haze =
                haze_at(context, vec3_add_scaled(ray.origin, ray.direction, point->z));
            point->z = haze > 0 ? 1 - haze : 1;
        } else {
            point->z = 1;
        }
    }
    ground_decal_add(shadows->decal, shadows->ring);
}

static void drop_on_plane(Polygon3 *ring, Vec3 light, HalfSpace plane) {
    const Vec3 per_height = vec3_scale(light, -1 / vec3_dot(light, plane.normal));
    for (size_t i = 0; i < ring->points.count; i++) {
        Vec3 *point = &ring->points.items[i];
        *point = vec3_add_scaled(*point, per_height, half_space_height(plane, *point));
    }
}

static void cast_on_floor(const Shadows *shadows, const Caster *caster) {
    const HalfSpace above = {{0, 1, 0}, 0};
    shadow_outline(&caster->placed, shadows->context->light, above, caster->tolerance,
                   shadows->ring);
    drop_on_plane(shadows->ring, shadows->context->light, above);
    add_shadow(shadows);
}

static void cast_on_mesh(const Shadows *shadows, const Caster *caster) {
    const Ground *ground = shadows->context->ground;
    const Vec3 at = caster->middle;
    const double height = ground_height(ground, at.x, at.z);
    const Vec3 normal = {
        (height - ground_height(ground, at.x + ground->cell_x, at.z)) / ground->cell_x, 1,
        (height - ground_height(ground, at.x, at.z + ground->cell_z)) / ground->cell_z};
    const HalfSpace above =
        half_space_through((Vec3){at.x, height, at.z}, vec3_unit_or(normal, (Vec3){0, 1, 0}));
    shadow_outline(&caster->placed, shadows->context->light, above, caster->tolerance,
                   shadows->ring);
    drape_on_mesh(shadows->context, shadows->ring);
    add_shadow(shadows);
}

/* Whether the sun's rays through a face all pass to one side of the caster. */
static bool misses_face(const Caster *caster, Vec3 light, const TileFace *face) {
    for (int side = 0; side < 4; side++) {
        const Vec3 corner = face->corners[side];
        const Vec3 inward = vec3_cross(vec3_sub(face->corners[(side + 1) % 4], corner), light);
        if (solid_extent(&caster->placed, inward) <= vec3_dot(corner, inward)) {
            return true;
        }
    }
    return false;
}

static void cast_on_face(const Shadows *shadows, const Caster *caster, const TileFace *face) {
    const Vec3 light = shadows->context->light;
    if (vec3_dot(face->normal, light) < SETTING_SUN || !tiles_face_shows(shadows->context, face) ||
        misses_face(caster, light, face)) {
        return;
    }
    const HalfSpace plane = half_space_through(face->corners[0], face->normal);
    shadow_outline(&caster->placed, light, plane, caster->tolerance, shadows->ring);
    drop_on_plane(shadows->ring, light, plane);
    for (int side = 0; side < 4; side++) {
        const Vec3 along = vec3_sub(face->corners[(side + 1) % 4], face->corners[side]);
        polygon3_cut(shadows->ring,
                     half_space_through(face->corners[side], vec3_cross(along, face->normal)));
    }
    add_shadow(shadows);
}

static void cast_on_tiles(const Shadows *shadows, const Caster *caster) {
    const TerrainLod *lod = shadows->lod;
    const int first = terrain_lod_find(&lod->x, caster->reach.low.x);
    const int last = terrain_lod_find(&lod->x, caster->reach.high.x);
    const int last_row = terrain_lod_find(&lod->z, caster->reach.high.z);
    for (int row = terrain_lod_find(&lod->z, caster->reach.low.z); row <= last_row; row++) {
        for (int column = first; column <= last; column++) {
            for (int which = 0; which <= TILE_TOP; which++) {
                TileFace face;
                if (tiles_face(shadows->context->ground, lod, column, row, which, &face)) {
                    cast_on_face(shadows, caster, &face);
                }
            }
        }
    }
}

/* The bounds of a box's shadow on level planes between two heights. */
static Bounds shadow_reach(Bounds box, Vec3 light, double lowest, double highest) {
    const Vec3 run = vec3_scale(light, -1 / light.y);
    const Vec3 least = vec3_scale(run, greater(box.low.y - highest, 0));
    const Vec3 most = vec3_scale(run, box.high.y - lowest);
    Bounds reach = {vec3_add(box.low, vec3_min(least, most)),
                    vec3_add(box.high, vec3_max(least, most))};
    reach.low.y = lowest;
    reach.high.y = highest;
    return reach;
}

static void cast_solid(const Shadows *shadows, PlacedSolid placed) {
    const FrameContext *context = shadows->context;
    const Ground *ground = context->ground;
    const bool is_floor = ground->kind == GROUND_FLOOR;
    const double lowest = ground->kind == GROUND_TILES ? ground_tile_base(ground) : ground->lowest;
    const Bounds box = solid_bounds(&placed);
    Caster caster = {.placed = placed,
                     .middle = vec3_mix(box.low, box.high, 0.5),
                     .reach = shadow_reach(box, context->light, is_floor ? 0 : lowest,
                                           is_floor ? 0 : lesser(ground->highest, box.high.y))};
    if (!frame_context_sees(context, caster.reach)) {
        return;
    }
    const double radius = 0.5 * vec3_distance(box.low, box.high);
    const double height = caster.middle.y - ground_height(ground, caster.middle.x, caster.middle.z);
    const Vec3 spot = vec3_add_scaled(caster.middle, context->light, -height / context->light.y);
    const double depth =
        greater(frame_context_depth(context, spot) - radius, 0.1 * context->haze.scale);
    const double px_per_m = camera_px_per_m(&context->camera, depth);
    if (!(radius * px_per_m > LEAST_RADIUS_PX)) {
        return;
    }
    caster.tolerance = TOLERANCE_PX / px_per_m;
    if (is_floor) {
        cast_on_floor(shadows, &caster);
    } else if (ground->kind == GROUND_MESH) {
        cast_on_mesh(shadows, &caster);
    } else {
        cast_on_tiles(shadows, &caster);
    }
}

static bool casts_shadow(const Shape *shape) {
    return !shape->glows && !shape->wire && solid_geometry(shape->solid.kind)->has_surface &&
           shape->color.alpha >= LEAST_ALPHA;
}

static bool shows_shadows(const FrameContext *context, const TerrainLod *lod) {
    const Ground *ground = context->ground;
    if (context->scene->flat_shading || context->scene->shadows == SHADOWS_NONE ||
        ground->kind == GROUND_NONE || context->light.y <= SETTING_SUN) {
        return false;
    }
    if (ground->kind != GROUND_FLOOR && lod->cells.count == 0) {
        return false;
    }
    return !context->is_from_below || ground->kind == GROUND_TILES;
}

void shadows_cast_walls(const FrameContext *context, const TerrainLod *lod, GroundDecal *decal,
                        Polygon3 *ring) {
    if (!shows_shadows(context, lod)) {
        return;
    }
    const Shadows shadows = {context, lod, decal, ring};
    for (int row = 0; row < lod->z.cells; row++) {
        for (int column = 0; column < lod->x.cells; column++) {
            for (int wall = 0; wall < TILE_WALLS; wall++) {
                TileFace face;
                if (tiles_face(context->ground, lod, column, row, wall, &face) &&
                    vec3_dot(face.normal, context->light) < 0 &&
                    face.corners[2].y >= context->ground->lowest) {
                    cast_solid(&shadows, (PlacedSolid){.solid = {.kind = SOLID_POLYGON},
                                                       .points_world = face.corners,
                                                       .point_count = 4});
                }
            }
        }
    }
}

void shadows_draw(const FrameContext *context, const Pose *pose, const TerrainLod *lod,
                  GroundDecal *decal, Patches *scratch, DrawList *out) {
    if (!shows_shadows(context, lod)) {
        return;
    }
    const Scene *scene = context->scene;
    const Shadows shadows = {context, lod, decal, &scratch->ring};
    for (size_t i = 0; i < scene->shapes.count; i++) {
        const Shape *shape = &scene->shapes.items[i];
        if (pose->exists[shape->actor] && casts_shadow(shape)) {
            cast_solid(&shadows, pose_solid(scene, pose, i));
        }
    }
    const double gain = mix(DARK_GROUND_GAIN, 1, smoothstep(0, 0.6, brightness(context->level)));
    const double alpha = gain * SHADOW_FILTER.alpha * context->level.alpha *
                         smoothstep(SETTING_SUN, RISEN_SUN, context->light.y);
    double strengths[DECAL_STRIPS];
    Color colors[DECAL_STRIPS];
    ground_decal_measure(decal, out->height, strengths);
    for (int strip = 0; strip < DECAL_STRIPS; strip++) {
        colors[strip] = color_filtered(context->level, SHADOW_FILTER);
        colors[strip].alpha = (float)(alpha * rounded_share(strengths[strip], FADE_STEPS));
    }
    ground_decal_flush(decal, colors, scratch, out);
}
