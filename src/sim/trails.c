#include "sim/trails.h"

#include <string.h>

static const double SAMPLE_S = 1.0 / 30;

/* More would hide the picture. */
enum {
    MOST_TRAILS = 256
};

bool trails_init(Trails *trails, World *world) {
    const Scene *scene = world->scene;
    *trails = (Trails){.interval = (int64_t)clamp(round(SAMPLE_S / world->timestep_s), 1, 1e9)};
    if (!scene->overlays.trails) {
        return true;
    }
    trails->trails = arena_alloc(&world->arena, MOST_TRAILS, sizeof *trails->trails);
    if (trails->trails == NULL) {
        return false;
    }
    for (size_t i = 0; i < scene->joints.count && trails->count < MOST_TRAILS; i++) {
        if (scene->joints.items[i].descendant_count == 0) {
            trails->trails[trails->count++].joint = (int32_t)i;
        }
    }
    return true;
}

static void extend(Trail *trail, Vec3 point) {
    if (trail->count == TRAIL_LENGTH) {
        memmove(trail->points, trail->points + 1, (size_t)--trail->count * sizeof *trail->points);
    }
    trail->points[trail->count++] = point;
}

void trails_sample(Trails *trails, const Scene *scene, const Pose *pose) {
    for (size_t i = 0; i < trails->count; i++) {
        Trail *trail = &trails->trails[i];
        if (pose->exists[scene->joints.items[trail->joint].actor]) {
            extend(trail, pose->joints[trail->joint].origin);
        }
    }
}

bool trails_show(const Trails *trails, const Scene *scene, Pose *pose) {
    pose->trails.count = 0;
    if (!ARRAY_RESERVE(&pose->trails, trails->count)) {
        return false;
    }
    for (size_t i = 0; i < trails->count; i++) {
        const Trail *trail = &trails->trails[i];
        if (pose->exists[scene->joints.items[trail->joint].actor]) {
            Trail *shown = &pose->trails.items[pose->trails.count++];
            *shown = *trail;
            extend(shown, pose->joints[trail->joint].origin);
        }
    }
    return true;
}
