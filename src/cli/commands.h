/* The table of commands, and the help made from it. */
#ifndef KINRENDER_CLI_COMMANDS_H
#define KINRENDER_CLI_COMMANDS_H

#include "cli/command.h"

/* NULL for a word that names none. */
const Command *command_find(const char *name);

/* For a first word that is neither a file nor a command: hints at the command that it is near. */
bool command_refuse_misspelt(const char *word, Diagnostics *diags);

/* Checks the options and the count of arguments against what the command takes. */
bool command_accepts(const Command *command, Invocation *call);

/* The help of the render command is that of the whole program. */
void command_help(const Command *command, Buffer *out);

#endif
