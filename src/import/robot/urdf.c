/* Links, joints and materials are read in the file's order, and then tied together by their names.
 */
#include "import/robot/urdf.h"

#include "import/robot/urdf_values.h"
#include "lang/spelling.h"
#include "lang/symbol.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

/* A limit this large is an exporter's way to give none. */
static const double UNLIMITED = 1e9;

/* A colour with a channel this high is written from 0 to 255. */
static const double LEAST_BYTE_LEVEL = 2;

typedef enum {
    NAMED_LINK,
    NAMED_JOINT,
    NAMED_MATERIAL
} NamedKind;

typedef struct {
    RobotLink link;
    int32_t first_child, last_child, next_sibling;
    int32_t position; /* in depth-first order, or -1 */
} LinkDraft;

typedef struct {
    Symbols symbols; /* in the robot's arena */
    Table indices;   /* by a name and its kind */
    ARRAY(LinkDraft) links;
    ARRAY(RobotJoint) joints;
    ARRAY(RobotShape) shapes;
    ARRAY(Color) colors;
    Diagnostics *diags;
} UrdfReader;

static const Symbol *intern(UrdfReader *reader, const char *text) {
    const Symbol *symbol = symbol_intern(&reader->symbols, text, strlen(text));
    if (symbol == NULL) {
        diag_out_of_memory(reader->diags);
    }
    return symbol;
}

static uint64_t name_key(const Symbol *name, NamedKind kind) {
    return (uint64_t)kind << 32 | name->id;
}

static int32_t find_named(UrdfReader *reader, NamedKind kind, const char *text) {
    const Symbol *name = text != NULL ? intern(reader, text) : NULL;
    return name != NULL ? table_get(&reader->indices, name_key(name, kind)) : -1;
}

/* The element's name, or NULL after an error. */
static const char *add_named(UrdfReader *reader, const XmlElement *element, NamedKind kind,
                             size_t index) {
    const char *text = urdf_required(element, "name", reader->diags);
    const Symbol *name = text != NULL ? intern(reader, text) : NULL;
    if (name == NULL) {
        return NULL;
    }
    const bool is_added = find_named(reader, kind, text) >= 0
                              ? diag_error(reader->diags, element->place,
                                           "there is already a %s named '%s'", element->name, text)
                              : table_put(&reader->indices, name_key(name, kind), (int32_t)index) ||
                                    diag_out_of_memory(reader->diags);
    return is_added ? name->text : NULL;
}

static bool read_color(UrdfReader *reader, const XmlElement *element, Color *color) {
    double rgba[4] = {1, 1, 1, 1};
    if (!urdf_numbers(element, "rgba", rgba, COUNT_OF(rgba), reader->diags)) {
        return false;
    }
    const double full = greater(rgba[0], greater(rgba[1], rgba[2])) >= LEAST_BYTE_LEVEL ? 255 : 1;
    *color = (Color){(float)clamp(rgba[0] / full, 0, 1), (float)clamp(rgba[1] / full, 0, 1),
                     (float)clamp(rgba[2] / full, 0, 1), (float)clamp(rgba[3], 0, 1)};
    return true;
}

/* The first material of a name that has a colour gives it to those that only name it. */
static bool define_material(UrdfReader *reader, const XmlElement *material) {
    const XmlElement *given = xml_child(material, "color");
    const char *name = xml_attribute(material, "name");
    Color color;
    if (given == NULL || name == NULL || name[0] == '\0' ||
        find_named(reader, NAMED_MATERIAL, name) >= 0) {
        return true;
    }
    return read_color(reader, given, &color) &&
           add_named(reader, material, NAMED_MATERIAL, reader->colors.count) != NULL &&
           (ARRAY_PUSH(&reader->colors, color) || diag_out_of_memory(reader->diags));
}

static bool define_inline_materials(UrdfReader *reader, const XmlElement *link) {
    for (const XmlElement *child = link->first_child; child != NULL; child = child->next) {
        if (!define_material(reader, xml_child(child, "material"))) {
            return false;
        }
    }
    return true;
}

static bool read_shape(UrdfReader *reader, const XmlElement *element) {
    RobotShape shape = {.is_collision = strcmp(element->name, "collision") == 0};
    if (!urdf_origin(element, &shape.origin, reader->diags) ||
        !urdf_geometry(element, &shape, reader->diags)) {
        return false;
    }
    if (shape.mesh != NULL) {
        const Symbol *kept = intern(reader, shape.mesh);
        if (kept == NULL) {
            return false;
        }
        shape.mesh = kept->text;
    }
    const XmlElement *material = xml_child(element, "material");
    const XmlElement *own_color = xml_child(material, "color");
    const int32_t named = find_named(reader, NAMED_MATERIAL, xml_attribute(material, "name"));
    shape.has_color = own_color != NULL || named >= 0;
    shape.color = named >= 0 ? reader->colors.items[named] : shape.color;
    return (own_color == NULL || read_color(reader, own_color, &shape.color)) &&
           (ARRAY_PUSH(&reader->shapes, shape) || diag_out_of_memory(reader->diags));
}

static bool read_link(UrdfReader *reader, const XmlElement *element) {
    RobotLink link = {.name = add_named(reader, element, NAMED_LINK, reader->links.count),
                      .place = element->place,
                      .parent = -1,
                      .joint = -1,
                      .shapes.first = (int32_t)reader->shapes.count};
    bool is_read = link.name != NULL;
    for (const XmlElement *child = element->first_child; is_read && child != NULL;
         child = child->next) {
        const bool is_shape =
            strcmp(child->name, "visual") == 0 || strcmp(child->name, "collision") == 0;
        if (is_shape && !urdf_leaves_out(child, reader->diags)) {
            is_read = read_shape(reader, child);
            link.shapes.count++;
        }
    }
    return is_read && (ARRAY_PUSH(&reader->links, (LinkDraft){link, -1, -1, -1, -1}) ||
                       diag_out_of_memory(reader->diags));
}

/* The link that a joint's <parent> or <child> names, or -1 after an error. */
static int32_t read_joint_end(UrdfReader *reader, const XmlElement *joint, const char *end) {
    const XmlElement *element = xml_child(joint, end);
    if (element == NULL) {
        diag_error(reader->diags, joint->place, "this <joint> needs a <%s link=\"...\"/>", end);
        return -1;
    }
    const char *name = urdf_required(element, "link", reader->diags);
    const int32_t link = find_named(reader, NAMED_LINK, name);
    if (name != NULL && link < 0) {
        diag_error(reader->diags, element->place, "there is no link named '%s'", name);
        Spelling spelling = {.typed = name};
        for (size_t i = 0; i < reader->links.count; i++) {
            spelling_offer(&spelling, reader->links.items[i].link.name);
        }
        spelling_hint(&spelling, reader->diags);
    }
    return link;
}

static bool connect_links(UrdfReader *reader, const XmlElement *element, RobotJoint *joint) {
    const int32_t parent_index = read_joint_end(reader, element, "parent");
    joint->link = parent_index >= 0 ? read_joint_end(reader, element, "child") : -1;
    if (joint->link < 0) {
        return false;
    }
    LinkDraft *const links = reader->links.items;
    RobotLink *child = &links[joint->link].link;
    if (child->joint >= 0) {
        diag_error(reader->diags, element->place, "the link '%s' already hangs from the joint '%s'",
                   child->name, reader->joints.items[child->joint].name);
        diag_hint(reader->diags, "a URDF is a tree, and cannot close a loop");
        return false;
    }
    child->joint = (int32_t)reader->joints.count;
    child->parent = parent_index;
    LinkDraft *parent = &links[parent_index];
    *(parent->last_child >= 0 ? &links[parent->last_child].next_sibling : &parent->first_child) =
        joint->link;
    parent->last_child = joint->link;
    return true;
}

static bool read_bound(UrdfReader *reader, const XmlElement *limit, const char *name,
                       double *bound) {
    const char *text = xml_attribute(limit, name);
    if (text != NULL && strcasecmp(text + (text[0] == '-'), "inf") == 0) {
        *bound = text[0] == '-' ? -UNLIMITED : UNLIMITED;
        return true;
    }
    return urdf_numbers(limit, name, bound, 1, reader->diags);
}

/* Exporters write a <limit> of 0 to 0, or with no bounds, for a joint whose range nobody gave. */
static bool read_limits(UrdfReader *reader, const XmlElement *limit, RobotJoint *joint) {
    double lower = 0;
    double upper = 0;
    if (!read_bound(reader, limit, "lower", &lower) ||
        !read_bound(reader, limit, "upper", &upper)) {
        return false;
    }
    if (lower < upper && lower < UNLIMITED && upper > -UNLIMITED) {
        joint->lower = lower > -UNLIMITED ? lower : joint->lower;
        joint->upper = upper < UNLIMITED ? upper : joint->upper;
    }
    return true;
}

static bool read_motion(UrdfReader *reader, const XmlElement *element, const char *type,
                        RobotJoint *joint) {
    if (strcmp(type, "fixed") == 0) {
        return true;
    }
    if (strcmp(type, "floating") == 0 || strcmp(type, "planar") == 0 ||
        strcmp(type, "spherical") == 0) {
        diag_warning(reader->diags, element->place, "a %s joint is held still", type);
        diag_hint(reader->diags, "a log's root_x to root_qw columns move the whole robot");
        return true;
    }
    const bool is_continuous = strcmp(type, "continuous") == 0;
    joint->kind = strcmp(type, "prismatic") == 0 ? ROBOT_PRISMATIC : ROBOT_REVOLUTE;
    if (joint->kind == ROBOT_REVOLUTE && !is_continuous && strcmp(type, "revolute") != 0) {
        diag_error(reader->diags, element->place, "'%s' is no type of joint", type);
        diag_hint(reader->diags, "use revolute, continuous, prismatic or fixed");
        return false;
    }
    if (!urdf_vector(xml_child(element, "axis"), "xyz", &joint->axis, reader->diags)) {
        return false;
    }
    joint->axis = vec3_unit_or(joint->axis, (Vec3){0});
    if (vec3_length(joint->axis) == 0) {
        return diag_error(reader->diags, element->place, "the axis of the joint '%s' has no length",
                          joint->name);
    }
    return is_continuous || read_limits(reader, xml_child(element, "limit"), joint);
}

static bool read_joint(UrdfReader *reader, const XmlElement *element) {
    RobotJoint joint = {.name = add_named(reader, element, NAMED_JOINT, reader->joints.count),
                        .place = element->place,
                        .axis = {1, 0, 0},
                        .lower = -(double)INFINITY,
                        .upper = (double)INFINITY,
                        .driver = -1,
                        .multiplier = 1};
    const char *type = joint.name != NULL ? urdf_required(element, "type", reader->diags) : NULL;
    return type != NULL && connect_links(reader, element, &joint) &&
           urdf_origin(element, &joint.origin, reader->diags) &&
           read_motion(reader, element, type, &joint) &&
           (ARRAY_PUSH(&reader->joints, joint) || diag_out_of_memory(reader->diags));
}

/* For now a mimic's `driver` is the joint that it follows. */
static bool read_mimic(UrdfReader *reader, const XmlElement *element) {
    const XmlElement *mimic = xml_child(element, "mimic");
    const int32_t index = find_named(reader, NAMED_JOINT, xml_attribute(element, "name"));
    if (index < 0 || reader->joints.items == NULL) {
        return false;
    }
    RobotJoint *joint = &reader->joints.items[index];
    if (mimic == NULL || joint->kind == ROBOT_FIXED) {
        return true;
    }
    const char *name = urdf_required(mimic, "joint", reader->diags);
    joint->driver = find_named(reader, NAMED_JOINT, name);
    if (joint->driver < 0) {
        return name != NULL &&
               diag_error(reader->diags, mimic->place, "there is no joint named '%s'", name);
    }
    return urdf_numbers(mimic, "multiplier", &joint->multiplier, 1, reader->diags) &&
           urdf_numbers(mimic, "offset", &joint->offset, 1, reader->diags);
}

static bool read_each(UrdfReader *reader, const XmlElement *root, const char *name,
                      bool (*read)(UrdfReader *reader, const XmlElement *element)) {
    for (const XmlElement *child = root->first_child; child != NULL; child = child->next) {
        if (strcmp(child->name, name) == 0 && !read(reader, child)) {
            return false;
        }
    }
    return true;
}

/* Makes each mimic of a mimic follow the joint at the end of the line. Every round halves the lines
 * that are left, so one that outlasts 32 is a circle. */
static bool shorten_mimics(UrdfReader *reader) {
    RobotJoint *const joints = reader->joints.items;
    const RobotJoint *unfinished = NULL;
    for (int round = 0; round < 32; round++) {
        unfinished = NULL;
        for (RobotJoint *joint = joints; joint < joints + reader->joints.count; joint++) {
            if (joint->driver >= 0 && joints[joint->driver].driver >= 0) {
                const RobotJoint followed = joints[joint->driver];
                joint->offset += joint->multiplier * followed.offset;
                joint->multiplier *= followed.multiplier;
                joint->driver = followed.driver;
                unfinished = joint;
            }
        }
    }
    return unfinished == NULL ||
           diag_error(reader->diags, unfinished->place, "the joint '%s' mimics a circle of joints",
                      unfinished->name);
}

static void number_drivers(RobotJoint *joints, int32_t *drivers, int32_t *driver_of, Robot *robot) {
    for (size_t i = 0; i < robot->joint_count; i++) {
        const bool drives = joints[i].kind != ROBOT_FIXED && joints[i].driver < 0;
        driver_of[i] = drives ? (int32_t)robot->driver_count : -1;
        if (drives) {
            drivers[robot->driver_count++] = (int32_t)i;
        }
    }
    for (size_t i = 0; i < robot->joint_count; i++) {
        joints[i].driver = driver_of[joints[i].driver >= 0 ? (size_t)joints[i].driver : i];
    }
}

/* The one link with no parent, or -1 after an error. */
static int32_t find_root(UrdfReader *reader, const XmlElement *robot) {
    int32_t root = -1;
    for (size_t i = 0; i < reader->links.count; i++) {
        const RobotLink *link = &reader->links.items[i].link;
        if (link->parent < 0 && root >= 0) {
            diag_error(reader->diags, link->place, "no joint ties the link '%s' to '%s'",
                       link->name, reader->links.items[root].link.name);
            diag_hint(reader->diags, "a URDF has one root; add a fixed joint between them");
            return -1;
        }
        root = link->parent < 0 ? (int32_t)i : root;
    }
    if (root < 0) {
        diag_error(reader->diags, robot->place,
                   reader->links.count == 0 ? "this robot has no <link>"
                                            : "the joints form a loop, so no link is the root");
    }
    return root;
}

static bool order_links(UrdfReader *reader, int32_t root, RobotLink *ordered) {
    LinkDraft *const links = reader->links.items;
    int32_t count = 0;
    for (int32_t at = root; at >= 0;) {
        links[at].position = count;
        ordered[count] = links[at].link;
        ordered[count++].parent = at == root ? -1 : links[links[at].link.parent].position;
        int32_t next = links[at].first_child;
        for (; next < 0 && at != root; at = links[at].link.parent) {
            next = links[at].next_sibling;
        }
        at = next;
    }
    for (size_t i = 0; i < reader->links.count; i++) {
        if (links[i].position < 0) {
            return diag_error(reader->diags, links[i].link.place,
                              "the link '%s' hangs from a loop of joints", links[i].link.name);
        }
    }
    return true;
}

static const Robot *finish_robot(UrdfReader *reader, const XmlElement *element, Arena *arena) {
    const int32_t root = find_root(reader, element);
    if (root < 0 || !shorten_mimics(reader)) {
        return NULL;
    }
    const size_t joint_count = reader->joints.count;
    Robot *robot = arena_alloc(arena, 1, sizeof *robot);
    RobotLink *links = arena_alloc(arena, reader->links.count, sizeof *links);
    RobotJoint *joints = arena_alloc(arena, joint_count + 1, sizeof *joints);
    RobotShape *shapes = arena_alloc(arena, reader->shapes.count + 1, sizeof *shapes);
    int32_t *drivers = arena_alloc(arena, 2 * joint_count + 1, sizeof *drivers);
    if (robot == NULL || links == NULL || joints == NULL || shapes == NULL || drivers == NULL) {
        diag_out_of_memory(reader->diags);
        return NULL;
    }
    if (!order_links(reader, root, links)) {
        return NULL;
    }
    *robot = (Robot){
        element->place.source, links, joints, shapes, drivers, reader->links.count, joint_count,
        reader->shapes.count,  0};
    for (size_t i = 0; i < joint_count; i++) {
        joints[i] = reader->joints.items[i];
        joints[i].link = reader->links.items[joints[i].link].position;
    }
    for (size_t i = 0; i < robot->shape_count; i++) {
        shapes[i] = reader->shapes.items[i];
    }
    number_drivers(joints, drivers, drivers + joint_count, robot);
    return robot;
}

static const XmlElement *next_in_document(const XmlElement *element) {
    if (element->first_child != NULL) {
        return element->first_child;
    }
    while (element != NULL && element->next == NULL) {
        element = element->parent;
    }
    return element != NULL ? element->next : NULL;
}

/* An expanded file may still declare Xacro's name space, so only its elements count. */
static bool check_format(const XmlElement *root, Diagnostics *diags) {
    if (strcmp(root->name, "mujoco") == 0) {
        diag_error(diags, root->place, "this is MuJoCo's MJCF, not URDF");
        diag_hint(diags, "use the maker's URDF, or convert it with a tool such as mjcf2urdf");
        return false;
    }
    if (strcmp(root->name, "robot") != 0) {
        diag_error(diags, root->place, "a URDF starts with <robot>, not <%s>", root->name);
        if (strcmp(root->name, "sdf") == 0) {
            diag_hint(diags, "this is Gazebo's SDF; convert it with a tool such as sdformat_urdf");
        }
        return false;
    }
    for (const XmlElement *element = root; element != NULL; element = next_in_document(element)) {
        if (strncmp(element->name, "xacro:", strlen("xacro:")) == 0) {
            return urdf_refuse_xacro(element->place, diags);
        }
    }
    return true;
}

const Robot *urdf_parse(const Source *source, Arena *arena, Diagnostics *diags) {
    Arena scratch = {0};
    UrdfReader reader = {.symbols.arena = arena, .diags = diags};
    const XmlElement *root = xml_parse(source, &scratch, diags);
    const bool is_read = root != NULL && check_format(root, diags) &&
                         read_each(&reader, root, "material", define_material) &&
                         read_each(&reader, root, "link", define_inline_materials) &&
                         read_each(&reader, root, "link", read_link) &&
                         read_each(&reader, root, "joint", read_joint) &&
                         read_each(&reader, root, "joint", read_mimic);
    const Robot *robot = is_read ? finish_robot(&reader, root, arena) : NULL;
    free(reader.links.items);
    free(reader.joints.items);
    free(reader.shapes.items);
    free(reader.colors.items);
    table_free(&reader.indices);
    symbols_free(&reader.symbols);
    arena_free(&scratch);
    return robot;
}
