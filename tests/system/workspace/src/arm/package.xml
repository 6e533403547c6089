<package><name>arm</name></package>
