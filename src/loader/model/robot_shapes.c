#include "loader/model/robot_shapes.h"

#include "import/robot/mesh_path.h"
#include "loader/model/meshes.h"
#include "loader/statements.h"

#include <stdlib.h>

static const float DARKEST_BLANK = 0.4F;
static const float BLANK_TINGE = 0.06F;

typedef struct {
    const RobotShape *given;
    int32_t joint;
    const Symbol *path; /* of a mesh */
} ShownShape;

typedef struct {
    ARRAY(ShownShape) shapes;
    ARRAY(MeshName) meshes;
} ShownShapes;

/* NULL after an error. */
static const Symbol *find_link_mesh(Builder *builder, const Robot *robot, const RobotShape *given) {
    if (!robot_find_mesh(robot, given, &builder->scratch, builder->files_used, builder->diags)) {
        return NULL;
    }
    const Symbol *path = builder_scratch_symbol(builder);
    return path != NULL && note_path_used(builder, path) ? path : NULL;
}

/* Our rods run along x from their origin, and a URDF's along z about it. */
static Affine rod_frame(double length) {
    return (Affine){{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}, {0, 0, -length / 2}};
}

/* Sets the solid, and returns its frame within the geometry's origin. */
static Affine take_geometry(const RobotShape *given, Shape *shape) {
    const double radius = given->radius;
    switch (given->kind) {
    case ROBOT_BOX:
        shape->solid = (Solid){SOLID_BOX, given->size};
        break;
    case ROBOT_SPHERE:
        shape->solid = (Solid){SOLID_ELLIPSOID, {radius, radius, radius}};
        break;
    case ROBOT_CYLINDER:
    case ROBOT_CAPSULE:
        shape->solid = (Solid){given->kind == ROBOT_CYLINDER ? SOLID_CYLINDER : SOLID_CAPSULE,
                               {given->length, radius, radius}};
        return rod_frame(given->length);
    case ROBOT_MESH:
        shape->solid.kind = SOLID_MESH;
        return affine_scaling(given->size);
    }
    return affine_identity();
}

/* One light grey all over is what a modelling program gives a mesh that nobody has coloured. */
static bool has_own_colors(const Mesh *mesh) {
    const MeshLevel *coarsest = &mesh->levels[mesh->level_count - 1];
    const Color first = mesh->materials[mesh->vertex_materials[coarsest->first_vertex]].color;
    bool has_own = mesh->colors != NULL || first.red < DARKEST_BLANK ||
                   fabsf(first.red - first.green) + fabsf(first.green - first.blue) > BLANK_TINGE;
    for (size_t i = coarsest->first_vertex; !has_own && i < coarsest->vertex_count; i++) {
        const Material *material = &mesh->materials[mesh->vertex_materials[i]];
        has_own = material->texture != NULL || !color_equal(material->color, first);
    }
    return has_own;
}

/* A mesh's own colours win over the URDF's, as in RViz. The actor's `color` replaces both. */
static int32_t paint_for(Builder *builder, const RobotShape *given, const Shape *shape) {
    if (!given->has_color || (shape->mesh != NULL && has_own_colors(shape->mesh))) {
        return 0;
    }
    const int32_t paint = paint_add(builder, 0);
    if (paint != NONE) {
        builder->paints.items[paint] =
            (Paint){.outer = 0, .has_color = true, .color = given->color};
    }
    return paint;
}

static bool add_shape(Builder *builder, ShownShape shown) {
    const RobotShape *given = shown.given;
    Affine *frame = builder_alloc(builder, 1, sizeof *frame);
    Shape shape = {.joint = shown.joint,
                   .fitted = frame,
                   .width_px = 1,
                   .mesh =
                       shown.path != NULL ? mesh_load(builder, shown.path, given->place) : NULL};
    const Affine within = take_geometry(given, &shape);
    if (frame == NULL || (given->kind == ROBOT_MESH && shape.mesh == NULL)) {
        return false;
    }
    *frame = affine_multiply(&given->origin, &within);
    const int32_t paint = paint_for(builder, given, &shape);
    return paint != NONE && shape_add(builder, shape, given->place, paint);
}

static bool has_shapes(const Robot *robot, bool of_collision) {
    for (size_t i = 0; i < robot->shape_count; i++) {
        if (robot->shapes[i].is_collision == of_collision) {
            return true;
        }
    }
    return false;
}

/* A robot with only one kind of geometry shows that. */
static bool choose_collision(Builder *builder, const Robot *robot, const ModelDraft *model) {
    const bool wanted = model->shows_collision;
    if (has_shapes(robot, wanted)) {
        return wanted;
    }
    diag_warning(builder->diags, model->place, "%s has no %s shapes, so %s", robot->source->name,
                 wanted ? "collision" : "visual",
                 !has_shapes(robot, !wanted) ? "there is nothing to draw"
                 : wanted                    ? "its visual ones are drawn"
                                             : "its collision ones are drawn");
    return !wanted;
}

static bool list_shape(Builder *builder, const Robot *robot, ShownShape shape, ShownShapes *shown) {
    if (shape.given->kind == ROBOT_MESH) {
        shape.path = find_link_mesh(builder, robot, shape.given);
        const MeshName name = {shape.path, shape.given->place};
        if (shape.path == NULL || !BUILDER_PUSH(builder, &shown->meshes, name)) {
            return false;
        }
    }
    return BUILDER_PUSH(builder, &shown->shapes, shape);
}

/* The first mesh that is missing ends it, since the others would be missing for the same cause. */
static bool add_shown(Builder *builder, const Robot *robot, bool of_collision,
                      const bool *is_hidden) {
    const int32_t first_joint = builder->draft.actor.joints.first;
    ShownShapes shown = {0};
    bool is_done = true;
    for (size_t i = 0; i < robot->link_count; i++) {
        const Span shapes = robot->links[i].shapes;
        for (int32_t k = 0; is_done && !is_hidden[i] && k < shapes.count; k++) {
            const ShownShape shape = {&robot->shapes[shapes.first + k], first_joint + (int32_t)i,
                                      NULL};
            is_done = shape.given->is_collision != of_collision ||
                      list_shape(builder, robot, shape, &shown);
        }
    }
    is_done = is_done && meshes_load(builder, shown.meshes.items, shown.meshes.count);
    for (size_t i = 0; is_done && i < shown.shapes.count; i++) {
        is_done = add_shape(builder, shown.shapes.items[i]);
    }
    free(shown.shapes.items);
    free(shown.meshes.items);
    return is_done;
}

bool robot_shapes_add(Builder *builder, const Robot *robot, const ModelDraft *model) {
    bool *is_hidden = calloc(robot->link_count, sizeof *is_hidden);
    if (is_hidden == NULL) {
        return builder_out_of_memory(builder);
    }
    const bool is_done =
        model_mark_hidden(builder, model, is_hidden) &&
        add_shown(builder, robot, choose_collision(builder, robot, model), is_hidden);
    free(is_hidden);
    return is_done;
}

bool robot_shapes_scale(Builder *builder, double factor) {
    const Span shapes = builder->draft.actor.shapes;
    const Affine scaling = affine_scaling((Vec3){factor, factor, factor});
    Affine *frames = builder_alloc(builder, (size_t)shapes.count, sizeof *frames);
    for (int32_t i = 0; frames != NULL && i < shapes.count; i++) {
        Shape *shape = &builder->scene->shapes.items[shapes.first + i];
        frames[i] = affine_multiply(&scaling, shape->fitted);
        shape->fitted = &frames[i];
    }
    return frames != NULL;
}
