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

/* The steps in which the shadow of a fading shape fades. */
enum {
    STRENGTH_STEPS = 32
};

/* How far an outline may stray, and the radius under which a shape casts nothing. */
static const double TOLERANCE_PX = 0.3;
static const double LEAST_RADIUS_PX = 0.25;

typedef struct {
    const FrameContext *context;
    const TerrainLod *lod;
    Casters *casters;
    GroundDecal *decal;
    Polygon3 *ring;
} Shadows;

/* A caster, and roughly where its shadow falls. */
typedef struct {
    const Shadows *shadows;
    const Caster *caster;
    Vec3 middle;
    Bounds reach; /* holds all the ground that it may shade */
    double tolerance;
    HalfSpace plane;      /* of the ground in hand */
    const TileFace *face; /* on tiles */
} GroundShadow;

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

static void cast_on_plane(GroundShadow *shadow, HalfSpace plane, void (*lay)(void *, Polygon3 *)) {
    const Shadows *shadows = shadow->shadows;
    shadow->plane = plane;
    caster_outline(shadows->casters, shadow->caster,
                   &(RingRequest){.light = shadows->context->light,
                                  .above = plane,
                                  .tolerance = shadow->tolerance,
                                  .ring = shadows->ring,
                                  .visit = lay,
                                  .context = shadow});
}

static void lay_on_floor(void *context, Polygon3 *ring) {
    const GroundShadow *shadow = context;
    shadow_drop_on_plane(ring, shadow->shadows->context->light, shadow->plane);
    add_shadow(shadow->shadows);
}

static void lay_on_hills(void *context, Polygon3 *ring) {
    const GroundShadow *shadow = context;
    drape_on_mesh(shadow->shadows->context, ring);
    add_shadow(shadow->shadows);
}

static void lay_on_face(void *context, Polygon3 *ring) {
    const GroundShadow *shadow = context;
    const TileFace *face = shadow->face;
    shadow_drop_on_plane(ring, shadow->shadows->context->light, shadow->plane);
    for (int side = 0; side < 4; side++) {
        const Vec3 along = vec3_sub(face->corners[(side + 1) % 4], face->corners[side]);
        polygon3_cut(ring,
                     half_space_through(face->corners[side], vec3_cross(along, face->normal)));
    }
    add_shadow(shadow->shadows);
}

static void cast_on_hills(GroundShadow *shadow) {
    const Ground *ground = shadow->shadows->context->ground;
    const Vec3 at = shadow->middle;
    const double height = ground_height(ground, at.x, at.z);
    const Vec3 normal = {
        (height - ground_height(ground, at.x + ground->cell_x, at.z)) / ground->cell_x, 1,
        (height - ground_height(ground, at.x, at.z + ground->cell_z)) / ground->cell_z};
    cast_on_plane(
        shadow,
        half_space_through((Vec3){at.x, height, at.z}, vec3_unit_or(normal, (Vec3){0, 1, 0})),
        lay_on_hills);
}

static void cast_on_face(GroundShadow *shadow, const TileFace *face) {
    const FrameContext *context = shadow->shadows->context;
    const Vec3 anticlockwise[] = {face->corners[3], face->corners[2], face->corners[1],
                                  face->corners[0]};
    if (vec3_dot(face->normal, context->light) >= SETTING_SUN && tiles_face_shows(context, face) &&
        !shadow_misses_face(&shadow->caster->placed, context->light, anticlockwise,
                            COUNT_OF(anticlockwise))) {
        shadow->face = face;
        cast_on_plane(shadow, half_space_through(face->corners[0], face->normal), lay_on_face);
        shadow->face = NULL;
    }
}

static void cast_on_tiles(GroundShadow *shadow) {
    const TerrainLod *lod = shadow->shadows->lod;
    const int first = terrain_lod_find(&lod->x, shadow->reach.low.x);
    const int last = terrain_lod_find(&lod->x, shadow->reach.high.x);
    const int last_row = terrain_lod_find(&lod->z, shadow->reach.high.z);
    for (int row = terrain_lod_find(&lod->z, shadow->reach.low.z); row <= last_row; row++) {
        for (int column = first; column <= last; column++) {
            for (int which = 0; which <= TILE_TOP; which++) {
                TileFace face;
                if (tiles_face(shadow->shadows->context->ground, lod, column, row, which, &face)) {
                    cast_on_face(shadow, &face);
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

static void cast_on_ground(const Shadows *shadows, const Caster *caster) {
    const FrameContext *context = shadows->context;
    const Ground *ground = context->ground;
    const bool is_floor = ground->kind == GROUND_FLOOR;
    const double lowest = ground->kind == GROUND_TILES ? ground_tile_base(ground) : ground->lowest;
    const Bounds box = solid_bounds(&caster->placed);
    GroundShadow shadow = {.shadows = shadows,
                           .caster = caster,
                           .middle = vec3_mix(box.low, box.high, 0.5),
                           .reach =
                               shadow_reach(box, context->light, is_floor ? 0 : lowest,
                                            is_floor ? 0 : lesser(ground->highest, box.high.y))};
    if (!frame_context_sees(context, shadow.reach)) {
        return;
    }
    const double radius = 0.5 * vec3_distance(box.low, box.high);
    const double height = shadow.middle.y - ground_height(ground, shadow.middle.x, shadow.middle.z);
    const Vec3 spot = vec3_add_scaled(shadow.middle, context->light, -height / context->light.y);
    const double depth =
        greater(frame_context_depth(context, spot) - radius, 0.1 * context->haze.scale);
    const double px_per_m = camera_px_per_m(&context->camera, depth);
    if (!(radius * px_per_m > LEAST_RADIUS_PX)) {
        return;
    }
    shadow.tolerance = TOLERANCE_PX / px_per_m;
    if (is_floor) {
        cast_on_plane(&shadow, (HalfSpace){{0, 1, 0}, 0}, lay_on_floor);
    } else if (ground->kind == GROUND_MESH) {
        cast_on_hills(&shadow);
    } else {
        cast_on_tiles(&shadow);
    }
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
    const Shadows shadows = {context, lod, NULL, decal, ring};
    for (int row = 0; row < lod->z.cells; row++) {
        for (int column = 0; column < lod->x.cells; column++) {
            for (int wall = 0; wall < TILE_WALLS; wall++) {
                TileFace face;
                if (tiles_face(context->ground, lod, column, row, wall, &face) &&
                    vec3_dot(face.normal, context->light) < 0 &&
                    face.corners[2].y >= context->ground->lowest) {
                    cast_on_ground(&shadows, &(Caster){.placed = {.solid = {.kind = SOLID_POLYGON},
                                                                  .points_world = face.corners,
                                                                  .point_count = 4}});
                }
            }
        }
    }
}

static void flush(const Shadows *shadows, double strength, Patches *scratch, DrawList *out) {
    const FrameContext *context = shadows->context;
    const double gain = mix(DARK_GROUND_GAIN, 1, smoothstep(0, 0.6, brightness(context->level)));
    const double alpha = gain * SHADOW_FILTER.alpha * context->level.alpha *
                         smoothstep(SETTING_SUN, RISEN_SUN, context->light.y) * strength;
    double strengths[DECAL_STRIPS];
    Color colors[DECAL_STRIPS];
    ground_decal_measure(shadows->decal, out->height, strengths);
    for (int strip = 0; strip < DECAL_STRIPS; strip++) {
        colors[strip] = color_filtered(context->level, SHADOW_FILTER);
        colors[strip].alpha = (float)(alpha * rounded_share(strengths[strip], FADE_STEPS));
    }
    ground_decal_flush(shadows->decal, colors, scratch, out);
}

static int strength_step(const Caster *caster) {
    return (int)(caster->strength * STRENGTH_STEPS + 0.5F);
}

/* The shadows of one strength make one coat, the strongest first. */
void shadows_draw(const FrameContext *context, Casters *casters, const TerrainLod *lod,
                  GroundDecal *decal, Patches *scratch, DrawList *out) {
    if (!shows_shadows(context, lod)) {
        return;
    }
    const Shadows shadows = {context, lod, casters, decal, &scratch->ring};
    for (int step = STRENGTH_STEPS; step > 0;) {
        int next = 0;
        for (size_t i = 0; i < casters->list.count; i++) {
            const int own = strength_step(&casters->list.items[i]);
            if (own == step) {
                cast_on_ground(&shadows, &casters->list.items[i]);
            } else if (own < step && own > next) {
                next = own;
            }
        }
        flush(&shadows, (double)step / STRENGTH_STEPS, scratch, out);
        step = next;
    }
}
