#include "base/array.h"

#include <stdlib.h>
#include <string.h>

bool array_grow(void *items_address, size_t *capacity, size_t needed, size_t item_size) {
    /* A huge array grows by less, since its spare room counts against a cap on memory. */
    const size_t huge_bytes = (size_t)64 << 20;
    const size_t roomy = *capacity + *capacity / (*capacity * item_size < huge_bytes ? 2 : 8) + 16;
    const size_t count = needed > roomy ? needed : roomy;
    if (count > SIZE_MAX / 2 / item_size) {
        return false;
    }
    void *items = NULL;
    memcpy(&items, items_address, sizeof items);
    items = realloc(items, count * item_size);
    if (items == NULL) {
        return false;
    }
    memcpy(items_address, &items, sizeof items);
    *capacity = count;
    return true;
}
