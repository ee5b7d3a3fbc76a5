#include "compare/report_images.h"

#include "base/file.h"
#include "image/png_read.h"
#include "image/png_write.h"

#include <string.h>
#include <unistd.h>

static const char *const ENDINGS[IMAGE_ROLE_COUNT] = {[IMAGE_EXPECTED] = ".expected.png",
                                                      [IMAGE_ACTUAL] = ".actual.png",
                                                      [IMAGE_HIGHLIGHTED] = ".diff.png"};

static bool ends_with(const char *text, size_t length, const char *ending) {
    const size_t count = strlen(ending);
    return length >= count && memcmp(text + length - count, ending, count) == 0;
}

bool report_images_clear(const char *folder, Diagnostics *diags) {

    NameList names = {0};
    Buffer path = {0};
    const int error = folder_list_deep(folder, (const char *[]){NULL}, &names);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        for (int role = 0; role < IMAGE_ROLE_COUNT; role++) {
            if (ends_with(name, strlen(name), ENDINGS[role]) &&
                png_is_ours(path_join(&path, folder, name)) && !file_is_read_only(path.data)) {
                unlink(path.data);
            }
        }
    }
    buffer_free(&path);
    name_list_free(&names);
    return error == 0 ||
           diag_error(diags, NOWHERE, "cannot list the folder '%s': %s", folder, strerror(error));
}

bool report_image_path(const char *folder, const Verdict *verdict, ImageRole role, Buffer *path) {
    const Buffer *name = &verdict->name;
    const size_t dropped = ends_with(name->data, name->length, ".png") ? strlen(".png") : 0;
    path_join(path, folder, "");
    buffer_printf(path, "%.*s%s", (int)(name->length - dropped), name->data, ENDINGS[role]);
    return !path->failed;
}

bool report_image_save(const char *folder, Verdict *verdict, ImageRole role, const RgbaImage *image,
                       Diagnostics *diags) {
    Buffer path = {0};
    Buffer bytes = {0};
    png_encode_rgba(image, COMPRESSION_FAST, &bytes);
    if (!report_image_path(folder, verdict, role, &path)) {
        diag_out_of_memory(diags);
    } else if (file_is_regular(path.data) && !png_is_ours(path.data)) {
        diag_error(diags, NOWHERE, "'%s' is not an image by kinrender, so it is not replaced",
                   path.data);
        diag_hint(diags, "give --report a folder of its own");
    } else {
        verdict->is_reported[role] = file_write(path.data, &bytes, diags);
    }
    buffer_free(&bytes);
    buffer_free(&path);
    return verdict->is_reported[role];
}
