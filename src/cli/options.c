#include "cli/options.h"

#include "base/number.h"
#include "lang/spelling.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    PLAIN_WORD = 1,        /* what getopt_long returns for a word that is no option */
    FIRST_LONG_CODE = 256, /* past every letter */
    HELP_COLUMN = 28
};

typedef struct {
    const char *name;
    char letter;
    const char *value; /* how the help shows it; NULL for a flag */
    const char *help;
} OptionRow;

static const OptionRow rows[OPTION_COUNT] = {
    [OPTION_OUTPUT] = {"output", 'o', "PATH", "Where to write"},
    [OPTION_FORMAT] = {"format", 0, "KIND", "Of the stream of -o -: png (default), y4m or raw"},
    [OPTION_COMPRESSION] = {"compression", 0, "HOW", "Of PNGs: fast (default) or small"},
    [OPTION_POSES] = {"poses", 0, "FILE.csv", "Also write the joints of the rendered frames"},
    [OPTION_MASKS] = {"masks", 0, "DIR", "Also write the number of the actor at each pixel"},
    [OPTION_DEPTH] = {"depth", 0, "DIR", "Also write the depth at each pixel, in millimetres"},
    [OPTION_COCO] = {"coco", 0, "FILE.json", "Also write boxes, masks and keypoints as COCO"},
    [OPTION_GRID] = {"grid", 0, "CxR", "A contact sheet, or the layout of several scenes"},
    [OPTION_STROBE] = {"strobe", 0, "N", "N moments in one still, the earlier ones fainter"},
    [OPTION_TOGETHER] = {"together", 0, NULL, "Several clips in one scene, each with its tint"},
    [OPTION_ACTOR] = {"actor", 0, "NAME", "That actor alone"},
    [OPTION_ACTIONS] = {"actions", 0, "LIST", "A character with these, as idle,walk,run,jump,wave"},
    [OPTION_SUN] = {"sun", 0, "LUX", "Of a .glb: 1700 (default) suits Blender, 2.5 three.js"},
    [OPTION_DIRECTIONS] = {"directions", 0, "N", "Ways that the actor faces (default 1)"},
    [OPTION_COLUMNS] = {"columns", 0, "N", "Cells in a row of the sheet"},
    [OPTION_PADDING] = {"padding", 0, "PX", "Clear pixels between cells (default 0)"},
    [OPTION_UPDATE] = {"update", 0, NULL, "Create the golden folder, or make it match"},
    [OPTION_TOLERANCE] = {"tolerance", 0, "N", "Levels that a channel may be off"},
    [OPTION_MAX_PIXELS] = {"max-pixels", 0, "N|P%",
                           "Pixels of a frame that may differ (default 0)"},
    [OPTION_REPORT] = {"report", 0, "DIR", "Write images and index.html for what differs"},
    [OPTION_JUNIT] = {"junit", 0, "FILE", "Write the result as JUnit XML"},
    [OPTION_PORT] = {"port", 0, "N", "The port to listen on (default: a free one)"},
    [OPTION_NO_BROWSER] = {"no-browser", 0, NULL, "Print the address, and open no browser"},
    [OPTION_WATCH] = {"watch", 0, NULL, "Run again when the scene or its files change"},
    [OPTION_STATS] = {"stats", 0, NULL, "Print where the time went"},
    [OPTION_FRAME] = {"frame", 0, "N", "That one frame"},
    [OPTION_TIME] = {"time", 0, "S", "The frame nearest that time"},
    [OPTION_FRAMES] = {"frames", 0, "LIST", "10-20, 10-, 0-59:10 and numbers, joined by commas"},
    [OPTION_SHARD] = {"shard", 0, "K/N", "Part K of N of the selected frames, from 1"},
    [OPTION_WHOLE_FILES] = {"whole-files", 0, NULL,
                            "Part 1 writes each single file whole; others skip it"},
    [OPTION_SIZE] = {"size", 0, "WxH", "Override the scene's size in pixels"},
    [OPTION_FPS] = {"fps", 0, "N", "Override its frames a second"},
    [OPTION_DURATION] = {"duration", 0, "S", "Override its length in seconds"},
    [OPTION_SEED] = {"seed", 0, "N", "Override its random seed"},
    [OPTION_PLAY] = {"play", 0, "NAME", "The animation that a glTF or FBX file plays"},
    [OPTION_MOTION] = {"motion", 0, "FILE", "The log that drives a URDF robot"},
    [OPTION_MOTION_FPS] = {"motion-fps", 0, "N", "The rows a second of a log or a clip"},
    [OPTION_MOTION_COLUMNS] = {"motion-columns", 0, "LIST",
                               "Its leading columns: time, root, joints, a joint or _"},
    [OPTION_QUATERNION] = {"quaternion", 0, "ORDER", "Of its root: xyzw or wxyz"},
    [OPTION_DEGREES] = {"degrees", 0, NULL, "Its angles are degrees"},
    [OPTION_ANGLES] = {"angles", 0, NULL, "Write a robot's joint angles as a log"},
    [OPTION_SET] = {"set", 0, "NAME=VALUE", "Set a top-level param; may be repeated"},
    [OPTION_JOBS] = {"jobs", 'j', "N", "Threads (default: the processors available)"},
    [OPTION_QUIET] = {"quiet", 'q', NULL, "Print errors only"},
    [OPTION_HELP] = {"help", 'h', NULL, "Print this help"},
    [OPTION_VERSION] = {"version", 0, NULL, "Print the versions of kinrender and its libraries"},
};

/* Each stands over the options from that one on, in a help that lists any of them. */
static const char *const headings[OPTION_COUNT] = {[OPTION_OUTPUT] = "Output",
                                                   [OPTION_GRID] = "Figures",
                                                   [OPTION_ACTOR] = "Actors and sheets",
                                                   [OPTION_UPDATE] = "Comparing",
                                                   [OPTION_PORT] = "The editor",
                                                   [OPTION_FRAME] = "Frames",
                                                   [OPTION_SIZE] = "The scene",
                                                   [OPTION_PLAY] = "A model file as the scene",
                                                   [OPTION_WATCH] = "Running"};

typedef struct {
    struct option names[OPTION_COUNT + 1];
    char letters[2 * OPTION_COUNT + 3];
} GetoptTables;

/* The leading "-" keeps words in order among the options, and the ":" keeps getopt silent. */
static void fill_tables(GetoptTables *tables) {
    *tables = (GetoptTables){.letters = "-:"};
    char *letter = tables->letters + strlen(tables->letters);
    for (int i = 0; i < OPTION_COUNT; i++) {
        const bool has_value = rows[i].value != NULL;
        tables->names[i] = (struct option){.name = rows[i].name,
                                           .has_arg = has_value ? required_argument : no_argument,
                                           .val = FIRST_LONG_CODE + i};
        if (rows[i].letter != 0) {
            *letter++ = rows[i].letter;
        }
        if (rows[i].letter != 0 && has_value) {
            *letter++ = ':';
        }
    }
}

/* OPTION_COUNT for a code that is no option's. */
static Option option_of(int code) {
    int i = 0;
    while (i < OPTION_COUNT && code != FIRST_LONG_CODE + i &&
           (code == 0 || code != rows[i].letter)) {
        i++;
    }
    return (Option)i;
}

/* `meant` is NULL where only the spelling can tell. */
static bool report_unknown(const char *word, const char *meant, Diagnostics *diags) {
    char *name = strndup(word + 2, strcspn(word + 2, "="));
    if (name == NULL) {
        return diag_out_of_memory(diags);
    }
    Spelling spelling = {.typed = name};
    for (int i = 0; i < OPTION_COUNT; i++) {
        spelling_offer(&spelling, rows[i].name);
    }
    diag_error(diags, NOWHERE, "there is no option '--%s'", name);
    if (meant != NULL || spelling.nearest != NULL) {
        diag_hint(diags, "did you mean '--%s'?", meant != NULL ? meant : spelling.nearest);
    } else {
        diag_hint(diags, "'kinrender --help' lists the options");
    }
    free(name);
    return false;
}

static bool report_refused(const char *word, Diagnostics *diags) {
    const Option option = option_of(optopt);
    if (option != OPTION_COUNT && rows[option].value != NULL) {
        return diag_error(diags, NOWHERE, "--%s needs a value: %s", rows[option].name,
                          rows[option].value);
    }
    if (option != OPTION_COUNT) {
        return diag_error(diags, NOWHERE, "--%s takes no value", rows[option].name);
    }
    if (optopt == 0) {
        return report_unknown(word, NULL, diags);
    }
    diag_error(diags, NOWHERE, "there is no option '-%c'", optopt);
    diag_hint(diags, "long options take two dashes; 'kinrender --help' lists them");
    return false;
}

/* getopt_long takes any start of a name, which a later option could make ambiguous. */
static bool is_abbreviated(const char *word, const OptionRow *row) {
    return word[1] == '-' && strcspn(word + 2, "=") != strlen(row->name);
}

/* `word` is the one that names the option. */
static bool take_option(Options *options, Option option, const char *word, Diagnostics *diags) {
    const OptionRow *row = &rows[option];
    if (is_abbreviated(word, row)) {
        return report_unknown(word, row->name, diags);
    }
    if (row->value == NULL) {
        options->values[option] = "";
        return true;
    }
    /* -o=out/ means out/, and a forgotten value must not swallow the next option: -o --watch. */
    const char *value = optarg == word + 2 && optarg[0] == '=' ? optarg + 1 : optarg;
    if (value[0] == '\0' || strncmp(value, "--", 2) == 0) {
        return diag_error(diags, NOWHERE, "--%s needs a value: %s", row->name, row->value);
    }
    options->values[option] = value;
    return option != OPTION_SET || ARRAY_PUSH(&options->settings, value) ||
           diag_out_of_memory(diags);
}

bool options_parse(int argc, char **argv, Options *out, Diagnostics *diags) {
    GetoptTables tables;
    fill_tables(&tables);
    *out = (Options){0};
    for (;;) {
        const char *word = argv[optind];
        const int code = getopt_long(argc, argv, tables.letters, tables.names, NULL);
        if (code == -1) {
            break;
        }
        if (code == PLAIN_WORD) {
            if (!ARRAY_PUSH(&out->words, optarg)) {
                return diag_out_of_memory(diags);
            }
        } else if (option_of(code) == OPTION_COUNT) {
            return report_refused(word, diags);
        } else if (!take_option(out, option_of(code), word, diags)) {
            return false;
        }
    }
    out->words_before_dashes = out->words.count;
    for (int i = optind; i < argc; i++) {
        if (!ARRAY_PUSH(&out->words, argv[i])) {
            return diag_out_of_memory(diags);
        }
    }
    return true;
}

void options_free(Options *options) {
    free(options->settings.items);
    free(options->words.items);
    *options = (Options){0};
}

bool option_set_has(OptionSet set, Option option) {
    while (*set != option && *set != OPTION_COUNT) {
        set++;
    }
    return *set == option;
}

const char *option_name(Option option) {
    return rows[option].name;
}

bool option_integer(const Options *options, Option option, int low, int high, int *value,
                    Diagnostics *diags) {
    const char *text = options->values[option];
    if (text == NULL) {
        return true;
    }
    char *end = NULL;
    const long number = strtol(text, &end, 10);
    if (end == text || *end != '\0' || number < low || number > high) {
        return diag_error(diags, NOWHERE, "--%s takes a whole number from %d to %d, not '%s'",
                          rows[option].name, low, high, text);
    }
    *value = (int)number;
    return true;
}

bool option_number(const Options *options, Option option, double low, double high, double *value,
                   Diagnostics *diags) {
    const char *text = options->values[option];
    double number = 0;
    if (text == NULL) {
        return true;
    }
    if (!number_parse(text, strlen(text), &number) || number < low || number > high) {
        return diag_error(diags, NOWHERE, "--%s takes a number from %.9g to %.9g, not '%s'",
                          rows[option].name, low, high, text);
    }
    *value = number;
    return true;
}

bool option_choice(const Options *options, Option option, const char *const *choices, int *index,
                   Diagnostics *diags) {
    const char *text = options->values[option];
    if (text == NULL) {
        return true;
    }
    for (int i = 0; choices[i] != NULL; i++) {
        if (strcasecmp(text, choices[i]) == 0) {
            *index = i;
            return true;
        }
    }
    Buffer list = {0};
    for (int i = 0; choices[i] != NULL; i++) {
        const char *joint = choices[i + 1] == NULL ? " or " : ", ";
        buffer_printf(&list, "%s%s", i == 0 ? "" : joint, choices[i]);
    }
    diag_error(diags, NOWHERE, "--%s takes %s, not '%s'", rows[option].name, buffer_text(&list),
               text);
    buffer_free(&list);
    return false;
}

void options_describe(OptionSet set, OptionSet more, Buffer *out) {
    const char *heading = NULL;
    for (int i = 0; i < OPTION_COUNT; i++) {
        heading = headings[i] != NULL ? headings[i] : heading;
        if (!option_set_has(set, (Option)i) && !option_set_has(more, (Option)i)) {
            continue;
        }
        if (heading != NULL) {
            buffer_printf(out, "\n%s:\n", heading);
            heading = NULL;
        }
        const size_t start = out->length;
        if (rows[i].letter != 0) {
            buffer_printf(out, "  -%c, ", rows[i].letter);
        } else {
            buffer_print(out, "      ");
        }
        buffer_printf(out, "--%s %s", rows[i].name, rows[i].value != NULL ? rows[i].value : "");
        buffer_printf(out, "%*s%s\n", HELP_COLUMN - (int)(out->length - start), "", rows[i].help);
    }
}
