/* Where one thread's time goes. Every function accepts NULL, and then does nothing. */
#ifndef KINRENDER_RUN_STOPWATCH_H
#define KINRENDER_RUN_STOPWATCH_H

typedef enum {
    STAGE_LOAD,
    STAGE_SURVEY,
    STAGE_SOLVE,
    STAGE_VIEW,
    STAGE_PAINT,
    STAGE_ENCODE,
    STAGE_COMPARE,
    STAGE_WRITE,
    STAGE_COUNT
} Stage;

typedef struct {
    double cpu_s, wall_s;
} Elapsed;

typedef struct {
    Elapsed stages[STAGE_COUNT];
    Elapsed mark;
} Stopwatch;

/* Seconds from some fixed moment, on a clock that is never set. */
double clock_now_s(void);

/* Starts a lap without counting the time since the last. */
void stopwatch_start(Stopwatch *stopwatch);

/* Counts the lap towards that stage, and starts the next. */
void stopwatch_lap(Stopwatch *stopwatch, Stage stage);

void stopwatch_add(Stopwatch *total, const Stopwatch *part);

#endif
