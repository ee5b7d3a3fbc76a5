/* Any bytes as a URDF. A robot that is read must be a sound tree. No mesh is opened. */
#include "import/robot/urdf.h"
#include "lang/decode.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

static bool is_sound(const Robot *robot) {
    for (size_t i = 1; i < robot->link_count; i++) {
        const RobotLink *link = &robot->links[i];
        if ((size_t)link->parent >= i || (size_t)robot->joints[link->joint].link != i ||
            robot->joints[link->joint].driver >= (int32_t)robot->driver_count) {
            return false;
        }
    }
    return robot->joint_count + 1 == robot->link_count;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Diagnostics diags = {0};
    Buffer text = {0};
    Arena arena = {0};
    buffer_append(&text, bytes, length);
    if (decode_text(&text, "input.urdf", NOWHERE, &diags)) {
        const Source source = {"input.urdf", text.data, text.length};
        const Robot *robot = urdf_parse(&source, &arena, &diags);
        if (robot != NULL ? !is_sound(robot) : diags.error_count == 0) {
            abort();
        }
    }
    arena_free(&arena);
    buffer_free(&text);
    diag_free(&diags);
    return 0;
}
