/* Arrays that grow. A zeroed one is empty, and its owner frees `items`. */
#ifndef KINRENDER_BASE_ARRAY_H
#define KINRENDER_BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    } /* NOLINT(bugprone-macro-parentheses) */

/* Makes room for that many items in all. False when memory runs out; the array is then as it was.
 */
#define ARRAY_RESERVE(array, needed)                                                               \
    ((needed) <= (array)->capacity ||                                                              \
     array_grow(&(array)->items, &(array)->capacity, (needed), sizeof *(array)->items))

/* Appends a value; false when memory runs out. */
#define ARRAY_PUSH(array, ...)                                                                     \
    (ARRAY_RESERVE(array, (array)->count + 1) &&                                                   \
     ((array)->items[(array)->count] = (__VA_ARGS__), ++(array)->count))

#define BYTES_OF(array) ((array).count * sizeof *(array).items)
#define COUNT_OF(fixed) (sizeof(fixed) / sizeof *(fixed))

/* A run of items in some array. */
typedef struct {
    int32_t first, count;
} Span;

/* The work of ARRAY_RESERVE. The first argument is the address of the array's pointer. */
bool array_grow(void *items_address, size_t *capacity, size_t needed, size_t item_size);

#endif
