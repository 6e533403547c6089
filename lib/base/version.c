#include <hexa/base.h>

hexa_version hexa_version_get(void) {
    return (hexa_version){HEXA_VERSION_MAJOR, HEXA_VERSION_MINOR, HEXA_VERSION_PATCH};
}
