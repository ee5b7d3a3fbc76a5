/* A way through points on the map: straight pieces, joined by arcs that round the corners. */
#ifndef KINRENDER_SIM_NAVIGATION_ROUTE_H
#define KINRENDER_SIM_NAVIGATION_ROUTE_H

#include "base/arena.h"
#include "base/vec.h"

typedef struct {
    double along; /* the distance from the path's start to this piece's */
    Vec2 start;
    double heading;
    double curvature; /* radians a metre, to the left */
    double top_speed, exit_speed;
} RoutePiece;

typedef struct {
    RoutePiece *pieces;
    size_t piece_count;
    double length;
    double lap_start; /* a closed path goes on from here at its end; negative for an open one */
    double braking;   /* m/s^2 */
} Route;

/* The pieces live in the arena. False when memory runs out. */
bool route_build(Route *path, Arena *arena, const Vec2 *points, size_t count, bool closed,
                 double corner_radius);

/* The place at a distance along it, as a piece that starts there. */
RoutePiece route_at(const Route *path, double along);

/* Works out how fast one may go who turns at no more than `top_turn` radians a second, never needs
 * to go slower than `crawl` but to stop at the end, and brakes that hard. */
void route_plan_speeds(Route *path, double top_turn, double crawl, double braking);
double route_speed_at(const Route *path, double along);

/* The way left to its end; infinite when it is closed. */
double route_left(const Route *path, double along);

#endif
