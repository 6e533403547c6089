<?xml version="1.0" encoding="UTF-8"?>
<robot name="quadruped">
  <hexa version="1" friction="1" contact_stiffness="147149.99999999994" contact_damping="891.4089970378352" stance_reach="0" stance_height="0.308">
    <foot link="lf_shin" xyz="0 0 -0.2" radius="0.02"/>
    <foot link="lh_shin" xyz="0 0 -0.2" radius="0.02"/>
    <foot link="rh_shin" xyz="0 0 -0.2" radius="0.02"/>
    <foot link="rf_shin" xyz="0 0 -0.2" radius="0.02"/>
  </hexa>
  <link name="torso">
    <inertial>
      <origin xyz="0 0 0" rpy="0 0 0"/>
      <mass value="5.999999999999999"/>
      <inertia ixx="0.012199999999999999" ixy="0" ixz="0" iyy="0.085" iyz="0" izz="0.0872"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0" rpy="0 0 0"/>
      <geometry><box size="0.4 0.12 0.1"/></geometry>
      <material name="rgb_f2b31a"><color rgba="0.95 0.7 0.1 1"/></material>
    </visual>
    <collision>
      <origin xyz="0 0 0" rpy="0 0 0"/>
      <geometry><box size="0.4 0.12 0.1"/></geometry>
    </collision>
  </link>
  <joint name="lf_roll" type="revolute">
    <parent link="torso"/>
    <child link="lf_hip"/>
    <origin xyz="0.19 0.06 0" rpy="0 0 0"/>
    <axis xyz="1 0 0"/>
    <limit effort="25" velocity="1000000000" lower="-0.8726646259971648" upper="0.8726646259971648"/>
    <dynamics damping="0.1" friction="0" armature="0.01"/>
    <hexa kp="300" kd="6" stand="0"/>
  </joint>
  <link name="lf_hip">
    <inertial>
      <origin xyz="0 0.035 0" rpy="0 0 0"/>
      <mass value="0.6"/>
      <inertia ixx="0.0004849999999999999" ixy="0" ixz="0" iyy="0.00048000000000000023" iyz="-1.1102230246251354e-21" izz="0.00048500000000000013"/>
    </inertial>
    <visual>
      <origin xyz="0 0.035 0" rpy="1.5707963267948966 0 0"/>
      <geometry><cylinder radius="0.04" length="0.07"/></geometry>
      <material name="rgb_40454d"><color rgba="0.25 0.27 0.3 1"/></material>
    </visual>
    <collision>
      <origin xyz="0 0.035 0" rpy="1.5707963267948966 0 0"/>
      <geometry><cylinder radius="0.04" length="0.07"/></geometry>
    </collision>
  </link>
  <joint name="lf_pitch" type="revolute">
    <parent link="lf_hip"/>
    <child link="lf_thigh"/>
    <origin xyz="0 0.08 0" rpy="0 0 0"/>
    <axis xyz="0 1 0"/>
    <limit effort="25" velocity="1000000000" lower="-1.5707963267948966" upper="2.6179938779914944"/>
    <dynamics damping="0.1" friction="0" armature="0.01"/>
    <hexa kp="300" kd="6" stand="0.7669940078618667"/>
  </joint>
  <link name="lf_thigh">
    <inertial>
      <origin xyz="0 0 -0.1" rpy="0 0 0"/>
      <mass value="0.7"/>
      <inertia ixx="0.0030808235294117648" ixy="0" ixz="0" iyy="0.0030808235294117648" iyz="0" izz="0.00013670588235294119"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.1" rpy="0 0 0"/>
      <geometry><cylinder radius="0.02" length="0.24000000000000002" hexa_capsule="true"/></geometry>
      <material name="rgb_f2b31a"><color rgba="0.95 0.7 0.1 1"/></material>
    </visual>
    <collision>
      <origin xyz="0 0 -0.1" rpy="0 0 0"/>
      <geometry><cylinder radius="0.02" length="0.24000000000000002" hexa_capsule="true"/></geometry>
    </collision>
  </link>
  <joint name="lf_knee" type="revolute">
    <parent link="lf_thigh"/>
    <child link="lf_shin"/>
    <origin xyz="0 0 -0.2" rpy="0 0 0"/>
    <axis xyz="0 1 0"/>
    <limit effort="25" velocity="1000000000" lower="-2.705260340591211" upper="-0.6108652381980153"/>
    <dynamics damping="0.1" friction="0" armature="0.01"/>
    <hexa kp="300" kd="6" stand="-1.5339880157237333"/>
  </joint>
  <link name="lf_shin">
    <inertial>
      <origin xyz="0 0 -0.1175" rpy="0 0 0"/>
      <mass value="0.2"/>
      <inertia ixx="0.0009409112842465755" ixy="0" ixz="0" iyy="0.0009409112842465755" iyz="0" izz="1.6938253424657534e-05"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.0645" rpy="0 0 0"/>
      <geometry><cylinder radius="0.011" length="0.151" hexa_capsule="true"/></geometry>
      <material name="rgb_40454d"><color rgba="0.25 0.27 0.3 1"/></material>
    </visual>
    <collision>
      <origin xyz="0 0 -0.0645" rpy="0 0 0"/>
      <geometry><cylinder radius="0.011" length="0.151" hexa_capsule="true"/></geometry>
    </collision>
    <visual>
      <origin xyz="0 0 -0.13225" rpy="0 0 0"/>
      <geometry><cylinder radius="0.012" length="0.1595" hexa_capsule="true"/></geometry>
      <material name="rgb_5b6675"><color rgba="0.3568627450980392 0.4 0.4588235294117647 1"/></material>
    </visual>
    <collision>
      <origin xyz="0 0 -0.13225" rpy="0 0 0"/>
      <geometry><cylinder radius="0.012" length="0.1595" hexa_capsule="true"/></geometry>
    </collision>
    <visual>
      <origin xyz="0 0 -0.2" rpy="0 0 0"/>
      <geometry><sphere radius="0.02"/></geometry>
      <material name="rgb_20242a"><color rgba="0.12549019607843137 0.1411764705882353 0.16470588235294117 1"/></material>
    </visual>
    <collision>
      <origin xyz="0 0 -0.2" rpy="0 0 0"/>
      <geometry><sphere radius="0.02"/></geometry>
    </collision>
  </link>
  <joint name="lh_roll" type="revolute">
    <parent link="torso"/>
    <child link="lh_hip"/>
    <origin xyz="-0.19 0.06 0" rpy="0 0 0"/>
    <axis xyz="1 0 0"/>
    <limit effort="25" velocity="1000000000" lower="-0.8726646259971648" upper="0.8726646259971648"/>
    <dynamics damping="0.1" friction="0" armature="0.01"/>
    <hexa kp="300" kd="6" stand="0"/>
  </joint>
  <link name="lh_hip">
    <inertial>
      <origin xyz="0 0.035 0" rpy="0 0 0"/>
      <mass value="0.6"/>
      <inertia ixx="0.0004849999999999999" ixy="0" ixz="0" iyy="0.00048000000000000023" iyz="-1.1102230246251354e-21" izz="0.00048500000000000013"/>
    </inertial>
    <visual>
      <origin xyz="0 0.035 0" rpy="1.5707963267948966 0 0"/>
      <geometry><cylinder radius="0.04" length="0.07"/></geometry>
      <material name="rgb_40454d"><color rgba="0.25 0.27 0.3 1"/></material>
    </visual>
    <collision>
      <origin xyz="0 0.035 0" rpy="1.5707963267948966 0 0"/>
      <geometry><cylinder radius="0.04" length="0.07"/></geometry>
    </collision>
  </link>
  <joint name="lh_pitch" type="revolute">
    <parent link="lh_hip"/>
    <child link="lh_thigh"/>
    <origin xyz="0 0.08 0" rpy="0 0 0"/>
    <axis xyz="0 1 0"/>
    <limit effort="25" velocity="1000000000" lower="-1.5707963267948966" upper="2.6179938779914944"/>
    <dynamics damping="0.1" friction="0" armature="0.01"/>
    <hexa kp="300" kd="6" stand="0.7669940078618667"/>
  </joint>
  <link name="lh_thigh">
    <inertial>
      <origin xyz="0 0 -0.1" rpy="0 0 0"/>
      <mass value="0.7"/>
      <inertia ixx="0.0030808235294117648" ixy="0" ixz="0" iyy="0.0030808235294117648" iyz="0" izz="0.00013670588235294119"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.1" rpy="0 0 0"/>
      <geometry><cylinder radius="0.02" length="0.24000000000000002" hexa_capsule="true"/></geometry>
      <material name="rgb_f2b31a"><color rgba="0.95 0.7 0.1 1"/></material>
    </visual>
    <collision>
      <origin xyz="0 0 -0.1" rpy="0 0 0"/>
      <geometry><cylinder radius="0.02" length="0.24000000000000002" hexa_capsule="true"/></geometry>
    </collision>
  </link>
  <joint name="lh_knee" type="revolute">
    <parent link="lh_thigh"/>
    <child link="lh_shin"/>
    <origin xyz="0 0 -0.2" rpy="0 0 0"/>
    <axis xyz="0 1 0"/>
    <limit effort="25" velocity="1000000000" lower="-2.705260340591211" upper="-0.6108652381980153"/>
    <dynamics damping="0.1" friction="0" armature="0.01"/>
    <hexa kp="300" kd="6" stand="-1.5339880157237336"/>
  </joint>
  <link name="lh_shin">
    <inertial>
      <origin xyz="0 0 -0.1175" rpy="0 0 0"/>
      <mass value="0.2"/>
      <inertia ixx="0.0009409112842465755" ixy="0" ixz="0" iyy="0.0009409112842465755" iyz="0" izz="1.6938253424657534e-05"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.0645" rpy="0 0 0"/>
      <geometry><cylinder radius="0.011" length="0.151" hexa_capsule="true"/></geometry>
      <material name="rgb_40454d"><color rgba="0.25 0.27 0.3 1"/></material>
    </visual>
    <collision>
      <origin xyz="0 0 -0.0645" rpy="0 0 0"/>
      <geometry><cylinder radius="0.011" length="0.151" hexa_capsule="true"/></geometry>
    </collision>
    <visual>
      <origin xyz="0 0 -0.13225" rpy="0 0 0"/>
      <geometry><cylinder radius="0.012" length="0.1595" hexa_capsule="true"/></geometry>
      <material name="rgb_5b6675"><color rgba="0.3568627450980392 0.4 0.4588235294117647 1"/></material>
    </visual>
    <collision>
      <origin xyz="0 0 -0.13225" rpy="0 0 0"/>
      <geometry><cylinder radius="0.012" length="0.1595" hexa_capsule="true"/></geometry>
    </collision>
    <visual>
      <origin xyz="0 0 -0.2" rpy="0 0 0"/>
      <geometry><sphere radius="0.02"/></geometry>
      <material name="rgb_20242a"><color rgba="0.12549019607843137 0.1411764705882353 0.16470588235294117 1"/></material>
    </visual>
    <collision>
      <origin xyz="0 0 -0.2" rpy="0 0 0"/>
      <geometry><sphere radius="0.02"/></geometry>
    </collision>
  </link>
  <joint name="rh_roll" type="revolute">
    <parent link="torso"/>
    <child link="rh_hip"/>
    <origin xyz="-0.19 -0.06 0" rpy="0 0 0"/>
    <axis xyz="1 0 0"/>
    <limit effort="25" velocity="1000000000" lower="-0.8726646259971648" upper="0.8726646259971648"/>
    <dynamics damping="0.1" friction="0" armature="0.01"/>
    <hexa kp="300" kd="6" stand="0"/>
  </joint>
  <link name="rh_hip">
    <inertial>
      <origin xyz="0 -0.035 0" rpy="0 0 0"/>
      <mass value="0.6"/>
      <inertia ixx="0.0004849999999999999" ixy="0" ixz="0" iyy="0.00048000000000000023" iyz="1.1102230246251354e-21" izz="0.00048500000000000013"/>
    </inertial>
    <visual>
      <origin xyz="0 -0.035 0" rpy="-1.5707963267948966 0 0"/>
      <geometry><cylinder radius="0.04" length="0.07"/></geometry>
      <material name="rgb_40454d"><color rgba="0.25 0.27 0.3 1"/></material>
    </visual>
    <collision>
      <origin xyz="0 -0.035 0" rpy="-1.5707963267948966 0 0"/>
      <geometry><cylinder radius="0.04" length="0.07"/></geometry>
    </collision>
  </link>
  <joint name="rh_pitch" type="revolute">
    <parent link="rh_hip"/>
    <child link="rh_thigh"/>
    <origin xyz="0 -0.08 0" rpy="0 0 0"/>
    <axis xyz="0 1 0"/>
    <limit effort="25" velocity="1000000000" lower="-1.5707963267948966" upper="2.6179938779914944"/>
    <dynamics damping="0.1" friction="0" armature="0.01"/>
    <hexa kp="300" kd="6" stand="0.7669940078618667"/>
  </joint>
  <link name="rh_thigh">
    <inertial>
      <origin xyz="0 0 -0.1" rpy="0 0 0"/>
      <mass value="0.7"/>
      <inertia ixx="0.0030808235294117648" ixy="0" ixz="0" iyy="0.0030808235294117648" iyz="0" izz="0.00013670588235294119"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.1" rpy="0 0 0"/>
      <geometry><cylinder radius="0.02" length="0.24000000000000002" hexa_capsule="true"/></geometry>
      <material name="rgb_f2b31a"><color rgba="0.95 0.7 0.1 1"/></material>
    </visual>
    <collision>
      <origin xyz="0 0 -0.1" rpy="0 0 0"/>
      <geometry><cylinder radius="0.02" length="0.24000000000000002" hexa_capsule="true"/></geometry>
    </collision>
  </link>
  <joint name="rh_knee" type="revolute">
    <parent link="rh_thigh"/>
    <child link="rh_shin"/>
    <origin xyz="0 0 -0.2" rpy="0 0 0"/>
    <axis xyz="0 1 0"/>
    <limit effort="25" velocity="1000000000" lower="-2.705260340591211" upper="-0.6108652381980153"/>
    <dynamics damping="0.1" friction="0" armature="0.01"/>
    <hexa kp="300" kd="6" stand="-1.5339880157237336"/>
  </joint>
  <link name="rh_shin">
    <inertial>
      <origin xyz="0 0 -0.1175" rpy="0 0 0"/>
      <mass value="0.2"/>
      <inertia ixx="0.0009409112842465755" ixy="0" ixz="0" iyy="0.0009409112842465755" iyz="0" izz="1.6938253424657534e-05"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.0645" rpy="0 0 0"/>
      <geometry><cylinder radius="0.011" length="0.151" hexa_capsule="true"/></geometry>
      <material name="rgb_40454d"><color rgba="0.25 0.27 0.3 1"/></material>
    </visual>
    <collision>
      <origin xyz="0 0 -0.0645" rpy="0 0 0"/>
      <geometry><cylinder radius="0.011" length="0.151" hexa_capsule="true"/></geometry>
    </collision>
    <visual>
      <origin xyz="0 0 -0.13225" rpy="0 0 0"/>
      <geometry><cylinder radius="0.012" length="0.1595" hexa_capsule="true"/></geometry>
      <material name="rgb_5b6675"><color rgba="0.3568627450980392 0.4 0.4588235294117647 1"/></material>
    </visual>
    <collision>
      <origin xyz="0 0 -0.13225" rpy="0 0 0"/>
      <geometry><cylinder radius="0.012" length="0.1595" hexa_capsule="true"/></geometry>
    </collision>
    <visual>
      <origin xyz="0 0 -0.2" rpy="0 0 0"/>
      <geometry><sphere radius="0.02"/></geometry>
      <material name="rgb_20242a"><color rgba="0.12549019607843137 0.1411764705882353 0.16470588235294117 1"/></material>
    </visual>
    <collision>
      <origin xyz="0 0 -0.2" rpy="0 0 0"/>
      <geometry><sphere radius="0.02"/></geometry>
    </collision>
  </link>
  <joint name="rf_roll" type="revolute">
    <parent link="torso"/>
    <child link="rf_hip"/>
    <origin xyz="0.19 -0.06 0" rpy="0 0 0"/>
    <axis xyz="1 0 0"/>
    <limit effort="25" velocity="1000000000" lower="-0.8726646259971648" upper="0.8726646259971648"/>
    <dynamics damping="0.1" friction="0" armature="0.01"/>
    <hexa kp="300" kd="6" stand="0"/>
  </joint>
  <link name="rf_hip">
    <inertial>
      <origin xyz="0 -0.035 0" rpy="0 0 0"/>
      <mass value="0.6"/>
      <inertia ixx="0.0004849999999999999" ixy="0" ixz="0" iyy="0.00048000000000000023" iyz="1.1102230246251354e-21" izz="0.00048500000000000013"/>
    </inertial>
    <visual>
      <origin xyz="0 -0.035 0" rpy="-1.5707963267948966 0 0"/>
      <geometry><cylinder radius="0.04" length="0.07"/></geometry>
      <material name="rgb_40454d"><color rgba="0.25 0.27 0.3 1"/></material>
    </visual>
    <collision>
      <origin xyz="0 -0.035 0" rpy="-1.5707963267948966 0 0"/>
      <geometry><cylinder radius="0.04" length="0.07"/></geometry>
    </collision>
  </link>
  <joint name="rf_pitch" type="revolute">
    <parent link="rf_hip"/>
    <child link="rf_thigh"/>
    <origin xyz="0 -0.08 0" rpy="0 0 0"/>
    <axis xyz="0 1 0"/>
    <limit effort="25" velocity="1000000000" lower="-1.5707963267948966" upper="2.6179938779914944"/>
    <dynamics damping="0.1" friction="0" armature="0.01"/>
    <hexa kp="300" kd="6" stand="0.7669940078618667"/>
  </joint>
  <link name="rf_thigh">
    <inertial>
      <origin xyz="0 0 -0.1" rpy="0 0 0"/>
      <mass value="0.7"/>
      <inertia ixx="0.0030808235294117648" ixy="0" ixz="0" iyy="0.0030808235294117648" iyz="0" izz="0.00013670588235294119"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.1" rpy="0 0 0"/>
      <geometry><cylinder radius="0.02" length="0.24000000000000002" hexa_capsule="true"/></geometry>
      <material name="rgb_f2b31a"><color rgba="0.95 0.7 0.1 1"/></material>
    </visual>
    <collision>
      <origin xyz="0 0 -0.1" rpy="0 0 0"/>
      <geometry><cylinder radius="0.02" length="0.24000000000000002" hexa_capsule="true"/></geometry>
    </collision>
  </link>
  <joint name="rf_knee" type="revolute">
    <parent link="rf_thigh"/>
    <child link="rf_shin"/>
    <origin xyz="0 0 -0.2" rpy="0 0 0"/>
    <axis xyz="0 1 0"/>
    <limit effort="25" velocity="1000000000" lower="-2.705260340591211" upper="-0.6108652381980153"/>
    <dynamics damping="0.1" friction="0" armature="0.01"/>
    <hexa kp="300" kd="6" stand="-1.5339880157237333"/>
  </joint>
  <link name="rf_shin">
    <inertial>
      <origin xyz="0 0 -0.1175" rpy="0 0 0"/>
      <mass value="0.2"/>
      <inertia ixx="0.0009409112842465755" ixy="0" ixz="0" iyy="0.0009409112842465755" iyz="0" izz="1.6938253424657534e-05"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.0645" rpy="0 0 0"/>
      <geometry><cylinder radius="0.011" length="0.151" hexa_capsule="true"/></geometry>
      <material name="rgb_40454d"><color rgba="0.25 0.27 0.3 1"/></material>
    </visual>
    <collision>
      <origin xyz="0 0 -0.0645" rpy="0 0 0"/>
      <geometry><cylinder radius="0.011" length="0.151" hexa_capsule="true"/></geometry>
    </collision>
    <visual>
      <origin xyz="0 0 -0.13225" rpy="0 0 0"/>
      <geometry><cylinder radius="0.012" length="0.1595" hexa_capsule="true"/></geometry>
      <material name="rgb_5b6675"><color rgba="0.3568627450980392 0.4 0.4588235294117647 1"/></material>
    </visual>
    <collision>
      <origin xyz="0 0 -0.13225" rpy="0 0 0"/>
      <geometry><cylinder radius="0.012" length="0.1595" hexa_capsule="true"/></geometry>
    </collision>
    <visual>
      <origin xyz="0 0 -0.2" rpy="0 0 0"/>
      <geometry><sphere radius="0.02"/></geometry>
      <material name="rgb_20242a"><color rgba="0.12549019607843137 0.1411764705882353 0.16470588235294117 1"/></material>
    </visual>
    <collision>
      <origin xyz="0 0 -0.2" rpy="0 0 0"/>
      <geometry><sphere radius="0.02"/></geometry>
    </collision>
  </link>
</robot>
