#include "import/mesh/truncation.h"

#include "base/array.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PLY_MAX_PROPERTIES = 256,
    PLY_LONGEST_LINE = 128
};

static const char BLANKS[] = " \t\r\n";

static const char *next_line(const char *line) {
    line += strcspn(line, "\r\n");
    return line + strspn(line, "\r\n");
}

static bool starts_with_word(const char *line, const char *word) {
    const size_t length = strlen(word);
    return strncmp(line, word, length) == 0 && strchr(BLANKS, line[length]) != NULL;
}

bool text_stl_is_cut(const char *text) {
    bool is_open = true;
    for (const char *line = text; *line != '\0'; line = next_line(line)) {
        line += strspn(line, BLANKS);
        if (strncmp(line, "endsolid", strlen("endsolid")) == 0 || starts_with_word(line, "end")) {
            is_open = false;
        } else if (starts_with_word(line, "facet")) {
            is_open = true;
        }
    }
    return is_open;
}

/* Marks the vertices that a face, line or point names, and returns how many it names. */
static size_t mark_used(const char *line, bool *is_used, size_t vertex_count) {
    size_t count = 0;
    const char *at = line + 1 + strspn(line + 1, " \t");
    for (; strchr("\r\n", *at) == NULL; at += strspn(at, " \t"), count++) {
        const long long number = strtoll(at, NULL, 10);
        const long long index = number < 0 ? (long long)vertex_count + number : number - 1;
        if (index >= 0 && (size_t)index < vertex_count) {
            is_used[index] = true;
        }
        at += strcspn(at, BLANKS);
    }
    return count;
}

bool obj_is_cut(const char *text) {
    const size_t length = strlen(text);
    if (length == 0 || strchr("\r\n", text[length - 1]) != NULL) {
        return false;
    }
    ARRAY(bool) used = {0};
    bool is_half_a_face = false;
    for (const char *line = text; *line != '\0'; line = next_line(line)) {
        line += strspn(line, BLANKS);
        is_half_a_face = false;
        if (starts_with_word(line, "v") && !ARRAY_PUSH(&used, false)) {
            break;
        }
        if (*line != '\0' && strchr("flp", *line) != NULL && strchr(BLANKS, line[1]) != NULL) {
            is_half_a_face = mark_used(line, used.items, used.count) < 3 && *line == 'f';
        }
    }
    const bool has_spare_vertex = used.count > 0 && memchr(used.items, false, used.count) != NULL;
    free(used.items);
    return is_half_a_face || has_spare_vertex;
}

typedef struct {
    size_t count_bytes; /* 0 unless it is a list */
    size_t value_bytes;
} PlyProperty;

typedef struct {
    const char *at, *end;
    bool is_text, is_big_endian;
} PlyBody;

static size_t ply_type_bytes(const char *type) {
    if (strstr(type, "char") != NULL || strchr(type, '8') != NULL) {
        return 1;
    }
    if (strstr(type, "short") != NULL || strstr(type, "16") != NULL) {
        return 2;
    }
    return strstr(type, "double") != NULL || strstr(type, "64") != NULL ? 8 : 4;
}

/* Steps over one value. `whole` gets it, if it is a whole number. False at the end of the file. */
static bool ply_take(PlyBody *body, size_t bytes, uint64_t *whole) {
    *whole = 0;
    if (body->is_text) {
        body->at += strspn(body->at, BLANKS);
        const size_t length = strcspn(body->at, BLANKS);
        *whole = strtoull(body->at, NULL, 10);
        body->at += length;
        return length > 0;
    }
    if ((size_t)(body->end - body->at) < bytes) {
        return false;
    }
    for (size_t i = 0; i < bytes; i++) {
        *whole = *whole << 8 | (uint8_t)body->at[body->is_big_endian ? i : bytes - 1 - i];
    }
    body->at += bytes;
    return true;
}

static bool ply_take_element(PlyBody *body, const PlyProperty *properties, size_t property_count,
                             uint64_t rows) {
    for (uint64_t row = 0; row < rows && property_count > 0; row++) {
        for (size_t i = 0; i < property_count; i++) {
            uint64_t count = 1;
            uint64_t value = 0;
            if (properties[i].count_bytes > 0 &&
                !ply_take(body, properties[i].count_bytes, &count)) {
                return false;
            }
            for (; count > 0; count--) {
                if (!ply_take(body, properties[i].value_bytes, &value)) {
                    return false;
                }
            }
        }
    }
    return true;
}

/* Walks the header, and the body beside it an element at a time. */
bool ply_is_cut(const char *bytes, size_t length) {
    const char *header_end = strstr(bytes, "end_header");
    if (header_end == NULL) {
        return true;
    }
    PlyBody body = {.at = header_end + strcspn(header_end, "\r\n"), .end = bytes + length};
    body.at += *body.at == '\r';
    body.at += *body.at == '\n';

    PlyProperty properties[PLY_MAX_PROPERTIES];
    size_t property_count = 0;
    uint64_t rows = 0;
    for (const char *at = bytes; at < header_end; at = next_line(at)) {
        char line[PLY_LONGEST_LINE];
        char words[4][PLY_LONGEST_LINE] = {""};
        (void)snprintf(line, sizeof line, "%.*s", (int)strcspn(at, "\r\n"), at);
        (void)sscanf(line, "%127s %127s %127s %127s", words[0], words[1], words[2], words[3]);
        if (strcmp(words[0], "format") == 0) {
            body.is_text = strcmp(words[1], "ascii") == 0;
            body.is_big_endian = strcmp(words[1], "binary_big_endian") == 0;
        } else if (strcmp(words[0], "element") == 0) {
            if (!ply_take_element(&body, properties, property_count, rows)) {
                return true;
            }
            property_count = 0;
            rows = strtoull(words[2], NULL, 10);
        } else if (strcmp(words[0], "property") == 0 && property_count < PLY_MAX_PROPERTIES) {
            properties[property_count++] =
                strcmp(words[1], "list") == 0
                    ? (PlyProperty){ply_type_bytes(words[2]), ply_type_bytes(words[3])}
                    : (PlyProperty){0, ply_type_bytes(words[1])};
        }
    }
    return !ply_take_element(&body, properties, property_count, rows);
}
