/* What a command is, and the services that commands share. A command leaves its errors, warnings
 * and summary in the Invocation, and the caller prints them. */
#ifndef KINRENDER_CLI_COMMAND_H
#define KINRENDER_CLI_COMMAND_H

#include "base/plural.h"
#include "cli/options.h"
#include "image/png_write.h"
#include "loader/overrides.h"
#include "run/naming.h"
#include "run/pipeline.h"

/* The program's exit status. */
typedef enum {
    STATUS_DONE = 0,
    STATUS_DIFFERENT = 1,
    STATUS_TROUBLE = 2
} Status;

/* One run of a command; --watch makes a new one each time. */
typedef struct {
    const Options *options;
    const char *const *arguments; /* the words after the command's name */
    size_t argument_count;
    Diagnostics diags;
    Buffer files_used; /* paths, each ended by a NUL */
    Buffer summary;    /* one line without its end; the time taken is added to it */
    Stopwatch stats;
    int64_t frames_run;
} Invocation;

typedef struct {
    const char *name;
    const char *arguments; /* as the usage line shows them */
    size_t min_arguments, max_arguments;
    OptionSet options; /* with --watch among them, the command is run again on each change */
    const char *purpose;
    const char *examples, *details; /* whole lines of help */
    Status (*run)(Invocation *call);
} Command;

extern const Command render_command, check_command, diff_command, info_command, show_command;
extern const Command export_command, sheet_command, plot_command, join_command, edit_command;

typedef enum {
    JOB_PLAIN = 0,
    JOB_DRAWS = 1, /* it needs the captions */
    JOB_FRAME_0_BY_DEFAULT = 2,
    JOB_ONE_FILE = 4 /* holds all its frames, so --whole-files undoes --shard */
} JobFlags;

/* Loads the scene named by the first argument with the command line's overrides, selects its frames
 * and surveys it. The job needs job_close, also after an error. */
bool job_open(Invocation *call, JobFlags flags, Job *job);
void job_close(Job *job);

/* The first step of job_open, and the one that selects frames, for a job that is opened otherwise.
 */
bool job_start(Invocation *call, Job *job);
bool job_select(Invocation *call, JobFlags flags, int64_t frame_count, Job *job);

Overrides invocation_overrides(const Invocation *call, int threads);

/* Whether it is a shard with --whole-files, and whether it is one that leaves those to part 1. The
 * second then says so, unless there is a summary of other work. */
bool invocation_shares_files(const Invocation *call);
bool invocation_leaves_files(Invocation *call);

/* Runs the pipeline with a progress bar, and destroys the sinks. False at once for NULL. */
bool job_run(Invocation *call, const Job *job, Sink *sinks);

bool invocation_reads_standard_input(const Invocation *call);

/* Both refuse to write over a file that the scene was read from. */
bool invocation_may_write(Invocation *call, const char *path);
bool invocation_may_write_frames(Invocation *call, const Naming *naming,
                                 const Selection *selection);

/* Refuses a terminal as the place for binary data. */
bool invocation_may_print_binary(Invocation *call);

/* Prints and forgets the messages so far. */
void invocation_flush_messages(Invocation *call);

bool invocation_compression(Invocation *call, Compression *compression);
bool invocation_threads(Invocation *call, int *threads);

static inline Status status_of(bool done) {
    return done ? STATUS_DONE : STATUS_TROUBLE;
}

#endif
