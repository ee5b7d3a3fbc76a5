/* One moment of a scene as pixels, with its captions. */
#ifndef KINRENDER_TESTS_SUPPORT_STILL_H
#define KINRENDER_TESTS_SUPPORT_STILL_H

#include "paint/text.h"
#include "render/view.h"
#include "support/pixels.h"
#include "support/sampling.h"
#include "support/take.h"

#include <stdlib.h>

/* At 100 pixels to the metre, with the origin at (200, 150). */
#define STILL_VIEW                                                                                 \
    "size 400 300; background white; ground none; shading flat\n"                                  \
    "camera { ortho 4; position 0 0 9; target 0 0 0 }\n"

typedef struct {
    RgbaImage image;
    DrawList list;
    Diagnostics diags; /* of its captions */
} Still;

static inline Still still_at(double time_s, const char *text) {
    Take *take = take_open("%s", text);
    take_seek(take, time_s);
    Viewer *viewer = viewer_create(take->scene);
    Still still = {0};
    DrawList captions = {0};
    assert_true(viewer != NULL && viewer_build(viewer, take->pose, &still.list));
    assert_true(text_captions(take->scene, &captions, &still.diags));
    captions_draw(&captions, take->scene, take->pose, &still.list);
    if (!picture_pixels(&still.list, &still.image, &still.diags) || still.image.pixels == NULL) {
        abort();
    }
    drawlist_free(&captions);
    viewer_destroy(viewer);
    take_close(take);
    return still;
}

static inline void still_free(Still *still) {
    free(still->image.pixels);
    drawlist_free(&still->list);
    diag_free(&still->diags);
}

static inline const uint8_t *still_pixel(const Still *still, int x, int y) {
    return still->image.pixels + 4 * ((ptrdiff_t)y * still->image.width + x);
}

/* The colour is 0xRRGGBB. */
static inline bool still_shows(const Still *still, int x, int y, uint32_t color) {
    const uint8_t *pixel = still_pixel(still, x, y);
    return abs(pixel[0] - (int)(color >> 16)) <= 2 &&
           abs(pixel[1] - (int)(color >> 8 & 255)) <= 2 && abs(pixel[2] - (int)(color & 255)) <= 2;
}

/* Round the pixels with less than half of their green. */
static inline Rect still_ink(const Still *still) {
    Rect ink = RECT_EMPTY;
    for (int y = 0; y < still->image.height; y++) {
        for (int x = 0; x < still->image.width; x++) {
            if (still_pixel(still, x, y)[1] < 128) {
                ink = rect_around(ink, (Rect){{x, y}, {x + 1, y + 1}});
            }
        }
    }
    return ink;
}

static inline Rect ink_at(double time_s, const char *text) {
    Still still = still_at(time_s, text);
    const Rect ink = still_ink(&still);
    still_free(&still);
    return ink;
}

#endif
