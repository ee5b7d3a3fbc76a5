#include "editor/source/gestures.h"

#include "editor/channel.h"
#include "editor/source/creature_gestures.h"
#include "editor/source/curve_gestures.h"
#include "editor/source/leg_gestures.h"
#include "editor/source/pointer_gestures.h"
#include "editor/source/value_gestures.h"

static const struct {
    const char *name;
    bool needs_statement;
    void (*make)(TextPatch *patch, int32_t statement, const json_t *request);
} GESTURES[] = {
    {"set", true, gesture_set},
    {"remove", true, gesture_remove},
    {"camera", false, gesture_camera},
    {"new_creature", false, gesture_new_creature},
    {"copy_builtin", true, gesture_copy_builtin},
    {"add_part", true, gesture_add_part},
    {"add_legs", true, gesture_add_legs},
    {"gait", true, gesture_gait},
    {"new_curve", false, gesture_new_curve},
    {"rotation_curve", true, gesture_rotation_curve},
    {"add_key", true, gesture_add_key},
    {"draw_curve", true, gesture_draw_curve},
    {"blend", true, gesture_blend},
    {"loop", true, gesture_loop},
    {"record_pointer", false, gesture_record_pointer},
    {"follow_pointer", true, gesture_follow_pointer},
    {"reach_pointer", false, gesture_reach_pointer},
};

json_t *gesture_answer(Outline *outline, const json_t *request) {
    if (!outline->is_sound) {
        return reply_refusal("The text has a mistake. Mend it, or undo, and try again.");
    }
    const int32_t statement = outline_starting_at(outline, request_number(request, "at", -1));
    for (size_t i = 0; i < COUNT_OF(GESTURES); i++) {
        if (strcmp(GESTURES[i].name, request_text(request, "gesture")) != 0) {
            continue;
        }
        if (GESTURES[i].needs_statement && statement == NO_STATEMENT) {
            return reply_refusal("That part is no longer in the text. Select it again.");
        }
        TextPatch patch = {.outline = outline};
        GESTURES[i].make(&patch, statement, request);
        return patch_finish(&patch);
    }
    return reply_refusal("there is no such gesture");
}
