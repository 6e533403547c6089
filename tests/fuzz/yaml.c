// Any bytes are refused, or give values that a xacro file can print and compare.
#include "fuzz/mechanism.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char robot[] =
        "<robot name='r'><xacro:property name='y' value=\"${load_yaml('a.yaml')}\"/>"
        "<link name='${y} ${y == y}'/></robot>";
    fuzz_load((fuzz_input){(const uint8_t *)robot, sizeof robot - 1}, (fuzz_input){bytes, size});
    return 0;
}
