#include "run/sinks/sheet_sink.h"

#include "run/renderer.h"

#include <stdlib.h>
#include <string.h>

enum {
    PIXEL_BYTES = 4
};

typedef struct {
    Sink base;
    const Turntable *table;
    const Atlas *atlas;
    size_t action;
    const RgbaImage *image;
} SheetSink;

typedef struct {
    Renderer *renderer;
    Pose *cell;
} SheetWorker;

static void destroy_tools(void *given) {
    SheetWorker *tools = given;
    if (tools != NULL) {
        renderer_destroy(tools->renderer);
        pose_destroy(tools->cell);
        free(tools);
    }
}

static void *create_tools(Sink *sink) {
    SheetWorker *tools = malloc(sizeof *tools);
    if (tools == NULL) {
        return NULL;
    }
    tools->renderer = renderer_create(sink->job, PICTURE_RAW);
    tools->cell = pose_create(sink->job->scene);
    if (tools->renderer == NULL || tools->cell == NULL) {
        destroy_tools(tools);
        return NULL;
    }
    return tools;
}

/* The frame's bytes are its cells, one after another. */
static bool work(Sink *base, void *given, const Frame *frame, Diagnostics *diags) {
    const SheetSink *sink = (const SheetSink *)base;
    const SheetWorker *tools = given;
    Frame cell = *frame;
    cell.pose = tools->cell;
    for (int direction = 0; direction < sink->atlas->directions; direction++) {
        turntable_pose_cell(sink->table, frame->pose, direction, tools->cell);
        if (!renderer_encode(tools->renderer, &cell, frame->bytes, diags)) {
            return false;
        }
    }
    return true;
}

static bool deliver(Sink *base, const Frame *frame, Diagnostics *diags) {
    (void)diags;
    const SheetSink *sink = (const SheetSink *)base;
    const Atlas *atlas = sink->atlas;
    const size_t row_bytes = (size_t)atlas->cell_width * PIXEL_BYTES;
    const char *row = frame->bytes->data;
    for (int direction = 0; direction < atlas->directions; direction++) {
        const AtlasCorner corner = atlas_corner(atlas, sink->action, direction, frame->index);
        for (int y = 0; y < atlas->cell_height; y++, row += row_bytes) {
            const int64_t pixel = (corner.top + y) * sink->image->width + corner.left;
            memcpy(sink->image->pixels + pixel * PIXEL_BYTES, row, row_bytes);
        }
    }
    return true;
}

static void destroy(Sink *sink) {
    free(sink);
}

static const SinkType sheet_type = {.create_tools = create_tools,
                                    .destroy_tools = destroy_tools,
                                    .work = work,
                                    .deliver = deliver,
                                    .destroy = destroy};

Sink *sheet_sink_create(const Job *job, const Turntable *table, const Atlas *atlas, size_t action,
                        const RgbaImage *image, Diagnostics *diags) {
    SheetSink *sink = malloc(sizeof *sink);
    if (sink == NULL) {
        diag_out_of_memory(diags);
        return NULL;
    }
    *sink = (SheetSink){{.type = &sheet_type, .job = job}, table, atlas, action, image};
    return &sink->base;
}
