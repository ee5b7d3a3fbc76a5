/* Params, and the settings that reach them from an actor's block or the command line. A param's
 * default gives its type, so a setting is read only when its param is reached. */
#include "loader/statements.h"

#include "lang/decode.h"

#include <math.h>

typedef struct {
    const Symbol *name;
    DatumKind type;
    bool has_range;
    Range range;
    const Choices *choices;
    Datum value;
} Param;

static void read_choices(const Line *line, Param *param) {
    Choices *choices = builder_alloc(line->builder, 1, sizeof *choices);
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    const Symbol **words = builder_alloc(line->builder, line->count, sizeof *words);
    if (choices == NULL || words == NULL) {
        return;
    }
    for (size_t i = 0; i < line->count; i++) {
        if (!read_name(line, i, true, &words[i])) {
            return;
        }
    }
    *choices = (Choices){words, line->count};
    param->choices = choices;
}

static void run_rule(const Line *line) {
    Param *param = line->block->data;
    Range *range = &param->range;
    const WordId id = line->word->id;
    if (id == WORD_CHOICES) {
        read_choices(line, param);
        return;
    }
    double bounds[2] = {-INFINITY, INFINITY};
    param->has_range = true;
    if (!read_numbers(line, bounds)) {
        return;
    }
    if (bounds[0] > range->low || (bounds[0] == range->low && id == WORD_ABOVE)) {
        range->low = bounds[0];
        range->excludes_low = id == WORD_ABOVE;
    }
    if (bounds[0] > bounds[1]) {
        fail(line->builder, value_place(line, 0), "a range starts with its least value");
    }
    range->high = id == WORD_RANGE ? bounds[1] : range->high;
    range->is_whole |= id == WORD_WHOLE || id == WORD_EVEN;
    range->is_even |= id == WORD_EVEN;
}

/* The line is named after the param, so that messages are about it. */
static bool convert(const Line *line, const Param *param, Datum *datum) {
    const Place place = datum_place(line, datum);
    switch (param->type) {
    case DATUM_COLOR:
        return datum_to_color(line, datum);
    case DATUM_STRING:
        try_resolve(line, datum);
        return datum->kind == DATUM_STRING ||
               report_wrong_type(line, datum, "a \"string\" in quotes");
    case DATUM_WORD:
        resolve_as_word(line, datum);
        if (!is_text(datum)) {
            return report_wrong_type(line, datum, "a word");
        }
        datum->kind = DATUM_WORD;
        datum->choices = param->choices;
        return check_choice(line, datum, param->choices, param->name->text);
    default:
        if (param->type == DATUM_FLAG && !try_resolve(line, datum)) {
            return fail(line->builder, place, "'%s' is on or off, not '%s'", param->name->text,
                        datum->symbol->text);
        }
        if (!datum_to_number(line, datum) || !check_finite(line, datum->number)) {
            return false;
        }
        datum->kind = param->type;
        if (param->type == DATUM_FLAG && datum->number.constant != 0 &&
            datum->number.constant != 1) {
            return fail_value(line->builder, place, "'%s' is on or off, not %.16g",
                              param->name->text, datum->number.constant);
        }
        return check_range(line, place, param->has_range ? &param->range : NULL, &datum->number);
    }
}

static Word word_for(const Param *param) {
    const bool is_flag = param->type == DATUM_FLAG;
    return (Word){.id = WORD_PARAM,
                  .name = param->name->text,
                  .values = is_flag ? "[on or off]" : "VALUE",
                  .counts = TAKES(1) | (is_flag ? TAKES(0) : 0)};
}

static bool read_default(const Line *line, Param *param) {
    Datum *datum = &param->value;
    if (!evaluate(line, 1, datum)) {
        return false;
    }
    if (param->choices != NULL && param->has_range) {
        return fail(line->builder, line_place(line), "a param has choices or a range, not both");
    }
    if (param->choices != NULL || (!param->has_range && !try_resolve(line, datum))) {
        param->type = DATUM_WORD;
    } else if (param->has_range || datum->kind == DATUM_PERCENT || datum->kind == DATUM_MEMBER) {
        param->type = DATUM_NUMBER;
    } else {
        param->type = datum->kind;
        param->choices = datum->kind == DATUM_WORD ? datum->choices : NULL;
    }
    const Word word = word_for(param);
    Line named = *line;
    named.word = &word;
    return convert(&named, param, datum);
}

static bool read_setting(const Line *line, void *data) {
    Param *param = data;
    const Word word = word_for(param);
    Block block = {0};
    Line named = *line;
    named.word = &word;
    named.block = &block;
    if (line->builder->in_actor) {
        block.vocabulary = VOCABULARY(WORDS(ACTOR), WORDS(BODY), WORDS(GAITS));
    }
    if (!check_count(&named)) {
        return false;
    }
    if (line->count == 0) {
        param->value.number = value_of(1);
        return true;
    }
    return evaluate(&named, 0, &param->value) && convert(&named, param, &param->value);
}

/* On the command line a string needs no quotes, and anything else is a value as in a scene. */
static bool read_option_setting(Builder *builder, const Source *text, Param *param) {
    if (param->type == DATUM_STRING && text->text[0] != '"') {
        param->value.symbol = builder_symbol(builder, text->text);
        return param->value.symbol != NULL;
    }
    const SceneFile *file = file_parse(builder, text, "");
    if (file == NULL) {
        return false;
    }
    const Deferred where = {.line = line_at(builder, NULL, &file->tree, 0)};
    return deferred_run(&where, read_setting, param);
}

static int32_t settings_owner(const Builder *builder) {
    return builder->in_actor ? builder->draft.index : NONE;
}

static bool apply_setting(Builder *builder, Setting *setting, Param *param) {
    const bool is_good = setting->option != NULL
                             ? read_option_setting(builder, setting->option, param)
                             : deferred_run(&setting->where, read_setting, param);
    builder->origin = setting->place;
    return is_good;
}

void run_param(const Line *line) {
    Builder *builder = line->builder;
    Param param = {.range = {.low = -INFINITY, .high = INFINITY}};
    if (!read_new_name(line, 0, &param.name)) {
        return;
    }
    const int32_t found = builder_find(builder, SPACE_SETTING, settings_owner(builder), param.name);
    Block rules = {.vocabulary = VOCABULARY(WORDS(RULES)), .run = run_rule, .data = &param};
    bool is_good = block_run(line, &rules) && read_default(line, &param);
    if (builder->in_creature && (plain_name(line, 0) == NULL || symbol_is(param.name, "let") ||
                                 symbol_is(param.name, "include"))) {
        is_good = fail(builder, value_place(line, 0),
                       "an actor could not set this param; give it another name, with no '$'");
    }
    if (found != NONE) {
        builder->settings.items[found].is_used = true;
        is_good = is_good && apply_setting(builder, &builder->settings.items[found], &param);
    }
    if (!builder->in_actor) {
        /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
        (void)BUILDER_PUSH(builder, &builder->param_names, param.name);
    }
    bind_value(line, param.name, is_good ? param.value : (Datum){.kind = DATUM_BROKEN});
}

static void add_setting(Builder *builder, Setting setting) {
    const int32_t owner = settings_owner(builder);
    if (builder_find(builder, SPACE_SETTING, owner, setting.name) != NONE) {
        const bool is_option = setting.option != NULL;
        fail(builder, is_option ? NOWHERE : line_place(&setting.where.line),
             "%s'%s' is given twice", is_option ? "--set: " : "", setting.name->text);
        if (!is_option) {
            hint_at_earlier(&setting.where.line, NULL);
        }
    } else if (BUILDER_PUSH(builder, &builder->settings, setting)) {
        builder_name(builder, SPACE_SETTING, owner, setting.name,
                     (int32_t)builder->settings.count - 1);
    }
}

void settings_add(const Line *line, const Symbol *name) {
    if (line->statement->has_block) {
        fail(line->builder, line_place(line), "'%s' takes no { block }", name->text);
        return;
    }
    const Place place = line->count > 0 ? value_place(line, 0) : line_place(line);
    add_setting(line->builder, (Setting){.name = name, .where = line_defer(line), .place = place});
}

const Source *option_source(Builder *builder, const char *option, const char *value) {
    Buffer text = {0};
    buffer_print(&text, value);
    const Source *source = decode_text(&text, option, NOWHERE, builder->diags)
                               ? source_create(builder, option, text.data, text.length)
                               : NULL;
    buffer_free(&text);
    return source;
}

void settings_add_option(Builder *builder, const char *assignment) {
    const char *equals = strchr(assignment, '=');
    const char *start = assignment + strspn(assignment, " ");
    const size_t length = strcspn(start, " =");
    if (equals == NULL || length == 0 || start + length + strspn(start + length, " ") != equals) {
        fail(builder, NOWHERE, "--set takes NAME=VALUE, not '%s'", assignment);
        return;
    }
    const Symbol *name = symbol_intern(&builder->symbols, start, length);
    const Source *text = option_source(builder, "--set", equals + 1);
    if (name == NULL) {
        builder_out_of_memory(builder);
    } else if (text != NULL) {
        add_setting(builder, (Setting){.name = name, .option = text, .place = {text, 0}});
    }
}

static void report_unknown_option(Builder *builder, const Symbol *name) {
    fail(builder, NOWHERE, "--set: the scene has no top-level param '%s'", name->text);
    Spelling spelling = {.typed = name->text};
    for (size_t i = 0; i < builder->param_names.count; i++) {
        spelling_offer(&spelling, builder->param_names.items[i]->text);
    }
    if (!spelling_hint(&spelling, builder->diags)) {
        diag_hint(builder->diags, "declare it in the scene, as 'param %s DEFAULT'", name->text);
    }
}

void settings_close(Builder *builder) {
    for (size_t i = 0; i < builder->settings.count; i++) {
        const Setting *setting = &builder->settings.items[i];
        if (setting->is_used || builder->diags->error_count > 0) {
            continue;
        }
        if (setting->option != NULL) {
            report_unknown_option(builder, setting->name);
        } else {
            fail(builder, line_place(&setting->where.line),
                 "'%s' has no effect with this actor's other parameters", setting->name->text);
        }
    }
    builder->settings.count = 0;
}
