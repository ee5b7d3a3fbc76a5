#include "export/atlas.h"

#include "base/json_buffer.h"

#include <inttypes.h>
#include <string.h>

enum {
    SHARE_DIGITS = 6
};

int64_t atlas_longest_action(const Atlas *atlas) {
    int64_t longest = 1;
    for (size_t i = 0; i < atlas->action_count; i++) {
        longest = atlas->actions[i].frame_count > longest ? atlas->actions[i].frame_count : longest;
    }
    return longest;
}

static int64_t cells_before(const Atlas *atlas, size_t action) {
    int64_t frames = 0;
    for (size_t i = 0; i < action; i++) {
        frames += atlas->actions[i].frame_count;
    }
    return frames * atlas->directions;
}

int64_t atlas_cell_count(const Atlas *atlas) {
    return cells_before(atlas, atlas->action_count);
}

AtlasCorner atlas_corner(const Atlas *atlas, size_t action, int direction, int64_t frame) {
    const int64_t start =
        atlas->columns == atlas_longest_action(atlas)
            ? ((int64_t)action * atlas->directions + direction) * atlas->columns
            : cells_before(atlas, action) + direction * atlas->actions[action].frame_count;
    return (AtlasCorner){(start + frame) % atlas->columns * (atlas->cell_width + atlas->padding),
                         (start + frame) / atlas->columns * (atlas->cell_height + atlas->padding)};
}

int64_t atlas_width(const Atlas *atlas) {
    return atlas->columns * (atlas->cell_width + atlas->padding) - atlas->padding;
}

int64_t atlas_height(const Atlas *atlas) {
    const size_t last = atlas->action_count - 1;
    return atlas_corner(atlas, last, atlas->directions - 1, atlas->actions[last].frame_count - 1)
               .top +
           atlas->cell_height;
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

static json_t *frame_json(const Atlas *atlas, int64_t cell, AtlasCorner corner,
                          json_int_t duration) {
    return json_pack("{so so sb sb so s{si si} so so sI}", "filename", cell_name(cell), "frame",
                     rectangle(atlas, corner.left, corner.top), "rotated", false, "trimmed", false,
                     "spriteSourceSize", rectangle(atlas, 0, 0), "sourceSize", "w",
                     atlas->cell_width, "h", atlas->cell_height, "pivot", pivot_share(atlas),
                     "anchor", pivot_share(atlas), "duration", duration);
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

/* Phaser's animations share one name space, so a pack's tags start with the actor's name. */
static json_t *tag_name(const Atlas *atlas, const AtlasAction *action, int direction) {
    Buffer text = {0};
    if (action->name != NULL) {
        buffer_printf(&text, "%s_%s_", atlas->actor, action->name);
    }
    buffer_printf(&text, "%.5g", 360.0 * direction / atlas->directions);
    json_t *name = text.failed ? NULL : json_from_text(text.data);
    buffer_free(&text);
    return name;
}

static void add_direction(const Atlas *atlas, size_t index, int direction, AtlasLists *lists) {
    const AtlasAction *action = &atlas->actions[index];
    const json_int_t first = cells_before(atlas, index) + direction * action->frame_count;
    json_t *name = tag_name(atlas, action, direction);
    json_t *cells = json_array();
    for (int64_t frame = 0; frame < action->frame_count; frame++) {
        json_t *cell =
            frame_json(atlas, first + frame, atlas_corner(atlas, index, direction, frame),
                       duration_ms(action->frame_time_s, frame));
        lists->failed |= json_array_append_new(lists->frames, cell) != 0 ||
                         json_array_append_new(cells, cell_name(first + frame)) != 0;
    }
    lists->failed |= json_object_set_new(lists->animations, json_string_value(name), cells) != 0;
    json_t *tag = json_pack("{so sI sI ss ss*}", "name", name, "from", first, "to",
                            first + action->frame_count - 1, "direction", "forward", "repeat",
                            action->plays_once ? "1" : NULL);
    lists->failed |= json_array_append_new(lists->tags, tag) != 0;
}

void atlas_json(const Atlas *atlas, const char *image_name, Buffer *out) {
    AtlasLists lists = {json_array(), json_array(), json_object(), false};
    for (size_t action = 0; action < atlas->action_count; action++) {
        for (int direction = 0; direction < atlas->directions; direction++) {
            add_direction(atlas, action, direction, &lists);
        }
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
