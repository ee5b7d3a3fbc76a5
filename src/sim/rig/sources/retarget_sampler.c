/* A retargeted clip's tracks are rotations at even times, and the pelvis's place. */
#include "sim/rig/sources/samplers.h"

#include "import/retarget/retarget.h"

/* As it nears its end, a clip that repeats takes on the difference between that and its start. */
Affine retarget_sample(const TrackRequest *request) {
    const Retargeted *baked = request->animation->data;
    const size_t tracks = (size_t)baked->track_count;
    const Quat *rotations = baked->rotations + request->track;
    double share = 0;
    const size_t sample = retargeted_sample_at(baked, request->time_s, &share);
    const double seam = request->loops ? retargeted_seam(baked, request->time_s) : 0;
    FrameParts parts = baked->rest[request->track];
    parts.rotation =
        quat_slerp(rotations[sample * tracks], rotations[(sample + 1) * tracks], share);
    const RetargetSample *samples = baked->samples;
    for (int i = 0; i < MOVING_TRACKS; i++) {
        if (request->track == baked->moving[i]) {
            parts.translation = vec3_add_scaled(
                vec3_mix(samples[sample].places[i], samples[sample + 1].places[i], share),
                vec3_sub(samples[0].places[i], samples[baked->count - 1].places[i]), seam);
        }
    }
    if (seam > 0) {
        const Quat last = rotations[(baked->count - 1) * tracks];
        const Vec3 zero = {0, 0, 0};
        const Affine towards = quat_to_frame(quat_slerp(last, rotations[0], seam), zero);
        const Affine back = quat_to_frame((Quat){-last.x, -last.y, -last.z, last.w}, zero);
        const Affine now = quat_to_frame(parts.rotation, zero);
        const Affine difference = affine_multiply(&towards, &back);
        const Affine joined = affine_multiply(&difference, &now);
        parts.rotation = quat_from_frame(&joined);
    }
    return quat_join_frame(&parts);
}
