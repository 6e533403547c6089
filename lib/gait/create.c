// Apart from the rest, so that firmware links no heap.
#include <hexa/gait.h>

#include "base/check.h"
#include "base/memory.h"

hexa_status hexa_gait_create(const hexa_gait_def *def, hexa_gait **gait) {
    HX_REQUIRE(gait);
    size_t size = 0;
    HX_TRY(hexa_gait_size(def, &size));
    void *buffer = hx_allocate(1, size);
    if (!buffer) {
        return hx_fail_memory();
    }
    hexa_status status = hexa_gait_init(buffer, size, def, gait);
    if (status != HEXA_OK) {
        hx_free(buffer);
    }
    return status;
}

void hexa_gait_destroy(hexa_gait *gait) {
    hx_free(gait);
}
