#include "render/label_anchor.h"

#include "draw/polygon2.h"

static Span shapes_near(const Scene *scene, const Target *target) {
    if (target->kind == TARGET_JOINT) {
        return scene->actors.items[scene->joints.items[target->index].actor].shapes;
    }
    return target->kind == TARGET_ACTOR ? scene->actors.items[target->index].shapes : (Span){0};
}

bool label_anchor(const Scene *scene, const Pose *pose, const Target *target, Vec3 point_world,
                  Vec2 *anchor_px) {
    const Camera *camera = &pose->camera;
    const Vec3 point_view = camera_to_view(camera, point_world);
    if (!(point_view.z > CAMERA_NEAR_M)) {
        return false;
    }
    const Vec2 point_px = camera_view_to_image(camera, point_view);

    /* The plane through the eye and the point, level in the image, is moved up past the shapes. */
    const double slope = camera->ortho_width > 0 ? 0 : point_view.y / point_view.z;
    const Vec3 upward = vec3_add_scaled(camera->up, camera->ahead, -slope);
    const Span shapes = shapes_near(scene, target);
    double rise = 0;
    for (int32_t i = shapes.first; i < shapes.first + shapes.count; i++) {
        if (target->kind == TARGET_ACTOR || scene->shapes.items[i].joint == target->index) {
            const PlacedSolid placed = pose_solid(scene, pose, (size_t)i);
            rise = greater(rise, solid_extent(&placed, upward) - vec3_dot(point_world, upward));
        }
    }
    *anchor_px = (Vec2){point_px.x, point_px.y - rise * camera_px_per_m(camera, point_view.z)};
    return rect_meets((Rect){{0, 0}, {camera->width, camera->height}},
                      (Rect){*anchor_px, point_px});
}
