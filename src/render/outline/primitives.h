/* What one frame shows of the shapes: parts in view space with their outlines, gathered in forms.
 * A form is painted at one go, so the tones of its parts run together. */
#ifndef KINRENDER_RENDER_OUTLINE_PRIMITIVES_H
#define KINRENDER_RENDER_OUTLINE_PRIMITIVES_H

#include "render/outline/primitive.h"
#include "render/outline/weld.h"
#include "sim/rig/pose.h"

typedef struct {
    int32_t first_part; /* the others follow by next_in_form */
    int32_t turn;       /* its place in the order of painting */
} Form;

typedef struct {
    double depth;
    int32_t part;
} PartDepth;

/* A zeroed cast is empty. */
typedef struct {
    const Scene *scene;
    const Camera *camera;
    Tracer tracer;
    Welds welds;
    ARRAY(Part) parts;         /* in the order of the shapes */
    ARRAY(PartDepth) by_depth; /* the parts, farthest first */
    ARRAY(Form) forms;         /* in the order of their farthest parts */
    ARRAY(int32_t) form_of_root;
    ARRAY(Vec3) points_view;
    Path outlines;
    bool failed;
} Cast;

/* False when memory runs out. The cast borrows the scene and the pose. */
bool cast_set(Cast *cast, const Scene *scene, const Pose *pose);
void cast_free(Cast *cast);

/* Adds one stretch of a shape that is a line or a wire. */
void cast_add_stroke(Cast *cast, const Shape *shape, Vec3 from_view, Vec3 to_view);

static inline Loop cast_outline(const Cast *cast, const Part *part) {
    return path_part(&cast->outlines, part->outline);
}

static inline int32_t cast_turn(const Cast *cast, int32_t part) {
    return cast->forms.items[cast->parts.items[part].form].turn;
}

static inline const Weld *cast_weld(const Cast *cast, const Part *part) {
    return &cast->welds.of_shape.items[part->shape - cast->scene->shapes.items];
}

#endif
