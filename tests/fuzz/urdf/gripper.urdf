<?xml version="1.0"?>
<robot name="gripper">
  <material name="red"><color rgba="1 0 0 1"/></material>
  <link name="base"><visual><origin xyz="0 0 1" rpy="0 1 0"/><geometry><box size="1 2 3"/></geometry><material name="red"/></visual></link>
  <link name="arm"><collision><geometry><cylinder radius="0.1" length="2"/></geometry></collision></link>
  <link name="left"><visual><geometry><mesh filename="package://g/a.stl" scale="1 -1 1"/></geometry></visual></link>
  <link name="right"><visual><geometry><sphere radius="1"/></geometry></visual></link>
  <joint name="a" type="revolute"><parent link="base"/><child link="arm"/><axis xyz="0 0 1"/><limit lower="-1" upper="1"/></joint>
  <joint name="b" type="prismatic"><parent link="arm"/><child link="left"/><mimic joint="a" multiplier="2" offset="1"/></joint>
  <joint name="c" type="continuous"><parent link="arm"/><child link="right"/><mimic joint="b"/></joint>
</robot>
