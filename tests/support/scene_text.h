/* Scenes for tests, from text that is loaded as if it were the file scene.txt. */
#ifndef KINRENDER_TESTS_SUPPORT_SCENE_TEXT_H
#define KINRENDER_TESTS_SUPPORT_SCENE_TEXT_H

#include "loader/load.h"

/* An error fails the test, with the messages. The caller destroys the scene. */
Scene *scene_from_text(const char *text);
Scene *scene_from_text_with(const char *text, const Overrides *overrides);

/* Fails the test unless the text is refused with messages that hold the fragment. */
void assert_refused(const char *text, const char *fragment);
void assert_refused_with(const char *text, const Overrides *overrides, const char *fragment);

/* The index of that actor's joint; fails the test where there is none. */
int32_t scene_joint(const Scene *scene, const char *actor, const char *joint);

#endif
