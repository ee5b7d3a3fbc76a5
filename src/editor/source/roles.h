/* What a statement of the outline is, and which words its block takes, by the word tables. */
#ifndef KINRENDER_EDITOR_SOURCE_ROLES_H
#define KINRENDER_EDITOR_SOURCE_ROLES_H

#include "creatures/creatures.h"
#include "editor/source/outline.h"
#include "loader/words/words.h"

typedef enum {
    ROLE_OTHER,
    ROLE_CREATURE,
    ROLE_ACTOR,
    ROLE_JOINT, /* or a chain of them */
    ROLE_SHAPE
} Role;

/* ROLE_OTHER for TOP_LEVEL and NO_STATEMENT. */
Role role_of(const Outline *outline, int32_t statement);

/* The words that may stand in the block of a statement, or at the TOP_LEVEL. */
Vocabulary role_vocabulary(const Outline *outline, int32_t block);

/* The table's entry for a statement where it stands, or NULL. */
const Word *role_word(const Outline *outline, int32_t statement);

bool role_is_transform(const Outline *outline, int32_t statement);

/* The `creature` that a statement lies in, or that it places; or NO_STATEMENT. */
int32_t role_creature(const Outline *outline, int32_t statement);

/* The block's first statement of that role, or NO_STATEMENT. */
int32_t role_first(const Outline *outline, int32_t block, Role role);

/* The joint at or around a statement, or else its creature's first; or NO_STATEMENT. */
int32_t role_joint(const Outline *outline, int32_t statement);

/* The built-in creature of that kind, in any letter case, or NULL. */
const BuiltinCreature *role_builtin(const char *kind);

/* Whether a word of the tables chooses a gait that needs nothing else written. */
bool role_is_plain_gait(const Word *word);

/* The first statement of a creature that chooses such a gait, or NO_STATEMENT. */
int32_t role_gait(const Outline *outline, int32_t creature);

/* The latest `camera` whose `from` has passed at that time, or NO_STATEMENT. */
int32_t role_camera_at(const Outline *outline, double time_s);

/* Whether a value is a number, colour, string or word, and no expression or name of one. */
bool role_is_literal(const Outline *outline, int32_t statement, size_t index);

#endif
