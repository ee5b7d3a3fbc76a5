#include "import/retarget/body_fit.h"

#include "kin/two_link.h"

#include <stdlib.h>

/* The floor is the height below which a point that is slower than this, in leg lengths a second,
 * spends this share of its time. */
static const double STANDING_SPEED = 0.3;
static const double FLOOR_QUANTILE = 0.3;

/* A leg is not straightened past this share of its length to keep a foot down; the hips sink. */
static const double FULL_REACH = 0.995;
static const double MOST_SINKING = 0.15; /* of a leg */
static const double SINKING_S = 0.08;

Affine part_change(const Affine *rest, const Affine *posed) {
    Affine inverse = affine_identity();
    affine_invert(rest, &inverse);
    return affine_multiply(posed, &inverse);
}

static double extended(const double *values, size_t count, int64_t index) {
    const int64_t last = (int64_t)count - 1;
    if (index < 0) {
        return 2 * values[0] - values[-index];
    }
    return index > last ? 2 * values[last] - values[2 * last - index] : values[index];
}

void smooth_series(double *values, double *scratch, size_t count, size_t radius) {
    const int64_t reach = (int64_t)(radius < count ? radius : count - 1);
    for (size_t i = 0; i < count; i++) {
        double sum = 0;
        for (int64_t away = -reach; away <= reach; away++) {
            sum += (double)(reach + 1 - llabs(away)) * extended(values, count, (int64_t)i + away);
        }
        scratch[i] = sum / (double)((reach + 1) * (reach + 1));
    }
    for (size_t i = 0; i < count; i++) {
        values[i] = scratch[i];
    }
}

/* The way of the hips grows with the legs, and each bone hangs from the one above. */
static void resize(BodyFrames *body, const RestingBody *rest, double scale, SoleSample *soles[2]) {
    const Affine *at_rest = rest->frames.parts;
    Affine *pelvis = &body->parts[PERSON_PELVIS];
    const Vec3 hips = vec3_scale(body_between_hips(body), scale);
    Affine change = part_change(&at_rest[PERSON_PELVIS], pelvis);
    pelvis->origin = vec3_add(
        pelvis->origin, vec3_sub(hips, affine_point(&change, body_between_hips(&rest->frames))));
    for (int leg = 0; leg < PERSON_LEGS; leg++) {
        change = part_change(&at_rest[PERSON_PELVIS], pelvis);
        for (int part = person_limb_top(leg); part < person_limb_top(leg + 1); part++) {
            body->parts[part].origin = affine_point(&change, at_rest[part].origin);
            change = part_change(&at_rest[part], &body->parts[part]);
        }
        for (int point = 0; point < SOLE_POINTS; point++) {
            soles[leg]->points[point] = affine_point(&change, rest->soles[leg][point]);
        }
    }
}

static int compare_heights(const void *first, const void *second) {
    return (*(const double *)first > *(const double *)second) -
           (*(const double *)first < *(const double *)second);
}

/* Feet that never stand, as on a treadmill, reach the floor at their lowest. */
static double floor_height(const SoleTrack soles[PERSON_LEGS], double *heights) {
    size_t count = 0;
    double lowest_ever = INFINITY;
    for (size_t i = 0; i < soles[0].count; i++) {
        double lowest = INFINITY;
        bool stands = false;
        for (int k = 0; k < PERSON_LEGS * SOLE_POINTS; k++) {
            const double height = soles[k / SOLE_POINTS].samples[i].points[k % SOLE_POINTS].y;
            if (height < lowest) {
                lowest = height;
                stands = sole_speed(&soles[k / SOLE_POINTS], i, k % SOLE_POINTS) < STANDING_SPEED;
            }
        }
        heights[count] = lowest;
        count += stands;
        lowest_ever = lesser(lowest_ever, lowest);
    }
    qsort(heights, count, sizeof *heights, compare_heights);
    return count > 0 ? heights[(size_t)(FLOOR_QUANTILE * (double)count)] : lowest_ever;
}

static void raise_hips(BodyFrames *body, double rise) {
    body->parts[PERSON_PELVIS].origin.y += rise;
    for (int part = person_limb_top(0); part < person_limb_top(PERSON_LEGS); part++) {
        body->parts[part].origin.y += rise;
    }
}

static double sinking_for(const Affine *leg, Vec3 ankle) {
    const double length =
        vec3_distance(leg[0].origin, leg[1].origin) + vec3_distance(leg[1].origin, leg[2].origin);
    const double reach = greater(FULL_REACH * length, vec3_distance(leg[0].origin, leg[2].origin));
    const Vec3 down = vec3_sub(leg[0].origin, ankle);
    const double above = sqrt(greater(reach * reach - down.x * down.x - down.z * down.z, 0));
    return clamp(down.y - above, 0, MOST_SINKING * length);
}

/* The deepest need nearby, smoothed over no more than as far, meets every need. */
static void plan_sinking(const Performance *performance, const SoleTrack soles[PERSON_LEGS],
                         double *sinking, double *needs) {
    const size_t count = performance->count;
    const size_t radius = (size_t)lesser(SINKING_S / performance->interval_s, (double)count);
    for (size_t i = 0; i < count; i++) {
        needs[i] = 0;
        for (int leg = 0; leg < PERSON_LEGS; leg++) {
            const Affine *parts = &performance->samples[i].parts[person_limb_top(leg)];
            const Affine change = sole_correction(&soles[leg].samples[i]);
            needs[i] =
                greater(needs[i], sinking_for(parts, affine_point(&change, parts[2].origin)));
        }
    }
    for (size_t i = 0; i < count; i++) {
        sinking[i] = 0;
        for (size_t k = i > radius ? i - radius : 0; k <= i + radius && k < count; k++) {
            sinking[i] = greater(sinking[i], needs[k]);
        }
    }
    smooth_series(sinking, needs, count, radius);
}

static void bend_leg(Affine *leg, Affine ankle, SoleSample *sole) {
    const Vec3 hip = leg[0].origin;
    const Vec3 front = vec3_cross(vec3_sub(ankle.origin, hip), leg[0].z);
    const TwoLinkPose solved =
        two_link_solve(hip, ankle.origin, vec3_add(hip, front), vec3_distance(hip, leg[1].origin),
                       vec3_distance(leg[1].origin, leg[2].origin));
    leg[0] = bone_frame(hip, solved.middle, leg[0].z);
    leg[1] = bone_frame(solved.middle, solved.end, leg[1].z);
    const bool is_reached = vec3_distance(solved.end, ankle.origin) < 1e-3 * vec3_length(front);
    sole->is_down[SOLE_HEEL] &= is_reached;
    sole->is_down[SOLE_TOE] &= is_reached;
    ankle.origin = solved.end;
    leg[2] = ankle;
}

bool body_fit(const Performance *performance, const RestingBody *rest, Arena *arena,
              SoleTrack soles[PERSON_LEGS]) {
    const size_t count = performance->count;
    const double leg_length = body_leg_length(&rest->frames);
    double *series = arena_alloc(arena, count, 2 * sizeof *series);
    SoleSample *samples = arena_alloc(arena, count, PERSON_LEGS * sizeof *samples);
    if (series == NULL || samples == NULL) {
        return false;
    }
    const double scale = performance->leg_length > 0 ? leg_length / performance->leg_length : 1;
    for (size_t i = 0; i < count; i++) {
        resize(&performance->samples[i], rest, scale,
               (SoleSample *[]){&samples[i], &samples[count + i]});
    }
    for (size_t leg = 0; leg < PERSON_LEGS; leg++) {
        soles[leg] = (SoleTrack){samples + leg * count, count, performance->interval_s, leg_length};
    }
    const double floor = floor_height(soles, series);
    for (size_t i = 0; i < count; i++) {
        raise_hips(&performance->samples[i], -floor);
        for (int k = 0; k < PERSON_LEGS * SOLE_POINTS; k++) {
            soles[k / SOLE_POINTS].samples[i].points[k % SOLE_POINTS].y -= floor;
        }
    }
    foot_lock(&soles[0]);
    foot_lock(&soles[1]);
    plan_sinking(performance, soles, series, series + count);
    for (size_t i = 0; i < count; i++) {
        BodyFrames *body = &performance->samples[i];
        const BodyFrames captured = *body;
        raise_hips(body, -series[i]);
        for (int leg = 0; leg < PERSON_LEGS; leg++) {
            const int hip = person_limb_top(leg);
            const Affine change = sole_correction(&soles[leg].samples[i]);
            bend_leg(&body->parts[hip], affine_multiply(&change, &captured.parts[hip + 2]),
                     &soles[leg].samples[i]);
        }
    }
    return true;
}
