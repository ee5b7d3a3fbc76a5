/* An XML file as a tree of elements with their attributes. The only user of expat. Text between
 * elements is dropped, and an entity that refers to another file is not followed. */
#ifndef KINRENDER_IMPORT_ROBOT_XML_H
#define KINRENDER_IMPORT_ROBOT_XML_H

#include "base/arena.h"
#include "base/diag.h"

typedef struct XmlElement XmlElement;
struct XmlElement {
    const char *name;
    const char **attributes; /* names and values in turn, and then NULL */
    Place place;
    XmlElement *parent, *first_child, *last_child, *next;
};

/* The root, which lives in the arena; NULL after an error. The source is UTF-8. */
const XmlElement *xml_parse(const Source *source, Arena *arena, Diagnostics *diags);

/* Both accept NULL for the element, and give NULL for none. */
const XmlElement *xml_child(const XmlElement *element, const char *name);
const char *xml_attribute(const XmlElement *element, const char *name);

#endif
