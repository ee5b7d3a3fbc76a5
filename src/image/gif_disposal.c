#include "image/gif_disposal.h"

/* The layout of GIF89a. Each descriptor has a byte of flags, which tells of a colour table. */
enum {
    SCREEN_FLAGS_AT = 10,
    SCREEN_BYTES = 13,
    IMAGE_MARK = 0x2c,
    IMAGE_FLAGS_AT = 9,
    IMAGE_BYTES = 11, /* with the LZW code size, which follows the colour table */
    EXTENSION_MARK = 0x21,
    EXTENSION_BYTES = 2,
    CONTROL_LABEL = 0xf9,
    CONTROL_FLAGS_AT = 3,
    HAS_TABLE = 0x80,
    TABLE_SIZE_BITS = 0x07,
    DISPOSAL_BITS = 0x1c,
    RESTORE_BACKGROUND = 0x08
};

static size_t table_bytes(uint8_t flags) {
    return (flags & HAS_TABLE) != 0 ? (size_t)6 << (flags & TABLE_SIZE_BITS) : 0;
}

static size_t skip_sub_blocks(const uint8_t *file, size_t length, size_t at) {
    while (at < length && file[at] != 0) {
        at += 1 + (size_t)file[at];
    }
    return at + 1;
}

void gif_dispose_every_frame(uint8_t *file, size_t length) {
    size_t at = length > SCREEN_BYTES ? SCREEN_BYTES + table_bytes(file[SCREEN_FLAGS_AT]) : length;
    while (at + IMAGE_BYTES < length && (file[at] == IMAGE_MARK || file[at] == EXTENSION_MARK)) {
        if (file[at] == EXTENSION_MARK && file[at + 1] == CONTROL_LABEL) {
            uint8_t *flags = &file[at + CONTROL_FLAGS_AT];
            *flags = (uint8_t)((*flags & ~DISPOSAL_BITS) | RESTORE_BACKGROUND);
        }
        at += file[at] == IMAGE_MARK ? IMAGE_BYTES + table_bytes(file[at + IMAGE_FLAGS_AT])
                                     : EXTENSION_BYTES;
        at = skip_sub_blocks(file, length, at);
    }
}
