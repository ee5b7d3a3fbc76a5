#include "loader/model/motion.h"

#include "loader/model/asset_cache.h"
#include "loader/statements.h"

static void read_columns(const Line *line, MotionDraft *motion) {
    for (size_t i = 0; i < line->count; i++) {
        Reference word;
        if (!read_own_name(line, i, &word) ||
            !BUILDER_PUSH(line->builder, &motion->columns,
                          (ColumnWord){word.name->text, word.place})) {
            return;
        }
    }
}

static void run_motion_word(const Line *line) {
    MotionDraft *motion = line->block->data;
    const WordId id = line->word->id;
    int option = 0;
    if (id == WORD_FPS) {
        read_number(line, 0, &motion->options.rows_per_second);
    } else if (id == WORD_DEGREES) {
        read_flag(line, &motion->options.is_in_degrees);
    } else if (id == WORD_COLUMNS) {
        read_columns(line, motion);
    } else if (read_option(line, 0, &option)) {
        motion->options.quaternion = option == 0 ? QUATERNION_XYZW : QUATERNION_WXYZ;
    }
}

void run_motion(const Line *line, MotionDraft *motion) {
    Block block = {.vocabulary = VOCABULARY(WORDS(MOTION)), .run = run_motion_word, .data = motion};
    const Symbol *path = NULL;
    motion->place = value_place(line, 0);
    const bool has_path = read_path(line, 0, &path);
    motion->path = block_run(line, &block) && has_path ? path : NULL;
}

const char *motion_first_option(const Overrides *overrides) {
    return overrides->motion != NULL           ? "--motion"
           : overrides->motion_fps != NULL     ? "--motion-fps"
           : overrides->motion_columns != NULL ? "--motion-columns"
           : overrides->quaternion != NULL     ? "--quaternion"
           : overrides->degrees                ? "--degrees"
                                               : NULL;
}

bool motion_from_options(Builder *builder, const Overrides *overrides, MotionDraft *motion) {
    if (builder->diags->error_count > 0) {
        return false;
    }
    if (overrides->motion == NULL) {
        const char *option = motion_first_option(overrides);
        return option == NULL || fail(builder, NOWHERE, "%s needs a log, from --motion", option);
    }
    note_file_used(builder->files_used, overrides->motion);
    motion->path = builder_symbol(builder, overrides->motion);
    motion->options.is_in_degrees = overrides->degrees;
    Block block = {.run = run_motion_word, .data = motion};
    option_run(builder, &block, word_with_id(WORDS_MOTION, WORD_FPS), "--motion-fps",
               overrides->motion_fps);
    option_run(builder, &block, word_with_id(WORDS_MOTION, WORD_QUATERNION), "--quaternion",
               overrides->quaternion);
    option_run(builder, &block, word_with_id(WORDS_MOTION, WORD_COLUMNS), "--motion-columns",
               overrides->motion_columns);
    return builder->diags->error_count == 0;
}

static const RobotLog *read_log(Builder *builder, const Robot *robot, const MotionDraft *motion) {
    LogOptions options = motion->options;
    options.columns = motion->columns.items;
    options.column_count = motion->columns.count;
    NumberTable table;
    const RobotLog *log =
        number_table_load(&table, motion->path->text, motion->place, builder->file_diags)
            ? robot_log_read(robot, &table, &options, &builder->scene->arena, builder->file_diags)
            : NULL;
    number_table_free(&table);
    return log;
}

const RobotLog *motion_load(Builder *builder, const Robot *robot, const MotionDraft *motion) {
    const LogOptions *options = &motion->options;
    buffer_clear(&builder->scratch);
    buffer_printf(&builder->scratch, "%u %a %d %d\n%s", (unsigned)motion->path->id,
                  options->rows_per_second, (int)options->quaternion, options->is_in_degrees,
                  robot->source->name);
    for (size_t i = 0; i < motion->columns.count; i++) {
        buffer_printf(&builder->scratch, "\n%s", motion->columns.items[i].text);
    }
    const Symbol *key = builder_scratch_symbol(builder);
    LoadedAsset asset = {0};
    if (key != NULL && !asset_recall(builder, ASSET_LOG, key, &asset)) {
        asset.log = read_log(builder, robot, motion);
        asset_remember(builder, ASSET_LOG, key, asset);
    }
    return asset.log;
}
