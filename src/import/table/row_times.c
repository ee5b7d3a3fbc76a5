#include "import/table/row_times.h"

#include <math.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const char *name;
    double per_second;
} TimeUnit;

static const char *const TIME_NAMES[] = {"time",     "t",       "timestamp", "time_s", "t_s",
                                         "time_sec", "seconds", "sec",       "secs",   "stamp"};

/* Only for the first column, as in sim_time. Further on, such a name is as likely a solver's time.
 */
static const char *const TIME_ENDINGS[] = {"time", "time_s", "stamp"};

/* ROS splits a stamp into whole seconds and these. */
static const char *const NANOSECOND_NAMES[] = {"nanosec", "nsec", "nsecs"};

static const TimeUnit NAMES_WITH_UNITS[] = {
    {"time_ms", 1e3},      {"t_ms", 1e3},         {"timestamp_ms", 1e3},
    {"time_us", 1e6},      {"timestamp_us", 1e6}, {"time_ns", 1e9},
    {"timestamp_ns", 1e9}, {"millis", 1e3},       {"micros", 1e6}};

static const TimeUnit TIME_UNITS[] = {{"s", 1},    {"sec", 1},    {"seconds", 1},
                                      {"ms", 1e3}, {"us", 1e6},   {"µs", 1e6},
                                      {"ns", 1e9}, {"msec", 1e3}, {"milliseconds", 1e3}};

/* A Unix time from 1973 to 5138, in seconds, lies between these. So its size tells its unit. */
static const double EARLIEST_UNIX_TIME = 1e8;
static const double LATEST_UNIX_TIME = 1e11;

/* Rows this many seconds apart are likelier counted in a smaller unit. */
static const double DOUBTFUL_INTERVAL_S = 5;

static ptrdiff_t find_any(const NumberTable *table, const char *const *names, size_t count) {
    ptrdiff_t column = -1;
    for (size_t i = 0; column < 0 && i < count; i++) {
        column = number_table_find(table, names[i]);
    }
    return column;
}

static bool ends_as_time(const char *name) {
    const size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(TIME_ENDINGS); i++) {
        const size_t ending = strlen(TIME_ENDINGS[i]);
        if (length >= ending && strcasecmp(name + length - ending, TIME_ENDINGS[i]) == 0) {
            return true;
        }
    }
    return false;
}

ptrdiff_t row_times_column(const NumberTable *table) {
    ptrdiff_t column = find_any(table, TIME_NAMES, COUNT_OF(TIME_NAMES));
    for (size_t i = 0; column < 0 && i < COUNT_OF(NAMES_WITH_UNITS); i++) {
        column = number_table_find(table, NAMES_WITH_UNITS[i].name);
    }
    return column < 0 && ends_as_time(table->columns[0].name) ? 0 : column;
}

static double find_unit(const TimeUnit *units, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++) {
        if (strcasecmp(units[i].name, name) == 0) {
            return units[i].per_second;
        }
    }
    return 0;
}

/* 0 where nothing tells. `rostopic echo -p` writes nanoseconds, also for a simulated clock. */
static double units_per_second(const NumberTable *table, size_t column) {
    const TableColumn *named = &table->columns[column];
    double unit = find_unit(TIME_UNITS, COUNT_OF(TIME_UNITS), named->unit);
    unit = unit > 0 ? unit : find_unit(NAMES_WITH_UNITS, COUNT_OF(NAMES_WITH_UNITS), named->name);
    if (unit == 0 && number_table_find(table, "field.header.stamp") >= 0) {
        return 1e9;
    }
    for (size_t i = 0; unit == 0 && i < COUNT_OF(TIME_UNITS); i++) {
        const double first_s = number_table_at(table, 0, column) / TIME_UNITS[i].per_second;
        unit = first_s >= EARLIEST_UNIX_TIME && first_s < LATEST_UNIX_TIME
                   ? TIME_UNITS[i].per_second
                   : 0;
    }
    return unit;
}

static bool read_column(const NumberTable *table, size_t column, double *times_s,
                        Diagnostics *diags) {
    const ptrdiff_t nanoseconds =
        strncasecmp(table->columns[column].name, "sec", strlen("sec")) == 0
            ? find_any(table, NANOSECOND_NAMES, COUNT_OF(NANOSECOND_NAMES))
            : -1;
    if (!number_table_require(table, column, diags) ||
        (nanoseconds >= 0 && !number_table_require(table, (size_t)nanoseconds, diags))) {
        diag_hint(diags, "or give 'fps N' (--motion-fps N), and the times are not read");
        return false;
    }
    const double unit = units_per_second(table, column);
    const double first = number_table_at(table, 0, column);
    const size_t last = table->row_count - 1;
    for (size_t row = 0; row <= last; row++) {
        times_s[row] = (number_table_at(table, row, column) - first) / (unit > 0 ? unit : 1);
        if (nanoseconds >= 0) {
            times_s[row] += 1e-9 * (number_table_at(table, row, (size_t)nanoseconds) -
                                    number_table_at(table, 0, (size_t)nanoseconds));
        }
        if (row > 0 && times_s[row] < times_s[row - 1]) {
            diag_error(diags, number_table_place(table, row, column),
                       "the time goes back in row %zu of %s, from %.15g to %.15g", row + 1,
                       table->source.name, number_table_at(table, row - 1, column),
                       number_table_at(table, row, column));
            diag_hint(diags, "sort the rows by time, or give 'fps N' to play them as they stand");
            return false;
        }
    }
    if (last > 0 && (times_s[last] == 0 || !isfinite(times_s[last]))) {
        diag_error(diags, number_table_place(table, last, column),
                   "the times of %s span no usable duration", table->source.name);
        diag_hint(diags, "give 'fps N' to play its rows at an even rate");
        return false;
    }
    if (unit == 0 && times_s[last] > DOUBTFUL_INTERVAL_S * (double)last) {
        diag_warning(diags, number_table_place(table, 1, column),
                     "the rows of %s are %.3g seconds apart; are its times in a smaller unit?",
                     table->source.name, times_s[last] / (double)last);
        diag_hint(diags, "name the column 'time (ms)' or 'time (s)', or give 'fps N'");
    }
    return true;
}

bool row_times_read(const NumberTable *table, ptrdiff_t column, double rows_per_second,
                    double *times_s, Diagnostics *diags) {
    if (rows_per_second == 0 && column >= 0) {
        return read_column(table, (size_t)column, times_s, diags);
    }
    if (rows_per_second == 0 && table->row_count > 1) {
        diag_warning(diags, table->named_at,
                     "%s has no column of times, and is played at %d rows a second",
                     table->source.name, DEFAULT_ROWS_PER_SECOND);
        diag_hint(diags,
                  "give its rate with 'fps N' in the block that names it, or with --motion-fps N");
    }
    for (size_t row = 0; row < table->row_count; row++) {
        times_s[row] =
            (double)row / (rows_per_second > 0 ? rows_per_second : DEFAULT_ROWS_PER_SECOND);
    }
    return true;
}
