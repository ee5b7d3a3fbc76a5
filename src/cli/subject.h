/* What the commands that turn a scene into one file share: the actor it is about, and its frames.
 */
#ifndef KINRENDER_CLI_SUBJECT_H
#define KINRENDER_CLI_SUBJECT_H

#include "cli/command.h"

/* The actor that --actor names, or NONE when the option is absent. */
bool subject_named(Invocation *call, const Scene *scene, int32_t *actor);

/* Adds the actors' names to the latest message, and returns false. */
bool subject_hint_at_actors(const Scene *scene, Diagnostics *diags);

/* Refuses an empty shard. For a format with one rate, warns of frames at uneven gaps. */
bool subject_check_frames(Invocation *call, const Job *job, bool has_one_rate);

#endif
