/* The kinematic machine: a stack of frames. Each operation multiplies the top one on the right. */
#ifndef KINRENDER_KIN_MACHINE_H
#define KINRENDER_KIN_MACHINE_H

#include "base/affine.h"

#include <stddef.h>

typedef struct {
    Affine *stack; /* borrowed */
    size_t capacity, top;
} Machine;

/* Starts with one frame on a stack that has room for `capacity`, at least 1. */
void machine_init_frame(Machine *machine, Affine *stack, size_t capacity, const Affine *frame);

/* False, with nothing changed, on overflow and on underflow. */
bool machine_push(Machine *machine);
bool machine_pop(Machine *machine);

void machine_translate(Machine *machine, Vec3 offset);
void machine_rotate_x(Machine *machine, double angle_deg);
void machine_rotate_y(Machine *machine, double angle_deg);
void machine_rotate_z(Machine *machine, double angle_deg);
void machine_scale(Machine *machine, Vec3 factors);
void machine_transform(Machine *machine, const Affine *local);

static inline const Affine *machine_top(const Machine *machine) {
    return &machine->stack[machine->top];
}

#endif
