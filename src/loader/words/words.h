/* The words of the scene language: a table for each group, and the tables that each kind of block
 * takes. They drive the checks and the hints, and a test holds the reference page to them. */
#ifndef KINRENDER_LOADER_WORDS_WORDS_H
#define KINRENDER_LOADER_WORDS_WORDS_H

#include "base/array.h"
#include "base/buffer.h"
#include "lang/symbol.h"
#include "loader/words/word_ids.h"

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

/* Every table, in the order in which they are searched. */
/* clang-format off */
#define EACH_WORD_TABLE(X) \
    X(CONTROL) \
    X(PARAM) \
    X(RULES) \
    X(CURVE) \
    X(SETTINGS) \
    X(CREATURE) \
    X(CAPTION) \
    X(CAMERA) \
    X(GROUND) \
    X(TILES) \
    X(PARTS) \
    X(TRANSFORMS) \
    X(CHAIN) \
    X(SHAPE) \
    X(SOLVERS) \
    X(MARKER) \
    X(IK) \
    X(AIM) \
    X(TIMING) \
    X(ACTING) \
    X(ACTION) \
    X(PLAYBACK) \
    X(PLAY) \
    X(HOLD) \
    X(SPRING) \
    X(ACTOR) \
    X(PATH) \
    X(GO) \
    X(MOCAP) \
    X(MODEL) \
    X(ROBOT) \
    X(MOTION) \
    X(BODY) \
    X(GAITS) \
    X(LEGS) \
    X(LEG) \
    X(WALK) \
    X(SCUTTLE) \
    X(RUN) \
    X(JUMP) \
    X(GAZE) \
    X(HUNT)
/* clang-format on */

#define WORD_TABLE_ID(name) WORDS_##name,
typedef enum {
    EACH_WORD_TABLE(WORD_TABLE_ID) WORDS_TABLE_COUNT
} WordTableId;

#define DECLARE_WORD_TABLE(name) extern const WordTable name##_TABLE;
EACH_WORD_TABLE(DECLARE_WORD_TABLE)

/* Follows the array NAME_WORDS. */
#define DEFINE_WORD_TABLE(name, home)                                                              \
    const WordTable name##_TABLE = {home, name##_WORDS, COUNT_OF(name##_WORDS)}

extern const WordTable *const word_tables[WORDS_TABLE_COUNT];

/* A set of tables, such as VOCABULARY(WORDS(PARTS), WORDS(LEGS)). Every block takes the control
 * words too. */
typedef struct {
    bool has[WORDS_TABLE_COUNT];
} Vocabulary;

#define WORDS(name) [WORDS_##name] = true
#define VOCABULARY(...) ((Vocabulary){{__VA_ARGS__}})

#define TOP_LEVEL_WORDS                                                                            \
    VOCABULARY(WORDS(SETTINGS), WORDS(PARAM), WORDS(CREATURE), WORDS(PARTS), WORDS(SOLVERS),       \
               WORDS(ACTING))

Vocabulary vocabulary_of_all(void);
Vocabulary vocabulary_with(Vocabulary vocabulary, WordTableId table);

/* NULL for a word that those tables lack. */
const Word *word_find(Vocabulary vocabulary, const Symbol *name);
const Word *word_in_table(WordTableId table, const Symbol *name);
const Word *word_with_id(WordTableId table, WordId id);

/* A word is spelled the same in every table that has it. */
const char *word_name(WordId id);

/* These words could never name a creature. The list is closed: a user's creature hides any other
 * word of the top level, so that a new word breaks no stored scene. */
bool word_is_reserved(WordId id);

bool word_takes(const Word *word, size_t value_count);

/* Such as "1 or 3 values". */
void word_describe_counts(const Word *word, Buffer *out);

bool range_holds(const Range *range, double number);

/* Such as "a whole number from 1 to 16384". */
void range_describe(const Range *range, Buffer *out);

#endif
