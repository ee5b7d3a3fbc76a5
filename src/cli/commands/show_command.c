/* Lists the built-in creatures, or prints the source of one. */
#include "cli/command.h"

#include "base/file.h"
#include "creatures/creatures.h"
#include "lang/spelling.h"

#include <string.h>
#include <strings.h>

static void list_creatures(Buffer *out) {
    for (const BuiltinCreature *creature = builtin_creatures; creature->kind != NULL; creature++) {
        const char *summary = creature->text + strspn(creature->text, "#/ ");
        buffer_printf(out, "%-10s %.*s\n", creature->kind, (int)strcspn(summary, "\n"), summary);
    }
}

static bool find_source(const char *kind, Buffer *out, Diagnostics *diags) {
    Spelling spelling = {.typed = kind};
    for (const BuiltinCreature *creature = builtin_creatures; creature->kind != NULL; creature++) {
        if (strcasecmp(kind, creature->kind) == 0) {
            buffer_append(out, creature->text, creature->length);
            return true;
        }
        spelling_offer(&spelling, creature->kind);
    }
    diag_error(diags, NOWHERE, "there is no built-in creature '%s'", kind);
    if (!spelling_hint(&spelling, diags)) {
        diag_hint(diags, "'kinrender show' lists them");
    }
    return false;
}

static Status run(Invocation *call) {
    Buffer text = {0};
    if (call->argument_count == 0) {
        list_creatures(&text);
    }
    const bool done =
        (call->argument_count == 0 || find_source(call->arguments[0], &text, &call->diags)) &&
        output_write(NULL, &text, &call->diags);
    buffer_free(&text);
    return status_of(done);
}

const Command show_command = {
    .name = "show",
    .arguments = "[KIND]",
    .max_arguments = 1,
    .options = OPTION_SET_OF(OPTION_QUIET),
    .purpose = "List the built-in creatures, or print the source of one",
    .examples = "  kinrender show\n"
                "  kinrender show spider > my_spider.txt      a copy to edit and include\n",
    .details = "",
    .run = run,
};
