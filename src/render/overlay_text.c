#include "render/overlay_text.h"

#include "draw/pen_font.h"

#include <stdio.h>

static const double TEXT_SIZE = 14;
static const double LEAST_TEXT_PX = 10;
static const double AXIS_WIDTH = 1.6;
static const double DOT_RADIUS = 2.4;
static const double LEADER_WIDTH = 0.8;

/* Marks are a metre apart while the view is between these widths, and step by tens beyond them. */
static const double NARROWEST_VIEW_M = 2;
static const double WIDEST_VIEW_M = 20;

static const Color AXIS_COLORS[] = {
    {0.80F, 0.17F, 0.15F, 1}, {0.05F, 0.52F, 0.22F, 1}, {0.10F, 0.36F, 0.80F, 1}};

enum {
    MARKS_EACH_WAY = 20, /* from the point of an axis that is nearest to the subject */
    ROOM_CELLS = 192,    /* across the image and down it */
    NAME_DISTANCES = 6   /* at which a name is tried, on each side of its joint */
};

/* Where in the image text already stands. */
typedef struct {
    bool is_taken[ROOM_CELLS][ROOM_CELLS];
} TextRoom;

static double text_size_px(const OverlayContext *context) {
    return greater(TEXT_SIZE * context->unit_px, LEAST_TEXT_PX);
}

static double text_width_px(const OverlayContext *context, const char *text) {
    double width = 0;
    while (*text != '\0') {
        width += pen_font_advance(glyph_next_character(&text));
    }
    return width * text_size_px(context);
}

/* Takes the room for a line of text, from the middle of its left edge. False where some of that is
 * taken, or is outside the image. */
static bool take_room(const OverlayContext *context, TextRoom *room, Vec2 start_px,
                      double width_px) {
    const Camera *camera = &context->pose->camera;
    const double half = 0.45 * text_size_px(context);
    const Rect rect = {
        {start_px.x / camera->width, (start_px.y - half) / camera->height},
        {(start_px.x + width_px) / camera->width, (start_px.y + half) / camera->height}};
    if (!(rect.low.x >= 0 && rect.low.y >= 0 && rect.high.x < 1 && rect.high.y < 1)) {
        return false;
    }
    for (int takes = 0; takes < 2; takes++) {
        for (int row = (int)(rect.low.y * ROOM_CELLS); row <= (int)(rect.high.y * ROOM_CELLS);
             row++) {
            for (int column = (int)(rect.low.x * ROOM_CELLS);
                 column <= (int)(rect.high.x * ROOM_CELLS); column++) {
                if (room->is_taken[row][column]) {
                    return false;
                }
                room->is_taken[row][column] = takes;
            }
        }
    }
    return true;
}

static void draw_text(const OverlayContext *context, const char *text, Vec2 start_px, Color color) {
    const double size_px = text_size_px(context);
    const double width = PEN_WIDTH * size_px / context->unit_px;
    const Vec2 pen_px = {start_px.x, start_px.y + 0.3 * size_px};
    overlay_begin_stroke(context, PAPER, width + 2 * CASING);
    pen_font_write(context->out, text, pen_px, size_px);
    overlay_begin_stroke(context, color, 1.2 * width);
    pen_font_write(context->out, text, pen_px, size_px);
}

static void draw_dot(const OverlayContext *context, Vec2 centre_px, Color color) {
    overlay_begin_fill(context, PAPER);
    overlay_add_ring(context, centre_px, DOT_RADIUS + CASING, 1);
    overlay_begin_fill(context, color);
    overlay_add_ring(context, centre_px, DOT_RADIUS, 1);
}

/* The marks of one axis are `step` units apart, and run each way from mark number `middle`. */
typedef struct {
    int axis;
    Vec3 spacing_world;
    long long middle, step;
    const char *unit;
} Ruler;

static Ruler ruler_of(const Camera *camera, int axis) {
    const double longest_step_mm = 1e9;
    const double farthest_mark = 1e6;
    const double view_mm = 1000 * camera->width / camera_px_per_m(camera, camera->subject_distance);
    double step_mm = 1000;
    while (step_mm < longest_step_mm && view_mm > WIDEST_VIEW_M * step_mm) {
        step_mm *= 10;
    }
    while (step_mm > 1 && view_mm < NARROWEST_VIEW_M * step_mm) {
        step_mm /= 10;
    }
    const Vec3 direction = {axis == 0, axis == 1, axis == 2};
    const Vec3 subject = vec3_add_scaled(camera->eye, camera->ahead, camera->subject_distance);
    const double middle = round(1000 * vec3_dot(subject, direction) / step_mm);
    const double unit_mm = step_mm >= 1000 ? 1000 : step_mm >= 10 ? 10 : 1;
    return (Ruler){axis, vec3_scale(direction, step_mm / 1000),
                   fabs(middle) < farthest_mark ? (long long)middle : 0,
                   (long long)(step_mm / unit_mm),
                   unit_mm == 1000 ? "m"
                   : unit_mm == 10 ? "cm"
                                   : "mm"};
}

/* Nothing under the ground is marked. */
static double first_mark(const OverlayContext *context, const Ruler *ruler) {
    const double first = (double)(ruler->middle - MARKS_EACH_WAY);
    return ruler->axis == 1 && context->scene->ground.kind == GROUND_FLOOR ? greater(first, 0)
                                                                           : first;
}

/* Numbers go outwards from the middle, as far as there is room. The first that is not 0 names the
 * axis and the unit. */
static void draw_marks(const OverlayContext *context, const Ruler *ruler, TextRoom *room) {
    const Vec2 offset_px =
        vec2_scale((Vec2){0.4, ruler->axis == 1 ? 0 : 0.8}, text_size_px(context));
    bool is_named = false;
    for (int i = 0; i <= 2 * MARKS_EACH_WAY; i++) {
        const long long mark = ruler->middle + (i % 2 == 1 ? i + 1 : -i) / 2;
        Vec2 point_px;
        if ((double)mark < first_mark(context, ruler) || (mark == 0 && ruler->axis > 0) ||
            !overlay_project(context, vec3_scale(ruler->spacing_world, (double)mark), &point_px)) {
            continue;
        }
        char text[64];
        if (is_named || mark == 0) {
            (void)snprintf(text, sizeof text, "%lld", mark * ruler->step);
        } else {
            (void)snprintf(text, sizeof text, "%c = %lld %s", 'x' + ruler->axis, mark * ruler->step,
                           ruler->unit);
        }
        const Color color = mark == 0 ? INK : AXIS_COLORS[ruler->axis];
        const Vec2 start_px = vec2_add(point_px, offset_px);
        if (take_room(context, room, start_px, text_width_px(context, text))) {
            draw_dot(context, point_px, color);
            draw_text(context, text, start_px, color);
            is_named = is_named || mark != 0;
        }
    }
}

void overlay_draw_axes(const OverlayContext *context) {
    Ruler rulers[3];
    for (int axis = 0; axis < 3; axis++) {
        rulers[axis] = ruler_of(&context->pose->camera, axis);
        const Ruler *ruler = &rulers[axis];
        overlay_begin_stroke(context, AXIS_COLORS[axis], AXIS_WIDTH);
        overlay_add_segment(
            context, vec3_scale(ruler->spacing_world, first_mark(context, ruler)),
            vec3_scale(ruler->spacing_world, (double)(ruler->middle + MARKS_EACH_WAY)));
    }
    TextRoom room = {0};
    for (int axis = 0; axis < 3; axis++) {
        draw_marks(context, &rulers[axis], &room);
    }
}

/* The side, 1 for the right or -1, is the one that is tried first. */
static void draw_name(const OverlayContext *context, const char *name, Vec2 joint_px, double side,
                      TextRoom *room) {
    static const Vec2 WAYS[] = {{1, 0}, {1, -0.4}, {1, 0.4}, {-1, 0}, {-1, -0.4}, {-1, 0.4}};
    const double width_px = text_width_px(context, name);
    for (int distance = 0; distance < NAME_DISTANCES; distance++) {
        for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
            const Vec2 way = {side * WAYS[i].x, WAYS[i].y};
            const Vec2 end_px =
                vec2_add_scaled(joint_px, way, (1.5 + 2 * distance) * text_size_px(context));
            const Vec2 start_px = {way.x > 0 ? end_px.x : end_px.x - width_px, end_px.y};
            if (take_room(context, room, start_px, width_px)) {
                overlay_begin_stroke(context, INK, LEADER_WIDTH);
                drawlist_contour(context->out, (Vec2[]){joint_px, end_px}, 2);
                draw_dot(context, joint_px, INK);
                draw_text(context, name, start_px, INK);
                return;
            }
        }
    }
}

static bool find_joint_px(const OverlayContext *context, size_t joint, Vec2 *joint_px) {
    return overlay_shows_joint(context, joint) &&
           overlay_project(context, context->pose->joints[joint].origin, joint_px);
}

/* No name covers a joint, and each goes to the side that faces away from its actor's root. */
void overlay_draw_names(const OverlayContext *context) {
    const Scene *scene = context->scene;
    TextRoom room = {0};
    Vec2 joint_px;
    for (size_t i = 0; i < scene->joints.count; i++) {
        if (find_joint_px(context, i, &joint_px)) {
            take_room(context, &room, joint_px, 0);
        }
    }
    for (size_t i = 0; i < scene->joints.count; i++) {
        const Joint *joint = &scene->joints.items[i];
        const Affine *root = &context->pose->joints[scene->actors.items[joint->actor].joints.first];
        Vec2 root_px;
        if (find_joint_px(context, i, &joint_px)) {
            const bool is_left = overlay_project(context, root->origin, &root_px) &&
                                 joint_px.x < root_px.x - text_size_px(context) / 2;
            draw_name(context, joint->name, joint_px, is_left ? -1 : 1, &room);
        }
    }
}
