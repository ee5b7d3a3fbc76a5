#include "cli/pack.h"

#include "cli/subject.h"
#include "export/turntable.h"
#include "loader/load.h"

#include <stdlib.h>

static bool refuse_selection(Invocation *call) {
    static const Option selecting[] = {OPTION_FRAME, OPTION_TIME, OPTION_FRAMES,
                                       OPTION_SHARD, OPTION_SUN,  OPTION_ANGLES};
    for (size_t i = 0; i < COUNT_OF(selecting); i++) {
        if (option_given(call->options, selecting[i]) &&
            !(selecting[i] == OPTION_SHARD && invocation_shares_files(call))) {
            diag_error(&call->diags, NOWHERE,
                       "--%s does not go with --actions, which gives the actor alone and each "
                       "action whole",
                       option_name(selecting[i]));
            diag_hint(&call->diags, "--fps sets how many frames they have");
            return true;
        }
    }
    return false;
}

static bool choose_actor(Invocation *call, Pack *pack) {
    const Scene *scene = pack->job.scene;
    if (!subject_named(call, scene, &pack->actor)) {
        return false;
    }
    pack->actor = pack->actor != NONE ? pack->actor : turntable_subject(scene);
    if (pack->actor == NONE || scene->actors.items[pack->actor].joints.count == 0) {
        diag_error(&call->diags, NOWHERE, "--actions needs an actor with joints");
        return subject_hint_at_actors(scene, &call->diags);
    }
    return true;
}

static bool perform(Invocation *call, Pack *pack, const SkillList *skills) {
    const Scene *scene = pack->job.scene;
    const bool has_length = option_given(call->options, OPTION_DURATION);
    const PackSetting setting = {.job = &pack->job,
                                 .actor = pack->actor,
                                 .endless_s =
                                     has_length ? (double)scene->frame_count / scene->fps : 0};
    pack->members = calloc(skills->count, sizeof *pack->members);
    if (pack->members == NULL) {
        return diag_out_of_memory(&call->diags);
    }
    bool done = true;
    for (; done && pack->count < skills->count; pack->count++) {
        done = pack_action_make(setting, skills->items[pack->count], &pack->members[pack->count],
                                &call->diags);
    }
    return done;
}

bool pack_open(Invocation *call, Pack *pack) {
    *pack = (Pack){0};
    if (refuse_selection(call) || !job_start(call, &pack->job)) {
        return false;
    }
    Overrides overrides = invocation_overrides(call, pack->job.threads);
    overrides.keeps_actions = true;
    pack->job.scene = scene_load(call->arguments[0], &overrides, &call->files_used, &call->diags);
    stopwatch_lap(pack->job.stats, STAGE_LOAD);
    SkillList skills = {0};
    const bool done =
        pack->job.scene != NULL && choose_actor(call, pack) &&
        repertoire_choose(pack->job.scene, pack->actor, call->options->values[OPTION_ACTIONS],
                          &pack->names, &skills, &call->diags) &&
        perform(call, pack, &skills);
    stopwatch_lap(pack->job.stats, STAGE_SURVEY);
    free(skills.items);
    return done;
}

void pack_close(Pack *pack) {
    for (size_t i = 0; i < pack->count; i++) {
        pack_action_free(&pack->members[i]);
    }
    free(pack->members);
    arena_free(&pack->names);
    job_close(&pack->job);
}
