#include "paint/script.h"

#include "base/array.h"

typedef struct {
    uint32_t first, last;
} CharacterRange;

/* Hebrew to Arabic's extensions, the marks of direction, presentation forms, and older scripts. */
static const CharacterRange RIGHT_TO_LEFT[] = {{0x0590, 0x08FF},   {0x200F, 0x200F},
                                               {0xFB1D, 0xFDFF},   {0xFE70, 0xFEFE},
                                               {0x10800, 0x10FFF}, {0x1E800, 0x1EFFF}};

/* Devanagari to Myanmar, Hangul's jamo, Tagalog to Vedic, controls of direction, and Brahmic
 * scripts further up. */
static const CharacterRange SHAPED[] = {{0x0900, 0x109F},  {0x1100, 0x11FF}, {0x1700, 0x1CFF},
                                        {0x202A, 0x202E},  {0x2066, 0x2069}, {0xA800, 0xABFF},
                                        {0x11000, 0x11FFF}};

/* Digits, punctuation and symbols, which take the direction of the letters round them. */
static const CharacterRange NEUTRAL[] = {{0x0000, 0x0040},  {0x005B, 0x0060}, {0x007B, 0x00BF},
                                         {0x2000, 0x200D},  {0x2010, 0x2BFF}, {0xFE00, 0xFE0F},
                                         {0x1F000, 0x1FAFF}};

static const CharacterRange INVISIBLE[] = {{0x200B, 0x200F}, {0x202A, 0x202E}, {0x2060, 0x2069},
                                           {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF}, {0xE0000, 0xE01EF}};

static const CharacterRange EMOJI[] = {{0x231A, 0x231B}, {0x23E9, 0x23FA}, {0x2600, 0x27BF},
                                       {0x2B1B, 0x2B1C}, {0x2B50, 0x2B55}, {0x1F000, 0x1FAFF}};

/* Chinese and Japanese, which are written without spaces. */
static const CharacterRange IDEOGRAPHIC[] = {
    {0x2E80, 0x9FFF}, {0xF900, 0xFAFF}, {0xFF01, 0xFF9F}, {0x20000, 0x3FFFF}};

/* Their punctuation, which does not start a line, or does not end one. */
static const CharacterRange CLOSING[] = {{0x3001, 0x3002}, {0x3009, 0x3009}, {0x300B, 0x300B},
                                         {0x300D, 0x300D}, {0x300F, 0x300F}, {0x3011, 0x3011},
                                         {0x30FC, 0x30FC}, {0xFF01, 0xFF01}, {0xFF09, 0xFF09},
                                         {0xFF0C, 0xFF0E}, {0xFF1A, 0xFF1B}, {0xFF1F, 0xFF1F}};
static const CharacterRange OPENING[] = {{0x3008, 0x3008}, {0x300A, 0x300A}, {0x300C, 0x300C},
                                         {0x300E, 0x300E}, {0x3010, 0x3010}, {0xFF08, 0xFF08}};

/* Spaces, the hyphen and dashes. */
static const CharacterRange BREAKING[] = {
    {' ', ' '}, {'-', '-'}, {0x200B, 0x200B}, {0x2013, 0x2014}};

static bool is_within(const CharacterRange *ranges, size_t count, uint32_t character) {
    for (size_t i = 0; i < count; i++) {
        if (character >= ranges[i].first && character <= ranges[i].last) {
            return true;
        }
    }
    return false;
}

#define IS_WITHIN(ranges, character) is_within(ranges, COUNT_OF(ranges), character)

bool script_is_complex(uint32_t character) {
    return IS_WITHIN(RIGHT_TO_LEFT, character) || IS_WITHIN(SHAPED, character);
}

bool script_starts_right_to_left(const uint32_t *characters, size_t count) {
    size_t first = 0;
    while (first < count && IS_WITHIN(NEUTRAL, characters[first])) {
        first++;
    }
    return first < count && IS_WITHIN(RIGHT_TO_LEFT, characters[first]);
}

bool script_is_invisible(uint32_t character) {
    return IS_WITHIN(INVISIBLE, character);
}

bool script_is_emoji(uint32_t character) {
    return IS_WITHIN(EMOJI, character);
}

bool script_may_break(uint32_t before, uint32_t after) {
    const bool is_minus = before == '-' && after >= '0' && after <= '9';
    if (after == ' ' || is_minus || IS_WITHIN(CLOSING, after) || IS_WITHIN(OPENING, before)) {
        return false;
    }
    return IS_WITHIN(BREAKING, before) || IS_WITHIN(IDEOGRAPHIC, before) ||
           IS_WITHIN(IDEOGRAPHIC, after);
}
