/* The lines of a plot: curves, the angles of joints about their parents' axes, and robots' joint
 * values. */
#ifndef KINRENDER_EXPORT_SERIES_H
#define KINRENDER_EXPORT_SERIES_H

#include "sim/rig/pose.h"

typedef enum {
    SERIES_CURVE,
    SERIES_SWING,
    SERIES_SPIN,  /* an angle that goes round and round, and would dwarf those that swing */
    SERIES_SLIDE, /* a prismatic joint, in millimetres */
    SERIES_KIND_COUNT
} SeriesKind;

/* Times and values in x and y. A value is NaN while its actor is absent. */
typedef struct {
    SeriesKind kind;
    const char *label;
    const Curve *curve; /* or NULL for an angle */
    int32_t joint;
    int axis;
    ARRAY(Vec2) points;
} Series;

typedef struct JointWatch JointWatch;

/* Start with `scene` set and the rest zero. The poses are gone through twice: to choose the angles
 * that are worth a line, and then to record those. */
typedef struct {
    const Scene *scene;
    ARRAY(Series) series; /* in the order of their kinds */
    JointWatch *joints;
    size_t left_out; /* moving angles that did not fit */
    Arena labels;
    bool failed; /* memory ran out */
} SeriesSet;

/* A name is a curve, an actor, JOINT or ACTOR.JOINT, and a joint may end in .x, .y or .z. No names
 * ask for all the curves, and the joints that turn the most. */
bool series_ask(SeriesSet *set, const char *const *names, size_t count, Diagnostics *diags);

void series_study(SeriesSet *set, const Pose *pose);
void series_choose(SeriesSet *set);
void series_record(SeriesSet *set, const Pose *pose);

/* Gives each curve that many points, and one on each side of every key between the two times. */
void series_sample_curves(SeriesSet *set, double start_s, double end_s, int count);

void series_free(SeriesSet *set);

#endif
