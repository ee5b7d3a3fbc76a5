#include "render/raster/triangle_look.h"

#include "render/backdrop.h"
#include "render/shading/sun_lighting.h"
#include "render/shading/tone_color.h"
#include "render/shading/toon.h"

#include <string.h>

/* The fine line deepens between these levels as a mesh grows between these sizes. */
static const double LINE_LEVELS[] = {-0.4, -1.9};
static const double LINED_SIZES_PX[] = {6, 40};

/* As the sun goes behind an actor its tones part from the true light, so that its shadows on itself
 * would lie in the wrong places. They fade out between these cosines of the sun with the eye. */
static const double OWN_SHADOW_FACINGS[] = {-0.25, 0.2};

static const double UNNOTICED_STRETCH = 1e-4;

static void light_round_surfaces(InstanceLight *light, Vec3 to_eye) {
    const double facing = vec3_dot(light->sun, to_eye);
    const SeenSun seen = sun_as_seen(facing);
    const Vec3 aside = vec3_unit_or(vec3_across(light->sun, to_eye), vec3_perpendicular(to_eye));
    light->seen_sun = vec3_add_scaled(vec3_scale(to_eye, seen.facing), aside,
                                      sqrt(1 - seen.facing * seen.facing));
    light->own_cosine = mix(tone_threshold(1), DIMMEST_COSINE, seen.dimming);
    light->light_cosine = mix(tone_threshold(2), DIMMEST_COSINE, seen.dimming);
    light->own_shadow_share =
        (float)smoothstep(OWN_SHADOW_FACINGS[0], OWN_SHADOW_FACINGS[1], facing);
}

/* The haze is a mix with one colour, which shows in what it makes of black and of white. */
static Color haze_at(const Scene *scene, const Camera *camera, Vec3 point) {
    const Color black = backdrop_hazed(scene, camera, (Color){0, 0, 0, 1}, point);
    const Color white = backdrop_hazed(scene, camera, (Color){1, 1, 1, 1}, point);
    return (Color){black.red, black.green, black.blue, 1 - (white.red - black.red)};
}

static WideColor wide_channel(float channel, float scale, int place) {
    const float level = channel * scale + 0.5F;
    return (WideColor)(int32_t)(level > 0 ? level < scale ? level : scale + 0.5F : 0) << 16 * place;
}

static WideColor wide_color(Color color, float alpha) {
    const float scale = 255 * alpha;
    return wide_channel(1, scale, 3) | wide_channel(color.red, scale, 2) |
           wide_channel(color.green, scale, 1) | wide_channel(color.blue, scale, 0);
}

static bool is_stretched(const Affine *frame) {
    const double square = vec3_dot(frame->x, frame->x);
    const double uneven = fabs(vec3_dot(frame->y, frame->y) - square) +
                          fabs(vec3_dot(frame->z, frame->z) - square) +
                          fabs(vec3_dot(frame->x, frame->y)) + fabs(vec3_dot(frame->y, frame->z)) +
                          fabs(vec3_dot(frame->z, frame->x));
    return !(uneven < UNNOTICED_STRETCH * square);
}

InstanceLight instance_light(const Scene *scene, const Pose *pose, const MeshInstance *instance) {
    const Camera *camera = &pose->camera;
    const Affine *frame = &instance->frame;
    const double side = affine_determinant(frame) < 0 ? -1 : 1;
    const PlacedSolid box = instance_box(instance, frame);
    const Vec3 middle = box.frame.origin;
    const double depth = greater(camera_depth(camera, middle), CAMERA_NEAR_M);
    const double size_px = (instance->farthest - instance->nearest +
                            2 * (solid_extent(&box, camera->up) - vec3_dot(middle, camera->up))) *
                           0.5 * camera_px_per_m(camera, depth);
    InstanceLight light = {
        .normal_frame = {.x = vec3_scale(vec3_cross(frame->y, frame->z), side),
                         .y = vec3_scale(vec3_cross(frame->z, frame->x), side),
                         .z = vec3_scale(vec3_cross(frame->x, frame->y), side)},
        .is_stretched = is_stretched(frame),
        .sun = pose->light,
        .line_level = mix(LINE_LEVELS[0], LINE_LEVELS[1],
                          smoothstep(LINED_SIZES_PX[0], LINED_SIZES_PX[1], size_px)),
        .outline =
            wide_color(pose->colors.outline, pose->colors.outline.alpha * instance->color.alpha),
        .is_plain = scene->flat_shading || instance->shape->glows};
    const Vec3 back = vec3_scale(camera->ahead, -1);
    const bool is_all_round = camera->ortho_width > 0 || instance->nearest < CAMERA_NEAR_M;
    light_round_surfaces(&light,
                         is_all_round ? back : vec3_unit_or(vec3_sub(camera->eye, middle), back));
    if (instance->shape->wire) {
        const Color own =
            instance->shape->has_color ? instance->color : instance->mesh->materials[0].color;
        light.outline = wide_color(own, instance->color.alpha);
    }
    if (!light.is_stretched) {
        light.sun = vec3_unit_or(affine_transposed_vector(frame, light.sun), back);
        light.seen_sun = vec3_unit_or(affine_transposed_vector(frame, light.seen_sun), back);
    }
    if (!light.is_plain) {
        light.haze = haze_at(scene, camera, middle);
    }
    return light;
}

static WideColor tone_color_of(const TriangleLook *look, Color own, MeshTone tone) {
    const Color haze = look->light->haze;
    const float clear = 1 - haze.alpha;
    const double level = look->levels[tone] * (1 - look->surface.instance->shape->softness);
    const Color color = level == 0 ? own : toon_color(own, level);
    return wide_color((Color){color.red * clear + haze.red, color.green * clear + haze.green,
                              color.blue * clear + haze.blue, 1},
                      look->surface.instance->color.alpha);
}

WideColor triangle_look_mix(const TriangleLook *look, Vec2 point_px,
                            const unsigned weights[TONE_COUNT]) {
    const Color own = surface_color(&look->surface, point_px);
    WideColor sum = 0;
    for (MeshTone tone = 0; tone < TONE_COUNT; tone++) {
        sum += weights[tone] > 0 ? weights[tone] * tone_color_of(look, own, tone) : 0;
    }
    return sum;
}

static void set_colors(TriangleLook *look, InstanceLight *light, const Material *material,
                       bool is_flat) {
    const MeshInstance *instance = look->surface.instance;
    const Color own = instance->shape->has_color ? instance->color : material->color;
    const MeshTone face_tone = look->lit ? TONE_OWN : TONE_SHADE;
    if (light->material != material) {
        TriangleLook round = *look;
        round.levels[TONE_SHADE] = -1;
        round.levels[TONE_OWN] = 0;
        for (MeshTone tone = 0; tone < TONE_COUNT; tone++) {
            light->colors[tone] = tone_color_of(&round, own, tone);
        }
        light->material = material;
    }
    memcpy(look->colors, light->colors, sizeof look->colors);
    if (is_flat) {
        look->colors[face_tone] = tone_color_of(look, own, face_tone);
    }
}

static void light_flat_face(TriangleLook *look, Vec3 normal) {
    const double cosine = vec3_dot(normal, look->light->sun);
    look->lit = cosine > 0 ? ALL_SAMPLES : 0;
    look->levels[look->lit ? TONE_OWN : TONE_SHADE] = (float)toon_flat_level(cosine);
}

/* Most triangles lie within one tone. Between the corners the cosine is no less than their least,
 * and no more than their greatest over the shortest that a mix of the normals can be. */
static void light_round_face(TriangleLook *look, const Vec3 normals[3]) {
    const InstanceLight *light = look->light;
    double least = 1;
    double most = -1;
    double least_square = 1;
    for (int k = 0; k < 3; k++) {
        const double cosine = vec3_dot(normals[k], light->seen_sun);
        least = lesser(least, cosine);
        most = greater(most, cosine);
        least_square = lesser(least_square, vec3_dot(normals[k], normals[(k + 1) % 3]));
    }
    const double own = light->own_cosine;
    const double bright = light->light_cosine;
    const bool may_be_lit = most > 0 && most * most > own * own * least_square;
    const bool may_be_bright = most > 0 && most * most > bright * bright * least_square;
    look->lit = least > own ? ALL_SAMPLES : 0;
    look->bright = least > bright ? ALL_SAMPLES : 0;
    look->is_curved = (may_be_lit && !look->lit) || (may_be_bright && !look->bright);
}

/* The plane, from the tile's corner, of a value that is given at the triangle's corners. */
static Float3 plane_of(const TriangleSurface *surface, const RasterTile *tile, Vec3 values) {
    const Affine planes = {
        .x = surface->planes[0], .y = surface->planes[1], .z = surface->planes[2]};
    Vec3 plane = affine_vector(&planes, values);
    plane.z += plane.x * tile->outer.left + plane.y * tile->outer.top;
    return float3_narrow(plane);
}

static void set_planes(TriangleLook *look, const RasterTile *tile, const Vec3 normals[3]) {
    const Affine corners = {.x = normals[0], .y = normals[1], .z = normals[2]};
    const Vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int k = 0; k < 3; k++) {
        look->normal[k] =
            plane_of(&look->surface, tile, affine_transposed_vector(&corners, axes[k]));
    }
    look->cosine =
        plane_of(&look->surface, tile, affine_transposed_vector(&corners, look->light->seen_sun));
}

static inline Vec3 corner_normal(const TriangleLook *look, const ScreenTriangle *triangle,
                                 int corner) {
    const MeshInstance *instance = look->surface.instance;
    const Float3 local = instance->normals[instance_corners(instance, triangle->source)[corner]];
    if (!look->light->is_stretched) {
        return vec3_scale(float3_widen(local), triangle->is_back ? -1 : 1);
    }
    const Vec3 normal = affine_vector(&look->light->normal_frame, float3_widen(local));
    const double length = vec3_length(normal);
    return vec3_scale(normal, length > 0 ? (triangle->is_back ? -1 : 1) / length : 0);
}

void triangle_look_set(TriangleLook *look, const RasterTile *tile, const ScreenTriangle *triangle,
                       InstanceLight *light) {
    const MeshInstance *instance = &tile->screen->instances->list.items[triangle->instance];
    if (triangle->is_outline) {
        const WideColor color = light->outline;
        *look = (TriangleLook){.light = light, .colors = {color, color, color, color}};
        return;
    }
    const Material *material = instance_material(instance, triangle->source);
    const bool is_flat = (instance->topology.flags[triangle->source] & TRIANGLE_FLAT) != 0;
    const float levels[] = {[TONE_LINE] = light->is_plain ? 0 : (float)light->line_level,
                            [TONE_SHADE] = -1,
                            [TONE_OWN] = 0,
                            [TONE_LIGHT] = 1};
    memcpy(look->levels, levels, sizeof levels);
    look->light = light;
    look->surface.instance = instance;
    look->takes_shadows = light->takes_shadows;
    look->is_curved = false;
    look->is_mottled = !instance->shape->has_color &&
                       ((material->texture != NULL && instance->mesh->uvs != NULL) ||
                        instance->mesh->colors != NULL);
    look->palette = look->is_mottled || is_flat ? NULL : material;
    look->lit = ALL_SAMPLES;
    look->bright = 0;

    Vec3 normals[3];
    if (!light->is_plain && is_flat) {
        light_flat_face(look, corner_normal(look, triangle, 0));
    } else if (!light->is_plain) {
        for (int k = 0; k < 3; k++) {
            normals[k] = corner_normal(look, triangle, k);
        }
        light_round_face(look, normals);
    }
    if (look->is_curved || look->is_mottled) {
        look->surface = surface_of(&tile->screen->camera, instance, triangle->source);
    }
    if (look->is_curved) {
        set_planes(look, tile, normals);
    }
    if (!look->is_mottled) {
        set_colors(look, light, material, is_flat);
    }
}

static inline float plane_at(Float3 plane, float x, float y) {
    return plane.x * x + plane.y * y + plane.z;
}

unsigned triangle_look_tones(const TriangleLook *look, const RasterTile *tile, int x, int y) {
    const float own = (float)(look->light->own_cosine * look->light->own_cosine);
    const float bright = (float)(look->light->light_cosine * look->light->light_cosine);
    const float left = (float)(x - tile->outer.left);
    const float top = (float)(y - tile->outer.top);
    uint32_t masks = 0;
    for (int s = 0; s < SAMPLES; s++) {
        const float across = left + (float)tile->pattern->x[s] / SUBPIXELS;
        const float down = top + (float)tile->pattern->y[s] / SUBPIXELS;
        const float a = plane_at(look->normal[0], across, down);
        const float b = plane_at(look->normal[1], across, down);
        const float c = plane_at(look->normal[2], across, down);
        const float cosine = plane_at(look->cosine, across, down);
        const float signed_square = cosine * fabsf(cosine);
        const float square = a * a + b * b + c * c;
        masks |= (-(uint32_t)(signed_square > own * square) & SAMPLE_BITS[s]) |
                 (-(uint32_t)(signed_square > bright * square) & SAMPLE_BITS[s] << SAMPLES);
    }
    return masks;
}
