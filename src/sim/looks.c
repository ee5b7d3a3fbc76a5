#include "sim/looks.h"

#include "sim/rig/constraints.h"

void looks_pose_actor(World *world, int32_t actor, Pose *pose) {
    const Scene *scene = world->scene;
    const Span shapes = scene->actors.items[actor].shapes;
    pose->opacities[actor] = opacity_get(world->values, scene->actors.items[actor].look.opacity);
    for (int32_t i = shapes.first; i < shapes.first + shapes.count; i++) {
        const Shape *shape = &scene->shapes.items[i];
        ShapeLook *look = &pose->looks[i];
        look->color = color_get(world->values, shape->color, shape->color_channels);
        look->opacity = (float)opacity_get(world->values, shape->opacity);
        look->color.alpha *= look->opacity;
    }
}

static CaptionLook caption_look(World *world, const Caption *caption, const Pose *pose) {
    CaptionLook look = {.opacity = timing_weight(&caption->timing, world->values, pose->time_s)};
    if (look.opacity == 0 ||
        (caption->follow.kind != TARGET_NONE &&
         !constraints_locate(world, pose, NONE, &caption->follow, &look.point))) {
        return (CaptionLook){0};
    }
    look.opacity *= opacity_get(world->values, caption->opacity);
    look.color = color_get(world->values, caption->color, caption->color_channels);
    return look;
}

void looks_pose_scene(World *world, Pose *pose) {
    const Scene *scene = world->scene;
    const SceneLook *look = &scene->look;
    for (size_t i = 0; i < scene->captions.count; i++) {
        pose->captions[i] = caption_look(world, &scene->captions.items[i], pose);
    }
    pose->colors.top = color_get(world->values, scene->background.top, look->top_channels);
    pose->colors.bottom = color_get(world->values, scene->background.bottom, look->bottom_channels);
    pose->colors.ground = color_get(world->values, scene->ground_color, look->ground_channels);
    pose->colors.outline = color_get(world->values, look->outline_color, look->outline_channels);
}
