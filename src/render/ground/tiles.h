/* Draws tiles, and names their faces for the shadows that fall on them. */
#ifndef KINRENDER_RENDER_GROUND_TILES_H
#define KINRENDER_RENDER_GROUND_TILES_H

#include "render/ground/patches.h"
#include "render/ground/terrain_lod.h"

enum {
    TILE_WALLS = 4,
    TILE_TOP = TILE_WALLS,
    TILE_UNDERSIDE,
    TILE_FACES
};

/* A rectangle. A wall's corners start with its upper two. */
typedef struct {
    Vec3 corners[4];
    Vec3 normal;
} TileFace;

/* One face of a cell. False for a wall that the next tile covers. */
bool tiles_face(const Ground *ground, const TerrainLod *lod, int column, int row, int which,
                TileFace *face);

/* Whether the camera is on the face's outer side. */
bool tiles_face_shows(const FrameContext *context, const TileFace *face);

/* Sorts a freshly laid level of detail, and adds its patches. */
void tiles_draw(const FrameContext *context, TerrainLod *lod, Patches *patches);

/* The haze's share at a point of the tiles. */
double tiles_haze(const FrameContext *context, Vec3 point_world);

#endif
