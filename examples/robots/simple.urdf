<?xml version="1.0"?>
<!-- A small hexapod of boxes and cylinders, for walk's urdf option and for the tests. -->
<robot name="simple">
  <link name="body">
    <inertial>
      <mass value="0.9"/>
      <inertia ixx="0.0009" ixy="0" ixz="0" iyy="0.0031" iyz="0" izz="0.0038"/>
    </inertial>
    <collision><geometry><box size="0.2 0.1 0.04"/></geometry></collision>
  </link>

  <joint name="lf_hip" type="revolute">
    <parent link="body"/><child link="lf_coxa"/>
    <origin xyz="0.1 0.05 0" rpy="0 0 0.8"/><axis xyz="0 0 1"/>
    <limit lower="-1" upper="1" effort="1.5" velocity="6"/>
  </joint>
  <link name="lf_coxa">
    <inertial>
      <origin xyz="0.02 0 0"/><mass value="0.04"/>
      <inertia ixx="3e-06" ixy="0" ixz="0" iyy="7e-06" iyz="0" izz="7e-06"/>
    </inertial>
    <collision>
      <origin xyz="0.02 0 0"/><geometry><box size="0.04 0.02 0.02"/></geometry>
    </collision>
  </link>
  <joint name="lf_lift" type="revolute">
    <parent link="lf_coxa"/><child link="lf_femur"/>
    <origin xyz="0.04 0 0"/><axis xyz="0 1 0"/>
    <limit lower="-1.5" upper="1.5" effort="1.5" velocity="6"/>
  </joint>
  <link name="lf_femur">
    <inertial>
      <origin xyz="0.04 0 0"/><mass value="0.06"/>
      <inertia ixx="4e-06" ixy="0" ixz="0" iyy="3e-05" iyz="0" izz="3e-05"/>
    </inertial>
    <collision>
      <origin xyz="0.04 0 0"/><geometry><box size="0.08 0.02 0.02"/></geometry>
    </collision>
  </link>
  <joint name="lf_knee" type="revolute">
    <parent link="lf_femur"/><child link="lf_tibia"/>
    <origin xyz="0.08 0 0"/><axis xyz="0 1 0"/>
    <limit lower="-1.3" upper="1.2" effort="1.5" velocity="6"/>
  </joint>
  <link name="lf_tibia">
    <inertial>
      <origin xyz="0 0 -0.06"/><mass value="0.05"/>
      <inertia ixx="6e-05" ixy="0" ixz="0" iyy="6e-05" iyz="0" izz="1e-06"/>
    </inertial>
    <collision>
      <origin xyz="0 0 -0.06"/><geometry><cylinder radius="0.006" length="0.12"/></geometry>
    </collision>
  </link>

  <joint name="lm_hip" type="revolute">
    <parent link="body"/><child link="lm_coxa"/>
    <origin xyz="0 0.06 0" rpy="0 0 1.57"/><axis xyz="0 0 1"/>
    <limit lower="-1" upper="1" effort="1.5" velocity="6"/>
  </joint>
  <link name="lm_coxa">
    <inertial>
      <origin xyz="0.02 0 0"/><mass value="0.04"/>
      <inertia ixx="3e-06" ixy="0" ixz="0" iyy="7e-06" iyz="0" izz="7e-06"/>
    </inertial>
    <collision>
      <origin xyz="0.02 0 0"/><geometry><box size="0.04 0.02 0.02"/></geometry>
    </collision>
  </link>
  <joint name="lm_lift" type="revolute">
    <parent link="lm_coxa"/><child link="lm_femur"/>
    <origin xyz="0.04 0 0"/><axis xyz="0 1 0"/>
    <limit lower="-1.5" upper="1.5" effort="1.5" velocity="6"/>
  </joint>
  <link name="lm_femur">
    <inertial>
      <origin xyz="0.04 0 0"/><mass value="0.06"/>
      <inertia ixx="4e-06" ixy="0" ixz="0" iyy="3e-05" iyz="0" izz="3e-05"/>
    </inertial>
    <collision>
      <origin xyz="0.04 0 0"/><geometry><box size="0.08 0.02 0.02"/></geometry>
    </collision>
  </link>
  <joint name="lm_knee" type="revolute">
    <parent link="lm_femur"/><child link="lm_tibia"/>
    <origin xyz="0.08 0 0"/><axis xyz="0 1 0"/>
    <limit lower="-1.3" upper="1.2" effort="1.5" velocity="6"/>
  </joint>
  <link name="lm_tibia">
    <inertial>
      <origin xyz="0 0 -0.06"/><mass value="0.05"/>
      <inertia ixx="6e-05" ixy="0" ixz="0" iyy="6e-05" iyz="0" izz="1e-06"/>
    </inertial>
    <collision>
      <origin xyz="0 0 -0.06"/><geometry><cylinder radius="0.006" length="0.12"/></geometry>
    </collision>
  </link>

  <joint name="lr_hip" type="revolute">
    <parent link="body"/><child link="lr_coxa"/>
    <origin xyz="-0.1 0.05 0" rpy="0 0 2.34"/><axis xyz="0 0 1"/>
    <limit lower="-1" upper="1" effort="1.5" velocity="6"/>
  </joint>
  <link name="lr_coxa">
    <inertial>
      <origin xyz="0.02 0 0"/><mass value="0.04"/>
      <inertia ixx="3e-06" ixy="0" ixz="0" iyy="7e-06" iyz="0" izz="7e-06"/>
    </inertial>
    <collision>
      <origin xyz="0.02 0 0"/><geometry><box size="0.04 0.02 0.02"/></geometry>
    </collision>
  </link>
  <joint name="lr_lift" type="revolute">
    <parent link="lr_coxa"/><child link="lr_femur"/>
    <origin xyz="0.04 0 0"/><axis xyz="0 1 0"/>
    <limit lower="-1.5" upper="1.5" effort="1.5" velocity="6"/>
  </joint>
  <link name="lr_femur">
    <inertial>
      <origin xyz="0.04 0 0"/><mass value="0.06"/>
      <inertia ixx="4e-06" ixy="0" ixz="0" iyy="3e-05" iyz="0" izz="3e-05"/>
    </inertial>
    <collision>
      <origin xyz="0.04 0 0"/><geometry><box size="0.08 0.02 0.02"/></geometry>
    </collision>
  </link>
  <joint name="lr_knee" type="revolute">
    <parent link="lr_femur"/><child link="lr_tibia"/>
    <origin xyz="0.08 0 0"/><axis xyz="0 1 0"/>
    <limit lower="-1.3" upper="1.2" effort="1.5" velocity="6"/>
  </joint>
  <link name="lr_tibia">
    <inertial>
      <origin xyz="0 0 -0.06"/><mass value="0.05"/>
      <inertia ixx="6e-05" ixy="0" ixz="0" iyy="6e-05" iyz="0" izz="1e-06"/>
    </inertial>
    <collision>
      <origin xyz="0 0 -0.06"/><geometry><cylinder radius="0.006" length="0.12"/></geometry>
    </collision>
  </link>

  <joint name="rr_hip" type="revolute">
    <parent link="body"/><child link="rr_coxa"/>
    <origin xyz="-0.1 -0.05 0" rpy="0 0 -2.34"/><axis xyz="0 0 1"/>
    <limit lower="-1" upper="1" effort="1.5" velocity="6"/>
  </joint>
  <link name="rr_coxa">
    <inertial>
      <origin xyz="0.02 0 0"/><mass value="0.04"/>
      <inertia ixx="3e-06" ixy="0" ixz="0" iyy="7e-06" iyz="0" izz="7e-06"/>
    </inertial>
    <collision>
      <origin xyz="0.02 0 0"/><geometry><box size="0.04 0.02 0.02"/></geometry>
    </collision>
  </link>
  <joint name="rr_lift" type="revolute">
    <parent link="rr_coxa"/><child link="rr_femur"/>
    <origin xyz="0.04 0 0"/><axis xyz="0 1 0"/>
    <limit lower="-1.5" upper="1.5" effort="1.5" velocity="6"/>
  </joint>
  <link name="rr_femur">
    <inertial>
      <origin xyz="0.04 0 0"/><mass value="0.06"/>
      <inertia ixx="4e-06" ixy="0" ixz="0" iyy="3e-05" iyz="0" izz="3e-05"/>
    </inertial>
    <collision>
      <origin xyz="0.04 0 0"/><geometry><box size="0.08 0.02 0.02"/></geometry>
    </collision>
  </link>
  <joint name="rr_knee" type="revolute">
    <parent link="rr_femur"/><child link="rr_tibia"/>
    <origin xyz="0.08 0 0"/><axis xyz="0 1 0"/>
    <limit lower="-1.3" upper="1.2" effort="1.5" velocity="6"/>
  </joint>
  <link name="rr_tibia">
    <inertial>
      <origin xyz="0 0 -0.06"/><mass value="0.05"/>
      <inertia ixx="6e-05" ixy="0" ixz="0" iyy="6e-05" iyz="0" izz="1e-06"/>
    </inertial>
    <collision>
      <origin xyz="0 0 -0.06"/><geometry><cylinder radius="0.006" length="0.12"/></geometry>
    </collision>
  </link>

  <joint name="rm_hip" type="revolute">
    <parent link="body"/><child link="rm_coxa"/>
    <origin xyz="0 -0.06 0" rpy="0 0 -1.57"/><axis xyz="0 0 1"/>
    <limit lower="-1" upper="1" effort="1.5" velocity="6"/>
  </joint>
  <link name="rm_coxa">
    <inertial>
      <origin xyz="0.02 0 0"/><mass value="0.04"/>
      <inertia ixx="3e-06" ixy="0" ixz="0" iyy="7e-06" iyz="0" izz="7e-06"/>
    </inertial>
    <collision>
      <origin xyz="0.02 0 0"/><geometry><box size="0.04 0.02 0.02"/></geometry>
    </collision>
  </link>
  <joint name="rm_lift" type="revolute">
    <parent link="rm_coxa"/><child link="rm_femur"/>
    <origin xyz="0.04 0 0"/><axis xyz="0 1 0"/>
    <limit lower="-1.5" upper="1.5" effort="1.5" velocity="6"/>
  </joint>
  <link name="rm_femur">
    <inertial>
      <origin xyz="0.04 0 0"/><mass value="0.06"/>
      <inertia ixx="4e-06" ixy="0" ixz="0" iyy="3e-05" iyz="0" izz="3e-05"/>
    </inertial>
    <collision>
      <origin xyz="0.04 0 0"/><geometry><box size="0.08 0.02 0.02"/></geometry>
    </collision>
  </link>
  <joint name="rm_knee" type="revolute">
    <parent link="rm_femur"/><child link="rm_tibia"/>
    <origin xyz="0.08 0 0"/><axis xyz="0 1 0"/>
    <limit lower="-1.3" upper="1.2" effort="1.5" velocity="6"/>
  </joint>
  <link name="rm_tibia">
    <inertial>
      <origin xyz="0 0 -0.06"/><mass value="0.05"/>
      <inertia ixx="6e-05" ixy="0" ixz="0" iyy="6e-05" iyz="0" izz="1e-06"/>
    </inertial>
    <collision>
      <origin xyz="0 0 -0.06"/><geometry><cylinder radius="0.006" length="0.12"/></geometry>
    </collision>
  </link>

  <joint name="rf_hip" type="revolute">
    <parent link="body"/><child link="rf_coxa"/>
    <origin xyz="0.1 -0.05 0" rpy="0 0 -0.8"/><axis xyz="0 0 1"/>
    <limit lower="-1" upper="1" effort="1.5" velocity="6"/>
  </joint>
  <link name="rf_coxa">
    <inertial>
      <origin xyz="0.02 0 0"/><mass value="0.04"/>
      <inertia ixx="3e-06" ixy="0" ixz="0" iyy="7e-06" iyz="0" izz="7e-06"/>
    </inertial>
    <collision>
      <origin xyz="0.02 0 0"/><geometry><box size="0.04 0.02 0.02"/></geometry>
    </collision>
  </link>
  <joint name="rf_lift" type="revolute">
    <parent link="rf_coxa"/><child link="rf_femur"/>
    <origin xyz="0.04 0 0"/><axis xyz="0 1 0"/>
    <limit lower="-1.5" upper="1.5" effort="1.5" velocity="6"/>
  </joint>
  <link name="rf_femur">
    <inertial>
      <origin xyz="0.04 0 0"/><mass value="0.06"/>
      <inertia ixx="4e-06" ixy="0" ixz="0" iyy="3e-05" iyz="0" izz="3e-05"/>
    </inertial>
    <collision>
      <origin xyz="0.04 0 0"/><geometry><box size="0.08 0.02 0.02"/></geometry>
    </collision>
  </link>
  <joint name="rf_knee" type="revolute">
    <parent link="rf_femur"/><child link="rf_tibia"/>
    <origin xyz="0.08 0 0"/><axis xyz="0 1 0"/>
    <limit lower="-1.3" upper="1.2" effort="1.5" velocity="6"/>
  </joint>
  <link name="rf_tibia">
    <inertial>
      <origin xyz="0 0 -0.06"/><mass value="0.05"/>
      <inertia ixx="6e-05" ixy="0" ixz="0" iyy="6e-05" iyz="0" izz="1e-06"/>
    </inertial>
    <collision>
      <origin xyz="0 0 -0.06"/><geometry><cylinder radius="0.006" length="0.12"/></geometry>
    </collision>
  </link>
</robot>
