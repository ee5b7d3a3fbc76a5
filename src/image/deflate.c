#include "image/deflate.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#ifdef KINRENDER_ISAL
#include <isa-l/igzip_lib.h>
#endif

struct Deflater {
#ifdef KINRENDER_ISAL
    struct isal_zstream stream;
    uint8_t tables[ISAL_DEF_LVL1_DEFAULT];
#else
    z_stream stream;
#endif
    uint8_t *packed;
    size_t packed_capacity;
};

#ifdef KINRENDER_ISAL

static bool engine_start(Deflater *deflater) {
    isal_deflate_init(&deflater->stream);
    return true;
}

static void engine_stop(const Deflater *deflater) {
    (void)deflater;
}

/* With no history, ISA-L 2.30 hashes its stream's own address in place of the third byte, and its
 * output then varies from run to run. So the first byte goes in a stored block, and serves as the
 * dictionary: the decoder has it, so any match may reach it.
 *
 * Level 1 gives the same bytes with every vector extension, which level 3 does not. */
static size_t engine_pack(Deflater *deflater, uint8_t *plain, size_t length) {
    const uint8_t stored[] = {0x00, 0x01, 0x00, 0xfe, 0xff, plain[0]};
    memcpy(deflater->packed, stored, sizeof stored);
    struct isal_zstream *stream = &deflater->stream;
    isal_deflate_init(stream);
    stream->level = 1;
    stream->level_buf = deflater->tables;
    stream->level_buf_size = sizeof deflater->tables;
    stream->flush = SYNC_FLUSH;
    stream->next_in = plain + 1;
    stream->avail_in = (uint32_t)length - 1;
    stream->next_out = deflater->packed + sizeof stored;
    stream->avail_out = (uint32_t)(deflater->packed_capacity - sizeof stored);
    const bool is_packed = isal_deflate_set_dict(stream, plain, 1) == COMP_OK &&
                           isal_deflate(stream) == COMP_OK && stream->avail_in == 0 &&
                           stream->avail_out > 0;
    return is_packed ? sizeof stored + stream->total_out : 0;
}

static uint32_t engine_checksum(const uint8_t *plain, size_t length) {
    return isal_adler32(1, plain, length);
}

void deflate_describe(Buffer *out) {
    buffer_print(out, "ISA-L");
}

#else

enum {
    RAW_WINDOW_BITS = -15,
    MEMORY_LEVEL = 8
};

static bool engine_start(Deflater *deflater) {
    return deflateInit2(&deflater->stream, Z_BEST_SPEED, Z_DEFLATED, RAW_WINDOW_BITS, MEMORY_LEVEL,
                        Z_DEFAULT_STRATEGY) == Z_OK;
}

static void engine_stop(Deflater *deflater) {
    deflateEnd(&deflater->stream);
}

static size_t engine_pack(Deflater *deflater, uint8_t *plain, size_t length) {
    z_stream *stream = &deflater->stream;
    deflateReset(stream);
    stream->next_in = plain;
    stream->avail_in = (uInt)length;
    stream->next_out = deflater->packed;
    stream->avail_out = (uInt)deflater->packed_capacity;
    return deflate(stream, Z_SYNC_FLUSH) == Z_OK && stream->avail_out > 0 ? stream->total_out : 0;
}

static uint32_t engine_checksum(const uint8_t *plain, size_t length) {
    return (uint32_t)adler32(1, plain, (uInt)length);
}

void deflate_describe(Buffer *out) {
    buffer_printf(out, "zlib %s (built without ISA-L, which is several times faster)",
                  zlibVersion());
}

#endif

Deflater *deflater_create(size_t max_length) {
    Deflater *deflater = calloc(1, sizeof *deflater);
    if (deflater == NULL) {
        return NULL;
    }
    /* Bytes that do not compress are stored, which adds far less than this. */
    deflater->packed_capacity = max_length + max_length / 8 + 1024;
    deflater->packed = malloc(deflater->packed_capacity);
    if (deflater->packed == NULL || !engine_start(deflater)) {
        free(deflater->packed);
        free(deflater);
        return NULL;
    }
    return deflater;
}

void deflater_destroy(Deflater *deflater) {
    if (deflater != NULL) {
        engine_stop(deflater);
        free(deflater->packed);
        free(deflater);
    }
}

void deflater_strip(Deflater *deflater, uint8_t *plain, size_t length, Strip *out) {
    const size_t packed_length = engine_pack(deflater, plain, length);
    buffer_clear(&out->bytes);
    out->bytes.failed = packed_length == 0;
    buffer_append(&out->bytes, deflater->packed, packed_length);
    out->plain_length = length;
    out->adler = engine_checksum(plain, length);
}

void strips_join(const Strip *strips, size_t count, Buffer *out) {
    static const uint8_t header[] = {0x78, 0x01};
    static const uint8_t empty_final_block[] = {0x03, 0x00};
    uLong adler = 1;
    buffer_append(out, header, sizeof header);
    for (size_t i = 0; i < count; i++) {
        buffer_append(out, strips[i].bytes.data, strips[i].bytes.length);
        out->failed = out->failed || strips[i].bytes.failed;
        adler = adler32_combine(adler, strips[i].adler, (z_off_t)strips[i].plain_length);
    }
    const uint8_t trailer[] = {(uint8_t)(adler >> 24), (uint8_t)(adler >> 16),
                               (uint8_t)(adler >> 8), (uint8_t)adler};
    buffer_append(out, empty_final_block, sizeof empty_final_block);
    buffer_append(out, trailer, sizeof trailer);
}
