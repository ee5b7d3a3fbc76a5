#include "run/pipeline.h"

#include "base/threads.h"
#include "run/playback.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>

enum {
    MAX_SINKS = 8,
    MAX_SPARE_SLOTS = 4 /* lets threads run on past a slow frame */
};

typedef struct {
    int64_t number, index;
    PoseSet poses;
    Buffer bytes[MAX_SINKS];
    bool is_finished;
} Slot;

typedef struct {
    const Job *job;
    Sink *sinks[MAX_SINKS];
    size_t sink_count;
    Progress progress;
    Slot *slots;
    int64_t slot_count;

    pthread_mutex_t stepping; /* guards the next three */
    Playback *playback;
    int64_t taken, last_number;

    pthread_mutex_t lock; /* guards the rest, and each slot's `is_finished` */
    pthread_cond_t slot_freed;
    int64_t delivered;
    bool is_delivering, failed;
    Diagnostics *diags;
} Pipeline;

typedef struct {
    Pipeline *pipeline;
    void *tools[MAX_SINKS];
    Stopwatch *stopwatch;
    Diagnostics diags;
} Worker;

void sink_destroy(Sink *sink) {
    while (sink != NULL) {
        Sink *next = sink->next;
        sink->type->destroy(sink);
        sink = next;
    }
}

/* Only the first failure is told: a full disk fails every thread for the same reason. */
static void fail(Worker *worker) {
    Pipeline *pipeline = worker->pipeline;
    pthread_mutex_lock(&pipeline->lock);
    if (!pipeline->failed) {
        diag_move(pipeline->diags, &worker->diags);
    }
    diag_free(&worker->diags);
    pipeline->failed = true;
    pthread_cond_broadcast(&pipeline->slot_freed);
    pthread_mutex_unlock(&pipeline->lock);
}

static bool wait_for_slot(Pipeline *pipeline) {
    pthread_mutex_lock(&pipeline->lock);
    while (!pipeline->failed && pipeline->taken - pipeline->delivered == pipeline->slot_count) {
        pthread_cond_wait(&pipeline->slot_freed, &pipeline->lock);
    }
    const bool is_free = !pipeline->failed;
    pthread_mutex_unlock(&pipeline->lock);
    return is_free;
}

static bool pose_next_frame(Worker *worker, Slot *slot) {
    Pipeline *pipeline = worker->pipeline;
    const Job *job = pipeline->job;
    stopwatch_start(worker->stopwatch);
    slot->number = selection_next(&job->selection, pipeline->last_number);
    pipeline->last_number = slot->number;
    const bool posed =
        playback_pose(pipeline->playback, slot->number, &slot->poses, &worker->diags);
    stopwatch_lap(worker->stopwatch, STAGE_SOLVE);
    return posed;
}

/* NULL when there are no more frames, or the run has failed. */
static Slot *take_frame(Worker *worker) {
    Pipeline *pipeline = worker->pipeline;
    Slot *slot = NULL;
    pthread_mutex_lock(&pipeline->stepping);
    if (pipeline->taken < pipeline->job->selection.count && wait_for_slot(pipeline)) {
        slot = &pipeline->slots[pipeline->taken % pipeline->slot_count];
        slot->index = pipeline->taken++;
        if (!pose_next_frame(worker, slot)) {
            fail(worker);
            slot = NULL;
        }
    }
    pthread_mutex_unlock(&pipeline->stepping);
    return slot;
}

static Frame frame_for(const Worker *worker, Slot *slot, size_t sink) {
    return (Frame){.number = slot->number,
                   .index = slot->index,
                   .pose = slot->poses.items[0],
                   .poses = slot->poses.items,
                   .bytes = &slot->bytes[sink],
                   .stopwatch = worker->stopwatch};
}

static bool work_on(Worker *worker, Slot *slot) {
    for (size_t i = 0; i < worker->pipeline->sink_count; i++) {
        Sink *sink = worker->pipeline->sinks[i];
        const Frame frame = frame_for(worker, slot, i);
        if (worker->tools[i] == NULL && sink->type->create_tools != NULL) {
            worker->tools[i] = sink->type->create_tools(sink);
            if (worker->tools[i] == NULL) {
                return diag_out_of_memory(&worker->diags);
            }
        }
        buffer_clear(frame.bytes);
        if (sink->type->work != NULL &&
            !sink->type->work(sink, worker->tools[i], &frame, &worker->diags)) {
            return false;
        }
        if (frame.bytes->failed) {
            return diag_out_of_memory(&worker->diags);
        }
    }
    return true;
}

static bool deliver(Worker *worker, Slot *slot) {
    const Pipeline *pipeline = worker->pipeline;
    stopwatch_start(worker->stopwatch);
    for (size_t i = 0; i < pipeline->sink_count; i++) {
        Sink *sink = pipeline->sinks[i];
        const Frame frame = frame_for(worker, slot, i);
        if (sink->type->deliver != NULL && !sink->type->deliver(sink, &frame, &worker->diags)) {
            return false;
        }
    }
    stopwatch_lap(worker->stopwatch, STAGE_WRITE);
    if (pipeline->progress.report != NULL) {
        pipeline->progress.report(pipeline->progress.context, slot->index + 1,
                                  pipeline->job->selection.count);
    }
    return true;
}

/* After a failure `is_delivering` stays set, so that no later frame follows the gap. */
static bool hand_in(Worker *worker, Slot *finished) {
    Pipeline *pipeline = worker->pipeline;
    pthread_mutex_lock(&pipeline->lock);
    finished->is_finished = true;
    for (;;) {
        Slot *oldest = &pipeline->slots[pipeline->delivered % pipeline->slot_count];
        if (pipeline->is_delivering || pipeline->failed || !oldest->is_finished) {
            break;
        }
        pipeline->is_delivering = true;
        pthread_mutex_unlock(&pipeline->lock);
        if (!deliver(worker, oldest)) {
            return false;
        }
        pthread_mutex_lock(&pipeline->lock);
        pipeline->is_delivering = false;
        pipeline->delivered++;
        oldest->is_finished = false;
        pthread_cond_broadcast(&pipeline->slot_freed);
    }
    pthread_mutex_unlock(&pipeline->lock);
    return true;
}

static void run_worker(void *shared) {
    Pipeline *pipeline = shared;
    Stopwatch stopwatch = {0};
    Worker worker = {.pipeline = pipeline,
                     .stopwatch = pipeline->job->stats != NULL ? &stopwatch : NULL};
    for (Slot *slot; (slot = take_frame(&worker)) != NULL;) {
        if (!work_on(&worker, slot) || !hand_in(&worker, slot)) {
            fail(&worker);
        }
    }
    for (size_t i = 0; i < pipeline->sink_count; i++) {
        if (worker.tools[i] != NULL) {
            pipeline->sinks[i]->type->destroy_tools(worker.tools[i]);
        }
    }
    pthread_mutex_lock(&pipeline->lock);
    diag_move(pipeline->diags, &worker.diags);
    stopwatch_add(pipeline->job->stats, worker.stopwatch);
    pthread_mutex_unlock(&pipeline->lock);
}

static bool run_frames(Pipeline *pipeline) {
    const Job *job = pipeline->job;
    const int threads =
        job->threads < job->selection.count ? job->threads : (int)job->selection.count;
    const int spare_slots = threads <= MAX_SPARE_SLOTS ? threads - 1 : MAX_SPARE_SLOTS;
    pipeline->slot_count = threads + spare_slots;
    pipeline->slots = calloc((size_t)pipeline->slot_count, sizeof *pipeline->slots);
    if (pipeline->slots == NULL) {
        return diag_out_of_memory(pipeline->diags);
    }
    pipeline->playback = playback_create(job, pipeline->diags);
    pipeline->failed = pipeline->playback == NULL;
    threads_run(threads, run_worker, pipeline);
    playback_destroy(pipeline->playback);
    for (int64_t s = 0; s < pipeline->slot_count; s++) {
        pose_set_free(&pipeline->slots[s].poses);
        for (size_t i = 0; i < pipeline->sink_count; i++) {
            buffer_free(&pipeline->slots[s].bytes[i]);
        }
    }
    free(pipeline->slots);
    return !pipeline->failed;
}

bool pipeline_run(const Job *job, Sink *sinks, Progress progress, Diagnostics *diags) {
    Pipeline pipeline = {.job = job,
                         .progress = progress,
                         .stepping = PTHREAD_MUTEX_INITIALIZER,
                         .last_number = -1,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .slot_freed = PTHREAD_COND_INITIALIZER,
                         .diags = diags};
    for (Sink *sink = sinks; sink != NULL; sink = sink->next) {
        assert(pipeline.sink_count < MAX_SINKS);
        pipeline.sinks[pipeline.sink_count++] = sink;
    }
    bool done = job->selection.count == 0 || run_frames(&pipeline);
    stopwatch_start(job->stats);
    for (Sink *sink = sinks; done && sink != NULL; sink = sink->next) {
        done = sink->type->finish == NULL || sink->type->finish(sink, diags);
    }
    stopwatch_lap(job->stats, STAGE_WRITE);
    pthread_cond_destroy(&pipeline.slot_freed);
    pthread_mutex_destroy(&pipeline.lock);
    pthread_mutex_destroy(&pipeline.stepping);
    return done;
}
