/* All that one frame shows, in world space. A worker can draw it with no other frame in hand. */
#ifndef KINRENDER_SIM_RIG_POSE_H
#define KINRENDER_SIM_RIG_POSE_H

#include "geom/camera.h"
#include "scene/scene.h"
#include "sim/rig/pose_look.h"

enum {
    TRAIL_LENGTH = 45
};

/* Where a joint has lately been, oldest first. */
typedef struct {
    int32_t joint;
    int32_t count;
    Vec3 points[TRAIL_LENGTH];
} Trail;

/* The arrays run beside the scene's of the same names. Entries of an absent actor mean nothing. */
typedef struct {
    double time_s;
    Camera camera;
    Vec3 light; /* a unit vector towards the sun */
    bool *exists;
    Affine *actors, *joints, *shapes;
    bool *contacts; /* for each joint: a solver holds it on the ground */
    Vec3 *points;
    ShapeLook *looks;  /* for each shape */
    double *opacities; /* for each actor, which fades as one body */
    CaptionLook *captions;
    SceneColors colors;
    double *morph_weights; /* of the characters' morph targets */
    ARRAY(Vec3) targets;   /* what solvers and chasers aim at; only for that overlay */
    ARRAY(Trail) trails;   /* only for that overlay */
} Pose;

/* NULL when memory runs out. */
Pose *pose_create(const Scene *scene);
void pose_destroy(Pose *pose);

static inline PlacedSolid pose_solid(const Scene *scene, const Pose *pose, size_t shape) {
    const Shape *described = &scene->shapes.items[shape];
    Deformation deformation = {0};
    if (described->mesh != NULL) {
        const Actor *actor = &scene->actors.items[described->actor];
        deformation = (Deformation){pose->joints + actor->joints.first, actor->node_joints,
                                    pose->morph_weights + described->first_morph};
    }
    return (PlacedSolid){.solid = described->solid,
                         .deformation = deformation,
                         .mesh = described->mesh,
                         .frame = pose->shapes[shape],
                         .points_world = pose->points + described->points.first,
                         .point_count = (size_t)described->points.count};
}

/* How much of the sun a shape stops, from 0 to 1. A colour that is nearly clear stops none. */
static inline double pose_shadow_strength(const Scene *scene, const Pose *pose, size_t shape) {
    const float least_alpha = 0.2F;
    const ShapeLook look = pose->looks[shape];
    return look.color.alpha >= least_alpha * look.opacity
               ? look.opacity * pose->opacities[scene->shapes.items[shape].actor]
               : 0;
}

void pose_copy_looks(const Scene *scene, const Pose *from, Pose *to);

/* Carries a whole actor through a change of world space. */
void pose_move_actor(const Scene *scene, Pose *pose, int32_t actor, const Affine *change);

#endif
