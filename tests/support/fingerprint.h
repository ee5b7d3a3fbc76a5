/* The 64-bit FNV-1a hash, for telling whether any bit of a motion has changed. */
#ifndef KINRENDER_TESTS_SUPPORT_FINGERPRINT_H
#define KINRENDER_TESTS_SUPPORT_FINGERPRINT_H

#include <stddef.h>
#include <stdint.h>

#define HASH_START UINT64_C(0xcbf29ce484222325)
#define HASH_PRIME UINT64_C(0x100000001b3)

static inline void hash_bytes(uint64_t *hash, const void *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        *hash = (*hash ^ ((const uint8_t *)bytes)[i]) * HASH_PRIME;
    }
}

#endif
