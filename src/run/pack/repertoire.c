#include "run/pack/repertoire.h"

#include "lang/spelling.h"
#include "scene/solo.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_SKILLS = 1000
};

static const Skill *find(const SkillList *skills, const char *name,
                         int (*compare)(const char *, const char *)) {
    for (size_t i = 0; i < skills->count; i++) {
        if (compare(skills->items[i].name, name) == 0) {
            return &skills->items[i];
        }
    }
    return NULL;
}

/* The actor's own names hide those that every actor has, also in another letter case. */
static bool offer(SkillList *skills, Skill skill) {
    return find(skills, skill.name, strcasecmp) != NULL || ARRAY_PUSH(skills, skill);
}

/* Legs that are keyed can neither stand nor jump. */
static bool list_skills(const Scene *scene, int32_t actor, SkillList *skills) {
    const Span animations = scene->actors.items[actor].animations;
    const Gait *gait = &scene->actors.items[actor].gait;
    bool done = true;
    for (int32_t i = animations.first; done && i < animations.first + animations.count; i++) {
        const char *name = scene->animations.items[i].name;
        done = scene_find_animation(scene, actor, name) != i ||
               ARRAY_PUSH(skills, (Skill){name, SKILL_ANIMATION, i});
    }
    done = done && (gait_is_keyed(gait) || offer(skills, (Skill){"idle", SKILL_IDLE, 0}));
    done = done &&
           (gait->kind == GAIT_NONE || offer(skills, (Skill){gait->style.name, SKILL_GAIT, 0}));
    for (int32_t i = 0; done && i < gait->run_count; i++) {
        done = offer(skills, (Skill){gait->runs[i].name, SKILL_GAIT, 1 + i});
    }
    return done && (!gait_plants_feet(gait) || offer(skills, (Skill){"jump", SKILL_JUMP, 0}));
}

/* Any gait answers to `walk`, and the fastest run to `run`. */
static bool resolve(const SkillList *skills, const Gait *gait, const char *name, Skill *out) {
    const Skill *found = find(skills, name, strcmp);
    found = found != NULL ? found : find(skills, name, strcasecmp);
    if (found != NULL) {
        *out = (Skill){name, found->kind, found->index};
        return true;
    }
    const bool is_run = strcasecmp(name, "run") == 0 && gait->run_count > 0;
    *out = (Skill){name, SKILL_GAIT, is_run ? gait->run_count : 0};
    return is_run || (strcasecmp(name, "walk") == 0 && gait->kind != GAIT_NONE);
}

static bool refuse_name(const SkillList *skills, const Actor *actor, const char *name,
                        Diagnostics *diags) {
    Spelling spelling = {.typed = name};
    Buffer names = {0};
    for (size_t i = 0; i < skills->count; i++) {
        spelling_offer(&spelling, skills->items[i].name);
        buffer_printf(&names, "%s%s", i > 0 ? ", " : "", skills->items[i].name);
    }
    diag_error(diags, actor->place, "'%s' has no action '%s'", actor->name, name);
    if (!spelling_hint(&spelling, diags)) {
        diag_hint(diags, "--actions takes: %s", buffer_text(&names));
    }
    buffer_free(&names);
    return false;
}

static bool add_named(const SkillList *skills, const Actor *actor, const char *name, SkillList *out,
                      Diagnostics *diags) {
    Skill skill;
    if (find(out, name, strcmp) != NULL) {
        return diag_error(diags, NOWHERE, "--actions names '%s' twice", name);
    }
    if (resolve(skills, &actor->gait, name, &skill)) {
        return ARRAY_PUSH(out, skill) || diag_out_of_memory(diags);
    }
    if (strcasecmp(name, "all") != 0) {
        return refuse_name(skills, actor, name, diags);
    }
    for (size_t i = 0; i < skills->count; i++) {
        if (!offer(out, skills->items[i])) {
            return diag_out_of_memory(diags);
        }
    }
    return true;
}

bool repertoire_choose(const Scene *scene, int32_t actor, const char *names, Arena *arena,
                       SkillList *out, Diagnostics *diags) {
    const Actor *described = &scene->actors.items[actor];
    if (described->animations.count > MAX_SKILLS) {
        return diag_error(diags, described->place,
                          "'%s' has more than the %d actions that a pack can choose from",
                          described->name, MAX_SKILLS);
    }
    SkillList skills = {0};
    bool done = list_skills(scene, actor, &skills) || diag_out_of_memory(diags);
    for (const char *at = names + strspn(names, ", "); done && *at != '\0';
         at += strspn(at, ", ")) {
        size_t length = strcspn(at, ",");
        while (at[length - 1] == ' ') {
            length--;
        }
        const char *name = arena_text(arena, at, length);
        done = name != NULL ? add_named(&skills, described, name, out, diags)
                            : diag_out_of_memory(diags);
        at += length;
    }
    free(skills.items);
    return done && (out->count > 0 ||
                    diag_error(diags, NOWHERE,
                               "--actions takes names with commas between, as in idle,walk"));
}
