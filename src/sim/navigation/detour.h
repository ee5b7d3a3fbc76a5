/* Leads a steered actor round obstacles to a goal that may move: it keeps the next corners of a way
 * there, and finds a new way when that one no longer serves. */
#ifndef KINRENDER_SIM_NAVIGATION_DETOUR_H
#define KINRENDER_SIM_NAVIGATION_DETOUR_H

#include "sim/navigation/mover.h"
#include "sim/navigation/pathfinder.h"

enum {
    DETOUR_CORNERS = 12
};

/* A zeroed one has no way yet. */
typedef struct {
    Vec2 corners[DETOUR_CORNERS]; /* the first is where the present leg began */
    int count;
    bool is_whole;    /* else the way goes on past these */
    double shortfall; /* how far from the goal the way ends */
    double length;    /* of the whole way, when it was found */
    Vec2 goal;        /* that it was found for */
    double found_s, next_check_s;
} Detour;

typedef struct {
    bool is_direct; /* nothing is in the way, and the rest means nothing */
    Vec2 direction;
    double distance;  /* to the way's end */
    double top_speed; /* for the corners ahead */
    double shortfall;
} Guidance;

/* For a grounded actor that wants to go at that speed. */
Guidance detour_guide(Detour *detour, Pathfinder *pathfinder, World *world, const Mover *mover,
                      const RootState *state, NavGoal destination, double speed, double time_s);

#endif
