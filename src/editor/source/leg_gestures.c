#include "editor/source/leg_gestures.h"

#include "base/elementary.h"
#include "editor/channel.h"
#include "editor/source/joint_bulk.h"
#include "editor/source/roles.h"
#include "scene/gait.h"

static const double SHORTEST_LEG_M = 0.15;

/* Shares of the body's radii. */
static const double HIP_DROP = 0.4;
static const double HIP_SPREAD = 0.7;
static const double HIP_REACH = 0.65;

static const double KNEE_BEND_DEG = 30; /* of each bone, from the vertical */
static const double LEG_GIRTH = 0.09;   /* the thigh's radius, as a share of the leg */

/* Speeds, as Froude numbers v^2 / (g h) for a body at height h. A walk becomes a run halfway. */
static const double WALKING_FROUDE = 0.08;
static const double CHANGING_FROUDE = 0.5;
static const double RUNNING_FROUDE = 0.9;

/* Pairs stand evenly from the front of the body to its back; a single one stands in the middle. */
static double hip_x(Vec3 radii, int pair, int pairs) {
    return pairs > 1 ? tidy_length(HIP_REACH * radii.x * (1 - 2.0 * pair / (pairs - 1))) : 0;
}

/* The `translate` of the hip in a pair like those written here, or NO_STATEMENT. */
static int32_t hip_place(const Outline *outline, int32_t statement) {
    const bool is_pair = outline_is(outline, statement, "repeat") &&
                         outline_find(outline, statement, "leg") != NO_STATEMENT;
    return outline_find(outline, is_pair ? outline_find(outline, statement, "joint") : NO_STATEMENT,
                        "translate");
}

/* Moves the earlier pairs that the user has not moved, and returns how many there are. */
static int make_room_for_pair(TextPatch *patch, int32_t body, Vec3 radii) {
    const Outline *outline = patch->outline;
    int pairs = 0;
    for (int32_t s = outline_first(outline, body); s >= 0; s = outline_next(outline, s)) {
        pairs += hip_place(outline, s) != NO_STATEMENT;
    }
    int pair = 0;
    for (int32_t s = outline_first(outline, body); s >= 0; s = outline_next(outline, s)) {
        const int32_t translate = hip_place(outline, s);
        double x = 0;
        if (outline_number(outline, translate, 0, &x) && x == hip_x(radii, pair, pairs)) {
            patch_value_number(patch, translate, 0, hip_x(radii, pair, pairs + 1));
        }
        pair += translate != NO_STATEMENT;
    }
    return pairs;
}

/* Each pair starts on the other foot from the one before, which gives a trot or a tripod. */
static const char *legs_text(TextPatch *patch, Vec3 radii, double height, int pair) {
    const char *name = patch_free_name(patch, "hip");
    const char *mark = patch_format(patch, "%s_$i", name + strlen("hip"));
    const double drop = tidy_length(HIP_DROP * radii.y);
    const double length = greater(height - drop, SHORTEST_LEG_M);
    const double bone = tidy_length(length / 2 / exact_sincos_deg(KNEE_BEND_DEG).cos);
    const double girth = tidy_length(LEG_GIRTH * length);
    const double shin = tidy_length(0.65 * girth);
    Buffer text = {0};
    buffer_printf(&text, "repeat i 2 {\n  let side (1 - 2 * i)   # right, then left\n");
    buffer_printf(&text, "  leg foot%s { phase (%s / 2) }\n", mark, pair % 2 ? "(1 - i)" : "i");
    buffer_printf(&text, "  joint hip%s {\n", mark);
    buffer_printf(&text, "    translate %g %g (%g * side)\n", hip_x(radii, pair, pair + 1),
                  0 - drop, tidy_length(HIP_SPREAD * radii.z));
    buffer_printf(&text, "    rotate_z %g\n    capsule %g %g %g\n", KNEE_BEND_DEG - 90, bone, girth,
                  shin);
    buffer_printf(&text, "    joint knee%s {\n      translate %g 0 0\n", mark, bone);
    buffer_printf(&text, "      rotate_z %g\n", -2 * KNEE_BEND_DEG);
    buffer_printf(&text, "      cylinder %g %g %g\n", bone, shin, tidy_length(0.4 * shin));
    buffer_printf(&text, "      joint foot%s {\n        translate %g 0 0\n", mark, bone);
    buffer_printf(&text, "        rotate_z %g\n", 90 + KNEE_BEND_DEG);
    buffer_printf(&text, "        ellipsoid %g %g %g { translate %g %g 0 }\n",
                  tidy_length(1.5 * girth), shin, girth, tidy_length(0.3 * shin), shin);
    buffer_print(&text, "      }\n    }\n  }\n}");
    const char *result = patch_format(patch, "%s", buffer_text(&text));
    buffer_free(&text);
    return result;
}

static double body_height(const Outline *outline, int32_t creature, const json_t *request) {
    const int32_t body = role_joint(outline, creature);
    double height = request_number(request, "height", BODY_HEIGHT_M);
    outline_number(outline, outline_find(outline, body, "translate"), 1, &height);
    return greater(height, SHORTEST_LEG_M);
}

static double speed_at(double froude, double height) {
    return round(10 * sqrt(froude * GRAVITY * height)) / 10;
}

static void set_speed(TextPatch *patch, int32_t creature, double speed) {
    const int32_t written = outline_find_owned(patch->outline, creature, "speed");
    if (written != NO_STATEMENT) {
        patch_value_number(patch, written, 0, speed);
    } else {
        patch_insert(patch, creature, NO_STATEMENT, patch_format(patch, "speed %g", speed));
    }
}

static void start_moving(TextPatch *patch, int32_t creature, const char *gait, double height) {
    patch_insert(patch, creature, NO_STATEMENT, gait);
    if (outline_find_owned(patch->outline, creature, "speed") == NO_STATEMENT) {
        set_speed(patch, creature, speed_at(WALKING_FROUDE, height));
    }
}

void gesture_add_legs(TextPatch *patch, int32_t statement, const json_t *request) {
    const Outline *outline = patch->outline;
    const int32_t creature = role_creature(outline, statement);
    const int32_t body = outline_find(outline, creature, "joint");
    if (body == NO_STATEMENT) {
        patch_refuse(patch, "Legs hang from the body of a creature. Select one, or start one.");
        return;
    }
    const Vec3 bulk = joint_bulk(outline, body).radii;
    const Vec3 radii = bulk.y > 0 ? bulk : BODY_RADII_M;
    const double height = body_height(outline, creature, request);
    const int pair = make_room_for_pair(patch, body, radii);
    patch_append(patch, body, legs_text(patch, radii, height, pair));
    if (role_gait(outline, creature) == NO_STATEMENT &&
        !outline_holds(outline, creature, "march")) {
        start_moving(patch, creature, "walk", height);
    }
}

const char *gait_chosen(const Outline *outline, int32_t creature) {
    const int32_t gait = role_gait(outline, creature);
    double speed = 0;
    outline_number(outline, outline_find_owned(outline, creature, "speed"), 0, &speed);
    if (outline_find_owned(outline, creature, "run") != NO_STATEMENT &&
        speed > speed_at(CHANGING_FROUDE, body_height(outline, creature, NULL))) {
        return "run";
    }
    return gait != NO_STATEMENT ? outline_word(outline, gait)->folded->text : "";
}

/* A `run` stands only beside a `walk`, so it goes with it. */
static void replace_gait(TextPatch *patch, int32_t creature, int32_t earlier, const char *gait) {
    const Outline *outline = patch->outline;
    const StatementExtent *extent = &outline->extents[earlier];
    bool had_settings = outline_first(outline, earlier) != NO_STATEMENT;
    patch_replace(patch, (TextRange){extent->start, extent->end}, gait);
    for (int32_t s = creature + 1; s < outline_end(outline, creature); s++) {
        if (outline_is(outline, s, "run") && outline_owner(outline, s) == creature) {
            had_settings |= outline_first(outline, s) != NO_STATEMENT;
            patch_remove(patch, s);
        }
    }
    if (had_settings) {
        patch->note = "The settings of the earlier gait went with it. Undo brings them back.";
    }
}

void gesture_gait(TextPatch *patch, int32_t statement, const json_t *request) {
    const Outline *outline = patch->outline;
    const int32_t creature = role_creature(outline, statement);
    if (creature == NO_STATEMENT || !outline_holds(outline, creature, "leg")) {
        patch_refuse(patch, "A gait needs legs. Add a pair first.");
        return;
    }
    const int32_t earlier = role_gait(outline, creature);
    if (earlier == NO_STATEMENT && outline_holds(outline, creature, "march")) {
        patch_refuse(patch, "This creature marches on legs that it poses itself. To give it "
                            "another gait, take 'march' out of the text.");
        return;
    }
    const bool runs = strcmp(request_text(request, "gait"), "run") == 0;
    const bool ran = strcmp(gait_chosen(outline, creature), "run") == 0;
    const char *gait = runs ? "walk" : request_text(request, "gait");
    const double height = body_height(outline, creature, request);
    if (earlier == NO_STATEMENT) {
        patch_insert(patch, creature, NO_STATEMENT, gait);
    } else if (!outline_is(outline, earlier, gait)) {
        replace_gait(patch, creature, earlier, gait);
    }
    if (runs && outline_find_owned(outline, creature, "run") == NO_STATEMENT) {
        patch_insert(patch, earlier >= 0 ? outline->extents[earlier].parent : creature, earlier,
                     "run");
    }
    if (runs != ran || outline_find_owned(outline, creature, "speed") == NO_STATEMENT) {
        set_speed(patch, creature, speed_at(runs ? RUNNING_FROUDE : WALKING_FROUDE, height));
    }
}
