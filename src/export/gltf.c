/* Nodes are written children first, since a node lists its children by index. */
#include "export/gltf.h"

#include "base/elementary.h"
#include "base/quat.h"
#include "base/random.h"
#include "export/glb.h"
#include "export/json.h"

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
    Tessellation mesh;
    Table solid_meshes;
    int32_t times;     /* the accessor */
    ARRAY(float) keys; /* one track, for every frame */
    Buffer *children;  /* node indices: for each joint, and then for each actor */
    Buffer roots;
} Writer;

static void add_child(Buffer *children, int32_t node) {
    json_separate(children);
    buffer_printf(children, "%d", node);
}

static Buffer *children_of(const Writer *writer, int32_t actor, int32_t joint) {
    return &writer->children[joint != NONE ? (size_t)joint
                                           : writer->scene->joints.count + (size_t)actor];
}

static int32_t begin_node(Writer *writer, const char *name) {
    const int32_t node = glb_begin(&writer->glb, GLB_NODES);
    buffer_print(&writer->glb.lists[GLB_NODES], "{\"name\":");
    json_quote(&writer->glb.lists[GLB_NODES], name);
    return node;
}

static void end_node(Writer *writer, Buffer *children) {
    Buffer *out = &writer->glb.lists[GLB_NODES];
    if (children != NULL && children->length > 0) {
        buffer_printf(out, ",\"children\":[%s]", buffer_text(children));
    }
    writer->glb.failed |= children != NULL && children->failed;
    buffer_print(out, "}");
}

/* Morph weights are scalars, and hold how far each coordinate has moved since the first key. */
static void animate(Writer *writer, int32_t node, const char *path, const Track *track,
                    const char *blend) {
    const size_t frame_count = writer->recording->times_s.count;
    const bool is_weights = strcmp(path, "weights") == 0;
    Glb *glb = &writer->glb;
    if (!ARRAY_RESERVE(&writer->keys, frame_count * track->width)) {
        glb->failed = true;
        return;
    }
    for (size_t frame = 0; frame < frame_count; frame++) {
        const float *key = track_key(track, frame);
        for (size_t i = 0; i < track->width; i++) {
            writer->keys.items[frame * track->width + i] =
                is_weights ? key[i] - track->values.items[i] : key[i];
        }
    }
    const size_t width = is_weights ? 1 : track->width;
    const int32_t output =
        glb_add_keys(glb, writer->keys.items, frame_count * track->width / width, width);
    const int32_t sampler = glb_begin(glb, GLB_SAMPLERS);
    buffer_printf(&glb->lists[GLB_SAMPLERS],
                  "{\"input\":%d,\"output\":%d,\"interpolation\":\"%s\"}", writer->times, output,
                  blend);
    glb_begin(glb, GLB_CHANNELS);
    buffer_printf(&glb->lists[GLB_CHANNELS],
                  "{\"sampler\":%d,\"target\":{\"node\":%d,\"path\":\"%s\"}}", sampler, node, path);
}

/* Gives the open node its first key, and with a blend all the others. */
static void set_property(Writer *writer, int32_t node, const char *path, const Track *track,
                         const char *blend) {
    if (track->width == 0) {
        return;
    }
    buffer_printf(&writer->glb.lists[GLB_NODES], ",\"%s\":", path);
    json_floats(&writer->glb.lists[GLB_NODES], track_key(track, 0), track->width);
    if (blend != NULL) {
        animate(writer, node, path, track, blend);
    }
}

static void set_track(Writer *writer, int32_t node, const char *path, const Track *track) {
    set_property(writer, node, path, track, track_changes(track) ? "LINEAR" : NULL);
}

static GlbSurface surface_of(const Scene *scene, const Shape *shape) {
    const bool is_lines = shape->wire || shape->solid.kind == SOLID_LINE;
    return (GlbSurface){shape->color, scene->flat_shading || shape->glows || is_lines,
                        shape->solid.kind == SOLID_POLYGON};
}

/* -1 for a mesh with nothing in it. */
static int32_t add_mesh(Writer *writer, GlbSurface surface, bool morphs) {
    const bool is_empty = writer->mesh.failed || writer->mesh.indices.count == 0;
    return is_empty ? -1 : glb_add_mesh(&writer->glb, &writer->mesh, surface, morphs);
}

/* Shapes that look alike share a mesh. */
static int32_t solid_mesh(Writer *writer, const Shape *shape) {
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
        mesh = add_mesh(writer, surface_of(writer->scene, shape), false);
        writer->glb.failed |= mesh >= 0 && !table_put(&writer->solid_meshes, key, mesh);
    }
    return mesh;
}

static int32_t points_mesh(Writer *writer, int32_t node, const Shape *shape, const Track *track) {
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
    const bool morphs = track_changes(track) && count <= MAX_MORPHING_POINTS;
    const int32_t mesh = add_mesh(writer, surface_of(writer->scene, shape), morphs);
    if (morphs && mesh >= 0) {
        animate(writer, node, "weights", track, "LINEAR");
    } else if (track_changes(track)) {
        diag_warning(writer->diags, writer->scene->actors.items[shape->actor].place,
                     "a polygon or line of over %d moving points keeps its first form in glTF",
                     MAX_MORPHING_POINTS);
    }
    return mesh;
}

static void set_mesh(Writer *writer, int32_t mesh) {
    if (mesh >= 0) {
        buffer_printf(&writer->glb.lists[GLB_NODES], ",\"mesh\":%d", mesh);
    }
}

static void write_shape(Writer *writer, size_t index) {
    const Shape *shape = &writer->scene->shapes.items[index];
    const ShapeTracks *tracks = &writer->recording->shapes[index];
    if (tracks->inner_rotation.width == 0) {
        return;
    }
    Buffer name = {0};
    buffer_printf(&name, "shape %zu", index);
    int32_t node = begin_node(writer, buffer_text(&name));
    set_mesh(writer, shape->points.count > 0 ? points_mesh(writer, node, shape, &tracks->points)
                                             : solid_mesh(writer, shape));

    Buffer inner = {0};
    const float *turn = track_key(&tracks->inner_rotation, 0);
    if (track_changes(&tracks->inner_rotation) || turn[0] != 0 || turn[1] != 0 || turn[2] != 0) {
        set_track(writer, node, "rotation", &tracks->inner_rotation);
        end_node(writer, NULL);
        add_child(&inner, node);
        buffer_print(&name, " shear");
        node = begin_node(writer, buffer_text(&name));
    }
    set_track(writer, node, "translation", &tracks->outer.translation);
    set_track(writer, node, "rotation", &tracks->outer.rotation);
    set_track(writer, node, "scale", &tracks->outer.scale);
    end_node(writer, &inner);
    add_child(children_of(writer, shape->actor, shape->joint), node);
    buffer_free(&inner);
    buffer_free(&name);
}

/* Every joint has rotation keys, so that an engine which blends clips sets them all. */
static void write_joint(Writer *writer, int32_t index) {
    const Joint *joint = &writer->scene->joints.items[index];
    const NodeTracks *tracks = &writer->recording->joints[index];
    const int32_t node = begin_node(writer, joint->name);
    set_track(writer, node, "translation", &tracks->translation);
    set_property(writer, node, "rotation", &tracks->rotation, "LINEAR");
    end_node(writer, children_of(writer, joint->actor, index));
    add_child(children_of(writer, joint->actor, joint->parent), node);
}

static void write_actor(Writer *writer, int32_t index) {
    const NodeTracks *tracks = &writer->recording->actors[index];
    const int32_t node = begin_node(writer, writer->scene->actors.items[index].name);
    set_track(writer, node, "translation", &tracks->translation);
    set_track(writer, node, "rotation", &tracks->rotation);
    set_property(writer, node, "scale", &tracks->scale,
                 track_changes(&tracks->scale) ? "STEP" : NULL);
    end_node(writer, children_of(writer, index, NONE));
    add_child(&writer->roots, node);
}

static void write_ground(Writer *writer, Color color) {
    const Vec3 margin = {FLOOR_MARGIN_M, 0, FLOOR_MARGIN_M};
    const Bounds action = writer->recording->action;
    tessellate_ground(&writer->mesh, &writer->scene->ground,
                      (Bounds){vec3_sub(action.low, margin), vec3_add(action.high, margin)});
    const int32_t mesh =
        add_mesh(writer, (GlbSurface){color, writer->scene->flat_shading, false}, false);
    if (mesh >= 0) {
        add_child(&writer->roots, begin_node(writer, "ground"));
        set_mesh(writer, mesh);
        end_node(writer, NULL);
    }
}

static void write_camera(Writer *writer) {
    const Recording *recording = writer->recording;
    const Camera *camera = &recording->first_camera;
    const double aspect = (double)camera->width / camera->height;
    Buffer *out = &writer->glb.lists[GLB_CAMERAS];
    glb_begin(&writer->glb, GLB_CAMERAS);
    if (camera->ortho_width > 0) {
        buffer_printf(
            out,
            "{\"type\":\"orthographic\",\"orthographic\":{\"xmag\":%.9g,\"ymag\":%.9g,\"zfar\":%g",
            camera->ortho_width / 2, camera->ortho_width / 2 / aspect, FAR_PLANE_M);
    } else {
        buffer_printf(
            out, "{\"type\":\"perspective\",\"perspective\":{\"aspectRatio\":%.9g,\"yfov\":%.9g",
            aspect, 2 * exact_atan2(0.5 / aspect, camera->focal));
    }
    buffer_printf(out, ",\"znear\":%g}}", CAMERA_NEAR_M);
    if (recording->zooms) {
        diag_warning(writer->diags, writer->scene->camera.place,
                     "glTF cannot zoom, so its camera keeps the first frame's lens");
    }
    const int32_t node = begin_node(writer, "camera");
    buffer_print(&writer->glb.lists[GLB_NODES], ",\"camera\":0");
    set_track(writer, node, "translation", &recording->camera.translation);
    set_track(writer, node, "rotation", &recording->camera.rotation);
    end_node(writer, NULL);
    add_child(&writer->roots, node);
}

/* A light shines along its -z. */
static void write_sun(Writer *writer) {
    const Vec3 up = {0, 1, 0};
    const Affine frame =
        affine_rotation_between((Vec3){0, 0, 1}, vec3_unit_or(writer->recording->light, up));
    const Quat turn = quat_from_frame(&frame);
    Buffer *out = &writer->glb.lists[GLB_NODES];
    add_child(&writer->roots, begin_node(writer, "sun"));
    buffer_print(out, ",\"extensions\":{\"KHR_lights_punctual\":{\"light\":0}},\"rotation\":");
    json_floats(out, (float[]){(float)turn.x, (float)turn.y, (float)turn.z, (float)turn.w}, 4);
    end_node(writer, NULL);
}

static void write_nodes(Writer *writer, Color ground_color) {
    const Scene *scene = writer->scene;
    for (size_t i = 0; i < scene->shapes.count; i++) {
        write_shape(writer, i);
    }
    for (int32_t i = (int32_t)scene->joints.count - 1; i >= 0; i--) {
        write_joint(writer, i);
    }
    for (int32_t i = 0; i < (int32_t)scene->actors.count; i++) {
        write_actor(writer, i);
    }
    write_ground(writer, ground_color);
    write_camera(writer);
    write_sun(writer);
}

bool gltf_write(const Recording *recording, Color ground_color, Buffer *out, Diagnostics *diags) {
    const Scene *scene = recording->scene;
    const size_t holder_count = scene->joints.count + scene->actors.count;
    Writer writer = {.recording = recording, .scene = scene, .diags = diags};
    writer.children = calloc(holder_count + 1, sizeof *writer.children);
    if (writer.children == NULL || recording->failed) {
        free(writer.children);
        return diag_out_of_memory(diags);
    }
    writer.times = glb_add_keys(&writer.glb, recording->times_s.items, recording->times_s.count, 1);
    write_nodes(&writer, ground_color);
    writer.glb.failed |= writer.mesh.failed || writer.roots.failed;
    const bool is_written = glb_finish(&writer.glb, buffer_text(&writer.roots), out, diags);

    for (size_t i = 0; i < holder_count; i++) {
        buffer_free(&writer.children[i]);
    }
    free(writer.children);
    free(writer.keys.items);
    buffer_free(&writer.roots);
    table_free(&writer.solid_meshes);
    tessellation_free(&writer.mesh);
    glb_free(&writer.glb);
    return is_written;
}
