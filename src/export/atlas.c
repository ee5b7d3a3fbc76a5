#include "export/atlas.h"

#include "base/json_buffer.h"

#include <inttypes.h>
#include <string.h>

enum {
    SHARE_DIGITS = 6
};

int64_t atlas_width(const Atlas *atlas) {
    return atlas_cell_left(atlas, atlas->columns - 1) + atlas->cell_width;
}

int64_t atlas_height(const Atlas *atlas) {
    return atlas_cell_top(atlas, atlas->frame_count * atlas->directions - 1) + atlas->cell_height;
}

/* Whole milliseconds, rounded so that they add up to the true length. */
static json_int_t duration_ms(double frame_time_s, int64_t frame) {
    const double each = 1000 * frame_time_s;
    return (json_int_t)greater(1, round(each * (double)(frame + 1)) - round(each * (double)frame));
}

static json_t *rectangle(const Atlas *atlas, int64_t left, int64_t top) {
    return json_pack("{sI sI si si}", "x", (json_int_t)left, "y", (json_int_t)top, "w",
                     atlas->cell_width, "h", atlas->cell_height);
}

/* A cell is named by its number, which is how Phaser finds the frames of a tag. */
static json_t *cell_name(int64_t cell) {
    return json_sprintf("%" PRId64, cell);
}

/* A share of the cell's size, as atlas loaders expect; the slice has the same point in pixels. */
static json_t *pivot_share(const Atlas *atlas) {
    return json_pack("{sf sf}", "x", atlas->pivot_px.x / atlas->cell_width, "y",
                     atlas->pivot_px.y / atlas->cell_height);
}

static json_t *frame_json(const Atlas *atlas, int64_t cell) {
    return json_pack("{so so sb sb so s{si si} so so sI}", "filename", cell_name(cell), "frame",
                     rectangle(atlas, atlas_cell_left(atlas, cell), atlas_cell_top(atlas, cell)),
                     "rotated", false, "trimmed", false, "spriteSourceSize", rectangle(atlas, 0, 0),
                     "sourceSize", "w", atlas->cell_width, "h", atlas->cell_height, "pivot",
                     pivot_share(atlas), "anchor", pivot_share(atlas), "duration",
                     duration_ms(atlas->frame_time_s, cell % atlas->frame_count));
}

static json_t *pivot_slice(const Atlas *atlas) {
    return json_pack("{ss ss s[{si so s{sI sI}}]}", "name", "pivot", "color", "#0000ffff", "keys",
                     "frame", 0, "bounds", rectangle(atlas, 0, 0), "pivot", "x",
                     (json_int_t)llround(atlas->pivot_px.x), "y",
                     (json_int_t)llround(atlas->pivot_px.y));
}

/* Aseprite's readers take a direction's cells from its tag, and PixiJS from its animation. */
typedef struct {
    json_t *frames, *tags, *animations;
    bool failed;
} AtlasLists;

static void add_direction(const Atlas *atlas, int direction, AtlasLists *lists) {
    const json_int_t first = direction * atlas->frame_count;
    json_t *name = json_sprintf("%.5g", 360.0 * direction / atlas->directions);
    json_t *cells = json_array();
    for (int64_t cell = first; cell < first + atlas->frame_count; cell++) {
        lists->failed |= json_array_append_new(lists->frames, frame_json(atlas, cell)) != 0 ||
                         json_array_append_new(cells, cell_name(cell)) != 0;
    }
    lists->failed |= json_object_set_new(lists->animations, json_string_value(name), cells) != 0;
    json_t *tag = json_pack("{so sI sI ss}", "name", name, "from", first, "to",
                            first + atlas->frame_count - 1, "direction", "forward");
    lists->failed |= json_array_append_new(lists->tags, tag) != 0;
}

void atlas_json(const Atlas *atlas, const char *image_name, Buffer *out) {
    AtlasLists lists = {json_array(), json_array(), json_object(), false};
    for (int direction = 0; direction < atlas->directions; direction++) {
        add_direction(atlas, direction, &lists);
    }
    json_t *meta =
        json_pack("{ss ss so ss s{sI sI} ss so s[] s[o]}", "app", "kinrender", "version",
                  KINRENDER_VERSION, "image", json_from_text(image_name), "format", "RGBA8888",
                  "size", "w", (json_int_t)atlas_width(atlas), "h", (json_int_t)atlas_height(atlas),
                  "scale", "1", "frameTags", lists.tags, "layers", "slices", pivot_slice(atlas));
    json_t *root = json_pack("{so so so}", "frames", lists.frames, "animations", lists.animations,
                             "meta", meta);
    out->failed |= lists.failed;
    json_to_buffer(root, JSON_INDENT(1) | JSON_REAL_PRECISION(SHARE_DIGITS), out);
    buffer_print(out, "\n");
    json_decref(root);
}

bool atlas_is_ours(const char *path) {
    json_t *root = json_load_file(path, 0, NULL);
    const char *app = json_string_value(json_object_get(json_object_get(root, "meta"), "app"));
    const bool is_ours = app != NULL && strcmp(app, "kinrender") == 0;
    json_decref(root);
    return is_ours;
}
