<!-- A quadruped of 12 kg on upright legs, in MJCF. -->
<mujoco model="quadruped">
  <default>
    <default class="robot">
      <joint axis="0 1 0" armature="0.01" damping="0.1"/>
      <geom type="capsule" rgba="0.25 0.27 0.3 1"/>
      <position kp="300" kv="6" forcerange="-25 25"/>
      <default class="roll"><joint axis="1 0 0" range="-50 50"/></default>
      <default class="pitch"><joint range="-90 150"/></default>
      <default class="knee"><joint range="-155 -35"/></default>
      <default class="hip"><geom type="cylinder" size="0.04" mass="0.6"/></default>
      <default class="thigh">
        <geom fromto="0 0 0 0 0 -0.2" size="0.02" mass="0.7" rgba="0.95 0.7 0.1 1"/>
      </default>
      <default class="shin"><geom fromto="0 0 0 0 0 -0.18" size="0.011" mass="0.15"/></default>
      <default class="foot"><geom type="sphere" pos="0 0 -0.2" size="0.02" mass="0.05"/></default>
    </default>
  </default>
  <worldbody>
    <geom name="floor" type="plane" size="0 0 1"/>
    <body name="torso" pos="0 0 0.45" childclass="robot">
      <freejoint/>
      <geom type="box" size="0.2 0.06 0.05" mass="6" rgba="0.95 0.7 0.1 1"/>
      <body name="lf_hip" pos="0.19 0.06 0">
        <joint name="lf_roll" class="roll"/>
        <geom class="hip" fromto="0 0 0 0 0.07 0"/>
        <body name="lf_thigh" pos="0 0.08 0">
          <joint name="lf_pitch" class="pitch"/>
          <geom class="thigh"/>
          <body name="lf_shin" pos="0 0 -0.2">
            <joint name="lf_knee" class="knee"/>
            <geom class="shin"/>
            <geom class="foot"/>
          </body>
        </body>
      </body>
      <body name="lh_hip" pos="-0.19 0.06 0">
        <joint name="lh_roll" class="roll"/>
        <geom class="hip" fromto="0 0 0 0 0.07 0"/>
        <body name="lh_thigh" pos="0 0.08 0">
          <joint name="lh_pitch" class="pitch"/>
          <geom class="thigh"/>
          <body name="lh_shin" pos="0 0 -0.2">
            <joint name="lh_knee" class="knee"/>
            <geom class="shin"/>
            <geom class="foot"/>
          </body>
        </body>
      </body>
      <body name="rh_hip" pos="-0.19 -0.06 0">
        <joint name="rh_roll" class="roll"/>
        <geom class="hip" fromto="0 0 0 0 -0.07 0"/>
        <body name="rh_thigh" pos="0 -0.08 0">
          <joint name="rh_pitch" class="pitch"/>
          <geom class="thigh"/>
          <body name="rh_shin" pos="0 0 -0.2">
            <joint name="rh_knee" class="knee"/>
            <geom class="shin"/>
            <geom class="foot"/>
          </body>
        </body>
      </body>
      <body name="rf_hip" pos="0.19 -0.06 0">
        <joint name="rf_roll" class="roll"/>
        <geom class="hip" fromto="0 0 0 0 -0.07 0"/>
        <body name="rf_thigh" pos="0 -0.08 0">
          <joint name="rf_pitch" class="pitch"/>
          <geom class="thigh"/>
          <body name="rf_shin" pos="0 0 -0.2">
            <joint name="rf_knee" class="knee"/>
            <geom class="shin"/>
            <geom class="foot"/>
          </body>
        </body>
      </body>
    </body>
  </worldbody>
  <actuator>
    <position joint="lf_roll" class="robot"/>
    <position joint="lf_pitch" class="robot"/>
    <position joint="lf_knee" class="robot"/>
    <position joint="lh_roll" class="robot"/>
    <position joint="lh_pitch" class="robot"/>
    <position joint="lh_knee" class="robot"/>
    <position joint="rh_roll" class="robot"/>
    <position joint="rh_pitch" class="robot"/>
    <position joint="rh_knee" class="robot"/>
    <position joint="rf_roll" class="robot"/>
    <position joint="rf_pitch" class="robot"/>
    <position joint="rf_knee" class="robot"/>
  </actuator>
  <keyframe>
    <key name="stand" qpos="0 0 0.2987 1 0 0 0  0 0.8 -1.6  0 0.8 -1.6  0 0.8 -1.6  0 0.8 -1.6"/>
    <key name="crouch" qpos="0 0 0.165 1 0 0 0  0 1.2 -2.4  0 1.2 -2.4  0 1.2 -2.4  0 1.2 -2.4"/>
  </keyframe>
</mujoco>
