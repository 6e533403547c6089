<?xml version="1.0"?>
<!-- An arm of seven joints with a two-fingered hand, bolted to the world. -->
<robot name="arm" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:arg name="hand" default="true"/>
  <xacro:property name="density" value="1400"/>

  <material name="shell"><color rgba="0.92 0.92 0.9 1"/></material>
  <material name="motor"><color rgba="0.95 0.45 0.1 1"/></material>

  <xacro:macro name="tube" params="name radius length">
    <xacro:property name="mass" value="${density * pi * radius**2 * length}"/>
    <xacro:property name="across" value="${mass * (3 * radius**2 + length**2) / 12}"/>
    <link name="${name}">
      <inertial>
        <origin xyz="0 0 ${length / 2}"/>
        <mass value="${mass}"/>
        <inertia ixx="${across}" iyy="${across}" izz="${mass * radius**2 / 2}" ixy="0" ixz="0" iyz="0"/>
      </inertial>
      <collision>
        <origin xyz="0 0 ${length / 2}"/>
        <geometry><cylinder radius="${radius}" length="${length}"/></geometry>
      </collision>
      <visual>
        <origin xyz="0 0 ${length / 2}"/>
        <geometry><cylinder radius="${0.9 * radius}" length="${length}"/></geometry>
        <material name="shell"/>
      </visual>
      <visual>
        <origin xyz="0 0 ${length}"/>
        <geometry><sphere radius="${1.05 * radius}"/></geometry>
        <material name="motor"/>
      </visual>
    </link>
  </xacro:macro>

  <!-- Odd joints twist, and even ones bend. -->
  <xacro:property name="lengths" value="${[0.15, 0.18, 0.2, 0.12, 0.2, 0.16, 0.08, 0.06]}"/>
  <xacro:macro name="segments" params="i">
    <xacro:tube name="link${i}" radius="${0.065 - 0.004 * i}" length="${lengths[i]}"/>
    <joint name="joint${i}" type="revolute">
      <parent link="link${i - 1}"/>
      <child link="link${i}"/>
      <origin xyz="0 0 ${lengths[i - 1]}"/>
      <axis xyz="${'0 0 1' if i % 2 else '0 1 0'}"/>
      <limit lower="${-radians(120)}" upper="${radians(120)}" effort="${90 if i &lt; 5 else 15}" velocity="2.5"/>
      <dynamics damping="0.05" armature="0.02"/>
    </joint>
    <xacro:if value="${i &lt; 7}"><xacro:segments i="${i + 1}"/></xacro:if>
  </xacro:macro>

  <xacro:macro name="finger" params="side sign **extra">
    <link name="${side}_finger">
      <inertial>
        <mass value="0.03"/>
        <inertia ixx="1.6e-5" iyy="1.7e-5" izz="1.3e-6" ixy="0" ixz="0" iyz="0"/>
      </inertial>
      <collision><geometry><box size="0.02 0.01 0.08"/></geometry></collision>
    </link>
    <joint name="${side}_finger" type="prismatic">
      <parent link="link7"/>
      <child link="${side}_finger"/>
      <origin xyz="0 ${sign * 0.006} 0.12"/>
      <axis xyz="0 ${sign} 0"/>
      <limit lower="0" upper="0.03" effort="40" velocity="0.2"/>
      <xacro:insert_block name="extra"/>
    </joint>
  </xacro:macro>

  <link name="world"/>
  <joint name="bolts" type="fixed"><parent link="world"/><child link="link0"/></joint>
  <xacro:tube name="link0" radius="0.08" length="${lengths[0]}"/>
  <xacro:segments i="1"/>

  <link name="tool"/>
  <joint name="tool" type="fixed">
    <parent link="link7"/>
    <child link="tool"/>
    <origin xyz="0 0 0.15"/>
  </joint>

  <xacro:if value="$(arg hand)">
    <xacro:finger side="left" sign="1"><none/></xacro:finger>
    <xacro:finger side="right" sign="-1"><follows><mimic joint="left_finger"/></follows></xacro:finger>
  </xacro:if>
</robot>
