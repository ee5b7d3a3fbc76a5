#include "import/mesh/assimp/file_access.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    struct aiFile file;
    const Buffer *bytes; /* the source's, or `own` */
    Buffer own;
    size_t position;
} OpenFile;

static OpenFile *open_file_of(struct aiFile *file) {
    return (OpenFile *)file;
}

static size_t read_items(struct aiFile *file, char *out, size_t size, size_t count) {
    OpenFile *open = open_file_of(file);
    const size_t left = size > 0 ? (open->bytes->length - open->position) / size : 0;
    count = count < left ? count : left;
    if (count > 0) {
        memcpy(out, open->bytes->data + open->position, count * size);
    }
    open->position += count * size;
    return count;
}

static size_t tell(struct aiFile *file) {
    return open_file_of(file)->position;
}

static size_t file_size(struct aiFile *file) {
    return open_file_of(file)->bytes->length;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    OpenFile *open = open_file_of(file);
    const size_t base = origin == aiOrigin_CUR   ? open->position
                        : origin == aiOrigin_END ? open->bytes->length
                                                 : 0;
    /* A step back arrives as a huge offset, and the sum wraps. */
    if (base + offset > open->bytes->length) {
        return aiReturn_FAILURE;
    }
    open->position = base + offset;
    return aiReturn_SUCCESS;
}

static void close_file(struct aiFileIO *access, struct aiFile *file) {
    (void)access;
    if (file != NULL) {
        buffer_free(&open_file_of(file)->own);
    }
    free(file);
}

static bool read_companion(Conversion *conversion, const char *name, Buffer *bytes) {
    Buffer path = {0};
    const bool is_read = mesh_companion_path(conversion->source->path, name, &path) &&
                         file_read(buffer_text(&path), MESH_MAX_FILE_BYTES, bytes) == 0;
    const AssetCompanion companion = {conversion_text(conversion, buffer_text(&path)), !is_read};
    buffer_free(&path);
    return companion.path != ASSET_ABSENT && CONVERSION_PUSH(conversion, companions, companion) &&
           is_read;
}

static struct aiFile *open_file(struct aiFileIO *access, const char *name, const char *mode) {
    Conversion *conversion = (Conversion *)(void *)access->UserData;
    const MeshFormat format = conversion->source->format;
    OpenFile *open = mode[0] == 'r' ? calloc(1, sizeof *open) : NULL;
    if (open == NULL) {
        return NULL;
    }
    open->file = (struct aiFile){
        .ReadProc = read_items, .TellProc = tell, .FileSizeProc = file_size, .SeekProc = seek};
    if (strstr(name, STAND_IN_STEM) != NULL) {
        open->bytes = mesh_format_of(name) == format ? &conversion->source->bytes : NULL;
    } else if (format == MESH_OBJ || mesh_format_is_gltf(format)) {
        open->bytes = read_companion(conversion, name, &open->own) ? &open->own : NULL;
    }
    if (open->bytes == NULL) {
        close_file(access, &open->file);
        return NULL;
    }
    return &open->file;
}

struct aiFileIO file_access_for(Conversion *conversion) {
    return (struct aiFileIO){open_file, close_file, (char *)conversion};
}
