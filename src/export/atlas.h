/* Where a sprite sheet's cells lie, and the JSON that says so, in Aseprite's array form. */
#ifndef KINRENDER_EXPORT_ATLAS_H
#define KINRENDER_EXPORT_ATLAS_H

#include "base/buffer.h"
#include "base/vec.h"

#include <stdint.h>

/* Cells run along the rows, with all the frames of one direction together. */
typedef struct {
    int cell_width, cell_height;
    int padding; /* between cells */
    int64_t frame_count;
    int directions;
    int64_t columns;
    double frame_time_s;
    Vec2 pivot_px;
} Atlas;

int64_t atlas_width(const Atlas *atlas);
int64_t atlas_height(const Atlas *atlas);

static inline int64_t atlas_cell_left(const Atlas *atlas, int64_t cell) {
    return cell % atlas->columns * (atlas->cell_width + atlas->padding);
}
static inline int64_t atlas_cell_top(const Atlas *atlas, int64_t cell) {
    return cell / atlas->columns * (atlas->cell_height + atlas->padding);
}

void atlas_json(const Atlas *atlas, const char *image_name, Buffer *out);

/* Whether the file holds such JSON, by any version of kinrender. */
bool atlas_is_ours(const char *path);

#endif
