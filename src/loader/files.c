/* The files that a scene names. Each included one is read and parsed once. */
#include "loader/statements.h"

#include "base/file.h"
#include "import/robot/urdf.h"
#include "lang/decode.h"
#include "loader/lint.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    INCLUDE_WORK = 16
};

const Source *source_create(Builder *builder, const char *name, const char *text, size_t length) {
    Arena *arena = &builder->scene->arena;
    Source *source = arena_alloc(arena, 1, sizeof *source);
    const char *name_copy = arena_text(arena, name, strlen(name));
    const char *text_copy = arena_text(arena, text, length);
    if (source == NULL || name_copy == NULL || text_copy == NULL) {
        builder_out_of_memory(builder);
        return NULL;
    }
    *source = (Source){name_copy, text_copy, length};
    return source;
}

SceneFile *file_parse(Builder *builder, const Source *source, const char *word) {
    SceneFile *file = source != NULL ? calloc(1, sizeof *file) : NULL;
    if (file == NULL) {
        builder_out_of_memory(builder);
        return NULL;
    }
    file->older = builder->newest_file;
    builder->newest_file = file;
    const bool is_usable =
        word == NULL ? syntax_parse(&file->tree, source, &builder->symbols, builder->file_diags)
                     : syntax_parse_values(&file->tree, source, word, &builder->symbols,
                                           builder->file_diags);
    builder->tree_bytes += tree_bytes(&file->tree) + source->length;
    if (is_usable && !lint_tree(&file->tree, builder->file_diags)) {
        builder_out_of_memory(builder);
    }
    return is_usable ? file : NULL;
}

void file_identify(SceneFile *file, const char *path) {
    struct stat status;
    if (stat(path, &status) == 0) {
        file->device = status.st_dev;
        file->inode = status.st_ino;
    }
}

void note_file_used(Buffer *files_used, const char *path) {
    if (files_used != NULL) {
        buffer_append(files_used, path, strlen(path) + 1);
    }
}

/* A name with a backslash is refused only where no file has it. */
static bool check_windows_path(const Line *line, size_t index, const Symbol *name,
                               const Symbol *path) {
    if (strpbrk(name->text, "\\\n") == NULL || file_exists(path->text)) {
        return true;
    }
    const bool has_break = strchr(name->text, '\n') != NULL;
    fail_value(line->builder, value_place(line, index), "cannot read %s: %s", path->text,
               has_break ? "the \\n in its name stands for a line break" : strerror(ENOENT));
    diag_hint(line->builder->diags, "write '/' between folders, not '\\'");
    return false;
}

bool note_path_used(Builder *builder, const Symbol *path) {
    if (builder_find(builder, SPACE_PATH, NONE, path) == NONE) {
        note_file_used(builder->files_used, path->text);
    }
    return builder_name(builder, SPACE_PATH, NONE, path, 0);
}

bool read_path(const Line *line, size_t index, const Symbol **path) {
    Builder *builder = line->builder;
    const Symbol *name = NULL;
    if (!read_string(line, index, &name)) {
        return false;
    }
    if (name->length == 0) {
        fail_value(builder, value_place(line, index), "a file's name cannot be empty");
        return false;
    }
    /* A name that comes through a param is relative to where it was written. */
    const char *holder =
        (is_given(builder->origin) ? builder->origin : line_place(line)).source->name;
    buffer_clear(&builder->scratch);
    if (name->text[0] != '/') {
        buffer_append(&builder->scratch, holder, (size_t)(path_name(holder) - holder));
    }
    buffer_print(&builder->scratch, name->text);
    *path = builder_scratch_symbol(builder);
    if (*path == NULL) {
        return false;
    }
    return note_path_used(builder, *path) && check_windows_path(line, index, name, *path);
}

bool load_bytes(const char *path, size_t limit_bytes, Place place, Buffer *text,
                Diagnostics *diags) {
    const char *name = path != NULL ? path : "standard input";
    const int error = file_read(path, limit_bytes, text);
    if (error == EFBIG) {
        return diag_error(diags, place, "%s is past the limit of %s", name,
                          limit_bytes == MAX_CLIP_BYTES   ? "2 GB for a clip"
                          : limit_bytes == MAX_URDF_BYTES ? "32 MB for a URDF"
                                                          : "64 MB of scene text");
    }
    if (error != 0) {
        return diag_error(diags, place, "cannot read %s: %s", name, strerror(error));
    }
    return true;
}

bool load_text(const char *path, size_t limit_bytes, Place place, Buffer *text,
               Diagnostics *diags) {
    return load_bytes(path, limit_bytes, place, text, diags) &&
           decode_text(text, path, place, diags);
}

static SceneFile *read_included(Builder *builder, const Symbol *path, Place place) {
    Buffer text = {0};
    SceneFile *file = NULL;
    const size_t room =
        builder->text_bytes < MAX_TEXT_BYTES ? MAX_TEXT_BYTES - builder->text_bytes : 0;
    if (load_text(path->text, room, place, &text, builder->file_diags)) {
        builder->text_bytes += text.length;
        file =
            file_parse(builder, source_create(builder, path->text, text.data, text.length), NULL);
    }
    buffer_free(&text);
    if (file != NULL) {
        file_identify(file, path->text);
    }
    return file;
}

static SceneFile *find_included(const Line *line) {
    Builder *builder = line->builder;
    const Symbol *path = NULL;
    if (!read_path(line, 0, &path)) {
        return NULL;
    }
    const int32_t known = builder_find(builder, SPACE_FILE, NONE, path);
    if (known != NONE) {
        return builder->includes.items[known];
    }
    SceneFile *file = read_included(builder, path, value_place(line, 0));
    const int32_t index = (int32_t)builder->includes.count;
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    const bool is_kept = BUILDER_PUSH(builder, &builder->includes, file);
    return is_kept && builder_name(builder, SPACE_FILE, NONE, path, index) ? file : NULL;
}

SceneFile *file_enter(const Line *line) {
    Builder *builder = line->builder;
    SceneFile *file = find_included(line);
    if (file == NULL) {
        return NULL;
    }
    for (const SceneFile *open = builder->file; open != NULL; open = open->includer) {
        if (open == file ||
            (file->inode != 0 && open->inode == file->inode && open->device == file->device)) {
            fail(builder, value_place(line, 0), "an include cycle: %s includes itself%s",
                 open->tree.source->name, open == builder->file ? "" : ", through this line");
            return NULL;
        }
    }
    if (builder->depth >= MAX_NESTING) {
        fail(builder, value_place(line, 0), "blocks and includes are nested too deeply");
        return NULL;
    }
    builder->work += INCLUDE_WORK + (size_t)builder->depth;
    builder->depth++;
    file->includer = builder->file;
    builder->file = file;
    return file;
}

void file_leave(Builder *builder) {
    builder->file = builder->file->includer;
    builder->depth--;
}

bool includes_by_string(const Line *line) {
    return symbol_is(line->statement->word, "include") && line->count == 1 &&
           line_phrase(line, 0)->term_count == 1 && line_first_term(line, 0)->kind == TERM_STRING;
}

void scan_statements(Builder *builder, const Tree *tree, Span statements, bool splices,
                     void (*visit)(const Line *line, void *data), void *data) {
    const size_t end = (size_t)statements.first + (size_t)statements.count;
    for (size_t at = (size_t)statements.first; at < end;) {
        const Line line = line_at(builder, NULL, tree, at);
        const Symbol *word = line.statement->word;
        const bool enters = splices && (symbol_is(word, "if") || symbol_is(word, "else") ||
                                        symbol_is(word, "repeat"));
        at = enters ? at + 1 : line.statement->end;
        if (line.statement->is_broken || !includes_by_string(&line)) {
            visit(&line, data);
            continue;
        }
        const SceneFile *file =
            builder_may_go_on(builder, line_place(&line)) ? file_enter(&line) : NULL;
        if (file != NULL) {
            const Span whole = {0, (int32_t)file->tree.statements.count};
            builder->work += file->tree.statements.count;
            scan_statements(builder, &file->tree, whole, splices, visit, data);
            file_leave(builder);
        }
    }
}
