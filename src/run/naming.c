#include "run/naming.h"

#include "base/file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    FOLDER_DIGITS = 5,
    MAX_WIDTH_DIGITS = 2,
    MAX_NUMBER_DIGITS = 18
};

static const char decimal_digits[] = "0123456789";

/* The length of the %d or %04d at the start, or 0. As in ffmpeg, %4d is %04d; but %20d is not a
 * number, since that is how a web address spells a space before a d. */
static size_t number_length(const char *text) {
    if (text[0] != '%') {
        return 0;
    }
    const size_t zeros = text[1] == '0' ? 1 : 0;
    const size_t digits = strspn(text + 1 + zeros, decimal_digits);
    const bool fits = digits <= (zeros > 0 ? MAX_WIDTH_DIGITS : 1);
    return fits && text[1 + zeros + digits] == 'd' ? 2 + zeros + digits : 0;
}

/* Copies the text up to the next number or the end, and returns where that is. */
static const char *take_text(const char *text, Buffer *out) {
    while (*text != '\0' && number_length(text) == 0) {
        if (out != NULL) {
            buffer_append(out, text, 1);
        }
        text += text[0] == '%' && text[1] == '%' ? 2 : 1;
    }
    return text;
}

bool naming_is_pattern(const char *path) {
    return *take_text(path_name(path), NULL) != '\0';
}

static bool end_texts(Naming *naming, Diagnostics *diags) {
    buffer_text(&naming->folder);
    buffer_text(&naming->prefix);
    buffer_text(&naming->suffix);
    return !(naming->folder.failed || naming->prefix.failed || naming->suffix.failed) ||
           diag_out_of_memory(diags);
}

bool naming_from_pattern(const char *path, Naming *out, Diagnostics *diags) {
    *out = (Naming){0};
    const char *name = path_name(path);
    buffer_append(&out->folder, path, (size_t)(name - path));
    const char *number = take_text(name, &out->prefix);
    out->digits = (int)strtol(number + 1, NULL, 10);
    if (*take_text(number + number_length(number), &out->suffix) != '\0') {
        return diag_error(diags, NOWHERE, "'%s' has more than one place for the frame's number",
                          path);
    }
    return end_texts(out, diags);
}

bool naming_from_folder(const char *folder, Naming *out, Diagnostics *diags) {
    *out = (Naming){.digits = FOLDER_DIGITS};
    path_join(&out->folder, folder, "");
    buffer_print(&out->prefix, "frame_");
    buffer_print(&out->suffix, ".png");
    return end_texts(out, diags);
}

void naming_free(Naming *naming) {
    buffer_free(&naming->folder);
    buffer_free(&naming->prefix);
    buffer_free(&naming->suffix);
}

const char *naming_path(const Naming *naming, int64_t frame, Buffer *out) {
    buffer_clear(out);
    buffer_printf(out, "%s%s%0*" PRId64 "%s", naming->folder.data, naming->prefix.data,
                  naming->digits, frame, naming->suffix.data);
    return buffer_text(out);
}

int64_t naming_number(const Naming *naming, const char *name) {
    const size_t length = strlen(name);
    const size_t around = naming->prefix.length + naming->suffix.length;
    if (length <= around || strncmp(name, naming->prefix.data, naming->prefix.length) != 0 ||
        strcmp(name + length - naming->suffix.length, naming->suffix.data) != 0) {
        return -1;
    }
    const char *digits = name + naming->prefix.length;
    const size_t count = length - around;
    const size_t padded = naming->digits > 1 ? (size_t)naming->digits : 1;
    if (strspn(digits, decimal_digits) < count || count < padded ||
        (count > padded && digits[0] == '0') || count > MAX_NUMBER_DIGITS) {
        return -1;
    }
    int64_t number = 0;
    for (size_t i = 0; i < count; i++) {
        number = number * 10 + (digits[i] - '0');
    }
    return number;
}

static int compare_numbers(const void *first, const void *second) {
    const int64_t a = *(const int64_t *)first;
    const int64_t b = *(const int64_t *)second;
    return (a > b) - (a < b);
}

int naming_list(const Naming *naming, FrameNumbers *numbers) {
    NameList names = {0};
    int error = folder_list(naming->folder.data, &names);
    for (size_t i = 0; i < names.count && error == 0; i++) {
        const int64_t number = naming_number(naming, names.items[i]);
        if (number >= 0 && !ARRAY_PUSH(numbers, number)) {
            error = ENOMEM;
        }
    }
    name_list_free(&names);
    if (numbers->count > 0) {
        qsort(numbers->items, numbers->count, sizeof *numbers->items, compare_numbers);
    }
    return error;
}
