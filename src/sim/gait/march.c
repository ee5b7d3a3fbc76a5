/* The `march` gait: the legs are posed by their own transforms. They push the body along, and it
 * is set as high as keeps a sole just touching the ground. */
#include "sim/gait/footing.h"
#include "sim/gait/gait_table.h"

static const double TOUCHING_M = 1e-6;

typedef struct {
    int32_t actor;
    bool has_started;
    Vec3 soles[]; /* each leg's heel and toe at the last call, in the actor's frame */
} March;

static int32_t sole_joint(const Rig *rig, int32_t point) {
    const Limb *limb = &rig->limbs[point / 2];
    return point % 2 == 0 ? limb->heel : limb->toe;
}

/* Never backwards. */
static double march_push(void *pacing, World *world, double time_s) {
    March *march = pacing;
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

static void *march_create(World *world, int32_t actor, RootState *start) {
    (void)start;
    const size_t points = 2 * (size_t)world->rigs[actor].limb_count;
    March *march = arena_alloc(&world->arena, 1, sizeof *march + points * sizeof *march->soles);
    if (march != NULL) {
        march->actor = actor;
        march_push(march, world, world->scene->actors.items[actor].appear_s);
    }
    return march;
}

static double gap_under(const Footing *footing, double deck, Vec3 point) {
    return point.y - deck - footing_height(footing, map_point(point));
}

static void march_settle(const World *world, int32_t actor, Pose *pose) {
    const Scene *scene = world->scene;
    const Rig *rig = &world->rigs[actor];
    const Footing anywhere = footing_of(world, actor);
    const Footing footing = footing_from(&anywhere, pose->actors[actor].origin);
    const double stay_height = scene->actors.items[actor].stay_height * rig->scale;
    const double deck = rig->is_carried ? pose->actors[actor].origin.y + stay_height : 0;
    double gap = INFINITY;
    for (int32_t point = 0; point < 2 * rig->limb_count; point++) {
        gap = lesser(gap, gap_under(&footing, deck, pose->joints[sole_joint(rig, point)].origin));
    }
    for (int32_t joint = rig->body; joint < fk_after(scene, rig->body); joint++) {
        pose->joints[joint].origin.y -= gap;
    }
    for (int32_t point = 0; point < 2 * rig->limb_count; point++) {
        const int32_t joint = sole_joint(rig, point);
        pose->contacts[joint] = gap_under(&footing, deck, pose->joints[joint].origin) < TOUCHING_M;
    }
}

static double march_settled_height(World *world, int32_t actor, const RootState *body,
                                   double time_s) {
    const Rig *rig = &world->rigs[actor];
    const Footing anywhere = footing_of(world, actor);
    const Footing footing = footing_at(&anywhere, body);
    const Affine frame = heading_frame(map_lifted(body->position, 0), body->heading, rig->scale);
    double gap = INFINITY;
    for (int32_t point = 0; point < 2 * rig->limb_count; point++) {
        const Vec3 sole = fk_joint(world->fk, sole_joint(rig, point), time_s).origin;
        gap = lesser(gap, gap_under(&footing, 0, affine_point(&frame, sole)));
    }
    return -gap;
}

const GaitOps MARCH_GAIT = {
    .settled_height = march_settled_height,
    .start_pacing = march_create,
    .push = march_push,
    .settle = march_settle,
};
