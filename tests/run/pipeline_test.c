#include "run/pipeline.h"

#include "loader/load.h"
#include "support/program.h"

#include <poll.h>
#include <stdatomic.h>
#include <string.h>

enum {
    FRAMES = 60,
    THREADS = 5,
    NEVER = -1
};

/* Notes what goes wrong, since only the test's own thread may assert. */
typedef struct {
    Sink sink;
    int64_t failing_work, failing_delivery;
    atomic_int_fast64_t delivered;
    atomic_bool is_out_of_order, ran_far_ahead;
    bool is_finished;
} ProbeSink;

/* Now and then a frame is slow, so that later ones overtake it. */
static bool work(Sink *sink, void *tools, const Frame *frame, Diagnostics *diags) {
    (void)tools;
    ProbeSink *probe = (ProbeSink *)sink;
    if (frame->index - probe->delivered >= (int64_t)2 * THREADS) {
        probe->ran_far_ahead = true;
    }
    poll(NULL, 0, frame->number % 20 == 0 ? 5 : 0);
    buffer_append(frame->bytes, &frame->pose->joints[0].origin.x, sizeof(double));
    return probe->failing_work == NEVER || frame->number < probe->failing_work ||
           diag_error(diags, NOWHERE, "work failed at %d", (int)frame->number);
}

static bool deliver(Sink *sink, const Frame *frame, Diagnostics *diags) {
    ProbeSink *probe = (ProbeSink *)sink;
    if (frame->number == probe->failing_delivery) {
        return diag_error(diags, NOWHERE, "delivery failed");
    }
    double x = 0;
    memcpy(&x, frame->bytes->data, sizeof x);
    if (frame->bytes->length != sizeof x || x != (double)probe->delivered++) {
        probe->is_out_of_order = true;
    }
    return true;
}

static bool finish(Sink *sink, Diagnostics *diags) {
    (void)diags;
    ((ProbeSink *)sink)->is_finished = true;
    return true;
}

/* Returns the count of errors. */
static size_t run_probe(ProbeSink *probe) {
    static const char text[] = "fps 1; frames 60; joint j { translate t 0 0; sphere 1 }";
    static const SinkType type = {.work = work, .deliver = deliver, .finish = finish};
    Diagnostics diags = {0};
    Job job = {.scene = scene_load_bytes("a.txt", text, strlen(text), &(Overrides){0}, &diags),
               .threads = THREADS};
    assert_non_null(job.scene);
    assert_true(survey_run(job.scene, &job.survey, &diags));
    assert_true(selection_parse((SelectionText){0}, FRAMES, &job.selection, &diags));
    probe->sink = (Sink){.type = &type, .job = &job};
    const bool done = pipeline_run(&job, &probe->sink, (Progress){0}, &diags);
    const size_t errors = diags.error_count;
    probe->sink.job = NULL;
    assert_int_equal(done, errors == 0);
    assert_int_equal(done, probe->is_finished);
    assert_false(probe->is_out_of_order);
    assert_false(probe->ran_far_ahead);
    selection_free(&job.selection);
    scene_destroy(job.scene);
    diag_free(&diags);
    return errors;
}

static void frames_arrive_in_order_through_a_bounded_queue(void **state) {
    (void)state;
    ProbeSink probe = {.failing_work = NEVER, .failing_delivery = NEVER};
    assert_int_equal(run_probe(&probe), 0);
    assert_int_equal(probe.delivered, FRAMES);
}

static void a_failure_on_every_thread_is_told_once(void **state) {
    (void)state;
    ProbeSink probe = {.failing_work = 20, .failing_delivery = NEVER};
    assert_int_equal(run_probe(&probe), 1);
    assert_in_range(probe.delivered, 0, 20);
}

static void nothing_follows_a_frame_that_was_not_delivered(void **state) {
    (void)state;
    ProbeSink probe = {.failing_work = NEVER, .failing_delivery = 20};
    assert_int_equal(run_probe(&probe), 1);
    assert_int_equal(probe.delivered, 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_arrive_in_order_through_a_bounded_queue),
        cmocka_unit_test(a_failure_on_every_thread_is_told_once),
        cmocka_unit_test(nothing_follows_a_frame_that_was_not_delivered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
