#include "sim/rig/track.h"

enum {
    POINTS_PER_BONE = 8,
    REFINEMENTS = 2
};

/* Round a corner a bone spans more of the track than its length, but never more than this times as
 * much. Searching on for the exact chord would jump where the track doubles back. */
static const double LONGEST_ARC = 1.5;

/* A place on the track: `along` from its head, on the piece that starts `start` from there. */
typedef struct {
    size_t piece;
    double start, along;
    Vec3 point;
} TrackCursor;

bool track_init(BodyTrack *track, Arena *arena, double length, size_t bone_count) {
    const size_t along_body = POINTS_PER_BONE * bone_count;
    *track = (BodyTrack){.capacity = (size_t)(LONGEST_ARC * (double)along_body) + bone_count + 2,
                         .spacing = length / (double)along_body};
    track->points = arena_alloc(arena, track->capacity, sizeof *track->points);
    return track->points != NULL;
}

static void add_point(BodyTrack *track, Vec3 point) {
    track->newest = (track->newest + 1) % track->capacity;
    track->points[track->newest] = point;
    track->count += track->count < track->capacity;
}

/* From the head, at 0, to the oldest point, at `count`. */
static Vec3 corner(const BodyTrack *track, size_t index) {
    return index == 0
               ? track->head
               : track->points[(track->newest + track->capacity + 1 - index) % track->capacity];
}

void track_lay(BodyTrack *track, const Vec3 *points, size_t count) {
    track->count = 0;
    for (size_t i = count - 1; i > 0; i--) {
        if (vec3_distance(points[i], points[i - 1]) > 0) {
            add_point(track, points[i]);
        }
    }
    track->head = points[0];
}

void track_advance(BodyTrack *track, Vec3 head) {
    if (vec3_distance(track->head, corner(track, 1)) >= track->spacing) {
        add_point(track, track->head);
    }
    track->head = head;
}

void track_move(BodyTrack *track, const Affine *change) {
    track->head = affine_point(change, track->head);
    for (size_t i = 0; i < track->capacity; i++) {
        track->points[i] = affine_point(change, track->points[i]);
    }
}

static TrackCursor further(const BodyTrack *track, TrackCursor cursor, double distance) {
    cursor.along += distance;
    for (;; cursor.piece++) {
        const Vec3 from = corner(track, cursor.piece);
        const Vec3 to = corner(track, cursor.piece + 1);
        const double length = vec3_distance(from, to);
        if (cursor.start + length >= cursor.along || cursor.piece + 1 >= track->count) {
            cursor.point =
                vec3_mix(from, to, length > 0 ? (cursor.along - cursor.start) / length : 0);
            return cursor;
        }
        cursor.start += length;
    }
}

void track_place(const BodyTrack *track, const double *lengths, size_t bone_count, Vec3 *joints) {
    TrackCursor cursor = {.point = track->head};
    joints[0] = cursor.point;
    for (size_t i = 0; i < bone_count; i++) {
        double arc = lengths[i];
        TrackCursor next = further(track, cursor, arc);
        for (int pass = 0; pass < REFINEMENTS; pass++) {
            const double missing = lengths[i] - vec3_distance(cursor.point, next.point);
            arc = lesser(arc + missing, LONGEST_ARC * lengths[i]);
            next = further(track, cursor, arc);
        }
        cursor = next;
        joints[i + 1] = cursor.point;
    }
}
