/* How a body answers a wanted speed and heading: how fast it may go and turn, and how it eases. It
 * is a plain value, so a copy can try out a journey. */
#ifndef KINRENDER_SIM_NAVIGATION_MOTOR_H
#define KINRENDER_SIM_NAVIGATION_MOTOR_H

#include "sim/gait/gait_ops.h"
#include "sim/rig/spring.h"

/* The share of its quickest turn that a body plans to use in a corner. */
#define MOTOR_CORNERING 0.8

typedef struct {
    bool has_inertia; /* it eases into every change of speed and heading */
    bool is_keyed;    /* its legs set its speed */
    bool is_airborne; /* in a jump, its legs cannot change its speed */
    GaitLimits limits;
    double timestep_s;
    Spring speed;
    double turn_rate;
    double aim; /* the heading last wanted */
} Motor;

/* How fast it can turn at that speed, in radians a second. */
double motor_top_turn(const Motor *motor, double speed);

/* How fast it plans to go round a bend of that radius. */
double motor_cornering_speed(const Motor *motor, double radius);

/* The radius on which it plans to turn at that speed. */
double motor_cornering_radius(const Motor *motor, double speed);

/* The heading one step on. An aim that turns evenly is followed with no lag. */
double motor_turn(Motor *motor, double heading, double aim);

/* The speed one step on. */
double motor_speed(Motor *motor, double wanted);

/* A velocity one step on, that answers twice as quickly as the speed does. */
Vec2 motor_ease_velocity(const Motor *motor, Spring velocity[2], Vec2 wanted);

/* 1 when facing the aim, falling to nearly 0 with the back to it: one turns before setting off. */
double motor_readiness(const Motor *motor, double heading, bool turns_first);

/* The deceleration that it plans on from that speed, in m/s^2. */
double motor_braking(double speed, double scale);

/* For a trial with no gait beside it: sets the lag that a runner would have at its present speed.
 */
void motor_foresee_gait(Motor *motor);

#endif
