#include "support/mistakes.h"

#include "sim/sim.h"

#include <string.h>

static void load_and_survey(const Buffer *text, Diagnostics *diags) {
    Scene *scene = scene_load_bytes("scene.txt", text->data, text->length, NULL, diags);
    Survey survey;
    if (scene != NULL) {
        survey_run(scene, &survey, diags);
    }
    scene_destroy(scene);
}

static void show(const char *text, const Diagnostics *diags) {
    Buffer messages = {0};
    diag_format(diags, true, false, &messages);
    print_error("%.300s\n", text);
    print_error("got:\n%s\n", buffer_text(&messages));
    buffer_free(&messages);
}

static bool gets_its_message(const Mistake *mistake, Severity severity) {
    const size_t offset = strcspn(mistake->text, "@");
    assert_int_equal(mistake->text[offset], '@');
    Buffer text = {0};
    buffer_append(&text, mistake->text, offset);
    buffer_print(&text, mistake->text + offset + 1);
    Diagnostics diags = {0};
    load_and_survey(&text, &diags);

    Diagnostic *message = &diags.items[0];
    const bool matches = diags.count == 1 && message->severity == severity &&
                         strcmp(buffer_text(&message->file), "scene.txt") == 0 &&
                         message->place.offset == offset &&
                         strstr(buffer_text(&message->cause), mistake->cause) != NULL &&
                         strstr(buffer_text(&message->hint), mistake->hint) != NULL;
    if (!matches) {
        show(mistake->text, &diags);
    }
    diag_free(&diags);
    buffer_free(&text);
    return matches;
}

void assert_messages(const Mistake *mistakes, size_t count, Severity severity) {
    size_t failures = 0;
    for (size_t i = 0; i < count; i++) {
        failures += !gets_its_message(&mistakes[i], severity);
    }
    assert_int_equal(failures, 0);
}

void assert_errors_on_lines(const char *text, const char *lines) {
    Buffer bytes = {0};
    Buffer found = {0};
    Diagnostics diags = {0};
    buffer_print(&bytes, text);
    load_and_survey(&bytes, &diags);
    for (size_t i = 0; i < diags.count; i++) {
        buffer_printf(&found, "%s%zu", i > 0 ? " " : "", diags.items[i].line);
    }
    const bool matches = diags.error_count > 0 && strcmp(buffer_text(&found), lines) == 0;
    if (!matches) {
        show(text, &diags);
    }
    diag_free(&diags);
    buffer_free(&found);
    buffer_free(&bytes);
    assert_true(matches);
}
