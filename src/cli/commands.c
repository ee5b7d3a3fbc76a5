#include "cli/commands.h"

#include "lang/spelling.h"

#include <string.h>

static const Command *const commands[] = {
    &render_command, &check_command, &diff_command, &export_command, &sheet_command, &plot_command,
    &join_command,   &info_command,  &show_command, &edit_command,   NULL,
};

const Command *command_find(const char *name) {
    for (size_t i = 0; commands[i] != NULL; i++) {
        if (strcmp(name, commands[i]->name) == 0) {
            return commands[i];
        }
    }
    return NULL;
}

bool command_refuse_misspelt(const char *word, Diagnostics *diags) {
    Spelling spelling = {.typed = word};
    for (size_t i = 0; commands[i] != NULL; i++) {
        spelling_offer(&spelling, commands[i]->name);
    }
    if (spelling.nearest == NULL) {
        return false;
    }
    diag_error(diags, NOWHERE, "there is no command or file '%s'", word);
    return spelling_hint(&spelling, diags);
}

static void add_usage(const Command *command, Buffer *out) {
    buffer_print(out, "kinrender ");
    if (command != &render_command) {
        buffer_printf(out, "%s ", command->name);
    }
    buffer_print(out, command->arguments);
}

static bool hint_at_usage(const Command *command, Diagnostics *diags) {
    Buffer usage = {0};
    add_usage(command, &usage);
    diag_hint(diags, "usage: %s (--help says more)", buffer_text(&usage));
    buffer_free(&usage);
    return false;
}

bool command_accepts(const Command *command, Invocation *call) {
    for (int i = 0; i < OPTION_COUNT; i++) {
        if (option_given(call->options, (Option)i) &&
            !option_set_has(command->options, (Option)i)) {
            diag_error(&call->diags, NOWHERE, "'%s' has no option --%s", command->name,
                       option_name((Option)i));
            diag_hint(&call->diags, "'kinrender %s --help' lists its options", command->name);
            return false;
        }
    }
    if (call->argument_count < command->min_arguments) {
        diag_error(&call->diags, NOWHERE, "too few arguments");
        return hint_at_usage(command, &call->diags);
    }
    if (call->argument_count > command->max_arguments) {
        diag_error(&call->diags, NOWHERE, "unexpected argument '%s'",
                   call->arguments[command->max_arguments]);
        return hint_at_usage(command, &call->diags);
    }
    return true;
}

static void add_command_list(Buffer *out) {
    buffer_print(out, "\nOther commands, each with its own --help:\n");
    for (size_t i = 0; commands[i] != NULL; i++) {
        if (commands[i] != &render_command) {
            buffer_printf(out, "  %-8s%s\n", commands[i]->name, commands[i]->purpose);
        }
    }
    buffer_print(out, "\nExit status: 0 done, 1 a comparison found a difference, 2 trouble.\n");
}

void command_help(const Command *command, Buffer *out) {
    const bool is_whole_program = command == &render_command;
    buffer_printf(out, "Examples:\n%s\nUsage: ", command->examples);
    add_usage(command, out);
    buffer_printf(out, " [OPTION...]\n\n%s.\n%s", command->purpose, command->details);
    options_describe(command->options,
                     is_whole_program ? OPTION_SET_OF(OPTION_HELP, OPTION_VERSION)
                                      : OPTION_SET_OF(OPTION_HELP),
                     out);
    if (is_whole_program) {
        add_command_list(out);
    }
}
