#include "editor/source/value_gestures.h"

#include "editor/channel.h"
#include "editor/source/roles.h"

static const char *quoted(TextPatch *patch, const char *string) {
    Buffer text = {0};
    for (; *string != '\0'; string++) {
        buffer_print(&text, strchr("\"\\\n", *string) != NULL ? "\\" : "");
        buffer_append(&text, *string == '\n' ? "n" : string, 1);
    }
    const char *result = patch_format(patch, "\"%s\"", buffer_text(&text));
    buffer_free(&text);
    return result;
}

static const char *spelled(TextPatch *patch, const json_t *value) {
    if (json_is_object(value)) {
        return quoted(patch, request_text(value, "string"));
    }
    return json_is_string(value) ? json_string_value(value)
                                 : patch_number(patch, json_number_value(value));
}

static const char *spelled_statement(TextPatch *patch, const char *word, const json_t *values) {
    const char *text = word;
    for (size_t i = 0; i < json_array_size(values); i++) {
        text = patch_format(patch, "%s %s", text, spelled(patch, json_array_get(values, i)));
    }
    return text;
}

static void set_values(TextPatch *patch, int32_t statement, const json_t *values) {
    for (size_t i = 0; i < json_array_size(values); i++) {
        const json_t *value = json_array_get(values, i);
        if (json_is_number(value)) {
            patch_value_number(patch, statement, i, json_number_value(value));
        } else if (!json_is_null(value)) {
            patch_value(patch, statement, i, spelled(patch, value));
        }
    }
}

static int32_t last_transform(const Outline *outline, int32_t block, bool with_scale) {
    int32_t last = NO_STATEMENT;
    for (int32_t s = outline_first(outline, block); s >= 0; s = outline_next(outline, s)) {
        if (role_is_transform(outline, s) && (with_scale || !outline_is(outline, s, "scale"))) {
            last = s;
        }
    }
    return last;
}

int32_t last_rigid_transform(const Outline *outline, int32_t block) {
    return last_transform(outline, block, false);
}

/* A translation goes first, so that it acts in the parent's frame; preview/handles.c counts on
 * these places. Any other word goes before a joint's or a creature's contents. */
static int32_t place_for(const Outline *outline, int32_t block, const char *word) {
    const Role role = role_of(outline, block);
    if (strcmp(word, "translate") == 0 || role == ROLE_CREATURE) {
        return NO_STATEMENT;
    }
    if (strncmp(word, "rotate_", strlen("rotate_")) == 0) {
        return last_rigid_transform(outline, block);
    }
    return role == ROLE_JOINT ? last_transform(outline, block, true) : outline_last(outline, block);
}

static void set_in_block(TextPatch *patch, int32_t block, const char *word, const json_t *values) {
    const int32_t statement = outline_find_owned(patch->outline, block, word);
    if (statement != NO_STATEMENT) {
        set_values(patch, statement, values);
        return;
    }
    patch_insert(patch, block, place_for(patch->outline, block, word),
                 spelled_statement(patch, word, values));
}

/* A joint that sits at the far end of a bone stays there when the bone's length changes. */
static void keep_joints_at_end(TextPatch *patch, int32_t bone, const json_t *length) {
    const Outline *outline = patch->outline;
    double before = 0;
    if (!json_is_number(length) || !outline_number(outline, bone, 0, &before) || before == 0 ||
        (!outline_is(outline, bone, "capsule") && !outline_is(outline, bone, "cylinder")) ||
        last_transform(outline, bone, true) != NO_STATEMENT) {
        return;
    }
    for (int32_t s = outline_first(outline, outline->extents[bone].parent); s >= 0;
         s = outline_next(outline, s)) {
        const int32_t translate = outline_find(outline, s, "translate");
        double along = 0;
        if (outline_is(outline, s, "joint") && outline_number(outline, translate, 0, &along) &&
            along == before) {
            patch_value_number(patch, translate, 0, json_number_value(length));
        }
    }
}

void gesture_set(TextPatch *patch, int32_t statement, const json_t *request) {
    const Outline *outline = patch->outline;
    const char *word = request_text(request, "word");
    const json_t *values = json_object_get(request, "values");
    if (*word == '\0') {
        set_values(patch, statement, values);
        keep_joints_at_end(patch, statement, json_array_get(values, 0));
    } else if (outline_find(outline, statement, "path") != NO_STATEMENT &&
               (strcmp(word, "at") == 0 || strcmp(word, "heading") == 0)) {
        patch_refuse(patch, "Its path places this actor. Change the path's points in the text.");
    } else {
        set_in_block(patch, statement, word, values);
    }
}

static bool defines_joint(Outline *outline, int32_t statement, const char *name) {
    for (int32_t s = statement; s < outline_end(outline, statement); s++) {
        if (outline_is(outline, s, "joint") &&
            strcmp(outline_value_text(outline, s, 0), name) == 0) {
            return true;
        }
    }
    return false;
}

/* Whether one statement would be a mistake without another, which stands in the same creature. */
static bool depends_on(Outline *outline, int32_t statement, int32_t removed) {
    if (role_of(outline, removed) == ROLE_CREATURE) {
        return role_of(outline, statement) == ROLE_ACTOR &&
               role_creature(outline, statement) == removed;
    }
    const Word *word = word_find(vocabulary_of_all(), outline_word(outline, statement));
    return word != NULL && strncmp(word->values, "JOINT", strlen("JOINT")) == 0 &&
           outline_enclosing(outline, statement, "creature") ==
               outline_enclosing(outline, removed, "creature") &&
           defines_joint(outline, removed, outline_value_text(outline, statement, 0));
}

static bool follows_removed(Outline *outline, int32_t follow, int32_t actor) {
    const char *name = outline_name(outline, actor, 0);
    return role_of(outline, actor) == ROLE_ACTOR &&
           strcmp(outline_name(outline, follow, 0),
                  *name != '\0' ? name : outline_word(outline, actor)->text) == 0;
}

static void remove_with_camera(TextPatch *patch, int32_t statement) {
    Outline *outline = patch->outline;
    const int32_t camera = outline_find(outline, TOP_LEVEL, "camera");
    const int32_t follow = outline_find(outline, camera, "follow");
    if (follow != NO_STATEMENT && follows_removed(outline, follow, statement)) {
        patch_remove(patch, outline_end(outline, camera) == camera + 2 ? camera : follow);
    }
    patch_remove(patch, statement);
}

/* A `repeat` that makes only one part, such as a pair of legs, goes with that part. */
static int32_t with_its_repeat(const Outline *outline, int32_t statement) {
    const int32_t block = outline->extents[statement].parent;
    if (!outline_is(outline, block, "repeat") || role_of(outline, statement) == ROLE_OTHER) {
        return statement;
    }
    for (int32_t s = outline_first(outline, block); s >= 0; s = outline_next(outline, s)) {
        if (s != statement && !outline_is(outline, s, "let") && !outline_is(outline, s, "leg")) {
            return statement;
        }
    }
    return block;
}

void gesture_remove(TextPatch *patch, int32_t statement, const json_t *request) {
    (void)request;
    Outline *outline = patch->outline;
    const int32_t removed = with_its_repeat(outline, statement);
    const int32_t creature = outline_enclosing(outline, removed, "creature");
    size_t legs_left = 0;
    bool removes_leg = false;
    remove_with_camera(patch, removed);
    for (int32_t s = 0; s < outline->count; s++) {
        const bool is_within = s >= removed && s < outline_end(outline, removed);
        const bool goes = is_within || depends_on(outline, s, removed);
        if (goes && !is_within) {
            remove_with_camera(patch, s);
        }
        if (outline_is(outline, s, "leg") &&
            outline_enclosing(outline, s, "creature") == creature) {
            removes_leg |= goes;
            legs_left += !goes;
        }
    }
    if (removes_leg && legs_left == 0 && creature != NO_STATEMENT && creature != removed &&
        role_gait(outline, creature) != NO_STATEMENT) {
        patch_remove(patch, role_gait(outline, creature));
    }
}

void gesture_camera(TextPatch *patch, int32_t unused, const json_t *request) {
    (void)unused;
    static const char *const words[] = {"follow", "position", "target", "ortho"};
    const Outline *outline = patch->outline;
    const int32_t camera = role_camera_at(outline, request_number(request, "time", 0));
    const int32_t classic = outline_find(outline, camera, "classic");
    if (classic != NO_STATEMENT) {
        const StatementExtent *extent = &outline->extents[classic];
        patch_replace(patch, (TextRange){extent->start, extent->word_end}, "focal");
    }
    const char *fresh = "";
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        const json_t *values = json_object_get(request, words[i]);
        if (values != NULL && camera != NO_STATEMENT) {
            set_in_block(patch, camera, words[i], values);
        } else if (values != NULL) {
            fresh = patch_format(patch, "%s%s%s", fresh, *fresh != '\0' ? "; " : "",
                                 spelled_statement(patch, words[i], values));
        }
    }
    if (camera == NO_STATEMENT) {
        patch_append(patch, TOP_LEVEL, patch_format(patch, "camera { %s }", fresh));
    }
}
