#include "sim/navigation/perception.h"

#include "base/random.h"

#include <stdlib.h>

typedef struct {
    double appear_s;
    int32_t actor;
} Entrance;

static int compare_entrances(const void *first, const void *second) {
    const Entrance *a = first;
    const Entrance *b = second;
    if (a->appear_s != b->appear_s) {
        return a->appear_s < b->appear_s ? -1 : 1;
    }
    return a->actor - b->actor;
}

static bool sort_tagged(Herd *herd, const Scene *scene) {
    Entrance *entrances = calloc(herd->tagged_count + 1, sizeof *entrances);
    if (entrances == NULL) {
        return false;
    }
    for (size_t i = 0; i < herd->tagged_count; i++) {
        entrances[i] = (Entrance){scene->actors.items[herd->tagged[i]].appear_s, herd->tagged[i]};
    }
    qsort(entrances, herd->tagged_count, sizeof *entrances, compare_entrances);
    for (size_t i = 0; i < herd->tagged_count; i++) {
        herd->tagged[i] = entrances[i].actor;
    }
    free(entrances);
    return true;
}

bool herd_init(Herd *herd, World *world) {
    const size_t count = world->scene->actors.count;
    Arena *arena = &world->arena;
    *herd = (Herd){0};
    herd->gone_s = arena_alloc(arena, count, sizeof *herd->gone_s);
    herd->quarry = arena_alloc(arena, count, 4 * sizeof *herd->quarry);
    if (herd->gone_s == NULL || herd->quarry == NULL) {
        return false;
    }
    herd->hunters = herd->quarry + count;
    herd->tagged = herd->hunters + count;
    herd->shy = herd->tagged + count;
    double widest_threat = 0;
    double widest_berth = 0;
    for (int32_t i = 0; i < (int32_t)count; i++) {
        const Steering *steering = &world->scene->actors.items[i].steering;
        herd->quarry[i] = NONE;
        herd->gone_s[i] = INFINITY;
        if (steering->hunts != NONE) {
            herd->hunters[herd->hunter_count++] = i;
        }
        if (steering->tag != NONE) {
            herd->tagged[herd->tagged_count++] = i;
        }
        if (steering->apart_radius > 0) {
            herd->shy[herd->shy_count++] = i;
        }
        const double scale = world->rigs[i].scale;
        widest_threat =
            greater(widest_threat, scale * greater(steering->scare_radius, steering->flee_radius));
        widest_berth = greater(widest_berth, scale * steering->apart_radius);
    }
    herd->has_threats = widest_threat > 0 && herd->hunter_count > 0 && herd->tagged_count > 0;
    return sort_tagged(herd, world->scene) &&
           (!herd->has_threats || grid_init(&herd->threats, arena, count, widest_threat)) &&
           (herd->shy_count == 0 || grid_init(&herd->neighbours, arena, count, widest_berth));
}

bool herd_is_present(const Herd *herd, const Scene *scene, int32_t actor, double time_s) {
    return time_s + SAME_TIME_S >= scene->actors.items[actor].appear_s &&
           time_s + SAME_TIME_S < herd->gone_s[actor];
}

/* Of several that appear together the last one noticed stands, so the search runs backwards. Each
 * pair of hunter and quarry has a draw of its own, which no other actor can change. */
static void notice(Herd *herd, const Scene *scene, int32_t hunter, size_t first_new) {
    const Actor *actor = &scene->actors.items[hunter];
    for (size_t i = herd->appeared; i > first_new && actor->steering.notice > 0; i--) {
        const int32_t candidate = herd->tagged[i - 1];
        const Actor *other = &scene->actors.items[candidate];
        if (candidate != hunter && other->steering.tag == actor->steering.hunts &&
            random_at(random_substream(actor->stream, other->stream), 0) < actor->steering.notice) {
            herd->quarry[hunter] = candidate;
            return;
        }
    }
}

static void pursue(Herd *herd, const World *world, const Bearing *bearings, int32_t hunter,
                   double time_s) {
    const int32_t quarry = herd->quarry[hunter];
    if (quarry == NONE) {
        return;
    }
    const double touching = world->rigs[hunter].radius + world->rigs[quarry].radius;
    if (herd->gone_s[quarry] <= time_s) {
        herd->quarry[hunter] = NONE;
    } else if (world->scene->actors.items[hunter].steering.catches &&
               vec2_distance(bearings[hunter].position, bearings[quarry].position) <=
                   greater(touching, 0.05)) {
        herd->gone_s[quarry] = time_s + world->timestep_s;
    }
}

static void fill_grid(const Herd *herd, Grid *grid, const Scene *scene, const int32_t *actors,
                      size_t count, const Bearing *bearings, double time_s) {
    grid_clear(grid);
    for (size_t i = 0; i < count; i++) {
        if (herd_is_present(herd, scene, actors[i], time_s)) {
            grid_add(grid, actors[i], bearings[actors[i]].position);
        }
    }
}

void herd_look(Herd *herd, const World *world, const Bearing *bearings, double time_s) {
    const Scene *scene = world->scene;
    const size_t first_new = herd->appeared;
    while (herd->appeared < herd->tagged_count &&
           herd_is_present(herd, scene, herd->tagged[herd->appeared], time_s)) {
        herd->appeared++;
    }
    for (size_t i = 0; i < herd->hunter_count; i++) {
        if (herd_is_present(herd, scene, herd->hunters[i], time_s)) {
            notice(herd, scene, herd->hunters[i], first_new);
            pursue(herd, world, bearings, herd->hunters[i], time_s);
        }
    }
    if (herd->has_threats) {
        fill_grid(herd, &herd->threats, scene, herd->hunters, herd->hunter_count, bearings, time_s);
    }
    if (herd->shy_count > 0) {
        fill_grid(herd, &herd->neighbours, scene, herd->shy, herd->shy_count, bearings, time_s);
    }
}

/* From 1 on top of the other to 0 at the radius. Two on one spot part along a line of their own. */
static Vec2 repulsion(const World *world, const Bearing *bearings, int32_t actor, int32_t other,
                      double radius) {
    const Vec2 away = vec2_sub(bearings[actor].position, bearings[other].position);
    if (other == actor || vec2_dot(away, away) >= radius * radius) {
        return (Vec2){0, 0};
    }
    const double distance = vec2_length(away);
    if (distance == 0) {
        return heading_direction(2 * PI * random_at(world->scene->actors.items[actor].stream, -1));
    }
    return vec2_scale(away, (1 - distance / radius) / distance);
}

Vec2 herd_alarm(const Herd *herd, const World *world, const Bearing *bearings, int32_t actor) {
    const Steering *own = &world->scene->actors.items[actor].steering;
    Vec2 alarm = {0, 0};
    if (!herd->has_threats || own->tag == NONE) {
        return alarm;
    }
    int32_t found[GRID_MOST_FOUND];
    const size_t count = grid_near(&herd->threats, bearings[actor].position, found);
    for (size_t i = 0; i < count; i++) {
        const Steering *hunter = &world->scene->actors.items[found[i]].steering;
        if (hunter->hunts == own->tag) {
            const double radius = greater(own->flee_radius * world->rigs[actor].scale,
                                          hunter->scare_radius * world->rigs[found[i]].scale);
            alarm = vec2_add(alarm, repulsion(world, bearings, actor, found[i], radius));
        }
    }
    return alarm;
}

Vec2 herd_crowding(const Herd *herd, const World *world, const Bearing *bearings, int32_t actor) {
    const double radius =
        world->scene->actors.items[actor].steering.apart_radius * world->rigs[actor].scale;
    Vec2 crowding = {0, 0};
    if (radius <= 0) {
        return crowding;
    }
    int32_t found[GRID_MOST_FOUND];
    const size_t count = grid_near(&herd->neighbours, bearings[actor].position, found);
    for (size_t i = 0; i < count; i++) {
        crowding = vec2_add(crowding, repulsion(world, bearings, actor, found[i], radius));
    }
    return crowding;
}
