#include "kin/machine.h"

#include "base/elementary.h"

#include <assert.h>

void machine_init_frame(Machine *machine, Affine *stack, size_t capacity, const Affine *frame) {
    assert(capacity >= 1);
    *machine = (Machine){.stack = stack, .capacity = capacity};
    stack[0] = *frame;
}

bool machine_push(Machine *machine) {
    if (machine->top + 1 >= machine->capacity) {
        return false;
    }
    machine->stack[machine->top + 1] = machine->stack[machine->top];
    machine->top++;
    return true;
}

bool machine_pop(Machine *machine) {
    if (machine->top == 0) {
        return false;
    }
    machine->top--;
    return true;
}

void machine_translate(Machine *machine, Vec3 offset) {
    Affine *top = &machine->stack[machine->top];
    top->origin = affine_point(top, offset);
}

void machine_rotate_x(Machine *machine, double angle_deg) {
    Affine *top = &machine->stack[machine->top];
    turn_axes(&top->y, &top->z, exact_sincos_deg(angle_deg));
}

void machine_rotate_y(Machine *machine, double angle_deg) {
    Affine *top = &machine->stack[machine->top];
    turn_axes(&top->z, &top->x, exact_sincos_deg(angle_deg));
}

void machine_rotate_z(Machine *machine, double angle_deg) {
    Affine *top = &machine->stack[machine->top];
    turn_axes(&top->x, &top->y, exact_sincos_deg(angle_deg));
}

void machine_scale(Machine *machine, Vec3 factors) {
    Affine *top = &machine->stack[machine->top];
    top->x = vec3_scale(top->x, factors.x);
    top->y = vec3_scale(top->y, factors.y);
    top->z = vec3_scale(top->z, factors.z);
}

void machine_transform(Machine *machine, const Affine *local) {
    Affine *top = &machine->stack[machine->top];
    *top = affine_multiply(top, local);
}
