#include "render/raster/tile_tones.h"

#include "base/wide_vectors.h"

#include <stdlib.h>
#include <string.h>

/* A surface ends at a silhouette where it stands out from a line through its two neighbours by as
 * much depth as this many pixels are wide. */
static const double STEP_PX = 5;

/* A ray to the sun starts this far along, clear of the rounding in its own surface. */
static const double RAY_START_PX = 0.6;

enum {
    PROBE_NONE,
    PROBE_SUNLIT,
    PROBE_SHADOWED
};

bool tile_tones_start(TileTones *tones, const Scene *scene, const Pose *pose,
                      const MeshInstances *instances, Casters *casters) {
    if (!ARRAY_RESERVE(&tones->lights, instances->list.count)) {
        return false;
    }
    tones->casters = NULL;
    for (size_t i = 0; i < instances->list.count; i++) {
        const MeshInstance *instance = &instances->list.items[i];
        InstanceLight *light = &tones->lights.items[i];
        if (instance->is_in_view) {
            *light = instance_light(scene, pose, instance);
            light->takes_shadows =
                shape_takes_shadows(scene, instance->shape) && casters_index(casters);
            tones->casters = light->takes_shadows ? casters : tones->casters;
        }
    }
    return true;
}

static inline const TriangleLook *known_look(const TileTones *tones, uint32_t id) {
    return &tones->looks.items[tones->look_numbers.items[id >> TAG_BITS] - 1];
}

static inline const TriangleLook *look_of(TileTones *tones, const RasterTile *tile, uint32_t id) {
    uint32_t *number = &tones->look_numbers.items[id >> TAG_BITS];
    if (*number == 0) {
        const ScreenTriangle *triangle = tile_triangle(tile, id);
        triangle_look_set(&tones->looks.items[tones->looks.count], tile, triangle,
                          &tones->lights.items[triangle->instance]);
        *number = (uint32_t)++tones->looks.count;
    }
    return known_look(tones, id);
}

static void light_pixel(TileTones *tones, const RasterTile *tile, int x, int y) {
    const int index = tile_index(tile->outer, x, y);
    const TilePixel *pixel = &tile->pixels[index];
    const TriangleLook *before = NULL;
    bool is_mixed = false;
    unsigned masks = 0;
    for (unsigned left = tile->covered[index]; left != 0;) {
        const uint32_t id = pixel->ids[first_sample(left)];
        const unsigned samples = samples_with_id(pixel, id);
        const TriangleLook *look = look_of(tones, tile, id);
        const unsigned own = look->is_curved ? triangle_look_tones(look, tile, x, y)
                                             : look->lit | (unsigned)look->bright << SAMPLES;
        masks |= own & (samples | samples << SAMPLES);
        left &= ~samples;
        if (before != NULL) {
            is_mixed |= (look->palette == NULL) | (look->palette != before->palette) |
                        (look->light != before->light);
        }
        before = look;
    }
    tones->pixels[index] = (PixelTones){
        .lit = (SampleMask)masks, .bright = (SampleMask)(masks >> SAMPLES), .is_mixed = is_mixed};
}

static float shadow_at(const TileTones *tones, const RasterTile *tile, int x, int y, int sample) {
    const ScreenMesh *screen = tile->screen;
    const Camera *camera = &screen->camera;
    const TilePixel *pixel = &tile->pixels[tile_index(tile->outer, x, y)];
    const TriangleLook *look = known_look(tones, pixel->ids[sample]);
    if (!look->takes_shadows) {
        return 0;
    }
    const double depth = screen_depth(screen, pixel->nearness[sample]);
    const double m_per_px = camera->ortho_width > 0 ? screen->m_per_px : screen->m_per_px * depth;
    const Vec2 at = sample_point(tile->pattern, x, y, sample);
    const Vec3 view = {(at.x - 0.5 * camera->width) * m_per_px,
                       (0.5 * camera->height - at.y) * m_per_px, depth};
    Vec3 point = affine_vector(&tones->casters->view_to_sun, view);
    point.z += RAY_START_PX * screen->apron * m_per_px;
    return casters_shadow_at(tones->casters, point, look->surface.instance->shape,
                             look->light->own_shadow_share);
}

static uint8_t whole_strength(float strength) {
    return (uint8_t)(int)(strength * FULL_SHADOW + 0.5F);
}

static void probe_pixel(TileTones *tones, const RasterTile *tile, int x, int y) {
    PixelTones *pixel = &tones->pixels[tile_index(tile->outer, x, y)];
    if (pixel->lit != 0) {
        const float strength = shadow_at(tones, tile, x, y, first_sample(pixel->lit));
        pixel->probe = strength > 0 ? PROBE_SHADOWED : PROBE_SUNLIT;
        pixel->shadowed = strength > 0 ? pixel->lit : 0;
        pixel->shadow_strength = whole_strength(strength);
    }
}

/* A pixel between four that have the same answer needs no ray of its own. */
static void probe_unless_enclosed(TileTones *tones, const RasterTile *tile, int x, int y) {
    PixelTones *pixel = &tones->pixels[tile_index(tile->outer, x, y)];
    const uint8_t agreed =
        pixel[-1].probe & pixel[1].probe & pixel[-TILE_STRIDE].probe & pixel[TILE_STRIDE].probe;
    if (agreed == PROBE_NONE) {
        probe_pixel(tones, tile, x, y);
    } else if (pixel->lit != 0) {
        pixel->probe = agreed;
        pixel->shadowed = agreed == PROBE_SHADOWED ? pixel->lit : 0;
        pixel->shadow_strength = pixel[-1].shadow_strength;
    }
}

/* A pixel on a shadow's edge gets a ray for each pair of samples. It has had the first. */
static void refine_shadow(TileTones *tones, const RasterTile *tile, int x, int y) {
    PixelTones *pixel = &tones->pixels[tile_index(tile->outer, x, y)];
    if (pixel->lit == 0 ||
        (pixel->probe | pixel[-1].probe | pixel[1].probe | pixel[-TILE_STRIDE].probe |
         pixel[TILE_STRIDE].probe) != (PROBE_SUNLIT | PROBE_SHADOWED)) {
        return;
    }
    for (int first = first_sample(pixel->lit) / 2 * 2 + 2; first < SAMPLES; first += 2) {
        const unsigned pair = pixel->lit & 3U << first;
        if (pair != 0) {
            const uint8_t strength =
                whole_strength(shadow_at(tones, tile, x, y, first_sample(pair)));
            pixel->shadowed =
                (SampleMask)(strength > 0 ? pixel->shadowed | pair : pixel->shadowed & ~pair);
            pixel->shadow_strength = (uint8_t)most_of(pixel->shadow_strength, strength);
        }
    }
}

/* Rays go first from the pixels of one colour of a chequerboard, and from those of the apron. */
static void find_shadows(TileTones *tones, const RasterTile *tile) {
    const PixelBox inner = tile->inner;
    for (int y = inner.top - 1; y <= inner.bottom; y++) {
        for (int x = inner.left - 1; x <= inner.right; x++) {
            if ((x + y) % 2 == 0 || x < inner.left || x == inner.right || y < inner.top ||
                y == inner.bottom) {
                probe_pixel(tones, tile, x, y);
            }
        }
    }
    for (int y = inner.top; y < inner.bottom; y++) {
        for (int x = inner.left + (inner.left + y + 1) % 2; x < inner.right; x += 2) {
            probe_unless_enclosed(tones, tile, x, y);
        }
    }
    for (int y = inner.top; tile->pattern == &SPREAD_SAMPLES && y < inner.bottom; y++) {
        for (int x = inner.left; x < inner.right; x++) {
            refine_shadow(tones, tile, x, y);
        }
    }
}

static inline uint32_t is_over_other_part(const TilePixel *own, const TilePixel *other, int s) {
    return (uint32_t)((((own->ids[s] ^ other->ids[s]) & PART_TAG) != 0) &
                      (own->nearness[s] >= other->nearness[s]));
}

/* Each sample is compared with its like in the pixels an apron away, so the line is that wide, and
 * antialiased as the edge is. The step in nearness is `step + step_share * nearness`. */
static unsigned line_samples(const TilePixel *pixel, ptrdiff_t reach, float step,
                             float step_share) {
    const TilePixel *left = pixel - reach;
    const TilePixel *right = pixel + reach;
    const TilePixel *above = pixel - reach * TILE_STRIDE;
    const TilePixel *below = pixel + reach * TILE_STRIDE;
    uint32_t mask = 0;
    EACH_LANE
    for (int s = 0; s < SAMPLES; s++) {
        const float limit = pixel->nearness[s] * (2 - step_share) - step;
        const uint32_t is_line =
            (uint32_t)((left->nearness[s] + right->nearness[s] < limit) |
                       (above->nearness[s] + below->nearness[s] < limit)) |
            is_over_other_part(pixel, left, s) | is_over_other_part(pixel, right, s) |
            is_over_other_part(pixel, above, s) | is_over_other_part(pixel, below, s);
        mask |= -is_line & SAMPLE_BITS[s];
    }
    return mask;
}

static void draw_lines(TileTones *tones, const RasterTile *tile) {
    const ScreenMesh *screen = tile->screen;
    const float step = (float)(STEP_PX * screen->apron * screen->m_per_px);
    const bool is_parallel = screen->camera.ortho_width > 0;
    for (int y = tile->inner.top; y < tile->inner.bottom; y++) {
        const int end = tile_index(tile->outer, tile->inner.right, y);
        for (int i = tile_index(tile->outer, tile->inner.left, y); i < end; i++) {
            if (tile->covered[i] != 0) {
                tones->pixels[i].line =
                    (SampleMask)line_samples(&tile->pixels[i], screen->apron,
                                             is_parallel ? step : 0, is_parallel ? 0 : step);
            }
        }
    }
}

static inline void find_tones(TileTones *tones, const RasterTile *tile) {
    const PixelBox box = pixel_box_grown(tile->inner, tones->casters != NULL ? 1 : 0);
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            light_pixel(tones, tile, x, y);
        }
    }
    draw_lines(tones, tile);
}

WIDE_VECTORS static void find_tones_wide(TileTones *tones, const RasterTile *tile) {
    find_tones(tones, tile);
}

void tile_tones_find(TileTones *tones, const RasterTile *tile) {
    const size_t count = tile->triangles.count;
    const size_t most_seen = (size_t)TILE_PIXELS * SAMPLES;
    if (!ARRAY_RESERVE(&tones->look_numbers, count) ||
        !ARRAY_RESERVE(&tones->looks, count < most_seen ? count : most_seen)) {
        tones->failed = true;
        return;
    }
    memset(tones->look_numbers.items, 0, count * sizeof *tones->look_numbers.items);
    tones->looks.count = 0;
    (tile->screen->is_wide ? find_tones_wide : find_tones)(tones, tile);
    if (tones->casters != NULL) {
        find_shadows(tones, tile);
    }
}

/* Each sample weighs FULL_SHADOW in all. */
static inline void weigh_tones(PixelTones pixel, unsigned samples, unsigned weights[TONE_COUNT]) {
    const unsigned faces = samples & ~(unsigned)pixel.line;
    const unsigned bright = faces & pixel.bright;
    const unsigned own = faces & pixel.lit & ~bright;
    weights[TONE_LINE] = FULL_SHADOW * sample_count(samples & pixel.line);
    weights[TONE_OWN] = FULL_SHADOW * sample_count(own);
    weights[TONE_LIGHT] = FULL_SHADOW * sample_count(bright);
    if (pixel.shadowed != 0) {
        weights[TONE_OWN] -= pixel.shadow_strength * sample_count(own & pixel.shadowed);
        weights[TONE_LIGHT] -= pixel.shadow_strength * sample_count(bright & pixel.shadowed);
    }
    weights[TONE_SHADE] =
        FULL_SHADOW * sample_count(faces) - weights[TONE_OWN] - weights[TONE_LIGHT];
}

static inline uint32_t pixel_color(const TileTones *tones, const RasterTile *tile, int x, int y,
                                   unsigned samples) {
    const int index = tile_index(tile->outer, x, y);
    const TilePixel *pixel = &tile->pixels[index];
    const unsigned whole = SAMPLES * FULL_SHADOW;
    WideColor sum = whole / 2 * 0x0001000100010001U;
    for (unsigned left = samples; left != 0;) {
        const int first = first_sample(left);
        const unsigned own =
            tones->pixels[index].is_mixed ? left & samples_with_id(pixel, pixel->ids[first]) : left;
        const TriangleLook *look = known_look(tones, pixel->ids[first]);
        unsigned weights[TONE_COUNT];
        weigh_tones(tones->pixels[index], own, weights);
        if (look->is_mottled) {
            const Vec2 point = own == ALL_SAMPLES ? (Vec2){x + 0.5, y + 0.5}
                                                  : sample_point(tile->pattern, x, y, first);
            sum += triangle_look_mix(look, point, weights);
        } else {
            for (MeshTone tone = 0; tone < TONE_COUNT; tone++) {
                sum += weights[tone] * look->colors[tone];
            }
        }
        left &= ~own;
    }
    sum = sum / whole & 0x00ff00ff00ff00ffU;
    sum = (sum | sum >> 8) & 0x0000ffff0000ffffU;
    return (uint32_t)(sum | sum >> 16);
}

static inline void paint(const TileTones *tones, const RasterTile *tile, PixelBox box,
                         const SampleMask *samples, uint32_t *pixels) {
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const unsigned own = samples[tile_index(tile->outer, x, y)];
            *pixels++ = own != 0 ? pixel_color(tones, tile, x, y, own) : 0;
        }
    }
}

WIDE_VECTORS static void paint_wide(const TileTones *tones, const RasterTile *tile, PixelBox box,
                                    const SampleMask *samples, uint32_t *pixels) {
    paint(tones, tile, box, samples, pixels);
}

void tile_tones_paint(const TileTones *tones, const RasterTile *tile, PixelBox box,
                      const SampleMask *samples, uint32_t *pixels) {
    (tile->screen->is_wide ? paint_wide : paint)(tones, tile, box, samples, pixels);
}

void tile_tones_free(TileTones *tones) {
    free(tones->lights.items);
    free(tones->look_numbers.items);
    free(tones->looks.items);
}
