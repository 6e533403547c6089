// A serial port or an I2C bus of Linux.
#ifndef EXAMPLES_DRIVE_PORT_H
#define EXAMPLES_DRIVE_PORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct device_port {
    int fd;
    bool is_i2c;
    int error; // the errno of the last failure
} device_port;

// These refuse a device that cannot be opened, or is of another kind.
device_port port_open_serial(const char *path, int baud);
device_port port_open_i2c(const char *path);

// As hexa_bus_def::write, for a device_port. It is safe in a signal handler.
bool port_write(void *context, int address, const uint8_t *bytes, size_t count);

// Waits up to `seconds` for bytes, and returns how many it took.
size_t port_read(const device_port *port, uint8_t *bytes, size_t capacity, double seconds);

#endif
