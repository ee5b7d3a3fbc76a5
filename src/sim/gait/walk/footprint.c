#include "sim/gait/walk/footprint.h"

enum {
    FITTING_TRIES = 8
};

/* The share of its stance at which the step of a foot that does not roll is settled. */
static const double UNROLLED_HEEL_OFF = 0.9;

/* Shares of the leg's length. */
static const double SHORTEST_STEP = 0.015;
static const double EDGE_MARGIN = 0.1; /* of a print */
static const double SWING_MARGIN = 0.04;
static const double FURTHEST_SHIFT = 0.25;
static const double TOE_GAP = 0.004;
static const double CLEARANCE = 0.015;
static const double LEAST_TOE_LIFT = 0.042; /* late in the swing */

static const double SMALLEST_TURN = 0.06;
static const double STEEPEST_SOLE = 0.7;
static const double SHORT_STEP_LIFT = 0.75;
static const double SHORT_STEP_ROLL = 1.3;
static const double BACKING_ROLL = 2;

/* How much of the roll's speed carries into the swing, and of the landing's back into it. */
static const double PUSH_KEPT = 1.1;
static const double RUN_PUSH_KEPT = 0.7;
static const double SPIN_KEPT = 0.22;
static const double LANDING_KEPT = 0.3;

/* A leg that strikes with its heel swings like a pendulum: it comes through early, and is still
 * moving as it lands. Both are shares of the step for each radian of the heel's roll. */
static const double EARLY_SWING = 14;
static const double LANDING_GLIDE = 0.6;
static const double USUAL_HEEL_ROLL = 0.4;

/* A full kick in a walk takes this share of that earliness away, and first holds the foot back by
 * this share of the step. */
static const double KICK_DELAY = 0.35;
static const double KICK_LAG = 0.025;

/* A running foot overshoots, behind the body as it lifts and ahead before it lands, by no more than
 * a share of the leg; and it takes no more than these shares of the swing to do so. */
static const double OVERSHOOT = 0.085;
static const double COAST_PEAK = 27.0 / 256; /* of swing_coast over a span of 1 */
static const double LIFTING_SPAN = 0.35;
static const double LANDING_SPAN = 0.45;

/* A heel that is kicked up goes back by this share of its lift, as the knee folds. */
static const double KICK_BACK = 0.75;

/* A longer step in a run lifts higher, up to this share of the usual height, and of the leg. */
static const double HIGHEST_RUN_LIFT = 1.45;
static const double HIGHEST_LIFT = 0.62;

/* A runner's body follows its other foot into a dip, so a step across one lifts less, by up to this
 * share. */
static const double MOST_LIFT_SAVED = 0.7;

/* Between these accelerations, in m/s^2, a step counts as rough. */
static const double SMOOTH_SNATCH = 45;
static const double ROUGH_SNATCH = 100;

/* Beside an edge, a foot may hold back for up to this share of its swing. It does so only where it
 * would otherwise snatch itself up or down harder than this, in m/s^2. */
static const double WAITING_SPAN = 0.8;
static const double GENTLE_SNATCH = 130;
static const double WAITING_COST = 25;
static const double LACK_COST = 3e4; /* for each metre by which it would clip the edge */

static Affine foot_rotation(const Limb *limb, double heading, double pitch, double bank) {
    const Affine facing = heading_frame((Vec3){0, 0, 0}, heading, 1);
    const Affine pitching = affine_rotation(limb_side(limb), pitch);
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

static Footprint print_at(const Footing *footing, const Limb *limb, Vec2 heel, Vec2 along) {
    Footprint print = {.heel = map_lifted(heel, footing_height(footing, heel))};
    if (limb->sole_length > 0) {
        lay_sole(footing, limb, along, &print);
    }
    return print;
}

static bool lies_well(const Footing *footing, const Limb *limb, const Footprint *print,
                      Vec2 along) {
    const SinCos pitch = exact_sincos(print->pitch);
    const Vec2 toe = vec2_add_scaled(map_point(print->heel), along, limb->sole_length * pitch.cos);
    return fabs(print->heel.y + limb->sole_length * pitch.sin - footing_height(footing, toe)) <
           TOE_GAP * limb->length;
}

Footprint footprint_under(const Footing *anywhere, double leg_length, const Limb *limb,
                          const RootState *body) {
    const Vec2 ahead = heading_direction(body->heading);
    const Vec2 along = map_turned(ahead, map_point(limb->along));
    const Footing footing = footing_at(anywhere, body);
    Vec2 heel = footing_home(limb, body, ahead);
    const Vec2 toe = vec2_add_scaled(heel, along, limb->sole_length);
    heel = vec2_add(heel, footing_shift(&footing, heel, toe, EDGE_MARGIN * leg_length,
                                        FURTHEST_SHIFT * leg_length));
    Footprint print = print_at(&footing, limb, heel, along);

    /* The flank of a log is too steep for a sole, which goes before or beyond it instead. */
    for (int attempt = 0; attempt < 2 * FITTING_TRIES && footing.solids_near &&
                          !lies_well(&footing, limb, &print, along);
         attempt++) {
        const int rank = 1 + attempt / 2;
        const double shift = FURTHEST_SHIFT * leg_length * rank / FITTING_TRIES;
        const Footprint tried = print_at(
            &footing, limb, vec2_add_scaled(heel, along, attempt % 2 == 0 ? -shift : shift), along);
        print = lies_well(&footing, limb, &tried, along) ? tried : print;
    }
    print.heading = body->heading;
    return print;
}

void footprint_stay(const Footprint *from, Footprint *to) {
    const double land_at = to->land_at;
    const double stance = to->stance;
    *to = *from;
    to->land_at = land_at;
    to->stance = stance;
    to->is_step = false;
}

double footprint_heel_off(const MeasuredStyle *style) {
    return style->toe_roll > 0 ? style->flat_to : UNROLLED_HEEL_OFF;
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
    return affine_vector(frame, vec3_scale(vec3_cross(limb_side(limb), to_pivot), -rate));
}

/* The share of a stride that the swing takes. */
static double swing_share(const Footprint *from, const Footprint *to) {
    return to->land_at - from->land_at - to->toe_off;
}

/* How fast the foot rolls off its toe, in radians for each whole swing. */
static double push_rate_of(const Footprint *from, const Footprint *to) {
    return -3 * to->toe_roll / (to->toe_off - to->heel_off) * swing_share(from, to);
}

/* Like swing_bump, but a kick brings its peak forward to 2/5. */
static double kicked_bump(double progress, double kick) {
    const double left = 1 - progress;
    return mix(swing_bump(progress), 3125.0 / 108 * progress * progress * left * left * left, kick);
}

/* In a walk the end of the leg follows a cubic Hermite curve from toe-off to the next strike, which
 * starts and ends with part of the speed of those rolls. */
static Vec3 walking_place(const Limb *limb, const Footprint *from, const Footprint *to,
                          double progress) {
    const double landing_rate = -2 * to->heel_roll / to->flat_by * swing_share(from, to);
    const double leaving = progress * (1 - progress) * (1 - progress);
    const double arriving = -progress * progress * (1 - progress);
    Vec3 place = vec3_mix(to->start.origin, to->end.origin, smoothstep(0, 1, progress));
    place = vec3_add_scaled(place,
                            roll_velocity(limb, &to->start, -to->toe_roll, push_rate_of(from, to)),
                            PUSH_KEPT * leaving);
    place = vec3_add_scaled(place, roll_velocity(limb, &to->end, to->heel_roll, landing_rate),
                            LANDING_KEPT * arriving);
    const Vec3 step = map_lifted(map_point(vec3_sub(to->end.origin, to->start.origin)), 0);
    const double strike = clamp(to->heel_roll, 0, USUAL_HEEL_ROLL);
    place = vec3_add_scaled(
        place, step,
        strike * (LANDING_GLIDE - EARLY_SWING * (1 - KICK_DELAY * to->kick) * leaving) * arriving);
    return vec3_add_scaled(place, step, -KICK_LAG * to->kick * kicked_bump(progress, 1));
}

/* In a run the body covers most of the step while the foot is up. So the foot is carried along with
 * it, and only swings from behind it to ahead; at each end it coasts to the ground's speed. */
static Vec3 running_place(const Limb *limb, const Footprint *from, const Footprint *to,
                          double progress) {
    const double longest = OVERSHOOT * limb->length /
                           (COAST_PEAK * greater(vec2_length(map_point(to->carried)), 1e-9));
    const double lifting = swing_coast(progress, lesser(longest, LIFTING_SPAN));
    const double landing = swing_coast(1 - progress, lesser(longest, LANDING_SPAN));
    const double eased = smoothstep(0, 1, progress);
    const Vec3 place = vec3_add_scaled(vec3_mix(to->start.origin, to->end.origin, eased),
                                       to->carried, progress - eased - lifting + landing);
    return vec3_add_scaled(place,
                           roll_velocity(limb, &to->start, -to->toe_roll, push_rate_of(from, to)),
                           RUN_PUSH_KEPT * lifting);
}

static Vec3 carried_place(const Limb *limb, const Footprint *from, const Footprint *to,
                          double progress) {
    Vec3 place = to->running < 1 ? walking_place(limb, from, to, progress) : (Vec3){0, 0, 0};
    if (to->running > 0) {
        place = vec3_mix(place, running_place(limb, from, to, progress), to->running);
    }
    return place;
}

/* Of the leg's end. */
static Vec3 swung_place(const Limb *limb, const Footprint *from, const Footprint *to,
                        double progress) {
    Vec3 place = carried_place(limb, from, to, progress);
    if (to->wait > 0 || to->hurry > 0) {
        const double held = progress - to->wait * swing_coast(progress, WAITING_SPAN) +
                            to->hurry * swing_coast(1 - progress, WAITING_SPAN);
        place = map_lifted(map_point(carried_place(limb, from, to, held)), place.y);
    }
    const double lift = to->lift * kicked_bump(progress, to->kick);
    const Vec2 way = vec2_unit_or(map_point(vec3_sub(to->heel, from->heel)), (Vec2){0, 0});
    const Vec2 aside = vec2_add_scaled(vec2_scale(to->bow, swing_bump(progress)), way,
                                       -KICK_BACK * to->kick * to->fullness * lift);
    place = vec3_add(place, map_lifted(aside, lift));
    place.y += swing_arc_at(&to->arc, progress);
    return place;
}

static Affine swung_frame(const Limb *limb, const Footprint *from, const Footprint *to,
                          double progress, Vec3 place) {
    const double eased = smoothstep(0, 1, progress);
    const double leaving = progress * (1 - progress) * (1 - progress);
    const double pitch =
        mix(from->pitch - to->toe_roll, to->pitch + to->heel_roll, eased) +
        SPIN_KEPT * (1 - greater(to->running, to->kick)) * push_rate_of(from, to) * leaving -
        to->hang * kicked_bump(progress, greater(to->kick, to->running / 2));
    Affine frame = foot_rotation(limb, mix(from->heading, to->heading, eased), pitch,
                                 mix(from->bank, to->bank, eased));
    frame.origin = place;
    return frame;
}

/* Gives the step its arc, and returns by how much that still falls short. */
static double raise_arc(const FootSettings *settings, const Limb *limb, const Footprint *from,
                        Footprint *to) {
    to->arc = (SwingArc){{0}};
    const Footing footing =
        footing_from(settings->footing, from->heel.y > to->heel.y ? from->heel : to->heel);
    /* A kicking leg swings through low, and leaves lifting the toe to its heel strike. */
    const double least_lift = LEAST_TOE_LIFT * settings->leg_length;
    const double by_strike = limb->sole_length * exact_sin(greater(to->heel_roll, 0));
    const double late_lift = least_lift - to->kick * lesser(by_strike, least_lift);
    double needed[ARC_MOMENTS + 1] = {0};
    const double foot_radius = greater(vec3_length(limb->to_heel), vec3_length(limb->to_toe));
    Vec2 passed = map_point(to->start.origin);
    for (int moment = 1; moment < ARC_MOMENTS; moment++) {
        const double progress = (double)moment / ARC_MOMENTS;
        const Vec3 place = swung_place(limb, from, to, progress);
        const double room = settings->leg_length * swing_bump(progress);
        const double toe_lift = late_lift * swing_bump(progress * progress * sqrt(progress));
        const double margin = SWING_MARGIN * room;
        /* A running foot goes far from one moment to the next, and an edge may lie between. */
        const Vec2 unseen = vec2_scale(vec2_sub(map_point(place), passed), to->running);
        passed = map_point(place);
        const double lowest = place.y - foot_radius - greater(CLEARANCE * room, toe_lift);
        if (footing_is_floor_under(&footing, passed, foot_radius + margin + vec2_length(unseen),
                                   lowest)) {
            continue;
        }
        const Affine frame = swung_frame(limb, from, to, progress, place);
        for (int part = 0; part <= 2; part++) {
            const Vec3 point =
                affine_point(&frame, vec3_mix(limb->to_heel, limb->to_toe, part / 2.0));
            double crest = footing_crest(&footing, map_point(point), margin);
            if (part != 1 && to->running > 0 && footing_has_edges(&footing)) {
                const Vec2 beyond = vec2_add_scaled(map_point(point), unseen, part - 1);
                crest = greater(crest, footing_height(&footing, beyond));
            }
            needed[moment] =
                greater(needed[moment],
                        crest + greater(CLEARANCE * room, part == 2 ? toe_lift : 0) - point.y);
        }
    }
    to->arc = swing_arc_over(needed);
    double lack = 0;
    for (int moment = 1; moment < ARC_MOMENTS; moment++) {
        if (needed[moment] > 0) {
            lack = greater(lack,
                           needed[moment] - swing_arc_at(&to->arc, (double)moment / ARC_MOMENTS));
        }
    }
    return lack;
}

/* Sets the ends of the swing and its arc, and returns their cost: mainly the foot's hardest
 * acceleration. */
static double fit_arc(const FootSettings *settings, const Limb *limb, const Footprint *from,
                      Footprint *to) {
    to->start = rolled(limb, from, -to->toe_roll);
    to->end = rolled(limb, to, to->heel_roll);
    const double lack = raise_arc(settings, limb, from, to);
    const double swing_s = swing_share(from, to) * settings->stride_s;
    return swing_arc_sharpness(&to->arc) / (swing_s * swing_s) + LACK_COST * lack;
}

/* A foot that starts or ends close under an edge cannot clear it by height alone. So the step is
 * tried again with the foot rising first, or dropping last, and rolling less. */
static void clear_ground(const FootSettings *settings, const Limb *limb, const Footprint *from,
                         Footprint *to) {
    static const double MANNERS[][2] = {{0.6, 0}, {0, 0.6}, {1, 0}, {0, 1}, {0.6, 0.6}, {1, 1}};
    double least = fit_arc(settings, limb, from, to);
    const Footing footing = footing_from(settings->footing, from->heel);
    to->roughness = footing_has_edges(&footing)
                        ? smoothstep(SMOOTH_SNATCH, ROUGH_SNATCH, settings->wariness * least)
                        : 0;
    const Footprint plain = *to;
    for (size_t i = 0; i < COUNT_OF(MANNERS) && least > GENTLE_SNATCH; i++) {
        Footprint tried = plain;
        tried.wait = MANNERS[i][0];
        tried.hurry = MANNERS[i][1];
        tried.toe_roll *= 1 - tried.wait / 2;
        tried.heel_roll *= 1 - tried.hurry / 2;
        tried.hang *= 1 - greater(tried.wait, tried.hurry) / 2;
        const double cost =
            fit_arc(settings, limb, from, &tried) + WAITING_COST * (tried.wait + tried.hurry);
        if (cost < least) {
            least = cost;
            *to = tried;
        }
    }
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
        to->toe_roll = settings->style.heel_roll * forwards;
        to->heel_roll = settings->style.heel_roll * forwards * BACKING_ROLL;
        return;
    }
    const double readily = forwards * mix(SHORT_STEP_ROLL, 1, forwards);
    to->toe_roll = settings->style.toe_roll * readily * (1 + lesser(from->pitch, 0));
    to->heel_roll = settings->style.heel_roll * forwards * (1 - greater(to->pitch, 0));
}

/* How far the ground in the middle of a step lies under the line between its prints. */
static double dip_under(const FootSettings *settings, const Footprint *from, const Footprint *to) {
    const Vec3 middle = vec3_mix(from->heel, to->heel, 0.5);
    const Footing footing = footing_from(settings->footing, middle);
    return middle.y - footing_height(&footing, map_point(middle));
}

void footprint_connect(const FootSettings *settings, const Limb *limb, const Footprint *from,
                       Footprint *to, const StepCourse *course) {
    const Vec2 step = map_point(vec3_sub(to->heel, from->heel));
    if (vec2_length(step) < SHORTEST_STEP * settings->leg_length &&
        fabs(to->heading - from->heading) < SMALLEST_TURN) {
        footprint_stay(from, to);
        return;
    }
    const RootState *passing = &course->passing;
    /* A runner's first steps are short, but as vigorous as their speed. */
    const double vigour =
        settings->running * lesser(passing->speed / settings->style.usual_speed, 1);
    const double along =
        vec2_dot(step, heading_direction(passing->heading)) / settings->full_stride;
    const double forwards = clamp(along > 0 ? greater(along, vigour) : along, -1.1, 1.1);
    const double length = greater(vec2_length(step) / settings->full_stride, vigour);
    const double usual_heel_off = greater(to->toe_off * footprint_heel_off(&settings->style),
                                          lesser(from->flat_by, UNROLLED_HEEL_OFF * to->toe_off));
    to->is_step = true;
    to->flat_by = settings->style.flat_from * to->stance;
    to->running = settings->running;
    to->kick = settings->style.kick;
    to->fullness = lesser(length, 1);
    to->heel_off =
        clamp(course->share_passed, usual_heel_off, mix(usual_heel_off, to->toe_off, 0.99));
    const double time_to_roll = (to->toe_off - to->heel_off) / (to->toe_off - usual_heel_off);
    choose_rolls(settings, from, to, forwards);
    to->toe_roll *= time_to_roll * time_to_roll;
    const double size =
        mix(mix(SHORT_STEP_LIFT, 1, to->fullness), lesser(length, HIGHEST_RUN_LIFT), to->running);
    const double height = settings->style.step_height * size;
    to->hang = settings->style.hang * lesser(size, 1);
    /* A heel that rolls high has already done most of the lifting. */
    const double rolled_up = limb->sole_length * exact_sin(greater(to->toe_roll, 0)) / 3;
    const double running_height = lesser(height, HIGHEST_LIFT * limb->length);
    const double over_dip =
        clamp(dip_under(settings, from, to), 0, MOST_LIFT_SAVED * running_height);
    to->lift = greater(mix(height, running_height - over_dip, to->running) - rolled_up, 0);

    const Vec2 carried = vec2_sub(course->landing.position, course->lifting.position);
    const double share_carried = lesser(vec2_length(carried) / greater(vec2_length(step), 1e-9), 1);
    to->carried = map_lifted(carried, share_carried * (to->heel.y - from->heel.y));
    const Vec2 ahead = heading_direction(passing->heading);
    const Vec2 midway = vec2_mix(course->lifting.position, course->landing.position, 0.5);
    to->bow = vec2_add_scaled(bow_round_body(limb, from, to, passing), ahead,
                              to->running * vec2_dot(vec2_sub(passing->position, midway), ahead));
    clear_ground(settings, limb, from, to);
}

double footprint_roughness(const Footprint *from, const Footprint *to, double strides) {
    const double share = strides - from->land_at;
    if (to->is_step && share > to->heel_off) {
        return to->roughness;
    }
    return from->is_step && share < from->flat_by ? from->roughness : 0;
}

Foot footprint_foot(const Limb *limb, const Footprint *from, const Footprint *to, double strides) {
    const double share = strides - from->land_at;
    if (to->is_step && share > to->toe_off) {
        const double progress = lesser((share - to->toe_off) / swing_share(from, to), 1);
        const Vec3 place = swung_place(limb, from, to, progress);
        return (Foot){.frame = swung_frame(limb, from, to, progress, place),
                      .heading = mix(from->heading, to->heading, smoothstep(0, 1, progress)),
                      .swing = to->fullness * kicked_bump(progress, 0.5)};
    }
    const double settling = from->is_step ? 1 - share / from->flat_by : 0;
    double roll = 0;
    if (settling > 0) {
        roll = from->heel_roll * settling * settling;
    } else if (to->is_step && share > to->heel_off) {
        const double rising = (share - to->heel_off) / (to->toe_off - to->heel_off);
        roll = -to->toe_roll * rising * rising * rising;
    }
    return (Foot){.frame = rolled(limb, from, roll),
                  .heading = from->heading,
                  .heel_is_down = roll >= 0,
                  .toe_is_down = roll <= 0};
}
