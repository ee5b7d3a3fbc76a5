#include "scene/solo.h"

#include <string.h>

/* Of two with one name, the later hides the earlier. */
int32_t scene_find_animation(const Scene *scene, int32_t actor, const char *name) {
    const Span animations = scene->actors.items[actor].animations;
    for (int32_t i = animations.first + animations.count - 1; i >= animations.first; i--) {
        if (strcmp(scene->animations.items[i].name, name) == 0) {
            return i;
        }
    }
    return NONE;
}

bool scene_play_alone(Scene *scene, int32_t actor, int32_t animation) {
    Actor *player = &scene->actors.items[actor];
    const Play play = {
        .animation = animation, .place = player->place, .timing = timing_always(0), .rate = 1};
    if (!ARRAY_PUSH(&scene->plays, play)) {
        return false;
    }
    player->plays = (Span){(int32_t)scene->plays.count - 1, 1};
    return true;
}
