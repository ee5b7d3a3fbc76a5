/* What one frame shows of the shapes: primitives in view space with their outlines, gathered in
 * groups. A group is painted at one go, so the tones of its primitives run together. */
#ifndef KINRENDER_RENDER_OUTLINE_PRIMITIVES_H
#define KINRENDER_RENDER_OUTLINE_PRIMITIVES_H

#include "render/outline/primitive.h"
#include "render/outline/weld.h"
#include "render/outline/wire.h"
#include "sim/rig/pose.h"

typedef struct {
    int32_t first_primitive; /* the others follow by next_in_group */
    int32_t pass;            /* groups are painted pass by pass; see passes.h */
    int32_t turn;            /* its place in the order of painting */
} PaintGroup;

typedef struct {
    double depth;
    int32_t primitive;
} PrimitiveDepth;

/* A zeroed list is empty. */
typedef struct {
    const Scene *scene;
    const Pose *pose;
    const Camera *camera;
    Projector projector;
    Wire wire;
    Welds welds;
    ARRAY(Primitive) primitives;    /* in the order of the shapes */
    ARRAY(PrimitiveDepth) by_depth; /* the primitives, farthest first */
    ARRAY(PaintGroup) groups;       /* in the order of their farthest primitives */
    ARRAY(int32_t) group_of_root;
    ARRAY(Vec3) points_view;
    Polygon2 outlines;
    bool failed;
} PrimitiveList;

/* False when memory runs out. The list borrows the scene and the pose. */
bool primitives_set(PrimitiveList *primitive_list, const Scene *scene, const Pose *pose);
void primitives_free(PrimitiveList *primitive_list);

static inline Loop primitives_outline(const PrimitiveList *primitive_list,
                                      const Primitive *primitive) {
    return polygon2_part(&primitive_list->outlines, primitive->outline);
}

static inline int32_t primitives_turn(const PrimitiveList *primitive_list, int32_t primitive) {
    return primitive_list->groups.items[primitive_list->primitives.items[primitive].group].turn;
}

static inline int32_t primitives_pass(const PrimitiveList *primitive_list, int32_t primitive) {
    return primitive_list->groups.items[primitive_list->primitives.items[primitive].group].pass;
}

static inline const Weld *primitives_weld(const PrimitiveList *primitive_list,
                                          const Primitive *primitive) {
    return &primitive_list->welds.of_shape
                .items[primitive->shape - primitive_list->scene->shapes.items];
}

#endif
