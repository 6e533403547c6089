// What encloses a saved world's records: a header before them, and a checksum after.
#ifndef HEXA_IO_WORLD_ENVELOPE_H
#define HEXA_IO_WORLD_ENVELOPE_H

#include <hexa/base.h>

#define HX_ENVELOPE_HEAD 16
#define HX_ENVELOPE_TAIL 4

// Fills in both ends of `size` bytes, which have the records between.
void hx_envelope_seal(unsigned char *bytes, size_t size);

hexa_status hx_envelope_check(const unsigned char *bytes, size_t size);

#endif
