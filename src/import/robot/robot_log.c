#include "import/robot/robot_log.h"

#include "import/table/row_times.h"

#include <math.h>
#include <string.h>
#include <strings.h>

/* Past any real log, and small enough that no product of lengths overflows. */
static const double LARGEST_VALUE = 1e9;

/* How far from 1 the length of a quaternion may be, after rounding to a few decimals. */
static const double QUATERNION_TOLERANCE = 0.1;

/* Of the cosine of the body's tilt: the lead that settles the order of a quaternion. */
static const double UPRIGHT_LEAD = 0.25;

/* In radians past a limit. Noise and soft limits stay well inside it. */
static const double FAR_OUTSIDE = 1.5;

/* Of an interval. A time this near to a row's is that row, whatever rounding did to it. */
static const double ROW_SLACK = 1e-9;

typedef struct {
    const Robot *robot;
    const NumberTable *table;
    const LogOptions *options;
    LogColumns columns;
    Arena *arena;
    Diagnostics *diags;
} LogReader;

static bool check_column(const LogReader *reader, ptrdiff_t column) {
    const NumberTable *table = reader->table;
    if (!number_table_require(table, (size_t)column, reader->diags)) {
        return false;
    }
    for (size_t row = 0; row < table->row_count; row++) {
        if (fabs(number_table_at(table, row, (size_t)column)) > LARGEST_VALUE) {
            return diag_error(reader->diags, number_table_place(table, row, (size_t)column),
                              "row %zu of %s has a value past the limit of 1e9", row + 1,
                              table->source.name);
        }
    }
    return true;
}

static bool has_unit(const TableColumn *column, const char *unit) {
    const char *ending = strrchr(column->name, '_');
    return strncasecmp(column->unit, unit, strlen(unit)) == 0 ||
           (ending != NULL && strcasecmp(ending + 1, unit) == 0);
}

static double metres_in_unit(const TableColumn *column) {
    return has_unit(column, "mm") ? 0.001 : has_unit(column, "cm") ? 0.01 : 1;
}

static bool is_in_degrees(const LogReader *reader, const TableColumn *column) {
    return has_unit(column, "deg") || has_unit(column, "°") ||
           (reader->options->is_in_degrees && !has_unit(column, "rad"));
}

/* A joint with no limits may be logged within one turn, and must then blend the short way. */
static void unwrap(double *values, size_t stride, size_t count) {
    const double turn = radians(360);
    for (size_t row = 0; row < count; row++) {
        if (fabs(values[row * stride]) > turn) {
            return;
        }
    }
    for (size_t row = 1; row < count; row++) {
        values[row * stride] -=
            turn * round((values[row * stride] - values[(row - 1) * stride]) / turn);
    }
}

/* True if it warned. */
static bool warn_if_far_outside(const LogReader *reader, size_t driver, const double *values) {
    const RobotJoint *joint = &reader->robot->joints[reader->robot->drivers[driver]];
    const bool slides = joint->kind == ROBOT_PRISMATIC;
    const double margin = slides ? joint->upper - joint->lower : FAR_OUTSIDE;
    for (size_t row = 0; row < reader->table->row_count; row++) {
        const double value = values[row * reader->robot->driver_count];
        if (value < joint->lower - margin || value > joint->upper + margin) {
            diag_warning(
                reader->diags,
                number_table_place(reader->table, row, (size_t)reader->columns.drivers[driver]),
                "%.4g is far outside the limits of '%s', %.4g to %.4g %s", value, joint->name,
                joint->lower, joint->upper, slides ? "metres" : "radians");
            diag_hint(reader->diags, slides
                                         ? "is the log in metres?"
                                         : "is the log in degrees? Then say 'degrees' (--degrees)");
            return true;
        }
    }
    return false;
}

static bool read_joints(const LogReader *reader, RobotLog *log) {
    const NumberTable *table = reader->table;
    const size_t stride = log->driver_count;
    double *values = arena_alloc(reader->arena, log->row_count * stride + 1, sizeof *values);
    bool *is_logged = arena_alloc(reader->arena, stride + 1, sizeof *is_logged);
    if (values == NULL || is_logged == NULL) {
        return diag_out_of_memory(reader->diags);
    }
    bool has_warned = false;
    for (size_t driver = 0; driver < stride; driver++) {
        const RobotJoint *joint = &reader->robot->joints[reader->robot->drivers[driver]];
        const ptrdiff_t column = reader->columns.drivers[driver];
        if (column < 0) {
            continue;
        }
        if (!check_column(reader, column)) {
            return false;
        }
        const TableColumn *named = &table->columns[column];
        const double unit = joint->kind == ROBOT_PRISMATIC ? metres_in_unit(named)
                            : is_in_degrees(reader, named) ? radians(1)
                                                           : 1;
        for (size_t row = 0; row < log->row_count; row++) {
            values[row * stride + driver] = unit * number_table_at(table, row, (size_t)column);
        }
        if (joint->kind == ROBOT_REVOLUTE && isinf(joint->lower) && isinf(joint->upper)) {
            unwrap(values + driver, stride, log->row_count);
        }
        has_warned = has_warned || warn_if_far_outside(reader, driver, values + driver);
        is_logged[driver] = true;
    }
    log->values = values;
    log->is_logged = is_logged;
    return true;
}

static double root_part(const LogReader *reader, size_t row, size_t part) {
    const size_t column = (size_t)reader->columns.root[part];
    return number_table_at(reader->table, row, column);
}

static Quat root_quaternion(const LogReader *reader, size_t row, QuaternionOrder order) {
    double parts[4];
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        parts[i] =
            root_part(reader, row, ROOT_PLACE_COLUMNS + (i + (order == QUATERNION_WXYZ)) % 4);
    }
    return (Quat){parts[0], parts[1], parts[2], parts[3]};
}

/* The mean cosine of the angle between the root's z and the world's. */
static double uprightness(const LogReader *reader, QuaternionOrder order) {
    double sum = 0;
    for (size_t row = 0; row < reader->table->row_count; row++) {
        const Quat q = root_quaternion(reader, row, order);
        sum += 1 - 2 * (q.x * q.x + q.y * q.y);
    }
    return sum / (double)reader->table->row_count;
}

static bool choose_order(const LogReader *reader, QuaternionOrder *order) {
    *order = reader->columns.quaternion_is_named ? QUATERNION_XYZW : reader->options->quaternion;
    if (*order != QUATERNION_DETECT) {
        return true;
    }
    const double as_xyzw = uprightness(reader, QUATERNION_XYZW);
    const double as_wxyz = uprightness(reader, QUATERNION_WXYZ);
    *order = as_xyzw > as_wxyz ? QUATERNION_XYZW : QUATERNION_WXYZ;
    if (fabs(as_xyzw - as_wxyz) >= UPRIGHT_LEAD && greater(as_xyzw, as_wxyz) >= UPRIGHT_LEAD) {
        return true;
    }
    diag_error(reader->diags, reader->table->header_place,
               "the root's quaternion in %s may be xyzw or wxyz: %s", reader->table->source.name,
               greater(as_xyzw, as_wxyz) >= UPRIGHT_LEAD ? "both keep the robot upright"
                                                         : "neither keeps the robot upright");
    diag_hint(reader->diags, "say 'quaternion xyzw', as ROS, PyBullet and Pinocchio write it, or "
                             "'quaternion wxyz', as MuJoCo does (--quaternion)");
    return false;
}

static bool check_quaternions(const LogReader *reader) {
    for (size_t row = 0; row < reader->table->row_count; row++) {
        const Quat q = root_quaternion(reader, row, QUATERNION_XYZW);
        const double length = sqrt(quat_dot(q, q));
        if (fabs(length - 1) > QUATERNION_TOLERANCE) {
            diag_error(reader->diags,
                       number_table_place(reader->table, row,
                                          (size_t)reader->columns.root[ROOT_PLACE_COLUMNS]),
                       "the root's quaternion in row %zu of %s has the length %.3g, not 1", row + 1,
                       reader->table->source.name, length);
            diag_hint(reader->diags, "if these columns hold something else, name them with "
                                     "'columns' (--motion-columns)");
            return false;
        }
    }
    return true;
}

static bool read_rotations(const LogReader *reader, RobotLog *log) {
    QuaternionOrder order;
    if (!check_quaternions(reader) || !choose_order(reader, &order)) {
        return false;
    }
    Quat *rotations = arena_alloc(reader->arena, log->row_count, sizeof *rotations);
    for (size_t row = 0; rotations != NULL && row < log->row_count; row++) {
        const Quat q = root_quaternion(reader, row, order);
        const double length = sqrt(quat_dot(q, q));
        rotations[row] = (Quat){q.x / length, q.y / length, q.z / length, q.w / length};
    }
    log->root_rotations = rotations;
    return rotations != NULL || diag_out_of_memory(reader->diags);
}

/* A wheeled base often logs its yaw alone. */
static bool read_root_angles(const LogReader *reader, RobotLog *log) {
    const ptrdiff_t *columns = reader->columns.root_angles;
    double units[ROOT_ANGLE_COLUMNS] = {0};
    for (size_t part = 0; part < ROOT_ANGLE_COLUMNS; part++) {
        if (columns[part] < 0) {
            continue;
        }
        if (!check_column(reader, columns[part])) {
            return false;
        }
        units[part] =
            is_in_degrees(reader, &reader->table->columns[columns[part]]) ? radians(1) : 1;
    }
    Quat *rotations = arena_alloc(reader->arena, log->row_count, sizeof *rotations);
    for (size_t row = 0; rotations != NULL && row < log->row_count; row++) {
        double angles[ROOT_ANGLE_COLUMNS] = {0};
        for (size_t part = 0; part < ROOT_ANGLE_COLUMNS; part++) {
            if (columns[part] >= 0) {
                angles[part] =
                    units[part] * number_table_at(reader->table, row, (size_t)columns[part]);
            }
        }
        const Affine turn = robot_rpy_rotation((Vec3){angles[0], angles[1], angles[2]});
        rotations[row] = quat_from_frame(&turn);
    }
    log->root_rotations = rotations;
    return rotations != NULL || diag_out_of_memory(reader->diags);
}

static bool read_places(const LogReader *reader, RobotLog *log) {
    double units[ROOT_PLACE_COLUMNS];
    for (size_t part = 0; part < ROOT_PLACE_COLUMNS; part++) {
        units[part] = metres_in_unit(&reader->table->columns[reader->columns.root[part]]);
    }
    Vec3 *places = arena_alloc(reader->arena, log->row_count, sizeof *places);
    for (size_t row = 0; places != NULL && row < log->row_count; row++) {
        places[row] =
            (Vec3){units[0] * root_part(reader, row, 0), units[1] * root_part(reader, row, 1),
                   units[2] * root_part(reader, row, 2)};
    }
    log->root_places = places;
    return places != NULL || diag_out_of_memory(reader->diags);
}

static bool read_root(const LogReader *reader, RobotLog *log) {
    const ptrdiff_t *columns = reader->columns.root;
    for (size_t part = 0; part < ROOT_COLUMNS; part++) {
        if (columns[part] >= 0 && !check_column(reader, columns[part])) {
            return false;
        }
    }
    const ptrdiff_t *angles = reader->columns.root_angles;
    const bool has_angles = angles[0] >= 0 || angles[1] >= 0 || angles[2] >= 0;
    return (columns[0] < 0 || read_places(reader, log)) &&
           (!has_angles || read_root_angles(reader, log)) &&
           (columns[ROOT_PLACE_COLUMNS] < 0 || read_rotations(reader, log));
}

const RobotLog *robot_log_read(const Robot *robot, const NumberTable *table,
                               const LogOptions *options, Arena *arena, Diagnostics *diags) {
    RobotLog *log = arena_alloc(arena, 1, sizeof *log);
    double *times_s = arena_alloc(arena, table->row_count, sizeof *times_s);
    ptrdiff_t *drivers = arena_alloc(arena, robot->driver_count + 1, sizeof *drivers);
    if (log == NULL || times_s == NULL || drivers == NULL) {
        diag_out_of_memory(diags);
        return NULL;
    }
    *log = (RobotLog){
        .row_count = table->row_count, .driver_count = robot->driver_count, .times_s = times_s};
    LogReader reader = {robot, table, options, {.drivers = drivers}, arena, diags};
    if (!log_columns_find(robot, table, options->columns, options->column_count, &reader.columns,
                          diags) ||
        !read_root(&reader, log) || !read_joints(&reader, log) ||
        !row_times_read(table, reader.columns.time, options->rows_per_second, times_s, diags)) {
        return NULL;
    }
    const size_t last = log->row_count - 1;
    log->duration_s = last > 0 ? times_s[last] + times_s[last] / (double)last : 0;
    return log;
}

/* A loop cuts back to its start, since a robot that travels would slide there. */
LogMoment robot_log_moment(const RobotLog *log, double time_s, bool loops) {
    const double slack_s = ROW_SLACK * log->duration_s / (double)log->row_count;
    time_s = greater(0, time_s);
    if (loops && log->duration_s > 0) {
        time_s -= log->duration_s * floor((time_s + slack_s) / log->duration_s);
    }
    size_t row = 0;
    for (size_t after = log->row_count; after - row > 1;) {
        const size_t middle = row + (after - row) / 2;
        *(log->times_s[middle] <= time_s + slack_s ? &row : &after) = middle;
    }
    if (row + 1 == log->row_count) {
        return (LogMoment){row, row, 0};
    }
    const double *times_s = log->times_s + row;
    return (LogMoment){row, row + 1,
                       clamp((time_s - times_s[0]) / (times_s[1] - times_s[0]), 0, 1)};
}

double robot_log_value(const RobotLog *log, LogMoment moment, size_t driver) {
    return mix(log->values[moment.row * log->driver_count + driver],
               log->values[moment.next * log->driver_count + driver], moment.share);
}

Affine robot_log_root(const RobotLog *log, LogMoment moment) {
    const Vec3 *places = log->root_places;
    const Quat *rotations = log->root_rotations;
    const Vec3 place = places != NULL
                           ? vec3_mix(places[moment.row], places[moment.next], moment.share)
                           : (Vec3){0};
    return rotations != NULL
               ? quat_to_frame(
                     quat_slerp(rotations[moment.row], rotations[moment.next], moment.share), place)
               : affine_translation(place);
}
