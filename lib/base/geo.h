// Checking a place on the Earth.
#ifndef HEXA_BASE_GEO_H
#define HEXA_BASE_GEO_H

#include <hexa/geo.h>

hexa_status hx_geo_check(hexa_geo_point place);

#endif
