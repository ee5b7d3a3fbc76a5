#include "import/mesh/assimp/materials.h"

#include "base/random.h"

#include <assimp/material.h>
#include <stdlib.h>
#include <string.h>

static const Color WHITE = {1, 1, 1, 1};
static const float DEFAULT_ALPHA_CUTOFF = 0.5F;

static bool has_text(const struct aiMaterial *material, const char *key, const char *text) {
    struct aiString value;
    return aiGetMaterialString(material, key, 0, 0, &value) == aiReturn_SUCCESS &&
           strcmp(value.data, text) == 0;
}

static enum aiTextureType color_texture_type(const struct aiMaterial *material) {
    return aiGetMaterialTextureCount(material, aiTextureType_DIFFUSE) > 0
               ? aiTextureType_DIFFUSE
               : aiTextureType_BASE_COLOR;
}

UvMapping material_uv_mapping(const Conversion *conversion, size_t material) {
    const struct aiMaterial *given = conversion->scene->mMaterials[material];
    const enum aiTextureType type = color_texture_type(given);
    int channel = 0;
    (void)aiGetMaterialIntegerArray(given, AI_MATKEY_UVWSRC(type, 0), &channel, NULL);

    /* Shift, scale and turn, as in aiUVTransform. It turns about the middle of the image. */
    float parts[5] = {0, 0, 1, 1, 0};
    unsigned count = COUNT_OF(parts);
    (void)aiGetMaterialFloatArray(given, AI_MATKEY_UVTRANSFORM(type, 0), parts, &count);
    const Affine scaling = affine_scaling((Vec3){parts[2], parts[3], 1});
    const Vec3 middle = {0.5, 0.5, 0};
    Affine turn = affine_rotation((Vec3){0, 0, 1}, -parts[4]);
    turn.origin =
        vec3_add(middle, affine_vector(&turn, vec3_sub((Vec3){parts[0], parts[1], 0}, middle)));
    const bool is_known = channel >= 0 && channel < AI_MAX_NUMBER_OF_TEXTURECOORDS;
    return (UvMapping){is_known ? (unsigned)channel : 0, affine_multiply(&turn, &scaling)};
}

static const char *last_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') {
        name--;
    }
    return name;
}

/* A material names an embedded image as *N, or by the name that it had as a file. */
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name) {
    if (name[0] == '*') {
        const unsigned long index = strtoul(name + 1, NULL, 10);
        return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
    }
    for (size_t i = 0; i < scene->mNumTextures; i++) {
        if (strcmp(last_name(scene->mTextures[i]->mFilename.data), last_name(name)) == 0) {
            return scene->mTextures[i];
        }
    }
    return NULL;
}

static bool add_image(Conversion *conversion, Table *images, const char *name, int32_t *index) {
    const uint64_t key = random_stream(0, name);
    *index = table_get(images, key);
    if (*index != ASSET_ABSENT) {
        return true;
    }
    *index = (int32_t)conversion->asset->images.count;
    AssetImage image = {.name = conversion_text(conversion, name)};
    const struct aiTexture *embedded = find_embedded(conversion->scene, name);
    /* With no height, the width counts the bytes of an image file. */
    if (embedded != NULL && embedded->mHeight == 0 && embedded->mWidth > 0) {
        image.embedded = (Span){conversion_store(conversion, embedded->pcData, embedded->mWidth),
                                (int32_t)embedded->mWidth};
    }
    return (image.embedded.first != ASSET_ABSENT && table_put(images, key, *index) &&
            CONVERSION_PUSH(conversion, images, image)) ||
           conversion_out_of_memory(conversion);
}

static TextureWrap wrap_of(enum aiTextureMapMode mode) {
    return mode == aiTextureMapMode_Mirror                                    ? WRAP_MIRROR
           : mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal ? WRAP_CLAMP
                                                                              : WRAP_REPEAT;
}

/* Nothing is drawn half clear, so a material that blends is cut out like one that masks. */
static float alpha_cutoff(const struct aiMaterial *material) {
    float cutoff = DEFAULT_ALPHA_CUTOFF;
    if (has_text(material, "$mat.gltf.alphaMode", "MASK")) {
        (void)aiGetMaterialFloatArray(material, "$mat.gltf.alphaCutoff", 0, 0, &cutoff, NULL);
        return cutoff;
    }
    const bool blends = has_text(material, "$mat.gltf.alphaMode", "BLEND") ||
                        aiGetMaterialTextureCount(material, aiTextureType_OPACITY) > 0;
    return blends ? cutoff : 0;
}

/* assimp makes up a material where a file has none: a glTF's last, or one that it names so. */
static bool is_made_up(const Conversion *conversion, size_t index) {
    const struct aiMaterial *material = conversion->scene->mMaterials[index];
    const MeshFormat format = conversion->source->format;
    struct aiString name = {0};
    (void)aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    if (mesh_format_is_gltf(format)) {
        return index + 1 == conversion->scene->mNumMaterials && name.length == 0;
    }
    return format == MESH_STL || format == MESH_PLY ||
           strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0;
}

static bool convert_material(Conversion *conversion, Table *images, size_t index) {
    const struct aiMaterial *given = conversion->scene->mMaterials[index];
    AssetMaterial material = {.look.color = WHITE, .image = ASSET_ABSENT};
    struct aiColor4D color;
    if (!is_made_up(conversion, index) &&
        aiGetMaterialColor(given, AI_MATKEY_COLOR_DIFFUSE, &color) == aiReturn_SUCCESS) {
        material.look.has_color = true;
        material.look.color = conversion_color(conversion, color);
    }

    struct aiString name;
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    if (aiGetMaterialTexture(given, color_texture_type(given), 0, &name, NULL, NULL, NULL, NULL,
                             modes, NULL) == aiReturn_SUCCESS &&
        name.length > 0) {
        material.look.wrap_u = wrap_of(modes[0]);
        material.look.wrap_v = wrap_of(modes[1]);
        material.look.alpha_cutoff = alpha_cutoff(given);
        material.tints_image = mesh_format_is_gltf(conversion->source->format);
        if (!add_image(conversion, images, name.data, &material.image)) {
            return false;
        }
    }
    return CONVERSION_PUSH(conversion, materials, material);
}

bool convert_materials(Conversion *conversion) {
    if (conversion->scene->mNumMaterials > ASSET_MAX_MATERIALS) {
        return conversion_fail(conversion, "is past the limit of %d materials",
                               ASSET_MAX_MATERIALS);
    }
    Table images = {0};
    bool is_done = true;
    for (size_t i = 0; is_done && i < conversion->scene->mNumMaterials; i++) {
        is_done = convert_material(conversion, &images, i);
    }
    table_free(&images);
    return is_done;
}
