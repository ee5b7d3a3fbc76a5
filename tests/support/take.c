#include "support/take.h"

#include "support/scene_text.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static void fail_with(const Diagnostics *diags) {
    Buffer text = {0};
    diag_format(diags, true, false, &text);
    fail_msg("%s", buffer_text(&text));
}

Take *take_open(const char *format, ...) {
    Buffer text = {0};
    va_list values;
    va_start(values, format);
    buffer_vprintf(&text, format, values);
    va_end(values);
    Take *take = test_calloc(1, sizeof *take);
    take->scene = scene_from_text(buffer_text(&text));
    buffer_free(&text);

    Diagnostics diags = {0};
    if (!survey_run(take->scene, &take->survey, &diags)) {
        fail_with(&diags);
    }
    diag_format(&diags, true, false, &take->warnings);
    take->sim = sim_create(take->scene, &take->survey, &diags);
    take->pose = pose_create(take->scene);
    assert_non_null(take->sim);
    assert_non_null(take->pose);
    diag_free(&diags);
    take_seek(take, 0);
    return take;
}

void take_close(Take *take) {
    pose_destroy(take->pose);
    sim_destroy(take->sim);
    scene_destroy(take->scene);
    buffer_free(&take->warnings);
    test_free(take);
}

void take_seek(Take *take, double time_s) {
    Diagnostics diags = {0};
    if (!sim_pose(take->sim, time_s, take->pose, &diags)) {
        fail_with(&diags);
    }
}

int32_t take_joint(const Take *take, const char *name) {
    for (size_t i = 0; i < take->scene->joints.count; i++) {
        const Joint *joint = &take->scene->joints.items[i];
        const char *actor = take->scene->actors.items[joint->actor].name;
        const size_t length = strlen(actor);
        if (strncmp(name, actor, length) == 0 && name[length] == '.' &&
            strcmp(name + length + 1, joint->name) == 0) {
            return (int32_t)i;
        }
    }
    fail_msg("no joint %s", name);
    return 0;
}

Vec3 take_at(const Take *take, const char *name) {
    return take->pose->joints[take_joint(take, name)].origin;
}
