#include "import/clip/bvh.h"

#include "import/clip/bvh_scan.h"
#include "kin/machine.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_NODES = 200000,
    MAX_FRAMES = 10000000
};

static const double SHORTEST_FRAME_S = 1e-6;
static const double LONGEST_FRAME_S = 1e6;

/* In the order of BvhChannel, and then the ignored ones. */
static const char *const CHANNEL_NAMES[] = {"xposition", "yposition", "zposition",
                                            "xrotation", "yrotation", "zrotation",
                                            "xscale",    "yscale",    "zscale"};

typedef struct {
    BvhScanner scanner;
    Arena *arena;
    ARRAY(BvhNode) nodes;
    int32_t open; /* the node whose block is being read, or -1 */
    size_t column_count;
} BvhReader;

/* A name goes into tables and other files, so it keeps no control character. */
static const char *copy_name(Arena *arena, BvhWord name) {
    char *copy = arena_text(arena, name.text, name.length);
    for (size_t i = 0; copy != NULL && i < name.length; i++) {
        if ((unsigned char)copy[i] < ' ' || copy[i] == '\x7f') {
            copy[i] = ' ';
        }
    }
    return copy;
}

static bool open_node(BvhReader *reader, bool is_end_site) {
    BvhScanner *scanner = &reader->scanner;
    const BvhWord name = bvh_scan_name(scanner);
    if (reader->nodes.count == MAX_NODES) {
        return diag_error(scanner->diags, bvh_scan_place(scanner),
                          "a clip may have at most %d joints and End Sites", MAX_NODES);
    }
    if (!bvh_scan_accept(scanner, "{")) {
        return bvh_scan_refuse(scanner, bvh_scan_word(scanner), "'{'");
    }
    const BvhNode node = {.name = is_end_site ? "" : copy_name(reader->arena, name),
                          .parent = reader->open,
                          .is_end_site = is_end_site};
    if (node.name == NULL || !ARRAY_PUSH(&reader->nodes, node)) {
        return diag_out_of_memory(scanner->diags);
    }
    reader->open = (int32_t)reader->nodes.count - 1;
    return true;
}

static bool read_count(BvhScanner *scanner, const char *what, int limit, size_t *count) {
    const Place place = bvh_scan_place(scanner);
    double value = 0;
    if (!bvh_scan_number(scanner, what, &value)) {
        return false;
    }
    if (value < 0 || value > limit || value != floor(value)) {
        return diag_error(scanner->diags, place, "%s must be a whole number from 0 to %d", what,
                          limit);
    }
    *count = (size_t)value;
    return true;
}

static bool read_channels(BvhReader *reader, BvhNode *node) {
    BvhScanner *scanner = &reader->scanner;
    size_t count = 0;
    if (node->channel_count > 0) {
        return diag_error(scanner->diags, bvh_scan_place(scanner),
                          "this joint already has its CHANNELS");
    }
    if (!read_count(scanner, "the number of channels", BVH_MAX_CHANNELS, &count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const BvhWord word = bvh_scan_word(scanner);
        size_t kind = 0;
        while (kind < COUNT_OF(CHANNEL_NAMES) && !bvh_word_is(word, CHANNEL_NAMES[kind])) {
            kind++;
        }
        if (kind == COUNT_OF(CHANNEL_NAMES)) {
            return bvh_scan_refuse(scanner, word, "a channel such as Xposition or Zrotation");
        }
        node->channels[i] = (uint8_t)(kind < BVH_IGNORED ? kind : BVH_IGNORED);
    }
    node->channel_count = (uint8_t)count;
    node->first_column = reader->column_count;
    reader->column_count += count;
    return true;
}

static bool read_offset(BvhScanner *scanner, Vec3 *offset) {
    const char *what = "three numbers after OFFSET";
    return bvh_scan_number(scanner, what, &offset->x) &&
           bvh_scan_number(scanner, what, &offset->y) && bvh_scan_number(scanner, what, &offset->z);
}

static bool read_node_statement(BvhReader *reader) {
    BvhScanner *scanner = &reader->scanner;
    BvhNode *node = &reader->nodes.items[reader->open];
    const BvhWord word = bvh_scan_word(scanner);
    if (bvh_word_is(word, "}")) {
        reader->open = node->parent;
        return true;
    }
    if (bvh_word_is(word, "offset")) {
        return read_offset(scanner, &node->offset);
    }
    if (bvh_word_is(word, "channels")) {
        return read_channels(reader, node);
    }
    if (node->is_end_site) {
        return bvh_scan_refuse(scanner, word, "OFFSET or '}'");
    }
    if (bvh_word_is(word, "joint") || bvh_word_is(word, "root")) {
        return open_node(reader, false);
    }
    if (bvh_word_is(word, "end") || bvh_word_is(word, "endsite") || bvh_word_is(word, "end_site")) {
        return open_node(reader, true);
    }
    return bvh_scan_refuse(scanner, word, "OFFSET, CHANNELS, JOINT, End Site or '}'");
}

static bool read_hierarchy(BvhReader *reader) {
    BvhScanner *scanner = &reader->scanner;
    while (reader->nodes.count == 0 || !bvh_scan_accept(scanner, "motion")) {
        bvh_scan_accept(scanner, "hierarchy");
        const BvhWord word = bvh_scan_word(scanner);
        if (!bvh_word_is(word, "root") && !bvh_word_is(word, "joint")) {
            return bvh_scan_refuse(scanner, word,
                                   reader->nodes.count == 0 ? "a BVH clip's HIERARCHY and ROOT"
                                                            : "MOTION");
        }
        if (!open_node(reader, false)) {
            return false;
        }
        while (reader->open >= 0) {
            if (!read_node_statement(reader)) {
                return false;
            }
        }
    }
    return true;
}

static bool read_frame_count(BvhScanner *scanner, Bvh *bvh) {
    bvh_scan_accept(scanner, ":");
    if (!bvh_scan_accept(scanner, "frames")) {
        return bvh_scan_refuse(scanner, bvh_scan_word(scanner), "'Frames:'");
    }
    bvh_scan_accept(scanner, ":");
    return read_count(scanner, "the number of frames", MAX_FRAMES, &bvh->frame_count);
}

static bool read_frame_time(BvhScanner *scanner, Bvh *bvh) {
    if (!bvh_scan_accept(scanner, "frametime") &&
        !(bvh_scan_accept(scanner, "frame") && bvh_scan_accept(scanner, "time"))) {
        return bvh_scan_refuse(scanner, bvh_scan_word(scanner), "'Frame Time:'");
    }
    bvh_scan_accept(scanner, ":");
    const Place place = bvh_scan_place(scanner);
    if (!bvh_scan_number(scanner, "the seconds between frames", &bvh->frame_time_s)) {
        return false;
    }
    if (bvh->frame_time_s < SHORTEST_FRAME_S || bvh->frame_time_s > LONGEST_FRAME_S) {
        diag_error(scanner->diags, place, "the Frame Time must be from %g to %g seconds, not %g",
                   SHORTEST_FRAME_S, LONGEST_FRAME_S, bvh->frame_time_s);
        diag_hint(scanner->diags, "30 frames a second is 0.0333333");
        return false;
    }
    return true;
}

/* A row may be wrapped over several lines, but must end where a line ends. Otherwise one missing
 * value would shift all that follow into the wrong channels. */
static bool read_row(BvhScanner *scanner, double *row, size_t column_count) {
    const Place place = bvh_scan_place(scanner);
    size_t count = 0;
    size_t on_first_line = 0;
    while (count < column_count && !bvh_scan_is_over(scanner)) {
        do {
            double value = 0;
            if (!bvh_scan_number(scanner, "a number", &value)) {
                return false;
            }
            if (count < column_count) {
                row[count] = value;
            }
            count++;
        } while (!bvh_scan_line_is_over(scanner));
        on_first_line = on_first_line == 0 ? count : on_first_line;
    }
    return count == column_count ||
           diag_error(scanner->diags, place,
                      "too %s values: this row has %zu, and the hierarchy has %zu channels",
                      on_first_line < column_count ? "few" : "many", on_first_line, column_count);
}

static bool read_rows(BvhReader *reader, Bvh *bvh) {
    BvhScanner *scanner = &reader->scanner;
    /* A value takes two bytes or more, so a false count of frames cannot claim much memory. */
    const size_t most_rows = (scanner->source->length - scanner->at) / (2 * bvh->column_count) + 1;
    double *values =
        arena_alloc(reader->arena, most_rows < bvh->frame_count ? most_rows : bvh->frame_count,
                    bvh->column_count * sizeof *values);
    if (values == NULL) {
        return diag_out_of_memory(scanner->diags);
    }
    for (size_t frame = 0; frame < bvh->frame_count; frame++) {
        if (bvh_scan_is_over(scanner)) {
            diag_error(scanner->diags, bvh_scan_place(scanner),
                       "too few values: the clip ends after %zu of its %zu frames", frame,
                       bvh->frame_count);
            diag_hint(scanner->diags, "to play what is there, write 'Frames: %zu'", frame);
            return false;
        }
        if (!read_row(scanner, values + frame * bvh->column_count, bvh->column_count)) {
            return false;
        }
    }
    bvh->values = values;
    return true;
}

static bool read_motion(BvhReader *reader, Bvh *bvh) {
    BvhScanner *scanner = &reader->scanner;
    bvh->column_count = reader->column_count;
    if (!read_frame_count(scanner, bvh) || !read_frame_time(scanner, bvh) ||
        (bvh->frame_count > 0 && bvh->column_count > 0 && !read_rows(reader, bvh))) {
        return false;
    }
    if (!bvh_scan_is_over(scanner)) {
        diag_warning(scanner->diags, bvh_scan_place(scanner),
                     "the clip declares %zu frames, so the rows from here on are left out",
                     bvh->frame_count);
    }
    if (bvh->frame_count == 0) {
        bvh->frame_count = 1;
        for (size_t i = 0; i < reader->nodes.count; i++) {
            reader->nodes.items[i].channel_count = 0;
        }
    }
    return true;
}

static bool keep_nodes(const BvhReader *reader, Bvh *bvh) {
    BvhNode *nodes = arena_alloc(reader->arena, reader->nodes.count, sizeof *nodes);
    if (nodes == NULL) {
        return diag_out_of_memory(reader->scanner.diags);
    }
    for (size_t i = 0; i < reader->nodes.count; i++) {
        nodes[i] = reader->nodes.items[i];
    }
    bvh->nodes = nodes;
    bvh->node_count = reader->nodes.count;
    return true;
}

bool bvh_read(Bvh *bvh, Arena *arena, const Source *source, Diagnostics *diags) {
    BvhReader reader = {.scanner = {.source = source, .diags = diags}, .arena = arena, .open = -1};
    *bvh = (Bvh){0};
    const bool is_read =
        read_hierarchy(&reader) && read_motion(&reader, bvh) && keep_nodes(&reader, bvh);
    free(reader.nodes.items);
    return is_read;
}

Affine bvh_local_frame(const Bvh *bvh, size_t node, size_t frame) {
    const BvhNode *described = &bvh->nodes[node];
    const Vec3 base = bvh->adds_offsets ? described->offset : (Vec3){0, 0, 0};
    const Affine start = affine_translation(described->offset);
    Affine local;
    Machine machine;
    machine_init_frame(&machine, &local, 1, &start);
    for (size_t i = 0; i < described->channel_count; i++) {
        const double value = bvh->values[frame * bvh->column_count + described->first_column + i];
        switch (described->channels[i]) {
        case BVH_POSITION_X:
            local.origin.x = base.x + value;
            break;
        case BVH_POSITION_Y:
            local.origin.y = base.y + value;
            break;
        case BVH_POSITION_Z:
            local.origin.z = base.z + value;
            break;
        case BVH_ROTATION_X:
            machine_rotate_x(&machine, value);
            break;
        case BVH_ROTATION_Y:
            machine_rotate_y(&machine, value);
            break;
        case BVH_ROTATION_Z:
            machine_rotate_z(&machine, value);
            break;
        default:
            break;
        }
    }
    return local;
}

bool bvh_name_has(const char *name, const char *words) {
    const size_t name_length = strlen(name);
    while (*words != '\0') {
        const size_t length = strcspn(words, " ");
        for (size_t start = 0; start + length <= name_length; start++) {
            if (strncasecmp(name + start, words, length) == 0) {
                return true;
            }
        }
        words += length + 1;
    }
    return false;
}
