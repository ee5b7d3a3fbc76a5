#include "loader/blocks/curve_file.h"

#include "import/table/row_times.h"
#include "loader/statements.h"

#include <stdlib.h>

/* A bare name is the column's own, unless the user gave it a value. */
static void read_column(const Line *line, CurveFile *file) {
    const Symbol *name = plain_name(line, 0);
    Datum datum;
    file->column_place = value_place(line, 0);
    if (name != NULL && scope_find(line->builder->scope, name, false) == NULL) {
        file->column_name = name;
    } else if (evaluate(line, 0, &datum) && resolve(line, &datum)) {
        if (is_text(&datum)) {
            file->column_name = datum.symbol;
        } else {
            read_number(line, 0, &file->column_number);
        }
    }
}

void curve_file_run_word(const Line *line, CurveFile *file) {
    if (line->word->id == WORD_FILE) {
        file->place = value_place(line, 0);
        read_path(line, 0, &file->path);
    } else if (line->word->id == WORD_COLUMN) {
        read_column(line, file);
    } else {
        read_number(line, 0, &file->rows_per_second);
    }
}

/* Each file is read once, however many curves take a column of it. NULL after an error. */
static NumberTable *find_table(Builder *builder, const CurveFile *file) {
    int32_t index = builder_find(builder, SPACE_TABLE, NONE, file->path);
    if (index == NONE) {
        NumberTable *table = builder_alloc(builder, 1, sizeof *table);
        index = (int32_t)builder->tables.count;
        /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
        if (table == NULL || !BUILDER_PUSH(builder, &builder->tables, table) ||
            !builder_name(builder, SPACE_TABLE, NONE, file->path, index)) {
            return NULL;
        }
        if (!number_table_load(table, file->path->text, file->place, builder->file_diags)) {
            number_table_free(table);
        }
    }
    NumberTable *table = builder->tables.items[index];
    builder->silent_setbacks += table->row_count == 0;
    return table->row_count > 0 ? table : NULL;
}

static void hint_at_columns(Builder *builder, const NumberTable *table, const Symbol *typed) {
    Spelling spelling = {.typed = typed != NULL ? typed->text : ""};
    for (size_t i = 0; typed != NULL && i < table->column_count; i++) {
        spelling_offer(&spelling, table->columns[i].name);
    }
    if (!table->has_header) {
        diag_hint(builder->diags, "it has no header, so give a number from 1 to %zu",
                  table->column_count);
    } else if (!spelling_hint(&spelling, builder->diags)) {
        buffer_clear(&builder->scratch);
        number_table_list_names(table, &builder->scratch);
        diag_hint(builder->diags, "its columns are %s", buffer_text(&builder->scratch));
    }
}

/* With no `column`, it is the only one beside the time. -1 after an error. */
static ptrdiff_t find_column(Builder *builder, const CurveFile *file, const NumberTable *table) {
    const ptrdiff_t time = row_times_column(table);
    if (file->column_name != NULL) {
        const ptrdiff_t column = number_table_find(table, file->column_name->text);
        if (column >= 0) {
            return column;
        }
        fail(builder, file->column_place, "%s has no column '%s'", file->path->text,
             file->column_name->text);
    } else if (file->column_number > (double)table->column_count) {
        fail(builder, file->column_place, "%s has only %zu columns", file->path->text,
             table->column_count);
    } else if (file->column_number > 0) {
        return (ptrdiff_t)file->column_number - 1;
    } else if (table->column_count == (time >= 0 ? 2 : 1)) {
        return time == 0;
    } else {
        fail(builder, file->place,
             "say which of the %zu columns to use, with 'column NAME' or 'column N'",
             table->column_count);
    }
    hint_at_columns(builder, table, file->column_name);
    return -1;
}

bool curve_file_read(Builder *builder, const CurveFile *file, Curve *curve) {
    NumberTable *table = find_table(builder, file);
    const ptrdiff_t column = table != NULL ? find_column(builder, file, table) : -1;
    if (column < 0 || !number_table_require(table, (size_t)column, builder->diags) ||
        !builder_spend(builder, file->place, table->row_count)) {
        return false;
    }
    table->named_at = file->place;
    CurveKey *keys = builder_alloc(builder, table->row_count, sizeof *keys);
    double *times_s = calloc(table->row_count, sizeof *times_s);
    if (times_s == NULL) {
        return builder_out_of_memory(builder);
    }
    const bool is_read =
        keys != NULL && row_times_read(table, row_times_column(table), file->rows_per_second,
                                       times_s, builder->diags);
    size_t count = 0;
    for (size_t row = 0; is_read && row < table->row_count; row++) {
        /* Of rows with one time, the last counts. */
        count -= count > 0 && keys[count - 1].time == times_s[row];
        keys[count++] = (CurveKey){times_s[row], number_table_at(table, row, (size_t)column)};
    }
    free(times_s);
    if (is_read) {
        curve->keys = keys;
        curve->key_count = count;
    }
    return is_read;
}
