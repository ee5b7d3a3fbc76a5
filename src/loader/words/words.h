/* The words of the scene language: a table for each group, and the tables that each kind of block
 * takes. They drive the checks and the hints, and a test holds the reference page to them. */
#ifndef KINRENDER_LOADER_WORDS_WORDS_H
#define KINRENDER_LOADER_WORDS_WORDS_H

#include "base/buffer.h"
#include "lang/symbol.h"

/* clang-format off */
typedef enum {
    WORD_LET, WORD_REPEAT, WORD_IF, WORD_ELSE, WORD_INCLUDE, WORD_CURVE,
    WORD_PARAM, WORD_RANGE, WORD_ABOVE, WORD_WHOLE, WORD_EVEN, WORD_CHOICES,
    WORD_KEY, WORD_LINEAR, WORD_STEP, WORD_SMOOTH, WORD_LOOP,
    WORD_SIZE, WORD_FPS, WORD_DURATION, WORD_FRAMES, WORD_TIMESTEP, WORD_SEED, WORD_BACKGROUND,
    WORD_SHADING, WORD_LIGHT, WORD_ARENA, WORD_TEXT, WORD_FONT, WORD_OVERLAY,
    WORD_CAMERA, WORD_POSITION, WORD_TARGET, WORD_FOCAL, WORD_FOV, WORD_ORTHO, WORD_CLASSIC,
    WORD_FOLLOW,
    WORD_GROUND, WORD_HEIGHT, WORD_HEIGHTMAP, WORD_TILES, WORD_ROW, WORD_CELL,
    WORD_JOINT, WORD_CHAIN, WORD_END, WORD_COLOR,
    WORD_TRANSLATE, WORD_ROTATE_X, WORD_ROTATE_Y, WORD_ROTATE_Z, WORD_SCALE,
    WORD_SPHERE, WORD_ELLIPSOID, WORD_BOX, WORD_CAPSULE, WORD_CYLINDER, WORD_POLYGON, WORD_LINE,
    WORD_WIRE, WORD_WIDTH, WORD_GLOW,
    WORD_MARKER, WORD_IK, WORD_AIM, WORD_CLOCK, WORD_POLE, WORD_LINKS, WORD_LIMIT,
    WORD_CREATURE, WORD_AT, WORD_HEADING, WORD_SPEED, WORD_PATH, WORD_CLOSED, WORD_CHASE,
    WORD_LOOK_AT, WORD_ATTACH, WORD_APPEAR,
    WORD_FILE, WORD_UNITS, WORD_UP, WORD_OFFSETS,
    WORD_LEG, WORD_SOLE, WORD_PHASE, WORD_BEND, WORD_PUSH,
    WORD_WALK, WORD_STRIDE_TIME, WORD_STANCE, WORD_STEP_HEIGHT, WORD_ROLL, WORD_HANG, WORD_LEAN,
    WORD_SCUTTLE, WORD_STEP_DISTANCE, WORD_STEP_TIME, WORD_RIDE_HEIGHT,
    WORD_MARCH, WORD_STAY, WORD_GAZE,
    WORD_TAG, WORD_WANDER, WORD_HUNT, WORD_NOTICE, WORD_LEAD, WORD_CATCH, WORD_SCARE, WORD_FLEE,
    WORD_KEEP_APART, WORD_DASH,
    WORD_COUNT
} WordId;
/* clang-format on */

typedef struct {
    double low, high; /* infinite for no bound */
    bool excludes_low, is_whole, is_even;
} Range;

/* The counts of values that a word takes, as bits. */
#define TAKES(count) (1U << (count))
#define TAKES_AT_LEAST(count) (~0U << (count))

enum {
    MAY_HAVE_BLOCK = 1,
    NEEDS_BLOCK = 2,
    REPEATS = 4 /* it may stand more than once in a block */
};

typedef struct {
    WordId id;
    const char *name;
    const char *values; /* as the reference shows them; a choice of words is "a or b" */
    unsigned counts, traits;
    const Range *range;   /* of each number, or NULL */
    const char *fallback; /* the default, or "" */
    const char *help;
} Word;

typedef struct {
    const char *home; /* where its words stand, as in "it belongs ..." */
    const Word *words;
    size_t count;
} WordTable;

/* clang-format off */
typedef enum {
    WORDS_CONTROL, WORDS_PARAM, WORDS_RULES, WORDS_CURVE,
    WORDS_SETTINGS, WORDS_CREATURE, WORDS_CAPTION, WORDS_CAMERA, WORDS_GROUND, WORDS_TILES,
    WORDS_PARTS, WORDS_TRANSFORMS, WORDS_CHAIN, WORDS_SHAPE,
    WORDS_SOLVERS, WORDS_MARKER, WORDS_IK, WORDS_AIM,
    WORDS_ACTOR, WORDS_PATH, WORDS_MOCAP, WORDS_BODY,
    WORDS_LEGS, WORDS_LEG, WORDS_WALK, WORDS_SCUTTLE, WORDS_GAZE, WORDS_HUNT,
    WORDS_TABLE_COUNT
} WordTableId;
/* clang-format on */

/* A set of tables. Every block takes the control words too. */
typedef uint32_t Vocabulary;
#define WORDS(name) ((Vocabulary)1 << WORDS_##name)

#define ALL_WORDS (WORDS(TABLE_COUNT) - 1)
#define TOP_LEVEL_WORDS                                                                            \
    (WORDS(SETTINGS) | WORDS(PARAM) | WORDS(CREATURE) | WORDS(PARTS) | WORDS(SOLVERS))

extern const WordTable word_tables[WORDS_TABLE_COUNT];

/* NULL for a word that those tables lack. */
const Word *word_find(Vocabulary vocabulary, const Symbol *name);
const Word *word_with_id(WordTableId table, WordId id);

/* A word is spelled the same in every table that has it. */
const char *word_name(WordId id);

bool word_takes(const Word *word, size_t value_count);

/* Such as "1 or 3 values". */
void word_describe_counts(const Word *word, Buffer *out);

bool range_holds(const Range *range, double number);

/* Such as "a whole number from 1 to 16384". */
void range_describe(const Range *range, Buffer *out);

#endif
