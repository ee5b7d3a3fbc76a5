#include "sim/gait/march.h"

static const double TOUCHING_M = 1e-6;

struct March {
    int32_t actor;
    bool has_started;
    Vec3 soles[]; /* each leg's heel and toe at the last call, in the actor's frame */
};

static int32_t sole_joint(const Rig *rig, int32_t point) {
    const Limb *limb = &rig->limbs[point / 2];
    return point % 2 == 0 ? limb->heel : limb->toe;
}

March *march_create(World *world, int32_t actor) {
    const size_t points = 2 * (size_t)world->rigs[actor].limb_count;
    March *march = arena_alloc(&world->arena, 1, sizeof *march + points * sizeof *march->soles);
    if (march != NULL) {
        march->actor = actor;
    }
    return march;
}

double march_push(March *march, World *world, double time_s) {
    const Rig *rig = &world->rigs[march->actor];
    const Leg *legs =
        world->scene->legs.items + world->scene->actors.items[march->actor].legs.first;
    double lowest = INFINITY;
    double pushed = 0;
    for (int32_t point = 0; point < 2 * rig->limb_count; point++) {
        const Leg *leg = &legs[point / 2];
        const Vec3 sole = fk_joint(world->fk, sole_joint(rig, point), time_s).origin;
        if (sole.y < lowest && (!leg->has_push || value_get(world->values, leg->push) != 0)) {
            lowest = sole.y;
            pushed = march->soles[point].x - sole.x;
        }
        march->soles[point] = sole;
    }
    pushed = march->has_started ? greater(pushed, 0) : 0;
    march->has_started = true;
    return pushed * rig->scale;
}

static double gap_under(const Ground *ground, double deck, Vec3 point) {
    return point.y - deck - ground_height(ground, point.x, point.z);
}

void march_settle(const Scene *scene, const Rig *rig, const Ground *ground, double deck,
                  Pose *pose) {
    double gap = INFINITY;
    for (int32_t point = 0; point < 2 * rig->limb_count; point++) {
        gap = lesser(gap, gap_under(ground, deck, pose->joints[sole_joint(rig, point)].origin));
    }
    for (int32_t joint = rig->body; joint < fk_after(scene, rig->body); joint++) {
        pose->joints[joint].origin.y -= gap;
    }
    for (int32_t point = 0; point < 2 * rig->limb_count; point++) {
        const int32_t joint = sole_joint(rig, point);
        pose->contacts[joint] = gap_under(ground, deck, pose->joints[joint].origin) < TOUCHING_M;
    }
}
