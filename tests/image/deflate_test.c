#include "image/deflate.h"

#include "support/sampling.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    ADDRESS_COUNT = 200,
    LONGEST = 200000
};

/* As a filtered picture: runs of zeros, with short marks between them. */
static void fill_sparsely(uint8_t *plain, size_t length, Sampler *sampler) {
    for (size_t i = 0; i < length; i++) {
        plain[i] = i > 8 && sample_between(sampler, 0, 1) < 0.2
                       ? (uint8_t)sample_between(sampler, 1, 4)
                       : 0;
    }
    plain[0] = 1;
}

static void assert_unpacks(const Strip *strip, const uint8_t *plain, size_t length) {
    Buffer stream = {0};
    strips_join(strip, 1, &stream);
    uint8_t *unpacked = malloc(length);
    uLongf unpacked_length = length;
    assert_int_equal(
        uncompress(unpacked, &unpacked_length, (const Bytef *)stream.data, stream.length), Z_OK);
    assert_int_equal(unpacked_length, length);
    assert_memory_equal(unpacked, plain, length);
    free(unpacked);
    buffer_free(&stream);
}

/* The deflaters all live at once, so each has another address. Each has also packed other bytes. */
static void the_bytes_depend_on_neither_address_nor_earlier_work(void **state) {
    (void)state;
    static const size_t lengths[] = {1, 2, 4, 9, 17, 40, 70, 130, 300, 1000, 40000, LONGEST};
    static uint8_t plain[LONGEST];
    Deflater *deflaters[ADDRESS_COUNT];
    for (size_t i = 0; i < ADDRESS_COUNT; i++) {
        deflaters[i] = deflater_create(LONGEST);
    }
    Sampler sampler = {.stream = 1};
    Strip first = {0};
    Strip other = {0};
    for (size_t n = 0; n < sizeof lengths / sizeof *lengths; n++) {
        fill_sparsely(plain, LONGEST, &sampler);
        deflater_strip(deflaters[0], plain, lengths[n], &first);
        assert_unpacks(&first, plain, lengths[n]);
        for (size_t i = 1; i < ADDRESS_COUNT; i++) {
            deflater_strip(deflaters[i], plain + i, 100 * i, &other);
            deflater_strip(deflaters[i], plain, lengths[n], &other);
            assert_int_equal(other.bytes.length, first.bytes.length);
            assert_memory_equal(other.bytes.data, first.bytes.data, first.bytes.length);
        }
    }
    for (size_t i = 0; i < ADDRESS_COUNT; i++) {
        deflater_destroy(deflaters[i]);
    }
    buffer_free(&first.bytes);
    buffer_free(&other.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bytes_depend_on_neither_address_nor_earlier_work)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
