/* Files as people type and save them give the very frame that the clean file gives. */
#include "base/array.h"
#include "base/utf8.h"

#include "support/program.h"

#include <string.h>

static const char CLEAN[] = "size 96 54\n"
                            "fps 24\n"
                            "# a café scene\n"
                            "let lift 0.5\n"
                            "camera {\n"
                            "  position 0 1.5 5\n"
                            "}\n"
                            "text \"hi you\" { size 12 }\n"
                            "joint arm {\n"
                            "  translate 1 lift -1\n"
                            "  sphere 0.25 { color #ff8800 }\n"
                            "  box 1 0.1 0.1 { color navy }\n"
                            "}\n"
                            "flamingo flo {\n"
                            "  gait natural\n"
                            "  speed 0.7\n"
                            "}\n";

static Bytes frame_of(Buffer *text) {
    scratch_write_bytes("scene.txt", text->data, text->length);
    buffer_free(text);
    return KINRENDER(0, "scene.txt", "--frame", "11", "-o", "-", "--format", "raw").out;
}

static Bytes frame_with(const char *clean, const char *typed) {
    assert_non_null(strstr(CLEAN, clean));
    Buffer text = {0};
    for (const char *at = CLEAN; *at != '\0';) {
        const bool matches = strncmp(at, clean, strlen(clean)) == 0;
        buffer_append(&text, matches ? typed : at, matches ? strlen(typed) : 1);
        at += matches ? strlen(clean) : 1;
    }
    return frame_of(&text);
}

static void other_spellings_change_nothing(void **state) {
    (void)state;
    static const char *const spellings[][2] = {
        {"size 96", "\xEF\xBB\xBFsize 96"},
        {"café", "caf\xE9 \x85 \x93"},
        {"\n", "\r\n"},
        {"\n", "\r"},
        {"\n", " \t\n\n"},
        {"0.7\n}\n", "0.7\n}"},
        {"0.7\n}\n", "0.7\n}\x1A"},
        {"  ", "\t"},
        {" ", "\xC2\xA0"},
        {" ", "\xE3\x80\x80"},
        {" {\n", "\n{\n"},
        {"camera", "CAMERA"},
        {"flamingo", "Flamingo"},
        {"gait natural", "Gait NATURAL"},
        {"navy", "Navy"},
        {"#ff8800", "#F80"},
        {"#ff8800", "rgb(255, 136, 0)"},
        {"#ff8800", "hsl(32, 100%, 50%)"},
        {"#ff8800", "hsl(32, 1, 0.5)"},
        {"#ff8800", "rgba(255, 136, 0, 1)"},
        {"#ff8800", "hsla(32, 100%, 50%, 1)"},
        {"color", "Colour"},
        {"fps 24", "fps=24"},
        {"speed ", "speed: "},
        {"color ", "color = "},
        {"let lift ", "let lift = "},
        {"let lift ", "param lift: "},
        {"96 54", "96x54"},
        {"96 54", "96 × 54"},
        {"0 1.5 5", "0,1.5,5"},
        {"0 1.5 5", "0, 1.5,\n 5"},
        {"1 lift -1", "+1 .5 \xE2\x88\x92"
                      "1."},
        {"-1", "\xE2\x80\x93"
               "1"},
        {"0.25", "25E-2"},
        {"\"hi you\"", "“hi you”"},
        {"\"hi you\"", "„hi you“"},
        {"\"hi you\"", "'hi you'"},
        {"fps 24", "fps 24; // {film}"},
        {"fps 24", "fps 24 #add it's"},
    };
    const Bytes clean = frame_with("fps", "fps");
    assert_false(bytes_equal(clean, frame_with("#ff8800", "#0088ff")));
    assert_false(bytes_equal(clean, frame_with("0.7", "0.3")));
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (!bytes_equal(clean, frame_with(spellings[i][0], spellings[i][1]))) {
            fail_msg("'%s' for '%s' gives another frame", spellings[i][1], spellings[i][0]);
        }
    }
}

static Bytes frame_in_utf16(bool is_big_endian, bool has_mark) {
    Buffer text = {0};
    uint32_t character = 0xFEFF;
    for (size_t at = 0; character != 0;
         at += utf8_decode(CLEAN + at, sizeof CLEAN - at, &character)) {
        const unsigned char unit[] = {(unsigned char)(character >> (is_big_endian ? 8 : 0)),
                                      (unsigned char)(character >> (is_big_endian ? 0 : 8))};
        buffer_append(&text, unit, at > 0 || has_mark ? sizeof unit : 0);
    }
    return frame_of(&text);
}

static void utf16_changes_nothing(void **state) {
    (void)state;
    const Bytes clean = frame_with("fps", "fps");
    for (int form = 0; form < 4; form++) {
        assert_true(bytes_equal(clean, frame_in_utf16(form % 2 == 1, form < 2)));
    }
}

static void lines_are_counted_whatever_ends_them(void **state) {
    (void)state;
    scratch_write("scene.txt", "\xEF\xBB\xBF# a\r\n# b\r# c\n\tfps\xC2\xA0-1");
    assert_contains(KINRENDER(2, "info", "scene.txt").err, "scene.txt:4:6: error");
}

static void what_is_not_plain_text_is_named(void **state) {
    (void)state;
    scratch_write_bytes("scene.txt", "\x89PNG\r\n\x1A\n\0\0", 10);
    assert_contains(KINRENDER(2, "info", "scene.txt").err, "scene.txt is not a text file");
    scratch_write("scene.txt", "{\\rtf1\\ansi spider}");
    assert_contains(KINRENDER(2, "info", "scene.txt").err, "save it as plain text");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(other_spellings_change_nothing),
        SCRATCH_TEST(utf16_changes_nothing),
        SCRATCH_TEST(lines_are_counted_whatever_ends_them),
        SCRATCH_TEST(what_is_not_plain_text_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
