#include "cli/signals.h"

#include "base/file.h"
#include "cli/terminal.h"
#include "run/sinks/ffmpeg.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

enum {
    SHELL_SIGNAL_STATUS = 128
};

static void clean_up_and_end(int number) {
    static atomic_flag is_ending = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&is_ending)) {
        pause();
    }
    output_freeze();
    ffmpeg_halt();
    output_abandon_all();
    progress_erase();
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    raise(number);
    /* The first process of a container is not ended by its own signal. */
    _exit(SHELL_SIGNAL_STATUS + number);
}

void signals_install(void) {
    static const int endings[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGPIPE, SIGALRM,
                                  SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU};
    struct sigaction action = {.sa_handler = clean_up_and_end};
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        struct sigaction earlier;
        if (sigaction(endings[i], NULL, &earlier) == 0 && earlier.sa_handler != SIG_IGN) {
            sigaction(endings[i], &action, NULL);
        }
    }
    /* A file that grows past its limit then fails like one on a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    /* ffmpeg's exit status is lost if this comes ignored from the parent. */
    signal(SIGCHLD, SIG_DFL);
}
