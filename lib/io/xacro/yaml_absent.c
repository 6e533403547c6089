// Stands in for yaml.c in a build without libyaml.
#include "io/xacro/value.h"

hx_value hx_load_yaml(hx_xacro *xacro, const char *name) {
    hx_xacro_require(xacro, hx_with_name(hx_fail(HEXA_ERROR_UNSUPPORTED, "load_yaml of",
                                                 "needs libyaml: build with -Dyaml=enabled"),
                                         name));
    return hx_none();
}
