/* Finds the command, runs it once or on every change, and prints what it has to say. */
#include "base/file.h"
#include "cli/commands.h"
#include "cli/signals.h"
#include "cli/terminal.h"
#include "cli/watch.h"
#include "image/deflate.h"
#include "paint/painter.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* With one of the three closed, the next file opened would take its number and its data. */
static void hold_standard_descriptors(void) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (fcntl(descriptor, F_GETFD) < 0) {
            open("/dev/null", O_RDONLY);
        }
    }
}

static Status print_version(Invocation *call) {
    Buffer text = {0};
    buffer_print(&text, "kinrender " KINRENDER_VERSION "\n");
    painter_describe(&text);
    buffer_print(&text, ", ");
    png_describe(&text);
    buffer_print(&text, ", ");
    deflate_describe(&text);
    buffer_print(&text, "\n");
    const bool printed = output_write(NULL, &text, &call->diags);
    buffer_free(&text);
    return status_of(printed);
}

static Status print_help(const Command *command, Invocation *call) {
    Buffer text = {0};
    command_help(command, &text);
    const bool printed = output_write(NULL, &text, &call->diags);
    buffer_free(&text);
    return status_of(printed);
}

static Status run_once(const Command *command, Invocation *call) {
    const double start_s = clock_now_s();
    const Status status = command->run(call);
    invocation_flush_messages(call);
    if (status != STATUS_TROUBLE && option_given(call->options, OPTION_STATS)) {
        terminal_print_stats(&call->stats, call->frames_run);
    }
    if (call->summary.length > 0 && !option_given(call->options, OPTION_QUIET)) {
        buffer_printf(&call->summary, " (%.2f s)", clock_now_s() - start_s);
        terminal_print_line(buffer_text(&call->summary));
    }
    return status;
}

/* Only a signal ends it, or a mistake on the command line, which no change to a file can mend. */
static Status run_on_every_change(const Command *command, Invocation *call) {
    if (invocation_reads_standard_input(call)) {
        diag_error(&call->diags, NOWHERE, "--watch needs a scene in a file, not standard input");
        return STATUS_TROUBLE;
    }
    for (;;) {
        const double start_s = watch_clock_s();
        const Status status = run_once(command, call);
        if (call->files_used.length == 0) {
            return status;
        }
        if (!option_given(call->options, OPTION_QUIET)) {
            terminal_print_line("Watching for changes; Ctrl-C stops.");
        }
        if (!watch_wait(&call->files_used, start_s)) {
            return status_of(diag_out_of_memory(&call->diags));
        }
        buffer_clear(&call->files_used);
        buffer_clear(&call->summary);
        call->stats = (Stopwatch){0};
        call->frames_run = 0;
    }
}

static bool take_word(Invocation *call, bool matches) {
    if (matches) {
        call->arguments++;
        call->argument_count--;
    }
    return matches;
}

/* The next word, if it could be a command's name; else "". */
static const char *command_word(const Invocation *call) {
    const Options *options = call->options;
    const size_t taken = options->words.count - call->argument_count;
    return taken < options->words_before_dashes ? call->arguments[0] : "";
}

static Status dispatch(Invocation *call) {
    const Options *options = call->options;
    const bool asks_help = take_word(call, strcmp(command_word(call), "help") == 0);
    const char *word = command_word(call);
    const Command *named = command_find(word);
    const Command *command = take_word(call, named != NULL) ? named : &render_command;
    if (option_given(options, OPTION_VERSION)) {
        return print_version(call);
    }
    if (asks_help || option_given(options, OPTION_HELP)) {
        return print_help(command, call);
    }
    const bool may_be_misspelt =
        named == NULL && word[0] != '\0' && strpbrk(word, "./-") == NULL && !file_exists(word);
    if ((may_be_misspelt && command_refuse_misspelt(word, &call->diags)) ||
        !command_accepts(command, call)) {
        return STATUS_TROUBLE;
    }
    return option_given(options, OPTION_WATCH) ? run_on_every_change(command, call)
                                               : run_once(command, call);
}

int main(int argc, char **argv) {
    hold_standard_descriptors();
    signals_install();
    Options options;
    Invocation call = {.options = &options};
    Status status = STATUS_TROUBLE;
    if (options_parse(argc, argv, &options, &call.diags)) {
        call.arguments = options.words.items;
        call.argument_count = options.words.count;
        status = dispatch(&call);
    }
    invocation_flush_messages(&call);
    buffer_free(&call.files_used);
    buffer_free(&call.summary);
    options_free(&options);
    return (int)status;
}
