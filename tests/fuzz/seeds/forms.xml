<mujoco>
  <compiler angle="radian" eulerseq="zYx" settotalmass="9" boundmass="0.01"/>
  <asset><mesh name="m" file="m.stl" scale="1 2 -1"/><material name="c" rgba="1 0 0 1"/></asset>
  <worldbody>
    <body name="a" euler="1 2 3">
      <joint name="s" type="slide" ref="0.1"/><joint name="h" pos="0 0.1 0" range="-1 1"/>
      <geom type="ellipsoid" size="0.1 0.2 0.3" axisangle="1 1 0 4" material="c"/>
      <frame zaxis="1 0 1">
        <body xyaxes="0 1 0 -1 0 1">
          <joint type="ball"/><geom type="mesh" mesh="m"/>
          <inertial pos="0 0 0" mass="2" fullinertia="0.02 0.03 0.04 0.001 0 0"/>
        </body>
      </frame>
    </body>
  </worldbody>
  <equality><joint joint1="s" joint2="h" polycoef="0 2"/></equality>
  <actuator><general joint="h" gainprm="5" biastype="affine" biasprm="0 -5 -1" gear="2"/></actuator>
</mujoco>
