<?xml version="1.0" encoding="UTF-8"?>
<mujoco model="arm">
  <compiler angle="radian" autolimits="true"/>
  <option timestep="0.00025" integrator="implicitfast" cone="elliptic" impratio="10"/>
  <default>
    <default class="link">
      <geom conaffinity="0" priority="1" solref="0.008 1" solimp="0.95 0.99 0.001"/>
    </default>
  </default>
  <asset>
  </asset>
  <worldbody>
    <light directional="true" pos="0 0 3"/>
    <geom name="floor" type="plane" size="0 0 1"/>
    <body childclass="link" name="link0" pos="0 0 0" quat="1 0 0 0">
      <inertial mass="4.222300526424682" pos="0 0 0.075" quat="1 0 0 0" diaginertia="0.014672494329325771 0.014672494329325771 0.013511361684558984"/>
      <geom type="cylinder" size="0.08 0.075" pos="0 0 0.075" quat="1 0 0 0" friction="1" rgba="0.92 0.92 0.9 1"/>
      <body name="link1" pos="0 0 0.15" quat="1 0 0 0">
        <inertial mass="2.94584629852992" pos="0 0 0.09" quat="1 0 0 0" diaginertia="0.010694158525238242 0.010694158525238242 0.005480747038414916"/>
        <joint name="joint1" type="hinge" axis="0 0 1" range="-2.0943951023931953 2.0943951023931953" armature="0.02" damping="0.05" frictionloss="0"/>
        <geom type="cylinder" size="0.061 0.09" pos="0 0 0.09" quat="1 0 0 0" friction="1" rgba="0.92 0.92 0.9 1"/>
        <body name="link2" pos="0 0 0.18" quat="1 0 0 0">
          <inertial mass="2.8579696688237064" pos="0 0 0.1" quat="1 0 0 0" diaginertia="0.011847951426247746 0.011847951426247746 0.004642771727004111"/>
          <joint name="joint2" type="hinge" axis="0 1 0" range="-2.0943951023931953 2.0943951023931953" armature="0.02" damping="0.05" frictionloss="0"/>
          <geom type="cylinder" size="0.057 0.1" pos="0 0 0.1" quat="1 0 0 0" friction="1" rgba="0.92 0.92 0.9 1"/>
          <body name="link3" pos="0 0 0.2" quat="1 0 0 0">
            <inertial mass="1.4825552723408666" pos="0 0 0.06" quat="1 0 0 0" diaginertia="0.0028201907668104135 0.0028201907668104135 0.002082248880002748"/>
            <joint name="joint3" type="hinge" axis="0 0 1" range="-2.0943951023931953 2.0943951023931953" armature="0.02" damping="0.05" frictionloss="0"/>
            <geom type="cylinder" size="0.053000000000000005 0.06" pos="0 0 0.06" quat="1 0 0 0" friction="1" rgba="0.92 0.92 0.9 1"/>
            <body name="link4" pos="0 0 0.12" quat="1 0 0 0">
              <inertial mass="2.1120299091553463" pos="0 0 0.1" quat="1 0 0 0" diaginertia="0.008307845650154985 0.008307845650154985 0.0025354919059409936"/>
              <joint name="joint4" type="hinge" axis="0 1 0" range="-2.0943951023931953 2.0943951023931953" armature="0.02" damping="0.05" frictionloss="0"/>
              <geom type="cylinder" size="0.049 0.1" pos="0 0 0.1" quat="1 0 0 0" friction="1" rgba="0.92 0.92 0.9 1"/>
              <body name="link5" pos="0 0 0.2" quat="1 0 0 0">
                <inertial mass="1.42502642766833" pos="0 0 0.08" quat="1 0 0 0" diaginertia="0.0037614760080328627 0.0037614760080328627 0.001442839258014184"/>
                <joint name="joint5" type="hinge" axis="0 0 1" range="-2.0943951023931953 2.0943951023931953" armature="0.02" damping="0.05" frictionloss="0"/>
                <geom type="cylinder" size="0.045 0.08" pos="0 0 0.08" quat="1 0 0 0" friction="1" rgba="0.92 0.92 0.9 1"/>
                <body name="link6" pos="0 0 0.16" quat="1 0 0 0">
                  <inertial mass="0.5914739320766575" pos="0 0 0.04" quat="1 0 0 0" diaginertia="0.0005640196837294328 0.0005640196837294328 0.0004971338399104308"/>
                  <joint name="joint6" type="hinge" axis="0 1 0" range="-2.0943951023931953 2.0943951023931953" armature="0.02" damping="0.05" frictionloss="0"/>
                  <geom type="cylinder" size="0.041 0.04" pos="0 0 0.04" quat="1 0 0 0" friction="1" rgba="0.92 0.92 0.9 1"/>
                  <body name="link7" pos="0 0 0.08" quat="1 0 0 0">
                    <inertial mass="0.36127058879221197" pos="0 0 0.03" quat="1 0 0 0" diaginertia="0.0002320260356517982 0.0002320260356517982 0.00024728971802826915"/>
                    <joint name="joint7" type="hinge" axis="0 0 1" range="-2.0943951023931953 2.0943951023931953" armature="0.02" damping="0.05" frictionloss="0"/>
                    <geom type="cylinder" size="0.037000000000000005 0.03" pos="0 0 0.03" quat="1 0 0 0" friction="1" rgba="0.92 0.92 0.9 1"/>
                    <body name="left_finger" pos="0 0.006 0.12" quat="1 0 0 0">
                      <inertial mass="0.03" pos="0 0 0" quat="1 0 0 0" diaginertia="1.6e-05 1.7e-05 1.3e-06"/>
                      <joint name="left_finger" type="slide" axis="0 1 0" range="0 0.03" armature="0" damping="0" frictionloss="0"/>
                      <geom type="box" size="0.01 0.005 0.04" pos="0 0 0" quat="1 0 0 0" friction="1" rgba="0.3568627450980392 0.4 0.4588235294117647 1"/>
                    </body>
                    <body name="right_finger" pos="0 -0.006 0.12" quat="1 0 0 0">
                      <inertial mass="0.03" pos="0 0 0" quat="1 0 0 0" diaginertia="1.6e-05 1.7e-05 1.3e-06"/>
                      <joint name="right_finger" type="slide" axis="0 -1 0" range="0 0.03" armature="0" damping="0" frictionloss="0"/>
                      <geom type="box" size="0.01 0.005 0.04" pos="0 0 0" quat="1 0 0 0" friction="1" rgba="0.3568627450980392 0.4 0.4588235294117647 1"/>
                    </body>
                  </body>
                </body>
              </body>
            </body>
          </body>
        </body>
      </body>
    </body>
  </worldbody>
  <equality>
    <joint joint1="right_finger" joint2="left_finger" polycoef="0 1 0 0 0" solref="0.005 1" solimp="0.95 0.99 0.001"/>
  </equality>
  <actuator>
    <position name="joint1" joint="joint1" kp="9847.83193635687" kv="248.51852388110328" forcerange="-90 90"/>
    <position name="joint2" joint="joint2" kp="9847.83193635687" kv="248.51852388110328" forcerange="-90 90"/>
    <position name="joint3" joint="joint3" kp="9847.83193635687" kv="248.51852388110328" forcerange="-90 90"/>
    <position name="joint4" joint="joint4" kp="9847.83193635687" kv="248.51852388110328" forcerange="-90 90"/>
    <position name="joint5" joint="joint5" kp="9847.83193635687" kv="248.51852388110328" forcerange="-15 15"/>
    <position name="joint6" joint="joint6" kp="9847.83193635687" kv="248.51852388110328" forcerange="-15 15"/>
    <position name="joint7" joint="joint7" kp="9847.83193635687" kv="248.51852388110328" forcerange="-15 15"/>
    <position name="left_finger" joint="left_finger" kp="25205.378630334882" kv="636.2074211356245" forcerange="-40 40"/>
  </actuator>
  <keyframe>
    <key name="home" qpos="0 0 0 0 0 0 0 0 0" ctrl="0 0 0 0 0 0 0 0"/>
  </keyframe>
  <custom>
    <numeric name="hexa.version" data="1"/>
    <numeric name="hexa.max_speed.joint1" data="2.5"/>
    <numeric name="hexa.max_speed.joint2" data="2.5"/>
    <numeric name="hexa.max_speed.joint3" data="2.5"/>
    <numeric name="hexa.max_speed.joint4" data="2.5"/>
    <numeric name="hexa.max_speed.joint5" data="2.5"/>
    <numeric name="hexa.max_speed.joint6" data="2.5"/>
    <numeric name="hexa.max_speed.joint7" data="2.5"/>
    <numeric name="hexa.max_speed.left_finger" data="0.2"/>
    <numeric name="hexa.max_speed.right_finger" data="0.2"/>
  </custom>
</mujoco>
