#include "editor/source/roles.h"

#include "base/color.h"

#include <stdio.h>
#include <strings.h>

enum {
    LONGEST_PHRASE = 96
};

Role role_of(const Outline *outline, int32_t statement) {
    if (statement < 0) {
        return ROLE_OTHER;
    }
    if (outline_is(outline, statement, "creature")) {
        return ROLE_CREATURE;
    }
    if (outline_is(outline, statement, "joint") || outline_is(outline, statement, "chain")) {
        return ROLE_JOINT;
    }
    const Symbol *name = outline_word(outline, statement);
    const Word *part = word_in_table(WORDS_PARTS, name);
    if (part != NULL) {
        return (part->traits & (MAY_HAVE_BLOCK | NEEDS_BLOCK)) != 0 ? ROLE_SHAPE : ROLE_OTHER;
    }
    if (outline_owner(outline, statement) != TOP_LEVEL || name->length == 0) {
        return ROLE_OTHER;
    }
    const Word *word = word_find(vocabulary_with(TOP_LEVEL_WORDS, WORDS_CONTROL), name);
    const bool is_kind =
        word == NULL || (!word_is_reserved(word->id) &&
                         outline_find_named(outline, TOP_LEVEL, "creature", name->text) >= 0);
    return is_kind ? ROLE_ACTOR : ROLE_OTHER;
}

/* A table's home is a phrase such as "in a joint or in a shape's block". */
static bool home_names(const char *home, const char *noun) {
    static const char *const articles[] = {"a", "an", "the", "its", "'s"};
    for (size_t i = 0; i < COUNT_OF(articles); i++) {
        char phrase[LONGEST_PHRASE];
        snprintf(phrase, sizeof phrase, "%s %s", articles[i], noun);
        const char *found = strstr(home, phrase);
        const char *after = found != NULL ? found + strlen(phrase) : "?";
        if (strchr(" ,'", after[*after == 's']) != NULL) {
            return true;
        }
    }
    return false;
}

static bool add_tables_for(Vocabulary *vocabulary, const char *noun) {
    bool found = false;
    for (size_t table = 0; table < WORDS_TABLE_COUNT; table++) {
        if (home_names(word_tables[table]->home, noun)) {
            found = vocabulary->has[table] = true;
        }
    }
    return found;
}

/* The blocks whose words are not all found by their own name. */
static bool add_unnamed_tables(Vocabulary *vocabulary, const Outline *outline, int32_t block) {
    static const char *const timed[] = {"play",   "ik", "aim",  "look_at", "text",
                                        "camera", "go", "face", "jump"};
    bool is_timed = false;
    for (size_t i = 0; i < COUNT_OF(timed); i++) {
        is_timed |= outline_is(outline, block, timed[i]);
    }
    vocabulary->has[WORDS_TIMING] |= is_timed;
    if (outline_is(outline, block, "pose")) {
        vocabulary->has[WORDS_TRANSFORMS] = true;
        return true;
    }
    switch (role_of(outline, block)) {
    case ROLE_ACTOR:
        return add_tables_for(vocabulary, "actor");
    case ROLE_SHAPE:
        return add_tables_for(vocabulary, "shape");
    case ROLE_JOINT:
        return add_tables_for(vocabulary, "joint");
    case ROLE_CREATURE:
    case ROLE_OTHER:
        break;
    }
    return is_timed || (outline_is(outline, block, "end") && add_tables_for(vocabulary, "joint"));
}

Vocabulary role_vocabulary(const Outline *outline, int32_t block) {
    if (block == TOP_LEVEL) {
        return vocabulary_with(TOP_LEVEL_WORDS, WORDS_CONTROL);
    }
    Vocabulary vocabulary = VOCABULARY(WORDS(CONTROL));
    const bool is_named = add_tables_for(&vocabulary, outline_word(outline, block)->folded->text);
    return add_unnamed_tables(&vocabulary, outline, block) || is_named ? vocabulary
                                                                       : vocabulary_of_all();
}

const Word *role_word(const Outline *outline, int32_t statement) {
    return word_find(role_vocabulary(outline, outline_owner(outline, statement)),
                     outline_word(outline, statement));
}

bool role_is_transform(const Outline *outline, int32_t statement) {
    return word_in_table(WORDS_TRANSFORMS, outline_word(outline, statement)) != NULL;
}

int32_t role_creature(const Outline *outline, int32_t statement) {
    return role_of(outline, statement) == ROLE_ACTOR
               ? outline_find_named(outline, TOP_LEVEL, "creature",
                                    outline_word(outline, statement)->text)
               : outline_enclosing(outline, statement, "creature");
}

const BuiltinCreature *role_builtin(const char *kind) {
    for (const BuiltinCreature *creature = builtin_creatures; creature->kind != NULL; creature++) {
        if (strcasecmp(creature->kind, kind) == 0) {
            return creature;
        }
    }
    return NULL;
}

bool role_is_plain_gait(const Word *word) {
    return word != NULL && (word->id == WORD_WALK || word->id == WORD_SCUTTLE);
}

int32_t role_gait(const Outline *outline, int32_t creature) {
    for (int32_t s = creature + 1; s < outline_end(outline, creature); s++) {
        if (outline_owner(outline, s) == creature &&
            role_is_plain_gait(word_in_table(WORDS_GAITS, outline_word(outline, s)))) {
            return s;
        }
    }
    return NO_STATEMENT;
}

/* Whether a block around the statement gives the name a value. An included file may, unseen. */
static bool is_bound(const Outline *outline, int32_t statement, const char *name) {
    for (int32_t inner = statement; inner >= 0; inner = outline->extents[inner].parent) {
        const int32_t block = outline->extents[inner].parent;
        for (int32_t s = outline_first(outline, block); s != inner; s = outline_next(outline, s)) {
            if (names_a_value(outline_word(outline, s)) &&
                strcmp(outline_name(outline, s, 0), name) == 0) {
                return true;
            }
        }
    }
    return false;
}

/* A name is a word of its own only as a colour, a flag, or the default of a param. */
static bool is_plain_word(const Outline *outline, int32_t statement, const Symbol *name) {
    const Word *word = role_word(outline, statement);
    Color color;
    const bool may_be_word = color_from_name(name->folded->text, &color) ||
                             (word != NULL && strstr(word->values, "FLAG") != NULL) ||
                             (outline_is(outline, statement, "param") &&
                              strcmp(name->text, "t") != 0 && strcmp(name->text, "pi") != 0);
    return may_be_word && !is_bound(outline, statement, name->text);
}

bool role_is_literal(const Outline *outline, int32_t statement, size_t index) {
    const WrittenValue value = outline_value(outline, statement, index);
    double number = 0;
    if (value.count != 1) {
        return outline_number(outline, statement, index, &number);
    }
    return value.terms[0].kind != TERM_NAME ||
           is_plain_word(outline, statement, value.terms[0].symbol);
}

int32_t role_camera_at(const Outline *outline, double time_s) {
    int32_t chosen = NO_STATEMENT;
    double latest_s = 0;
    for (int32_t s = outline_first(outline, TOP_LEVEL); s >= 0; s = outline_next(outline, s)) {
        double from_s = 0;
        outline_number(outline, outline_find(outline, s, "from"), 0, &from_s);
        if (outline_is(outline, s, "camera") && from_s <= time_s && from_s >= latest_s) {
            chosen = s;
            latest_s = from_s;
        }
    }
    return chosen;
}

int32_t role_first(const Outline *outline, int32_t block, Role role) {
    int32_t s = outline_first(outline, block);
    while (s >= 0 && role_of(outline, s) != role) {
        s = outline_next(outline, s);
    }
    return s;
}

int32_t role_joint(const Outline *outline, int32_t statement) {
    for (int32_t s = statement; s >= 0; s = outline->extents[s].parent) {
        if (role_of(outline, s) == ROLE_JOINT) {
            return s;
        }
    }
    return role_first(outline, role_creature(outline, statement), ROLE_JOINT);
}
