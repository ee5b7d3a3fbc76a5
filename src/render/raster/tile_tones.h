/* Divides a tile's samples into tones, finds the shadows that fall on them, and draws a fine line
 * inside silhouettes and between parts. */
#ifndef KINRENDER_RENDER_RASTER_TILE_TONES_H
#define KINRENDER_RENDER_RASTER_TILE_TONES_H

#include "render/raster/triangle_look.h"
#include "render/shadow/casters.h"

enum {
    FULL_SHADOW = 16
};

typedef struct {
    SampleMask line, lit, bright, shadowed; /* bright ones are lit too */
    uint8_t shadow_strength;                /* up to FULL_SHADOW */
    bool is_mixed;                          /* its triangles do not all have the same colours */
    uint8_t probe;                          /* what one ray to the sun found */
} PixelTones;

/* Zeroed, it is ready. Running out of memory sets `failed`. */
typedef struct {
    ARRAY(InstanceLight) lights;
    Casters *casters;             /* NULL where no mesh takes shadows */
    ARRAY(uint32_t) look_numbers; /* for each triangle of the tile, from 1 */
    ARRAY(TriangleLook) looks;
    PixelTones pixels[TILE_PIXELS];
    bool failed;
} TileTones;

/* Starts a frame. False when memory runs out. */
bool tile_tones_start(TileTones *tones, const Scene *scene, const Pose *pose,
                      const MeshInstances *instances, Casters *casters);

void tile_tones_find(TileTones *tones, const RasterTile *tile);

/* Writes the pixels of a box as 0xAARRGGBB: the mean of the given samples, with the others clear.
 */
void tile_tones_paint(const TileTones *tones, const RasterTile *tile, PixelBox box,
                      const SampleMask *samples, uint32_t *pixels);

void tile_tones_free(TileTones *tones);

#endif
