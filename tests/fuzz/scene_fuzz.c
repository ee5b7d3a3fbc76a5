/* Any bytes as a scene, which can name only the files in tests/fuzz/scene/. */
#include "base/random.h"
#include "lang/decode.h"
#include "lang/syntax.h"
#include "support/trial.h"

static const char NAME[] = "tests/fuzz/scene/input.txt";

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t length, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t room, unsigned seed);

/* No operation joins strings, so a path leaves the folder only if a string holds a slash. */
static bool stays_in_folder(const uint8_t *bytes, size_t length) {
    Diagnostics diags = {0};
    Buffer text = {0};
    Arena arena = {0};
    Symbols symbols = {.arena = &arena};
    Tree tree = {0};
    buffer_append(&text, bytes, length);
    if (decode_text(&text, NAME, NOWHERE, &diags)) {
        syntax_parse(&tree, &(Source){NAME, text.data, text.length}, &symbols, &diags);
    }
    bool stays = true;
    for (size_t i = 0; i < symbols.all.count; i++) {
        stays = stays && strchr(symbols.all.items[i]->text, '/') == NULL;
    }
    tree_free(&tree);
    symbols_free(&symbols);
    arena_free(&arena);
    buffer_free(&text);
    diag_free(&diags);
    return stays;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    if (stays_in_folder(bytes, length)) {
        trial_run(NAME, bytes, length);
    }
    return 0;
}

static bool is_in_number(uint8_t byte) {
    return (byte >= '0' && byte <= '9') || byte == '.';
}

/* Most changes to bytes end in the parser. An awkward number reaches the solvers and the view. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t room, unsigned seed) {
    static const char *const numbers[] = {
        "0",     "1",      "-1",     "2",       "0.01",      "90",        "180",
        "1e3",   "1e6",    "1e10",   "1e19",    "1e40",      "1e99",      "1e155",
        "1e308", "1e-5",   "1e-12",  "1e-40",   "1e-160",    "1e-308",    "4e-324",
        "t",     "1e30*t", "1e-9*t", "1e300*t", "(0.1-t*9)", "(t>0)*1e20"};
    const char *number = numbers[random_substream(seed, 0) % COUNT_OF(numbers)];
    const size_t added = strlen(number);
    size_t start = 1 + random_substream(seed, 1) % (length + 1);
    while (start < length && !(is_in_number(bytes[start]) && strchr(" (-", bytes[start - 1]))) {
        start++;
    }
    if (seed % 3 == 0 || start >= length || length + added > room) {
        return LLVMFuzzerMutate(bytes, length, room);
    }
    size_t end = start;
    while (end < length && is_in_number(bytes[end])) {
        end++;
    }
    memmove(bytes + start + added, bytes + end, length - end);
    for (size_t i = 0; i < added; i++) {
        bytes[start + i] = (uint8_t)number[i];
    }
    return length - (end - start) + added;
}
