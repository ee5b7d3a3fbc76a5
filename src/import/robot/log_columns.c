#include "import/robot/log_columns.h"

#include "base/plural.h"
#include "import/table/row_times.h"
#include "lang/spelling.h"
#include "lang/symbol.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

enum {
    JOINTS_LISTED = 6,
    LONGEST_FIELD = 48
};

/* Round a joint's name, as plain_symbol() spells them. The last are PlotJuggler's and LeRobot's. */
static const struct {
    const char *prefix, *suffix;
} AFFIXES[] = {{"", ""},
               {"", "_pos"},
               {"", "_position"},
               {"", "_q"},
               {"", "_qpos"},
               {"", "_angle"},
               {"", "_rad"},
               {"", "_deg"},
               {"", "_dof"},
               {"q_", ""},
               {"qpos_", ""},
               {"pos_", ""},
               {"position_", ""},
               {"angle_", ""},
               {"joint_", ""},
               {"joint_pos_", ""},
               {"dof_pos_", ""},
               {"dof_", ""},
               {"_joint_states_", "_position"},
               {"observation_state_", ""}};

static const char *const ROOT_STEMS[] = {"root", "base"};
static const char *const ROOT_PARTS[ROOT_COLUMNS][4] = {
    {"x", "px", "pos_x", "position_x"},         {"y", "py", "pos_y", "position_y"},
    {"z", "pz", "pos_z", "position_z"},         {"qx", "quat_x", "rot_x", "orientation_x"},
    {"qy", "quat_y", "rot_y", "orientation_y"}, {"qz", "quat_z", "rot_z", "orientation_z"},
    {"qw", "quat_w", "rot_w", "orientation_w"}};
static const char *const ROOT_ANGLES[ROOT_ANGLE_COLUMNS] = {"roll", "pitch", "yaw"};

/* Names that hint at a root's place or turn, but leave its owner, order or axes in doubt. */
static const char *const DOUBTFUL_STEMS[] = {"", "root_", "base_", "body_", "pelvis_", "trunk_"};
static const char *const DOUBTFUL_PLACES[] = {"x",          "px",    "tx",         "pos_x",
                                              "position_x", "pos_0", "translatex", NULL};
static const char *const DOUBTFUL_TURNS[] = {"qw",    "quat_w", "ori_w", "orientation_w", "quat_0",
                                             "rot_0", "yaw",    "rz",    "rotatez",       NULL};

/* Finds the header's names in constant time, whatever their letter case and punctuation. */
typedef struct {
    const NumberTable *table;
    Arena arena;
    Symbols symbols;
    Table first, second; /* columns, by a name's id */
    Buffer name;
    Diagnostics *diags;
    bool has_failed;
} HeaderIndex;

static const Symbol *plain_symbol(HeaderIndex *index) {
    for (size_t i = 0; i < index->name.length; i++) {
        if (strchr(" -./:", index->name.data[i]) != NULL) {
            index->name.data[i] = '_';
        }
    }
    const Symbol *symbol =
        symbol_intern(&index->symbols, buffer_text(&index->name), index->name.length);
    buffer_clear(&index->name);
    if (symbol == NULL) {
        index->has_failed = !diag_out_of_memory(index->diags);
        return NULL;
    }
    return symbol->folded;
}

static void index_name(HeaderIndex *index, const char *text, size_t length, size_t column) {
    buffer_append(&index->name, text, length);
    const Symbol *name = plain_symbol(index);
    if (name != NULL &&
        !table_put(table_get(&index->first, name->id) < 0 ? &index->first : &index->second,
                   name->id, (int32_t)column)) {
        index->has_failed = !diag_out_of_memory(index->diags);
    }
}

static ptrdiff_t look_up(HeaderIndex *index, const char *prefix, const char *stem,
                         size_t stem_length, const char *suffix) {
    buffer_printf(&index->name, "%s%.*s%s", prefix, (int)stem_length, stem, suffix);
    const Symbol *name = plain_symbol(index);
    if (name == NULL || index->has_failed) {
        return -1;
    }
    const int32_t column = table_get(&index->first, name->id);
    const int32_t twin = table_get(&index->second, name->id);
    if (twin >= 0) {
        diag_error(index->diags, index->table->header_place,
                   "columns %d and %d are both named '%s'", column + 1, twin + 1, name->text);
        diag_hint(index->diags,
                  "rename one, or say which is which with 'columns' (--motion-columns)");
        index->has_failed = true;
    }
    return column;
}

static ptrdiff_t look_up_with_affix(HeaderIndex *index, const char *stem, size_t length) {
    ptrdiff_t column = -1;
    for (size_t i = 0; column < 0 && i < COUNT_OF(AFFIXES); i++) {
        column = look_up(index, AFFIXES[i].prefix, stem, length, AFFIXES[i].suffix);
    }
    return column;
}

/* A log often leaves out the `_joint` that ends each name. */
static ptrdiff_t find_joint_column(HeaderIndex *index, const char *name) {
    const size_t length = strlen(name);
    const size_t ending = strlen("_joint");
    const ptrdiff_t column = look_up_with_affix(index, name, length);
    const bool has_ending = length > ending && strcasecmp(name + length - ending, "_joint") == 0;
    return column < 0 && has_ending ? look_up_with_affix(index, name, length - ending) : column;
}

/* A mobile base may have joints such as base_x and base_yaw, which keep their columns. */
static bool is_joint_column(const Robot *robot, const LogColumns *columns, ptrdiff_t column) {
    for (size_t i = 0; column >= 0 && i < robot->driver_count; i++) {
        if (columns->drivers[i] == column) {
            return true;
        }
    }
    return false;
}

static ptrdiff_t find_root_column(HeaderIndex *index, const char *const *parts, size_t count) {
    ptrdiff_t column = -1;
    for (size_t stem = 0; stem < COUNT_OF(ROOT_STEMS); stem++) {
        for (size_t i = 0; column < 0 && i < count; i++) {
            column = look_up(index, ROOT_STEMS[stem], "_", 1, parts[i]);
        }
    }
    return column;
}

/* True if it warned. */
static bool warn_of_unread_root(HeaderIndex *index, const Robot *robot, const LogColumns *columns,
                                const char *const *parts) {
    for (; *parts != NULL; parts++) {
        for (size_t i = 0; i < COUNT_OF(DOUBTFUL_STEMS); i++) {
            buffer_printf(&index->name, "%s%s", DOUBTFUL_STEMS[i], *parts);
            const Symbol *name = plain_symbol(index);
            const ptrdiff_t column = name != NULL ? table_get(&index->first, name->id) : -1;
            if (column >= 0 && !is_joint_column(robot, columns, column)) {
                diag_warning(index->diags, index->table->header_place,
                             "the column '%s' is not read as the robot's root",
                             index->table->columns[column].name);
                diag_hint(index->diags,
                          "if it is, name them root_x to root_z, and root_qx to root_qw or "
                          "root_roll to root_yaw; or use 'columns' (--motion-columns)");
                return true;
            }
        }
    }
    return false;
}

static void find_root(HeaderIndex *index, const Robot *robot, LogColumns *columns) {
    for (size_t part = 0; part < ROOT_COLUMNS; part++) {
        const ptrdiff_t column =
            find_root_column(index, ROOT_PARTS[part], COUNT_OF(ROOT_PARTS[part]));
        columns->root[part] = is_joint_column(robot, columns, column) ? -1 : column;
    }
    bool has_turn = columns->root[ROOT_PLACE_COLUMNS] >= 0;
    for (size_t part = 0; columns->root[ROOT_PLACE_COLUMNS] < 0 && part < ROOT_ANGLE_COLUMNS;
         part++) {
        const ptrdiff_t column = find_root_column(index, &ROOT_ANGLES[part], 1);
        columns->root_angles[part] = is_joint_column(robot, columns, column) ? -1 : column;
        has_turn |= columns->root_angles[part] >= 0;
    }
    const bool has_warned =
        columns->root[0] < 0 && warn_of_unread_root(index, robot, columns, DOUBTFUL_PLACES);
    if (!has_warned && !has_turn) {
        warn_of_unread_root(index, robot, columns, DOUBTFUL_TURNS);
    }
}

static ptrdiff_t find_field(HeaderIndex *index, const char *field, size_t number) {
    char name[LONGEST_FIELD];
    (void)snprintf(name, sizeof name, "field.%s%zu", field, number);
    return look_up(index, name, "", 0, "");
}

static bool check_same_names(const NumberTable *table, size_t first, size_t count,
                             Diagnostics *diags) {
    TableCells usual = {0};
    TableCells cells = {0};
    bool is_same = number_table_row(table, 0, &usual) || diag_out_of_memory(diags);
    for (size_t row = 1; is_same && row < table->row_count; row++) {
        is_same = number_table_row(table, row, &cells) || diag_out_of_memory(diags);
        for (size_t i = first; is_same && i < first + count && i < usual.count; i++) {
            is_same = i < cells.count && cell_equals(usual.items[i], cells.items[i]);
            if (!is_same) {
                diag_error(diags, number_table_place(table, row, i),
                           "this row names other joints than the first does");
                diag_hint(diags, "several nodes publish on the topic; keep one's rows, with "
                                 "rostopic echo --filter");
            }
        }
    }
    free(usual.items);
    free(cells.items);
    return is_same;
}

/* `rostopic echo -p` has each joint's name in a cell, field.nameN, beside its field.positionN. */
static void index_joint_states(HeaderIndex *index) {
    const ptrdiff_t first = find_field(index, "name", 0);
    TableCells cells = {0};
    if (first < 0 || !number_table_row(index->table, 0, &cells)) {
        free(cells.items);
        return;
    }
    size_t count = 0;
    for (; (size_t)first + count < cells.count && find_field(index, "position", count) >= 0;
         count++) {
        const TableCell name = cells.items[(size_t)first + count];
        index_name(index, name.text, name.length, (size_t)find_field(index, "position", count));
    }
    free(cells.items);
    index->has_failed |= !check_same_names(index->table, (size_t)first, count, index->diags);
}

/* A place or a quaternion is of no use in part. */
static bool check_whole(const NumberTable *table, const LogColumns *columns, size_t first,
                        size_t end, Diagnostics *diags) {
    for (size_t part = first + 1; part < end; part++) {
        if ((columns->root[part] < 0) != (columns->root[first] < 0)) {
            const bool lacks_first = columns->root[first] < 0;
            return diag_error(diags, table->header_place, "the header has root_%s, but no root_%s",
                              ROOT_PARTS[lacks_first ? part : first][0],
                              ROOT_PARTS[lacks_first ? first : part][0]);
        }
    }
    return true;
}

static const char *driver_name(const Robot *robot, size_t driver) {
    return robot->joints[robot->drivers[driver]].name;
}

static bool report_missing_joints(const Robot *robot, const NumberTable *table,
                                  const LogColumns *columns, Diagnostics *diags) {
    Buffer list = {0};
    size_t missing = 0;
    for (size_t i = 0; i < robot->driver_count; i++) {
        if (columns->drivers[i] < 0 && missing++ <= JOINTS_LISTED) {
            buffer_printf(&list, "%s%s", missing > 1 ? ", " : "",
                          missing <= JOINTS_LISTED ? driver_name(robot, i) : "...");
        }
    }
    const bool is_useless = missing == robot->driver_count && columns->root[0] < 0 &&
                            columns->root[ROOT_PLACE_COLUMNS] < 0;
    if (is_useless) {
        diag_error(
            diags, table->header_place,
            "none of the %zu columns is named after one of the robot's %zu moving joints (%s)",
            table->column_count, robot->driver_count, buffer_text(&list));
        diag_hint(diags, "say what the leading columns are, as in 'columns time root joints' "
                         "(--motion-columns)");
    } else if (missing > 0) {
        diag_warning(diags, table->header_place,
                     "%s has no column for %zu joint%s, which the log leaves still: %s",
                     table->source.name, missing, plural((int64_t)missing), buffer_text(&list));
    }
    buffer_free(&list);
    return !is_useless;
}

static bool find_by_header(const Robot *robot, const NumberTable *table, LogColumns *columns,
                           Diagnostics *diags) {
    HeaderIndex index = {.table = table, .diags = diags};
    index.symbols.arena = &index.arena;
    for (size_t i = 0; i < table->column_count; i++) {
        index_name(&index, table->columns[i].name, strlen(table->columns[i].name), i);
    }
    index_joint_states(&index);
    columns->time = row_times_column(table);
    columns->quaternion_is_named = true;
    for (size_t i = 0; i < robot->driver_count; i++) {
        columns->drivers[i] = find_joint_column(&index, driver_name(robot, i));
    }
    find_root(&index, robot, columns);
    table_free(&index.first);
    table_free(&index.second);
    buffer_free(&index.name);
    symbols_free(&index.symbols);
    arena_free(&index.arena);
    return !index.has_failed && check_whole(table, columns, 0, ROOT_PLACE_COLUMNS, diags) &&
           check_whole(table, columns, ROOT_PLACE_COLUMNS, ROOT_COLUMNS, diags) &&
           report_missing_joints(robot, table, columns, diags);
}

/* Gives the next columns to a run of places, which must not have any yet. */
static bool assign(ptrdiff_t *places, size_t count, size_t *next, const ColumnWord *word,
                   Diagnostics *diags) {
    for (size_t i = 0; i < count; i++) {
        if (places[i] >= 0) {
            return diag_error(diags, word->place, "'%s' already has a column", word->text);
        }
        places[i] = (ptrdiff_t)(*next)++;
    }
    return true;
}

/* A joint's own name hides the four words. */
static bool assign_word(const Robot *robot, const ColumnWord *word, LogColumns *columns,
                        size_t *next, Diagnostics *diags) {
    static const char *const words[] = {"time", "root", "joints"};
    Spelling spelling = {.typed = word->text};
    for (size_t i = 0; i < robot->driver_count; i++) {
        if (strcmp(word->text, driver_name(robot, i)) == 0) {
            return assign(&columns->drivers[i], 1, next, word, diags);
        }
    }
    ptrdiff_t *const places[] = {&columns->time, columns->root, columns->drivers};
    const size_t counts[] = {1, ROOT_COLUMNS, robot->driver_count};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcasecmp(word->text, words[i]) == 0) {
            return assign(places[i], counts[i], next, word, diags);
        }
        spelling_offer(&spelling, words[i]);
    }
    if (strcmp(word->text, "_") == 0) {
        ++*next;
        return true;
    }
    for (size_t i = 0; i < robot->driver_count; i++) {
        spelling_offer(&spelling, driver_name(robot, i));
    }
    diag_error(diags, word->place, "'%s' is no moving joint of the robot", word->text);
    if (!spelling_hint(&spelling, diags)) {
        diag_hint(diags, "a column is time, root, joints, a joint's name, or _ to skip it");
    }
    return false;
}

static bool find_by_list(const Robot *robot, const NumberTable *table, const ColumnWord *words,
                         size_t count, LogColumns *columns, Diagnostics *diags) {
    size_t next = 0;
    for (size_t i = 0; i < count; i++) {
        if (!assign_word(robot, &words[i], columns, &next, diags)) {
            return false;
        }
        if (next > table->column_count) {
            return diag_error(diags, words[i].place,
                              "up to '%s' these are %zu columns, but %s has %zu", words[i].text,
                              next, table->source.name, table->column_count);
        }
    }
    return report_missing_joints(robot, table, columns, diags);
}

static bool first_column_rises(const NumberTable *table) {
    for (size_t row = 1; row < table->row_count; row++) {
        if (number_table_at(table, row, 0) < number_table_at(table, row - 1, 0)) {
            return false;
        }
    }
    return true;
}

static bool find_by_count(const Robot *robot, const NumberTable *table, LogColumns *columns,
                          Diagnostics *diags) {
    const size_t joints = robot->driver_count;
    const size_t count = table->column_count;
    if (count == joints || count == joints + ROOT_COLUMNS) {
        const ColumnWord words[] = {{"root", table->named_at}, {"joints", table->named_at}};
        size_t next = 0;
        return assign(columns->root, count - joints, &next, &words[0], diags) &&
               assign(columns->drivers, joints, &next, &words[1], diags);
    }
    diag_error(diags, table->header_place,
               "%s has %zu column%s and no header, but the robot needs %zu for its joints, or %zu "
               "with its root first",
               table->source.name, count, plural((int64_t)count), joints, joints + ROOT_COLUMNS);
    if (table->row_count == joints || table->row_count == joints + ROOT_COLUMNS) {
        diag_hint(diags, "it has %zu rows; if time runs along them, transpose it",
                  table->row_count);
    }
    const bool has_root = count > joints + ROOT_COLUMNS;
    const bool has_time =
        (count == joints + 1 || count == joints + ROOT_COLUMNS + 1) && first_column_rises(table);
    diag_hint(diags, "say what the leading columns are, as in 'columns %s%s' (--motion-columns)",
              count < joints ? driver_name(robot, 0)
              : !has_time    ? "joints"
              : has_root     ? "time root joints"
                             : "time joints",
              count < joints ? " ..." : "");
    return false;
}

bool log_columns_find(const Robot *robot, const NumberTable *table, const ColumnWord *words,
                      size_t word_count, LogColumns *columns, Diagnostics *diags) {
    *columns = (LogColumns){.time = -1, .root_angles = {-1, -1, -1}, .drivers = columns->drivers};
    for (size_t part = 0; part < ROOT_COLUMNS; part++) {
        columns->root[part] = -1;
    }
    for (size_t i = 0; i < robot->driver_count; i++) {
        columns->drivers[i] = -1;
    }
    return word_count > 0      ? find_by_list(robot, table, words, word_count, columns, diags)
           : table->has_header ? find_by_header(robot, table, columns, diags)
                               : find_by_count(robot, table, columns, diags);
}
