#include <string.h>

#include "base/check.h"
#include "support/support.h"

Test(error, a_cause_comes_back_as_data) {
    assert_equal(hx_at_index(hx_check_positive("mass", -2), 3), HEXA_ERROR_ARGUMENT);
    const hexa_error *error = hexa_error_last();
    cr_assert_str_eq(error->field, "mass");
    assert_near(error->value, -2, 0);
    assert_equal(error->index, 3);
    cr_assert_str_eq(hexa_error_message(), "mass[3] must be positive and finite (got -2)");
}

Test(error, a_message_is_one_line_with_its_file) {
    hexa_status status = hx_fail(HEXA_ERROR_FORMAT, "link", "is missing");
    hx_in_file(hx_with_name(status, "left\nfoot"), "robot.urdf", 12);
    cr_assert_str_eq(hexa_error_message(), "robot.urdf:12: link \"left foot\" is missing");
}

Test(error, a_long_path_keeps_its_end) {
    char path[600];
    memset(path, 'a', sizeof path);
    memcpy(path + sizeof path - 9, "/leg.stl", 9);
    hx_in_file(hx_fail(HEXA_ERROR_IO, "", "cannot be read"), path, 0);
    assert_contains(hexa_error_message(), "a/leg.stl: cannot be read");
}

Test(error, a_message_is_cut_to_its_buffer) {
    char text[5];
    hx_check_finite("radius", NAN);
    cr_assert_str_eq(hexa_error_format(hexa_error_last(), text, sizeof text), "radi");
}

Test(error, checks_refuse_what_is_not_a_number) {
    assert_fails(hx_check_cap("cap", NAN), HEXA_ERROR_ARGUMENT, "cap");
    assert_fails(hx_check_interval("range", NAN, 1), HEXA_ERROR_ARGUMENT, "lower");
    assert_fails(hx_check_interval("range", 2, 1), HEXA_ERROR_ARGUMENT, "above");
    assert_fails(hx_check_quat("turn", (hexa_quat){0}), HEXA_ERROR_ARGUMENT, "zero length");
    assert_ok(hx_check_cap("cap", HEXA_UNLIMITED));
    assert_ok(hx_check_interval("range", -HEXA_UNLIMITED, HEXA_UNLIMITED));
}
