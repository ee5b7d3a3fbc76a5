#include "render/raster/mesh_surface.h"

/* A mipmap serves until a pixel spans this many of its texels. */
static const double MOST_TEXELS_PER_PX = 1.6;

/* Texture coordinates beyond this have no fraction left to speak of. */
static const double FARTHEST_TEXEL = 1 << 30;

TriangleSurface surface_of(const Camera *camera, const MeshInstance *instance, uint32_t triangle) {
    const double scale = camera_px_per_m(camera, 1);
    Vec3 corners[3]; /* homogeneous pixels */
    for (int k = 0; k < 3; k++) {
        const Float3 local = instance->positions[instance_corners(instance, triangle)[k]];
        const Vec3 view = affine_point(&instance->to_view, float3_widen(local));
        const double divisor = camera->ortho_width > 0 ? 1 : view.z;
        corners[k] = (Vec3){0.5 * camera->width * divisor + scale * view.x,
                            0.5 * camera->height * divisor - scale * view.y, divisor};
    }
    TriangleSurface surface = {instance,
                               triangle,
                               {vec3_cross(corners[1], corners[2]),
                                vec3_cross(corners[2], corners[0]),
                                vec3_cross(corners[0], corners[1])}};
    const double determinant = vec3_dot(corners[0], surface.planes[0]);
    for (int k = 0; k < 3; k++) {
        surface.planes[k] =
            determinant != 0 ? vec3_scale(surface.planes[k], 1 / determinant) : (Vec3){0, 0, 1};
    }
    return surface;
}

static Vec3 weights_at(const TriangleSurface *surface, Vec2 point_px) {
    const Vec3 point = {point_px.x, point_px.y, 1};
    return (Vec3){vec3_dot(surface->planes[0], point), vec3_dot(surface->planes[1], point),
                  vec3_dot(surface->planes[2], point)};
}

static Vec3 summing_to_one(Vec3 weights) {
    const double sum = weights.x + weights.y + weights.z;
    return sum > 0 ? vec3_scale(weights, 1 / sum) : (Vec3){1, 0, 0};
}

static Vec2 uv_at(const TexCoord *uvs, const uint32_t *corners, Vec3 weights) {
    const TexCoord a = uvs[corners[0]];
    const TexCoord b = uvs[corners[1]];
    const TexCoord c = uvs[corners[2]];
    return (Vec2){vec3_dot(weights, (Vec3){a.u, b.u, c.u}),
                  vec3_dot(weights, (Vec3){a.v, b.v, c.v})};
}

static int32_t wrapped(int32_t texel, int32_t size, TextureWrap wrap) {
    if (texel >= 0 && texel < size) {
        return texel;
    }
    switch (wrap) {
    case WRAP_CLAMP:
        return texel < 0 ? 0 : size - 1;
    case WRAP_MIRROR: {
        const int32_t place = (texel < 0 ? -1 - texel : texel) % (2 * size);
        return place < size ? place : 2 * size - 1 - place;
    }
    case WRAP_REPEAT:
        break;
    }
    return (texel % size + size) % size;
}

static Color color_of_bytes(Rgba8 bytes) {
    const float unit = 1.0F / 255;
    return (Color){unit * (float)bytes.red, unit * (float)bytes.green, unit * (float)bytes.blue,
                   unit * (float)bytes.alpha};
}

/* The two texels on either side of a coordinate, and the share of the second. */
typedef struct {
    int32_t first, second;
    double share;
} TexelPair;

static TexelPair texels_around(double coordinate, int32_t size, TextureWrap wrap) {
    const double place = coordinate * size - 0.5;
    const double lifted = (fabs(place) < FARTHEST_TEXEL - 2 ? place : 0) + FARTHEST_TEXEL;
    const int32_t whole = (int32_t)lifted;
    const int32_t first = whole - (int32_t)FARTHEST_TEXEL;
    return (TexelPair){wrapped(first, size, wrap), wrapped(first + 1, size, wrap), lifted - whole};
}

static Color bilinear(const Material *material, const Mipmap *mipmap, Vec2 uv) {
    const TexelPair x = texels_around(uv.x, mipmap->width, material->wrap_u);
    const TexelPair y = texels_around(uv.y, mipmap->height, material->wrap_v);
    const Rgba8 *upper = mipmap->texels + (size_t)y.first * (size_t)mipmap->width;
    const Rgba8 *lower = mipmap->texels + (size_t)y.second * (size_t)mipmap->width;
    return color_mix(
        color_mix(color_of_bytes(upper[x.first]), color_of_bytes(upper[x.second]), x.share),
        color_mix(color_of_bytes(lower[x.first]), color_of_bytes(lower[x.second]), x.share),
        y.share);
}

/* The mipmap is chosen by the area that the pixel covers, which keeps a slanted face sharp. */
static const Mipmap *choose_mipmap(const TriangleSurface *surface, const Texture *texture,
                                   Vec3 weights) {
    const MeshInstance *instance = surface->instance;
    const TexCoord *uvs = instance->mesh->uvs;
    const uint32_t *corners = instance_corners(instance, surface->triangle);
    const Vec3 *planes = surface->planes;
    const Vec3 right = vec3_add(weights, (Vec3){planes[0].x, planes[1].x, planes[2].x});
    const Vec3 below = vec3_add(weights, (Vec3){planes[0].y, planes[1].y, planes[2].y});
    const Vec2 uv = uv_at(uvs, corners, summing_to_one(weights));
    const double area = fabs(vec2_cross(vec2_sub(uv_at(uvs, corners, summing_to_one(right)), uv),
                                        vec2_sub(uv_at(uvs, corners, summing_to_one(below)), uv)));
    const Mipmap *mipmap = texture->mipmaps;
    const Mipmap *last = mipmap + texture->mipmap_count - 1;
    while (mipmap < last &&
           area * mipmap->width * mipmap->height > MOST_TEXELS_PER_PX * MOST_TEXELS_PER_PX) {
        mipmap++;
    }
    return mipmap;
}

static Color product(Color a, Color b) {
    return (Color){a.red * b.red, a.green * b.green, a.blue * b.blue, b.alpha};
}

Color surface_color(const TriangleSurface *surface, Vec2 point_px) {
    const Mesh *mesh = surface->instance->mesh;
    const Material *material = instance_material(surface->instance, surface->triangle);
    const uint32_t *corners = instance_corners(surface->instance, surface->triangle);
    const Vec3 weights = weights_at(surface, point_px);

    /* A point just outside must not take a colour from another part of an atlas. */
    const Vec3 inside = summing_to_one(vec3_max(weights, (Vec3){0, 0, 0}));
    Color color = material->color;
    if (mesh->colors != NULL) {
        const double pair = inside.x + inside.y;
        const Color edge =
            color_mix(color_of_bytes(mesh->colors[corners[0]]),
                      color_of_bytes(mesh->colors[corners[1]]), pair > 0 ? inside.y / pair : 0);
        color = product(color_mix(edge, color_of_bytes(mesh->colors[corners[2]]), inside.z), color);
    }
    if (material->texture != NULL && mesh->uvs != NULL) {
        const Mipmap *mipmap = choose_mipmap(surface, material->texture, weights);
        color = product(color, bilinear(material, mipmap, uv_at(mesh->uvs, corners, inside)));
    }
    return color;
}

bool surface_has_hole(const TriangleSurface *surface, Vec2 point_px) {
    return surface_color(surface, point_px).alpha <
           instance_material(surface->instance, surface->triangle)->alpha_cutoff;
}
