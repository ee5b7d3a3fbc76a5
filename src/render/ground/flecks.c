/* Each square of a grid on the map holds a few flecks, at places that depend on the square alone.
 * They shrink to nothing with distance instead of fading, so that all of them make one fill. */
#include "render/ground/flecks.h"

#include "base/random.h"
#include "render/ground/drape.h"
#include "render/ground/terrain.h"

static const Color FLECK_FILTER = {0.45F, 0.36F, 0.33F, 0.2F};

/* As shares of a square's side: the radii, and how far a companion lies from the first fleck. */
static const double LEAST_RADIUS = 0.012;
static const double MOST_RADIUS = 0.042;
static const double COMPANION_REACH = 0.16;

/* The depths, in units of the view's scale beyond where haze starts, over which they vanish. */
static const double SHRINKING_DEPTH = 1.1;

/* On larger squares flecks would look like boulders. */
static const double WIDEST_SQUARE_M = 4;

static const double LEAST_RADIUS_PX = 0.3;
static const double MOST_SQUARES = 4096;

/* Every second or fourth point will do for a circle of under so many pixels. */
static const double SMALL_RADIUS_PX = 9;
static const double TINY_RADIUS_PX = 1.5;

enum {
    FLECKS_PER_SQUARE = 2,
    DRAWS_PER_FLECK = 3,
    QUARTER_POINTS = 4
};

static const Vec2 QUARTER_CIRCLE[QUARTER_POINTS] = {
    {1, 0}, {0.9239, 0.3827}, {0.7071, 0.7071}, {0.3827, 0.9239}};

typedef struct {
    const FrameContext *context;
    const TerrainLod *lod;
    Patches *patches;
    double side, strength;
} Flecks;

static Vec3 on_ground(const Ground *ground, double x, double z) {
    return (Vec3){x, ground_height(ground, x, z), z};
}

static void set_circle(Polygon3 *ring, const Ground *ground, Vec3 middle, double radius,
                       int stride) {
    ring->points.count = 0;
    Vec2 axis = {radius, 0};
    for (int quarter = 0; quarter < 4; quarter++) {
        for (int i = 0; i < QUARTER_POINTS; i += stride) {
            const Vec2 unit = QUARTER_CIRCLE[i];
            polygon3_add(ring, on_ground(ground, middle.x + unit.x * axis.x - unit.y * axis.y,
                                         middle.z + unit.x * axis.y + unit.y * axis.x));
        }
        axis = (Vec2){-axis.y, axis.x};
    }
}

static double vanishing_depth(const FrameContext *context) {
    return context->haze.start + SHRINKING_DEPTH * context->haze.scale;
}

static void add_fleck(const Flecks *flecks, Vec2 place, double radius) {
    const FrameContext *context = flecks->context;
    const Vec3 middle = on_ground(context->ground, place.x, place.y);
    const double depth = frame_context_depth(context, middle);
    const Vec3 reach = {radius, radius, radius};
    const Bounds box = {vec3_sub(middle, reach), vec3_add(middle, reach)};
    const Vec2 inside = ground_inset(context->ground, place.x, place.y);
    if (lesser(inside.x, inside.y) < radius || !frame_context_sees(context, box)) {
        return;
    }
    radius *= flecks->strength *
              (1 - smoothstep(context->haze.start, vanishing_depth(context), depth)) *
              (1 - terrain_haze(context, middle));
    /* A fleck keeps its length on a steep slope. */
    const Vec3 spoke = {ground_height(context->ground, place.x + radius, place.y) - middle.y,
                        radius,
                        ground_height(context->ground, place.x, place.y + radius) - middle.y};
    radius *= vec3_unit_or(spoke, spoke).y;
    const double radius_px = radius * camera_px_per_m(&context->camera, greater(depth, radius));
    if (!(radius_px > LEAST_RADIUS_PX)) {
        return;
    }
    Polygon3 *ring = &flecks->patches->ring;
    set_circle(ring, context->ground, middle, radius,
               radius_px < TINY_RADIUS_PX ? 4 : 1 + (radius_px < SMALL_RADIUS_PX));
    if (terrain_lod_may_hide(flecks->lod, box)) {
        drape_hide(context, ring);
    }
    Color color = color_filtered(context->level, FLECK_FILTER);
    color.alpha *= FLECK_FILTER.alpha;
    patches_add_world(flecks->patches, context, (PatchStyle){.color = color, .is_faint = true});
}

static void strew_square(const Flecks *flecks, double column, double row) {
    const uint64_t stream =
        random_substream(random_substream(0, (uint64_t)(int64_t)column), (uint64_t)(int64_t)row);
    Vec2 place = {column + 0.5, row + 0.5};
    double spread = 0.5;
    double radius = MOST_RADIUS;
    for (int draw = 0; draw < FLECKS_PER_SQUARE * DRAWS_PER_FLECK; draw += DRAWS_PER_FLECK) {
        place.x += spread * (2 * random_at(stream, draw) - 1);
        place.y += spread * (2 * random_at(stream, draw + 1) - 1);
        radius *= random_at(stream, draw + 2);
        if (radius > LEAST_RADIUS) {
            add_fleck(flecks, vec2_scale(place, flecks->side), radius * flecks->side);
        }
        spread = COMPANION_REACH;
    }
}

static void strew(const Flecks *flecks, Bounds seen) {
    const Vec2 first = {floor(seen.low.x / flecks->side) - 1, floor(seen.low.z / flecks->side) - 1};
    const Vec2 end = {ceil(seen.high.x / flecks->side) + 1, ceil(seen.high.z / flecks->side) + 1};
    const Vec2 count = vec2_sub(end, first);
    if (!(flecks->side < WIDEST_SQUARE_M && count.x > 0 && count.y > 0 &&
          count.x * count.y <= MOST_SQUARES && vec2_length(first) < INT32_MAX)) {
        return;
    }
    for (int row = 0; row < count.y; row++) {
        for (int column = 0; column < count.x; column++) {
            strew_square(flecks, first.x + column, first.y + row);
        }
    }
}

void flecks_draw(const FrameContext *context, const TerrainLod *lod, Patches *scratch,
                 DrawList *out) {
    const Grain grain = frame_context_grain(context);
    if (grain.side == 0 || lod->cells.count == 0 || context->is_from_below) {
        return;
    }
    const Bounds seen =
        frame_context_ground_in_view(context, vanishing_depth(context), &scratch->ring);
    strew(&(Flecks){context, lod, scratch, grain.side, grain.strength}, seen);
    if (grain.strength < 1) {
        strew(&(Flecks){context, lod, scratch, GRAIN_RATIO * grain.side, 1 - grain.strength}, seen);
    }
    patches_flush(scratch, out);
}
