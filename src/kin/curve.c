/* A smooth curve is a cubic Hermite spline. A cubic cannot overshoot while the slopes at its ends
 * are under three times its mean slope, and a key's slope here is a weighted harmonic mean of the
 * two mean slopes beside it, which keeps within that bound. */
#include "kin/curve.h"

#include "base/vec.h"

/* A frame that falls on a step shows the new value, however its time was rounded. */
static const double STEP_SLACK_S = 1e-9;

/* The last key at or before a time that lies inside the curve. */
static size_t key_before(const Curve *curve, double time) {
    size_t low = 0;
    size_t high = curve->key_count - 1;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        if (curve->keys[middle].time <= time) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

/* At the meeting of the spans that start at two keys. */
static double slope_between(const CurveKey *before, const CurveKey *after) {
    const double span_before = before[1].time - before->time;
    const double span_after = after[1].time - after->time;
    const double slope_before = (before[1].value - before->value) / span_before;
    const double slope_after = (after[1].value - after->value) / span_after;
    if (!(slope_before * slope_after > 0)) {
        return 0;
    }
    const double weight_before = span_before + 2 * span_after;
    const double weight_after = 2 * span_before + span_after;
    return (weight_before + weight_after) /
           (weight_before / slope_before + weight_after / slope_after);
}

static double slope_at(const Curve *curve, size_t key) {
    const size_t last = curve->key_count - 1;
    if (key > 0 && key < last) {
        return slope_between(&curve->keys[key - 1], &curve->keys[key]);
    }
    return curve->loops ? slope_between(&curve->keys[last - 1], &curve->keys[0]) : 0;
}

static double blend(const Curve *curve, size_t key, double time) {
    const CurveKey from = curve->keys[key];
    const CurveKey to = curve->keys[key + 1];
    const double span = to.time - from.time;
    const double share = (time - from.time) / span;
    if (curve->blend == CURVE_STEP) {
        return from.value;
    }
    if (curve->blend == CURVE_LINEAR) {
        return mix(from.value, to.value, share);
    }
    const double lean = slope_at(curve, key) * (1 - share) - slope_at(curve, key + 1) * share;
    return mix(from.value, to.value, smoothstep(0, 1, share)) + span * share * (1 - share) * lean;
}

double curve_at(const Curve *curve, double time) {
    const CurveKey first = curve->keys[0];
    const CurveKey last = curve->keys[curve->key_count - 1];
    if (curve->blend == CURVE_STEP) {
        time += STEP_SLACK_S;
    }
    if (curve->loops && curve->key_count > 1) {
        const double period = last.time - first.time;
        const double into = fmod(time - first.time, period);
        time = first.time + (into < 0 ? into + period : into);
    }
    if (isnan(time)) {
        return time;
    }
    if (time <= first.time) {
        return first.value;
    }
    return time >= last.time ? last.value : blend(curve, key_before(curve, time), time);
}
