#include "base/cpu_quota.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_TABLE_BYTES = 16 << 20,
    MAX_QUOTA_BYTES = 256,
    MOUNT_ROOT_FIELD = 3 /* in a line of mountinfo; the mount point follows */
};

/* A mounted hierarchy of groups that may limit processor time. */
typedef struct {
    bool is_version_2;
    const char *root;  /* the group that is mounted */
    const char *point; /* where */
} GroupMount;

static const char *read_in(const char *folder, const char *name, size_t limit_bytes, Buffer *text) {
    Buffer path = {0};
    buffer_clear(text);
    file_read(path_join(&path, folder, name), limit_bytes, text);
    buffer_free(&path);
    return buffer_text(text);
}

/* In a list with commas, which ends at a colon or with its text. */
static bool lists_cpu(const char *list) {
    for (;; list++) {
        const size_t length = strcspn(list, ",:");
        if (length == strlen("cpu") && strncmp(list, "cpu", length) == 0) {
            return true;
        }
        list += length;
        if (*list != ',') {
            return false;
        }
    }
}

/* A group allows so many microseconds in each period; "max" or -1 sets no limit. */
static long quota_of_group(const char *folder, bool is_version_2, long most) {
    Buffer text = {0};
    char *rest = NULL;
    const char *name = is_version_2 ? "cpu.max" : "cpu.cfs_quota_us";
    const long long quota = strtoll(read_in(folder, name, MAX_QUOTA_BYTES, &text), &rest, 10);
    const long long period =
        strtoll(is_version_2 ? rest : read_in(folder, "cpu.cfs_period_us", MAX_QUOTA_BYTES, &text),
                NULL, 10);
    buffer_free(&text);
    return quota > 0 && period > 0 && quota / period < most ? (long)((quota - 1) / period + 1)
                                                            : most;
}

/* A container may see only its own group, mounted where the whole hierarchy would be. */
static long quota_along(GroupMount mount, const char *group, long most) {
    const size_t hidden = strcmp(mount.root, "/") == 0 ? 0 : strlen(mount.root);
    const char *below = strncmp(group, mount.root, hidden) == 0 ? group + hidden : "";
    Buffer folder = {0};
    buffer_print(&folder, mount.point);
    for (;;) {
        most = quota_of_group(buffer_text(&folder), mount.is_version_2, most);
        if (below[0] != '/' || below[1] == '\0') {
            break;
        }
        const size_t length = 1 + strcspn(below + 1, "/");
        buffer_append(&folder, below, length);
        below += length;
    }
    buffer_free(&folder);
    return most;
}

/* Each line of the process's groups is NUMBER:CONTROLLERS:GROUP, with no controllers in version 2.
 */
static long quota_in(GroupMount mount, const char *process_folder, long most) {
    Buffer text = {0};
    char *later = NULL;
    read_in(process_folder, "cgroup", MAX_TABLE_BYTES, &text);
    for (char *line = text.failed ? NULL : strtok_r(text.data, "\n", &later); line != NULL;
         line = strtok_r(NULL, "\n", &later)) {
        const char *controllers = strchr(line, ':');
        const char *group = controllers != NULL ? strchr(controllers + 1, ':') : NULL;
        if (group != NULL &&
            (mount.is_version_2 ? group == controllers + 1 : lists_cpu(controllers + 1))) {
            most = quota_along(mount, group + 1, most);
        }
    }
    buffer_free(&text);
    return most;
}

/* After " - ", a line has the file system's type, its source and its options. */
static bool parse_mount(char *line, GroupMount *mount) {
    mount->is_version_2 = strstr(line, " - cgroup2 ") != NULL;
    if (!mount->is_version_2 &&
        (strstr(line, " - cgroup ") == NULL || !lists_cpu(strrchr(line, ' ') + 1))) {
        return false;
    }
    char *later = NULL;
    mount->root = strtok_r(line, " ", &later);
    for (int field = 0; field < MOUNT_ROOT_FIELD; field++) {
        mount->root = strtok_r(NULL, " ", &later);
    }
    mount->point = strtok_r(NULL, " ", &later);
    return mount->root != NULL && mount->point != NULL;
}

long cpu_quota(const char *process_folder, long most) {
    Buffer text = {0};
    char *later = NULL;
    read_in(process_folder, "mountinfo", MAX_TABLE_BYTES, &text);
    for (char *line = text.failed ? NULL : strtok_r(text.data, "\n", &later); line != NULL;
         line = strtok_r(NULL, "\n", &later)) {
        GroupMount mount;
        if (parse_mount(line, &mount)) {
            most = quota_in(mount, process_folder, most);
        }
    }
    buffer_free(&text);
    return most;
}
