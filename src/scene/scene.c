#include "scene/scene.h"

#include "lang/pool.h"

#include <stdlib.h>
#include <string.h>

int32_t scene_find_actor(const Scene *scene, const char *name) {
    for (size_t i = 0; i < scene->actors.count; i++) {
        if (strcmp(scene->actors.items[i].name, name) == 0) {
            return (int32_t)i;
        }
    }
    return NONE;
}

void scene_destroy(Scene *scene) {
    if (scene == NULL) {
        return;
    }
    void *const arrays[] = {scene->actors.items,     scene->joints.items, scene->shapes.items,
                            scene->transforms.items, scene->points.items, scene->waypoints.items,
                            scene->legs.items,       scene->clocks.items, scene->markers.items,
                            scene->solvers.items,    scene->curves.items, scene->captions.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        free(arrays[i]);
    }
    free(scene->animations.items);
    free(scene->plays.items);
    free(scene->flight_points.items);
    free(scene->cues.items);
    free(scene->gazes.items);
    free(scene->holds.items);
    free(scene->spines.items);
    free(scene->later_shots.items);
    pool_destroy(scene->expressions);
    arena_free(&scene->arena);
    free(scene);
}
