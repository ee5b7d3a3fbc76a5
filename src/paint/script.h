/* What setting a line needs to know of a character, by its Unicode block. */
#ifndef KINRENDER_PAINT_SCRIPT_H
#define KINRENDER_PAINT_SCRIPT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Its letters join, stack or run from right to left, so that a line with it needs shaping. */
bool script_is_complex(uint32_t character);

/* The direction of a paragraph is that of its first letter. */
bool script_starts_right_to_left(const uint32_t *characters, size_t count);

/* It only steers its neighbours, as a joiner or a variation selector does. */
bool script_is_invisible(uint32_t character);

bool script_is_emoji(uint32_t character);

/* Whether a line may end between two characters: after a space or a dash, or by an ideograph. */
bool script_may_break(uint32_t before, uint32_t after);

#endif
