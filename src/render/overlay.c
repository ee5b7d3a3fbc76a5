#include "render/overlay.h"

#include "render/overlay_text.h"

/* Sizes are in units of one pixel of an image this high. */
static const double UNIT_HEIGHT_PX = 720;
static const double LEAST_UNIT_PX = 0.6;

static const double BONE_WIDTH = 1.6;
static const double JOINT_RADIUS = 2.6;
static const double JOINT_BONE_SHARE = 0.25; /* short bones get small joints */
static const double TRAIL_WIDTH = 3;
static const double CONTACT_RADIUS = 12;
static const double CONTACT_DOT_RADIUS = 3;
static const double TARGET_RADIUS = 7;
static const double MARK_WIDTH = 2;

static const Color CONTACT = {0.0F, 0.62F, 0.45F, 1};
static const Color TARGET = {0.86F, 0.20F, 0.18F, 1};
static const Color TRAILS[] = {{0.93F, 0.49F, 0.05F, 1},
                               {0.0F, 0.45F, 0.75F, 1},
                               {0.76F, 0.27F, 0.60F, 1},
                               {0.0F, 0.60F, 0.50F, 1}};

enum {
    TRAIL_STEPS = 3 /* segments that share one colour */
};

static void add_bones(const OverlayContext *context) {
    const Affine *joints = context->pose->joints;
    for (size_t i = 0; i < context->scene->joints.count; i++) {
        const int32_t parent = context->scene->joints.items[i].parent;
        if (parent != NONE && overlay_shows_joint(context, i)) {
            overlay_add_segment(context, joints[parent].origin, joints[i].origin);
        }
    }
}

static void add_joints(const OverlayContext *context, double casing) {
    const Camera *camera = &context->pose->camera;
    const Affine *joints = context->pose->joints;
    for (size_t i = 0; i < context->scene->joints.count; i++) {
        const int32_t parent = context->scene->joints.items[i].parent;
        Vec2 centre;
        if (!overlay_shows_joint(context, i) ||
            !overlay_project(context, joints[i].origin, &centre)) {
            continue;
        }
        double radius = JOINT_RADIUS;
        if (parent != NONE) {
            const double depth = camera_depth(camera, joints[i].origin);
            const double bone = vec3_distance(joints[i].origin, joints[parent].origin) *
                                camera_px_per_m(camera, depth) / context->unit_px;
            radius = clamp(JOINT_BONE_SHARE * bone, 0.5 * BONE_WIDTH, JOINT_RADIUS);
        }
        overlay_add_ring(context, centre, radius + casing, 1);
    }
}

static void draw_skeleton(const OverlayContext *context) {
    overlay_begin_stroke(context, INK, BONE_WIDTH + 2 * CASING);
    add_bones(context);
    overlay_begin_stroke(context, PAPER, BONE_WIDTH);
    add_bones(context);
    overlay_begin_fill(context, INK);
    add_joints(context, CASING);
    overlay_begin_fill(context, PAPER);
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
                overlay_begin_stroke(context, TRAILS[t % COUNT_OF(TRAILS)],
                                     TRAIL_WIDTH * mix(0.1, 1, freshness));
            }
            overlay_add_segment(context, trail->points[i - 1], trail->points[i]);
        }
    }
}

/* A dot on the joint, in a ring that lies level as the ground does. */
static void draw_contacts(const OverlayContext *context) {
    const Camera *camera = &context->pose->camera;
    for (size_t i = 0; i < context->scene->joints.count; i++) {
        const Vec3 point = context->pose->joints[i].origin;
        Vec2 centre;
        if (!overlay_shows_joint(context, i) || !context->pose->contacts[i] ||
            !overlay_project(context, point, &centre)) {
            continue;
        }
        const Vec3 view_direction =
            vec3_unit_or(camera_ray(camera, centre).direction, camera->ahead);
        const double squash = greater(fabs(view_direction.y), 0.35);
        overlay_begin_stroke(context, PAPER, MARK_WIDTH + 2 * CASING);
        overlay_add_ring(context, centre, CONTACT_RADIUS, squash);
        overlay_begin_stroke(context, CONTACT, MARK_WIDTH);
        overlay_add_ring(context, centre, CONTACT_RADIUS, squash);
        overlay_begin_fill(context, CONTACT);
        overlay_add_ring(context, centre, CONTACT_DOT_RADIUS, 1);
    }
}

static void add_sights(const OverlayContext *context) {
    static const Vec2 ARMS[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const double radius_px = TARGET_RADIUS * context->unit_px;
    for (size_t i = 0; i < context->pose->targets.count; i++) {
        Vec2 centre;
        if (!overlay_project(context, context->pose->targets.items[i], &centre)) {
            continue;
        }
        overlay_add_ring(context, centre, TARGET_RADIUS, 1);
        for (size_t arm = 0; arm < COUNT_OF(ARMS); arm++) {
            const Vec2 tick[] = {vec2_add_scaled(centre, ARMS[arm], 0.55 * radius_px),
                                 vec2_add_scaled(centre, ARMS[arm], 1.6 * radius_px)};
            drawlist_contour(context->out, tick, 2);
        }
    }
}

static void draw_targets(const OverlayContext *context) {
    overlay_begin_stroke(context, PAPER, MARK_WIDTH + 2 * CASING);
    add_sights(context);
    overlay_begin_stroke(context, TARGET, MARK_WIDTH);
    add_sights(context);
}

static OverlayContext context_of(const Scene *scene, const Pose *pose, DrawList *out) {
    return (OverlayContext){scene, pose, out,
                            greater(pose->camera.height / UNIT_HEIGHT_PX, LEAST_UNIT_PX)};
}

void overlays_build_under(const Scene *scene, const Pose *pose, DrawList *out) {
    if (scene->overlays.axes) {
        const OverlayContext context = context_of(scene, pose, out);
        overlay_draw_axes(&context);
    }
}

void overlays_build(const Scene *scene, const Pose *pose, DrawList *out) {
    const OverlayContext context = context_of(scene, pose, out);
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
    if (scene->overlays.names) {
        overlay_draw_names(&context);
    }
}
