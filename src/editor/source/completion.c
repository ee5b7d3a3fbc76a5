#include "editor/source/completion.h"

#include "editor/channel.h"
#include "editor/source/roles.h"
#include "lang/lexer.h"
#include "loader/values.h"

#include <strings.h>

enum {
    MAX_CHOICES = 200
};

typedef struct {
    const char *typed;
    json_t *by_text; /* an object, which keeps its order and each text once */
} Completions;

static void offer(Completions *choices, const char *text, const char *values, const char *help) {
    if (*text != '\0' && strncasecmp(text, choices->typed, strlen(choices->typed)) == 0 &&
        json_object_size(choices->by_text) < MAX_CHOICES &&
        json_object_get(choices->by_text, text) == NULL) {
        json_object_set_new(choices->by_text, text,
                            json_pack("{ssssss}", "text", text, "values", values, "help", help));
    }
}

static void offer_params(Completions *choices, Outline *outline, int32_t creature) {
    for (int32_t s = outline_first(outline, creature); s >= 0; s = outline_next(outline, s)) {
        if (outline_is(outline, s, "param")) {
            offer(choices, outline_name(outline, s, 0), outline_value_text(outline, s, 1),
                  "A param of this creature");
        }
    }
}

static void offer_params_of_kind(Completions *choices, Outline *whole, const char *kind) {
    const int32_t own = outline_find_named(whole, TOP_LEVEL, "creature", kind);
    const BuiltinCreature *builtin = role_builtin(kind);
    if (own != NO_STATEMENT || builtin == NULL) {
        offer_params(choices, whole, own);
        return;
    }
    Outline source;
    if (outline_init(&source, builtin->text)) {
        offer_params(choices, &source, outline_find(&source, TOP_LEVEL, "creature"));
    }
    outline_free(&source);
}

/* A kind that plays a file has a table of its own, whose words stand "in a KIND actor". */
static void offer_kinds_of_tables(Completions *choices, Outline *whole) {
    static const char ARTICLE[] = " a ";
    static const char NOUN[] = " actor";
    for (size_t table = 0; table < WORDS_TABLE_COUNT; table++) {
        for (const char *at = word_tables[table]->home; (at = strstr(at, ARTICLE)) != NULL;) {
            at += strlen(ARTICLE);
            const char *kind = arena_text(&whole->arena, at, name_length(at));
            if (kind != NULL && strncmp(at + strlen(kind), NOUN, strlen(NOUN)) == 0) {
                offer(choices, kind, "[NAME]", "Places an actor from a file");
            }
        }
    }
}

static void offer_kinds(Completions *choices, Outline *whole) {
    for (int32_t s = 0; s < whole->count; s++) {
        if (outline_is(whole, s, "creature")) {
            offer(choices, outline_name(whole, s, 0), "[NAME]", "Places your own creature");
        }
    }
    for (const BuiltinCreature *creature = builtin_creatures; creature->kind != NULL; creature++) {
        offer(choices, creature->kind, "[NAME]", "Places a built-in creature");
    }
}

static void offer_words(Completions *choices, Outline *whole, const Outline *before,
                        int32_t block) {
    if (role_of(before, block) == ROLE_ACTOR) {
        offer_params_of_kind(choices, whole, outline_word(before, block)->text);
    }
    /* Backwards, so that the words of every block, which are the first table, come last. */
    const Vocabulary vocabulary = role_vocabulary(before, block);
    for (size_t table = WORDS_TABLE_COUNT; table-- > 0;) {
        for (size_t i = 0; vocabulary.has[table] && i < word_tables[table]->count; i++) {
            const Word *word = &word_tables[table]->words[i];
            offer(choices, word->name, word->values, word->help);
        }
    }
    if (block == TOP_LEVEL) {
        offer_kinds(choices, whole);
        offer_kinds_of_tables(choices, whole);
    }
}

/* A word's values are written as in "toon or flat", "[FLAG]" and "C [C2]". */
static void offer_spelled_values(Completions *choices, Outline *whole, const Word *word) {
    for (const char *at = word->values; *at != '\0';) {
        const size_t length = name_length(at);
        const char *name = arena_text(&whole->arena, at, length);
        at += length > 0 ? length : 1;
        if (name == NULL || strcmp(name, "or") == 0) {
            continue;
        }
        if (strcmp(name, "FLAG") == 0) {
            offer(choices, "on", "", "");
            offer(choices, "off", "", "");
        } else if (strcmp(name, "C") == 0) {
            for (size_t i = 0; color_name(i) != NULL; i++) {
                offer(choices, color_name(i), "", "A colour");
            }
        } else if (*name >= 'a' && *name <= 'z' && strchr(word->values, '"') == NULL) {
            offer(choices, name, "", word->help);
        }
    }
}

static void offer_names(Completions *choices, const Outline *whole) {
    static const char *const naming[][2] = {
        {"let", "A value"},   {"param", "A param"},  {"clock", "A clock"},   {"curve", "A curve"},
        {"joint", "A joint"}, {"repeat", "A count"}, {"marker", "A marker"},
    };
    static const char *const inputs[][2] = {
        {"t", "The time in seconds"},
        {"pi", "3.14159..."},
        {"cycle", "In a creature: from 0 to 1 over each stride"},
        {"pace", "In a creature: its speed"},
        {"travel", "In a creature: the distance gone"},
    };
    for (int32_t s = 0; s < whole->count; s++) {
        for (size_t i = 0; i < COUNT_OF(naming); i++) {
            if (outline_is(whole, s, naming[i][0])) {
                offer(choices, outline_name(whole, s, 0), "", naming[i][1]);
            }
        }
        if (role_of(whole, s) == ROLE_ACTOR) {
            const char *name = outline_name(whole, s, 0);
            offer(choices, *name != '\0' ? name : outline_word(whole, s)->text, "", "An actor");
        }
    }
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        offer(choices, inputs[i][0], "", inputs[i][1]);
    }
    for (size_t i = 0; function_name(i) != NULL; i++) {
        offer(choices, function_name(i), "", "A function");
    }
}

/* Whether the parser read a name there, and so no part of a comment, a string or a number. */
static bool has_name_at(const Outline *outline, uint32_t offset) {
    for (size_t i = outline->tree.terms.count; i-- > 0;) {
        const Term *term = &outline->tree.terms.items[i];
        if (term->offset == offset && term->kind == TERM_NAME) {
            return true;
        }
    }
    return false;
}

/* Half-typed text seldom parses. So what is parsed is the text before the name at the cursor, a
 * stand-in for that name, and braces enough to close every block. */
static void offer_at(Completions *choices, Outline *whole, uint32_t start) {
    Buffer text = {0};
    buffer_append(&text, whole->source.text, start);
    buffer_print(&text, "_\n");
    for (int i = 0; i < MAX_NESTING; i++) {
        buffer_print(&text, "}");
    }
    Outline before;
    if (outline_init(&before, buffer_text(&text)) && before.count > 0) {
        const int32_t last = before.count - 1;
        const Word *word = role_word(&before, last);
        const bool is_new_name = word != NULL && strncmp(word->values, "NAME", 4) == 0 &&
                                 outline_value(&before, last, 0).range.from == start;
        if (before.extents[last].start == start) {
            offer_words(choices, whole, &before, outline_owner(&before, last));
        } else if (has_name_at(&before, start) && !is_new_name) {
            if (word != NULL) {
                offer_spelled_values(choices, whole, word);
            }
            offer_names(choices, whole);
        }
    }
    outline_free(&before);
    buffer_free(&text);
}

json_t *completion_answer(Outline *outline, const json_t *request) {
    const char *text = outline->source.text;
    const uint32_t cursor = outline_offset(outline, request_number(request, "cursor", 0));
    uint32_t start = cursor;
    while (start > 0 && ((text[start - 1] & 0x80) != 0 || name_length(text + start - 1) > 0)) {
        start--;
    }
    Completions choices = {outline_text(outline, (TextRange){start, cursor}), json_object()};
    offer_at(&choices, outline, start);

    json_t *list = json_array();
    for (void *at = json_object_iter(choices.by_text); at != NULL;
         at = json_object_iter_next(choices.by_text, at)) {
        json_array_append(list, json_object_iter_value(at));
    }
    json_decref(choices.by_text);
    return json_pack("{siso}", "from", (int)outline->units[start], "choices", list);
}
