#include "sim/navigation/motor.h"

static const double LEAST_BRAKING = 0.9; /* m/s^2 */
static const double BRAKING_S = 1.1;

/* The share of its top speed that its quickest turn costs. */
static const double TURNING_COST = 0.35;

/* The heading closes on its aim like a well damped spring of these two rates, per second. */
static const double TURN_GAIN = 4;
static const double TURN_RESPONSE = 14;

/* Anything slower has stopped. */
static const double LEAST_SPEED = 0.002;
static const double LEAST_TURN = 0.004;

double motor_top_turn(const Motor *motor, double speed) {
    const GaitLimits *limits = &motor->limits;
    return limits->top_sideways > 0 && fabs(speed) * limits->top_turn > limits->top_sideways
               ? limits->top_sideways / fabs(speed)
               : limits->top_turn;
}

double motor_cornering_speed(const Motor *motor, double radius) {
    const double speed = MOTOR_CORNERING * motor->limits.top_turn * radius;
    return motor->limits.top_sideways > 0
               ? lesser(speed, sqrt(MOTOR_CORNERING * motor->limits.top_sideways * radius))
               : speed;
}

double motor_cornering_radius(const Motor *motor, double speed) {
    return speed / (MOTOR_CORNERING * motor_top_turn(motor, speed));
}

double motor_turn(Motor *motor, double heading, double aim) {
    const double timestep_s = motor->timestep_s;
    const double top_turn = motor_top_turn(motor, motor->speed.value);
    double aim_rate = heading_wrapped(aim - motor->aim) / timestep_s;
    aim_rate = fabs(aim_rate) > 2 * top_turn ? 0 : aim_rate;
    const double error = heading_wrapped(aim - aim_rate * timestep_s - heading);
    const double wanted =
        clamp(aim_rate + lesser(TURN_GAIN, 0.5 / timestep_s) * error, -top_turn, top_turn);
    motor->turn_rate = mix(motor->turn_rate, wanted, lesser(TURN_RESPONSE * timestep_s, 1));
    if (aim_rate == 0 && fabs(wanted) < LEAST_TURN && fabs(motor->turn_rate) < LEAST_TURN) {
        motor->turn_rate = 0;
    }
    motor->aim = aim;
    return heading + motor->turn_rate * timestep_s;
}

static double eased(Spring *spring, double goal, double lag_s, double timestep_s) {
    spring_step(spring, goal, lag_s, timestep_s);
    if (goal == 0 && fabs(spring->value) < LEAST_SPEED) {
        *spring = (Spring){0};
    }
    return spring->value;
}

/* Legs that are busy turning have less to spare for going on. */
double motor_speed(Motor *motor, double wanted) {
    if (motor->is_keyed) {
        return wanted;
    }
    if (motor->is_airborne) {
        motor->speed.rate = 0;
        return motor->speed.value;
    }
    const double turning = lesser(fabs(motor->turn_rate) / motor->limits.top_turn, 1);
    const double top = motor->limits.top_speed * (1 - TURNING_COST * turning * turning);
    return eased(&motor->speed, clamp(wanted, -top, top), motor->limits.speed_lag_s,
                 motor->timestep_s);
}

void motor_foresee_gait(Motor *motor) {
    GaitLimits *limits = &motor->limits;
    if (limits->runs_above > 0) {
        const double soon = motor->speed.value + motor->speed.rate * limits->speed_lag_s / 2;
        limits->speed_lag_s = soon >= limits->runs_above ? RUNNING_LAG_S : LEGGED_LAG_S;
    }
}

Vec2 motor_ease_velocity(const Motor *motor, Spring velocity[2], Vec2 wanted) {
    const double lag_s = motor->limits.speed_lag_s / 2;
    const double x = eased(&velocity[0], wanted.x, lag_s, motor->timestep_s);
    return (Vec2){x, eased(&velocity[1], wanted.y, lag_s, motor->timestep_s)};
}

double motor_readiness(const Motor *motor, double heading, bool turns_first) {
    const double widest = turns_first ? 0.8 : 1.7;
    return 1 - 0.95 * smoothstep(0.25, widest, fabs(heading_wrapped(motor->aim - heading)));
}

double motor_braking(double speed, double scale) {
    return greater(LEAST_BRAKING * scale, speed / BRAKING_S);
}
