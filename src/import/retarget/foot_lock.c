/* The heel and the toe are each down while they are low and slow, and are then pinned to one place.
 * One that comes down while the other is pinned goes a sole's length from it, so both hold. The
 * shift that pins a point dies away in the air on either side of its contact. */
#include "import/retarget/foot_lock.h"

static const Vec3 UP = {0, 1, 0};

/* In leg lengths and seconds. */
static const double SLOW = 0.45;
static const double LOW = 0.07;
static const double MOST_DRIFT = 0.09; /* a point that creeps further is let go, and pinned anew */
static const double FLAT_RISE =
    0.04; /* the most that a point is above the other, if both are down */

static const double SPEED_WINDOW_S = 0.02;
static const double SHORTEST_CONTACT_S = 0.04;
static const double SHORTEST_LIFT_S = 0.07;
static const double EASE_S = 0.15;

static size_t samples_in(const SoleTrack *track, double seconds) {
    return (size_t)clamp(round(seconds / track->interval_s), 1, (double)track->count);
}

double sole_speed(const SoleTrack *track, size_t sample, int point) {
    const size_t window = samples_in(track, SPEED_WINDOW_S);
    const size_t first = sample > window ? sample - window : 0;
    const size_t last = sample + window < track->count ? sample + window : track->count - 1;
    return vec3_distance(track->samples[first].points[point], track->samples[last].points[point]) /
           ((double)(last - first) * track->interval_s * track->leg_length);
}

static size_t run_end(const SoleTrack *track, size_t first, int point) {
    size_t end = first;
    while (end < track->count &&
           track->samples[end].is_down[point] == track->samples[first].is_down[point]) {
        end++;
    }
    return end;
}

static void drop_short_runs(const SoleTrack *track, int point, bool is_down, double shortest_s) {
    for (size_t first = 0, end = 0; first < track->count; first = end) {
        end = run_end(track, first, point);
        const bool is_short = track->samples[first].is_down[point] == is_down && first > 0 &&
                              end < track->count && end - first < samples_in(track, shortest_s);
        for (size_t i = first; is_short && i < end; i++) {
            track->samples[i].is_down[point] = !is_down;
        }
    }
}

static void find_contacts(const SoleTrack *track, int point) {
    SoleSample *samples = track->samples;
    for (size_t i = 0; i < track->count; i++) {
        const double height = samples[i].points[point].y;
        samples[i].is_down[point] =
            height < LOW * track->leg_length && sole_speed(track, i, point) < SLOW &&
            height - samples[i].points[1 - point].y < FLAT_RISE * track->leg_length;
    }
    drop_short_runs(track, point, false, SHORTEST_LIFT_S);
    Vec3 landed = {0, 0, 0};
    size_t free_until = 0;
    for (size_t i = 0; i < track->count; i++) {
        landed = i > 0 && samples[i - 1].is_down[point] ? landed : samples[i].points[point];
        if (samples[i].is_down[point] &&
            vec3_distance(samples[i].points[point], landed) > MOST_DRIFT * track->leg_length) {
            free_until = i + samples_in(track, EASE_S);
        }
        samples[i].is_down[point] &= i >= free_until;
    }
    drop_short_runs(track, point, true, SHORTEST_CONTACT_S);
}

static Vec3 shifted(const SoleSample *sample, int point) {
    return vec3_add(sample->points[point], sample->shifts[point]);
}

static void pin(const SoleTrack *track, size_t first, int point, bool other_is_pinned) {
    SoleSample *samples = track->samples;
    const size_t end = run_end(track, first, point);
    Vec3 place = {0, 0, 0};
    for (size_t i = first; i < end; i++) {
        place = vec3_add_scaled(place, vec3_across(samples[i].points[point], UP),
                                1 / (double)(end - first));
    }
    if (other_is_pinned) {
        const Vec3 sole = vec3_sub(samples[first].points[point], samples[first].points[1 - point]);
        place = vec3_add_scaled(shifted(&samples[first], 1 - point),
                                vec3_unit_or(vec3_across(sole, UP), (Vec3){1, 0, 0}),
                                vec3_length(sole));
    }
    for (size_t i = first; i < end; i++) {
        samples[i].shifts[point] = vec3_sub(place, samples[i].points[point]);
    }
}

static void ease_shifts(const SoleTrack *track, int point) {
    SoleSample *samples = track->samples;
    for (size_t first = 0, end = 0; first < track->count; first = end) {
        end = run_end(track, first, point);
        const double span = lesser((double)samples_in(track, EASE_S), (double)(end - first + 1));
        for (size_t i = first; i < end && !samples[first].is_down[point]; i++) {
            Vec3 shift = {0, 0, 0};
            if (first > 0) {
                shift = vec3_scale(samples[first - 1].shifts[point],
                                   1 - smoothstep(0, span, (double)(i - first + 1)));
            }
            if (end < track->count) {
                shift = vec3_add_scaled(shift, samples[end].shifts[point],
                                        1 - smoothstep(0, span, (double)(end - i)));
            }
            shift.y = greater(shift.y, -samples[i].points[point].y);
            samples[i].shifts[point] = shift;
        }
    }
}

static bool rests_on_one(const SoleSample *sample) {
    return sample->is_down[SOLE_HEEL] != sample->is_down[SOLE_TOE];
}

/* A foot on one point is placed by it. Between two such times the share passes evenly over. */
static void share_out(const SoleTrack *track) {
    SoleSample *samples = track->samples;
    size_t first = 0;
    for (size_t end = 0; end <= track->count; end++) {
        if (end < track->count && !rests_on_one(&samples[end])) {
            continue;
        }
        const double from = first > 0 ? samples[first - 1].toe_share : 0;
        const double to = end < track->count ? samples[end].is_down[SOLE_TOE] : from;
        for (size_t i = first; i <= end && i < track->count; i++) {
            samples[i].toe_share =
                mix(from, to, (double)(i - first + 1) / (double)(end - first + 1));
        }
        first = end + 1;
    }
}

void foot_lock(const SoleTrack *track) {
    for (int point = 0; point < SOLE_POINTS; point++) {
        find_contacts(track, point);
    }
    bool is_pinned[SOLE_POINTS] = {false, false};
    for (size_t i = 0; i < track->count; i++) {
        const bool *is_down = track->samples[i].is_down;
        for (int point = 0; point < SOLE_POINTS; point++) {
            if (is_down[point] && !is_pinned[point]) {
                pin(track, i, point, is_pinned[1 - point] && is_down[1 - point]);
            }
            is_pinned[point] = is_down[point];
        }
    }
    for (int point = 0; point < SOLE_POINTS; point++) {
        ease_shifts(track, point);
    }
    share_out(track);
}

Affine sole_correction(const SoleSample *sample) {
    const Vec3 heel = shifted(sample, SOLE_HEEL);
    const Vec3 toe = shifted(sample, SOLE_TOE);
    const Vec3 sole = vec3_sub(sample->points[SOLE_TOE], sample->points[SOLE_HEEL]);
    const Vec3 from = vec3_unit_or(sole, UP);
    Affine change = affine_rotation_between(
        from, vec3_length(sole) > 0 ? vec3_unit_or(vec3_sub(toe, heel), from) : from);
    const Vec3 pivot = vec3_add_scaled(sample->points[SOLE_HEEL], sole, sample->toe_share);
    change.origin = vec3_sub(vec3_mix(heel, toe, sample->toe_share), affine_vector(&change, pivot));
    return change;
}
