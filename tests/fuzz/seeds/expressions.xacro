<robot name="r" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:arg name="a" default="1"/>
  <xacro:property name="d" value="${dict(k=[1, 2.5, 'x'], t=(True, None))}"/>
  <xacro:macro name="m" params="x:=^|2 *b **c">
    <link name="${'%s_%03d %.2f' % (d['k'][-1], x, 0.5)}${'a,b'.split(',')[::-1]}">
      <xacro:insert_block name="b"/><xacro:insert_block name="c"/>
      <v a="${[round(i ** 2 / 3, 1) for i in range($(arg a), 4) if i not in (2,)]}"/>
      <v a="${'-'.join(map(str, sorted(d.keys()))).replace('k', 'z').strip() * 2}"/>
      <v a="${d.k.append(d) or d.k.pop(0) if 1 &lt; x &lt;= 2 else atan2(1, -7 // 2 % 3)}"/>
    </link>
  </xacro:macro>
  <xacro:unless value="0"><xacro:m><b/><c><e/></c></xacro:m></xacro:unless>
</robot>
