<robot name="arm" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:macro name="limb" params="name mesh">
    <link name="${name}">
      <collision><geometry><mesh filename="${mesh}"/></geometry></collision>
    </link>
    <joint name="${name}_joint" type="continuous">
      <parent link="base"/>
      <child link="${name}"/>
    </joint>
  </xacro:macro>
  <link name="base"/>
  <xacro:include filename="$(find parts)/link_[0-9].xacro"/>
</robot>
