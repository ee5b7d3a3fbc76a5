/* Small meshes, written to the working folder. */
#ifndef KINRENDER_TESTS_SUPPORT_TEST_MESHES_H
#define KINRENDER_TESTS_SUPPORT_TEST_MESHES_H

#include "base/buffer.h"
#include "base/elementary.h"
#include "base/vec.h"
#include "support/program.h"

/* cube.obj is the same as `box 1 1 1`, and ball.obj as `sphere 1`. inverted.obj is the cube wound
 * inside out, and sheet.obj a level square of side 1. */
static inline void write_test_meshes(void) {
    const char *corners = "v -0.5 -0.5 -0.5\nv 0.5 -0.5 -0.5\nv 0.5 0.5 -0.5\nv -0.5 0.5 -0.5\n"
                          "v -0.5 -0.5 0.5\nv 0.5 -0.5 0.5\nv 0.5 0.5 0.5\nv -0.5 0.5 0.5\n";
    Buffer text = {0};
    buffer_printf(&text, "%sf 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 3 4 8 7\nf 2 3 7 6\nf 4 1 5 8\n",
                  corners);
    scratch_write("cube.obj", buffer_text(&text));
    buffer_clear(&text);
    buffer_printf(&text, "%sf 1 2 3 4\nf 8 7 6 5\nf 5 6 2 1\nf 7 8 4 3\nf 6 7 3 2\nf 8 5 1 4\n",
                  corners);
    scratch_write("inverted.obj", buffer_text(&text));
    scratch_write("sheet.obj",
                  "v -0.5 0 -0.5\nv 0.5 0 -0.5\nv 0.5 0 0.5\nv -0.5 0 0.5\nf 1 2 3 4\n");

    const int rings = 40;
    const int around = 2 * rings;
    buffer_clear(&text);
    for (int ring = 0; ring <= rings; ring++) {
        const SinCos down = exact_sincos(PI * ring / rings);
        const double radius = ring % rings == 0 ? 0 : down.sin;
        for (int i = 0; i < around; i++) {
            const SinCos turn = exact_sincos(PI * i / rings);
            buffer_printf(&text, "v %f %f %f\n", radius * turn.cos, down.cos, radius * turn.sin);
        }
    }
    for (int i = 0; i < rings * around; i++) {
        const int next = i - i % around + (i + 1) % around;
        buffer_printf(&text, "f %d %d %d %d\n", i + 1, next + 1, next + around + 1, i + around + 1);
    }
    scratch_write("ball.obj", buffer_text(&text));
    buffer_free(&text);
}

#endif
