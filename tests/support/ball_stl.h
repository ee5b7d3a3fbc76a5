/* A binary STL of a ball of radius 1, whose header begins as a text one does. */
#ifndef KINRENDER_TESTS_SUPPORT_BALL_STL_H
#define KINRENDER_TESTS_SUPPORT_BALL_STL_H

#include "base/buffer.h"
#include "base/elementary.h"

#include <stdint.h>

static inline void add_ball_vertex(Buffer *out, int rings, int down, int around) {
    const SinCos tilt = exact_sincos_deg(180.0 * down / rings);
    const SinCos turn = exact_sincos_deg(180.0 * (around % (2 * rings)) / rings);
    const float at[] = {(float)(tilt.sin * turn.cos), (float)tilt.cos,
                        (float)(tilt.sin * turn.sin)};
    buffer_append(out, at, sizeof at);
}

/* It has four triangles for each ring squared. The caller frees it. */
static inline Buffer ball_stl(int rings) {
    static const int corners[2][3][2] = {{{0, 0}, {0, 1}, {1, 1}}, {{0, 0}, {1, 1}, {1, 0}}};
    static const char header[80] = "solid ball";
    static const char zeros[12];
    const uint32_t count = (uint32_t)(4 * rings * rings);
    Buffer out = {0};
    buffer_append(&out, header, sizeof header);
    buffer_append(&out, &count, sizeof count);
    for (int i = 0; i < (int)count; i++) {
        buffer_append(&out, zeros, sizeof zeros);
        for (int k = 0; k < 3; k++) {
            const int *step = corners[i % 2][k];
            add_ball_vertex(&out, rings, i / 2 % rings + step[0], i / 2 / rings + step[1]);
        }
        buffer_append(&out, zeros, 2);
    }
    return out;
}

#endif
