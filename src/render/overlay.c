#include "render/overlay.h"

#include "render/outline/projector.h"

/* Sizes are in units of one pixel of an image this high. */
static const double UNIT_HEIGHT_PX = 720;
static const double LEAST_UNIT_PX = 0.6;

static const double BONE_WIDTH = 1.6;
static const double CASING = 1.1; /* the edge that keeps a mark readable on any colour */
static const double JOINT_RADIUS = 2.6;
static const double JOINT_BONE_SHARE = 0.25; /* short bones get small joints */
static const double TRAIL_WIDTH = 3;
static const double CONTACT_RADIUS = 12;
static const double CONTACT_DOT_RADIUS = 3;
static const double TARGET_RADIUS = 7;
static const double MARK_WIDTH = 2;
static const double REACH = 32; /* no mark reaches further from its point */

static const Color INK = {0.11F, 0.13F, 0.20F, 1};
static const Color PAPER = {1, 1, 1, 1};
static const Color CONTACT = {0.0F, 0.62F, 0.45F, 1};
static const Color TARGET = {0.86F, 0.20F, 0.18F, 1};
static const Color TRAILS[] = {{0.93F, 0.49F, 0.05F, 1},
                               {0.0F, 0.45F, 0.75F, 1},
                               {0.76F, 0.27F, 0.60F, 1},
                               {0.0F, 0.60F, 0.50F, 1}};

enum {
    RING_CORNERS = 24,
    TRAIL_STEPS = 3 /* segments that share one colour */
};

typedef struct {
    const Scene *scene;
    const Pose *pose;
    DrawList *out;
    double unit_px;
} OverlayContext;

static void begin_stroke(const OverlayContext *context, Color color, double width) {
    const DrawStyle style = {
        .mode = DRAW_STROKE, .color = color, .width_px = width * context->unit_px};
    drawlist_begin(context->out, style);
}

static void begin_fill(const OverlayContext *context, Color color) {
    drawlist_begin(context->out, (DrawStyle){.mode = DRAW_NONZERO, .color = color});
}

static bool project_segment(const OverlayContext *context, Vec3 from_world, Vec3 to_world,
                            Vec2 ends_px[2]) {
    const Camera *camera = &context->pose->camera;
    Vec3 from = camera_to_view(camera, from_world);
    Vec3 to = camera_to_view(camera, to_world);
    const double margin = REACH * context->unit_px;
    if (!segment_clip(camera, margin, &from, &to)) {
        return false;
    }
    ends_px[0] = camera_view_to_image(camera, from);
    ends_px[1] = camera_view_to_image(camera, to);
    const Rect reach = {{-2 * margin, -2 * margin},
                        {camera->width + 2 * margin, camera->height + 2 * margin}};
    return rect_holds(reach, loop_bounds((Loop){ends_px, 2}));
}

static bool project_point(const OverlayContext *context, Vec3 point_world, Vec2 *point_px) {
    Vec2 ends[2];
    if (!project_segment(context, point_world, point_world, ends)) {
        return false;
    }
    *point_px = ends[0];
    return true;
}

static void add_segment(const OverlayContext *context, Vec3 from_world, Vec3 to_world) {
    Vec2 ends[2];
    if (project_segment(context, from_world, to_world, ends)) {
        drawlist_contour(context->out, ends, 2);
    }
}

/* An ellipse that is `squash` times as high as it is wide. */
static void add_ring(const OverlayContext *context, Vec2 centre, double radius, double squash) {
    const SinCos step = exact_sincos(2 * PI / RING_CORNERS);
    Vec2 points[RING_CORNERS + 1];
    Vec2 spoke = {radius * context->unit_px, 0};
    for (size_t i = 0; i <= RING_CORNERS; i++) {
        points[i] = (Vec2){centre.x + spoke.x, centre.y + spoke.y * squash};
        spoke = turned_by(spoke, step);
    }
    drawlist_contour(context->out, points, RING_CORNERS + 1);
}

static bool joint_exists(const OverlayContext *context, size_t joint) {
    return context->pose->exists[context->scene->joints.items[joint].actor];
}

static void add_bones(const OverlayContext *context) {
    const Affine *joints = context->pose->joints;
    for (size_t i = 0; i < context->scene->joints.count; i++) {
        const int32_t parent = context->scene->joints.items[i].parent;
        if (parent != NONE && joint_exists(context, i)) {
            add_segment(context, joints[parent].origin, joints[i].origin);
        }
    }
}

static void add_joints(const OverlayContext *context, double casing) {
    const Camera *camera = &context->pose->camera;
    const Affine *joints = context->pose->joints;
    for (size_t i = 0; i < context->scene->joints.count; i++) {
        const int32_t parent = context->scene->joints.items[i].parent;
        Vec2 centre;
        if (!joint_exists(context, i) || !project_point(context, joints[i].origin, &centre)) {
            continue;
        }
        double radius = JOINT_RADIUS;
        if (parent != NONE) {
            const double depth = camera_depth(camera, joints[i].origin);
            const double bone = vec3_distance(joints[i].origin, joints[parent].origin) *
                                camera_px_per_m(camera, depth) / context->unit_px;
            radius = clamp(JOINT_BONE_SHARE * bone, 0.5 * BONE_WIDTH, JOINT_RADIUS);
        }
        add_ring(context, centre, radius + casing, 1);
    }
}

static void draw_skeleton(const OverlayContext *context) {
    begin_stroke(context, INK, BONE_WIDTH + 2 * CASING);
    add_bones(context);
    begin_stroke(context, PAPER, BONE_WIDTH);
    add_bones(context);
    begin_fill(context, INK);
    add_joints(context, CASING);
    begin_fill(context, PAPER);
    add_joints(context, 0);
}

/* A trail thins towards its old end. It stays opaque, since the round ends of translucent pieces
 * would show as beads. */
static void draw_trails(const OverlayContext *context) {
    for (size_t t = 0; t < context->pose->trails.count; t++) {
        const Trail *trail = &context->pose->trails.items[t];
        for (int32_t i = 1; i < trail->count; i++) {
            if ((i - 1) % TRAIL_STEPS == 0) {
                const double freshness = 1 - (double)(trail->count - i) / TRAIL_LENGTH;
                begin_stroke(context, TRAILS[t % COUNT_OF(TRAILS)],
                             TRAIL_WIDTH * mix(0.1, 1, freshness));
            }
            add_segment(context, trail->points[i - 1], trail->points[i]);
        }
    }
}

/* A dot on the joint, in a ring that lies level as the ground does. */
static void draw_contacts(const OverlayContext *context) {
    const Camera *camera = &context->pose->camera;
    for (size_t i = 0; i < context->scene->joints.count; i++) {
        const Vec3 point = context->pose->joints[i].origin;
        Vec2 centre;
        if (!joint_exists(context, i) || !context->pose->contacts[i] ||
            !project_point(context, point, &centre)) {
            continue;
        }
        const Vec3 view_direction =
            vec3_unit_or(camera_ray(camera, centre).direction, camera->ahead);
        const double squash = greater(fabs(view_direction.y), 0.35);
        begin_stroke(context, PAPER, MARK_WIDTH + 2 * CASING);
        add_ring(context, centre, CONTACT_RADIUS, squash);
        begin_stroke(context, CONTACT, MARK_WIDTH);
        add_ring(context, centre, CONTACT_RADIUS, squash);
        begin_fill(context, CONTACT);
        add_ring(context, centre, CONTACT_DOT_RADIUS, 1);
    }
}

static void add_sights(const OverlayContext *context) {
    static const Vec2 ARMS[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const double radius_px = TARGET_RADIUS * context->unit_px;
    for (size_t i = 0; i < context->pose->targets.count; i++) {
        Vec2 centre;
        if (!project_point(context, context->pose->targets.items[i], &centre)) {
            continue;
        }
        add_ring(context, centre, TARGET_RADIUS, 1);
        for (size_t arm = 0; arm < COUNT_OF(ARMS); arm++) {
            const Vec2 tick[] = {vec2_add_scaled(centre, ARMS[arm], 0.55 * radius_px),
                                 vec2_add_scaled(centre, ARMS[arm], 1.6 * radius_px)};
            drawlist_contour(context->out, tick, 2);
        }
    }
}

static void draw_targets(const OverlayContext *context) {
    begin_stroke(context, PAPER, MARK_WIDTH + 2 * CASING);
    add_sights(context);
    begin_stroke(context, TARGET, MARK_WIDTH);
    add_sights(context);
}

void overlays_build(const Scene *scene, const Pose *pose, DrawList *out) {
    const OverlayContext context = {scene, pose, out,
                                    greater(pose->camera.height / UNIT_HEIGHT_PX, LEAST_UNIT_PX)};
    if (scene->overlays.trails) {
        draw_trails(&context);
    }
    if (scene->overlays.contacts) {
        draw_contacts(&context);
    }
    if (scene->overlays.skeleton) {
        draw_skeleton(&context);
    }
    if (scene->overlays.targets) {
        draw_targets(&context);
    }
}
