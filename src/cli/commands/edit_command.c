/* Serves the editor's page for one scene file, and opens it in the user's browser. */
#include "cli/command.h"

#include "base/file.h"
#include "cli/terminal.h"
#include "editor/server/editor_server.h"
#include "loader/model/model.h"

#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <unistd.h>

#ifdef __APPLE__
#define OPENER "open"
#else
#define OPENER "xdg-open"
#endif

extern char **environ;

/* The browser gets a process group of its own, so that Ctrl-C stops only the editor. */
static void open_browser(const char *address, Diagnostics *diags) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        posix_spawn_file_actions_addopen(&actions, descriptor, "/dev/null", O_RDWR, 0);
    }
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const char *const words[] = {OPENER, address, NULL};
    pid_t child = 0;
    const int error =
        posix_spawnp(&child, OPENER, &actions, &attributes, (char *const *)words, environ);
    if (error != 0) {
        diag_warning(diags, NOWHERE, "cannot run " OPENER " to open a browser: %s",
                     strerror(error));
        diag_hint(diags, "open the address yourself");
    }
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
}

static bool check_is_scene_file(const char *path, Diagnostics *diags) {
    if (strcmp(path, "-") == 0 || path_name(path)[0] == '\0') {
        return diag_error(diags, NOWHERE, "'edit' needs the name of a file to save the scene in");
    }
    const bool is_clip = is_clip_path(path);
    if (is_clip || is_model_path(path)) {
        diag_error(diags, NOWHERE, "'%s' is a %s, and 'edit' opens scenes", path,
                   is_clip ? "clip" : "model");
        diag_hint(diags, "edit a scene with the line: %s { file \"%s\" }",
                  is_clip ? "mocap" : "model", path);
        return false;
    }
    return true;
}

static bool announce(Invocation *call, const EditorServer *server) {
    Buffer address = {0};
    editor_server_address(server, &address);
    buffer_print(&address, "\n");
    const bool is_printed = output_write(NULL, &address, &call->diags);
    if (is_printed && !option_given(call->options, OPTION_NO_BROWSER)) {
        address.length--;
        open_browser(buffer_text(&address), &call->diags);
    }
    buffer_free(&address);
    return is_printed;
}

static Status run(Invocation *call) {
    const char *path = call->arguments[0];
    int port = 0;
    if (!option_integer(call->options, OPTION_PORT, 0, UINT16_MAX, &port, &call->diags) ||
        !check_is_scene_file(path, &call->diags)) {
        return STATUS_TROUBLE;
    }
    EditorServer *server = editor_server_start(path, port, &call->diags);
    if (server == NULL || !announce(call, server)) {
        return STATUS_TROUBLE;
    }
    invocation_flush_messages(call);
    if (!option_given(call->options, OPTION_QUIET)) {
        terminal_print_line("The editor is at that address; Ctrl-C stops it.");
    }
    editor_server_run(server);
}

const Command edit_command = {
    .name = "edit",
    .arguments = "SCENE",
    .min_arguments = 1,
    .max_arguments = 1,
    .options = OPTION_SET_OF(OPTION_PORT, OPTION_NO_BROWSER, OPTION_QUIET),
    .purpose = "Edit a scene in the browser, with its picture, curves and creatures",
    .examples = "  kinrender edit scene.txt               a new file starts from an example\n"
                "  kinrender edit scene.txt --port 8123 --no-browser      for ssh -L\n",
    .details = "\n"
               "The first line of standard output is the page's address. The editor listens on\n"
               "127.0.0.1 only, and writes the scene only when you save.\n",
    .run = run,
};
