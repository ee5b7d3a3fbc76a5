/* A way through points on the map: straight pieces, joined by arcs that round the corners. */
#ifndef KINRENDER_SIM_NAVIGATION_ROUTE_H
#define KINRENDER_SIM_NAVIGATION_ROUTE_H

#include "base/arena.h"
#include "base/vec.h"

/* Points that are nearer are the same. */
#define ROUTE_SAME_POINT_M 1e-9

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

/* How far from a corner that turns by so many radians its arc begins, given room enough. */
double route_corner_cut(double turn, double radius);

/* A distance, brought within the ends of an open way or the first lap of a closed one. */
double route_within_lap(double along, double length, double lap_start);

typedef struct {
    const Vec2 *points;
    const double *longest_cuts; /* for each point, or NULL for no limit */
    size_t count;
    bool is_closed;
    double corner_radius;
} RouteOutline;

/* The pieces live in the arena. False when memory runs out. */
bool route_build(Route *route, Arena *arena, const RouteOutline *outline);

/* The place at a distance along it, as a piece that starts there. */
RoutePiece route_at(const Route *route, double along);

typedef struct {
    double top_turn;     /* radians a second */
    double top_sideways; /* m/s^2; 0 for no limit */
    double crawl;        /* it need never go slower, but to stop at the end */
    double braking;      /* m/s^2 */
} RouteLimits;

/* Works out how fast one with these limits may go on each piece. */
void route_plan_speeds(Route *route, const RouteLimits *limits);
double route_speed_at(const Route *route, double along);

/* The way left to its end; infinite when it is closed. */
double route_left(const Route *route, double along);

#endif
