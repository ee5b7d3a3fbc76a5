#include "lang/tree.h"

#include <stdlib.h>

size_t tree_bytes(const Tree *tree) {
    return BYTES_OF(tree->statements) + BYTES_OF(tree->phrases) + BYTES_OF(tree->terms);
}

void tree_free(Tree *tree) {
    free(tree->statements.items);
    free(tree->phrases.items);
    free(tree->terms.items);
    *tree = (Tree){0};
}
