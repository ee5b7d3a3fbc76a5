/* Names for the joints of an imported skeleton, where a file may repeat one or leave it out. */
#ifndef KINRENDER_IMPORT_UNIQUE_NAMES_H
#define KINRENDER_IMPORT_UNIQUE_NAMES_H

#include "lang/symbol.h"

/* Starts as {.symbols.arena = arena}. The names live in that arena, and outlive this. */
typedef struct {
    Symbols symbols;
    Table uses; /* by a symbol's id */
} UniqueNames;

/* The second "Arm" becomes "Arm_2", and an empty name "joint". NULL when memory runs out. */
const char *unique_name(UniqueNames *names, const char *name);

void unique_names_free(UniqueNames *names);

#endif
