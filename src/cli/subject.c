#include "cli/subject.h"

#include "lang/spelling.h"

enum {
    MOST_NAMES_LISTED = 8
};

bool subject_hint_at_actors(const Scene *scene, Diagnostics *diags) {
    Buffer names = {0};
    for (size_t i = 0; i < scene->actors.count && i <= MOST_NAMES_LISTED; i++) {
        buffer_printf(&names, "%s%s", i > 0 ? ", " : "",
                      i < MOST_NAMES_LISTED ? scene->actors.items[i].name : "...");
    }
    if (scene->actors.count > 0) {
        diag_hint(diags, "--actor takes one of: %s", buffer_text(&names));
    }
    buffer_free(&names);
    return false;
}

bool subject_named(Invocation *call, const Scene *scene, int32_t *actor) {
    const char *name = call->options->values[OPTION_ACTOR];
    *actor = name != NULL ? scene_find_actor(scene, name) : NONE;
    if (name == NULL || *actor != NONE) {
        return true;
    }
    Spelling spelling = {.typed = name};
    for (size_t i = 0; i < scene->actors.count; i++) {
        spelling_offer(&spelling, scene->actors.items[i].name);
    }
    diag_error(&call->diags, NOWHERE, "the scene has no actor '%s'", name);
    return !spelling_hint(&spelling, &call->diags) && subject_hint_at_actors(scene, &call->diags);
}

static bool is_even(const Selection *selection) {
    int64_t frame = selection_next(selection, -1);
    const int64_t gap = selection_next(selection, frame) - frame;
    for (int64_t next = frame + gap; next >= 0; next = selection_next(selection, frame)) {
        if (next - frame != gap) {
            return false;
        }
        frame = next;
    }
    return true;
}

bool subject_check_frames(Invocation *call, const Job *job, bool has_one_rate) {
    if (job->selection.count == 0) {
        return diag_error(&call->diags, NOWHERE, "this shard has no frames");
    }
    if (has_one_rate && !is_even(&job->selection)) {
        diag_warning(&call->diags, NOWHERE,
                     "the selected frames lie at uneven gaps, but will play at one rate");
    }
    return true;
}
