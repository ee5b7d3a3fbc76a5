/* Prints a hash of every bit of every pose of each scene named, to compare between builds. It links
 * with no library but libm, so that it can be built for another processor. */
#include "loader/load.h"
#include "sim/sim.h"
#include "support/fingerprint.h"

#include <inttypes.h>
#include <stdio.h>

static void hash_pose(uint64_t *hash, const Scene *scene, const Pose *pose) {
    hash_bytes(hash, &pose->camera.eye, sizeof(Vec3));
    hash_bytes(hash, &pose->camera.ahead, sizeof(Vec3));
    hash_bytes(hash, &pose->light, sizeof(Vec3));
    for (size_t i = 0; i < scene->joints.count; i++) {
        if (pose->exists[scene->joints.items[i].actor]) {
            hash_bytes(hash, &pose->joints[i], sizeof(Affine));
            hash_bytes(hash, &pose->contacts[i], sizeof(bool));
        }
    }
    for (size_t i = 0; i < scene->shapes.count; i++) {
        if (pose->exists[scene->shapes.items[i].actor]) {
            hash_bytes(hash, &pose->shapes[i], sizeof(Affine));
        }
    }
}

static bool hash_motion(uint64_t *hash, const Scene *scene, Diagnostics *diags) {
    Survey survey;
    if (!survey_run(scene, &survey, diags)) {
        return false;
    }
    Sim *sim = sim_create(scene, &survey, diags);
    Pose *pose = pose_create(scene);
    bool is_posed = sim && pose;
    for (int64_t frame = 0; is_posed && frame < scene->frame_count; frame++) {
        is_posed = sim_pose(sim, survey_time(&survey, frame), pose, diags);
        if (is_posed) {
            hash_pose(hash, scene, pose);
        }
    }
    pose_destroy(pose);
    sim_destroy(sim);
    return is_posed;
}

int main(int count, char **arguments) {
    for (int i = 1; i < count; i++) {
        Diagnostics diags = {0};
        Scene *scene = scene_load(arguments[i], &(Overrides){.duration = "60"}, NULL, &diags);
        uint64_t hash = HASH_START;
        const bool is_hashed = scene && hash_motion(&hash, scene, &diags);
        scene_destroy(scene);
        diag_free(&diags);
        if (!is_hashed) {
            fprintf(stderr, "%s does not run; `kinrender info` tells why\n", arguments[i]);
            return 2;
        }
        printf("%016" PRIx64 " %s\n", hash, arguments[i]);
    }
    return 0;
}
