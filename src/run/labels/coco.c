#include "run/labels/coco.h"

#include "render/raster/screen_mesh.h"
#include "run/labels/coco_file.h"

#include <stdlib.h>

typedef struct {
    PixelBox box;
    int64_t area;
} ActorRegion;

static ActorRegion *measure_regions(const SurfaceMap *map, size_t actor_count) {
    ActorRegion *regions = calloc(actor_count + 1, sizeof *regions);
    const int32_t *actor = map->actors;
    for (int y = 0; regions != NULL && y < map->height; y++) {
        for (int x = 0; x < map->width; x++, actor++) {
            if (*actor != NONE) {
                ActorRegion *region = &regions[*actor];
                const PixelBox pixel = {x, y, x + 1, y + 1};
                region->box = region->area++ == 0 ? pixel : pixel_box_around(region->box, pixel);
            }
        }
    }
    return regions;
}

/* Runs of clear and covered pixels in turn, down the columns, in COCO's packed text. */
typedef struct {
    Buffer text;
    int64_t count, end;
    int64_t lengths[2]; /* of the latest run of each sort */
} RunPacker;

/* From the fourth run on, the length is written as its difference from the last of its sort. A
 * number takes five bits a letter, low bits first, with 32 added where more follow. */
static void end_run(RunPacker *packer, int64_t end) {
    int64_t *earlier = &packer->lengths[packer->count % 2];
    const int64_t length = end - packer->end;
    int64_t rest = packer->count++ > 2 ? length - *earlier : length;
    *earlier = length;
    packer->end = end;
    for (bool has_more = true; has_more;) {
        const int64_t bits = rest & 31;
        rest = (rest - bits) / 32;
        has_more = rest != (bits & 16 ? -1 : 0);
        const char letter = (char)('0' + bits + (has_more ? 32 : 0));
        buffer_append(&packer->text, &letter, 1);
    }
}

static json_t *segmentation(const SurfaceMap *map, int32_t actor, PixelBox box) {
    RunPacker packer = {0};
    int64_t covered_end = -1;
    for (int x = box.left; x < box.right; x++) {
        for (int y = box.top; y < box.bottom; y++) {
            if (map->actors[(size_t)y * (size_t)map->width + (size_t)x] != actor) {
                continue;
            }
            const int64_t place = (int64_t)x * map->height + y;
            if (place != covered_end) {
                if (covered_end >= 0) {
                    end_run(&packer, covered_end);
                }
                end_run(&packer, place);
            }
            covered_end = place + 1;
        }
    }
    end_run(&packer, covered_end);
    if (covered_end < (int64_t)map->width * map->height) {
        end_run(&packer, (int64_t)map->width * map->height);
    }
    json_t *counts = packer.text.failed ? NULL : json_stringn(packer.text.data, packer.text.length);
    buffer_free(&packer.text);
    return json_pack("{s[ii] so}", "size", map->height, map->width, "counts", counts);
}

/* Adding 0 turns a negative zero into a plain one. */
static json_t *matrix_row(Vec3 axis, Vec3 eye) {
    return json_pack("[ffff]", axis.x + 0.0, axis.y + 0.0, axis.z + 0.0, 0.0 - vec3_dot(axis, eye));
}

/* OpenCV's camera has x to the right, y down and z ahead, and its first pixel's centre at 0, 0. */
static json_t *camera_json(const Camera *camera) {
    const double focal_px = camera_px_per_m(camera, 1);
    return json_pack("{ss s[[fff][fff][fff]] s[ooo[ffff]]}", "projection",
                     camera->ortho_width > 0 ? "orthographic" : "perspective", "K", focal_px, 0.0,
                     0.5 * (camera->width - 1), 0.0, focal_px, 0.5 * (camera->height - 1), 0.0, 0.0,
                     1.0, "world_to_camera", matrix_row(camera->right, camera->eye),
                     matrix_row(vec3_scale(camera->up, -1), camera->eye),
                     matrix_row(camera->ahead, camera->eye), 0.0, 0.0, 0.0, 1.0);
}

static void add_line(json_t *entry, Buffer *out) {
    coco_entry_text(entry, out);
    buffer_print(out, "\n");
    json_decref(entry);
}

void coco_frame_lines(const KeypointFrame *frame, const ActorKeypoints *actors,
                      const SurfaceMap *map, int64_t number, const char *file_name, Buffer *out) {
    const Scene *scene = frame->scene;
    const json_int_t image = number + 1;
    add_line(json_pack("{sI so si si sI sf so}", "id", image, "file_name",
                       json_from_text(file_name), "width", map->width, "height", map->height,
                       "frame", (json_int_t)number, "time", frame->pose->time_s, "camera",
                       camera_json(&frame->pose->camera)),
             out);

    ActorRegion *regions = measure_regions(map, scene->actors.count);
    out->failed = out->failed || regions == NULL;
    for (int32_t i = 0; regions != NULL && (size_t)i < scene->actors.count; i++) {
        if (regions[i].area == 0) {
            continue;
        }
        const PixelBox box = regions[i].box;
        const json_int_t id = number * (json_int_t)scene->actors.count + i + 1;
        json_t *annotation =
            json_pack("{sI sI si si so si s[iiii] sI so}", "id", id, "image_id", image,
                      "category_id", actors[i].category, "track_id", i + 1, "actor",
                      json_from_text(scene->actors.items[i].name), "iscrowd", 0, "bbox", box.left,
                      box.top, box.right - box.left, box.bottom - box.top, "area",
                      (json_int_t)regions[i].area, "segmentation", segmentation(map, i, box));
        out->failed = !keypoints_annotate(frame, i, &actors[i], annotation) || out->failed;
        add_line(annotation, out);
    }
    free(regions);
}
