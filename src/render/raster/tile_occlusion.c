#include "render/raster/tile_occlusion.h"

#include "render/visibility/ground_occlusion.h"

#include <stdlib.h>

static const double LAP_PX = 0.4;
static const double LAP_WIDTH_SHARE = 0.1;

/* A vertex is rounded to a subpixel, which moves a slanted face in depth. A mesh that is level with
 * a solid or the ground to within that is seen. */
static const double TIE_PX = 2.0 / SUBPIXELS;
static const double TIE_SHARE = 1e-6;

/* The slope of a solid's depth is measured over this distance. */
static const double SLOPE_STEP_PX = 0.25;

/* The line round an actor hides what lies behind, as its solids do. */
static double outline_px(const TileOcclusion *occlusion, const Primitive *primitive) {
    const bool has_band = primitive_is_opaque(primitive) && !primitive->drawing->is_flat;
    return has_band ? lesser(occlusion->primitives->scene->look.outline_px, WIDEST_OUTLINE_PX) : 0;
}

static PixelBox reach_of(const TileOcclusion *occlusion, const Primitive *primitive) {
    const Rect bounds = rect_grown(primitive->bounds, outline_px(occlusion, primitive));
    return pixel_box_of((Rect){vec2_scale(bounds.low, occlusion->scale),
                               vec2_scale(bounds.high, occlusion->scale)});
}

static bool add_primitive(TileOcclusion *occlusion, ListedPrimitive listed) {
    const PixelBox box =
        pixel_box_common(reach_of(occlusion, listed.primitive), occlusion->screen->reach);
    return pixel_box_is_empty(box) || (ARRAY_PUSH(&occlusion->listed, listed) &&
                                       ARRAY_PUSH(&occlusion->bins.ranges, screen_tiles_of(box)));
}

/* An actor that is painted whole begins at the first turn of its layer. */
static bool list_primitives(TileOcclusion *occlusion, const DepthSort *order) {
    const PrimitiveList *primitives = occlusion->primitives;
    occlusion->listed.count = 0;
    occlusion->bins.ranges.count = 0;
    const PaintGroup *start = NULL;
    for (size_t turn = 0; turn < order->groups.count; turn++) {
        const PaintGroup *group = &primitives->groups.items[order->groups.items[turn]];
        start = start != NULL && start->pass == group->pass ? start : group;
        for (int32_t i = group->first_primitive; i != NONE;
             i = primitives->primitives.items[i].next_in_group) {
            const Primitive *primitive = &primitives->primitives.items[i];
            const ListedPrimitive listed = {primitive,
                                            primitive->body != NONE ? start->turn : group->turn};
            if (!add_primitive(occlusion, listed)) {
                return false;
            }
        }
    }
    return cell_bins_sort(&occlusion->bins, occlusion->screen->columns, occlusion->screen->rows);
}

static double ground_from(const PrimitiveList *primitives, const MeshInstance *instance) {
    const PlacedSolid box = instance_box(instance, &instance->to_view);
    Primitive primitive = {.shape = instance->shape};
    if (!instance->is_in_view || !primitive_place(&primitive, primitives->camera, &box)) {
        return INFINITY;
    }
    return ground_occlusion_of(&primitives->scene->ground, primitives->camera, &primitive).nearest;
}

bool tile_occlusion_start(TileOcclusion *occlusion, const PrimitiveList *primitives,
                          const DepthSort *order, const ScreenMesh *screen) {
    const MeshInstances *instances = screen->instances;
    occlusion->primitives = primitives;
    occlusion->screen = screen;
    occlusion->scale = (double)screen->camera.width / primitives->camera->width;
    occlusion->has_ground = false;
    if (!ARRAY_RESERVE(&occlusion->ground_from, instances->list.count)) {
        return false;
    }
    for (size_t i = 0; i < instances->list.count; i++) {
        occlusion->ground_from.items[i] = ground_from(primitives, &instances->list.items[i]);
        occlusion->has_ground = occlusion->has_ground || isfinite(occlusion->ground_from.items[i]);
    }
    return list_primitives(occlusion, order);
}

/* Moves each side of a convex loop outwards. */
static void add_grown(Polygon2 *out, Loop loop, double distance) {
    for (size_t i = 0; i < loop.count; i++) {
        const Vec2 ends[] = {loop.points[i], loop.points[loop_next(loop, i)]};
        const Vec2 along = vec2_unit_or(vec2_sub(ends[1], ends[0]), (Vec2){0, 0});
        for (int end = 0; end < 2 && vec2_dot(along, along) > 0; end++) {
            polygon2_add(out, vec2_add_scaled(ends[end], (Vec2){along.y, -along.x}, distance));
        }
    }
}

static Loop lapped_outline(TileOcclusion *occlusion, const Primitive *primitive) {
    const Loop own = primitives_outline(occlusion->primitives, primitive);
    const double band_px = outline_px(occlusion, primitive);
    Polygon2 *outline = &occlusion->outline;
    outline->count = 0;
    if (band_px > LAP_PX) {
        add_grown(outline, own, band_px - LAP_PX);
    } else {
        polygon2_append(outline, own);
        if (primitive_is_opaque(primitive) && !primitive->drawing->is_flat) {
            polygon2_inset(outline, lesser(LAP_PX, LAP_WIDTH_SHARE * primitive_width_px(primitive)),
                           &occlusion->spare);
        }
    }
    for (size_t i = 0; i < outline->count; i++) {
        outline->items[i] = vec2_scale(outline->items[i], occlusion->scale);
    }
    return polygon2_loop(outline);
}

static unsigned samples_beyond(const TilePixel *pixel, float nearness) {
    uint32_t mask = 0;
    for (int s = 0; s < SAMPLES; s++) {
        mask |= -(uint32_t)(pixel->nearness[s] < nearness) & SAMPLE_BITS[s];
    }
    return mask;
}

static double nearness_at(const TileOcclusion *occlusion, const Primitive *primitive, Vec2 point) {
    const double depth = primitive_depth(primitive, vec2_scale(point, 1 / occlusion->scale));
    return screen_nearness(occlusion->screen, greater(depth, CAMERA_NEAR_M));
}

/* Within a pixel the solid is taken to be a plane. */
static unsigned samples_behind(const TileOcclusion *occlusion, const RasterTile *tile,
                               const Primitive *primitive, int x, int y) {
    const TilePixel *pixel = &tile->pixels[tile_index(tile->outer, x, y)];
    const Vec2 centre = {x + 0.5, y + 0.5};
    const double middle = nearness_at(occlusion, primitive, centre);
    const Vec2 slope = {
        (nearness_at(occlusion, primitive, (Vec2){centre.x + SLOPE_STEP_PX, centre.y}) - middle) /
            SLOPE_STEP_PX,
        (nearness_at(occlusion, primitive, (Vec2){centre.x, centre.y + SLOPE_STEP_PX}) - middle) /
            SLOPE_STEP_PX};
    const double level = middle * (1 - TIE_SHARE) - TIE_PX * (fabs(slope.x) + fabs(slope.y));
    unsigned mask = 0;
    for (int s = 0; s < SAMPLES; s++) {
        const Vec2 offset = vec2_sub(sample_point(tile->pattern, x, y, s), centre);
        mask |= pixel->nearness[s] < level + vec2_dot(slope, offset) ? 1U << s : 0;
    }
    return mask;
}

PixelBox tile_behind_primitive(TileOcclusion *occlusion, const RasterTile *tile,
                               const Primitive *primitive, const SampleMask *samples) {
    const ScreenMesh *screen = occlusion->screen;
    const PixelBox box = pixel_box_common(reach_of(occlusion, primitive), tile->inner);
    if (pixel_box_is_empty(box)) {
        return NO_PIXELS;
    }
    const float front = (float)screen_nearness(screen, greater(primitive->nearest, CAMERA_NEAR_M));
    const float back = (float)(screen_nearness(screen, primitive->farthest) * (1 - TIE_SHARE));
    loop_coverage(lapped_outline(occlusion, primitive), tile->pattern, tile->outer, box,
                  occlusion->masks);
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const int index = tile_index(tile->outer, x, y);
            const TilePixel *pixel = &tile->pixels[index];
            unsigned mask = occlusion->masks[index] & samples[index];
            mask &= mask != 0 ? samples_beyond(pixel, front) : 0;
            if (mask != 0 && (mask & ~samples_beyond(pixel, back)) != 0) {
                mask &= samples_behind(occlusion, tile, primitive, x, y);
            }
            occlusion->masks[index] = (SampleMask)mask;
        }
    }
    return box;
}

static bool ground_hides_sample(const TileOcclusion *occlusion, const RasterTile *tile, int x,
                                int y, int sample) {
    const ScreenMesh *screen = occlusion->screen;
    const TilePixel *pixel = &tile->pixels[tile_index(tile->outer, x, y)];
    const double from =
        occlusion->ground_from.items[tile_triangle(tile, pixel->ids[sample])->instance];
    const double depth = screen_depth(screen, pixel->nearness[sample]);
    if (!(depth > from)) {
        return false;
    }
    Ray ray = camera_ray(&screen->camera, sample_point(tile->pattern, x, y, sample));
    const double lift = TIE_PX / camera_px_per_m(&screen->camera, depth) + TIE_SHARE * depth;
    ray.origin = vec3_add_scaled(ray.origin, screen->camera.up, lift);
    double distance = 0;
    return ground_ray(&occlusion->primitives->scene->ground, ray, from, depth * (1 - TIE_SHARE),
                      &distance);
}

enum {
    FOUND_SEEN = 1,
    FOUND_HIDDEN = 2
};

/* Whether the lines of sight to all of a tile's samples stay above the highest ground. */
static bool is_above_ground(const TileOcclusion *occlusion, const RasterTile *tile) {
    const Ground *ground = &occlusion->primitives->scene->ground;
    const PixelBox box = tile->inner;
    float least[SAMPLES];
    for (int s = 0; s < SAMPLES; s++) {
        least[s] = INFINITY;
    }
    for (int y = box.top; y < box.bottom; y++) {
        const TilePixel *row = &tile->pixels[tile_index(tile->outer, box.left, y)];
        for (int x = 0; x < box.right - box.left; x++) {
            for (int s = 0; s < SAMPLES; s++) {
                const float own = row[x].nearness[s];
                least[s] = ((own > 0) & (own < least[s])) ? own : least[s];
            }
        }
    }
    double nearness = INFINITY;
    for (int s = 0; s < SAMPLES; s++) {
        nearness = lesser(nearness, least[s]);
    }
    const double depth = screen_depth(occlusion->screen, nearness);
    const double top = ground->kind == GROUND_FLOOR ? 0 : ground->highest;
    bool is_above = true;
    for (int corner = 0; corner < 4; corner++) {
        const Vec2 at = {corner % 2 == 0 ? box.left : box.right, corner < 2 ? box.top : box.bottom};
        const Ray ray = camera_ray(&occlusion->screen->camera, at);
        is_above = is_above && ray.origin.y > top && ray.origin.y + depth * ray.direction.y > top;
    }
    return is_above;
}

/* One sample speaks for its pixel, but for those next to a pixel where it says otherwise. */
void tile_hide_by_ground(TileOcclusion *occlusion, const RasterTile *tile, SampleMask *seen) {
    if (!occlusion->has_ground || is_above_ground(occlusion, tile)) {
        return;
    }
    uint8_t *found = occlusion->masks;
    const PixelBox box = pixel_box_grown(tile->inner, 1);
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const int i = tile_index(tile->outer, x, y);
            const unsigned covered = tile->covered[i];
            found[i] = covered == 0 ? 0
                       : ground_hides_sample(occlusion, tile, x, y, first_sample(covered))
                           ? FOUND_HIDDEN
                           : FOUND_SEEN;
        }
    }
    for (int y = tile->inner.top; y < tile->inner.bottom; y++) {
        for (int x = tile->inner.left; x < tile->inner.right; x++) {
            const int i = tile_index(tile->outer, x, y);
            const int around = found[i] | found[i - 1] | found[i + 1] | found[i - TILE_STRIDE] |
                               found[i + TILE_STRIDE];
            unsigned hidden = around == FOUND_HIDDEN ? ALL_SAMPLES : 0;
            for (int s = 0; around == (FOUND_SEEN | FOUND_HIDDEN) && s < SAMPLES; s++) {
                if (seen[i] >> s & 1 && ground_hides_sample(occlusion, tile, x, y, s)) {
                    hidden |= 1U << s;
                }
            }
            seen[i] &= (SampleMask)~hidden;
        }
    }
}

void tile_hide_by_tile(const RasterTile *tile, const RasterTile *other, SampleMask *seen) {
    const PixelBox box = pixel_box_common(tile->inner, other->inner);
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const int index = tile_index(tile->outer, x, y);
            const float *own = tile->pixels[index].nearness;
            const float *others = other->pixels[tile_index(other->outer, x, y)].nearness;
            uint32_t hidden = 0;
            for (int s = 0; s < SAMPLES; s++) {
                hidden |= -(uint32_t)(own[s] < others[s]) & SAMPLE_BITS[s];
            }
            seen[index] &= (SampleMask)~hidden;
        }
    }
}

void tile_occlusion_free(TileOcclusion *occlusion) {
    free(occlusion->listed.items);
    cell_bins_free(&occlusion->bins);
    free(occlusion->ground_from.items);
    free(occlusion->outline.items);
    polygon3_free(&occlusion->spare);
}
