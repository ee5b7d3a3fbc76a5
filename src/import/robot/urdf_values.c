#include "import/robot/urdf_values.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

/* Past any real robot, and small enough that no product of lengths overflows. Exporters write
 * larger limits for a joint that has none. */
static const double LARGEST_LENGTH = 1e9;

static const char SPACES[] = " \t\n";

bool urdf_refuse_xacro(Place place, Diagnostics *diags) {
    diag_error(diags, place, "this is a Xacro macro, which must be expanded to URDF first");
    diag_hint(diags, "run: xacro robot.urdf.xacro > robot.urdf");
    return false;
}

static bool check_not_xacro(const XmlElement *element, const char *text, Diagnostics *diags) {
    return (strstr(text, "${") == NULL && strstr(text, "$(") == NULL) ||
           urdf_refuse_xacro(element->place, diags);
}

bool urdf_numbers(const XmlElement *element, const char *attribute, double *numbers, size_t count,
                  Diagnostics *diags) {
    const char *const text = xml_attribute(element, attribute);
    if (text == NULL) {
        return true;
    }
    const char *at = text + strspn(text, SPACES);
    size_t found = 0;
    for (; found < count && number_parse(at, strcspn(at, SPACES), &numbers[found]); found++) {
        at += strcspn(at, SPACES);
        at += strspn(at, SPACES);
    }
    if (found == count && *at == '\0') {
        return true;
    }
    if (check_not_xacro(element, text, diags)) {
        diag_error(diags, element->place, "the '%s' of <%s> takes %zu %s, not \"%.60s\"", attribute,
                   element->name, count, count == 1 ? "number" : "numbers", text);
        if (strchr(text, ',') != NULL) {
            diag_hint(diags, "a URDF has decimal points, and spaces between its numbers");
        }
    }
    return false;
}

static bool check_size(const XmlElement *element, const char *attribute, double size,
                       Diagnostics *diags) {
    return size <= LARGEST_LENGTH ||
           diag_error(diags, element->place, "the '%s' of <%s> is past the limit of 1e9", attribute,
                      element->name);
}

bool urdf_vector(const XmlElement *element, const char *attribute, Vec3 *vector,
                 Diagnostics *diags) {
    double numbers[3] = {vector->x, vector->y, vector->z};
    if (!urdf_numbers(element, attribute, numbers, COUNT_OF(numbers), diags)) {
        return false;
    }
    *vector = (Vec3){numbers[0], numbers[1], numbers[2]};
    return element == NULL || check_size(element, attribute, vec3_length(*vector), diags);
}

const char *urdf_required(const XmlElement *element, const char *attribute, Diagnostics *diags) {
    const char *text = xml_attribute(element, attribute);
    if (text == NULL || text[0] == '\0') {
        diag_error(diags, element->place, "this <%s> needs a '%s'", element->name, attribute);
        return NULL;
    }
    return check_not_xacro(element, text, diags) ? text : NULL;
}

bool urdf_origin(const XmlElement *element, Affine *origin, Diagnostics *diags) {
    const XmlElement *given = xml_child(element, "origin");
    Vec3 place = {0};
    Vec3 angles = {0};
    if (!urdf_vector(given, "xyz", &place, diags) || !urdf_vector(given, "rpy", &angles, diags)) {
        return false;
    }
    *origin = robot_rpy_rotation(angles);
    origin->origin = place;
    return true;
}

static bool read_length(const XmlElement *element, const char *attribute, double *length,
                        Diagnostics *diags) {
    if (urdf_required(element, attribute, diags) == NULL ||
        !urdf_numbers(element, attribute, length, 1, diags)) {
        return false;
    }
    *length = fabs(*length);
    return check_size(element, attribute, *length, diags);
}

bool urdf_leaves_out(const XmlElement *element, Diagnostics *diags) {
    static const char *const forms[] = {"box", "sphere", "cylinder", "capsule", "mesh"};
    const XmlElement *geometry = xml_child(element, "geometry");
    const XmlElement *form = geometry != NULL ? geometry->first_child : NULL;
    const char *file = xml_attribute(form, "filename");
    if (form == NULL || (file != NULL && file[0] == '\0')) {
        diag_warning(diags, element->place, "this <%s> has no shape, and is left out",
                     element->name);
        return true;
    }
    bool is_known = false;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        is_known |= strcmp(form->name, forms[i]) == 0;
    }
    if (is_known || strcmp(element->name, "collision") != 0) {
        return false;
    }
    diag_warning(diags, form->place, "<%s> is no shape of URDF, and is left out", form->name);
    return true;
}

/* PyBullet also takes one number for all three axes. */
static bool read_scale(const XmlElement *mesh, Vec3 *scale, Diagnostics *diags) {
    const char *text = xml_attribute(mesh, "scale");
    double factor = 1;
    if (text != NULL && !number_parse(text, strlen(text), &factor)) {
        return urdf_vector(mesh, "scale", scale, diags);
    }
    *scale = (Vec3){factor, factor, factor};
    return check_size(mesh, "scale", fabs(factor), diags);
}

bool urdf_geometry(const XmlElement *element, RobotShape *shape, Diagnostics *diags) {
    const XmlElement *form = xml_child(element, "geometry")->first_child;
    shape->place = form->place;
    if (strcmp(form->name, "box") == 0) {
        shape->kind = ROBOT_BOX;
        return urdf_required(form, "size", diags) != NULL &&
               urdf_vector(form, "size", &shape->size, diags);
    }
    if (strcmp(form->name, "sphere") == 0) {
        shape->kind = ROBOT_SPHERE;
        return read_length(form, "radius", &shape->radius, diags);
    }
    if (strcmp(form->name, "cylinder") == 0 || strcmp(form->name, "capsule") == 0) {
        shape->kind = strcmp(form->name, "cylinder") == 0 ? ROBOT_CYLINDER : ROBOT_CAPSULE;
        return read_length(form, "radius", &shape->radius, diags) &&
               read_length(form, "length", &shape->length, diags);
    }
    if (strcmp(form->name, "mesh") == 0) {
        shape->kind = ROBOT_MESH;
        shape->mesh = urdf_required(form, "filename", diags);
        return shape->mesh != NULL && read_scale(form, &shape->size, diags);
    }
    diag_error(diags, form->place, "<%s> is no shape of URDF", form->name);
    diag_hint(diags, "use <box>, <cylinder>, <sphere> or <mesh>");
    return false;
}
