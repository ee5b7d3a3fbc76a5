/* Any bytes as a text table or a .npy, and then as the log of a robot with two joints. */
#include "import/robot/robot_log.h"
#include "import/robot/urdf.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

static const char ARM[] =
    "<robot><link name='a'/><link name='b'/><link name='c'/>"
    "<joint name='hip' type='continuous'><parent link='a'/><child link='b'/></joint>"
    "<joint name='knee' type='revolute'><parent link='b'/><child link='c'/>"
    "<limit lower='-1' upper='1'/></joint></robot>";

static bool plays_finitely(const RobotLog *log) {
    const LogMoment moment = robot_log_moment(log, 0.7, true);
    const Affine root = robot_log_root(log, moment);
    return isfinite(robot_log_value(log, moment, 0) + robot_log_value(log, moment, 1)) &&
           vec3_is_finite(affine_point(&root, (Vec3){1, 1, 1}));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Diagnostics diags = {0};
    Buffer file = {0};
    Arena arena = {0};
    NumberTable table;
    const Source source = {"arm.urdf", ARM, strlen(ARM)};
    buffer_append(&file, bytes, length);
    const RobotLog *log = number_table_parse(&table, "input", &file, NOWHERE, &diags)
                              ? robot_log_read(urdf_parse(&source, &arena, &diags), &table,
                                               &(LogOptions){0}, &arena, &diags)
                              : NULL;
    if (log != NULL ? !plays_finitely(log) : diags.error_count == 0) {
        abort();
    }
    number_table_free(&table);
    arena_free(&arena);
    diag_free(&diags);
    return 0;
}
