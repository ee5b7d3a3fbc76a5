/* A scene in motion, for tests of what its joints do. Any error fails the test. */
#ifndef KINRENDER_TESTS_SUPPORT_TAKE_H
#define KINRENDER_TESTS_SUPPORT_TAKE_H

#include "sim/sim.h"

typedef struct {
    Scene *scene;
    Survey survey;
    Sim *sim;
    Pose *pose;
    Buffer warnings; /* the survey's, as printed */
} Take;

/* Loads and surveys a scene, and poses its first frame. */
Take *take_open(const char *format, ...) PRINTF_LIKE(1, 2);
void take_close(Take *take);

void take_seek(Take *take, double time_s);

/* The index of ACTOR.JOINT. */
int32_t take_joint(const Take *take, const char *name);

Vec3 take_at(const Take *take, const char *name);

#endif
