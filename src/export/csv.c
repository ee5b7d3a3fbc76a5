#include "export/csv.h"

#include "export/decimal.h"
#include "export/joint_visibility.h"

#include <stdlib.h>
#include <string.h>

enum {
    SECOND_DECIMALS = 6,
    METRE_DECIMALS = 7,
    PIXEL_DECIMALS = 4
};

struct CsvWriter {
    const Scene *scene;
    JointVisibility *sight;
    Buffer names;      /* "actor,joint," for each joint, one after another */
    size_t *name_ends; /* where each joint's ends, after a leading 0 */
};

/* A spreadsheet runs a cell that starts like a formula, quoted or not, unless an apostrophe leads.
 */
void csv_cell(Buffer *out, const char *name) {
    const bool is_formula = strcspn(name + strspn(name, " \t\r\n"), "=+-@") == 0 && name[0] != '\0';
    const char *quote = strpbrk(name, ",;\"\t\r\n") != NULL ? "\"" : "";
    buffer_print(out, quote);
    buffer_print(out, is_formula ? "'" : "");
    for (; *name != '\0'; name++) {
        buffer_append(out, *name == '"' ? "\"\"" : name, *name == '"' ? 2 : 1);
    }
    buffer_print(out, quote);
}

static void append_name(Buffer *out, const char *name) {
    csv_cell(out, name);
    buffer_print(out, ",");
}

CsvWriter *csv_create(const Scene *scene) {
    CsvWriter *writer = calloc(1, sizeof *writer);
    if (writer == NULL) {
        return NULL;
    }
    writer->scene = scene;
    writer->sight = joint_visibility_create(scene);
    writer->name_ends = calloc(scene->joints.count + 1, sizeof *writer->name_ends);
    for (size_t i = 0; writer->name_ends != NULL && i < scene->joints.count; i++) {
        const Joint *joint = &scene->joints.items[i];
        append_name(&writer->names, scene->actors.items[joint->actor].name);
        append_name(&writer->names, joint->name);
        writer->name_ends[i + 1] = writer->names.length;
    }
    if (writer->sight == NULL || writer->name_ends == NULL || writer->names.failed) {
        csv_destroy(writer);
        return NULL;
    }
    return writer;
}

void csv_destroy(CsvWriter *writer) {
    if (writer != NULL) {
        joint_visibility_destroy(writer->sight);
        buffer_free(&writer->names);
        free(writer->name_ends);
        free(writer);
    }
}

void csv_header(Buffer *out) {
    buffer_print(out, "frame,time,actor,joint,x,y,z,px,py,contact,visible\n");
}

static void append_number(Buffer *out, double value, int decimals) {
    decimal_append(out, value, decimals);
    buffer_append(out, ",", 1);
}

static void append_place(Buffer *out, const Camera *camera, Vec3 point_world) {
    append_number(out, point_world.x, METRE_DECIMALS);
    append_number(out, point_world.y, METRE_DECIMALS);
    append_number(out, point_world.z, METRE_DECIMALS);
    Vec2 point_px;
    if (camera_project(camera, point_world, &point_px)) {
        append_number(out, point_px.x, PIXEL_DECIMALS);
        append_number(out, point_px.y, PIXEL_DECIMALS);
    } else {
        buffer_print(out, ",,");
    }
}

void csv_rows(CsvWriter *writer, int64_t frame, const Pose *pose, Buffer *out) {
    const Scene *scene = writer->scene;
    if (!joint_visibility_prepare(writer->sight, pose)) {
        out->failed = true;
        return;
    }
    for (size_t i = 0; i < scene->joints.count; i++) {
        const int32_t actor = scene->joints.items[i].actor;
        if (!pose->exists[actor]) {
            continue;
        }
        append_number(out, (double)frame, 0);
        append_number(out, pose->time_s, SECOND_DECIMALS);
        buffer_append(out, writer->names.data + writer->name_ends[i],
                      writer->name_ends[i + 1] - writer->name_ends[i]);
        append_place(out, &pose->camera, pose->joints[i].origin);
        if (scene->actors.items[actor].clip == NULL) {
            buffer_append(out, pose->contacts[i] ? "1" : "0", 1);
        }
        buffer_append(out, joint_visibility_sees(writer->sight, (int32_t)i) ? ",1\n" : ",0\n", 3);
    }
}
