<robot xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:limb name="first" mesh="file://$(dirname)/wedge.stl"/>
</robot>
