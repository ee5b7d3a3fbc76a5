#include "editor/source/creature_gestures.h"

#include "editor/channel.h"
#include "editor/source/joint_bulk.h"
#include "editor/source/roles.h"

static const double ACTOR_SPACING_M = 1.5;

/* An automatic camera would fill the picture with a bare body, and leave no room for its legs. */
static const char BUILDING_VIEW[] = "; position 1.5 1.1 2.7; target 0 0.5 0";

static const char *const SHAPES[][2] = {
    {"sphere", "0.1"},        {"ellipsoid", "0.14 0.09 0.09"}, {"box", "0.16 0.16 0.16"},
    {"capsule", "0.25 0.05"}, {"cylinder", "0.2 0.06"},
};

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
    } else {
        patch->note = "The scene keeps its own camera. If that misses the new creature, select its "
                      "body and press F.";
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

/* A `translate` to the bone's end, or else to those shares of the radii ahead and above. */
static const char *onto_surface(TextPatch *patch, JointBulk bulk, double ahead, double above) {
    return bulk.bone_length > 0
               ? patch_format(patch, "translate %g 0 0", bulk.bone_length)
               : patch_format(patch, "translate %g %g 0", tidy_length(ahead * bulk.radii.x),
                              tidy_length(above * bulk.radii.y));
}

static const char *limb_text(TextPatch *patch, JointBulk bulk) {
    const char *name = patch_free_name(patch, "limb");
    return patch_format(patch,
                        SELECT_HERE "joint %s {\n"
                                    "  %s\n"
                                    "%s"
                                    "  capsule 0.2 0.045 0.035\n"
                                    "  joint %s_middle {\n"
                                    "    translate 0.2 0 0\n"
                                    "    rotate_z -35\n"
                                    "    capsule 0.18 0.035 0.02\n"
                                    "    joint %s_tip { translate 0.18 0 0 }\n"
                                    "  }\n"
                                    "}",
                        name, onto_surface(patch, bulk, -0.85, 0.3),
                        bulk.bone_length > 0 ? "" : "  rotate_z 150\n", name, name);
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
    const char *text = part_text(patch, part, joint_bulk(patch->outline, joint));
    patch_append(patch, joint, with_counts(patch, joint, text));
    if (strcmp(part, "head") == 0) {
        add_gaze(patch, joint);
    }
}
