#include "base/json_buffer.h"
#include "image/png_read.h"
#include "support/test_meshes.h"

#include <stdlib.h>
#include <string.h>

/* At 10 pixels to the metre, with the origin at (20, 15), and 9 m away. */
static const char BLOCKS[] =
    "size 40 30; frames 4; ground none; camera { ortho 4; position 0 0 9; target 0 0 0 }\n"
    "creature block { joint j { translate -1 0 0; box 1 1 1 } }; block a\n"
    "creature cube { joint j { translate (0.1 * floor(30 * t + 0.5)) 0 2; mesh \"cube.obj\" } }; "
    "cube b\n"
    "creature pane { joint j { translate 0 0 5; box 9 9 0.1 { color #ffffff40 } } }; pane c\n";

static unsigned level_at(const char *path, int x, int y) {
    GrayImage image = {0};
    Diagnostics diags = {0};
    assert_true(png_read_gray(path, SIZE_MAX, &image, &diags));
    const unsigned level = image.levels[y * image.width + x];
    free(image.levels);
    return level;
}

static void write_blocks(void) {
    write_test_meshes();
    scratch_write("scene.txt", BLOCKS);
}

static void masks_number_the_actors_and_depths_are_millimetres(void **state) {
    (void)state;
    write_blocks();
    KINRENDER(0, "scene.txt", "--frame", "0", "--masks", "masks/", "--depth", "depth/");
    assert_int_equal(level_at("masks/frame_00000.png", 10, 15), 1);
    assert_int_equal(level_at("masks/frame_00000.png", 20, 15), 2);
    assert_int_equal(level_at("masks/frame_00000.png", 35, 15), 0);
    assert_int_equal(level_at("depth/frame_00000.png", 10, 15), 8500);
    assert_int_equal(level_at("depth/frame_00000.png", 20, 15), 6500);
    assert_int_equal(level_at("depth/frame_00000.png", 35, 15), 0);
}

static void the_ground_has_a_depth_and_hides_what_is_under_it(void **state) {
    (void)state;
    scratch_write("scene.txt", "size 40 30; camera { ortho 4; position 0 5 0; target 0 0 0 }\n"
                               "box 1 1 1 { translate 0 -1 0 }; box 1 1 1 { translate 1 0 0 }");
    KINRENDER(0, "scene.txt", "-o", "top.svg", "--masks", "masks", "--depth", "depth");
    assert_int_equal(level_at("masks/top.png", 20, 15), 0);
    assert_int_equal(level_at("depth/top.png", 20, 15), 5000);
    assert_int_equal(level_at("depth/top.png", 30, 15), 4500);
}

static void labels_have_the_frames_names(void **state) {
    (void)state;
    write_blocks();
    KINRENDER(0, "scene.txt", "--frames", "1,3", "-o", "out/take_%02d.png", "--masks", "masks/",
              "--coco", "coco.json");
    assert_string_equal(scratch_list("masks"), "take_01.png take_03.png");
    assert_contains(scratch_read("coco.json").data, "\"file_name\":\"take_03.png\"");
}

static void an_annotation_has_the_masks_box_area_and_runs(void **state) {
    (void)state;
    write_blocks();
    KINRENDER(0, "scene.txt", "--frame", "0", "--coco", "coco.json");

    /* 160 clear pixels, and then ten columns of 10 covered and 20 clear. */
    assert_contains(scratch_read("coco.json").data,
                    "\"bbox\":[5,10,10,10],\"area\":100,\"segmentation\":{\"size\":[30,40],"
                    "\"counts\":\"P5:d000000000000000000Tg0\"},\"keypoints\":[10.0,15.0,2]");
}

static int visibility_of(const json_t *annotation, size_t keypoint) {
    return (int)json_integer_value(
        json_array_get(json_object_get(annotation, "keypoints"), 3 * keypoint + 2));
}

static void a_persons_face_shows_only_from_the_front(void **state) {
    (void)state;
    scratch_write("scene.txt",
                  "size 160 120; frames 1; camera { position 6 1.5 0; target 0 1 0 }\n"
                  "humanoid a { at 0 1; speed 0 }; humanoid b { at 0 -1; heading 180; speed 0 }");
    KINRENDER(0, "scene.txt", "--coco", "coco.json");
    json_t *coco = json_load_file("coco.json", 0, NULL);
    const json_t *annotations = json_object_get(coco, "annotations");
    assert_int_equal(json_array_size(json_object_get(coco, "categories")), 1);
    for (size_t keypoint = 0; keypoint < 3; keypoint++) {
        assert_int_equal(visibility_of(json_array_get(annotations, 0), keypoint), 2);
        assert_int_equal(visibility_of(json_array_get(annotations, 1), keypoint), 1);
    }
    json_decref(coco);
}

static void joined_shards_are_the_whole_run(void **state) {
    (void)state;
    write_blocks();
    KINRENDER(0, "scene.txt", "-j", "3", "--coco", "whole.json", "--depth", "whole/");
    KINRENDER(0, "scene.txt", "-j", "1", "--shard", "1/2", "--coco", "1.json", "--depth", "parts/");
    KINRENDER(0, "scene.txt", "-j", "1", "--shard", "2/2", "--coco", "2.json", "--depth", "parts/");
    KINRENDER(0, "join", "2.json", "1.json", "-o", "joined.json");
    assert_true(bytes_equal(scratch_read("joined.json"), scratch_read("whole.json")));
    assert_true(
        bytes_equal(scratch_read("parts/frame_00003.png"), scratch_read("whole/frame_00003.png")));

    REFUSED("both have the image", "join", "1.json", "whole.json", "-o", "twice.json");
    scratch_write("other.json", "{}");
    REFUSED("'other.json' is not a COCO file", "join", "1.json", "other.json", "-o", "twice.json");
}

static void labels_do_not_write_over_frames_or_each_other(void **state) {
    (void)state;
    write_blocks();
    REFUSED("over the frames", "scene.txt", "-o", "out/", "--masks", "./out");
    REFUSED("over the masks", "scene.txt", "-o", "out/", "--masks", "both/", "--depth", "both/");
    REFUSED("takes a folder", "scene.txt", "-o", "a.png", "--masks", "mask.png");
    REFUSED("writes a .json", "scene.txt", "-o", "out/", "--coco", "scene.txt");
    assert_string_equal(scratch_list("out"), "");
}

static void a_models_category_has_its_actors_name(void **state) {
    (void)state;
    write_test_meshes();
    scratch_write("scene.txt", "size 40 30; frames 1; model crate { file \"cube.obj\" }");
    KINRENDER(0, "scene.txt", "--coco", "coco.json");
    json_t *coco = json_load_file("coco.json", 0, NULL);
    const json_t *category = json_array_get(json_object_get(coco, "categories"), 0);
    assert_string_equal(json_string_value(json_object_get(category, "name")), "crate");
    assert_string_equal(json_string_value(json_object_get(category, "supercategory")), "model");
    json_decref(coco);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(masks_number_the_actors_and_depths_are_millimetres),
        SCRATCH_TEST(the_ground_has_a_depth_and_hides_what_is_under_it),
        SCRATCH_TEST(labels_have_the_frames_names),
        SCRATCH_TEST(an_annotation_has_the_masks_box_area_and_runs),
        SCRATCH_TEST(a_persons_face_shows_only_from_the_front),
        SCRATCH_TEST(joined_shards_are_the_whole_run),
        SCRATCH_TEST(labels_do_not_write_over_frames_or_each_other),
        SCRATCH_TEST(a_models_category_has_its_actors_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
