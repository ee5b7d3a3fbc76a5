/* For tests that run the program as a user does. $KINRENDER names it. Each test gets an empty
 * scratch folder as its working folder, so its paths can be plain names:
 *
 *     static void a_sphere_renders(void **state) {
 *         (void)state;
 *         scratch_write("scene.txt", "sphere 1");
 *         KINRENDER(0, "scene.txt", "-o", "still.png");
 *     }
 *     const struct CMUnitTest tests[] = {SCRATCH_TEST(a_sphere_renders)};
 *
 * What these functions return lasts until the end of the test. They fail the test on any trouble.
 */
#ifndef KINRENDER_TESTS_SUPPORT_PROGRAM_H
#define KINRENDER_TESTS_SUPPORT_PROGRAM_H

#include "image/image.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#include <cmocka.h>

#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)

/* Both run to the end and assert the exit status. TOOL looks for its program on the PATH. */
#define KINRENDER(status, ...) TOOL(status, program_path(), __VA_ARGS__)
#define TOOL(status, ...) process_run(status, (const char *const[]){__VA_ARGS__, NULL})

/* Runs a line of sh, in which "$0" is the program. */
#define SHELL(status, line) TOOL(status, "sh", "-c", (line), program_path())

/* Asserts exit status 2, and that the message holds that text. */
#define REFUSED(cause, ...) assert_contains(KINRENDER(2, __VA_ARGS__).err, cause)

/* Both start the program, for process_wait to finish. */
#define SHELL_START(line)                                                                          \
    process_start((const char *const[]){"sh", "-c", (line), program_path(), NULL})
#define KINRENDER_START(...) process_start((const char *const[]){program_path(), __VA_ARGS__, NULL})

#define assert_contains(text, part) assert_contains_at(text, part, __FILE__, __LINE__)

enum {
    ANY_STATUS = -1000
};

/* Followed by a NUL that the length does not count. */
typedef struct {
    const char *data;
    size_t length;
} Bytes;

typedef struct {
    int status; /* minus the signal's number when one ended it */
    Bytes out;
    const char *err;
} Outcome;

int scratch_enter(void **state);
int scratch_leave(void **state);

void scratch_write(const char *path, const char *text);
void scratch_write_bytes(const char *path, const void *bytes, size_t length);
Bytes scratch_read(const char *path);
RgbaImage scratch_image(const char *path);

/* Asserts that each channel of a pixel is that near to 0xRRGGBBAA. */
void assert_pixel(RgbaImage image, int x, int y, uint32_t rgba, int levels);

/* The names in a folder, hidden ones too, sorted and joined by spaces. */
const char *scratch_list(const char *folder);

/* Returns once the file exists and holds that text, and fails after a generous time. */
void scratch_await(const char *path, const char *text);

/* Absolute paths: of the program, and of a file such as "scenes/arm.txt" in the repository. */
const char *program_path(void);
const char *repository_path(const char *path);

pid_t process_start(const char *const *words);
Outcome process_wait(pid_t process);
Outcome process_run(int status, const char *const *words);

/* Whether an optional tool is on the PATH. */
bool tool_exists(const char *name);

bool bytes_equal(Bytes first, Bytes second);
void assert_contains_at(const char *text, const char *part, const char *file, int line);

#endif
