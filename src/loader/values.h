/* Reading a statement's values. Every function that returns false has reported why. */
#ifndef KINRENDER_LOADER_VALUES_H
#define KINRENDER_LOADER_VALUES_H

#include "loader/builder.h"

static inline Place line_place(const Line *line) {
    return (Place){line->tree->source, line->statement->offset};
}

static inline const Phrase *line_phrase(const Line *line, size_t index) {
    return &line->tree->phrases.items[line->statement->first_phrase + index];
}

static inline const Term *line_first_term(const Line *line, size_t index) {
    return &line->tree->terms.items[line_phrase(line, index)->first_term];
}

static inline Place value_place(const Line *line, size_t index) {
    return (Place){line->tree->source, line_phrase(line, index)->offset};
}

static inline Place datum_place(const Line *line, const Datum *datum) {
    return (Place){line->tree->source, datum->offset};
}

static inline const char *line_word(const Line *line) {
    return line->word != NULL ? line->word->name : line->statement->word->text;
}

/* The value's name if it is nothing but a plain name, else NULL. */
const Symbol *plain_name(const Line *line, size_t index);

/* evaluate.c: expressions. */

/* Leaves a bare name as a DATUM_NAME. */
bool evaluate(const Line *line, size_t index, Datum *datum);

/* Adds an operation, blamed on the user's own text. */
Value apply_at(Builder *builder, Place place, Op op, const Value *operands);

/* names.c: what a name stands for, and data as the type that is wanted. */

static inline bool set_number(Datum *datum, DatumKind kind, Value value) {
    datum->kind = kind;
    datum->number = value;
    return true;
}

static inline bool is_text(const Datum *datum) {
    return datum->kind == DATUM_WORD || datum->kind == DATUM_STRING;
}

/* Replaces a name by the value that it stands for. The first reports nothing, and leaves an
 * unknown name as it is. */
bool try_resolve(const Line *line, Datum *datum);
bool resolve(const Line *line, Datum *datum);

/* A name becomes the word or string that it stands for, or else a word itself. */
void resolve_as_word(const Line *line, Datum *datum);

bool datum_to_number(const Line *line, Datum *datum);
bool datum_to_color(const Line *line, Datum *datum);

/* Refuses a number that is sure not to be finite. */
bool check_finite(const Line *line, Value value);
bool check_choice(const Line *line, const Datum *word, const Choices *choices, const char *subject);
bool report_wrong_type(const Line *line, const Datum *datum, const char *wanted);

/* For a colour at that place that was likely meant as a comment. False when there is none. */
bool hint_at_comment(const Line *line, Place place);

/* functions.c: calls. The result replaces the first datum, which is the function's name. */
bool call_function(const Line *line, Datum *call, size_t argument_count);
bool is_function_name(const Symbol *name);

/* Their names in turn; NULL past the last. */
const char *function_name(size_t index);

/* counts.c */

bool check_count(const Line *line);
void hint_at_usage(const Line *line);

/* A decimal comma or a unit explains a wrong count better than the count does. True if it found
 * and reported one. */
bool report_cause_of_count(const Line *line);

/* That the first `count` values are whole points, with no comma inside one. */
bool check_points(const Line *line, size_t count, size_t dimensions);

/* Whether it is a unit that follows a number, which it then reports. */
bool report_if_unit(const Line *line, size_t index);

/* values.c: values by type, checked against the range of the line's word. */

/* The whole number that a sum such as 0.3/0.1 only just misses, or else the number itself. */
double forgive_rounding(double number);

/* A value that varies is checked whenever it is computed. */
bool check_range(const Line *line, Place place, const Range *range, Value *value);

/* Refuses what depends on `cycle`, `pace` or `travel`. */
bool check_not_of_stride(const Line *line, const Value *values, size_t count);

bool read_value(const Line *line, size_t index, Value *value);
bool read_number(const Line *line, size_t index, double *number);

/* All of the line's values. */
bool read_values(const Line *line, Value *values);
bool read_numbers(const Line *line, double *numbers);

bool read_given(const Line *line, size_t index, Given *given);
bool read_string(const Line *line, size_t index, const Symbol **text);

/* A name being defined; a joint's may be quoted. */
bool read_name(const Line *line, size_t index, bool may_be_quoted, const Symbol **name);
bool read_reference(const Line *line, size_t index, Reference *reference);

/* The line's one optional value; on without it. */
bool read_flag(const Line *line, bool *flag);

/* Which of the words in the table's "a or b" it is, from 0. */
bool read_option(const Line *line, size_t index, int *option);

#endif
