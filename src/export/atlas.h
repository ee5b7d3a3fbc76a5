/* Where a sprite sheet's cells lie, and the JSON that says so, in Aseprite's array form. */
#ifndef KINRENDER_EXPORT_ATLAS_H
#define KINRENDER_EXPORT_ATLAS_H

#include "base/buffer.h"
#include "base/vec.h"

#include <stdint.h>

typedef struct {
    const char *name; /* NULL for the one action of a plain sheet */
    int64_t frame_count;
    double frame_time_s;
    bool plays_once;
} AtlasAction;

/* Cells run along the rows: action by action, with all the frames of one direction together. Where
 * the rows are as long as the longest action, each direction starts a row. */
typedef struct {
    int cell_width, cell_height;
    int padding; /* between cells */
    const char *actor;
    const AtlasAction *actions;
    size_t action_count;
    int directions;
    int64_t columns;
    Vec2 pivot_px;
} Atlas;

typedef struct {
    int64_t left, top;
} AtlasCorner;

int64_t atlas_longest_action(const Atlas *atlas);
int64_t atlas_cell_count(const Atlas *atlas);
int64_t atlas_width(const Atlas *atlas);
int64_t atlas_height(const Atlas *atlas);
AtlasCorner atlas_corner(const Atlas *atlas, size_t action, int direction, int64_t frame);

void atlas_json(const Atlas *atlas, const char *image_name, Buffer *out);

/* Whether the file holds such JSON, by any version of kinrender. */
bool atlas_is_ours(const char *path);

#endif
