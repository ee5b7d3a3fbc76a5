#include "run/montage/composite.h"

#include <stdlib.h>
#include <string.h>

static const double LEAST_MOVE_M = 1e-4;

/* Where a layer's items start in the composite's arrays. */
typedef struct {
    int32_t actors, joints, shapes, points, morphs;
    int32_t body; /* the actor to which its first actor's shapes belong */
} LayerStart;

static bool stands_at(const Affine *a, const Affine *b) {
    return vec3_distance(a->origin, b->origin) + vec3_distance(a->x, b->x) +
               vec3_distance(a->y, b->y) + vec3_distance(a->z, b->z) <
           LEAST_MOVE_M;
}

/* A mesh may bend with any joint of its actor while its own frame stays. */
static bool stands_still(const CompositeLayer *layer, int32_t index) {
    const Shape *shape = &layer->scene->shapes.items[index];
    const Pose *now = layer->pose;
    const Pose *later = layer->later;
    bool is_still = later != NULL && later->exists[shape->actor] &&
                    stands_at(&now->shapes[index], &later->shapes[index]);
    for (int32_t p = shape->points.first; is_still && p < shape->points.first + shape->points.count;
         p++) {
        is_still = vec3_distance(now->points[p], later->points[p]) < LEAST_MOVE_M;
    }
    const Span joints = shape->mesh != NULL && shape->mesh->skin != NULL
                            ? layer->scene->actors.items[shape->actor].joints
                            : (Span){0};
    for (int32_t j = joints.first; is_still && j < joints.first + joints.count; j++) {
        is_still = stands_at(&now->joints[j], &later->joints[j]);
    }
    return is_still;
}

static int32_t shifted(int32_t index, int32_t start) {
    return index == NONE ? NONE : start + index;
}

static bool add_shapes(Scene *scene, const CompositeLayer *layer, Span shapes, LayerStart start) {
    for (int32_t i = shapes.first; i < shapes.first + shapes.count; i++) {
        Shape shape = layer->scene->shapes.items[i];
        shape.actor += start.body;
        shape.joint = shifted(shape.joint, start.joints);
        shape.points.first += start.points;
        shape.first_morph += start.morphs;
        shape.has_color = shape.has_color || layer->has_tint;
        if (!stands_still(layer, i) && !ARRAY_PUSH(&scene->shapes, shape)) {
            return false;
        }
    }
    return true;
}

/* Only the first layer's legs are in the scene's array. */
static bool add_layer(Scene *scene, const CompositeLayer *layer, int32_t body) {
    const Scene *own = layer->scene;
    const LayerStart start = {.actors = (int32_t)scene->actors.count,
                              .joints = (int32_t)scene->joints.count,
                              .points = (int32_t)scene->points.count,
                              .morphs = (int32_t)scene->morph_count,
                              .body = body};
    scene->morph_count += own->morph_count;
    bool done = true;
    for (size_t i = 0; done && i < own->actors.count; i++) {
        Actor actor = own->actors.items[i];
        const int32_t first_shape = (int32_t)scene->shapes.count;
        done = add_shapes(scene, layer, actor.shapes, start);
        actor.shapes = (Span){first_shape, (int32_t)scene->shapes.count - first_shape};
        actor.joints.first += start.joints;
        actor.legs = start.actors == 0 ? actor.legs : (Span){0};
        done = done && ARRAY_PUSH(&scene->actors, actor);
    }
    for (size_t i = 0; done && i < own->joints.count; i++) {
        Joint joint = own->joints.items[i];
        joint.actor += start.actors;
        joint.parent = shifted(joint.parent, start.joints);
        done = ARRAY_PUSH(&scene->joints, joint);
    }
    for (size_t i = 0; done && i < own->points.count; i++) {
        done = ARRAY_PUSH(&scene->points, own->points.items[i]);
    }
    return done;
}

static bool make_scene(Composite *composite, const CompositeLayer *layers, size_t count) {
    Scene *scene = &composite->scene;
    *scene = *layers[0].scene;
    memset(&scene->actors, 0, sizeof scene->actors);
    memset(&scene->joints, 0, sizeof scene->joints);
    memset(&scene->shapes, 0, sizeof scene->shapes);
    memset(&scene->points, 0, sizeof scene->points);
    scene->morph_count = 0;
    int32_t body = 0;
    for (size_t i = 0; i < count; i++) {
        body = layers[i].joins_previous ? body : (int32_t)scene->actors.count;
        if (!add_layer(scene, &layers[i], body)) {
            return false;
        }
    }
    composite->pose = pose_create(scene);
    return composite->pose != NULL;
}

static void pose_layer(Pose *pose, const CompositeLayer *layer, LayerStart *start) {
    const Scene *scene = layer->scene;
    const Pose *own = layer->pose;
    for (size_t i = 0; i < scene->actors.count; i++, start->actors++) {
        pose->exists[start->actors] = own->exists[i];
        pose->actors[start->actors] = own->actors[i];
        pose->opacities[start->actors] = own->opacities[i] * layer->opacity;
    }
    for (size_t i = 0; i < scene->joints.count; i++, start->joints++) {
        pose->joints[start->joints] = own->joints[i];
        pose->contacts[start->joints] = own->contacts[i];
    }
    for (size_t i = 0; i < scene->morph_count; i++, start->morphs++) {
        pose->morph_weights[start->morphs] = own->morph_weights[i];
    }
    for (size_t i = 0; i < scene->points.count; i++, start->points++) {
        pose->points[start->points] = own->points[i];
    }
    for (int32_t i = 0; i < (int32_t)scene->shapes.count; i++) {
        if (stands_still(layer, i)) {
            continue;
        }
        ShapeLook look = own->looks[i];
        if (layer->has_tint) {
            look.color =
                (Color){layer->tint.red, layer->tint.green, layer->tint.blue, look.color.alpha};
        }
        pose->looks[start->shapes] = look;
        pose->shapes[start->shapes++] = own->shapes[i];
    }
}

bool composite_set(Composite *composite, const CompositeLayer *layers, size_t count) {
    if (composite->pose == NULL && !make_scene(composite, layers, count)) {
        return false;
    }
    Pose *pose = composite->pose;
    const Pose *first = layers[0].pose;
    pose->time_s = first->time_s;
    pose->camera = first->camera;
    pose->light = first->light;
    pose_copy_looks(layers[0].scene, first, pose);
    pose->trails.count = 0;
    pose->targets.count = 0;
    bool done = true;
    for (size_t i = 0; done && i < first->trails.count; i++) {
        done = ARRAY_PUSH(&pose->trails, first->trails.items[i]);
    }
    for (size_t i = 0; done && i < first->targets.count; i++) {
        done = ARRAY_PUSH(&pose->targets, first->targets.items[i]);
    }
    LayerStart start = {0};
    for (size_t i = 0; i < count; i++) {
        pose_layer(pose, &layers[i], &start);
    }
    return done;
}

void composite_free(Composite *composite) {
    free(composite->scene.actors.items);
    free(composite->scene.joints.items);
    free(composite->scene.shapes.items);
    free(composite->scene.points.items);
    pose_destroy(composite->pose);
    *composite = (Composite){0};
}
