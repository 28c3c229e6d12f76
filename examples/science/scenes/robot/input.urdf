<robot name="arm">
<link name="base"><visual><origin xyz="0 0 0.05"/><geometry><cylinder radius="0.16" length="0.1"/></geometry><material name="base"><color rgba="0.3 0.33 0.38 1"/></material></visual></link>
<link name="upper_arm"><visual><origin xyz="0 0 0.25"/><geometry><box size="0.09 0.11 0.56"/></geometry><material name="upper_arm"><color rgba="0.93 0.55 0.2 1"/></material></visual></link>
<link name="forearm"><visual><origin xyz="0 0 0.2"/><geometry><cylinder radius="0.04" length="0.44"/></geometry><material name="forearm"><color rgba="0.93 0.55 0.2 1"/></material></visual></link>
<link name="tool"><visual><origin xyz="0 0 0.0"/><geometry><sphere radius="0.06"/></geometry><material name="tool"><color rgba="0.3 0.33 0.38 1"/></material></visual></link>
<joint name="to_upper_arm" type="revolute"><parent link="base"/><child link="upper_arm"/><origin xyz="0 0 0.1" rpy="0 0.3 0"/><axis xyz="0 1 0"/><limit lower="-2" upper="2" effort="1" velocity="1"/></joint>
<joint name="to_forearm" type="revolute"><parent link="upper_arm"/><child link="forearm"/><origin xyz="0 0 0.5" rpy="0 1.4 0"/><axis xyz="0 1 0"/><limit lower="-2" upper="2" effort="1" velocity="1"/></joint>
<joint name="to_tool" type="revolute"><parent link="forearm"/><child link="tool"/><origin xyz="0 0 0.4" rpy="0 0 0"/><axis xyz="0 1 0"/><limit lower="-2" upper="2" effort="1" velocity="1"/></joint>
</robot>
