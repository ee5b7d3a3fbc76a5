#include "sim/model/loose_feet.h"

static const double COINCIDENT_SHARE = 0.02; /* of the leg's length */

void loose_foot_find(const Scene *scene, const Pose *rest, Limb *limb) {
    const Joint *joints = scene->joints.items;
    const Affine *end = &rest->joints[limb->end];
    Affine to_end;
    if (scene->actors.items[joints[limb->end].actor].character == NULL ||
        joints[limb->end].descendant_count > 0 || !affine_invert(end, &to_end)) {
        return;
    }
    int32_t root = limb->hip;
    while (joints[root].parent != NONE) {
        root = joints[root].parent;
    }
    for (int32_t i = root; limb->loose_foot == NONE && i < fk_after(scene, root); i++) {
        const bool is_apart = fk_after(scene, i) <= limb->hip || i >= fk_after(scene, limb->hip);
        if (is_apart &&
            vec3_distance(rest->joints[i].origin, end->origin) < COINCIDENT_SHARE * limb->length) {
            limb->loose_foot = i;
            limb->loose_foot_in_end = affine_multiply(&to_end, &rest->joints[i]);
        }
    }
}

void loose_feet_carry(const Scene *scene, const Limb *limbs, int32_t count, Pose *pose) {
    for (const Limb *limb = limbs; limb < limbs + count; limb++) {
        Affine unposed;
        if (limb->loose_foot != NONE && affine_invert(&pose->joints[limb->loose_foot], &unposed)) {
            const Affine wanted =
                affine_multiply(&pose->joints[limb->end], &limb->loose_foot_in_end);
            const Affine rotation = affine_multiply(&wanted, &unposed);
            fk_swing(scene, pose->joints, limb->loose_foot, NONE, &rotation, wanted.origin);
        }
    }
}
