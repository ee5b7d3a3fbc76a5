/* A hash table from 64-bit keys to indices. A zeroed Table is empty. */
#ifndef KINRENDER_BASE_TABLE_H
#define KINRENDER_BASE_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct TableSlot TableSlot;

typedef struct {
    TableSlot *slots;
    size_t count, capacity;
} Table;

/* The index under that key, or -1. */
int32_t table_get(const Table *table, uint64_t key);

/* Adds or replaces an index, which is at least 0. False when memory runs out. */
bool table_put(Table *table, uint64_t key, int32_t index);

/* Leaves it empty. */
void table_free(Table *table);

#endif
