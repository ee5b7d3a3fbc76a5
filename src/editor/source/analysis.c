#include "editor/source/analysis.h"

#include "base/color.h"
#include "editor/channel.h"
#include "editor/source/curve_keys.h"
#include "editor/source/highlight.h"
#include "editor/source/leg_gestures.h"
#include "editor/source/roles.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_LISTED = 1000, /* of parts, of params, of curves, and of a curve's keys */
    MAX_SIZES = 3
};

static const char *const ROLE_NAMES[] = {[ROLE_OTHER] = "other",
                                         [ROLE_CREATURE] = "creature",
                                         [ROLE_ACTOR] = "actor",
                                         [ROLE_JOINT] = "joint",
                                         [ROLE_SHAPE] = "shape"};

/* {text}, and for a literal also its `number`, `color`, `string` or `word`. */
static json_t *describe_value(Outline *outline, int32_t statement, size_t index) {
    json_t *field = json_pack("{ss}", "text", outline_value_text(outline, statement, index));
    if (!role_is_literal(outline, statement, index)) {
        return field;
    }
    const Term *term = outline_value(outline, statement, index).terms;
    double number = 0;
    Color color;
    if (outline_number(outline, statement, index, &number)) {
        json_object_set_new(field, "number", json_real(number));
    } else if (term->kind == TERM_COLOR) {
        json_object_set_new(field, "color", color_describe(color_from_rgba(term->rgba)));
    } else if (term->kind == TERM_NAME && color_from_name(term->symbol->folded->text, &color)) {
        json_object_set_new(field, "color", color_describe(color));
    } else if (term->kind == TERM_NAME || term->kind == TERM_STRING) {
        json_object_set_new(field, term->kind == TERM_NAME ? "word" : "string",
                            json_string(term->symbol->text));
    }
    return field;
}

/* An empty array for NO_STATEMENT. */
static json_t *describe_values(Outline *outline, int32_t statement) {
    json_t *fields = json_array();
    for (size_t i = 0; i < outline_value_count(outline, statement) && i < MAX_LISTED; i++) {
        json_array_append_new(fields, describe_value(outline, statement, i));
    }
    return fields;
}

/* An object with the values of the block's first statement of each of those words that it has. */
static json_t *describe_block(Outline *outline, int32_t block, const char *const *words) {
    json_t *fields = json_object();
    for (; *words != NULL; words++) {
        const int32_t statement = outline_find_owned(outline, block, *words);
        if (statement != NO_STATEMENT) {
            json_object_set_new(fields, *words, describe_values(outline, statement));
        }
    }
    return fields;
}

static json_t *describe_part(Outline *outline, int32_t statement) {
    const Role role = role_of(outline, statement);
    int depth = 0;
    for (int32_t s = outline->extents[statement].parent; s >= 0; s = outline->extents[s].parent) {
        depth += role_of(outline, s) != ROLE_OTHER;
    }
    return json_pack("{si ss ss ss si}", "at", outline_unit(outline, statement), "role",
                     ROLE_NAMES[role], "word", outline_word(outline, statement)->text, "name",
                     role == ROLE_SHAPE ? "" : outline_value_text(outline, statement, 0), "depth",
                     depth);
}

static json_t *describe_param(Outline *outline, int32_t param) {
    static const char *const rules[] = {"range", "above", "whole", "even", "choices", NULL};
    return json_pack("{si ss so so}", "at", outline_unit(outline, param), "name",
                     outline_value_text(outline, param, 0), "value",
                     describe_value(outline, param, 1), "rules",
                     describe_block(outline, param, rules));
}

/* It has a `plot` only if the text alone gives every key. */
static json_t *describe_curve(Outline *outline, int32_t statement) {
    json_t *written = json_array();
    KeyList keys = {0};
    bool is_plain = true;
    for (int32_t s = statement + 1; s < outline_end(outline, statement); s++) {
        const bool is_own = outline->extents[s].parent == statement;
        CurveKey key = {0};
        if (!outline_is(outline, s, "key")) {
            continue;
        }
        is_plain = is_plain && is_own && outline_number(outline, s, 0, &key.time) &&
                   outline_number(outline, s, 1, &key.value) &&
                   (keys.count == 0 || key.time > keys.items[keys.count - 1].time) &&
                   ARRAY_PUSH(&keys, key);
        if (is_own && json_array_size(written) < MAX_LISTED) {
            json_array_append_new(written, json_pack("{siso}", "at", outline_unit(outline, s),
                                                     "values", describe_values(outline, s)));
        }
    }
    const Curve curve = {keys.items, keys.count, curve_written_blend(outline, statement),
                         curve_written_loops(outline, statement)};
    json_t *plot = is_plain && keys.count > 0 ? curve_describe(&curve) : NULL;
    free(keys.items);
    return json_pack("{si ss ss sb so so*}", "at", outline_unit(outline, statement), "name",
                     outline_value_text(outline, statement, 0), "blend", BLEND_WORDS[curve.blend],
                     "loops", curve.loops, "keys", written, "plot", plot);
}

static json_t *describe_creature(Outline *outline, int32_t creature) {
    static const char *const words[] = {"speed", NULL};
    const bool has_legs = outline_holds(outline, creature, "leg");
    return json_pack("{si ss ss sb so}", "at", outline_unit(outline, creature), "name",
                     outline_value_text(outline, creature, 0), "gait",
                     gait_chosen(outline, creature), "hasLegs", has_legs, "fields",
                     describe_block(outline, creature, words));
}

/* NULL unless it is a part. */
static json_t *describe_selection(Outline *outline, int32_t statement) {
    static const char *const words[] = {"translate", "rotate_x", "rotate_y", "rotate_z", "scale",
                                        "color",     "at",       "heading",  "speed",    NULL};
    const Role role = role_of(outline, statement);
    if (role == ROLE_OTHER) {
        return NULL;
    }
    json_t *selection = describe_part(outline, statement);
    const Place place = {&outline->source, outline->extents[statement].start};
    const int32_t creature = role_creature(outline, statement);
    const int32_t holder = role_joint(outline, statement);
    const Word *word = role_word(outline, statement);
    json_object_set_new(selection, "line", json_integer((json_int_t)place_line(place)));
    json_object_set_new(selection, "fields", describe_block(outline, statement, words));
    if (role == ROLE_SHAPE && word != NULL && word->range != NULL &&
        outline_value_count(outline, statement) <= MAX_SIZES) {
        json_object_set_new(selection, "sizes", describe_values(outline, statement));
    }
    if (holder != NO_STATEMENT) {
        json_object_set_new(selection, "holder",
                            json_string(outline_value_text(outline, holder, 0)));
    }
    if (creature != NO_STATEMENT) {
        json_object_set_new(selection, "creature", describe_creature(outline, creature));
    } else if (role == ROLE_ACTOR && role_builtin(outline_word(outline, statement)->text) != NULL) {
        json_object_set_new(selection, "isBuiltin", json_true());
    }
    return selection;
}

/* The help for the statement at the cursor, and the place of the part that holds it. */
static json_t *describe_cursor(Outline *outline, uint32_t cursor) {
    int32_t statement = outline_statement_at(outline, cursor);
    const Word *word = statement >= 0 ? role_word(outline, statement) : NULL;
    json_t *reply = word != NULL ? json_pack("{ss ss ss}", "word", word->name, "values",
                                             word->values, "help", word->help)
                                 : json_object();
    while (statement >= 0 && role_of(outline, statement) == ROLE_OTHER) {
        statement = outline->extents[statement].parent;
    }
    if (statement >= 0) {
        json_object_set_new(reply, "part", json_integer(outline_unit(outline, statement)));
    }
    return reply;
}

static json_t *list_builtins(void) {
    json_t *kinds = json_array();
    for (const BuiltinCreature *creature = builtin_creatures; creature->kind != NULL; creature++) {
        json_array_append_new(kinds, json_string(creature->kind));
    }
    return kinds;
}

static json_t *list_gaits(void) {
    json_t *gaits = json_array();
    for (size_t i = 0; i < word_tables[WORDS_GAITS]->count; i++) {
        const Word *word = &word_tables[WORDS_GAITS]->words[i];
        if (role_is_plain_gait(word) || word->id == WORD_RUN) {
            json_array_append_new(gaits,
                                  json_pack("{ssss}", "word", word->name, "help", word->help));
        }
    }
    return gaits;
}

json_t *analysis_answer(Outline *outline, const json_t *request) {
    json_t *parts = json_array();
    json_t *params = json_array();
    json_t *curves = json_array();
    for (int32_t s = 0; s < outline->count; s++) {
        if (json_array_size(parts) < MAX_LISTED && role_of(outline, s) != ROLE_OTHER) {
            json_array_append_new(parts, describe_part(outline, s));
        } else if (json_array_size(curves) < MAX_LISTED && outline_is(outline, s, "curve")) {
            json_array_append_new(curves, describe_curve(outline, s));
        } else if (json_array_size(params) < MAX_LISTED && outline_is(outline, s, "param") &&
                   outline_owner(outline, s) == TOP_LEVEL && outline_value_count(outline, s) == 2) {
            json_array_append_new(params, describe_param(outline, s));
        }
    }
    const TextRange in_view = {outline_offset(outline, request_number(request, "from", 0)),
                               outline_offset(outline, request_number(request, "to", INFINITY))};
    const uint32_t cursor = outline_offset(outline, request_number(request, "cursor", 0));
    const int32_t selected = outline_starting_at(outline, request_number(request, "selected", -1));
    return json_pack("{sb so so so so so so* so so}", "isSound", outline->is_sound, "styles",
                     highlight_range(outline, in_view), "parts", parts, "params", params, "curves",
                     curves, "cursor", describe_cursor(outline, cursor), "selection",
                     describe_selection(outline, selected), "builtins", list_builtins(), "gaits",
                     list_gaits());
}
