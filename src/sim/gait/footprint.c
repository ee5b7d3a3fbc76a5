#include "sim/gait/footprint.h"

/* Shares of the stance. */
static const double FLAT_BY = 0.17;
static const double HEEL_OFF_AT = 0.5;

/* Shares of the leg's length. */
static const double SHORTEST_STEP = 0.015;
static const double EDGE_MARGIN = 0.1; /* of a print */
static const double SWING_MARGIN = 0.04;
static const double FURTHEST_SHIFT = 0.25;
static const double CLEARANCE = 0.015;
static const double LEAST_TOE_LIFT = 0.042; /* late in the swing */

static const double SMALLEST_TURN = 0.06;
static const double STEEPEST_SOLE = 0.7;
static const double SHORT_STEP_LIFT = 0.75;
static const double SHORT_STEP_ROLL = 1.3;
static const double BACKING_ROLL = 2;

/* How much of the roll's speed carries into the swing, and of the landing's back into it. */
static const double PUSH_KEPT = 1.1;
static const double SPIN_KEPT = 0.22;
static const double LANDING_KEPT = 0.3;

/* A leg that strikes with its heel swings like a pendulum: it comes through early, and is still
 * moving as it lands. Both are shares of the step for each radian of the heel's roll. */
static const double EARLY_SWING = 14;
static const double LANDING_GLIDE = 0.6;
static const double USUAL_HEEL_ROLL = 0.4;

static Vec3 side_of(const Limb *limb) {
    return (Vec3){-limb->along.z, 0, limb->along.x};
}

static Affine foot_rotation(const Limb *limb, double heading, double pitch, double bank) {
    const Affine facing = heading_frame((Vec3){0, 0, 0}, heading, 1);
    const Affine pitching = affine_rotation(side_of(limb), pitch);
    const Affine pitched = affine_multiply(&facing, &pitching);
    if (bank == 0) {
        return pitched;
    }
    const Affine banking = affine_rotation(limb->along, bank);
    return affine_multiply(&pitched, &banking);
}

/* Tilts the sole about its heel until the toe is on the ground too. */
static void lay_sole(const Footing *footing, const Limb *limb, Vec2 along, Footprint *print) {
    const Vec2 heel = map_point(print->heel);
    double sine = 0;
    for (int pass = 0; pass < 5; pass++) {
        const Vec2 toe = vec2_add_scaled(heel, along, limb->sole_length * sqrt(1 - sine * sine));
        const double rise = footing_height(footing, toe) - print->heel.y;
        sine = clamp(rise / limb->sole_length, -STEEPEST_SOLE, STEEPEST_SOLE);
    }
    print->pitch = exact_asin(sine);
    if (footing_is_curved(footing)) {
        const Vec2 middle = vec2_add_scaled(heel, along, limb->sole_length / 2);
        const Vec2 right = map_turned(along, (Vec2){0, limb->sole_length / 4});
        const double drop = footing_height(footing, vec2_sub(middle, right)) -
                            footing_height(footing, vec2_add(middle, right));
        print->bank =
            clamp(exact_atan2(drop, limb->sole_length / 2), -STEEPEST_SOLE, STEEPEST_SOLE);
    }
}

Footprint footprint_under(const FootSettings *settings, const Limb *limb, const RootState *body) {
    const Vec2 ahead = heading_direction(body->heading);
    const Vec2 along = map_turned(ahead, map_point(limb->along));
    const Footing footing = footing_at(&settings->footing, body);
    Vec2 heel = footing_home(limb, body, ahead);
    const Vec2 toe = vec2_add_scaled(heel, along, limb->sole_length);
    heel = vec2_add(heel, footing_shift(&footing, heel, toe, EDGE_MARGIN * settings->leg_length,
                                        FURTHEST_SHIFT * settings->leg_length));
    Footprint print = {.heel = map_lifted(heel, footing_height(&footing, heel)),
                       .heading = body->heading};
    if (limb->sole_length > 0) {
        lay_sole(&footing, limb, along, &print);
    }
    return print;
}

double footprint_heel_off(const FootSettings *settings) {
    return settings->stance * (settings->toe_roll > 0 ? HEEL_OFF_AT : 0.9);
}

/* The foot on a print, tipped back on its heel by a positive roll and up on its toe by a negative.
 */
static Affine rolled(const Limb *limb, const Footprint *print, double roll) {
    Affine frame = foot_rotation(limb, print->heading, print->pitch + roll, print->bank);
    Vec3 pivot = print->heel;
    if (roll < 0) {
        const Affine flat = foot_rotation(limb, print->heading, print->pitch, print->bank);
        pivot = vec3_add(pivot, affine_vector(&flat, vec3_sub(limb->to_toe, limb->to_heel)));
    }
    frame.origin = vec3_sub(pivot, affine_vector(&frame, roll < 0 ? limb->to_toe : limb->to_heel));
    return frame;
}

/* The velocity of the leg's end while a foot with that roll turns at that rate. */
static Vec3 roll_velocity(const Limb *limb, const Affine *frame, double roll, double rate) {
    const Vec3 to_pivot = roll < 0 ? limb->to_toe : limb->to_heel;
    return affine_vector(frame, vec3_scale(vec3_cross(side_of(limb), to_pivot), -rate));
}

/* The end of the leg and the foot's pitch each follow a cubic Hermite curve from toe-off to the
 * next strike, which starts and ends with part of the speed of those rolls. */
static Affine swung(const FootSettings *settings, const Limb *limb, const Footprint *from,
                    const Footprint *to, double progress) {
    const double swing = 1 - settings->stance;
    const double push_rate = -3 * to->toe_roll / (settings->stance - to->heel_off) * swing;
    const double landing_rate = -2 * to->heel_roll / (FLAT_BY * settings->stance) * swing;
    const double eased = smoothstep(0, 1, progress);
    const double leaving = progress * (1 - progress) * (1 - progress);
    const double arriving = -progress * progress * (1 - progress);
    const double bump = swing_bump(progress);

    const Affine start = rolled(limb, from, -to->toe_roll);
    const Affine end = rolled(limb, to, to->heel_roll);
    Vec3 place = vec3_mix(start.origin, end.origin, eased);
    place = vec3_add_scaled(place, roll_velocity(limb, &start, -to->toe_roll, push_rate),
                            PUSH_KEPT * leaving);
    place = vec3_add_scaled(place, roll_velocity(limb, &end, to->heel_roll, landing_rate),
                            LANDING_KEPT * arriving);
    const Vec3 step = map_lifted(map_point(vec3_sub(end.origin, start.origin)), 0);
    const double strike = clamp(to->heel_roll, 0, USUAL_HEEL_ROLL);
    place =
        vec3_add_scaled(place, step, strike * (LANDING_GLIDE - EARLY_SWING * leaving) * arriving);
    place = vec3_add_scaled(place, map_lifted(to->bow, to->lift), bump);
    place.y += swing_arc_at(&to->arc, progress);

    const double pitch = mix(from->pitch - to->toe_roll, to->pitch + to->heel_roll, eased) +
                         SPIN_KEPT * push_rate * leaving - to->hang * bump;
    Affine frame = foot_rotation(limb, mix(from->heading, to->heading, eased), pitch,
                                 mix(from->bank, to->bank, eased));
    frame.origin = place;
    return frame;
}

static SwingArc clearing_arc(const FootSettings *settings, const Limb *limb, const Footprint *from,
                             const Footprint *to) {
    const Footing footing =
        footing_from(&settings->footing, from->heel.y > to->heel.y ? from->heel : to->heel);
    double needed[ARC_MOMENTS + 1] = {0};
    for (int moment = 1; moment < ARC_MOMENTS; moment++) {
        const double progress = (double)moment / ARC_MOMENTS;
        const Affine frame = swung(settings, limb, from, to, progress);
        const double room = settings->leg_length * swing_bump(progress);
        const double toe_lift = LEAST_TOE_LIFT * settings->leg_length *
                                swing_bump(progress * progress * sqrt(progress));
        for (int part = 0; part <= 2; part++) {
            const Vec3 point =
                affine_point(&frame, vec3_mix(limb->to_heel, limb->to_toe, part / 2.0));
            const double crest = footing_crest(&footing, map_point(point), SWING_MARGIN * room);
            needed[moment] =
                greater(needed[moment],
                        crest + greater(CLEARANCE * room, part == 2 ? toe_lift : 0) - point.y);
        }
    }
    return swing_arc_over(needed);
}

/* In a turn the straight line between two prints cuts inside the body's own curve. */
static Vec2 bow_round_body(const Limb *limb, const Footprint *from, const Footprint *to,
                           const RootState *passing) {
    const Vec2 right = map_turned(heading_direction(passing->heading), (Vec2){0, 1});
    const Vec2 middle = map_point(vec3_mix(from->heel, to->heel, 0.5));
    return vec2_scale(right, limb->home.y - vec2_dot(vec2_sub(middle, passing->position), right));
}

/* `forwards` is the step as a share of a full stride. A step back lands on its toe and leaves from
 * its heel. Going down, the foot is tipped forwards already; going up, it is tipped back. */
static void choose_rolls(const FootSettings *settings, const Footprint *from, Footprint *to,
                         double forwards) {
    if (forwards < 0) {
        to->toe_roll = settings->heel_roll * forwards;
        to->heel_roll = settings->heel_roll * forwards * BACKING_ROLL;
        return;
    }
    const double readily = forwards * mix(SHORT_STEP_ROLL, 1, forwards);
    to->toe_roll = settings->toe_roll * readily * (1 + lesser(from->pitch, 0));
    to->heel_roll = settings->heel_roll * forwards * (1 - greater(to->pitch, 0));
}

void footprint_connect(const FootSettings *settings, const Limb *limb, const Footprint *from,
                       Footprint *to, const RootState *passing, double share_passed) {
    const Vec2 step = map_point(vec3_sub(to->heel, from->heel));
    if (vec2_length(step) < SHORTEST_STEP * settings->leg_length &&
        fabs(to->heading - from->heading) < SMALLEST_TURN) {
        *to = *from;
        to->is_step = false;
        return;
    }
    const double forwards = clamp(
        vec2_dot(step, heading_direction(passing->heading)) / settings->full_stride, -1.1, 1.1);
    const double size =
        mix(SHORT_STEP_LIFT, 1, lesser(vec2_length(step) / settings->full_stride, 1));
    const double usual_heel_off = footprint_heel_off(settings);
    to->is_step = true;
    to->heel_off = clamp(share_passed, usual_heel_off, mix(usual_heel_off, settings->stance, 0.99));
    const double time_to_roll =
        (settings->stance - to->heel_off) / (settings->stance - usual_heel_off);
    choose_rolls(settings, from, to, forwards);
    to->toe_roll *= time_to_roll * time_to_roll;
    to->hang = settings->hang * size;
    /* A heel that rolls high has already done most of the lifting. */
    const double rolled_up = limb->sole_length * exact_sin(greater(to->toe_roll, 0)) / 3;
    to->lift = greater(settings->step_height * size - rolled_up, 0);
    to->bow = bow_round_body(limb, from, to, passing);
    to->arc = clearing_arc(settings, limb, from, to);
}

Foot footprint_foot(const FootSettings *settings, const Limb *limb, const Footprint *from,
                    const Footprint *to, double share) {
    if (to->is_step && share > settings->stance) {
        const double progress = (share - settings->stance) / (1 - settings->stance);
        return (Foot){.frame = swung(settings, limb, from, to, progress),
                      .heading = mix(from->heading, to->heading, smoothstep(0, 1, progress))};
    }
    const double settling = 1 - share / (FLAT_BY * settings->stance);
    double roll = 0;
    if (from->is_step && settling > 0) {
        roll = from->heel_roll * settling * settling;
    } else if (to->is_step && share > to->heel_off) {
        const double rising = (share - to->heel_off) / (settings->stance - to->heel_off);
        roll = -to->toe_roll * rising * rising * rising;
    }
    return (Foot){.frame = rolled(limb, from, roll),
                  .heading = from->heading,
                  .heel_is_down = roll >= 0,
                  .toe_is_down = roll <= 0};
}
