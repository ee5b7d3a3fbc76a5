/* The way that a body has come, as far back as it is long. */
#ifndef KINRENDER_SIM_RIG_TRACK_H
#define KINRENDER_SIM_RIG_TRACK_H

#include "base/affine.h"
#include "base/arena.h"

typedef struct {
    Vec3 head;    /* where the body is now */
    Vec3 *points; /* a ring of earlier places */
    size_t capacity, count, newest;
    double spacing; /* the least between them */
} BodyTrack;

/* For a body of that length, above 0, and that many bones. False when memory runs out. */
bool track_init(BodyTrack *track, Arena *arena, double length, size_t bone_count);

/* Forgets the past, and makes the track run back through these points; the first is the head. */
void track_lay(BodyTrack *track, const Vec3 *points, size_t count);

void track_advance(BodyTrack *track, Vec3 head);
void track_move(BodyTrack *track, const Affine *change);

/* Sets bone_count + 1 joints on the track from its head back, each about a bone's length from the
 * last. Past its end, the track goes straight on. */
void track_place(const BodyTrack *track, const double *lengths, size_t bone_count, Vec3 *joints);

#endif
