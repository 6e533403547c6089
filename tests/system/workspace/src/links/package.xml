<package><name>parts</name></package>
