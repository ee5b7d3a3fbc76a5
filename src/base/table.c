#include "base/table.h"

#include <stdlib.h>

enum {
    FIRST_CAPACITY = 32
};

struct TableSlot {
    uint64_t key;
    int32_t index;
    bool is_used;
};

/* The slot that holds the key, or the free one where it belongs. */
static TableSlot *find_slot(const Table *table, uint64_t key) {
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15U;
    const uint64_t stirred = key * golden_ratio;
    size_t at = (size_t)(((stirred ^ stirred >> 32) * golden_ratio) >> 32);
    for (;; at++) {
        TableSlot *slot = &table->slots[at & (table->capacity - 1)];
        if (!slot->is_used || slot->key == key) {
            return slot;
        }
    }
}

static bool grow(Table *table) {
    Table larger = {.count = table->count,
                    .capacity = table->capacity > 0 ? 2 * table->capacity : FIRST_CAPACITY};
    larger.slots = calloc(larger.capacity, sizeof *larger.slots);
    if (larger.slots == NULL) {
        return false;
    }
    for (size_t i = 0; i < table->capacity; i++) {
        if (table->slots[i].is_used) {
            *find_slot(&larger, table->slots[i].key) = table->slots[i];
        }
    }
    free(table->slots);
    *table = larger;
    return true;
}

int32_t table_get(const Table *table, uint64_t key) {
    if (table->count == 0) {
        return -1;
    }
    const TableSlot *slot = find_slot(table, key);
    return slot->is_used ? slot->index : -1;
}

bool table_put(Table *table, uint64_t key, int32_t index) {
    if (table->count >= table->capacity / 2 && !grow(table)) {
        return false;
    }
    TableSlot *slot = find_slot(table, key);
    table->count += !slot->is_used;
    *slot = (TableSlot){key, index, true};
    return true;
}

void table_free(Table *table) {
    free(table->slots);
    *table = (Table){0};
}
