/* A body is a stack of cylinders that widen upwards from the height of a step, so that a long
 * animal can face a ramp or a flight of stairs without its front counting as inside it. */
#include "sim/navigation/clearance.h"

enum {
    OUTER_RINGS = 3
};

static const double LEAST_SIZE_M = 0.05;
static const double UNDERSIDE_SLOPE = 0.75;

/* Shares of the least radius: the spare room that it likes, and how near a drop it goes. */
static const double SPARE_ROOM = 0.8;
static const double LEDGE_MARGIN = 0.55;

Clearance clearance_of(const Rig *rig) {
    const double least = LEAST_SIZE_M * rig->scale;
    const double radius = greater(greater(rig->half_width, rig->radius / 2), least);
    const double step_up = rig_step_up(rig);
    return (Clearance){.radius = radius,
                       .easy_radius = greater(rig->radius, radius) + SPARE_ROOM * radius,
                       .height = greater(rig->top, step_up + least),
                       .step_up = step_up};
}

bool clearance_fits(const Clearance *clearance, const Surface *surface, Vec3 point_world,
                    double radius) {
    const double low = point_world.y + clearance->step_up;
    Upright body = {map_point(point_world), radius, low, point_world.y + clearance->height};
    if (!surface_touches(surface, &body)) {
        return true;
    }
    const double core = lesser(radius, clearance->step_up);
    for (int ring = 0; ring <= (core < radius ? OUTER_RINGS : 0); ring++) {
        body.radius = mix(core, radius, (double)ring / OUTER_RINGS);
        body.low = lesser(low + UNDERSIDE_SLOPE * (body.radius - core), body.high);
        if (core == radius || surface_touches(surface, &body)) {
            return false;
        }
    }
    return true;
}

static bool is_on_solid(const Surface *surface, Vec3 point_world) {
    return point_world.y > ground_height(surface->ground, point_world.x, point_world.z);
}

bool clearance_is_at_ledge(const Clearance *clearance, const Surface *surface, Vec3 point_world) {
    static const Vec2 WAYS[] = {{-1, 0},  {1, 0},  {0, -1}, {0, 1},
                                {-1, -1}, {-1, 1}, {1, -1}, {1, 1}};
    const double margin = LEDGE_MARGIN * lesser(clearance->radius, clearance->step_up);
    for (size_t i = 0; i < COUNT_OF(WAYS) && is_on_solid(surface, point_world); i++) {
        const Vec2 beside = vec2_add_scaled(map_point(point_world), WAYS[i], margin);
        if (surface_height(surface, beside, point_world.y + clearance->step_up) <
            point_world.y - clearance->step_up) {
            return true;
        }
    }
    return false;
}

bool clearance_move(const Clearance *clearance, const Surface *surface, Vec3 from, Vec2 to,
                    double radius, Vec3 *reached) {
    *reached = map_lifted(to, surface_height(surface, to, from.y + clearance->step_up));
    const bool falls = reached->y < from.y - clearance->step_up && is_on_solid(surface, from);
    return !falls && clearance_fits(clearance, surface, *reached, radius);
}
