#include "import/mesh/mesh_format.h"

#include "base/file.h"
#include "import/mesh/truncation.h"
#include "lang/decode.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum {
    HEAD_BYTES = 4096,
    STL_HEADER_BYTES = 84,
    STL_TRIANGLE_BYTES = 50,
    GLB_HEADER_BYTES = 12
};

static const char *const EXTENSIONS[MESH_UNKNOWN] = {".stl",  ".obj", ".ply", ".dae",
                                                     ".gltf", ".glb", ".fbx"};

MeshFormat mesh_format_of(const char *path) {
    size_t format = 0;
    while (format < MESH_UNKNOWN && strcasecmp(path_extension(path), EXTENSIONS[format]) != 0) {
        format++;
    }
    return (MeshFormat)format;
}

const char *mesh_format_extension(MeshFormat format) {
    return EXTENSIONS[format];
}

static const char *first_word(const Buffer *bytes) {
    return bytes->data + strspn(bytes->data, " \t\r\n");
}

static bool opens_with(const Buffer *bytes, const char *text) {
    return strncasecmp(first_word(bytes), text, strlen(text)) == 0;
}

static bool has_no_nul(const Buffer *bytes) {
    return memchr(bytes->data, 0, bytes->length < HEAD_BYTES ? bytes->length : HEAD_BYTES) == NULL;
}

uint64_t little_endian_32(const char *bytes) {
    const uint8_t *at = (const uint8_t *)bytes;
    return at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 | (uint64_t)at[3] << 24;
}

static uint64_t binary_stl_triangles(const Buffer *bytes) {
    return bytes->length < STL_HEADER_BYTES ? 0
                                            : little_endian_32(bytes->data + STL_HEADER_BYTES - 4);
}

static uint64_t binary_stl_bytes(const Buffer *bytes) {
    return STL_HEADER_BYTES + STL_TRIANGLE_BYTES * binary_stl_triangles(bytes);
}

/* What the first bytes say. A binary STL may begin with anything, and an OBJ has no signature. */
static MeshFormat format_by_content(const Buffer *bytes) {
    if (binary_stl_bytes(bytes) == bytes->length ||
        (opens_with(bytes, "solid") && has_no_nul(bytes))) {
        return MESH_STL;
    }
    if (opens_with(bytes, "ply")) {
        return MESH_PLY;
    }
    if (opens_with(bytes, "glTF")) {
        return MESH_GLB;
    }
    if (opens_with(bytes, "{")) {
        return MESH_GLTF;
    }
    if (opens_with(bytes, "Kaydara FBX") || strstr(bytes->data, "FBXHeaderExtension") != NULL) {
        return MESH_FBX;
    }
    return strstr(bytes->data, "<COLLADA") != NULL ? MESH_DAE : MESH_UNKNOWN;
}

static bool is_utf16(const Buffer *bytes) {
    return opens_with(bytes, "\xFF\xFE") || opens_with(bytes, "\xFE\xFF");
}

static bool may_lack_signature(const MeshSource *source) {
    const Buffer *bytes = &source->bytes;
    return (source->format == MESH_STL && !has_no_nul(bytes)) ||
           (source->format == MESH_OBJ && has_no_nul(bytes) && !opens_with(bytes, "<"));
}

static bool check_signature(const MeshSource *source, Place place, Diagnostics *diags) {
    const MeshFormat found = format_by_content(&source->bytes);
    const bool is_lfs_pointer = opens_with(&source->bytes, "version https://git-lfs");
    if (found == source->format ||
        (found == MESH_UNKNOWN && !is_lfs_pointer && may_lack_signature(source))) {
        return true;
    }
    diag_error(diags, place, "%s is not the %s file that its name says", source->path,
               EXTENSIONS[source->format]);
    if (is_lfs_pointer) {
        diag_hint(diags, "it is a Git LFS pointer; fetch the file with 'git lfs pull'");
    } else if (found != MESH_UNKNOWN) {
        diag_hint(diags, "it looks like a %s file; rename it", EXTENSIONS[found]);
    }
    return false;
}

/* assimp takes a binary STL only at its exact length, and a text one only in lower case. */
static bool check_stl(MeshSource *source, Place place, Diagnostics *diags) {
    Buffer *bytes = &source->bytes;
    const uint64_t needed = binary_stl_bytes(bytes);
    if (needed != bytes->length && has_no_nul(bytes)) {
        for (size_t i = 0; i < bytes->length; i++) {
            bytes->data[i] = (char)tolower((unsigned char)bytes->data[i]);
        }
        return !text_stl_is_cut(bytes->data) ||
               diag_error(diags, place, "%s is cut short: it does not end with 'endsolid'",
                          source->path);
    }
    if (needed > bytes->length) {
        return diag_error(diags, place,
                          "%s is cut short, or is no STL file: it declares %llu triangles in %llu "
                          "bytes, but has %zu bytes",
                          source->path, (unsigned long long)binary_stl_triangles(bytes),
                          (unsigned long long)needed, bytes->length);
    }
    bytes->length = (size_t)needed;
    return binary_stl_triangles(bytes) > 0 ||
           diag_error(diags, place, "%s holds no triangles", source->path);
}

static bool check_length(MeshSource *source, Place place, Diagnostics *diags) {
    const Buffer *bytes = &source->bytes;
    const char *sign = NULL;
    switch (source->format) {
    case MESH_STL:
        return check_stl(source, place, diags);
    case MESH_OBJ:
        sign =
            obj_is_cut(bytes->data) ? "it ends in the middle of a line, with faces missing" : NULL;
        break;
    case MESH_PLY:
        sign = ply_is_cut(bytes->data, bytes->length) ? "it holds less than its header declares"
                                                      : NULL;
        break;
    case MESH_GLB:
        if (bytes->length < GLB_HEADER_BYTES || little_endian_32(bytes->data + 8) > bytes->length) {
            sign = "it holds less than its header declares";
        }
        break;
    case MESH_DAE:
        if (strstr(bytes->data, "</COLLADA") == NULL) {
            sign = "it does not end with '</COLLADA>'";
        }
        break;
    case MESH_GLTF:
    case MESH_FBX:
    case MESH_UNKNOWN:
        break; /* their parsers notice */
    }
    return sign == NULL || diag_error(diags, place, "%s is cut short: %s", source->path, sign);
}

static void drop_byte_order_mark(Buffer *bytes) {
    static const char mark[] = "\xEF\xBB\xBF";
    const size_t length = sizeof mark - 1;
    if (strncmp(bytes->data, mark, length) == 0 && has_no_nul(bytes)) {
        bytes->length -= length;
        memmove(bytes->data, bytes->data + length, bytes->length + 1);
    }
}

static bool read_bytes(const char *path, Place place, Buffer *bytes, Diagnostics *diags) {
    struct stat status;
    const bool is_there = stat(path, &status) == 0;
    if (is_there && !S_ISREG(status.st_mode)) {
        return diag_error(diags, place, "cannot read %s: it is not a regular file", path);
    }
    const int error = is_there && status.st_size > MESH_MAX_FILE_BYTES
                          ? EFBIG
                          : file_read(path, MESH_MAX_FILE_BYTES, bytes);
    if (error == EFBIG) {
        return diag_error(diags, place, "%s is past the limit of 500 MB for a mesh file", path);
    }
    if (error != 0) {
        return diag_error(diags, place, "cannot read %s: %s", path, strerror(error));
    }
    (void)buffer_text(bytes);
    if (bytes->failed) {
        return diag_out_of_memory(diags);
    }
    return bytes->length > 0 || diag_error(diags, place, "%s is empty", path);
}

bool mesh_source_read(const char *path, Place place, MeshSource *source, Diagnostics *diags) {
    *source = (MeshSource){.path = path, .format = mesh_format_of(path)};
    if (source->format == MESH_UNKNOWN) {
        diag_error(diags, place, "%s is in no mesh format that kinrender reads", path);
        diag_hint(diags, "convert it to .stl, .obj, .ply, .dae, .gltf, .glb or .fbx");
        return false;
    }
    if (!read_bytes(path, place, &source->bytes, diags)) {
        return false;
    }
    drop_byte_order_mark(&source->bytes);
    if (is_utf16(&source->bytes) && binary_stl_bytes(&source->bytes) != source->bytes.length &&
        !decode_text(&source->bytes, path, place, diags)) {
        return false;
    }
    return check_signature(source, place, diags) && check_length(source, place, diags);
}

static bool join_companion(const char *mesh_path, const char *name, bool is_uri, Buffer *path) {
    buffer_clear(path);
    if (name[0] != '/') {
        buffer_append(path, mesh_path, (size_t)(path_name(mesh_path) - mesh_path));
    }
    for (const char *at = name; *at != '\0'; at++) {
        char letter = (char)(*at == '\\' ? '/' : *at);
        if (is_uri && at[0] == '%' && isxdigit((unsigned char)at[1]) &&
            isxdigit((unsigned char)at[2])) {
            letter = (char)strtol((const char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
        buffer_append(path, &letter, 1);
    }
    return file_is_regular(buffer_text(path));
}

bool mesh_companion_path(const char *mesh_path, const char *name, Buffer *path) {
    static const char scheme[] = "file://";
    name += strncmp(name, scheme, sizeof scheme - 1) == 0 ? sizeof scheme - 1 : 0;
    while (strncmp(name, "./", 2) == 0) {
        name += 2;
    }
    return join_companion(mesh_path, name, false, path) ||
           join_companion(mesh_path, name, true, path);
}
