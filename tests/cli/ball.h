/* The scene of the end-to-end tests: a red ball on green, whose place in the image is known. */
#ifndef KINRENDER_TESTS_CLI_BALL_H
#define KINRENDER_TESTS_CLI_BALL_H

#include "support/program.h"

#define BALL_RED 0xe02040ffU
#define BALL_GREEN 0x20c060ffU

/* At 10 pixels to the metre, the ball's middle is at (10 + 10 n, 20) in frame n. */
#define BALL_ON(background)                                                                        \
    "size 80 40; fps 10; frames 6; param lift 0; ground none; shading flat\n"                      \
    "camera { ortho 8; position 0 0 5; target 0 0 0 }\n"                                           \
    "joint ball { translate (10*t - 3) lift 0; sphere 0.9 { color #e02040 } }\n"                   \
    "background " background "\n"
#define BALL BALL_ON("#20c060")

#define BALL_FRAMES                                                                                \
    "frame_00000.png frame_00001.png frame_00002.png frame_00003.png frame_00004.png "             \
    "frame_00005.png"

static inline void assert_ball_frame(const char *path, int frame, int levels) {
    const RgbaImage image = scratch_image(path);
    assert_pixel(image, 10 + 10 * frame, 20, BALL_RED, levels);
    assert_pixel(image, 27 + 10 * frame, 20, BALL_GREEN, levels);
    assert_pixel(image, 2, 2, BALL_GREEN, levels);
}

#endif
