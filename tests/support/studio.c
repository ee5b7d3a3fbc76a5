#include "support/studio.h"

#include "render/shading/tone_color.h"
#include "support/pixels.h"
#include "support/sampling.h"

#include <stdlib.h>

static const Color WHITE = {1, 1, 1, 1};
static const double WRONG_LEVELS = 20;

enum {
    SEES_BACKGROUND = -1,
    SEES_GROUND = -2
};

Studio *studio_create(int width, int height) {
    Studio *studio = calloc(1, sizeof *studio);
    if (studio == NULL) {
        abort();
    }
    studio->scene = (Scene){.width = width,
                            .height = height,
                            .background = {.top = WHITE, .bottom = WHITE},
                            .flat_shading = true,
                            .has_ground_color = true,
                            .ground_color = {0, 0, 0, 1}};
    const Actor actor = {.name = "scene"};
    assert_true(ARRAY_PUSH(&studio->scene.actors, actor));
    studio->exists = true;
    studio->opacity = 1;
    studio->pose = (Pose){.camera = {.focal = 1, .width = width, .height = height},
                          .light = {-0.48, 0.64, 0.6},
                          .exists = &studio->exists,
                          .opacities = &studio->opacity};
    camera_aim(&studio->pose.camera, (Vec3){0, 0, 5}, (Vec3){0, 0, 0});
    return studio;
}

void studio_destroy(Studio *studio) {
    free(studio->scene.actors.items);
    free(studio->scene.shapes.items);
    free(studio->frames.items);
    free(studio->looks.items);
    free(studio->points.items);
    free(studio->image.pixels);
    drawlist_free(&studio->list);
    free(studio);
}

Shape *studio_add(Studio *studio, Solid solid, Affine frame, Color color) {
    const Shape shape = {.solid = solid, .joint = NONE, .color = color, .width_px = 2};
    if (!ARRAY_PUSH(&studio->scene.shapes, shape) || !ARRAY_PUSH(&studio->frames, frame)) {
        abort();
    }
    studio->scene.actors.items[0].shapes.count++;
    studio->pose.shapes = studio->frames.items;
    return &studio->scene.shapes.items[studio->scene.shapes.count - 1];
}

Shape *studio_add_points(Studio *studio, SolidKind kind, const Vec3 *points, size_t count,
                         Color color) {
    Shape *shape = studio_add(studio, (Solid){.kind = kind}, affine_identity(), color);
    shape->points = (Span){(int32_t)studio->points.count, (int32_t)count};
    for (size_t i = 0; i < count; i++) {
        assert_true(ARRAY_PUSH(&studio->points, points[i]));
    }
    studio->scene.points.count = studio->points.count;
    studio->pose.points = studio->points.items;
    return shape;
}

Affine frame_towards(Vec3 from, Vec3 to) {
    const Vec3 x = vec3_unit_or(vec3_sub(to, from), (Vec3){1, 0, 0});
    const Vec3 y = vec3_perpendicular(x);
    return (Affine){x, y, vec3_cross(x, y), from};
}

Color distinct_color(size_t index) {
    const size_t code = (index + 1) * 37 % 125;
    const size_t digits[] = {code % 5, code / 5 % 5, code / 25};
    return (Color){0.05F + 0.2F * (float)digits[0], 0.05F + 0.2F * (float)digits[1],
                   0.05F + 0.2F * (float)digits[2], 1};
}

void studio_draw(Studio *studio) {
    studio->looks.count = 0;
    for (size_t i = 0; i < studio->scene.shapes.count; i++) {
        const ShapeLook look = {studio->scene.shapes.items[i].color, 1};
        assert_true(ARRAY_PUSH(&studio->looks, look));
    }
    studio->pose.looks = studio->looks.items;
    Viewer *viewer = viewer_create(&studio->scene);
    assert_non_null(viewer);
    assert_true(viewer_build(viewer, &studio->pose, &studio->list));
    viewer_destroy(viewer);
    for (size_t i = 0; i < studio->list.points.count; i++) {
        const Vec2 point = studio->list.points.items[i];
        assert_within(point.x, 0.5 * studio->scene.width,
                      0.5 * studio->scene.width + DRAW_REACH_PX);
        assert_within(point.y, 0.5 * studio->scene.height,
                      0.5 * studio->scene.height + DRAW_REACH_PX);
    }
    free(studio->image.pixels);
    studio->image = (RgbaImage){0};
    Diagnostics diags = {0};
    if (!picture_pixels(&studio->list, &studio->image, &diags) || studio->image.pixels == NULL) {
        abort();
    }
}

Color studio_pixel(const Studio *studio, int x, int y) {
    const uint8_t *pixel = studio->image.pixels + 4 * ((ptrdiff_t)y * studio->scene.width + x);
    return (Color){(float)pixel[0] / 255, (float)pixel[1] / 255, (float)pixel[2] / 255,
                   (float)pixel[3] / 255};
}

double color_distance(Color a, Color b) {
    return 255 * greater(greater(fabsf(a.red - b.red), fabsf(a.green - b.green)),
                         greater(fabsf(a.blue - b.blue), fabsf(a.alpha - b.alpha)));
}

double studio_ink(const Studio *studio) {
    double ink = 0;
    for (int y = 0; y < studio->scene.height; y++) {
        for (int x = 0; x < studio->scene.width; x++) {
            ink += 1 - studio_pixel(studio, x, y).red;
        }
    }
    return ink;
}

static int cast_ray(const Studio *studio, Vec2 point_px) {
    const Ray ray = camera_ray(&studio->pose.camera, point_px);
    double nearest = INFINITY;
    int seen = SEES_BACKGROUND;
    for (size_t i = 0; i < studio->scene.shapes.count; i++) {
        const PlacedSolid solid = pose_solid(&studio->scene, &studio->pose, i);
        double enter = 0;
        double leave = 0;
        if (solid_ray(&solid, ray, &enter, &leave) && leave >= CAMERA_NEAR_M) {
            const double depth = enter >= CAMERA_NEAR_M ? enter : leave;
            seen = depth < nearest ? (int)i : seen;
            nearest = lesser(nearest, depth);
        }
    }
    double distance = 0;
    return ground_ray(&studio->scene.ground, ray, CAMERA_NEAR_M, lesser(nearest, 1e9), &distance)
               ? SEES_GROUND
               : seen;
}

/* Whether the rays round a pixel all see what its own does. Finer rays settle it, since a sliver
 * can pass between the centres of pixels. */
static bool is_well_inside(const Studio *studio, int x, int y, int seen) {
    for (int row = -4; row <= 4; row++) {
        for (int column = -4; column <= 4; column++) {
            if (cast_ray(studio, (Vec2){x + 0.5 + 0.25 * column, y + 0.5 + 0.25 * row}) != seen) {
                return false;
            }
        }
    }
    return true;
}

static bool is_tone_of(Color pixel, Color color) {
    for (int quarters = -8; quarters <= 4; quarters++) {
        if (color_distance(pixel, toon_color(color, 0.25 * quarters)) <= WRONG_LEVELS) {
            return true;
        }
    }
    return false;
}

Agreement studio_compare_with_rays(Studio *studio) {
    studio_draw(studio);
    Agreement agreement = {0};
    for (int y = 0; y < studio->scene.height; y++) {
        for (int x = 0; x < studio->scene.width; x++) {
            const int seen = cast_ray(studio, (Vec2){x + 0.5, y + 0.5});
            const Color wanted = seen >= 0             ? studio->scene.shapes.items[seen].color
                                 : seen == SEES_GROUND ? studio->scene.ground_color
                                                       : WHITE;
            const Color pixel = studio_pixel(studio, x, y);
            const bool has_tones = seen >= 0 && !studio->scene.flat_shading;
            agreement.counted += seen >= 0;
            agreement.wrong += color_distance(pixel, wanted) > WRONG_LEVELS &&
                               !(has_tones && is_tone_of(pixel, wanted)) &&
                               is_well_inside(studio, x, y, seen);
        }
    }
    return agreement;
}
