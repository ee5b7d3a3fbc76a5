/* One tile of the depth pass: which triangle is nearest at each of a pixel's samples. */
#ifndef KINRENDER_RENDER_RASTER_TILE_H
#define KINRENDER_RENDER_RASTER_TILE_H

#include "base/wide_vectors.h"
#include "render/raster/screen_mesh.h"

enum {
    SAMPLES = 8,
    ALL_SAMPLES = (1 << SAMPLES) - 1,
    TILE_STRIDE = TILE_WIDTH + 2 * WIDEST_APRON,
    TILE_PIXELS = TILE_STRIDE * (TILE_HEIGHT + 2 * WIDEST_APRON),

    /* An id is a triangle's place in the tile's list, above a tag that tells neighbouring actors
     * apart, and one that does so for instances and is never 0. */
    PART_TAG_BITS = 5,
    ACTOR_TAG_BITS = 4,
    TAG_BITS = PART_TAG_BITS + ACTOR_TAG_BITS,
    PART_TAG = (1 << PART_TAG_BITS) - 1,
    ACTOR_TAG = (1 << TAG_BITS) - 1 - PART_TAG
};

/* A bit for each sample. */
typedef uint8_t SampleMask;

/* Where the samples lie in a pixel, in subpixels. */
typedef struct {
    int32_t x[SAMPLES], y[SAMPLES];
} SamplePattern;

extern const SamplePattern SPREAD_SAMPLES, CENTRED_SAMPLES;
extern const uint32_t SAMPLE_BITS[SAMPLES];

/* Where there is no triangle, both the id and the nearness are 0. */
typedef struct {
    float nearness[SAMPLES];
    uint32_t ids[SAMPLES];
} TilePixel;

typedef struct {
    _Alignas(64) TilePixel pixels[TILE_PIXELS];
    SampleMask covered[TILE_PIXELS];
    const ScreenMesh *screen;
    const SamplePattern *pattern;
    CellItems triangles;
    PixelBox inner; /* the part of the tile that its triangles reach */
    PixelBox outer; /* that with its apron: what the arrays hold */
} RasterTile;

/* Draws some of the screen's triangles. False, with nothing drawn, where they all miss the area. */
bool tile_draw(RasterTile *tile, const ScreenMesh *screen, const SamplePattern *pattern,
               CellItems triangles, PixelBox area);

/* Sets the masks within `box` to the samples inside a loop, by the even-odd rule. They are laid out
 * as a tile's pixels are, with the first at `origin`. */
void loop_coverage(Loop loop, const SamplePattern *pattern, PixelBox origin, PixelBox box,
                   SampleMask *masks);

static inline int tile_index(PixelBox outer, int x, int y) {
    return (y - outer.top) * TILE_STRIDE + (x - outer.left);
}

static inline const ScreenTriangle *tile_triangle(const RasterTile *tile, uint32_t id) {
    return &tile->screen->triangles.items[tile->triangles.items[id >> TAG_BITS]];
}

static inline Vec2 sample_point(const SamplePattern *pattern, int x, int y, int sample) {
    return (Vec2){x + (double)pattern->x[sample] / SUBPIXELS,
                  y + (double)pattern->y[sample] / SUBPIXELS};
}

/* Of a mask that is not empty. */
static inline int first_sample(unsigned mask) {
    return __builtin_ctz(mask);
}

static inline unsigned sample_count(unsigned mask) {
    return (unsigned)__builtin_popcount(mask);
}

static inline unsigned samples_with_id(const TilePixel *pixel, uint32_t id) {
    uint32_t mask = 0;
    EACH_LANE
    for (int s = 0; s < SAMPLES; s++) {
        mask |= -(uint32_t)(pixel->ids[s] == id) & SAMPLE_BITS[s];
    }
    return mask;
}

#endif
