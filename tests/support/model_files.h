/* Small mesh and model files, written into the scratch folder. */
#ifndef KINRENDER_TESTS_SUPPORT_MODEL_FILES_H
#define KINRENDER_TESTS_SUPPORT_MODEL_FILES_H

/* An OBJ of a cube of side 1 about the origin, with no `mtllib`. Each face has the whole texture.
 */
extern const char CUBE_OBJ[];

/* puppet.gltf and puppet.bin: a person 170 high, in centimetres, facing +z with spread arms.
 *
 * Under the root Rig are the skin Body, a control named boot at the left foot, and hips with head,
 * arm_l, elbow_l, hand_l, thigh_l, shin_l, foot_l and the same on the right. The skin has a red
 * tetrahedron at each of these, with weights that sum to 2. Under head is a rigid mesh, also named
 * head, with a morph target that raises it by
 * 20. Its animations last 1 s:
 *
 *     Wave     arm_l turns evenly by 90 degrees about z, which raises it
 *     Rig|Hop  hips are 10 higher from 0.5 s on, in a step
 *     Glide    hips move from z = 0 to 0 on a cubic that leaves at 80 a second
 *     Idle     the morph target's weight goes from 0 to 1 */
void write_puppet(void);

/* The puppet, ball.stl, cube.obj, and strider.urdf with greet.csv from the shipped scenes. */
void write_model_files(void);

#endif
