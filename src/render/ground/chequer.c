/* Stripes along x wind one way and stripes along z the other, so a nonzero fill leaves out their
 * crossings, and a few long polygons make all the squares. */
#include "render/ground/chequer.h"

#include "render/ground/horizon.h"

/* How far the painted squares differ from the floor, in levels of a pixel. */
static const double CONTRAST_LEVELS = 11;

/* The eye sees a level more clearly in the dark, so black ground takes this share of them. */
static const double DARK_SHARE = 0.55;

/* They are paler than the floor, unless it is within so many levels of white. */
static const double NEARLY_WHITE_LEVELS = 40;

/* They fade out before they crowd into moire: between these heights, as shares of the image's
 * width, and always before they are under so many pixels. */
static const double CROWDED_HEIGHT = 1.0 / 240;
static const double OPEN_HEIGHT = 1.0 / 24;
static const double LEAST_HEIGHT_PX = 1.5;

/* Of the squares in a section: their depth as a share of their side, and their tone. */
static const double SECTION_DEPTH = 0.12;
static const double SECTION_TONE = -0.55;

/* A lens that is nearly flat may see more stripes than are worth drawing. */
static const double MOST_STRIPES = 512;

typedef struct {
    double side, strength;
    bool covers; /* nothing lies under it but the floor, so it can be opaque, which is faster */
} Squares;

static Vec3 floor_point(const FrameContext *context, double column_px, double row_px) {
    const Ray ray = camera_ray(&context->camera, (Vec2){column_px, row_px});
    return vec3_add_scaled(ray.origin, ray.direction, -ray.origin.y / ray.direction.y);
}

static Color ink_for(Color ground) {
    const Color white = {1, 1, 1, ground.alpha};
    const bool is_white = levels_between(ground, white) < NEARLY_WHITE_LEVELS;
    return is_white ? (Color){0, 0, 0, ground.alpha} : white;
}

/* The colour of the painted squares in a row, for a share of the full contrast. */
static Color square_color(const FrameContext *context, Squares squares, int row, double contrast) {
    contrast *= mix(DARK_SHARE, 1, smoothstep(0, 0.7, brightness(context->level)));
    const double levels = round(CONTRAST_LEVELS * squares.strength * contrast);
    if (!(levels > 0)) {
        return (Color){0};
    }
    const Color floor = horizon_row_color(context, row);
    const Color ink = ink_for(context->level);
    const double share = levels / levels_between(context->level, ink);
    if (squares.covers && floor.alpha == 1) {
        return color_mix(floor, (Color){ink.red, ink.green, ink.blue, 1}, share);
    }
    return (Color){ink.red, ink.green, ink.blue, (float)(share * floor.alpha)};
}

static Color strip_color(const FrameContext *context, Squares squares, int top, int bottom) {
    const int width = context->camera.width;
    if (top >= context->camera.height || !horizon_shows_floor(context, top) ||
        !horizon_shows_floor(context, bottom)) {
        return (Color){0};
    }
    const double run = vec3_distance(floor_point(context, 0.5 * width, top),
                                     floor_point(context, 0.5 * width, bottom));
    const double height_px = squares.side * (bottom - top) / run;
    const double crowded_px = greater(CROWDED_HEIGHT * width, LEAST_HEIGHT_PX);
    const double openness = clamp((height_px - crowded_px) / (OPEN_HEIGHT * width), 0, 1);
    return square_color(context, squares, (top + bottom) / 2, sqrt(openness));
}

static void add_stripes(const FrameContext *context, const Vec3 corners[4], Vec3 across,
                        double side, GroundDecal *decal, Polygon3 *ring) {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (int i = 0; i < 4; i++) {
        low = lesser(low, vec3_dot(corners[i], across));
        high = greater(high, vec3_dot(corners[i], across));
    }
    const double first = floor(low / (2 * side));
    const double count = ceil(high / (2 * side)) - first;
    for (int stripe = 0; stripe < count && count <= MOST_STRIPES; stripe++) {
        const double start = 2 * side * (first + stripe);
        polygon3_set(ring, corners, 4);
        polygon3_cut(ring, (HalfSpace){across, start});
        polygon3_cut(ring, (HalfSpace){vec3_scale(across, -1), -start - side});
        if (across.z != 0) {
            polygon3_reverse(ring);
        }
        frame_context_project_ring(context, ring);
        ground_decal_add(decal, ring);
    }
}

/* A level parallel view sees the floor edge-on, as a section with one row of squares. */
static void draw_section(const FrameContext *context, Squares squares, DrawList *out) {
    const Camera *camera = &context->camera;
    const double px_per_m = camera_px_per_m(camera, 1);
    const double side_px = squares.side * px_per_m;
    const double top = 0.5 * camera->height + camera->eye.y * px_per_m;
    const double bottom = top + SECTION_DEPTH * side_px;
    const double left_m = vec3_dot(camera->eye, camera->right) - 0.5 * camera->ortho_width;
    const double first = -fmod(left_m, 2 * squares.side) * px_per_m - 2 * side_px;
    if (!(bottom > 0 && top < camera->height && isfinite(first))) {
        return;
    }
    const Color color = frame_context_tone_color(context, SECTION_TONE * squares.strength);
    drawlist_begin(out, (DrawStyle){.mode = DRAW_NONZERO, .color = color});
    for (int square = 0; first + square * side_px < camera->width; square += 2) {
        const double left = clamp(first + square * side_px, 0, camera->width);
        const double right = clamp(first + (square + 1) * side_px, 0, camera->width);
        const Vec2 corners[] = {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
        drawlist_contour(out, corners, COUNT_OF(corners));
    }
}

static void draw_squares(const FrameContext *context, Squares squares, GroundDecal *decal,
                         Patches *scratch, DrawList *out) {
    if (context->camera.ortho_width > 0 && context->camera.ahead.y == 0) {
        draw_section(context, squares, out);
        return;
    }
    Color colors[DECAL_STRIPS];
    int top = INT32_MAX;
    int bottom = 0;
    for (int strip = 0; strip < DECAL_STRIPS; strip++) {
        const int from = ground_decal_strip_top(strip, out->height);
        const int to = (int)lesser(ground_decal_strip_top(strip + 1, out->height), out->height);
        colors[strip] = strip_color(context, squares, from, to);
        if (colors[strip].alpha > 0) {
            top = from < top ? from : top;
            bottom = to;
        }
    }
    if (top < bottom) {
        const Vec3 corners[4] = {
            floor_point(context, 0, top), floor_point(context, out->width, top),
            floor_point(context, out->width, bottom), floor_point(context, 0, bottom)};
        add_stripes(context, corners, (Vec3){1, 0, 0}, squares.side, decal, &scratch->ring);
        add_stripes(context, corners, (Vec3){0, 0, 1}, squares.side, decal, &scratch->ring);
        ground_decal_flush(decal, colors, scratch, out);
    }
}

void chequer_draw(const FrameContext *context, GroundDecal *decal, Patches *scratch,
                  DrawList *out) {
    const Grain grain = frame_context_grain(context);
    if (grain.side == 0) {
        return;
    }
    if (grain.strength < 1) {
        const Squares coarse = {GRAIN_RATIO * grain.side, 1 - grain.strength, true};
        draw_squares(context, coarse, decal, scratch, out);
    }
    draw_squares(context, (Squares){grain.side, grain.strength, grain.strength == 1}, decal,
                 scratch, out);
}
