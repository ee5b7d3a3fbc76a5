/* The command line, read against one table of options that also gives their help. */
#ifndef KINRENDER_CLI_OPTIONS_H
#define KINRENDER_CLI_OPTIONS_H

#include "base/array.h"
#include "base/diag.h"

/* In the order of the help. */
typedef enum {
    OPTION_OUTPUT,
    OPTION_FORMAT,
    OPTION_COMPRESSION,
    OPTION_POSES,
    OPTION_MASKS,
    OPTION_DEPTH,
    OPTION_COCO,
    OPTION_GRID,
    OPTION_STROBE,
    OPTION_TOGETHER,
    OPTION_ACTOR,
    OPTION_ANGLES,
    OPTION_ACTIONS,
    OPTION_SUN,
    OPTION_DIRECTIONS,
    OPTION_COLUMNS,
    OPTION_PADDING,
    OPTION_UPDATE,
    OPTION_TOLERANCE,
    OPTION_MAX_PIXELS,
    OPTION_REPORT,
    OPTION_JUNIT,
    OPTION_PORT,
    OPTION_NO_BROWSER,
    OPTION_FRAME,
    OPTION_TIME,
    OPTION_FRAMES,
    OPTION_SHARD,
    OPTION_WHOLE_FILES,
    OPTION_SIZE,
    OPTION_FPS,
    OPTION_DURATION,
    OPTION_SEED,
    OPTION_SET,
    OPTION_PLAY,
    OPTION_MOTION,
    OPTION_MOTION_FPS,
    OPTION_MOTION_COLUMNS,
    OPTION_QUATERNION,
    OPTION_DEGREES,
    OPTION_WATCH,
    OPTION_STATS,
    OPTION_JOBS,
    OPTION_QUIET,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT
} Option;

/* Options in any order, ended by OPTION_COUNT. */
typedef const Option *OptionSet;

#define OPTION_SET_OF(...) ((const Option[]){__VA_ARGS__, OPTION_COUNT})

/* Those of every command that reads a scene. */
#define SCENE_OPTIONS                                                                              \
    OPTION_FRAME, OPTION_TIME, OPTION_FRAMES, OPTION_SHARD, OPTION_WHOLE_FILES, OPTION_SIZE,       \
        OPTION_FPS, OPTION_DURATION, OPTION_SEED, OPTION_PLAY, OPTION_MOTION, OPTION_MOTION_FPS,   \
        OPTION_MOTION_COLUMNS, OPTION_QUATERNION, OPTION_DEGREES, OPTION_SET, OPTION_JOBS,         \
        OPTION_QUIET

bool option_set_has(OptionSet set, Option option);

typedef ARRAY(const char *) WordList;

/* The texts belong to argv. */
typedef struct {
    const char *values[OPTION_COUNT]; /* the last given, "" for a flag, NULL when absent */
    WordList settings;                /* every --set */
    WordList words;                   /* all that is not an option */
    size_t words_before_dashes;       /* those after `--` cannot name a command */
} Options;

/* The options need options_free, also after an error. */
bool options_parse(int argc, char **argv, Options *out, Diagnostics *diags);
void options_free(Options *options);

static inline bool option_given(const Options *options, Option option) {
    return options->values[option] != NULL;
}

/* Without its dashes. */
const char *option_name(Option option);

/* All leave the result as it is when the option is absent. The choices end with NULL. */
bool option_integer(const Options *options, Option option, int low, int high, int *value,
                    Diagnostics *diags);
bool option_number(const Options *options, Option option, double low, double high, double *value,
                   Diagnostics *diags);
bool option_choice(const Options *options, Option option, const char *const *choices, int *index,
                   Diagnostics *diags);

/* Appends a line of help for each option in either set, under headings. */
void options_describe(OptionSet set, OptionSet more, Buffer *out);

#endif
