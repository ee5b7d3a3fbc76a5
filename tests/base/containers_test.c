#include "base/arena.h"
#include "base/array.h"
#include "base/table.h"
#include "base/utf8.h"

#include "support/sampling.h"

#include <stdlib.h>
#include <string.h>

static void a_table_keeps_every_key_as_it_grows(void **state) {
    (void)state;
    Table table = {0};
    assert_int_equal(table_get(&table, 0), -1);
    for (int32_t i = 0; i < 5000; i++) {
        assert_true(table_put(&table, (uint64_t)i << 40, 0));
        assert_true(table_put(&table, (uint64_t)i << 40, i));
    }
    assert_int_equal(table.count, 5000);
    for (int32_t i = 0; i < 5000; i++) {
        assert_int_equal(table_get(&table, (uint64_t)i << 40), i);
        assert_int_equal(table_get(&table, ((uint64_t)i << 40) + 1), -1);
    }
    table_free(&table);
}

static void arena_pieces_are_zeroed_aligned_and_apart(void **state) {
    (void)state;
    Arena arena = {0};
    unsigned char *pieces[40];
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        const size_t size = 1 + i * i * i * 3 % 70001;
        pieces[i] = arena_alloc(&arena, size, 1);
        assert_int_equal((uintptr_t)pieces[i] % _Alignof(max_align_t), 0);
        assert_int_equal(pieces[i][0] + pieces[i][size - 1], 0);
        memset(pieces[i], (int)i + 1, size);
    }
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        assert_int_equal(pieces[i][0], i + 1);
    }
    assert_string_equal(arena_text(&arena, "walker", 4), "walk");
    arena_free(&arena);
}

static void a_size_that_overflows_is_refused(void **state) {
    (void)state;
    Arena arena = {0};
    assert_null(arena_alloc(&arena, SIZE_MAX / 4, 8));

    ARRAY(double) numbers = {0};
    assert_true(ARRAY_PUSH(&numbers, 2.5));
    assert_false(ARRAY_RESERVE(&numbers, SIZE_MAX / 4));
    assert_true(numbers.count == 1 && numbers.items[0] == 2.5);
    free(numbers.items);

    Buffer buffer = {0};
    assert_null(buffer_room(&buffer, SIZE_MAX));
    buffer_print(&buffer, "dropped");
    assert_true(buffer.failed && buffer.length == 0);
}

static void a_buffer_formats_text_of_any_length(void **state) {
    (void)state;
    Buffer buffer = {0};
    for (int width = 120; width < 140; width++) {
        buffer_clear(&buffer);
        buffer_printf(&buffer, "%*d", width, 7);
        assert_int_equal(strlen(buffer_text(&buffer)), width);
        assert_int_equal(buffer.data[width - 1], '7');
    }
    buffer_free(&buffer);
}

static void utf8_reads_back_what_it_writes_and_nothing_malformed(void **state) {
    (void)state;
    static const uint32_t edges[] = {1,      0x7F,   0x80,    0x7FF,   0x800,
                                     0xD7FF, 0xFFFF, 0x10000, 0x10FFFF};
    static const char *const malformed[] = {"\x80",         "\xC0\xAF",         "\xE0\x9F\xBF",
                                            "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82",
                                            "\xC3("};
    uint32_t character = 0;
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        Buffer text = {0};
        utf8_append(&text, edges[i]);
        assert_int_equal(utf8_decode(text.data, text.length, &character), text.length);
        assert_int_equal(character, edges[i]);
        buffer_free(&text);
    }
    for (size_t i = 0; i < COUNT_OF(malformed); i++) {
        assert_int_equal(utf8_decode(malformed[i], strlen(malformed[i]), &character), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_keeps_every_key_as_it_grows),
        cmocka_unit_test(arena_pieces_are_zeroed_aligned_and_apart),
        cmocka_unit_test(a_size_that_overflows_is_refused),
        cmocka_unit_test(a_buffer_formats_text_of_any_length),
        cmocka_unit_test(utf8_reads_back_what_it_writes_and_nothing_malformed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
