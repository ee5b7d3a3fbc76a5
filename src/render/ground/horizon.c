#include "render/ground/horizon.h"

/* A floor seen edge-on is hazed as if from this height, in units of the view's scale. */
static const double LEAST_EYE_HEIGHT = 0.02;

static Ray row_ray(const FrameContext *context, double row_px) {
    return camera_ray(&context->camera, (Vec2){0.5 * context->camera.width, row_px});
}

/* Positive for a row that shows the floor, and linear in the row. */
static double floorward(const FrameContext *context, double row_px) {
    const Ray ray = row_ray(context, row_px);
    if (context->camera.ortho_width > 0) {
        return ray.direction.y == 0 ? -ray.origin.y : 1;
    }
    return context->is_from_below ? ray.direction.y : -ray.direction.y;
}

bool horizon_shows_floor(const FrameContext *context, double row_px) {
    return floorward(context, row_px) > 0;
}

/* The share of a row of pixels that the floor covers. */
static double floor_coverage(const FrameContext *context, int row) {
    const double top = floorward(context, row);
    const double bottom = floorward(context, row + 1);
    if (!(top > 0) && !(bottom > 0)) {
        return 0;
    }
    return top > 0 && bottom > 0 ? 1 : greater(top, bottom) / fabs(top - bottom);
}

static double floor_depth(const FrameContext *context, double row_px) {
    const Ray ray = row_ray(context, row_px);
    if (context->camera.ortho_width > 0) {
        return ray.direction.y == 0 ? 0 : -ray.origin.y / ray.direction.y;
    }
    const double height = greater(fabs(ray.origin.y), LEAST_EYE_HEIGHT * context->haze.scale);
    return height / greater(floorward(context, row_px), 1e-9);
}

/* A share of a colour over the background: opaque where that is, since that paints faster. */
static Color over(Color behind, Color color, double share) {
    share *= color.alpha;
    color.alpha = behind.alpha < 1 ? (float)share : 1;
    return behind.alpha < 1 ? color : color_mix(behind, color, share);
}

Color horizon_row_color(const FrameContext *context, int row) {
    const Color behind = haze_background(context->scene, &context->camera, row + 0.5);
    const double coverage =
        context->ground->kind == GROUND_FLOOR ? floor_coverage(context, row) : 0;
    if (!(coverage > 0)) {
        return context->scene->background.is_sky ? behind : (Color){0};
    }
    const double haze = haze_share(&context->haze, floor_depth(context, row + 0.5));
    return over(behind, context->is_from_below ? context->shaded : context->level,
                coverage * (1 - haze));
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

void horizon_draw(const FrameContext *context, DrawList *out) {
    const Background *background = &context->scene->background;
    drawlist_reset(out, context->camera.width, context->camera.height,
                   background->is_sky ? context->haze.color : background->top,
                   background->is_sky ? context->haze.color : background->bottom);
    if (!background->is_sky && context->ground->kind != GROUND_FLOOR) {
        return;
    }
    /* Runs grow upwards, so that the foreground has the ground's exact colour. */
    int end = out->height;
    Color run = horizon_row_color(context, end - 1);
    for (int row = end - 2; row >= 0; row--) {
        const Color color = horizon_row_color(context, row);
        if (!is_alike(color, run)) {
            paint_rows(out, row + 1, end, run);
            end = row + 1;
            run = color;
        }
    }
    paint_rows(out, 0, end, run);
}
