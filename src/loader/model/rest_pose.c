#include "loader/model/rest_pose.h"

#include "scene/robot_model.h"

/* Animals of all sizes amble at about the same Froude number, the speed over sqrt(g L). */
static const double AMBLE_FROUDE_NUMBER = 0.36;

static double constant_or_zero(Value value) {
    return value_is_constant(value) ? value.constant : 0;
}

Affine rest_local_frame(const Builder *builder, int32_t joint) {
    const Joint *described = &builder->scene->joints.items[joint];
    if (described->link != NULL) {
        return robot_model_link_frame(builder->draft.actor.robot, described->link, NULL, 0);
    }
    Affine frame = described->fitted != NULL ? *described->fitted : affine_identity();
    for (int32_t i = 0; i < described->transforms.count; i++) {
        const Transform *transform =
            &builder->scene->transforms.items[described->transforms.first + i];
        if (transform->kind == TRANSFORM_TRANSLATE) {
            frame.origin = vec3_add(frame.origin, (Vec3){constant_or_zero(transform->values[0]),
                                                         constant_or_zero(transform->values[1]),
                                                         constant_or_zero(transform->values[2])});
        }
    }
    return frame;
}

/* From a leg's hip to its end. */
static double leg_span(const Builder *builder, const Leg *leg) {
    const bool is_robots = builder->draft.actor.robot != NULL;
    Vec3 end = {0, 0, 0};
    int32_t at = leg->end;
    for (int32_t link = 0; is_robots ? at != leg->on_robot.hip : link < leg->links; link++) {
        const Affine local = rest_local_frame(builder, at);
        end = affine_point(&local, end);
        at = builder->scene->joints.items[at].parent;
    }
    return vec3_length(end);
}

void model_choose_speed(Builder *builder) {
    Actor *actor = &builder->draft.actor;
    if (actor->node_joints != NULL && actor->legs.count > 0 && gait_plants_feet(&actor->gait) &&
        !is_given(builder->draft.own_speed)) {
        const double span = leg_span(builder, &builder->scene->legs.items[actor->legs.first]);
        actor->speed =
            value_of(AMBLE_FROUDE_NUMBER * sqrt(GRAVITY * span * constant_or_zero(actor->scale)));
    }
}
