#include "base/json_buffer.h"

#include "support/sampling.h"

static void any_name_is_a_json_string(void **state) {
    (void)state;
    Buffer out = {0};
    json_t *name = json_from_text("a\"\\\n\x01\xc3\xa9\xff</");
    json_to_buffer(name, JSON_ENCODE_ANY, &out);
    assert_string_equal(buffer_text(&out), "\"a\\\"\\\\\\n\\u0001\xc3\xa9\xef\xbf\xbd</\"");
    json_to_buffer(NULL, 0, &out);
    assert_true(out.failed);
    json_decref(name);
    buffer_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_name_is_a_json_string)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
