/* Tables of scenes that are wrong, each with the one message that it must get. */
#ifndef KINRENDER_TESTS_SUPPORT_MISTAKES_H
#define KINRENDER_TESTS_SUPPORT_MISTAKES_H

#include "support/sampling.h"
#include "support/scene_text.h"

/* An @ in the text marks the message's place, and is not part of the scene. */
typedef struct {
    const char *text;
    const char *cause; /* a part of it */
    const char *hint;  /* a part of it, or "" */
} Mistake;

#define assert_mistakes(table) assert_messages(table, COUNT_OF(table), SEVERITY_ERROR)
#define assert_warnings(table) assert_messages(table, COUNT_OF(table), SEVERITY_WARNING)

/* Loads and surveys each scene, and lists all that fall short before it fails the test. */
void assert_messages(const Mistake *mistakes, size_t count, Severity severity);

/* The scene must be refused with messages on just these lines, given as in "1 2 5". */
void assert_errors_on_lines(const char *text, const char *lines);

#endif
