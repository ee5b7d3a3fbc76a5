#include "editor/source/creature_gestures.h"

#include "base/elementary.h"
#include "base/vec.h"
#include "editor/channel.h"
#include "editor/source/roles.h"

static const double ACTOR_SPACING_M = 1.5;
static const double BODY_HEIGHT_M = 0.6;
static const Vec3 BODY_RADII_M = {0.3, 0.16, 0.17};
static const double SHORTEST_LEG_M = 0.15;

/* Shares of the body's radii. */
static const double HIP_DROP = 0.4;
static const double HIP_SPREAD = 0.7;
static const double HIP_REACH = 0.65;

static const double KNEE_BEND_DEG = 22;      /* of each bone, from the vertical */
static const double LEG_GIRTH = 0.09;        /* the thigh's radius, as a share of the leg */
static const double SPEED_PER_HEIGHT = 1.15; /* in metres a second for each metre */

/* An automatic camera would fill the picture with a bare body, and leave no room for its legs. */
static const char BUILDING_VIEW[] = "; position 1.5 1.1 2.7; target 0 0.5 0";

static const char *const SHAPES[][2] = {
    {"sphere", "0.1"},        {"ellipsoid", "0.14 0.09 0.09"}, {"box", "0.16 0.16 0.16"},
    {"capsule", "0.25 0.05"}, {"cylinder", "0.2 0.06"},
};

/* To the nearest 5 mm, which reads well and is finer than the eye. */
static double tidy(double length_m) {
    return round(length_m * 200) / 200;
}

static const char *free_kind(TextPatch *patch, const char *from) {
    return patch_free_name(patch, *from != '\0' ? patch_format(patch, "my_%s", from) : "critter");
}

/* Without its last line end. NULL, with a refusal, for no such kind. */
static const char *builtin_as(TextPatch *patch, const char *kind, const char *name) {
    const BuiltinCreature *builtin = role_builtin(kind);
    if (builtin == NULL) {
        patch_refuse(patch, "That is no built-in creature.");
        return NULL;
    }
    Outline source;
    const char *text = NULL;
    if (outline_init(&source, builtin->text)) {
        const int32_t creature = outline_find(&source, TOP_LEVEL, "creature");
        const StatementExtent *extent = &source.extents[creature];
        const TextRange old_name = outline_value(&source, creature, 0).range;
        text = patch_format(patch, "%s" SELECT_HERE "creature %s%s",
                            outline_text(&source, (TextRange){0, extent->start}), name,
                            outline_text(&source, (TextRange){old_name.to, extent->end}));
    }
    outline_free(&source);
    return text;
}

static const char *bare_creature(TextPatch *patch, const char *name) {
    return patch_format(patch,
                        "creature %s {\n"
                        "  color #5b8fd9\n"
                        "  " SELECT_HERE "joint body {\n"
                        "    translate 0 %g 0\n"
                        "    ellipsoid %g %g %g\n"
                        "  }\n"
                        "}",
                        name, BODY_HEIGHT_M, BODY_RADII_M.x, BODY_RADII_M.y, BODY_RADII_M.z);
}

void gesture_new_creature(TextPatch *patch, int32_t unused, const json_t *request) {
    (void)unused;
    const Outline *outline = patch->outline;
    const char *from = request_text(request, "from");
    const char *name = free_kind(patch, from);
    const char *definition =
        *from != '\0' ? builtin_as(patch, from, name) : bare_creature(patch, name);
    if (definition == NULL) {
        return;
    }
    int actors = 0;
    for (int32_t s = 0; s < outline->count; s++) {
        actors += role_of(outline, s) == ROLE_ACTOR;
    }
    patch_append(patch, TOP_LEVEL, definition);
    patch_append(patch, TOP_LEVEL,
                 patch_format(patch, "%s { at 0 %g }", name, ACTOR_SPACING_M * actors));
    /* An included file may have the camera. */
    if (!outline_holds(outline, TOP_LEVEL, "camera") &&
        !outline_holds(outline, TOP_LEVEL, "include")) {
        patch_append(patch, TOP_LEVEL,
                     patch_format(patch, "camera { follow %s%s }", name,
                                  *from == '\0' ? BUILDING_VIEW : ""));
    }
}

void gesture_copy_builtin(TextPatch *patch, int32_t actor, const json_t *request) {
    (void)request;
    const char *kind = outline_word(patch->outline, actor)->text;
    const char *definition = builtin_as(patch, kind, kind);
    if (definition != NULL) {
        patch_append(patch, TOP_LEVEL, definition);
    }
}

/* What a joint's first shape tells of its size, so that a new part lands on its surface. */
typedef struct {
    Vec3 radii;
    double bone_length; /* 0 unless the shape is a bone, whose far end is then the place */
} JointBulk;

static JointBulk bulk_of(const Outline *outline, int32_t joint) {
    const int32_t shape = role_first(outline, joint, ROLE_SHAPE);
    double size[3] = {0};
    bool is_known = shape != NO_STATEMENT;
    for (size_t i = 0; i < COUNT_OF(size); i++) {
        size[i] = size[i > 0 ? i - 1 : 0];
        is_known &=
            i >= outline_value_count(outline, shape) || outline_number(outline, shape, i, &size[i]);
    }
    if (!is_known) {
        return (JointBulk){shape != NO_STATEMENT ? BODY_RADII_M : (Vec3){0, 0, 0}, 0};
    }
    if (outline_is(outline, shape, "capsule") || outline_is(outline, shape, "cylinder")) {
        const bool is_moved = outline_find(outline, shape, "translate") != NO_STATEMENT;
        return (JointBulk){{size[0] / 2, size[1], size[1]}, is_moved ? 0 : size[0]};
    }
    const double share = outline_is(outline, shape, "box") ? 0.5 : 1;
    return (JointBulk){vec3_scale((Vec3){size[0], size[1], size[2]}, share), 0};
}

/* A `translate` to the bone's end, or else to those shares of the radii ahead and above. */
static const char *onto_surface(TextPatch *patch, JointBulk bulk, double ahead, double above) {
    return bulk.bone_length > 0
               ? patch_format(patch, "translate %g 0 0", bulk.bone_length)
               : patch_format(patch, "translate %g %g 0", tidy(ahead * bulk.radii.x),
                              tidy(above * bulk.radii.y));
}

static const char *limb_text(TextPatch *patch, JointBulk bulk) {
    const char *name = patch_free_name(patch, "limb");
    return patch_format(patch,
                        SELECT_HERE "joint %s {\n"
                                    "  %s\n"
                                    "  rotate_z %d\n"
                                    "  capsule 0.2 0.045 0.035\n"
                                    "  joint %s_middle {\n"
                                    "    translate 0.2 0 0\n"
                                    "    rotate_z -35\n"
                                    "    capsule 0.18 0.035 0.02\n"
                                    "    joint %s_tip { translate 0.18 0 0 }\n"
                                    "  }\n"
                                    "}",
                        name, onto_surface(patch, bulk, -0.85, 0.3), bulk.bone_length > 0 ? 0 : 150,
                        name, name);
}

static const char *head_text(TextPatch *patch, JointBulk bulk) {
    return patch_format(patch,
                        SELECT_HERE
                        "joint %s {\n"
                        "  %s\n"
                        "  sphere 0.13\n"
                        "  repeat eye 2 {\n"
                        "    let side (1 - 2 * eye)\n"
                        "    sphere 0.04 { translate 0.085 0.04 (0.06 * side); color white }\n"
                        "    sphere 0.02 { translate 0.112 0.045 (0.07 * side); color #2b2226 }\n"
                        "  }\n"
                        "}",
                        patch_free_name(patch, "head"), onto_surface(patch, bulk, 1, 0.9));
}

/* Within a `repeat` or a chain, a new joint's name needs each count in it to stay unique. */
static const char *with_counts(TextPatch *patch, int32_t block, const char *text) {
    const Outline *outline = patch->outline;
    const char *counts = "";
    for (int32_t s = block; s >= 0; s = outline->extents[s].parent) {
        const bool is_chain = outline_is(outline, s, "chain");
        if (is_chain || outline_is(outline, s, "repeat")) {
            counts = patch_format(patch, "_$(%s)%s", outline_name(outline, s, is_chain), counts);
        }
    }
    const char *done = "";
    for (const char *joint; (joint = strstr(text, "joint ")) != NULL;) {
        const char *name = joint + strlen("joint ");
        const char *after = name + strcspn(name, " ");
        done = patch_format(patch, "%s%.*s%s", done, (int)(after - text), text, counts);
        text = after;
    }
    return patch_format(patch, "%s%s", done, text);
}

static const char *part_text(TextPatch *patch, const char *part, JointBulk bulk) {
    if (strcmp(part, "limb") == 0) {
        return limb_text(patch, bulk);
    }
    if (strcmp(part, "head") == 0) {
        return head_text(patch, bulk);
    }
    if (strcmp(part, "joint") == 0) {
        return patch_format(patch, SELECT_HERE "joint %s {\n  %s\n}",
                            patch_free_name(patch, "part"), onto_surface(patch, bulk, 0, 1));
    }
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
        if (strcmp(part, SHAPES[i][0]) == 0) {
            return bulk.radii.y > 0 ? patch_format(patch, SELECT_HERE "%s %s { %s }", part,
                                                   SHAPES[i][1], onto_surface(patch, bulk, 0, 1))
                                    : patch_format(patch, SELECT_HERE "%s %s", part, SHAPES[i][1]);
        }
    }
    patch_refuse(patch, "there is no such part");
    return "";
}

/* The first head on a creature's body is also what `look_at` turns. */
static void add_gaze(TextPatch *patch, int32_t joint) {
    const int32_t creature = patch->outline->extents[joint].parent;
    if (outline_is(patch->outline, creature, "creature") &&
        outline_is(patch->outline, joint, "joint") &&
        outline_find(patch->outline, creature, "gaze") == NO_STATEMENT) {
        patch_insert(patch, creature, NO_STATEMENT,
                     patch_format(patch, "gaze %s", patch_free_name(patch, "head")));
    }
}

void gesture_add_part(TextPatch *patch, int32_t statement, const json_t *request) {
    const char *part = request_text(request, "part");
    const int32_t joint = role_joint(patch->outline, statement);
    if (joint == NO_STATEMENT) {
        patch_refuse(patch, "Select a joint to add it to.");
        return;
    }
    const char *text = part_text(patch, part, bulk_of(patch->outline, joint));
    patch_append(patch, joint, with_counts(patch, joint, text));
    if (strcmp(part, "head") == 0) {
        add_gaze(patch, joint);
    }
}

/* Pairs stand evenly from the front of the body to its back; a single one stands in the middle. */
static double hip_x(Vec3 radii, int pair, int pairs) {
    return pairs > 1 ? tidy(HIP_REACH * radii.x * (1 - 2.0 * pair / (pairs - 1))) : 0;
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
    const double drop = tidy(HIP_DROP * radii.y);
    const double length = greater(height - drop, SHORTEST_LEG_M);
    const double bone = tidy(length / 2 / exact_sincos_deg(KNEE_BEND_DEG).cos);
    const double girth = tidy(LEG_GIRTH * length);
    const double shin = tidy(0.65 * girth);
    Buffer text = {0};
    buffer_printf(&text, "repeat i 2 {\n  let side (1 - 2 * i)   # right, then left\n");
    buffer_printf(&text, "  leg foot%s { phase (%s / 2) }\n", mark, pair % 2 ? "(1 - i)" : "i");
    buffer_printf(&text, "  joint hip%s {\n", mark);
    buffer_printf(&text, "    translate %g %g (%g * side)\n", hip_x(radii, pair, pair + 1),
                  0 - drop, tidy(HIP_SPREAD * radii.z));
    buffer_printf(&text, "    rotate_z %g\n    capsule %g %g %g\n", KNEE_BEND_DEG - 90, bone, girth,
                  shin);
    buffer_printf(&text, "    joint knee%s {\n      translate %g 0 0\n", mark, bone);
    buffer_printf(&text, "      rotate_z %g\n", -2 * KNEE_BEND_DEG);
    buffer_printf(&text, "      capsule %g %g %g\n", bone, shin, tidy(0.75 * shin));
    buffer_printf(&text, "      joint foot%s {\n        translate %g 0 0\n", mark, bone);
    buffer_printf(&text, "        rotate_z %g\n", 90 + KNEE_BEND_DEG);
    buffer_printf(&text, "        ellipsoid %g %g %g { translate %g %g 0 }\n", tidy(1.5 * girth),
                  shin, girth, shin, shin);
    buffer_print(&text, "      }\n    }\n  }\n}");
    const char *result = patch_format(patch, "%s", buffer_text(&text));
    buffer_free(&text);
    return result;
}

static double body_height(const Outline *outline, int32_t body, const json_t *request) {
    double height = request_number(request, "height", BODY_HEIGHT_M);
    outline_number(outline, outline_find(outline, body, "translate"), 1, &height);
    return height;
}

static void start_moving(TextPatch *patch, int32_t creature, const char *gait,
                         const json_t *request) {
    const Outline *outline = patch->outline;
    patch_insert(patch, creature, NO_STATEMENT, gait);
    if (!outline_holds(outline, creature, "speed")) {
        const double height = body_height(outline, role_joint(outline, creature), request);
        const double speed = round(10 * SPEED_PER_HEIGHT * greater(height, SHORTEST_LEG_M)) / 10;
        patch_insert(patch, creature, NO_STATEMENT, patch_format(patch, "speed %g", speed));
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
    const Vec3 bulk = bulk_of(outline, body).radii;
    const Vec3 radii = bulk.y > 0 ? bulk : BODY_RADII_M;
    const int pair = make_room_for_pair(patch, body, radii);
    patch_append(patch, body, legs_text(patch, radii, body_height(outline, body, request), pair));
    if (role_gait(outline, creature) == NO_STATEMENT &&
        !outline_holds(outline, creature, "march")) {
        start_moving(patch, creature, "walk", request);
    }
}

void gesture_gait(TextPatch *patch, int32_t statement, const json_t *request) {
    const Outline *outline = patch->outline;
    const char *gait = request_text(request, "gait");
    const int32_t creature = role_creature(outline, statement);
    if (creature == NO_STATEMENT || !outline_holds(outline, creature, "leg")) {
        patch_refuse(patch, "A gait needs legs. Add a pair first.");
        return;
    }
    const int32_t earlier = role_gait(outline, creature);
    if (earlier == NO_STATEMENT && outline_holds(outline, creature, "march")) {
        patch_refuse(patch, "This creature marches on legs that it poses itself. To give it "
                            "another gait, take 'march' out of the text.");
    } else if (earlier == NO_STATEMENT) {
        start_moving(patch, creature, gait, request);
    } else if (!outline_is(outline, earlier, gait)) {
        const StatementExtent *extent = &outline->extents[earlier];
        patch_replace(patch, (TextRange){extent->start, extent->end}, gait);
        if (outline_first(outline, earlier) != NO_STATEMENT) {
            patch->note = "The settings of the earlier gait went with it. Undo brings them back.";
        }
    }
}
