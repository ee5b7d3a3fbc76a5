#include "editor/preview/picking.h"

#include "editor/channel.h"
#include "editor/source/roles.h"

static const double LINE_SLACK_PX = 5;

/* A point of the ground counts up to this many times as far as what the camera looks at. */
static const double FARTHEST_GROUND = 5;

/* A line has no surface for a ray to hit, so it is picked by its distance in the picture. */
static double line_depth(const Camera *camera, const PlacedSolid *line, double width_px,
                         Vec2 point_px) {
    double depth = INFINITY;
    for (size_t i = 1; i < line->point_count; i++) {
        const Vec3 *ends = &line->points_world[i - 1];
        Vec2 from;
        Vec2 to;
        if (!camera_project(camera, ends[0], &from) || !camera_project(camera, ends[1], &to)) {
            continue;
        }
        const Vec2 along = vec2_sub(to, from);
        const double share = clamp(
            vec2_dot(vec2_sub(point_px, from), along) / greater(vec2_dot(along, along), 1), 0, 1);
        if (vec2_distance(vec2_mix(from, to, share), point_px) <= width_px / 2 + LINE_SLACK_PX) {
            depth = lesser(depth, camera_depth(camera, vec3_mix(ends[0], ends[1], share)));
        }
    }
    return depth;
}

/* Infinite for a miss. */
static double shape_depth(const Preview *preview, size_t shape, Vec2 point_px) {
    const Scene *scene = preview->job.scene;
    const Camera *camera = &preview->pose->camera;
    const PlacedSolid placed = pose_solid(scene, preview->pose, shape);
    if (!solid_geometry(placed.solid.kind)->has_surface) {
        return line_depth(camera, &placed, scene->shapes.items[shape].width_px, point_px);
    }
    double enter = 0;
    double leave = 0;
    if (!solid_ray(&placed, camera_ray(camera, point_px), &enter, &leave) ||
        leave < CAMERA_NEAR_M) {
        return INFINITY;
    }
    return enter >= CAMERA_NEAR_M ? enter : leave;
}

static void add_place(const Preview *preview, const char *key, int32_t statement, Role role,
                      json_t *out) {
    if (role_of(&preview->outline, statement) == role) {
        json_object_set_new(out, key, json_integer(outline_unit(&preview->outline, statement)));
    }
}

json_t *picking_shape(const Preview *preview, const json_t *request) {
    const Scene *scene = preview->job.scene;
    const Vec2 point_px = {request_number(request, "x", 0), request_number(request, "y", 0)};
    double nearest = INFINITY;
    if (ground_ray(&scene->ground, camera_ray(&preview->pose->camera, point_px), CAMERA_NEAR_M,
                   INFINITY, &nearest)) {
        nearest += CAMERA_NEAR_M; /* a face that lies on the ground is drawn over it */
    } else {
        nearest = INFINITY;
    }
    const Shape *seen = NULL;
    for (size_t i = 0; i < scene->shapes.count; i++) {
        const Shape *shape = &scene->shapes.items[i];
        const double depth = preview->pose->exists[shape->actor] && shape->color.alpha > 0
                                 ? shape_depth(preview, i, point_px)
                                 : INFINITY;
        if (depth < nearest) {
            nearest = depth;
            seen = shape;
        }
    }
    if (seen == NULL) {
        return json_object();
    }
    json_t *out =
        json_pack("{si ss}", "near", seen->joint, "name", scene->actors.items[seen->actor].name);
    add_place(preview, "shape", preview_statement(preview, seen->place), ROLE_SHAPE, out);
    add_place(preview, "actor", preview_actor_statement(preview, seen->actor), ROLE_ACTOR, out);
    if (seen->joint != NONE) {
        add_place(preview, "joint",
                  preview_statement(preview, scene->joints.items[seen->joint].place), ROLE_JOINT,
                  out);
    }
    return out;
}

static double to_centimetre(double length_m) {
    return round(length_m * 100) / 100;
}

json_t *picking_ground(const Preview *preview, const json_t *request) {
    static const Ground level = {.kind = GROUND_FLOOR};
    const Ground *own = &preview->job.scene->ground;
    const Ground *ground = own->kind == GROUND_NONE ? &level : own;
    const Camera *camera = &preview->pose->camera;
    const json_t *points = json_object_get(request, "points");
    json_t *found = json_array();
    for (size_t i = 0; i < json_array_size(points); i++) {
        const Vec3 sample = vec3_requested(json_array_get(points, i));
        const Ray ray = camera_ray(camera, (Vec2){sample.y, sample.z});
        double depth = 0;
        if (ground_ray(ground, ray, CAMERA_NEAR_M, FARTHEST_GROUND * camera->subject_distance,
                       &depth)) {
            const Vec3 hit = vec3_add_scaled(ray.origin, ray.direction, depth);
            json_array_append_new(found, json_pack("[ffff]", sample.x, to_centimetre(hit.x),
                                                   to_centimetre(hit.y), to_centimetre(hit.z)));
        }
    }
    return json_pack("{so}", "points", found);
}
