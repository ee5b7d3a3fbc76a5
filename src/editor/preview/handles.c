#include "editor/preview/handles.h"

#include "editor/channel.h"
#include "editor/source/roles.h"
#include "sim/rig/transforms.h"

#include <stdlib.h>

enum {
    MAX_BONES = 300,
    BOX_CORNERS = 8
};

/* Any of the three may be NONE. */
typedef struct {
    int32_t actor, joint, shape;
} Instance;

static bool is_nearer(Instance candidate, Instance best, int32_t near) {
    return best.actor == NONE || abs(candidate.joint - near) < abs(best.joint - near);
}

static Instance find_instance(const Preview *preview, int32_t statement, int32_t near) {
    const Scene *scene = preview->job.scene;
    Instance best = {NONE, NONE, NONE};
    for (int32_t i = 0; i < (int32_t)scene->shapes.count; i++) {
        const Shape *shape = &scene->shapes.items[i];
        const Instance candidate = {shape->actor, shape->joint, i};
        if (is_nearer(candidate, best, near) && shape->fitted == NULL &&
            preview_statement(preview, shape->place) == statement) {
            best = candidate;
        }
    }
    for (int32_t i = 0; i < (int32_t)scene->joints.count; i++) {
        const Joint *joint = &scene->joints.items[i];
        const Instance candidate = {joint->actor, i, NONE};
        if (is_nearer(candidate, best, near) &&
            (preview_statement(preview, joint->place) == statement ||
             preview_actor_statement(preview, joint->actor) == statement)) {
            best = candidate;
        }
    }
    return best;
}

static json_t *describe_axes(Vec3 x, Vec3 y, Vec3 z) {
    return json_pack("[ooo]", vec3_describe(x), vec3_describe(y), vec3_describe(z));
}

/* A drag changes the first transform of its kind. Where there is none, value_gestures.c adds one: a
 * translation before all others, and a rotation after the last that is no `scale`. */
static Affine frame_of_first(const Preview *preview, Affine frame, Span span, TransformKind kind) {
    Affine if_added = frame;
    for (int32_t i = 0; i < span.count; i++) {
        const Transform *transform = &preview->job.scene->transforms.items[span.first + i];
        if (transform->kind == kind) {
            return frame;
        }
        frame =
            transforms_from(preview->job.scene, preview->values, (Span){span.first + i, 1}, &frame);
        if (kind != TRANSFORM_TRANSLATE && transform->kind != TRANSFORM_SCALE) {
            if_added = frame;
        }
    }
    return if_added;
}

/* In a mirrored frame, a positive angle turns the other way about the same axis. */
static Vec3 turning_axis(Affine frame, TransformKind kind) {
    const Vec3 axis = kind == TRANSFORM_ROTATE_X   ? frame.x
                      : kind == TRANSFORM_ROTATE_Y ? frame.y
                                                   : frame.z;
    return vec3_scale(axis, affine_determinant(&frame) < 0 ? -1 : 1);
}

static void add_axes(const Preview *preview, Instance instance, json_t *out) {
    const Scene *scene = preview->job.scene;
    const Pose *pose = preview->pose;
    const bool is_shape = instance.shape != NONE;
    const int32_t holder = is_shape ? instance.joint : scene->joints.items[instance.joint].parent;
    const Affine outer = holder != NONE ? pose->joints[holder] : pose->actors[instance.actor];
    const Affine own = is_shape ? pose->shapes[instance.shape] : pose->joints[instance.joint];
    const Span span = is_shape ? scene->shapes.items[instance.shape].transforms
                               : scene->joints.items[instance.joint].transforms;
    const Affine move = frame_of_first(preview, outer, span, TRANSFORM_TRANSLATE);
    Vec3 turn[3];
    for (int axis = 0; axis < 3; axis++) {
        const TransformKind kind = (TransformKind)(TRANSFORM_ROTATE_X + axis);
        turn[axis] = turning_axis(frame_of_first(preview, outer, span, kind), kind);
    }
    json_object_set_new(out, "origin", vec3_describe(own.origin));
    json_object_set_new(out, "move", describe_axes(move.x, move.y, move.z));
    json_object_set_new(out, "turn", describe_axes(turn[0], turn[1], turn[2]));
    json_object_set_new(out, "size", describe_axes(own.x, own.y, own.z));
}

static void add_actor_axes(const Preview *preview, int32_t actor, json_t *out) {
    const Affine world = affine_identity();
    json_object_set_new(out, "origin", vec3_describe(preview->pose->actors[actor].origin));
    json_object_set_new(out, "move", describe_axes(world.x, world.y, world.z));
    json_object_set_new(out, "turn", describe_axes(world.x, world.y, world.z));
    json_object_set_new(out, "size", describe_axes(world.x, world.y, world.z));
}

static void add_line(json_t *lines, Vec3 from, Vec3 to) {
    json_array_append_new(lines, json_pack("[oo]", vec3_describe(from), vec3_describe(to)));
}

static Vec3 box_corner(Bounds box, const Affine *frame, int corner) {
    return affine_point(frame, (Vec3){corner & 1 ? box.high.x : box.low.x,
                                      corner & 2 ? box.high.y : box.low.y,
                                      corner & 4 ? box.high.z : box.low.z});
}

static json_t *describe_box(const Preview *preview, int32_t shape) {
    PlacedSolid placed = pose_solid(preview->job.scene, preview->pose, (size_t)shape);
    Affine frame = affine_identity();
    if (!solid_geometry(placed.solid.kind)->has_points) {
        frame = placed.frame;
        placed.frame = affine_identity();
    }
    const Bounds box = solid_bounds(&placed);
    json_t *lines = json_array();
    for (int corner = 0; corner < BOX_CORNERS; corner++) {
        for (int bit = 1; bit < BOX_CORNERS; bit *= 2) {
            if ((corner & bit) == 0) {
                add_line(lines, box_corner(box, &frame, corner),
                         box_corner(box, &frame, corner | bit));
            }
        }
    }
    return lines;
}

static json_t *describe_bones(const Preview *preview, int32_t joint) {
    const Joint *joints = preview->job.scene->joints.items;
    const Affine *frames = preview->pose->joints;
    json_t *lines = json_array();
    for (int32_t i = joint + 1;
         i <= joint + joints[joint].descendant_count && i <= joint + MAX_BONES; i++) {
        add_line(lines, frames[joints[i].parent].origin, frames[i].origin);
    }
    return lines;
}

/* What the page tells of the joint, and needs to give it legs or make it reach. */
static void add_joint(const Preview *preview, Instance instance, json_t *out) {
    const Scene *scene = preview->job.scene;
    const Pose *pose = preview->pose;
    int depth = 0;
    int32_t root = instance.joint;
    for (; scene->joints.items[root].parent != NONE; root = scene->joints.items[root].parent) {
        depth++;
    }
    Affine inverse = affine_identity();
    affine_invert(&pose->actors[instance.actor], &inverse);
    json_object_set_new(out, "joint",
                        json_pack("{ss so si sf}", "name", scene->joints.items[instance.joint].name,
                                  "place", vec3_describe(pose->joints[instance.joint].origin),
                                  "depth", depth, "bodyHeight",
                                  affine_point(&inverse, pose->joints[root].origin).y));
}

/* The colour that the part shows, which may be inherited. A joint's is that of its first shape. */
static void add_color(const Scene *scene, Instance instance, json_t *out) {
    const Span shapes = scene->actors.items[instance.actor].shapes;
    for (int32_t i = shapes.first; i < shapes.first + shapes.count; i++) {
        const Shape *shape = &scene->shapes.items[i];
        if (instance.shape != NONE ? i == instance.shape : shape->joint == instance.joint) {
            json_object_set_new(out, "color", color_describe(shape->color));
            return;
        }
    }
}

json_t *handles_describe(const Preview *preview, const json_t *request) {
    const int32_t statement =
        outline_starting_at(&preview->outline, request_number(request, "selected", -1));
    if (statement == NO_STATEMENT) {
        return NULL;
    }
    const int32_t near = (int32_t)clamp(request_number(request, "near", 0), 0, INT32_MAX / 2);
    const Instance instance = find_instance(preview, statement, near);
    if (instance.actor == NONE || !preview->pose->exists[instance.actor]) {
        return NULL;
    }
    json_t *out = json_pack("{ss so}", "actor",
                            preview->job.scene->actors.items[instance.actor].name, "lines",
                            instance.shape != NONE ? describe_box(preview, instance.shape)
                                                   : describe_bones(preview, instance.joint));
    if (role_of(&preview->outline, statement) == ROLE_ACTOR) {
        add_actor_axes(preview, instance.actor, out);
    } else {
        add_axes(preview, instance, out);
    }
    if (instance.joint != NONE) {
        add_joint(preview, instance, out);
    }
    add_color(preview->job.scene, instance, out);
    return out;
}
