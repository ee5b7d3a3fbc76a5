#include "export/gltf/gltf.h"

#include "base/elementary.h"
#include "base/quat.h"
#include "base/random.h"
#include "export/gltf/glb_mesh.h"
#include "export/gltf/glb_skin.h"
#include "export/tessellate.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_MORPHING_POINTS = 64
};

static const double FLOOR_MARGIN_M = 20;
static const double FAR_PLANE_M = 10000;

typedef struct {
    const Recording *recording;
    const Scene *scene;
    Diagnostics *diags;
    Glb glb;
    GlbAnimation motion;
    GlbNodes nodes;
    Tessellation mesh;
    Table shared_meshes;
} SceneWriter;

/* -1 for a mesh with nothing in it. */
static int32_t add_mesh(SceneWriter *writer, GlbSurface surface) {
    if (writer->mesh.failed || writer->mesh.indices.count == 0) {
        return -1;
    }
    return glb_add(&writer->glb, "meshes",
                   json_pack("{s[o]}", "primitives",
                             glb_primitive(&writer->glb, &writer->mesh, NULL, surface)));
}

static int32_t new_mesh(SceneWriter *writer, int32_t index) {
    const Mesh *imported = writer->scene->shapes.items[index].mesh;
    if (imported != NULL) {
        glb_copy_vertices(imported, &writer->mesh);
        return glb_add_imported(&writer->glb, writer->recording, index,
                                (GlbMeshForm){.vertices = &writer->mesh});
    }
    glb_tessellate(writer->recording, index, &writer->mesh);
    return add_mesh(writer, glb_surface_of(writer->recording, index));
}

/* Shapes that look alike share a mesh. */
static int32_t shared_mesh(SceneWriter *writer, int32_t index) {
    const Shape *shape = &writer->scene->shapes.items[index];
    const Color color = writer->recording->shapes[index].color;
    const double traits[] = {shape->solid.kind,
                             shape->solid.size.x,
                             shape->solid.size.y,
                             shape->solid.size.z,
                             color.red,
                             color.green,
                             color.blue,
                             color.alpha,
                             shape->wire,
                             shape->glows,
                             shape->mesh != NULL && shape->has_color};
    uint64_t key = (uintptr_t)shape->mesh;
    for (size_t i = 0; i < COUNT_OF(traits); i++) {
        uint64_t bits = 0;
        memcpy(&bits, &traits[i], sizeof bits);
        key = random_substream(key, bits);
    }
    int32_t mesh = table_get(&writer->shared_meshes, key);
    if (mesh < 0) {
        mesh = new_mesh(writer, index);
        writer->glb.failed |= mesh >= 0 && !table_put(&writer->shared_meshes, key, mesh);
    }
    return mesh;
}

static int32_t points_mesh(SceneWriter *writer, int32_t node, int32_t index) {
    const Track *track =
        recording_track(writer->recording, (NodeId){NODE_SHAPE, index}, TRACK_POINTS);
    const int32_t mesh = new_mesh(writer, index);
    if (mesh < 0 || !track_changes(track)) {
        return mesh;
    }
    if (track->width / 3 <= MAX_MORPHING_POINTS) {
        const json_t *primitives =
            json_object_get(glb_item(&writer->glb, "meshes", mesh), "primitives");
        glb_animate_points(&writer->motion, node, json_array_get(primitives, 0), track);
    } else {
        diag_warning(writer->diags, writer->scene->shapes.items[index].place,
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

static void write_shape(SceneWriter *writer, GlbSkeleton skeleton, int32_t index) {
    const Shape *shape = &writer->scene->shapes.items[index];
    const NodeId id = {NODE_SHAPE, index};
    if (recording_track(writer->recording, id, TRACK_SCALE)->width == 0 ||
        writer->recording->shapes[index].node_joints != NULL) {
        return;
    }
    Buffer name = {0};
    buffer_printf(&name, "shape %d", index);
    const int32_t node = glb_add_frame(&writer->nodes, id, buffer_text(&name),
                                       glb_joint_node(&writer->nodes, skeleton, shape->joint));
    set_mesh(writer, node,
             shape->points.count > 0 ? points_mesh(writer, node, index)
                                     : shared_mesh(writer, index));
    glb_set_weights(&writer->nodes, node, index);
    buffer_free(&name);
}

static bool write_actor(SceneWriter *writer, int32_t actor) {
    const Span shapes = writer->scene->actors.items[actor].shapes;
    const GlbSkeleton skeleton = glb_add_skeleton(&writer->nodes, actor);
    for (int32_t i = shapes.first; i < shapes.first + shapes.count; i++) {
        write_shape(writer, skeleton, i);
    }
    return glb_add_skin(&writer->nodes, skeleton, SKIN_BENT_MESHES, writer->diags);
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
    const int32_t node = glb_add_frame(&writer->nodes, (NodeId){NODE_CAMERA, 0}, "camera", -1);
    glb_set_node(glb, node, "camera",
                 json_integer(glb_add(glb, "cameras", lens_json(&recording->first_camera))));
}

/* A light shines along its -z. */
static void write_sun(SceneWriter *writer, double lux) {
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
    glb_set(
        glb, glb->root, "extensions",
        json_pack("{s{s[{ss sf}]}}", extension, "lights", "type", "directional", "intensity", lux));
}

bool gltf_write(const Recording *recording, GltfSurroundings surroundings, Buffer *out,
                Diagnostics *diags) {
    if (recording->failed) {
        return diag_out_of_memory(diags);
    }
    SceneWriter writer = {.recording = recording, .scene = recording->scene, .diags = diags};
    writer.motion = (GlbAnimation){.glb = &writer.glb, .name = "motion", .recording = recording};
    writer.nodes = (GlbNodes){
        .glb = &writer.glb, .rest = recording, .animations = &writer.motion, .animation_count = 1};
    bool done = true;
    for (int32_t i = 0; done && i < (int32_t)writer.scene->actors.count; i++) {
        done = write_actor(&writer, i);
    }
    write_ground(&writer, surroundings.ground_color);
    write_camera(&writer);
    if (surroundings.sun_lux > 0) {
        write_sun(&writer, surroundings.sun_lux);
    }
    writer.glb.failed |= writer.mesh.failed;
    done = done && glb_finish(&writer.glb, out, diags);
    table_free(&writer.shared_meshes);
    tessellation_free(&writer.mesh);
    glb_free(&writer.glb);
    return done;
}

static void warn_of_moving_points(const Recording *recording, int32_t actor, Diagnostics *diags) {
    const Span shapes = recording->scene->actors.items[actor].shapes;
    for (int32_t i = shapes.first; i < shapes.first + shapes.count; i++) {
        if (track_changes(recording_track(recording, (NodeId){NODE_SHAPE, i}, TRACK_POINTS))) {
            diag_warning(diags, recording->scene->shapes.items[i].place,
                         "a polygon or line whose points move keeps its first form in a skin");
        }
    }
}

bool gltf_write_pack(const Recording *rest, int32_t actor, const GltfAction *actions, size_t count,
                     Buffer *out, Diagnostics *diags) {
    Glb glb = {.failed = rest->failed};
    GlbAnimation *animations = calloc(count, sizeof *animations);
    for (size_t i = 0; i < count; i++) {
        glb.failed |= actions[i].recording->failed;
    }
    if (animations == NULL || glb.failed) {
        free(animations);
        return diag_out_of_memory(diags);
    }
    const GlbNodes nodes = {
        .glb = &glb, .rest = rest, .animations = animations, .animation_count = count};
    for (size_t i = 0; i < count; i++) {
        animations[i] =
            (GlbAnimation){.glb = &glb, .name = actions[i].name, .recording = actions[i].recording};
        warn_of_moving_points(actions[i].recording, actor, diags);
    }
    bool done = glb_add_skin(&nodes, glb_add_skeleton(&nodes, actor), SKIN_EVERY_SHAPE, diags);
    for (size_t i = 0; i < count && animations[i].json != NULL; i++) {
        glb_set(&glb, animations[i].json, "extras",
                json_pack("{sb sf}", "loop", actions[i].is_cycle, "speed", actions[i].speed));
    }
    done = done && glb_finish(&glb, out, diags);
    free(animations);
    glb_free(&glb);
    return done;
}
