#include "loader/words/words.h"

#include <math.h>

enum {
    COUNT_BITS = 31 /* the last bit of a word's counts stands for all greater ones too */
};

#define WORD_TABLE_ADDRESS(name) &name##_TABLE,
const WordTable *const word_tables[WORDS_TABLE_COUNT] = {EACH_WORD_TABLE(WORD_TABLE_ADDRESS)};

Vocabulary vocabulary_of_all(void) {
    Vocabulary all;
    for (size_t table = 0; table < WORDS_TABLE_COUNT; table++) {
        all.has[table] = true;
    }
    return all;
}

Vocabulary vocabulary_with(Vocabulary vocabulary, WordTableId table) {
    vocabulary.has[table] = true;
    return vocabulary;
}

const Word *word_in_table(WordTableId table, const Symbol *name) {
    for (size_t i = 0; i < word_tables[table]->count; i++) {
        if (symbol_is(name, word_tables[table]->words[i].name)) {
            return &word_tables[table]->words[i];
        }
    }
    return NULL;
}

const Word *word_find(Vocabulary vocabulary, const Symbol *name) {
    const Word *word = NULL;
    for (size_t table = 0; word == NULL && table < WORDS_TABLE_COUNT; table++) {
        word = vocabulary.has[table] ? word_in_table((WordTableId)table, name) : NULL;
    }
    return word;
}

const Word *word_with_id(WordTableId table, WordId id) {
    for (size_t i = 0; i < word_tables[table]->count; i++) {
        if (word_tables[table]->words[i].id == id) {
            return &word_tables[table]->words[i];
        }
    }
    return NULL;
}

const char *word_name(WordId id) {
    for (size_t table = 0; table < WORDS_TABLE_COUNT; table++) {
        const Word *word = word_with_id((WordTableId)table, id);
        if (word != NULL) {
            return word->name;
        }
    }
    return "";
}

bool word_takes(const Word *word, size_t value_count) {
    return (word->counts & TAKES(value_count < COUNT_BITS ? value_count : COUNT_BITS)) != 0;
}

void word_describe_counts(const Word *word, Buffer *out) {
    const char *joiner = word_takes(word, COUNT_BITS) ? "at least " : "";
    for (size_t count = 0; count < COUNT_BITS && word->counts != TAKES(0); count++) {
        if (word_takes(word, count)) {
            buffer_printf(out, "%s%zu", joiner, count);
            joiner = " or ";
            if (word_takes(word, COUNT_BITS)) {
                break;
            }
        }
    }
    const bool is_one = word->counts == TAKES(1) || word->counts == TAKES_AT_LEAST(1);
    buffer_print(out, word->counts == TAKES(0) ? "no values" : is_one ? " value" : " values");
}

bool range_holds(const Range *range, double number) {
    return (range->excludes_low ? number > range->low : number >= range->low) &&
           number <= range->high && (!range->is_whole || number == floor(number)) &&
           (!range->is_even || fmod(number, 2) == 0);
}

void range_describe(const Range *range, Buffer *out) {
    const bool has_low = isfinite(range->low);
    const bool has_high = isfinite(range->high);
    const char *noun = range->is_even ? "an even number" : range->is_whole ? "a whole number" : "";
    buffer_printf(out, "%s%s", noun, noun[0] != '\0' && has_low ? " " : "");
    if (range->excludes_low) {
        buffer_printf(out, "above %.16g", range->low);
    } else if (has_low) {
        buffer_printf(out, has_high || range->is_whole ? "from %.16g" : "at least %.16g",
                      range->low);
    }
    if (has_high) {
        buffer_printf(out, range->excludes_low ? " and at most %.16g" : " to %.16g", range->high);
    } else if (has_low && range->is_whole && !range->excludes_low) {
        buffer_print(out, " up");
    }
}

bool word_is_reserved(WordId id) {
    /* clang-format off */
    static const WordId reserved[] = {
        WORD_LET, WORD_REPEAT, WORD_IF, WORD_ELSE, WORD_INCLUDE, WORD_CURVE, WORD_PARAM,
        WORD_CREATURE, WORD_SIZE, WORD_FPS, WORD_DURATION, WORD_FRAMES, WORD_LOOP, WORD_TIMESTEP,
        WORD_SEED, WORD_BACKGROUND, WORD_SHADING, WORD_LIGHT, WORD_ARENA, WORD_TEXT, WORD_FONT,
        WORD_OVERLAY, WORD_CAMERA, WORD_GROUND, WORD_JOINT, WORD_CHAIN, WORD_COLOR, WORD_SPHERE,
        WORD_ELLIPSOID, WORD_BOX, WORD_CAPSULE, WORD_CYLINDER, WORD_POLYGON, WORD_LINE, WORD_MARKER,
        WORD_IK, WORD_AIM};
    /* clang-format on */
    for (size_t i = 0; i < COUNT_OF(reserved); i++) {
        if (reserved[i] == id) {
            return true;
        }
    }
    return false;
}
