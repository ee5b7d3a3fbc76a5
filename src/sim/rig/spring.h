/* A value that follows a goal smoothly and without overshoot. */
#ifndef KINRENDER_SIM_RIG_SPRING_H
#define KINRENDER_SIM_RIG_SPRING_H

typedef struct {
    double value, rate;
} Spring;

/* One implicit Euler step of x'' = w^2 (goal - x) - 2 w x', which is stable at any timestep. A
 * goal that moves evenly is followed 2 / w seconds late, so the spring is tuned by that lag. */
static inline void spring_step(Spring *spring, double goal, double lag_s, double timestep_s) {
    const double frequency = 2 / lag_s;
    const double damping = 1 + frequency * timestep_s;
    const double pull = frequency * frequency * (goal - spring->value);
    spring->rate = (spring->rate + pull * timestep_s) / (damping * damping);
    spring->value += spring->rate * timestep_s;
}

#endif
