/* The numbers, frames and shapes in a URDF's attributes. Each function that fails has
 * reported why. */
#ifndef KINRENDER_IMPORT_ROBOT_URDF_VALUES_H
#define KINRENDER_IMPORT_ROBOT_URDF_VALUES_H

#include "import/robot/robot.h"
#include "import/robot/xml.h"

/* Leaves the numbers as they are where the element or its attribute is missing. */
bool urdf_numbers(const XmlElement *element, const char *attribute, double *numbers, size_t count,
                  Diagnostics *diags);
bool urdf_vector(const XmlElement *element, const char *attribute, Vec3 *vector,
                 Diagnostics *diags);

/* An attribute that must be there, and not empty; or NULL. */
const char *urdf_required(const XmlElement *element, const char *attribute, Diagnostics *diags);

/* From the element's <origin>. */
bool urdf_origin(const XmlElement *element, Affine *origin, Diagnostics *diags);

/* True, with a warning, for a <visual> or <collision> that is empty, and for a collision shape that
 * only some simulator knows. */
bool urdf_leaves_out(const XmlElement *element, Diagnostics *diags);

/* From the <geometry> of one that is not left out. A mesh's name stays in the element. */
bool urdf_geometry(const XmlElement *element, RobotShape *shape, Diagnostics *diags);

bool urdf_refuse_xacro(Place place, Diagnostics *diags);

#endif
