/* Watches an actor's legs at 120 frames a second, and keeps the worst of what it sees. */
#ifndef KINRENDER_TESTS_SUPPORT_AUDIT_H
#define KINRENDER_TESTS_SUPPORT_AUDIT_H

#include "support/take.h"

typedef struct {
    double slide_m;        /* of a joint in contact, from where it landed */
    double hover_m;        /* of a joint in contact, over the ground */
    double sink_m;         /* of a sole, under the ground */
    double stretch_m;      /* of a leg's bone */
    double jolt_m_s;       /* a leg joint's change of velocity between frames */
    double flip_deg;       /* a knee's axis turning between frames */
    double lift_m;         /* the highest that the least lifted heel or toe rose */
    double airborne_s;     /* with no foot in contact */
    int32_t steps;         /* landings of the first leg's heel */
    double sink_s, jolt_s; /* when the worst of those were */
    int32_t jolted;        /* which joint */
} Audit;

/* Plays the take from its start to its end. */
Audit audit_legs(Take *take, const char *actor);

#endif
