#include "import/unique_names.h"

#include "base/buffer.h"

const char *unique_name(UniqueNames *names, const char *name) {
    name = name[0] != '\0' ? name : "joint";
    const Symbol *first = symbol_intern(&names->symbols, name, strlen(name));
    if (first == NULL) {
        return NULL;
    }
    const Symbol *unique = first;
    int32_t uses = table_get(&names->uses, first->id);
    Buffer numbered = {0};
    while (unique != NULL && table_get(&names->uses, unique->id) > 0) {
        buffer_clear(&numbered);
        buffer_printf(&numbered, "%s_%d", name, ++uses);
        unique =
            numbered.failed ? NULL : symbol_intern(&names->symbols, numbered.data, numbered.length);
    }
    buffer_free(&numbered);
    const bool is_noted = unique != NULL && table_put(&names->uses, unique->id, 1) &&
                          (unique == first || table_put(&names->uses, first->id, uses));
    return is_noted ? unique->text : NULL;
}

void unique_names_free(UniqueNames *names) {
    symbols_free(&names->symbols);
    table_free(&names->uses);
}
