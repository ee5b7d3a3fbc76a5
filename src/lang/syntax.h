/* Scene text as a tree of statements. The parser knows the shape of the language, and of its words
 * only the few that change how their values are spelled. */
#ifndef KINRENDER_LANG_SYNTAX_H
#define KINRENDER_LANG_SYNTAX_H

#include "lang/tree.h"

/* Both take decoded text. After an error they read on, and return false only when the tree is of
 * no use. The caller frees the tree either way. */
bool syntax_parse(Tree *tree, const Source *source, Symbols *symbols, Diagnostics *diags);

/* The text as the values of one statement with that word, as an option's value is. */
bool syntax_parse_values(Tree *tree, const Source *source, const char *word, Symbols *symbols,
                         Diagnostics *diags);

/* Whether it is a word like `let`, whose first value is a new name for its second. */
bool names_a_value(const Symbol *word);

#endif
