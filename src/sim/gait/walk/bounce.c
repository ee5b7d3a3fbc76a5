/* A running leg pushes like a spring: half a sine while it is down, for a share s of the stride.
 * Measured in its part of the body's weight, with u the share of the stride since it landed,
 *
 *     b'' = pi / (2 s) sin(pi u / s) - 1  while down,        b'' = -1  while up.
 *
 * The periodic b has a closed form, and the body rises by g T^2 times its mean over the legs. So
 * with no foot down it falls at exactly g, whatever the legs' phases. The same pushes, each with
 * its lever, rock a long body. */
#include "sim/gait/walk/bounce.h"

/* The square of a long body's radius of gyration, over that of half the span of its hips. */
static const double INERTIA = 1.6;

/* The b above, with a mean of 0. */
static double response(double share, double stance) {
    const double flight = 1 - stance;
    const double mean =
        (stance * stance * stance + flight * flight * flight) / 12 - stance * stance / (PI * PI);
    if (share >= stance) {
        return (share - stance) * (1 - share) / 2 - mean;
    }
    return share * (stance - share) / 2 - stance / (2 * PI) * exact_sin(PI * share / stance) - mean;
}

Bounce bounce_of(const Styles *styles, const RootState *body) {
    const GaitState *gait = &body->gait;
    const Rig *rig = styles->rig;
    Bounce bounce = {0, 0};
    if (gait->run_index == 0) {
        return bounce;
    }
    const HipSpan span = styles->hips;
    const double half = (span.front - span.rear) / 2;
    const double scale =
        gait_running(gait) * GRAVITY * gait->stride_s * gait->stride_s / rig->limb_count;
    for (int32_t leg = 0; leg < rig->limb_count; leg++) {
        const double since = body->strides - styles_phase(styles, leg, gait->run_index);
        const double rise = scale * response(since - floor(since), gait->stance);
        bounce.rise += rise;
        if (styles->is_long) {
            bounce.pitch +=
                rise * (rig->limbs[leg].hip_rest.x - span.rear - half) / (INERTIA * half * half);
        }
    }
    return bounce;
}
