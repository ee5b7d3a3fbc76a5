#include "sim/gait/footing.h"

enum {
    SHIFT_TRIES = 12,
    MARGIN_HALVINGS = 5,
    REFINEMENTS = 2
};

static const double STEEPEST_SLOPE = 0.6;

static const double BRIDGE_COST = 3;
static const double EDGE_COST = 12;
static const double STRADDLE_COST = 100;

/* A foot has to snatch itself past a riser beside it, but not past a drop. */
static const double DROP_WEIGHT = 0.02;

/* How far a walker's questions range from its body, in lengths of its leg beyond its own radius. */
static const double RANGE_LEGS = 2;

/* A face that bends by less than this share of the distance across it is as good as flat. */
static const double HARMLESS_BEND = 0.02;

static const Ground LEVEL_GROUND = {.kind = GROUND_FLOOR};
static const Surface LEVEL = {.ground = &LEVEL_GROUND};

Footing footing_of(const World *world, int32_t actor) {
    const Rig *rig = &world->rigs[actor];
    return (Footing){.surface = rig->is_carried ? &LEVEL : &world->surface,
                     .step_up = rig_step_up(rig),
                     .range = rig->radius + RANGE_LEGS * rig->leg_length};
}

Footing footing_from(const Footing *footing, Vec3 point_world) {
    Footing seen = *footing;
    seen.from = point_world;
    seen.solids_near =
        surface_has_solids(seen.surface) &&
        surface_is_near(seen.surface, column_about(map_point(seen.from), seen.range));
    return seen;
}

double footing_height(const Footing *footing, Vec2 point) {
    const Surface *surface = footing->surface;
    if (!surface_has_solids(surface) ||
        (!footing->solids_near && fabs(point.x - footing->from.x) < footing->range &&
         fabs(point.y - footing->from.z) < footing->range)) {
        return ground_height(surface->ground, point.x, point.y);
    }
    return surface_height_reached(surface, footing->from, point, footing->step_up);
}

double footing_slope(const Footing *footing, Vec2 point, Vec2 way, double span) {
    const double rise = footing_height(footing, vec2_add_scaled(point, way, span / 2)) -
                        footing_height(footing, vec2_add_scaled(point, way, -span / 2));
    return clamp(rise / span, -STEEPEST_SLOPE, STEEPEST_SLOPE);
}

static Vec2 corner_of(Vec2 point, double margin, int corner) {
    return vec2_add(point,
                    (Vec2){corner % 2 == 0 ? margin : -margin, corner < 2 ? margin : -margin});
}

/* How far the middle of three heights in a row lies off the line between the others. */
static double bend_of(double first, double middle, double last, double span) {
    const double bend = fabs(first + last - 2 * middle);
    return bend > HARMLESS_BEND * span ? bend : 0;
}

/* How far the surface within a margin of a point strays from a plane. Tiles are level, but a solid
 * may be a ramp. */
static double roughness(const Footing *footing, Vec2 point, double margin) {
    const double level = footing_height(footing, point);
    double worst = 0;
    for (int corner = 0; corner < 2; corner++) {
        const double one = footing_height(footing, corner_of(point, margin, corner));
        const double opposite = footing_height(footing, corner_of(point, -margin, corner));
        const double weight = one + opposite < 2 * level ? DROP_WEIGHT : 1;
        worst = greater(worst, footing->solids_near
                                   ? weight * bend_of(one, level, opposite, 2 * margin)
                                   : greater(fabs(one - level), fabs(opposite - level)));
    }
    return worst;
}

static double near_edges(const Footing *footing, Vec2 heel, Vec2 toe, double margin) {
    return roughness(footing, heel, margin) + roughness(footing, toe, margin);
}

/* 0 for a sole that lies well within one tile. One that bridges two is worse than one that is near
 * an edge, and worst is an end that could slip off its tile. */
static double unevenness_on_tiles(const Footing *footing, Vec2 heel, Vec2 toe, double margin) {
    const double level = footing_height(footing, heel);
    const double bridged = greater(fabs(footing_height(footing, toe) - level),
                                   fabs(footing_height(footing, vec2_mix(heel, toe, 0.5)) - level));
    const double near_edge = near_edges(footing, heel, toe, margin);
    if (near_edge == 0) {
        return BRIDGE_COST * bridged;
    }
    return near_edge + BRIDGE_COST * bridged +
           EDGE_COST * near_edges(footing, heel, toe, margin / 2);
}

/* A stair's tread is hardly longer than a sole, so here lying flat on one face comes first, and
 * then as much of the margin as there is room for. It stops counting past `enough`. */
static double unevenness_on_solids(const Footing *footing, Vec2 heel, Vec2 toe, double margin,
                                   double enough) {
    const double level = footing_height(footing, heel);
    const double at_toe = footing_height(footing, toe);
    const double length = vec2_distance(heel, toe);
    const double bend =
        bend_of(level, footing_height(footing, vec2_mix(heel, toe, 0.5)), at_toe, length);
    double cost =
        STRADDLE_COST * (bend + greater(fabs(at_toe - level) - STEEPEST_SLOPE * length, 0));
    for (int halving = 0; halving < MARGIN_HALVINGS && cost < enough; halving++) {
        const double near_edge = near_edges(footing, heel, toe, ldexp(margin, -halving));
        if (near_edge == 0) {
            break;
        }
        cost += ldexp(near_edge, 2 * halving);
    }
    return cost;
}

static double unevenness(const Footing *footing, Vec2 heel, Vec2 toe, double margin,
                         double enough) {
    return footing->solids_near ? unevenness_on_solids(footing, heel, toe, margin, enough)
                                : unevenness_on_tiles(footing, heel, toe, margin);
}

typedef struct {
    Vec2 heel, toe;
    double margin;
    Vec2 best; /* the shift with the least unevenness so far */
    double least;
} ShiftSearch;

static void try_shifts(const Footing *footing, ShiftSearch *search, Vec2 around, double distance) {
    static const Vec2 WAYS[] = {{-1, 0},  {1, 0},  {0, -1}, {0, 1},
                                {-1, -1}, {-1, 1}, {1, -1}, {1, 1}};
    for (size_t way = 0; way < COUNT_OF(WAYS) && search->least > 0; way++) {
        const Vec2 shift = vec2_add_scaled(around, WAYS[way], distance);
        const double found =
            unevenness(footing, vec2_add(search->heel, shift), vec2_add(search->toe, shift),
                       search->margin, search->least);
        if (found < search->least) {
            search->least = found;
            search->best = shift;
        }
    }
}

Vec2 footing_shift(const Footing *footing, Vec2 heel, Vec2 toe, double margin, double reach) {
    const Vec2 none = {0, 0};
    if (!footing_has_edges(footing)) {
        return none;
    }
    const Ground *ground = footing->surface->ground;
    if (ground->kind == GROUND_TILES) {
        margin = lesser(margin, lesser(ground->cell_x, ground->cell_z) / 6);
    }
    ShiftSearch search = {heel, toe, margin, none,
                          unevenness(footing, heel, toe, margin, INFINITY)};
    for (int attempt = 1; attempt <= SHIFT_TRIES; attempt++) {
        try_shifts(footing, &search, none, reach * attempt / SHIFT_TRIES);
    }
    /* A short tread leaves a sole less play than those tries are apart. */
    for (int halving = 1; halving <= REFINEMENTS && footing->solids_near; halving++) {
        try_shifts(footing, &search, search.best, ldexp(reach / SHIFT_TRIES, -halving));
    }
    return search.best;
}

bool footing_is_floor_under(const Footing *footing, Vec2 point, double margin, double height) {
    const Surface *surface = footing->surface;
    return !ground_is_uneven(surface->ground) &&
           ground_height(surface->ground, point.x, point.y) < height &&
           !surface_is_near(surface, column_about(point, margin));
}

double footing_crest(const Footing *footing, Vec2 point, double margin) {
    double highest = footing_height(footing, point);
    for (int corner = 0; footing_has_edges(footing) && corner < 4; corner++) {
        highest = greater(highest, footing_height(footing, corner_of(point, margin, corner)));
    }
    return highest;
}
