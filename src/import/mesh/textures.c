#include "import/mesh/textures.h"

#include "base/file.h"
#include "image/png_read.h"
#include "import/mesh/jpeg_read.h"
#include "import/mesh/mesh_format.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_KEPT_SIDE = 2048, /* a larger image is halved until it fits */
    MAX_MIPMAPS = 12,
    MAX_FILE_PIXELS = 500000000 /* of all the images of one mesh file */
};

static const Color WHITE = {1, 1, 1, 1};
static const Color UNPAINTED = {0.72F, 0.73F, 0.76F, 1};

static int32_t half_side(int32_t side) {
    return side > 1 ? side / 2 : 1;
}

static uint8_t mean_of(uint8_t a, uint8_t b, uint8_t c, uint8_t d) {
    return (uint8_t)((a + b + c + d + 2) / 4);
}

/* It may work in place. */
static Mipmap halve(Mipmap whole, Rgba8 *texels) {
    const Mipmap half = {half_side(whole.width), half_side(whole.height), texels};
    const size_t right = whole.width > 1;
    const size_t below = whole.height > 1 ? (size_t)whole.width : 0;
    for (size_t y = 0; y < (size_t)half.height; y++) {
        for (size_t x = 0; x < (size_t)half.width; x++) {
            const Rgba8 *at = &whole.texels[2 * y * (size_t)whole.width + 2 * x];
            const Rgba8 a = at[0];
            const Rgba8 b = at[right];
            const Rgba8 c = at[below];
            const Rgba8 d = at[below + right];
            *texels++ = (Rgba8){mean_of(a.red, b.red, c.red, d.red),
                                mean_of(a.green, b.green, c.green, d.green),
                                mean_of(a.blue, b.blue, c.blue, d.blue),
                                mean_of(a.alpha, b.alpha, c.alpha, d.alpha)};
        }
    }
    return half;
}

/* NULL when memory runs out. It spoils the image's pixels. */
static const Texture *texture_create(Arena *arena, RgbaImage image, const Buffer *file) {
    Mipmap whole = {image.width, image.height, (Rgba8 *)image.pixels};
    while (whole.width > LONGEST_KEPT_SIDE || whole.height > LONGEST_KEPT_SIDE) {
        whole = halve(whole, (Rgba8 *)image.pixels);
    }
    const size_t area = (size_t)whole.width * (size_t)whole.height;
    Texture *texture = arena_alloc(arena, 1, sizeof *texture);
    Mipmap *mipmaps = arena_alloc(arena, MAX_MIPMAPS, sizeof *mipmaps);
    Rgba8 *texels = arena_alloc(arena, area, sizeof *texels);
    const char *bytes = arena_text(arena, file->data, file->length);
    if (texture == NULL || mipmaps == NULL || texels == NULL || bytes == NULL) {
        return NULL;
    }
    memcpy(texels, whole.texels, area * sizeof *texels);
    mipmaps[0] = (Mipmap){whole.width, whole.height, texels};
    *texture = (Texture){mipmaps, 1, bytes, file->length, jpeg_has_signature(file)};
    for (Mipmap *last = mipmaps; last->width > 1 || last->height > 1; last++) {
        texels =
            arena_alloc(arena, (size_t)half_side(last->width) * (size_t)half_side(last->height),
                        sizeof *texels);
        if (texels == NULL) {
            return NULL;
        }
        mipmaps[texture->mipmap_count++] = halve(*last, texels);
    }
    return texture;
}

/* Files often keep the path that an image had on its maker's machine, so its bare name is also
 * sought beside the mesh and in a folder of textures there. */
static bool find_image(const AssetRequest *request, const char *name, Buffer *path) {
    static const char *const folders[] = {"", "textures/", "Textures/"};
    bool is_found = mesh_companion_path(request->path, name, path);
    asset_note_file(request, buffer_text(path));
    Buffer nearby = {0};
    for (size_t i = 0; !is_found && i < COUNT_OF(folders); i++) {
        buffer_clear(&nearby);
        buffer_printf(&nearby, "%s%s", folders[i], path_name(buffer_text(path)));
        is_found = mesh_companion_path(request->path, buffer_text(&nearby), path);
        if (is_found) {
            asset_note_file(request, buffer_text(path));
        }
    }
    buffer_free(&nearby);
    return is_found;
}

static bool read_image(const AssetRequest *request, const Asset *asset, const AssetImage *image,
                       Buffer *file, Diagnostics *faults) {
    const char *name = asset_text(asset, image->name);
    if (image->embedded.count > 0) {
        buffer_append(file, asset->bytes.items + image->embedded.first,
                      (size_t)image->embedded.count);
        return !file->failed || diag_out_of_memory(faults);
    }
    Buffer path = {0};
    const bool is_read = find_image(request, name, &path)
                             ? png_read_bytes(buffer_text(&path), file, faults)
                             : diag_error(faults, NOWHERE, "'%s' is not there", name);
    buffer_free(&path);
    return is_read;
}

static bool decode_image(const char *name, const Buffer *file, RgbaImage *out,
                         Diagnostics *faults) {
    if (jpeg_has_signature(file)) {
        return jpeg_decode_rgba(name, file, out, faults);
    }
    if (file->length >= 4 && memcmp(file->data, "\x89PNG", 4) == 0) {
        return png_decode_rgba(name, file, out, faults);
    }
    return diag_error(faults, NOWHERE, "'%s' is neither a PNG nor a JPEG", name);
}

typedef struct {
    const Texture *texture;
    bool is_tried;
} ImageSlot;

typedef struct {
    const AssetRequest *request;
    const Asset *asset;
    ImageSlot *slots; /* beside the asset's images */
    size_t pixel_count;
} TextureLoading;

/* False only when memory runs out. */
static bool load_texture(TextureLoading *loading, const AssetImage *image,
                         const Texture **texture) {
    const AssetRequest *request = loading->request;
    const Asset *asset = loading->asset;
    Buffer file = {0};
    Diagnostics faults = {0};
    RgbaImage decoded = {0};
    const bool is_read =
        (loading->pixel_count < MAX_FILE_PIXELS ||
         diag_error(&faults, NOWHERE, "its images are past the limit of 500 million pixels")) &&
        read_image(request, asset, image, &file, &faults) &&
        decode_image(asset_text(asset, image->name), &file, &decoded, &faults);
    if (is_read) {
        assert(decoded.pixels != NULL);
        loading->pixel_count += rgba_image_area(&decoded);
        *texture = texture_create(request->arena, decoded, &file);
    } else {
        diag_warning(request->diags, request->place, "%s is drawn without a texture: %s",
                     request->path, buffer_text(&faults.items[0].cause));
    }
    free(decoded.pixels);
    diag_free(&faults);
    buffer_free(&file);
    return !is_read || *texture != NULL;
}

/* Only the materials that a surface uses are finished, so an unused image is never read. */
static bool finish_material(TextureLoading *loading, const AssetSurface *surface,
                            Material *material) {
    const Asset *asset = loading->asset;
    const AssetMaterial *given = &asset->materials.items[surface->material];
    if (surface->uvs != ASSET_ABSENT) {
        ImageSlot *slot = &loading->slots[given->image];
        if (!slot->is_tried &&
            !load_texture(loading, &asset->images.items[given->image], &slot->texture)) {
            return false;
        }
        slot->is_tried = true;
        material->texture = slot->texture;
    }
    const bool is_painted = material->texture != NULL || surface->colors != ASSET_ABSENT;
    if ((is_painted && !material->has_color) ||
        (material->texture != NULL && !given->tints_image)) {
        material->color = WHITE;
        material->has_color = true;
    }
    return true;
}

const Material *materials_build(const AssetRequest *request, const Asset *asset) {
    Material *materials = arena_alloc(request->arena, asset->materials.count, sizeof *materials);
    ImageSlot *slots = calloc(asset->images.count + 1, sizeof *slots);
    TextureLoading loading = {.request = request, .asset = asset, .slots = slots};
    bool is_done = materials != NULL && slots != NULL;
    for (size_t i = 0; is_done && i < asset->materials.count; i++) {
        materials[i] = asset->materials.items[i].look;
        materials[i].color = materials[i].has_color ? materials[i].color : UNPAINTED;
    }
    for (size_t i = 0; is_done && i < asset->surfaces.count; i++) {
        const AssetSurface *surface = &asset->surfaces.items[i];
        is_done = finish_material(&loading, surface, &materials[surface->material]);
    }
    free(slots);
    if (!is_done) {
        diag_out_of_memory(request->diags);
    }
    return is_done ? materials : NULL;
}
