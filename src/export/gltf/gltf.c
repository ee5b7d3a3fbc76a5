#include "export/gltf/gltf.h"

#include "base/elementary.h"
#include "base/quat.h"
#include "base/random.h"
#include "export/gltf/glb_animation.h"
#include "export/gltf/glb_mesh.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_MORPHING_POINTS = 64
};

static const double FLOOR_MARGIN_M = 20;
static const double FAR_PLANE_M = 10000;
static const double SUN_LUX = 2.5;

/* The actors are the file's first nodes, and the joints follow them. */
typedef struct {
    const Recording *recording;
    const Scene *scene;
    Diagnostics *diags;
    Glb glb;
    GlbAnimation motion;
    Tessellation mesh;
    Table solid_meshes;
} SceneWriter;

static int32_t node_of(const SceneWriter *writer, int32_t actor, int32_t joint) {
    return joint != NONE ? (int32_t)writer->scene->actors.count + joint : actor;
}

/* Gives the node its first key, and with an interpolation all the others. */
static void set_property(SceneWriter *writer, int32_t node, const char *path, const Track *track,
                         const char *interpolation) {
    if (track->width == 0) {
        return;
    }
    glb_set_node(&writer->glb, node, path,
                 glb_floats(&writer->glb, track_key(track, 0), track->width));
    if (interpolation != NULL) {
        glb_animate(&writer->motion, node, path, track, interpolation);
    }
}

static void set_track(SceneWriter *writer, int32_t node, const char *path, const Track *track) {
    set_property(writer, node, path, track, track_changes(track) ? "LINEAR" : NULL);
}

/* -1 for a mesh with nothing in it. */
static int32_t add_mesh(SceneWriter *writer, GlbSurface surface) {
    if (writer->mesh.failed || writer->mesh.indices.count == 0) {
        return -1;
    }
    return glb_add(
        &writer->glb, "meshes",
        json_pack("{s[o]}", "primitives", glb_primitive(&writer->glb, &writer->mesh, surface)));
}

/* Shapes that look alike share a mesh. */
static int32_t solid_mesh(SceneWriter *writer, const Shape *shape) {
    const double traits[] = {shape->solid.kind,   shape->solid.size.x, shape->solid.size.y,
                             shape->solid.size.z, shape->color.red,    shape->color.green,
                             shape->color.blue,   shape->color.alpha,  shape->wire,
                             shape->glows};
    uint64_t key = 0;
    for (size_t i = 0; i < COUNT_OF(traits); i++) {
        uint64_t bits = 0;
        memcpy(&bits, &traits[i], sizeof bits);
        key = random_substream(key, bits);
    }
    int32_t mesh = table_get(&writer->solid_meshes, key);
    if (mesh < 0) {
        tessellate_solid(&writer->mesh, shape->solid, shape->wire);
        mesh = add_mesh(writer, glb_surface_of(writer->scene, shape));
        writer->glb.failed |= mesh >= 0 && !table_put(&writer->solid_meshes, key, mesh);
    }
    return mesh;
}

static int32_t points_mesh(SceneWriter *writer, int32_t node, const Shape *shape,
                           const Track *track) {
    const size_t count = track->width / 3;
    Vec3 *points = calloc(count + 1, sizeof *points);
    if (points == NULL) {
        writer->glb.failed = true;
        return -1;
    }
    for (size_t i = 0; i < count; i++) {
        const float *first = track->values.items + 3 * i;
        points[i] = (Vec3){first[0], first[1], first[2]};
    }
    tessellate_points(&writer->mesh, shape->solid.kind, points, count, shape->wire);
    free(points);
    const int32_t mesh = add_mesh(writer, glb_surface_of(writer->scene, shape));
    if (mesh < 0 || !track_changes(track)) {
        return mesh;
    }
    if (count <= MAX_MORPHING_POINTS) {
        const json_t *primitives =
            json_object_get(glb_item(&writer->glb, "meshes", mesh), "primitives");
        glb_animate_points(&writer->motion, node, json_array_get(primitives, 0), track);
    } else {
        diag_warning(writer->diags, writer->scene->actors.items[shape->actor].place,
                     "a polygon or line of over %d moving points keeps its first form in glTF",
                     MAX_MORPHING_POINTS);
    }
    return mesh;
}

static void set_mesh(SceneWriter *writer, int32_t node, int32_t mesh) {
    if (mesh >= 0) {
        glb_set_node(&writer->glb, node, "mesh", json_integer(mesh));
    }
}

static int32_t add_shape_node(SceneWriter *writer, size_t shape, const char *suffix,
                              int32_t parent) {
    Buffer name = {0};
    buffer_printf(&name, "shape %zu%s", shape, suffix);
    const int32_t node = glb_add_node(&writer->glb, buffer_text(&name), parent);
    buffer_free(&name);
    return node;
}

static void write_shape(SceneWriter *writer, size_t index) {
    const Shape *shape = &writer->scene->shapes.items[index];
    const ShapeTracks *tracks = &writer->recording->shapes[index];
    if (tracks->inner_rotation.width == 0) {
        return;
    }
    const float *turn = track_key(&tracks->inner_rotation, 0);
    const bool is_sheared =
        track_changes(&tracks->inner_rotation) || turn[0] != 0 || turn[1] != 0 || turn[2] != 0;
    int32_t node = add_shape_node(writer, index, is_sheared ? " shear" : "",
                                  node_of(writer, shape->actor, shape->joint));
    set_track(writer, node, "translation", &tracks->outer.translation);
    set_track(writer, node, "rotation", &tracks->outer.rotation);
    set_track(writer, node, "scale", &tracks->outer.scale);
    if (is_sheared) {
        node = add_shape_node(writer, index, "", node);
        set_track(writer, node, "rotation", &tracks->inner_rotation);
    }
    set_mesh(writer, node,
             shape->points.count > 0 ? points_mesh(writer, node, shape, &tracks->points)
                                     : solid_mesh(writer, shape));
}

/* Every joint has rotation keys, so that an engine which blends clips sets them all. */
static void write_joint(SceneWriter *writer, size_t index) {
    const Joint *joint = &writer->scene->joints.items[index];
    const NodeTracks *tracks = &writer->recording->joints[index];
    const int32_t node =
        glb_add_node(&writer->glb, joint->name, node_of(writer, joint->actor, joint->parent));
    set_track(writer, node, "translation", &tracks->translation);
    set_property(writer, node, "rotation", &tracks->rotation, "LINEAR");
}

static void write_actor(SceneWriter *writer, size_t index) {
    const NodeTracks *tracks = &writer->recording->actors[index];
    const int32_t node = glb_add_node(&writer->glb, writer->scene->actors.items[index].name, -1);
    set_track(writer, node, "translation", &tracks->translation);
    set_track(writer, node, "rotation", &tracks->rotation);
    set_property(writer, node, "scale", &tracks->scale,
                 track_changes(&tracks->scale) ? "STEP" : NULL);
}

static void write_ground(SceneWriter *writer, Color color) {
    const Vec3 margin = {FLOOR_MARGIN_M, 0, FLOOR_MARGIN_M};
    const Bounds action = writer->recording->action;
    tessellate_ground(&writer->mesh, &writer->scene->ground,
                      (Bounds){vec3_sub(action.low, margin), vec3_add(action.high, margin)});
    const int32_t mesh =
        add_mesh(writer, (GlbSurface){.color = color, .is_unlit = writer->scene->flat_shading});
    if (mesh >= 0) {
        set_mesh(writer, glb_add_node(&writer->glb, "ground", -1), mesh);
    }
}

static json_t *lens_json(const Camera *camera) {
    const double aspect = (double)camera->width / camera->height;
    if (camera->ortho_width > 0) {
        return json_pack("{ss s{sf sf sf sf}}", "type", "orthographic", "orthographic", "xmag",
                         camera->ortho_width / 2, "ymag", camera->ortho_width / 2 / aspect, "zfar",
                         FAR_PLANE_M, "znear", CAMERA_NEAR_M);
    }
    return json_pack("{ss s{sf sf sf}}", "type", "perspective", "perspective", "aspectRatio",
                     aspect, "yfov", 2 * exact_atan2(0.5 / aspect, camera->focal), "znear",
                     CAMERA_NEAR_M);
}

static void write_camera(SceneWriter *writer) {
    const Recording *recording = writer->recording;
    Glb *glb = &writer->glb;
    if (recording->zooms) {
        diag_warning(writer->diags, writer->scene->camera.place,
                     "glTF cannot zoom, so its camera keeps the first frame's lens");
    }
    const int32_t node = glb_add_node(glb, "camera", -1);
    glb_set_node(glb, node, "camera",
                 json_integer(glb_add(glb, "cameras", lens_json(&recording->first_camera))));
    set_track(writer, node, "translation", &recording->camera.translation);
    set_track(writer, node, "rotation", &recording->camera.rotation);
}

/* A light shines along its -z. */
static void write_sun(SceneWriter *writer) {
    static const char extension[] = "KHR_lights_punctual";
    Glb *glb = &writer->glb;
    const Vec3 up = {0, 1, 0};
    const Affine frame =
        affine_rotation_between((Vec3){0, 0, 1}, vec3_unit_or(writer->recording->light, up));
    const Quat turn = quat_from_frame(&frame);
    const int32_t node = glb_add_node(glb, "sun", -1);
    glb_set_node(
        glb, node, "rotation",
        glb_floats(glb, (float[]){(float)turn.x, (float)turn.y, (float)turn.z, (float)turn.w}, 4));
    glb_set_node(glb, node, "extensions", json_pack("{s{si}}", extension, "light", 0));
    glb_use_extension(glb, extension);
    glb_set(glb, glb->root, "extensions",
            json_pack("{s{s[{ss sf}]}}", extension, "lights", "type", "directional", "intensity",
                      SUN_LUX));
}

bool gltf_write(const Recording *recording, Color ground_color, Buffer *out, Diagnostics *diags) {
    const Scene *scene = recording->scene;
    if (recording->failed) {
        return diag_out_of_memory(diags);
    }
    SceneWriter writer = {.recording = recording, .scene = scene, .diags = diags};
    writer.motion = (GlbAnimation){.glb = &writer.glb, .name = "motion", .recording = recording};
    for (size_t i = 0; i < scene->actors.count; i++) {
        write_actor(&writer, i);
    }
    for (size_t i = 0; i < scene->joints.count; i++) {
        write_joint(&writer, i);
    }
    for (size_t i = 0; i < scene->shapes.count; i++) {
        write_shape(&writer, i);
    }
    write_ground(&writer, ground_color);
    write_camera(&writer);
    write_sun(&writer);
    writer.glb.failed |= writer.mesh.failed;
    const bool is_written = glb_finish(&writer.glb, out, diags);
    table_free(&writer.solid_meshes);
    tessellation_free(&writer.mesh);
    glb_free(&writer.glb);
    return is_written;
}
