/* A robot's motion, from a table of its joints' values and its root's place. All is in the URDF's
 * frame, in radians and metres. */
#ifndef KINRENDER_IMPORT_ROBOT_ROBOT_LOG_H
#define KINRENDER_IMPORT_ROBOT_ROBOT_LOG_H

#include "base/quat.h"
#include "import/robot/log_columns.h"

typedef enum {
    QUATERNION_DETECT,
    QUATERNION_XYZW,
    QUATERNION_WXYZ
} QuaternionOrder;

typedef struct {
    double rows_per_second; /* 0 for the log's own times */
    QuaternionOrder quaternion;
    bool is_in_degrees;
    const ColumnWord *columns; /* names the leading columns, in place of any header */
    size_t column_count;
} LogOptions;

typedef struct RobotLog {
    size_t row_count, driver_count;
    const double *times_s;      /* from 0, never decreasing */
    double duration_s;          /* the last row holds for one mean interval; 0 for a single row */
    const double *values;       /* a row of the robot's drivers for each time */
    const bool *is_logged;      /* for each driver; the others are 0 */
    const Vec3 *root_places;    /* or NULL */
    const Quat *root_rotations; /* or NULL */
} RobotLog;

/* The log lives in the arena, and keeps no pointer to the table. NULL after an error. */
const RobotLog *robot_log_read(const Robot *robot, const NumberTable *table,
                               const LogOptions *options, Arena *arena, Diagnostics *diags);

/* A time as two rows and the share of the way between them. Past its end a log holds or loops. */
typedef struct {
    size_t row, next;
    double share;
} LogMoment;

LogMoment robot_log_moment(const RobotLog *log, double time_s, bool loops);
double robot_log_value(const RobotLog *log, LogMoment moment, size_t driver);
Affine robot_log_root(const RobotLog *log, LogMoment moment);

#endif
