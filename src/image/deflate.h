/* Fast compression of a zlib stream in strips. A strip refers to no other and ends on a byte, so
 * strips can be made apart, kept, and joined. ISA-L does the work, or zlib in a build without it.
 */
#ifndef KINRENDER_IMAGE_DEFLATE_H
#define KINRENDER_IMAGE_DEFLATE_H

#include "base/buffer.h"

#include <stdint.h>

/* A zeroed Strip is empty, and its owner frees `bytes`. */
typedef struct {
    Buffer bytes;
    size_t plain_length;
    uint32_t adler; /* the checksum of the plain bytes */
} Strip;

typedef struct Deflater Deflater;

/* For strips of up to that many plain bytes. NULL when memory runs out. */
Deflater *deflater_create(size_t max_length);
void deflater_destroy(Deflater *deflater);

/* Replaces what the strip holds with a byte or more. A failure shows in `bytes.failed`. */
void deflater_strip(Deflater *deflater, uint8_t *plain, size_t length, Strip *out);

/* Appends the zlib stream of those strips. */
void strips_join(const Strip *strips, size_t count, Buffer *out);

/* Appends the name and version of the library that deflates. */
void deflate_describe(Buffer *out);

#endif
