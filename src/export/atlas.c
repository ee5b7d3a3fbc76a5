#include "export/atlas.h"

#include "export/json.h"

#include <inttypes.h>

int64_t atlas_width(const Atlas *atlas) {
    return atlas_cell_left(atlas, atlas->columns - 1) + atlas->cell_width;
}

int64_t atlas_height(const Atlas *atlas) {
    return atlas_cell_top(atlas, atlas->frame_count * atlas->directions - 1) + atlas->cell_height;
}

/* Whole milliseconds, rounded so that they add up to the true length. */
static double duration_ms(const Atlas *atlas, int64_t frame) {
    const double each = 1000 * atlas->frame_time_s;
    return greater(1, round(each * (double)(frame + 1)) - round(each * (double)frame));
}

/* A cell is named by its number, which is how Phaser finds the frames of a tag. Its pivot is a
 * share of its size, as atlas loaders expect; the slice has the same point in pixels. */
static void append_frame(const Atlas *atlas, int64_t cell, Buffer *out) {
    const int width = atlas->cell_width;
    const int height = atlas->cell_height;
    json_separate(out);
    buffer_printf(out,
                  "\n    {\"filename\": \"%" PRId64 "\",\n"
                  "     \"frame\": {\"x\": %" PRId64 ", \"y\": %" PRId64
                  ", \"w\": %d, \"h\": %d},\n"
                  "     \"rotated\": false, \"trimmed\": false,\n"
                  "     \"spriteSourceSize\": {\"x\": 0, \"y\": 0, \"w\": %d, \"h\": %d},\n"
                  "     \"sourceSize\": {\"w\": %d, \"h\": %d},\n"
                  "     \"pivot\": {\"x\": %.6g, \"y\": %.6g}, \"duration\": %.0f}",
                  cell, atlas_cell_left(atlas, cell), atlas_cell_top(atlas, cell), width, height,
                  width, height, width, height, atlas->pivot_px.x / width,
                  atlas->pivot_px.y / height, duration_ms(atlas, cell % atlas->frame_count));
}

static void append_tags(const Atlas *atlas, Buffer *out) {
    buffer_print(out, "    \"frameTags\": [");
    for (int direction = 0; direction < atlas->directions; direction++) {
        json_separate(out);
        buffer_printf(out,
                      "\n      {\"name\": \"%.5g\", \"from\": %" PRId64 ", \"to\": %" PRId64
                      ", \"direction\": \"forward\"}",
                      360.0 * direction / atlas->directions, direction * atlas->frame_count,
                      (direction + 1) * atlas->frame_count - 1);
    }
    buffer_print(out, "\n    ],\n");
}

void atlas_json(const Atlas *atlas, const char *image_name, Buffer *out) {
    buffer_print(out, "{\n  \"frames\": [");
    for (int64_t cell = 0; cell < atlas->frame_count * atlas->directions; cell++) {
        append_frame(atlas, cell, out);
    }
    buffer_print(
        out,
        "\n  ],\n  \"meta\": {\n    \"app\": \"kinrender\",\n    \"version\": \"" KINRENDER_VERSION
        "\",\n    \"image\": ");
    json_quote(out, image_name);
    buffer_printf(out,
                  ",\n    \"format\": \"RGBA8888\",\n    \"size\": {\"w\": %" PRId64
                  ", \"h\": %" PRId64 "},\n    \"scale\": \"1\",\n",
                  atlas_width(atlas), atlas_height(atlas));
    append_tags(atlas, out);
    buffer_printf(out,
                  "    \"layers\": [],\n"
                  "    \"slices\": [{\"name\": \"pivot\", \"color\": \"#0000ffff\", \"keys\": [\n"
                  "      {\"frame\": 0, \"bounds\": {\"x\": 0, \"y\": 0, \"w\": %d, \"h\": %d}, "
                  "\"pivot\": {\"x\": %.0f, \"y\": %.0f}}\n"
                  "    ]}]\n  }\n}\n",
                  atlas->cell_width, atlas->cell_height, round(atlas->pivot_px.x),
                  round(atlas->pivot_px.y));
}
