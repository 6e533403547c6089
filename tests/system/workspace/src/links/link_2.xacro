<robot xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:limb name="second" mesh="file://$(dirname)/wedge.stl"/>
</robot>
