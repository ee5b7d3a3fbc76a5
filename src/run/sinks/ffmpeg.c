#include "run/sinks/ffmpeg.h"

#include "base/array.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_TOLD_BYTES = 400,
    FEED_BUFFER_BYTES = 1 << 20
};

/* The input is a socket: unlike a pipe, it can tell of a reader's death without a SIGPIPE. The
 * messages go to a file, which cannot fill up and block ffmpeg as a pipe would. */
struct Ffmpeg {
    int input;
    FILE *messages;
    const char *encoder;
};

extern char **environ;

static _Atomic pid_t running;

static int wait_for(pid_t child) {
    int status = -1;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

void ffmpeg_halt(void) {
    const pid_t child = atomic_exchange(&running, 0);
    if (child > 0) {
        kill(child, SIGKILL);
        wait_for(child);
    }
}

/* Signals wait until the child is known, so that their clean-up cannot miss it. */
static int spawn_with(const char *const *arguments, const posix_spawn_file_actions_t *actions) {
    posix_spawnattr_t attributes;
    int error = posix_spawnattr_init(&attributes);
    if (error != 0) {
        return error;
    }
    sigset_t all;
    sigset_t earlier;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &earlier);
    posix_spawnattr_setsigmask(&attributes, &earlier);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    pid_t child = 0;
    error =
        posix_spawnp(&child, arguments[0], actions, &attributes, (char *const *)arguments, environ);
    running = error == 0 ? child : 0;
    pthread_sigmask(SIG_SETMASK, &earlier, NULL);
    posix_spawnattr_destroy(&attributes);
    return error;
}

static int spawn(const char *const *arguments, int input, int messages) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error != 0) {
        return error;
    }
    const bool is_set = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO) == 0 &&
                        posix_spawn_file_actions_adddup2(&actions, messages, STDOUT_FILENO) == 0 &&
                        posix_spawn_file_actions_adddup2(&actions, messages, STDERR_FILENO) == 0;
    error = is_set ? spawn_with(arguments, &actions) : ENOMEM;
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static bool connect_and_spawn(Ffmpeg *ffmpeg, const char *const *arguments, Diagnostics *diags) {
    int ends[2];
    ffmpeg->messages = tmpfile();
    if (ffmpeg->messages == NULL || socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return diag_error(diags, NOWHERE, "cannot prepare to run ffmpeg: %s", strerror(errno));
    }
    const int buffer_bytes = FEED_BUFFER_BYTES;
    ffmpeg->input = ends[0];
    setsockopt(ends[0], SOL_SOCKET, SO_SNDBUF, &buffer_bytes, sizeof buffer_bytes);
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    const int error = spawn(arguments, ends[1], fileno(ffmpeg->messages));
    close(ends[1]);
    if (error == ENOENT) {
        diag_error(diags, NOWHERE, "video needs ffmpeg, which is not on the PATH");
        diag_hint(diags, "install ffmpeg, or write PNG frames with -o out/");
    } else if (error != 0) {
        diag_error(diags, NOWHERE, "cannot run ffmpeg: %s", strerror(error));
    }
    return error == 0;
}

Ffmpeg *ffmpeg_start(const char *const *arguments, const char *encoder, Diagnostics *diags) {
    Ffmpeg *ffmpeg = malloc(sizeof *ffmpeg);
    if (ffmpeg == NULL) {
        diag_out_of_memory(diags);
        return NULL;
    }
    *ffmpeg = (Ffmpeg){.input = -1, .encoder = encoder};
    if (!connect_and_spawn(ffmpeg, arguments, diags)) {
        ffmpeg_destroy(ffmpeg);
        return NULL;
    }
    return ffmpeg;
}

/* The first lines are kept, since the first complaint is the cause of the rest. */
static void read_messages(FILE *messages, char text[MAX_TOLD_BYTES + 1]) {
    rewind(messages);
    size_t length = fread(text, 1, MAX_TOLD_BYTES, messages);
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '\n' || text[i] == '\r') {
            text[i] = ' ';
        }
    }
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    text[length] = '\0';
}

/* A build without an encoder may stumble over that encoder's options before it reaches its name. */
static bool lacks_encoder(const char *said) {
    static const char *const signs[] = {"Unknown encoder '",
                                        "Encoder not found",
                                        "Unrecognized option 'preset'",
                                        "Unrecognized option 'crf'",
                                        "Unrecognized option 'cpu-used'",
                                        "Unrecognized option 'row-mt'"};
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (strstr(said, signs[i]) != NULL) {
            return true;
        }
    }
    return false;
}

/* Some versions of ffmpeg exit with 0 after failing to close their file, and only say so. */
static bool judge_end(Ffmpeg *ffmpeg, bool took_all, Diagnostics *diags) {
    close(ffmpeg->input);
    ffmpeg->input = -1;
    const int status = wait_for(running);
    running = 0;
    char said[MAX_TOLD_BYTES + 1];
    read_messages(ffmpeg->messages, said);
    if (status == 0 && took_all && strstr(said, "Error ") == NULL) {
        return true;
    }
    if (lacks_encoder(said)) {
        diag_error(diags, NOWHERE, "this ffmpeg was built without the encoder %s", ffmpeg->encoder);
        diag_hint(diags,
                  "write a %s instead, or install an ffmpeg that has it (on Fedora, RPM Fusion's)",
                  strcmp(ffmpeg->encoder, "libx264") == 0 ? ".webm" : ".mp4 or .mov");
        return false;
    }
    if (WIFSIGNALED(status)) {
        diag_error(diags, NOWHERE, "ffmpeg was ended by signal %d", WTERMSIG(status));
    } else if (status != 0) {
        diag_error(diags, NOWHERE, "ffmpeg failed with exit status %d", WEXITSTATUS(status));
    } else {
        diag_error(diags, NOWHERE, "ffmpeg failed to write all the frames");
    }
    if (said[0] != '\0') {
        diag_hint(diags, "it said: %s", said);
    }
    return false;
}

bool ffmpeg_feed(Ffmpeg *ffmpeg, const void *bytes, size_t length, Diagnostics *diags) {
    for (size_t done = 0; done < length;) {
        const ssize_t count =
            send(ffmpeg->input, (const char *)bytes + done, length - done, MSG_NOSIGNAL);
        if (count >= 0) {
            done += (size_t)count;
        } else if (errno != EINTR) {
            return judge_end(ffmpeg, false, diags);
        }
    }
    return true;
}

bool ffmpeg_finish(Ffmpeg *ffmpeg, Diagnostics *diags) {
    return judge_end(ffmpeg, true, diags);
}

void ffmpeg_destroy(Ffmpeg *ffmpeg) {
    if (ffmpeg == NULL) {
        return;
    }
    ffmpeg_halt();
    if (ffmpeg->input >= 0) {
        close(ffmpeg->input);
    }
    if (ffmpeg->messages != NULL) {
        fclose(ffmpeg->messages);
    }
    free(ffmpeg);
}
