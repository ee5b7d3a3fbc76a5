#include "view/horizon.h"

/* A floor seen edge-on is hazed as if from this height, in units of the view's scale. */
static const double LEAST_EYE_HEIGHT = 0.02;

static const Color MARK_ON_PALE = {0.33F, 0.20F, 0.08F, 1};
static const Color MARK_ON_DARK = {1, 1, 1, 1};
static const double MARK_SHARE = 0.11;
static const double MARK_STEPS = 8;
static const double MARK_HAZE_STEPS = 32;
static const double DARK_BRIGHTNESS = 0.35;

/* At the subject: the most squares across the image, the count at which every other line begins
 * to fade, and the width of a line as a share of the image's. */
static const double MOST_SQUARES = 12;
static const double FADING_SQUARES = 10;
static const double MARK_WIDTH = 1.0 / 640;

/* Lines fade out before they crowd into moire: between these gaps, in pixels. */
static const double CROWDED_GAP_PX = 3;
static const double OPEN_GAP_PX = 16;

/* No mark lies further than this many squares from the subject. */
static const double MARK_REACH = 48;

/* Parallel lines, where the dot product with `across` is offset + n * spacing. */
typedef struct {
    Vec3 across, along;
    double offset, spacing, half_width;
    double reach; /* the depth at which they end */
    double strength;
} Marks;

static Ray row_ray(const Stage *stage, double row_px) {
    return camera_ray(&stage->camera, (Vec2){0.5 * stage->camera.width, row_px});
}

static bool is_under_floor(const Camera *camera) {
    return camera->ortho_width > 0 ? camera->ahead.y > 0 : camera->eye.y < 0;
}

/* Positive for a row that shows the floor, and linear in the row. */
static double floorward(const Stage *stage, double row_px) {
    const Ray ray = row_ray(stage, row_px);
    if (stage->camera.ortho_width > 0) {
        return ray.direction.y == 0 ? -ray.origin.y : 1;
    }
    return is_under_floor(&stage->camera) ? ray.direction.y : -ray.direction.y;
}

/* The share of a row of pixels that the floor covers. */
static double floor_coverage(const Stage *stage, int row) {
    const double top = floorward(stage, row);
    const double bottom = floorward(stage, row + 1);
    if (!(top > 0) && !(bottom > 0)) {
        return 0;
    }
    return top > 0 && bottom > 0 ? 1 : greater(top, bottom) / fabs(top - bottom);
}

static double floor_depth(const Stage *stage, double row_px) {
    const Ray ray = row_ray(stage, row_px);
    if (stage->camera.ortho_width > 0) {
        return ray.direction.y == 0 ? 0 : -ray.origin.y / ray.direction.y;
    }
    const double height = greater(fabs(ray.origin.y), LEAST_EYE_HEIGHT * stage->haze.scale);
    return height / greater(floorward(stage, row_px), 1e-9);
}

/* A share of a colour over the background: opaque where that is, since that paints faster. */
static Color over(Color behind, Color color, double share) {
    share *= color.alpha;
    color.alpha = behind.alpha < 1 ? (float)share : 1;
    return behind.alpha < 1 ? color : color_mix(behind, color, share);
}

static Color floor_color(const Stage *stage) {
    return is_under_floor(&stage->camera) ? stage->shaded : stage->level;
}

static double floor_haze(const Stage *stage, double row_px) {
    return haze_share(&stage->haze, floor_depth(stage, row_px));
}

/* What to paint over the list's own background; transparent for nothing. */
static Color row_color(const Stage *stage, int row) {
    const Color behind = haze_background(stage->scene, &stage->camera, row + 0.5);
    const double coverage = stage->ground->kind == GROUND_FLOOR ? floor_coverage(stage, row) : 0;
    if (!(coverage > 0)) {
        return stage->scene->background.is_sky ? behind : (Color){0};
    }
    return over(behind, floor_color(stage), coverage * (1 - floor_haze(stage, row + 0.5)));
}

static bool is_alike(Color a, Color b) {
    return levels_between(a, b) < 1;
}

static void paint_rows(DrawList *out, int first, int end, Color color) {
    const bool is_painted = is_alike(color, out->top) && is_alike(color, out->bottom);
    if (color.alpha > 0 && !(is_painted && color.alpha == 1)) {
        const Vec2 corners[] = {{0, first}, {out->width, first}, {out->width, end}, {0, end}};
        drawlist_begin(out, (DrawStyle){.mode = DRAW_NONZERO, .color = color, .hard_edges = true});
        drawlist_contour(out, corners, COUNT_OF(corners));
    }
}

void horizon_draw(const Stage *stage, DrawList *out) {
    const Background *background = &stage->scene->background;
    drawlist_reset(out, stage->camera.width, stage->camera.height,
                   background->is_sky ? stage->haze.color : background->top,
                   background->is_sky ? stage->haze.color : background->bottom);
    if (!background->is_sky && stage->ground->kind != GROUND_FLOOR) {
        return;
    }
    /* Runs grow upwards, so that the foreground has the ground's exact colour. */
    int end = out->height;
    Color run = row_color(stage, end - 1);
    for (int row = end - 2; row >= 0; row--) {
        const Color color = row_color(stage, row);
        if (!is_alike(color, run)) {
            paint_rows(out, row + 1, end, run);
            end = row + 1;
            run = color;
        }
    }
    paint_rows(out, 0, end, run);
}

static Vec3 floor_point(const Stage *stage, Vec2 point_px) {
    const Ray ray = camera_ray(&stage->camera, point_px);
    return vec3_add_scaled(ray.origin, ray.direction, -ray.origin.y / ray.direction.y);
}

static double mark_strength(const Stage *stage, const Marks *marks, double row_px) {
    if (!(floorward(stage, row_px) > 0 && floorward(stage, row_px + 1) > 0)) {
        return 0;
    }
    const double middle = 0.5 * stage->camera.width;
    const Vec3 point = floor_point(stage, (Vec2){middle, row_px});
    const Vec3 right = vec3_sub(floor_point(stage, (Vec2){middle + 1, row_px}), point);
    const Vec3 down = vec3_sub(floor_point(stage, (Vec2){middle, row_px + 1}), point);
    const Vec2 m_per_px = {vec3_dot(right, marks->across), vec3_dot(down, marks->across)};
    const double gap_px = marks->spacing / vec2_length(m_per_px);
    const double depth = stage_depth(stage, point);
    return marks->strength * smoothstep(CROWDED_GAP_PX, OPEN_GAP_PX, gap_px) *
           smoothstep(marks->reach, stage->haze.start, depth);
}

/* The least and greatest dot product of the ring's points with a direction. */
static Vec2 ring_range(const Ring *ring, Vec3 direction) {
    Vec2 range = {HUGE_VAL, -HUGE_VAL};
    for (size_t i = 0; i < ring->points.count; i++) {
        const double along = vec3_dot(ring->points.items[i], direction);
        range = (Vec2){lesser(range.x, along), greater(range.y, along)};
    }
    return range;
}

static void set_strip(Ring *ring, const Marks *marks, Vec2 across, Vec2 along) {
    ring->points.count = 0;
    for (int corner = 0; corner < 4; corner++) {
        const Vec3 side = vec3_scale(marks->across, corner < 2 ? across.x : across.y);
        ring_add(ring, vec3_add_scaled(side, marks->along, corner % 3 ? along.y : along.x));
    }
}

static void add_lines(const Stage *stage, const Marks *marks, Wash *wash, Ring *ring) {
    const Camera *camera = &stage->camera;
    const Vec3 subject = vec3_add_scaled(camera->eye, camera->ahead, camera->subject_distance);
    const Vec3 end = vec3_add_scaled(camera->eye, camera->ahead, marks->reach);
    const Vec2 middle = {vec3_dot(subject, marks->across), vec3_dot(subject, marks->along)};
    const double span = 4 * MARK_REACH * marks->spacing;
    set_strip(ring, marks, (Vec2){middle.x - span, middle.x + span},
              (Vec2){middle.y - span, middle.y + span});
    ring_cut(ring, half_space_through(end, vec3_scale(camera->ahead, -1)));
    stage_cut(stage, ring);
    const Vec2 across = ring_range(ring, marks->across);
    const Vec2 along = ring_range(ring, marks->along);
    const double first = floor((across.x - marks->offset) / marks->spacing);
    for (int line = 0; line <= 8 * MARK_REACH; line++) {
        const double at = marks->offset + (first + line) * marks->spacing;
        if (!(at - marks->half_width <= across.y)) {
            break;
        }
        set_strip(ring, marks, (Vec2){at - marks->half_width, at + marks->half_width}, along);
        stage_flatten(stage, ring);
        wash_add(wash, ring);
    }
}

static Color mark_color(const Stage *stage, const Marks *marks, double row_px) {
    const Color ground = floor_color(stage);
    const double share =
        MARK_SHARE * rounded_share(mark_strength(stage, marks, row_px), MARK_STEPS);
    if (share == 0) {
        return (Color){0};
    }
    const bool is_dark = (ground.red + ground.green + ground.blue) / 3 < DARK_BRIGHTNESS;
    const Color ink = is_dark ? MARK_ON_DARK : MARK_ON_PALE;
    const Color behind = haze_background(stage->scene, &stage->camera, row_px);
    const double clear = 1 - rounded_share(floor_haze(stage, row_px), MARK_HAZE_STEPS);
    if (behind.alpha < 1 || ground.alpha < 1) {
        return over((Color){0}, ink, share * clear * ground.alpha);
    }
    return over(behind, color_mix(ground, ink, share), clear);
}

static void draw_marks(const Stage *stage, Marks marks, Wash *wash, Patches *scratch,
                       DrawList *out) {
    for (int axis = 0; axis < 2; axis++) {
        marks.across = (Vec3){1 - axis, 0, axis};
        marks.along = (Vec3){axis, 0, 1 - axis};
        Color colors[WASH_STRIPS];
        for (int strip = 0; strip < WASH_STRIPS; strip++) {
            const int top = wash_strip_top(strip, out->height);
            const int bottom = wash_strip_top(strip + 1, out->height);
            colors[strip] = mark_color(stage, &marks, 0.5 * (top + bottom));
        }
        add_lines(stage, &marks, wash, &scratch->ring);
        wash_flush(wash, colors, scratch, out);
    }
}

/* The spacing is a power of two metres. As the view widens, every other line fades away before
 * the spacing doubles, so a zoom shows no jump. */
void horizon_draw_marks(const Stage *stage, Wash *wash, Patches *scratch, DrawList *out) {
    const Camera *camera = &stage->camera;
    const double width = camera->width / camera_px_per_m(camera, stage->haze.scale);
    if (stage->scene->flat_shading || !(width > 0 && isfinite(width)) ||
        (camera->ortho_width > 0 ? camera->ahead.y : camera->eye.y) == 0) {
        return;
    }
    int exponent = 0;
    const double squares = MOST_SQUARES * frexp(width / MOST_SQUARES, &exponent);
    const double spacing = ldexp(1, exponent);
    Marks marks = {.spacing = spacing,
                   .half_width = 0.5 * MARK_WIDTH * width,
                   .reach = stage->haze.start + MARK_REACH * width / MOST_SQUARES,
                   .strength = 1};
    if (squares > FADING_SQUARES) {
        marks.spacing = 2 * spacing;
        Marks fading = marks;
        fading.offset = spacing;
        fading.strength = smoothstep(MOST_SQUARES, FADING_SQUARES, squares);
        draw_marks(stage, fading, wash, scratch, out);
    }
    draw_marks(stage, marks, wash, scratch, out);
}
