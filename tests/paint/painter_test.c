#include "paint/painter.h"

#include "paint/trace.h"
#include "support/pixels.h"
#include "support/program.h"
#include "support/sampling.h"

#include <stdlib.h>

enum {
    WIDTH = 60,
    HEIGHT = 400, /* several bands */
    ITEM_COUNT = 24
};

static const Color WHITE = {1, 1, 1, 1};

/* The same number gives the same item: a stroke or a fill, with contours of random corners. */
static void add_item(DrawList *list, uint64_t number, bool may_be_hard) {
    Sampler sampler = {.stream = random_substream(1, number)};
    const Vec3 hue = sample_point(&sampler, 1);
    const double middle = sample_between(&sampler, 0, HEIGHT);
    drawlist_begin(list, (DrawStyle){.mode = (DrawMode)(number % 3),
                                     .color = {(float)fabs(hue.x), (float)fabs(hue.y),
                                               (float)fabs(hue.z), number % 2 == 0 ? 1 : 0.5F},
                                     .hard_edges = may_be_hard && number % 5 == 0,
                                     .width_px = 7});
    for (uint64_t contour = 0; contour <= number % 2; contour++) {
        Vec2 corners[12];
        for (size_t i = 0; i < COUNT_OF(corners); i++) {
            corners[i].x = floor(sample_between(&sampler, -10, WIDTH + 10)) + 0.25;
            corners[i].y = floor(middle + sample_between(&sampler, -70, 70)) + 0.5;
        }
        drawlist_contour(list, corners, COUNT_OF(corners));
    }
}

static RgbaImage paint(const DrawList *list) {
    Diagnostics diags = {0};
    RgbaImage image;
    assert_true(picture_pixels(list, &image, &diags));
    return image;
}

/* cairo samples 15 lines in a row that holds a corner, and cutting moves which rows those are. The
 * one surface gets cairo's own strokes, so this tests ours too. */
static void bands_join_into_the_picture_that_one_surface_gets(void **state) {
    (void)state;
    DrawList list = {0};
    for (uint64_t number = 0; number < 60; number++) {
        drawlist_reset(&list, WIDTH, HEIGHT, WHITE, WHITE);
        add_item(&list, number, false);
        cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
        cairo_t *cairo = cairo_create(surface);
        cairo_set_tolerance(cairo, 0.02);
        cairo_set_source_rgb(cairo, 1, 1, 1);
        cairo_paint(cairo);
        trace_items(cairo, &list, (Span){0, 1}, false);
        cairo_surface_flush(surface);
        const uint32_t *whole = (const void *)cairo_image_surface_get_data(surface);
        const RgbaImage banded = paint(&list);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            assert_pixel(banded, i % WIDTH, i / WIDTH, whole[i] << 8 | 0xff, 24);
        }
        free(banded.pixels);
        cairo_destroy(cairo);
        cairo_surface_destroy(surface);
    }
    drawlist_free(&list);
}

/* Changes fall mostly on the last items, so bands repeat and underlays are made, grown and lost. */
static void a_picture_does_not_depend_on_those_before(void **state) {
    (void)state;
    Sampler sampler = {.stream = 2};
    uint64_t numbers[ITEM_COUNT] = {0};
    for (uint64_t i = 0; i < ITEM_COUNT; i++) {
        numbers[i] = i;
    }
    DrawList list = {0};
    Canvas used = {.kind = PICTURE_PNG_FAST};
    for (uint64_t frame = 0; frame < 60; frame++) {
        const double share = sample_between(&sampler, 0, 1);
        numbers[ITEM_COUNT - 1 - (size_t)(share * share * ITEM_COUNT)] += frame % 4 * 100;
        drawlist_reset(&list, WIDTH, HEIGHT, WHITE, (Color){frame < 40 ? 0 : 1, 0, 0, 1});
        for (size_t i = 0; i < (frame % 7 == 3 ? ITEM_COUNT / 2 : ITEM_COUNT); i++) {
            add_item(&list, numbers[i], true);
        }
        Canvas fresh = {.kind = PICTURE_PNG_FAST};
        Buffer got = {0};
        Buffer wanted = {0};
        assert_true(canvas_encode(&used, &list, NULL, &got));
        assert_true(canvas_encode(&fresh, &list, NULL, &wanted));
        assert_true(
            bytes_equal((Bytes){got.data, got.length}, (Bytes){wanted.data, wanted.length}));
        buffer_free(&got);
        buffer_free(&wanted);
        canvas_free(&fresh);
    }
    canvas_free(&used);
    drawlist_free(&list);
}

static void only_the_band_that_changed_is_painted_again(void **state) {
    (void)state;
    DrawList list = {0};
    drawlist_reset(&list, WIDTH, HEIGHT, WHITE, WHITE);
    Painter *painter = painter_create(picture_format(&list));
    assert_true(painter_begin(painter, &list));
    assert_false(painter_band_repeats(painter, 1));
    drawlist_begin(&list, (DrawStyle){.color = {0, 0, 0, 1}});
    drawlist_contour(&list, (Vec2[]){{1, 1}, {9, 1}, {1, 9}}, 3);
    assert_true(painter_begin(painter, &list));
    assert_false(painter_band_repeats(painter, 0));
    assert_true(painter_band_repeats(painter, 1));
    painter_destroy(painter);
    drawlist_free(&list);
}

static void a_stroke_of_any_shape_covers_what_is_near_its_line(void **state) {
    (void)state;
    static const Vec2 lines[][4] = {{{30, 30}, {30, 30}, {30, 30}, {30, 30}},
                                    {{20, 30}, {40, 31}, {20, 30}, {33, 30.65}},
                                    {{29, 29}, {31, 29}, {31, 31}, {29, 31}},
                                    {{20, 20}, {40, 21}, {41, 40}, {20, 20}}};
    DrawList list = {0};
    for (size_t line = 0; line < COUNT_OF(lines); line++) {
        drawlist_reset(&list, WIDTH, WIDTH, WHITE, WHITE);
        drawlist_begin(&list, (DrawStyle){.mode = DRAW_STROKE, .color.alpha = 0.5F, .width_px = 8});
        drawlist_contour(&list, lines[line], 4);
        const RgbaImage image = paint(&list);
        for (int i = 0; i < WIDTH * WIDTH; i++) {
            const int y = i / WIDTH;
            double distance = INFINITY;
            for (int step = 0; step < 300; step++) {
                const Vec2 *edge = lines[line] + step / 100;
                const Vec2 point = vec2_mix(edge[0], edge[1], step % 100 / 99.0);
                distance = lesser(distance, vec2_distance(point, (Vec2){i % WIDTH + 0.5, y + 0.5}));
            }
            if (fabs(distance - 4) > 0.8) {
                assert_pixel(image, i % WIDTH, y, distance < 4 ? 0x7f7f7fff : 0xffffffff, 1);
            }
        }
        free(image.pixels);
    }
    drawlist_free(&list);
}

static void a_background_fades_to_clear_without_turning_grey(void **state) {
    (void)state;
    const RgbaImage image = paint(&(DrawList){.width = 1, .height = 3, .top = {1, 0, 0, 1}});
    assert_pixel(image, 0, 0, 0xff0000ff, 0);
    assert_pixel(image, 0, 1, 0xff000080, 0);
    assert_pixel(image, 0, 2, 0, 0);
    free(image.pixels);
}

static void every_level_of_a_colour_comes_out_exactly(void **state) {
    (void)state;
    DrawList list = {0};
    drawlist_reset(&list, 256, 1, WHITE, WHITE);
    for (uint32_t level = 0; level < 256; level++) {
        const double x = level;
        drawlist_begin(&list, (DrawStyle){.color = color_from_rgba(level << 24 | 0xff)});
        drawlist_contour(&list, (Vec2[]){{x, 0}, {x + 1, 0}, {x + 1, 1}, {x, 1}}, 4);
    }
    const RgbaImage image = paint(&list);
    for (uint32_t level = 0; level < 256; level++) {
        assert_pixel(image, (int)level, 0, level << 24 | 0xff, 0);
    }
    free(image.pixels);
    drawlist_free(&list);
}

static void a_placed_picture_keeps_its_pixels_and_stays_in_its_place(void **state) {
    (void)state;
    enum {
        LEFT = 20,
        TOP = 77,
        SIDE = 10
    };
    DrawList panel = {0};
    drawlist_reset(&panel, WIDTH, HEIGHT, (Color){0, 0.3F, 1, 1}, WHITE);
    drawlist_start_group(&panel);
    add_item(&panel, 4, false);
    uint32_t *pixels = drawlist_pixels(&panel, 5, 45, SIDE, SIDE);
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        pixels[i] = 0xFF000000 | 2 * i;
    }
    drawlist_end_group(&panel, 0.5);
    DrawList sheet = {0};
    drawlist_reset(&sheet, 2 * WIDTH, 2 * HEIGHT, (Color){1, 0, 0, 1}, (Color){1, 0, 0, 1});
    drawlist_place(&sheet, &panel, (Vec2){LEFT, TOP});
    const RgbaImage alone = paint(&panel);
    const RgbaImage placed = paint(&sheet);
    assert_at_most(alone.pixels[(size_t)4 * (54 * WIDTH + 14)], 128);
    for (int y = -1; y <= HEIGHT; y++) {
        for (int x = -1; x <= WIDTH; x++) {
            uint32_t wanted = 0xFF0000FF;
            if (x >= 0 && y >= 0 && x < WIDTH && y < HEIGHT) {
                const uint8_t *own = alone.pixels + (ptrdiff_t)4 * (y * WIDTH + x);
                wanted =
                    (uint32_t)own[0] << 24 | (uint32_t)own[1] << 16 | (uint32_t)own[2] << 8 | 0xFF;
            }
            assert_pixel(placed, LEFT + x, TOP + y, wanted, 12);
        }
    }
    free(alone.pixels);
    free(placed.pixels);
    drawlist_free(&panel);
    drawlist_free(&sheet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_placed_picture_keeps_its_pixels_and_stays_in_its_place),
        cmocka_unit_test(bands_join_into_the_picture_that_one_surface_gets),
        cmocka_unit_test(a_picture_does_not_depend_on_those_before),
        cmocka_unit_test(only_the_band_that_changed_is_painted_again),
        cmocka_unit_test(a_stroke_of_any_shape_covers_what_is_near_its_line),
        cmocka_unit_test(a_background_fades_to_clear_without_turning_grey),
        cmocka_unit_test(every_level_of_a_colour_comes_out_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
