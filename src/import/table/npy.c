/* The format is a magic string, a version, the length of a header, the header as a Python
 * dictionary of `descr`, `fortran_order` and `shape`, and then the values with no gaps. */
#include "import/table/npy.h"

#include "base/file.h"
#include "base/number.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MAGIC_BYTES = 6,
    VERSION_BYTES = 2,
    LONGEST_HEADER = 4096,
    PICKLE_OPENING = 0x80
};

static const char MAGIC[] = "\x93NUMPY";
static const char ZIP_MAGIC[] = "PK\x03\x04";

typedef struct {
    char kind; /* f, i or u */
    size_t bytes;
    bool is_big_endian, is_fortran_order;
} NpyLayout;

static bool starts_with(const Buffer *bytes, const char *opening) {
    return bytes->length >= strlen(opening) && memcmp(bytes->data, opening, strlen(opening)) == 0;
}

/* From its second protocol on, a pickle opens with 0x80 and the protocol's number. */
static bool is_pickle(const Buffer *bytes) {
    return bytes->length >= 2 && (unsigned char)bytes->data[0] == PICKLE_OPENING &&
           bytes->data[1] >= 2 && bytes->data[1] <= 5;
}

bool npy_is_meant(const char *name, const Buffer *bytes) {
    return strcasecmp(path_extension(name), ".npy") == 0 || starts_with(bytes, MAGIC) ||
           starts_with(bytes, ZIP_MAGIC) || is_pickle(bytes);
}

static uint64_t read_unsigned(const char *bytes, size_t count, bool is_big_endian) {
    uint64_t number = 0;
    for (size_t i = 0; i < count; i++) {
        number = number << 8 | (unsigned char)bytes[is_big_endian ? i : count - 1 - i];
    }
    return number;
}

static double read_element(const char *bytes, NpyLayout layout) {
    const uint64_t bits = read_unsigned(bytes, layout.bytes, layout.is_big_endian);
    if (layout.kind != 'f') {
        const uint64_t sign = (uint64_t)1 << (8 * layout.bytes - 1);
        const bool is_negative = layout.kind == 'i' && (bits & sign) != 0;
        return is_negative ? -(double)(sign - (bits - sign)) : (double)bits;
    }
    if (layout.bytes == sizeof(float)) {
        const uint32_t narrow = (uint32_t)bits;
        float single = 0;
        memcpy(&single, &narrow, sizeof single);
        return (double)single;
    }
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* What follows the key's colon, or "". */
static const char *entry_of(const char *header, const char *key) {
    const char *at = strstr(header, key);
    at = at != NULL ? strchr(at, ':') : NULL;
    return at != NULL ? at + 1 + strspn(at + 1, " ") : "";
}

static bool read_type(const char *descr, NpyLayout *layout) {
    if (strlen(descr) < strlen("'<f4'") || descr[4] != descr[0]) {
        return false;
    }
    layout->is_big_endian = descr[1] == '>';
    layout->kind = descr[2];
    layout->bytes = (size_t)(descr[3] - '0');
    return layout->kind == 'f'
               ? strchr("48", descr[3]) != NULL
               : strchr("iu", layout->kind) != NULL && strchr("1248", descr[3]) != NULL;
}

/* Gives the number of values, or -1 for no shape. */
static double read_shape(const char *text, NpyArray *array) {
    double count = 1;
    if (*text++ != '(') {
        return -1;
    }
    while (is_digit(*text) && array->dimension_count < NPY_MOST_DIMENSIONS) {
        double extent = 0;
        text += number_read(text, strspn(text, "0123456789"), &extent);
        if (extent > INT32_MAX) {
            return -1;
        }
        array->shape[array->dimension_count++] = (size_t)extent;
        count *= extent;
        text += strspn(text, "L, ");
    }
    return *text == ')' ? count : -1;
}

/* In Fortran's order the first index runs fastest. */
static size_t stored_index(const NpyArray *array, size_t index) {
    size_t stored = 0;
    for (size_t axis = array->dimension_count; axis-- > 0;) {
        stored = stored * array->shape[axis] + index % array->shape[axis];
        index /= array->shape[axis];
    }
    return stored;
}

static bool refuse_pickle(const char *name, Place named_at, Diagnostics *diags) {
    diag_error(diags, named_at, "%s holds a pickle, which is never loaded because it can run code",
               name);
    diag_hint(diags, "save the array of numbers alone: np.save(\"motion.npy\", data[\"motion\"])");
    return false;
}

static bool refuse_other_file(const char *name, const Buffer *bytes, Place named_at,
                              Diagnostics *diags) {
    if (is_pickle(bytes)) {
        return refuse_pickle(name, named_at, diags);
    }
    if (!starts_with(bytes, ZIP_MAGIC)) {
        return diag_error(diags, named_at, "%s is not a NumPy array", name);
    }
    diag_error(diags, named_at, "%s is an archive, such as a .npz or a workbook, not one array",
               name);
    diag_hint(diags, "save one array of it with np.save, or one sheet of it as CSV");
    return false;
}

bool npy_parse(const char *name, const Buffer *bytes, Place named_at, NpyArray *out,
               Diagnostics *diags) {
    *out = (NpyArray){0};
    if (!starts_with(bytes, MAGIC)) {
        return refuse_other_file(name, bytes, named_at, diags);
    }
    const size_t length_at = MAGIC_BYTES + VERSION_BYTES;
    const size_t length_bytes =
        bytes->length > MAGIC_BYTES && bytes->data[MAGIC_BYTES] == 1 ? 2 : 4;
    const size_t header_at = length_at + length_bytes;
    const size_t header_bytes = bytes->length >= header_at
                                    ? read_unsigned(bytes->data + length_at, length_bytes, false)
                                    : 0;
    if (bytes->length < header_at || bytes->length - header_at < header_bytes) {
        return diag_error(diags, named_at, "%s is cut short, inside its header", name);
    }
    char header[LONGEST_HEADER + 1] = {0};
    memcpy(header, bytes->data + header_at,
           header_bytes < LONGEST_HEADER ? header_bytes : LONGEST_HEADER);

    const char *descr = entry_of(header, "descr");
    NpyLayout layout = {.is_fortran_order = *entry_of(header, "fortran_order") == 'T'};
    if (descr[0] != '\0' && strncmp(descr + 1, "|O", 2) == 0) {
        return refuse_pickle(name, named_at, diags);
    }
    if (!read_type(descr, &layout)) {
        diag_error(diags, named_at, "%s holds neither 4- or 8-byte floats nor whole numbers", name);
        diag_hint(diags, "convert it with array.astype(np.float32)");
        return false;
    }
    const double count = read_shape(entry_of(header, "shape"), out);
    const size_t stored = (bytes->length - header_at - header_bytes) / layout.bytes;
    if (count < 0) {
        return diag_error(diags, named_at, "%s has no readable shape in its header", name);
    }
    if (count > (double)stored) {
        return diag_error(diags, named_at, "%s is cut short: it holds %zu of its %.0f values", name,
                          stored, count);
    }
    if (count == 0) {
        return diag_error(diags, named_at, "%s is an empty array", name);
    }
    out->values = calloc((size_t)count, sizeof *out->values);
    const char *elements = bytes->data + header_at + header_bytes;
    for (size_t i = 0; out->values != NULL && i < (size_t)count; i++) {
        const size_t index = layout.is_fortran_order ? stored_index(out, i) : i;
        out->values[i] = read_element(elements + index * layout.bytes, layout);
    }
    return out->values != NULL || diag_out_of_memory(diags);
}

void npy_describe_shape(const NpyArray *array, Buffer *out) {
    buffer_print(out, "(");
    for (size_t axis = 0; axis < array->dimension_count; axis++) {
        buffer_printf(out, "%s%zu", axis > 0 ? ", " : "", array->shape[axis]);
    }
    buffer_print(out, array->dimension_count == 1 ? ",)" : ")");
}
