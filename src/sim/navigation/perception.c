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

static bool sort_tagged(Perception *perception, const Scene *scene) {
    Entrance *entrances = calloc(perception->tagged_count + 1, sizeof *entrances);
    if (entrances == NULL) {
        return false;
    }
    for (size_t i = 0; i < perception->tagged_count; i++) {
        entrances[i] =
            (Entrance){scene->actors.items[perception->tagged[i]].appear_s, perception->tagged[i]};
    }
    qsort(entrances, perception->tagged_count, sizeof *entrances, compare_entrances);
    for (size_t i = 0; i < perception->tagged_count; i++) {
        perception->tagged[i] = entrances[i].actor;
    }
    free(entrances);
    return true;
}

bool perception_init(Perception *perception, World *world) {
    const size_t count = world->scene->actors.count;
    Arena *arena = &world->arena;
    *perception = (Perception){0};
    perception->gone_s = arena_alloc(arena, count, sizeof *perception->gone_s);
    perception->quarry = arena_alloc(arena, count, 4 * sizeof *perception->quarry);
    if (perception->gone_s == NULL || perception->quarry == NULL) {
        return false;
    }
    perception->hunters = perception->quarry + count;
    perception->tagged = perception->hunters + count;
    perception->spaced = perception->tagged + count;
    double widest_threat = 0;
    double widest_spacing = 0;
    for (int32_t i = 0; i < (int32_t)count; i++) {
        const Steering *steering = &world->scene->actors.items[i].steering;
        perception->quarry[i] = NONE;
        perception->gone_s[i] = INFINITY;
        if (steering->hunts != NONE) {
            perception->hunters[perception->hunter_count++] = i;
        }
        if (steering->tag != NONE) {
            perception->tagged[perception->tagged_count++] = i;
        }
        if (steering->apart_radius > 0) {
            perception->spaced[perception->spaced_count++] = i;
        }
        const double scale = world->rigs[i].scale;
        widest_threat =
            greater(widest_threat, scale * greater(steering->scare_radius, steering->flee_radius));
        widest_spacing = greater(widest_spacing, scale * steering->apart_radius);
    }
    perception->has_threats =
        widest_threat > 0 && perception->hunter_count > 0 && perception->tagged_count > 0;
    return sort_tagged(perception, world->scene) &&
           (!perception->has_threats ||
            neighbour_grid_init(&perception->threats, arena, count, widest_threat)) &&
           (perception->spaced_count == 0 ||
            neighbour_grid_init(&perception->neighbours, arena, count, widest_spacing));
}

bool perception_is_present(const Perception *perception, const Scene *scene, int32_t actor,
                           double time_s) {
    return time_s + SAME_TIME_S >= scene->actors.items[actor].appear_s &&
           time_s + SAME_TIME_S < perception->gone_s[actor];
}

/* Of several that appear together the last one noticed stands, so the search runs backwards. Each
 * pair of hunter and quarry has a draw of its own, which no other actor can change. */
static void notice(Perception *perception, const Scene *scene, int32_t hunter, size_t first_new) {
    const Actor *actor = &scene->actors.items[hunter];
    for (size_t i = perception->appeared; i > first_new && actor->steering.notice > 0; i--) {
        const int32_t candidate = perception->tagged[i - 1];
        const Actor *other = &scene->actors.items[candidate];
        if (candidate != hunter && other->steering.tag == actor->steering.hunts &&
            random_at(random_substream(actor->stream, other->stream), 0) < actor->steering.notice) {
            perception->quarry[hunter] = candidate;
            return;
        }
    }
}

static void pursue(Perception *perception, const World *world, const RootState *root_states,
                   int32_t hunter, double time_s) {
    const int32_t quarry = perception->quarry[hunter];
    if (quarry == NONE) {
        return;
    }
    const double touching = world->rigs[hunter].radius + world->rigs[quarry].radius;
    if (perception->gone_s[quarry] <= time_s) {
        perception->quarry[hunter] = NONE;
    } else if (world->scene->actors.items[hunter].steering.catches &&
               vec2_distance(root_states[hunter].position, root_states[quarry].position) <=
                   greater(touching, 0.05)) {
        perception->gone_s[quarry] = time_s + world->timestep_s;
    }
}

static void fill_grid(const Perception *perception, NeighbourGrid *grid, const Scene *scene,
                      const int32_t *actors, size_t count, const RootState *root_states,
                      double time_s) {
    neighbour_grid_clear(grid);
    for (size_t i = 0; i < count; i++) {
        if (perception_is_present(perception, scene, actors[i], time_s)) {
            neighbour_grid_add(grid, actors[i], root_states[actors[i]].position);
        }
    }
}

void perception_look(Perception *perception, const World *world, const RootState *root_states,
                     double time_s) {
    const Scene *scene = world->scene;
    const size_t first_new = perception->appeared;
    while (perception->appeared < perception->tagged_count &&
           perception_is_present(perception, scene, perception->tagged[perception->appeared],
                                 time_s)) {
        perception->appeared++;
    }
    for (size_t i = 0; i < perception->hunter_count; i++) {
        if (perception_is_present(perception, scene, perception->hunters[i], time_s)) {
            notice(perception, scene, perception->hunters[i], first_new);
            pursue(perception, world, root_states, perception->hunters[i], time_s);
        }
    }
    if (perception->has_threats) {
        fill_grid(perception, &perception->threats, scene, perception->hunters,
                  perception->hunter_count, root_states, time_s);
    }
    if (perception->spaced_count > 0) {
        fill_grid(perception, &perception->neighbours, scene, perception->spaced,
                  perception->spaced_count, root_states, time_s);
    }
}

/* From 1 on top of the other to 0 at the radius. Two on one spot part along a line of their own. */
static Vec2 repulsion(const World *world, const RootState *root_states, int32_t actor,
                      int32_t other, double radius) {
    const Vec2 away = vec2_sub(root_states[actor].position, root_states[other].position);
    if (other == actor || vec2_dot(away, away) >= radius * radius) {
        return (Vec2){0, 0};
    }
    const double distance = vec2_length(away);
    if (distance == 0) {
        return heading_direction(2 * PI * random_at(world->scene->actors.items[actor].stream, -1));
    }
    return vec2_scale(away, (1 - distance / radius) / distance);
}

Vec2 perception_alarm(const Perception *perception, const World *world,
                      const RootState *root_states, int32_t actor) {
    const Steering *own = &world->scene->actors.items[actor].steering;
    Vec2 alarm = {0, 0};
    if (!perception->has_threats || own->tag == NONE) {
        return alarm;
    }
    int32_t found[GRID_MOST_FOUND];
    const size_t count =
        neighbour_grid_near(&perception->threats, root_states[actor].position, found);
    for (size_t i = 0; i < count; i++) {
        const Steering *hunter = &world->scene->actors.items[found[i]].steering;
        if (hunter->hunts == own->tag) {
            const double radius = greater(own->flee_radius * world->rigs[actor].scale,
                                          hunter->scare_radius * world->rigs[found[i]].scale);
            alarm = vec2_add(alarm, repulsion(world, root_states, actor, found[i], radius));
        }
    }
    return alarm;
}

Vec2 perception_crowding(const Perception *perception, const World *world,
                         const RootState *root_states, int32_t actor) {
    const double radius =
        world->scene->actors.items[actor].steering.apart_radius * world->rigs[actor].scale;
    Vec2 crowding = {0, 0};
    if (radius <= 0) {
        return crowding;
    }
    int32_t found[GRID_MOST_FOUND];
    const size_t count =
        neighbour_grid_near(&perception->neighbours, root_states[actor].position, found);
    for (size_t i = 0; i < count; i++) {
        crowding = vec2_add(crowding, repulsion(world, root_states, actor, found[i], radius));
    }
    return crowding;
}
