#include "base/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_BYTES = 64 * 1024,
    ALIGNMENT = _Alignof(max_align_t)
};

struct ArenaBlock {
    ArenaBlock *older;
    size_t used, capacity;
    max_align_t data[];
};

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    if (size != 0 && count > SIZE_MAX / 2 / size) {
        return NULL;
    }
    const size_t bytes = (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    ArenaBlock *block = arena->newest;
    if (block == NULL || block->capacity - block->used < bytes) {
        const size_t capacity = bytes > BLOCK_BYTES / 4 ? bytes : BLOCK_BYTES;
        block = calloc(1, sizeof *block + capacity);
        if (block == NULL) {
            return NULL;
        }
        block->capacity = capacity;
        /* A large piece gets a block of its own, behind the one that still has room. */
        ArenaBlock **link =
            capacity == bytes && arena->newest ? &arena->newest->older : &arena->newest;
        block->older = *link;
        *link = block;
    }
    void *piece = (char *)block->data + block->used;
    block->used += bytes;
    return piece;
}

char *arena_text(Arena *arena, const char *text, size_t length) {
    char *copy = arena_alloc(arena, length + 1, 1);
    if (copy != NULL && length > 0) {
        memcpy(copy, text, length);
    }
    return copy;
}

void arena_move(Arena *to, Arena *from) {
    ArenaBlock **oldest = &from->newest;
    while (*oldest != NULL) {
        oldest = &(*oldest)->older;
    }
    *oldest = to->newest;
    to->newest = from->newest;
    from->newest = NULL;
}

void arena_free(Arena *arena) {
    while (arena->newest != NULL) {
        ArenaBlock *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
}
