/* Which column of a log holds the time, the root and each joint: by its header, by the user's list,
 * or by their count. */
#ifndef KINRENDER_IMPORT_ROBOT_LOG_COLUMNS_H
#define KINRENDER_IMPORT_ROBOT_LOG_COLUMNS_H

#include "import/robot/robot.h"
#include "import/table/number_table.h"

enum {
    ROOT_PLACE_COLUMNS = 3,
    ROOT_COLUMNS = 7,
    ROOT_ANGLE_COLUMNS = 3
};

/* Each is -1 where there is none. */
typedef struct {
    ptrdiff_t time;
    ptrdiff_t root[ROOT_COLUMNS];              /* x, y, z and the quaternion */
    ptrdiff_t root_angles[ROOT_ANGLE_COLUMNS]; /* roll, pitch and yaw, in place of a quaternion */
    bool quaternion_is_named; /* so that its columns are known to be x, y, z and w */
    ptrdiff_t *drivers;       /* the caller's, one for each of the robot's */
} LogColumns;

/* A word of the user's list: `time`, `root`, `joints`, `_` or a joint's name. */
typedef struct {
    const char *text;
    Place place;
} ColumnWord;

bool log_columns_find(const Robot *robot, const NumberTable *table, const ColumnWord *words,
                      size_t word_count, LogColumns *columns, Diagnostics *diags);

#endif
