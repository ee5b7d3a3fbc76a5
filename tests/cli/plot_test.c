#include "base/array.h"
#include "image/png_read.h"
#include "support/program.h"
#include "support/sampling.h"

#include <stdlib.h>
#include <string.h>

/* The x of its two ends, and of its highest point. */
typedef struct {
    int left, right, peak_x;
} PlotLine;

static PlotLine first_line_of(const char *path) {
    RgbaImage image;
    Diagnostics diags = {0};
    assert_true(png_read_rgba(path, &image, &diags));
    PlotLine line = {.left = image.width, .peak_x = -1};
    for (int y = 0; y < image.height; y++) {
        /* The legend is in the top right corner. */
        const int width = y < image.height / 2 ? image.width * 4 / 5 : image.width;
        for (int x = 0; x < width; x++) {
            const uint8_t *pixel = image.pixels + 4 * (size_t)(y * image.width + x);
            if (pixel[2] > pixel[0] + 80) {
                line.peak_x = line.peak_x < 0 ? x : line.peak_x;
                line.left = x < line.left ? x : line.left;
                line.right = x > line.right ? x : line.right;
            }
        }
    }
    free(image.pixels);
    return line;
}

static void a_peak_is_drawn_at_its_time(void **state) {
    (void)state;
    static const char *const scenes[] = {
        "size 16 16; curve c { key 0 0; key 1 3; key 4 0 }",
        "duration 1; curve c { key 0 -1e9; key 2 -1; key 8 -1e9 }",
        "curve c { repeat i 20001 { key (i/5000) if(i == 5000, 3, random(i)) } }",
        "fps 100; joint a { rotate_y if(t < 1, 90*t, 120 - 30*t) }"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        scratch_write("scene.txt", scenes[i]);
        KINRENDER(0, "plot", "scene.txt", "-o", "plot.png");
        const PlotLine line = first_line_of("plot.png");
        assert_true(line.right - line.left > 900);
        assert_within((double)(line.peak_x - line.left) / (line.right - line.left), 0.25, 0.01);
    }
}

static void an_svg_is_a_true_vector(void **state) {
    (void)state;
    scratch_write("scene.txt", "duration 1; humanoid");
    assert_contains(KINRENDER(0, "plot", "scene.txt", "-o", "a.svg", "knee_l.z", "hip_l.z").err,
                    "2 lines");
    assert_contains(scratch_read("a.svg").data, "<path");
    assert_null(strstr(scratch_read("a.svg").data, "<image"));
}

static void extreme_curves_and_sizes_are_plotted(void **state) {
    (void)state;
    scratch_write("scene.txt", "frames 1; curve level { key 0 5 }\n"
                               "repeat i 40 { joint j$i { rotate_z i } }\n"
                               "curve wild { key 0 -1e300; key 1e-9 1e300; key 1e12 0 }");
    assert_contains(KINRENDER(0, "plot", "scene.txt", "-o", "a.png").err, "2 lines");
    assert_contains(
        KINRENDER(0, "plot", "scene.txt", "-o", "a.png", "level", "j3", "--size", "1x1").err,
        "2 lines");
}

static void a_plot_of_nothing_is_refused(void **state) {
    (void)state;
    scratch_write("scene.txt", "joint elbow { sphere 1 }");
    assert_contains(KINRENDER(2, "plot", "scene.txt", "-o", "a.png").err, "nothing to plot");
    assert_contains(KINRENDER(2, "plot", "scene.txt", "-o", "a.png", "elbw").err,
                    "did you mean 'elbow'");
    assert_contains(KINRENDER(2, "plot", "scene.txt", "-o", "a.jpg", "elbow").err, "NAME.png");
    assert_string_equal(scratch_list("."), "scene.txt");
}

int main(void) {
    const struct CMUnitTest tests[] = {SCRATCH_TEST(a_peak_is_drawn_at_its_time),
                                       SCRATCH_TEST(an_svg_is_a_true_vector),
                                       SCRATCH_TEST(extreme_curves_and_sizes_are_plotted),
                                       SCRATCH_TEST(a_plot_of_nothing_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
