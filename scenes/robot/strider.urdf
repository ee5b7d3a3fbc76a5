<?xml version="1.0"?>
<!-- A small four-legged robot with a head that nods and ears that follow it. -->
<robot name="strider">
  <material name="shell"><color rgba="0.95 0.62 0.16 1"/></material>
  <material name="frame"><color rgba="0.24 0.26 0.31 1"/></material>
  <material name="steel"><color rgba="0.78 0.8 0.84 1"/></material>
  <material name="lamp"><color rgba="0.35 0.85 0.95 1"/></material>

  <link name="body">
    <visual><geometry><box size="0.34 0.2 0.11"/></geometry><material name="shell"/></visual>
    <visual><geometry><box size="0.48 0.11 0.07"/></geometry><material name="frame"/></visual>
    <collision><geometry><box size="0.48 0.2 0.11"/></geometry></collision>
  </link>
  <link name="head">
    <visual><origin xyz="0.05 0 0.04"/><geometry><box size="0.13 0.14 0.09"/></geometry><material name="shell"/></visual>
    <visual><origin xyz="0.112 0.035 0.05"/><geometry><sphere radius="0.018"/></geometry><material name="lamp"/></visual>
    <visual><origin xyz="0.112 -0.035 0.05"/><geometry><sphere radius="0.018"/></geometry><material name="lamp"/></visual>
  </link>
  <joint name="neck" type="revolute">
    <parent link="body"/><child link="head"/><origin xyz="0.23 0 0.04"/>
    <axis xyz="0 1 0"/><limit lower="-0.8" upper="0.8" effort="20" velocity="10"/>
  </joint>
  <link name="ears">
    <visual><origin xyz="0 0.045 0.03"/><geometry><box size="0.012 0.035 0.06"/></geometry><material name="frame"/></visual>
    <visual><origin xyz="0 -0.045 0.03"/><geometry><box size="0.012 0.035 0.06"/></geometry><material name="frame"/></visual>
  </link>
  <joint name="perk" type="revolute">
    <parent link="head"/><child link="ears"/><origin xyz="0.01 0 0.08"/>
    <axis xyz="0 1 0"/><limit lower="-0.8" upper="0.8" effort="20" velocity="10"/><mimic joint="neck" multiplier="-1"/>
  </joint>

  <link name="fl_hip">
    <visual><origin rpy="1.5708 0 0"/><geometry><cylinder radius="0.04" length="0.06"/></geometry><material name="frame"/></visual>
  </link>
  <link name="fl_thigh">
    <visual><origin rpy="1.5708 0 0"/><geometry><cylinder radius="0.034" length="0.035"/></geometry><material name="steel"/></visual>
    <visual><origin xyz="0 0 -0.09"/><geometry><box size="0.04 0.026 0.18"/></geometry><material name="shell"/></visual>
  </link>
  <link name="fl_shin">
    <visual><origin rpy="1.5708 0 0"/><geometry><cylinder radius="0.025" length="0.034"/></geometry><material name="frame"/></visual>
    <visual><origin xyz="0 0 -0.09"/><geometry><cylinder radius="0.011" length="0.18"/></geometry><material name="steel"/></visual>
  </link>
  <link name="fl_foot">
    <visual><geometry><sphere radius="0.02"/></geometry><material name="frame"/></visual>
  </link>
  <joint name="fl_roll" type="revolute">
    <parent link="body"/><child link="fl_hip"/><origin xyz="0.2 0.07 0"/>
    <axis xyz="1 0 0"/><limit lower="-0.7" upper="0.7" effort="20" velocity="10"/>
  </joint>
  <joint name="fl_pitch" type="revolute">
    <parent link="fl_hip"/><child link="fl_thigh"/><origin xyz="0 0.05 0"/>
    <axis xyz="0 1 0"/><limit lower="-2" upper="2.5" effort="20" velocity="10"/>
  </joint>
  <joint name="fl_knee" type="revolute">
    <parent link="fl_thigh"/><child link="fl_shin"/><origin xyz="0 0 -0.18"/>
    <axis xyz="0 1 0"/><limit lower="-2.6" upper="-0.1" effort="20" velocity="10"/>
  </joint>
  <joint name="fl_ankle" type="fixed">
    <parent link="fl_shin"/><child link="fl_foot"/><origin xyz="0 0 -0.18"/>
  </joint>

  <link name="fr_hip">
    <visual><origin rpy="1.5708 0 0"/><geometry><cylinder radius="0.04" length="0.06"/></geometry><material name="frame"/></visual>
  </link>
  <link name="fr_thigh">
    <visual><origin rpy="1.5708 0 0"/><geometry><cylinder radius="0.034" length="0.035"/></geometry><material name="steel"/></visual>
    <visual><origin xyz="0 0 -0.09"/><geometry><box size="0.04 0.026 0.18"/></geometry><material name="shell"/></visual>
  </link>
  <link name="fr_shin">
    <visual><origin rpy="1.5708 0 0"/><geometry><cylinder radius="0.025" length="0.034"/></geometry><material name="frame"/></visual>
    <visual><origin xyz="0 0 -0.09"/><geometry><cylinder radius="0.011" length="0.18"/></geometry><material name="steel"/></visual>
  </link>
  <link name="fr_foot">
    <visual><geometry><sphere radius="0.02"/></geometry><material name="frame"/></visual>
  </link>
  <joint name="fr_roll" type="revolute">
    <parent link="body"/><child link="fr_hip"/><origin xyz="0.2 -0.07 0"/>
    <axis xyz="1 0 0"/><limit lower="-0.7" upper="0.7" effort="20" velocity="10"/>
  </joint>
  <joint name="fr_pitch" type="revolute">
    <parent link="fr_hip"/><child link="fr_thigh"/><origin xyz="0 -0.05 0"/>
    <axis xyz="0 1 0"/><limit lower="-2" upper="2.5" effort="20" velocity="10"/>
  </joint>
  <joint name="fr_knee" type="revolute">
    <parent link="fr_thigh"/><child link="fr_shin"/><origin xyz="0 0 -0.18"/>
    <axis xyz="0 1 0"/><limit lower="-2.6" upper="-0.1" effort="20" velocity="10"/>
  </joint>
  <joint name="fr_ankle" type="fixed">
    <parent link="fr_shin"/><child link="fr_foot"/><origin xyz="0 0 -0.18"/>
  </joint>

  <link name="hl_hip">
    <visual><origin rpy="1.5708 0 0"/><geometry><cylinder radius="0.04" length="0.06"/></geometry><material name="frame"/></visual>
  </link>
  <link name="hl_thigh">
    <visual><origin rpy="1.5708 0 0"/><geometry><cylinder radius="0.034" length="0.035"/></geometry><material name="steel"/></visual>
    <visual><origin xyz="0 0 -0.09"/><geometry><box size="0.04 0.026 0.18"/></geometry><material name="shell"/></visual>
  </link>
  <link name="hl_shin">
    <visual><origin rpy="1.5708 0 0"/><geometry><cylinder radius="0.025" length="0.034"/></geometry><material name="frame"/></visual>
    <visual><origin xyz="0 0 -0.09"/><geometry><cylinder radius="0.011" length="0.18"/></geometry><material name="steel"/></visual>
  </link>
  <link name="hl_foot">
    <visual><geometry><sphere radius="0.02"/></geometry><material name="frame"/></visual>
  </link>
  <joint name="hl_roll" type="revolute">
    <parent link="body"/><child link="hl_hip"/><origin xyz="-0.2 0.07 0"/>
    <axis xyz="1 0 0"/><limit lower="-0.7" upper="0.7" effort="20" velocity="10"/>
  </joint>
  <joint name="hl_pitch" type="revolute">
    <parent link="hl_hip"/><child link="hl_thigh"/><origin xyz="0 0.05 0"/>
    <axis xyz="0 1 0"/><limit lower="-2" upper="2.5" effort="20" velocity="10"/>
  </joint>
  <joint name="hl_knee" type="revolute">
    <parent link="hl_thigh"/><child link="hl_shin"/><origin xyz="0 0 -0.18"/>
    <axis xyz="0 1 0"/><limit lower="-2.6" upper="-0.1" effort="20" velocity="10"/>
  </joint>
  <joint name="hl_ankle" type="fixed">
    <parent link="hl_shin"/><child link="hl_foot"/><origin xyz="0 0 -0.18"/>
  </joint>

  <link name="hr_hip">
    <visual><origin rpy="1.5708 0 0"/><geometry><cylinder radius="0.04" length="0.06"/></geometry><material name="frame"/></visual>
  </link>
  <link name="hr_thigh">
    <visual><origin rpy="1.5708 0 0"/><geometry><cylinder radius="0.034" length="0.035"/></geometry><material name="steel"/></visual>
    <visual><origin xyz="0 0 -0.09"/><geometry><box size="0.04 0.026 0.18"/></geometry><material name="shell"/></visual>
  </link>
  <link name="hr_shin">
    <visual><origin rpy="1.5708 0 0"/><geometry><cylinder radius="0.025" length="0.034"/></geometry><material name="frame"/></visual>
    <visual><origin xyz="0 0 -0.09"/><geometry><cylinder radius="0.011" length="0.18"/></geometry><material name="steel"/></visual>
  </link>
  <link name="hr_foot">
    <visual><geometry><sphere radius="0.02"/></geometry><material name="frame"/></visual>
  </link>
  <joint name="hr_roll" type="revolute">
    <parent link="body"/><child link="hr_hip"/><origin xyz="-0.2 -0.07 0"/>
    <axis xyz="1 0 0"/><limit lower="-0.7" upper="0.7" effort="20" velocity="10"/>
  </joint>
  <joint name="hr_pitch" type="revolute">
    <parent link="hr_hip"/><child link="hr_thigh"/><origin xyz="0 -0.05 0"/>
    <axis xyz="0 1 0"/><limit lower="-2" upper="2.5" effort="20" velocity="10"/>
  </joint>
  <joint name="hr_knee" type="revolute">
    <parent link="hr_thigh"/><child link="hr_shin"/><origin xyz="0 0 -0.18"/>
    <axis xyz="0 1 0"/><limit lower="-2.6" upper="-0.1" effort="20" velocity="10"/>
  </joint>
  <joint name="hr_ankle" type="fixed">
    <parent link="hr_shin"/><child link="hr_foot"/><origin xyz="0 0 -0.18"/>
  </joint>
</robot>
