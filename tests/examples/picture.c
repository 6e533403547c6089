#include "examples/picture.h"

#include <png.h>
#include <string.h>

#include "support/files.h"
#include "support/program.h"
#include "support/support.h"

void picture_take(const char *name, const char *options, picture *taken) {
    program_run run =
        run_example(name, "--size %dx%d --png out.png %s", PICTURE_WIDTH, PICTURE_HEIGHT, options);
    assert_equal(run.status, 0);
    assert_equal(strlen(run.err), 0);
    program_run_free(&run);
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, scratch_path("out.png")));
    assert_true(image.width == PICTURE_WIDTH && image.height == PICTURE_HEIGHT);
    image.format = PNG_FORMAT_RGB;
    assert_true(png_image_finish_read(&image, NULL, taken->pixels, 0, NULL));
}
