// The units that a table's header may give.
#include "base/scalar.h"
#include "io/route/table.h"
#include "io/text.h"

static const struct {
    hx_quantity quantity;
    double size;
    const char *names; // folded
} units[] = {
    {HX_LENGTH, 1, "m metre metres meter meters"},
    {HX_LENGTH, 1e-6, "um micron microns micrometre micrometres micrometer micrometers"},
    {HX_LENGTH, 1e-3, "mm millimetre millimetres millimeter millimeters"},
    {HX_LENGTH, 1e-2, "cm centimetre centimetres centimeter centimeters"},
    {HX_LENGTH, 1e-1, "dm decimetre decimetres decimeter decimeters"},
    {HX_LENGTH, 1e3, "km kilometre kilometres kilometer kilometers"},
    {HX_LENGTH, 0.0254, "in inch inches"},
    {HX_LENGTH, 0.3048, "ft feet"},
    {HX_LENGTH, 0.9144, "yd yds yard yards"},
    {HX_LENGTH, 1609.344, "mi mile miles"},
    {HX_LENGTH, 1852, "nmi"},
    {HX_ANGLE, 1, "deg degs degree degrees dd"},
    {HX_ANGLE, 180 / HEXA_PI, "rad radian radians"},
    {HX_TIME, 1, "s sec secs second seconds"},
    {HX_TIME, 1e-3, "ms msec millisecond milliseconds"},
    {HX_TIME, 60, "min mins minute minutes"},
    {HX_TIME, 3600, "h hr hour hours"},
    {HX_SPEED, 1, "ms mps ms1 msec"},
    {HX_SPEED, 1e-3, "mms"},
    {HX_SPEED, 1e-2, "cms"},
    {HX_SPEED, 1 / 3.6, "kmh kph kmph kmhr kmh1"},
    {HX_SPEED, 0.44704, "mph mih"},
    {HX_SPEED, 0.3048, "fts fps"},
    {HX_SPEED, 1852 / 3600.0, "kn kt kts knot knots"},
    {HX_NO_QUANTITY, 0,
     "px pix pixel pixels nm mil mils thou au furlong furlongs chain chains fathom fathoms cells "
     "tiles ticks counts steps studs uu units"},
};

double hx_route_unit(const char *text, hx_quantity quantity) {
    hx_csv_text folded = hx_route_fold(text);
    for (int i = 0; i < HX_COUNT_OF(units); i++) {
        if (units[i].quantity == quantity && hx_is_among(folded.text, units[i].names)) {
            return units[i].size;
        }
    }
    return 0;
}

bool hx_route_is_unit(const char *text) {
    hx_csv_text folded = hx_route_fold(text);
    for (int i = 0; i < HX_COUNT_OF(units); i++) {
        if (hx_is_among(folded.text, units[i].names)) {
            return true;
        }
    }
    return false;
}
