/* What a person would write with plain cairo, for `make bench` to measure against.
 *
 *     baseline draw FOLDER FRAMES    draws millipedes.txt, and saves it with cairo's PNG writer
 *     baseline save FILE.png...      prints the seconds that the writer takes on one of those
 */
#include <cairo.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    WIDTH = 1920,
    HEIGHT = 1080,
    FPS = 30,
    CRAWLERS = 12,
    COLUMNS = 3,
    SEGMENTS = 8
};

static void draw_crawler(cairo_t *cairo, int crawler, double time_s) {
    const int row = crawler / COLUMNS;
    for (int segment = 0; segment < SEGMENTS; segment++) {
        const double wave = 4 * time_s + crawler + 0.8 * segment;
        const double x = 130 + 640 * (crawler % COLUMNS) + 55 * segment;
        const double y = 90 + 270 * row - 30 * sin(wave);
        const double swing = 0.6 * cos(wave);
        cairo_move_to(cairo, x, y);
        cairo_rel_line_to(cairo, 110 * sin(swing), 110 * cos(swing));
        cairo_stroke(cairo);
        cairo_arc(cairo, x, y, 22, 0, 2 * M_PI);
        cairo_fill(cairo);
    }
}

static int draw(const char *folder, long frame_count) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    cairo_t *cairo = cairo_create(surface);
    cairo_status_t status = CAIRO_STATUS_SUCCESS;
    cairo_set_line_width(cairo, 8);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    for (long frame = 0; frame < frame_count && status == CAIRO_STATUS_SUCCESS; frame++) {
        cairo_set_source_rgb(cairo, 1, 1, 1);
        cairo_paint(cairo);
        cairo_set_source_rgb(cairo, 0.2, 0.4, 0.6);
        for (int crawler = 0; crawler < CRAWLERS; crawler++) {
            draw_crawler(cairo, crawler, (double)frame / FPS);
        }
        char path[4096];
        snprintf(path, sizeof path, "%s/frame_%05ld.png", folder, frame);
        status = cairo_surface_write_to_png(surface, path);
    }
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    return status == CAIRO_STATUS_SUCCESS ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int save(char *const *paths, int count) {
    clock_t total = 0;
    for (int i = 0; i < count; i++) {
        cairo_surface_t *surface = cairo_image_surface_create_from_png(paths[i]);
        const clock_t start = clock();
        const cairo_status_t status = cairo_surface_write_to_png(surface, "/dev/null");
        total += clock() - start;
        cairo_surface_destroy(surface);
        if (status != CAIRO_STATUS_SUCCESS) {
            return EXIT_FAILURE;
        }
    }
    printf("%.6f\n", (double)total / CLOCKS_PER_SEC / count);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    if (argc == 4 && strcmp(argv[1], "draw") == 0) {
        return draw(argv[2], strtol(argv[3], NULL, 10));
    }
    if (argc > 2 && strcmp(argv[1], "save") == 0) {
        return save(argv + 2, argc - 2);
    }
    fputs("usage: baseline draw FOLDER FRAMES | baseline save FILE.png...\n", stderr);
    return EXIT_FAILURE;
}
