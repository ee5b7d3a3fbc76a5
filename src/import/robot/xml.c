#include "import/robot/xml.h"

#include <expat.h>
#include <limits.h>
#include <string.h>

enum {
    MAX_ELEMENTS = 1000000
};

typedef struct {
    XML_Parser parser;
    const Source *source;
    size_t skipped; /* bytes before the text that expat is given */
    Arena *arena;
    XmlElement *root, *open;
    size_t count;
    bool has_stopped;
} XmlReader;

static Place current_place(const XmlReader *reader) {
    const XML_Index index = XML_GetCurrentByteIndex(reader->parser);
    return (Place){reader->source, (uint32_t)(reader->skipped + (index > 0 ? (size_t)index : 0))};
}

static bool copy_element(Arena *arena, XmlElement *element, const char *name,
                         const char **attributes) {
    size_t count = 0;
    while (attributes[count] != NULL) {
        count++;
    }
    element->name = arena_text(arena, name, strlen(name));
    element->attributes = arena_alloc(arena, count + 1, sizeof *element->attributes);
    bool has_memory = element->name != NULL && element->attributes != NULL;
    for (size_t i = 0; has_memory && i < count; i++) {
        element->attributes[i] = arena_text(arena, attributes[i], strlen(attributes[i]));
        has_memory = element->attributes[i] != NULL;
    }
    return has_memory;
}

static void XMLCALL start_element(void *data, const char *name, const char **attributes) {
    XmlReader *reader = data;
    XmlElement *element = arena_alloc(reader->arena, 1, sizeof *element);
    if (reader->has_stopped || ++reader->count > MAX_ELEMENTS || element == NULL ||
        !copy_element(reader->arena, element, name, attributes)) {
        reader->has_stopped = true;
        XML_StopParser(reader->parser, XML_FALSE);
        return;
    }
    XmlElement *parent = reader->open;
    element->place = current_place(reader);
    element->parent = parent;
    if (parent == NULL) {
        reader->root = element;
    } else {
        *(parent->last_child != NULL ? &parent->last_child->next : &parent->first_child) = element;
        parent->last_child = element;
    }
    reader->open = element;
}

static void XMLCALL end_element(void *data, const char *name) {
    (void)name;
    XmlReader *reader = data;
    if (!reader->has_stopped) {
        reader->open = reader->open->parent;
    }
}

static void report_failure(const XmlReader *reader, Diagnostics *diags) {
    const enum XML_Error error = XML_GetErrorCode(reader->parser);
    if (reader->count > MAX_ELEMENTS) {
        diag_error(diags, current_place(reader),
                   "the file is past the limit of a million elements");
    } else if (reader->has_stopped) {
        diag_out_of_memory(diags);
    } else if (error == XML_ERROR_NO_ELEMENTS && reader->open != NULL) {
        diag_error(diags, reader->open->place, "this <%s> is never closed", reader->open->name);
        diag_hint(diags, "the file may have been cut short while it was copied");
    } else {
        diag_error(diags, current_place(reader), "this is not well-formed XML: %s",
                   XML_ErrorString(error));
    }
}

const XmlElement *xml_parse(const Source *source, Arena *arena, Diagnostics *diags) {
    /* XML allows nothing before its declaration, but editors leave blank lines there. */
    XmlReader reader = {.parser = XML_ParserCreate("UTF-8"),
                        .source = source,
                        .skipped = strspn(source->text, " \t\n"),
                        .arena = arena};
    if (reader.parser == NULL || source->length > INT_MAX) {
        XML_ParserFree(reader.parser);
        diag_out_of_memory(diags);
        return NULL;
    }
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, start_element, end_element);
    const bool is_parsed =
        XML_Parse(reader.parser, source->text + reader.skipped,
                  (int)(source->length - reader.skipped), XML_TRUE) == XML_STATUS_OK;
    if (!is_parsed) {
        report_failure(&reader, diags);
    }
    XML_ParserFree(reader.parser);
    return is_parsed ? reader.root : NULL;
}

const XmlElement *xml_child(const XmlElement *element, const char *name) {
    const XmlElement *child = element != NULL ? element->first_child : NULL;
    while (child != NULL && strcmp(child->name, name) != 0) {
        child = child->next;
    }
    return child;
}

const char *xml_attribute(const XmlElement *element, const char *name) {
    for (size_t i = 0; element != NULL && element->attributes[i] != NULL; i += 2) {
        if (strcmp(element->attributes[i], name) == 0) {
            return element->attributes[i + 1];
        }
    }
    return NULL;
}
