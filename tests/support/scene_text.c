#include "support/scene_text.h"

#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

static Scene *load(const char *text, const Overrides *overrides, Buffer *messages) {
    Diagnostics diags = {0};
    Scene *scene = scene_load_bytes("scene.txt", text, strlen(text), overrides, &diags);
    diag_format(&diags, true, false, messages);
    diag_free(&diags);
    return scene;
}

Scene *scene_from_text_with(const char *text, const Overrides *overrides) {
    Buffer messages = {0};
    Scene *scene = load(text, overrides, &messages);
    if (scene == NULL) {
        print_error("%s", buffer_text(&messages));
    }
    buffer_free(&messages);
    assert_non_null(scene);
    return scene;
}

Scene *scene_from_text(const char *text) {
    return scene_from_text_with(text, NULL);
}

void assert_refused_with(const char *text, const Overrides *overrides, const char *fragment) {
    Buffer messages = {0};
    Scene *scene = load(text, overrides, &messages);
    const bool is_refused = scene == NULL && strstr(buffer_text(&messages), fragment) != NULL;
    if (!is_refused) {
        print_error("%.200s\nwas not refused with \"%s\":\n%s", text, fragment,
                    buffer_text(&messages));
    }
    scene_destroy(scene);
    buffer_free(&messages);
    assert_true(is_refused);
}

void assert_refused(const char *text, const char *fragment) {
    assert_refused_with(text, NULL, fragment);
}

int32_t scene_joint(const Scene *scene, const char *actor, const char *joint) {
    const int32_t owner = scene_find_actor(scene, actor);
    for (size_t i = 0; i < scene->joints.count; i++) {
        const Joint *candidate = &scene->joints.items[i];
        if (candidate->actor == owner && strcmp(candidate->name, joint) == 0) {
            return (int32_t)i;
        }
    }
    fail_msg("there is no joint %s.%s", actor, joint);
    return NONE;
}
