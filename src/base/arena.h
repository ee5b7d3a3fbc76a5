/* Memory that is taken piece by piece and freed all at once. A zeroed Arena is empty. */
#ifndef KINRENDER_BASE_ARENA_H
#define KINRENDER_BASE_ARENA_H

#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    ArenaBlock *newest;
} Arena;

/* Zeroed and aligned for any type; NULL when memory runs out or the product overflows. */
void *arena_alloc(Arena *arena, size_t count, size_t size);

/* A copy with a final NUL, or NULL. */
char *arena_text(Arena *arena, const char *text, size_t length);

/* What was taken from `from` now lasts as long as `to`, and `from` is empty. */
void arena_move(Arena *to, Arena *from);

void arena_free(Arena *arena);

#endif
