/* package://NAME/REST is sought, from the URDF's folder upwards, in a folder of that name or beside
 * one, and then along ROS_PACKAGE_PATH. A package that was renamed when it was downloaded is last
 * taken to be the URDF's own folder, or one of the two above it. A full path, which Xacro writes
 * for the machine that it ran on, is sought in those folders too, by ever fewer of its last parts.
 */
#include "import/robot/mesh_path.h"

#include "base/file.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    PLACES_LISTED = 8,
    UNNAMED_LEVELS = 3
};

typedef struct {
    Buffer *path;
    Buffer *files_used;
    Buffer tried;
    size_t tried_count;
} MeshSearch;

static bool try_path(MeshSearch *search, const char *folder, size_t folder_length,
                     const char *rest) {
    buffer_clear(search->path);
    buffer_printf(search->path, "%.*s%s%s", (int)folder_length, folder,
                  folder_length > 0 ? "/" : "", rest);
    if (file_is_regular(buffer_text(search->path))) {
        return true;
    }
    if (search->tried_count++ < PLACES_LISTED) {
        buffer_printf(&search->tried, "%s%s", search->tried.length > 0 ? ", " : "",
                      buffer_text(search->path));
        if (search->files_used != NULL) {
            buffer_append(search->files_used, buffer_text(search->path), search->path->length + 1);
        }
    }
    return false;
}

static size_t parent_length(const char *folder, size_t length) {
    while (length > 0 && folder[--length] != '/') {
    }
    return length;
}

static bool try_upwards(MeshSearch *search, const char *folder, size_t levels, const char *rest) {
    for (size_t length = strlen(folder); length > 0 && levels-- > 0;
         length = parent_length(folder, length)) {
        if (try_path(search, folder, length, rest)) {
            return true;
        }
    }
    return false;
}

/* An entry is a package's own folder, or one that holds packages. */
static bool try_package_path(MeshSearch *search, const char *package_and_rest) {
    const char *entry = getenv("ROS_PACKAGE_PATH");
    while (entry != NULL && *entry != '\0') {
        const size_t length = strcspn(entry, ":");
        const size_t parent =
            parent_length(entry, length - (length > 0 && entry[length - 1] == '/'));
        if (length > 0 && (try_path(search, entry, length, package_and_rest) ||
                           try_path(search, entry, parent, package_and_rest))) {
            return true;
        }
        entry += length + (entry[length] == ':');
    }
    return false;
}

/* A bare name could be another mesh's, as visual and collision meshes share theirs. */
static bool try_endings(MeshSearch *search, const char *folder, const char *path) {
    if (strlen(path) >= PATH_MAX) {
        return false;
    }
    for (const char *slash = path; strchr(slash + 1, '/') != NULL; slash = strchr(slash + 1, '/')) {
        if (try_upwards(search, folder, UNNAMED_LEVELS, slash + 1)) {
            return true;
        }
    }
    return false;
}

static const char *after_prefix(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static bool search_from(MeshSearch *search, const char *folder, const char *name) {
    const char *package = after_prefix(name, "package://");
    package = package != NULL ? package : after_prefix(name, "model://");
    if (package == NULL) {
        const char *local = after_prefix(name, "file://");
        local = local != NULL ? local : name;
        return local[0] == '/'
                   ? try_path(search, "", 0, local) || try_endings(search, folder, local)
                   : try_upwards(search, folder, 2, local);
    }
    const char *rest = strchr(package, '/');
    return try_upwards(search, folder, SIZE_MAX, package) || try_package_path(search, package) ||
           (rest != NULL && try_upwards(search, folder, UNNAMED_LEVELS, rest + 1));
}

bool robot_find_mesh(const Robot *robot, const RobotShape *shape, Buffer *path, Buffer *files_used,
                     Diagnostics *diags) {
    const char *urdf = robot->source->name;
    buffer_clear(path);
    buffer_printf(path, "%.*s.", (int)(path_name(urdf) - urdf), urdf);
    char *folder = realpath(buffer_text(path), NULL);
    MeshSearch search = {.path = path, .files_used = files_used};
    Buffer name = {0};
    for (const char *at = shape->mesh; *at != '\0'; at++) {
        buffer_append(&name, *at == '\\' ? "/" : at, 1);
    }
    const bool is_found = search_from(&search, folder != NULL ? folder : ".", buffer_text(&name));
    if (!is_found) {
        diag_error(diags, shape->place, "cannot find the mesh %s", shape->mesh);
        diag_hint(diags, "it was sought at %s%s", buffer_text(&search.tried),
                  search.tried_count > PLACES_LISTED ? " and elsewhere" : "");
        diag_hint(diags, "add its package's folder to ROS_PACKAGE_PATH%s",
                  shape->is_collision ? "" : ", or draw the robot with 'show collision'");
    }
    buffer_free(&search.tried);
    buffer_free(&name);
    free(folder);
    return is_found;
}
