/* All that an actor can do by name: its actions and animations, its gaits, `idle` and `jump`. */
#ifndef KINRENDER_RUN_PACK_REPERTOIRE_H
#define KINRENDER_RUN_PACK_REPERTOIRE_H

#include "scene/scene.h"

typedef enum {
    SKILL_IDLE,
    SKILL_GAIT, /* index: 0 for the gait itself, and from 1 its runs */
    SKILL_JUMP,
    SKILL_ANIMATION /* index: of the scene's animations */
} SkillKind;

typedef struct {
    const char *name; /* it lives in the arena, or as long as the scene */
    SkillKind kind;
    int32_t index;
} Skill;

typedef ARRAY(Skill) SkillList;

/* Adds the skills in a list of names with commas, each under the name as typed; `all` is every one.
 * The scene was loaded with `keeps_actions`. */
bool repertoire_choose(const Scene *scene, int32_t actor, const char *names, Arena *arena,
                       SkillList *out, Diagnostics *diags);

#endif
