/* Writes a binary STL of a ball to standard output: write_ball RINGS. */
#include "support/ball_stl.h"

#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments) {
    Buffer ball = ball_stl(count > 1 ? (int)strtol(arguments[1], NULL, 10) : 0);
    const bool is_written = !ball.failed && fwrite(ball.data, ball.length, 1, stdout) == 1;
    buffer_free(&ball);
    return is_written ? EXIT_SUCCESS : EXIT_FAILURE;
}
