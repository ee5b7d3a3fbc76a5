/* Highlighting, completion and the panels' facts. A | marks the cursor. */
#include "editor/source/analysis.h"

#include "base/file.h"
#include "base/json_buffer.h"
#include "base/random.h"
#include "editor/channel.h"
#include "editor/source/completion.h"
#include "editor/source/gestures.h"
#include "editor/source/roles.h"

#include "support/program.h"

typedef json_t *TextAnswer(Outline *outline, const json_t *request);

/* One member of the reply, as JSON with ' for ". It lasts until the next call. */
static const char *asked(TextAnswer *answer, const char *marked, const char *member) {
    static Buffer result;
    const size_t at = strcspn(marked, "|");
    const json_int_t cursor = (json_int_t)utf16_length(marked, at);
    Buffer text = {0};
    buffer_append(&text, marked, at);
    buffer_print(&text, marked + at + (marked[at] == '|'));
    Outline outline;
    assert_true(outline_init(&outline, buffer_text(&text)));
    json_t *request = json_pack("{sI sI sI ss}", "cursor", cursor, "selected", cursor, "at", cursor,
                                "gesture", "remove");
    json_t *reply = answer(&outline, request);
    assert_non_null(reply);
    buffer_clear(&result);
    if (json_object_get(reply, member) != NULL) {
        json_to_buffer(json_object_get(reply, member), JSON_COMPACT | JSON_ENCODE_ANY, &result);
    }
    for (size_t i = 0; i < result.length; i++) {
        result.data[i] = (char)(result.data[i] == '"' ? '\'' : result.data[i]);
    }
    json_decref(request);
    json_decref(reply);
    outline_free(&outline);
    buffer_free(&text);
    return buffer_text(&result);
}

static bool offers(const char *marked, const char *word) {
    Buffer entry = {0};
    buffer_printf(&entry, "'text':'%s'", word);
    const bool found = strstr(asked(completion_answer, marked, "choices"), entry.data) != NULL;
    buffer_free(&entry);
    return found;
}

static void a_hash_is_coloured_as_the_parser_reads_it(void **state) {
    (void)state;
    assert_string_equal(asked(analysis_answer, "color #add #add", "styles"),
                        "[[0,5,'word'],[6,10,'color'],[11,15,'comment']]");
    assert_string_equal(asked(analysis_answer, "text \"#1\" // a", "styles"),
                        "[[0,4,'word'],[5,9,'string'],[10,14,'comment']]");
}

static void places_count_as_the_page_does(void **state) {
    (void)state;
    /* An emoji, a zero-width space, a no-break space and a Unicode minus. */
    assert_string_equal(asked(analysis_answer,
                              "#\xF0\x9F\x98\x80\n\xE2\x80\x8Blet\xC2\xA0z \xE2\x88\x92"
                              "12",
                              "styles"),
                        "[[0,3,'comment'],[5,8,'control'],[11,12,'number'],[12,14,'number']]");
}

static void completion_offers_the_words_of_the_block(void **state) {
    (void)state;
    assert_true(offers("dur|", "duration") && offers("FLA|", "flamingo") && offers("mo|", "mocap"));
    assert_true(offers("creature cart {}\nca|", "cart"));
    assert_true(offers("joint a { repeat i 2 { tr|", "translate"));
    assert_false(offers("joint a { }\ntr|", "translate"));
    assert_false(offers("joint a { dur| }", "duration"));
    assert_true(offers("sphere 1 { |}", "glow") && !offers("sphere 1 { |}", "joint"));
    assert_true(offers("spider { l| }", "legs") && offers("spider { l| }", "look_at"));
    assert_true(offers("cart { wh| }\ncreature cart { param wheel 1 }", "wheel"));
    assert_true(offers("chain a i 3 { end { sp|", "sphere") && offers("mocap { fi|", "file"));
}

static void completion_offers_values_but_not_in_comments_or_strings(void **state) {
    (void)state;
    assert_true(offers("shading |", "flat") && offers("sphere 1 { color tom| }", "tomato"));
    assert_true(offers("let girth 1\nsphere (2 * gi|", "girth") && offers("sphere sq|", "sqrt"));
    assert_true(offers("prey rabbit\nseeker { chase r| }", "rabbit"));
    assert_false(offers("sphere 1 # sq|", "sqrt") || offers("text \"sq|\"", "sqrt"));
    assert_false(offers("# dur|", "duration") || offers("let s|", "sin"));
}

/* A table is found by the phrase that says where its words stand, so a new one must name its block.
 */
static void every_table_is_offered_in_some_block(void **state) {
    (void)state;
    Buffer text = {0};
    Outline outline;
    assert_true(outline_init(&outline, ""));
    json_t *reply = completion_answer(&outline, NULL);
    const json_t *top_level = json_object_get(reply, "choices");
    for (size_t i = 0; i < json_array_size(top_level); i++) {
        buffer_printf(&text, "%s {}\n", request_text(json_array_get(top_level, i), "text"));
    }
    json_decref(reply);
    outline_free(&outline);
    for (size_t table = 0; table < WORDS_TABLE_COUNT; table++) {
        for (size_t i = 0; i < word_tables[table]->count; i++) {
            buffer_printf(&text, "creature c { %s {} }\n", word_tables[table]->words[i].name);
        }
    }
    assert_true(outline_init(&outline, buffer_text(&text)));
    const Vocabulary all = vocabulary_of_all();
    for (size_t table = 0; table < WORDS_TABLE_COUNT; table++) {
        bool is_offered = false;
        for (int32_t block = TOP_LEVEL; block < outline.count && !is_offered; block++) {
            const Vocabulary words = role_vocabulary(&outline, block);
            is_offered = words.has[table] && memcmp(&words, &all, sizeof all) != 0;
        }
        if (!is_offered) {
            fail_msg("no block is offered the words that stand %s", word_tables[table]->home);
        }
    }
    outline_free(&outline);
    buffer_free(&text);
}

static void only_literals_have_values(void **state) {
    (void)state;
    assert_contains(
        asked(analysis_answer, "|joint a { translate -1 t 1/2; color Gold }", "selection"),
        "'fields':{'translate':[{'text':'-1','number':-1.0},{'text':'t'},{'text':'1/2'}],"
        "'color':[{'text':'Gold','color':'#ffd700'}]}");
    assert_string_equal(asked(analysis_answer, "creature c { param a 1 }", "params"), "[]");
    assert_null(strstr(asked(analysis_answer, "curve c { key 0 pi }", "curves"), "plot"));
}

/* Typing passes through every kind of broken text. */
static void damaged_text_is_answered_within_its_length(void **state) {
    (void)state;
    static const char marks[] = "{}();,\"#/\n $.-";
    Buffer whole = {0};
    Buffer text = {0};
    assert_int_equal(file_read("scenes/arm.txt", 1 << 20, &whole), 0);
    for (uint64_t seed = 0; seed < 300; seed++) {
        buffer_clear(&text);
        buffer_append(&text, whole.data, 1 + (size_t)(random_at(seed, -1) * (double)whole.length));
        for (int i = 0; i < 4; i++) {
            const char mark = marks[(size_t)(random_at(seed, i + 10) * (double)strlen(marks))];
            text.data[(size_t)(random_at(seed, i) * (double)text.length)] =
                (char)(i > 0 ? mark : '|');
        }
        asked(completion_answer, buffer_text(&text), "choices");
        asked(gesture_answer, buffer_text(&text), "edits");
        Outline outline;
        assert_true(outline_init(&outline, buffer_text(&text)));
        json_t *reply = analysis_answer(&outline, NULL);
        const json_t *styles = json_object_get(reply, "styles");
        for (size_t i = 0; i < json_array_size(styles); i++) {
            const json_t *piece = json_array_get(styles, i);
            assert_in_range(json_integer_value(json_array_get(piece, 1)),
                            json_integer_value(json_array_get(piece, 0)) + 1, text.length);
        }
        json_decref(reply);
        outline_free(&outline);
    }
    buffer_free(&whole);
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hash_is_coloured_as_the_parser_reads_it),
        cmocka_unit_test(places_count_as_the_page_does),
        cmocka_unit_test(completion_offers_the_words_of_the_block),
        cmocka_unit_test(completion_offers_values_but_not_in_comments_or_strings),
        cmocka_unit_test(every_table_is_offered_in_some_block),
        cmocka_unit_test(only_literals_have_values),
        cmocka_unit_test(damaged_text_is_answered_within_its_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
