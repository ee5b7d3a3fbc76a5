#include "support/model_files.h"

#include "base/array.h"
#include "support/ball_stl.h"
#include "support/program.h"

const char CUBE_OBJ[] = "v -.5 -.5 -.5\nv .5 -.5 -.5\nv .5 .5 -.5\nv -.5 .5 -.5\n"
                        "v -.5 -.5 .5\nv .5 -.5 .5\nv .5 .5 .5\nv -.5 .5 .5\n"
                        "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                        "f 5/1 6/2 7/3 8/4\nf 2/1 1/2 4/3 3/4\nf 6/1 2/2 3/3 7/4\n"
                        "f 1/1 5/2 8/3 4/4\nf 8/1 7/2 3/3 4/4\nf 1/1 2/2 6/3 5/4\n";

typedef struct {
    const char *name;
    int parent;
    float at[3]; /* in the file's space */
} PuppetBone;

static const PuppetBone BONES[] = {
    {"hips", -1, {0, 90, 0}},      {"head", 0, {0, 150, 0}},     {"arm_l", 0, {20, 140, 0}},
    {"elbow_l", 2, {50, 140, 0}},  {"hand_l", 3, {80, 140, 0}},  {"arm_r", 0, {-20, 140, 0}},
    {"elbow_r", 5, {-50, 140, 0}}, {"hand_r", 6, {-80, 140, 0}}, {"thigh_l", 0, {10, 90, 0}},
    {"shin_l", 8, {10, 50, 2}},    {"foot_l", 9, {10, 10, 0}},   {"thigh_r", 0, {-10, 90, 0}},
    {"shin_r", 11, {-10, 50, 2}},  {"foot_r", 12, {-10, 10, 0}}};

enum {
    BONE_COUNT = COUNT_OF(BONES),
    TETRAHEDRON_CORNERS = 12,
    SKIN_VERTICES = BONE_COUNT * TETRAHEDRON_CORNERS,
    GL_UNSIGNED_BYTE = 5121,
    GL_FLOAT = 5126
};

typedef struct {
    Buffer bin, accessors;
} PuppetData;

/* Accessors are numbered in the order of these calls. */
static void add_accessor(PuppetData *data, const char *type, int component, size_t count,
                         const void *values, size_t bytes) {
    buffer_printf(&data->accessors,
                  "%s{'bufferView':0,'byteOffset':%zu,'componentType':%d,'count':%zu,'type':'%s'}",
                  data->bin.length > 0 ? "," : "", data->bin.length, component, count, type);
    buffer_append(&data->bin, values, bytes);
}

#define ADD_FLOATS(data, type, array)                                                              \
    add_accessor(data, type, GL_FLOAT, COUNT_OF(array), array, sizeof(array))

static void place_tetrahedron(float (*positions)[3], const float *centre) {
    static const float tips[4][3] = {{0, 20, 0}, {-10, -10, -10}, {10, -10, -10}, {0, -10, 10}};
    static const int corners[TETRAHEDRON_CORNERS] = {0, 2, 1, 0, 3, 2, 0, 1, 3, 1, 2, 3};
    for (int i = 0; i < 3 * TETRAHEDRON_CORNERS; i++) {
        positions[i / 3][i % 3] = centre[i % 3] + tips[corners[i / 3]][i % 3];
    }
}

static void add_meshes(PuppetData *data) {
    float positions[SKIN_VERTICES][3];
    uint8_t joints[SKIN_VERTICES][4] = {{0}};
    float weights[SKIN_VERTICES][4] = {{0}};
    float binds[BONE_COUNT][16] = {{0}};
    for (size_t bone = 0; bone < BONE_COUNT; bone++) {
        place_tetrahedron(positions + bone * TETRAHEDRON_CORNERS, BONES[bone].at);
        for (size_t i = 0; i < 4; i++) {
            binds[bone][5 * i] = 1;
            binds[bone][12 + i] = i < 3 ? -BONES[bone].at[i] : 1;
        }
    }
    for (int i = 0; i < SKIN_VERTICES; i++) {
        joints[i][0] = (uint8_t)(i / TETRAHEDRON_CORNERS);
        weights[i][0] = 2;
    }
    float face[TETRAHEDRON_CORNERS][3];
    float raised[TETRAHEDRON_CORNERS][3] = {{0}};
    place_tetrahedron(face, (const float[]){0, 0, 5});
    for (int i = 0; i < TETRAHEDRON_CORNERS; i++) {
        raised[i][1] = 20;
    }
    ADD_FLOATS(data, "VEC3", positions);
    add_accessor(data, "VEC4", GL_UNSIGNED_BYTE, SKIN_VERTICES, joints, sizeof joints);
    ADD_FLOATS(data, "VEC4", weights);
    ADD_FLOATS(data, "MAT4", binds);
    ADD_FLOATS(data, "VEC3", face);
    ADD_FLOATS(data, "VEC3", raised);
}

static void add_keys(PuppetData *data) {
    static const float ends[] = {0, 1};
    static const float thirds[] = {0, 0.5F, 1};
    static const float turn[2][4] = {{0, 0, 0, 1}, {0, 0, 0.70710678F, 0.70710678F}};
    static const float hop[3][3] = {{0, 90, 0}, {0, 100, 0}, {0, 100, 0}};
    static const float glide[6][3] = {{0}, {0, 90, 0}, {0, 0, 80}, {0}, {0, 90, 0}, {0}};
    ADD_FLOATS(data, "SCALAR", ends);
    ADD_FLOATS(data, "SCALAR", thirds);
    ADD_FLOATS(data, "VEC4", turn);
    ADD_FLOATS(data, "VEC3", hop);
    ADD_FLOATS(data, "VEC3", glide);
}

/* The bones are the first nodes; then come the rigid head, the skin, the root and the control. */
static void add_nodes(Buffer *json) {
    for (int i = 0; i < BONE_COUNT; i++) {
        const float *at = BONES[i].at;
        const float *from = BONES[i].parent >= 0 ? BONES[BONES[i].parent].at : (const float[3]){0};
        buffer_printf(json, "{'name':'%s','translation':[%g,%g,%g],'children':[%s", BONES[i].name,
                      at[0] - from[0], at[1] - from[1], at[2] - from[2], i == 1 ? "14" : "");
        for (int child = 0, count = 0; child < BONE_COUNT; child++) {
            if (BONES[child].parent == i) {
                buffer_printf(json, "%s%d", count++ > 0 ? "," : "", child);
            }
        }
        buffer_print(json, "]},");
    }
    buffer_print(json,
                 "{'name':'head','mesh':1},{'name':'Body','mesh':0,'skin':0},"
                 "{'name':'Rig','children':[15,0,17]},{'name':'boot','translation':[10,10,0]}");
}

#define ANIMATION(name, node, path, input, output, blend)                                          \
    "{'name':'" name "','channels':[{'sampler':0,'target':{'node':" #node ",'path':'" path "'}}]," \
    "'samplers':[{'input':" #input ",'output':" #output ",'interpolation':'" blend "'}]}"

void write_puppet(void) {
    static const char *const animations[] = {
        ANIMATION("Wave", 2, "rotation", 6, 8, "LINEAR"),
        ANIMATION("Rig|Hop", 0, "translation", 7, 9, "STEP"),
        ANIMATION("Glide", 0, "translation", 6, 10, "CUBICSPLINE"),
        ANIMATION("Idle", 14, "weights", 6, 6, "LINEAR")};
    PuppetData data = {0};
    Buffer json = {0};
    add_meshes(&data);
    add_keys(&data);
    buffer_print(&json, "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[16]}],'nodes':[");
    add_nodes(&json);
    buffer_printf(
        &json,
        "],'skins':[{'inverseBindMatrices':3,'joints':[0,1,2,3,4,5,6,7,8,9,10,11,12,13]}],"
        "'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[0.2158605,0,0,1]}}],"
        "'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0,'JOINTS_0':1,"
        "'WEIGHTS_0':2}}]},{'primitives':[{'attributes':{'POSITION':4},'targets':"
        "[{'POSITION':5}]}]}],'animations':[%s,%s,%s,%s],'accessors':[%s],"
        "'bufferViews':[{'buffer':0,'byteLength':%zu}],"
        "'buffers':[{'uri':'puppet.bin','byteLength':%zu}]}",
        animations[0], animations[1], animations[2], animations[3], buffer_text(&data.accessors),
        data.bin.length, data.bin.length);
    for (size_t i = 0; i < json.length; i++) {
        json.data[i] = (char)(json.data[i] == '\'' ? '"' : json.data[i]);
    }
    scratch_write("puppet.gltf", buffer_text(&json));
    scratch_write_bytes("puppet.bin", data.bin.data, data.bin.length);
    buffer_free(&json);
    buffer_free(&data.bin);
    buffer_free(&data.accessors);
}

void write_model_files(void) {
    Buffer ball = ball_stl(16);
    scratch_write_bytes("ball.stl", ball.data, ball.length);
    buffer_free(&ball);
    scratch_write("cube.obj", CUBE_OBJ);
    write_puppet();
    scratch_write("strider.urdf", scratch_read(repository_path("scenes/robot/strider.urdf")).data);
    scratch_write("greet.csv", scratch_read(repository_path("scenes/robot/greet.csv")).data);
}
