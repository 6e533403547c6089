#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for cfmakeraw() and flock()

#include "drive/port.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/i2c-dev.h>
#include <linux/i2c.h>
#include <poll.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "common/report.h"

#define WRITE_PATIENCE 1000 // ms, for a port whose buffer is full
#define LONGEST_I2C 32      // bytes

static int open_device(const char *path) {
    int fd = open(path, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0) {
        example_refuse("%s: %s%s", path, strerror(errno),
                       errno == EACCES ? "; join the group that owns it, such as dialout" : "");
    }
    return fd;
}

static speed_t speed_of(int baud) {
    static const struct {
        int baud;
        speed_t speed;
    } speeds[] = {{9600, B9600},       {19200, B19200},     {38400, B38400},    {57600, B57600},
                  {115200, B115200},   {230400, B230400},   {500000, B500000},  {1000000, B1000000},
                  {2000000, B2000000}, {3000000, B3000000}, {4000000, B4000000}};
    for (size_t i = 0; i < sizeof speeds / sizeof speeds[0]; i++) {
        if (speeds[i].baud == baud) {
            return speeds[i].speed;
        }
    }
    example_refuse("--baud needs a standard rate, such as 115200 or 1000000, not %d", baud);
}

device_port port_open_serial(const char *path, int baud) {
    speed_t speed = speed_of(baud);
    int fd = open_device(path);
    struct termios settings;
    if (tcgetattr(fd, &settings) != 0) {
        example_refuse("%s is no serial port", path);
    }
    if (flock(fd, LOCK_EX | LOCK_NB) != 0) {
        example_refuse("%s is in use by another program", path);
    }
    cfmakeraw(&settings);
    settings.c_iflag &= ~(tcflag_t)IXOFF;
    settings.c_cflag = (settings.c_cflag & ~(tcflag_t)(CSTOPB | CRTSCTS)) | CLOCAL | CREAD;
    if (cfsetspeed(&settings, speed) != 0 || tcsetattr(fd, TCSAFLUSH, &settings) != 0) {
        example_refuse("%s cannot run at %d baud: %s", path, baud, strerror(errno));
    }
    return (device_port){.fd = fd};
}

device_port port_open_i2c(const char *path) {
    int fd = open_device(path);
    unsigned long functions = 0;
    if (ioctl(fd, I2C_FUNCS, &functions) != 0 || !(functions & I2C_FUNC_I2C)) {
        example_refuse("%s is no I2C bus, such as /dev/i2c-1", path);
    }
    return (device_port){.fd = fd, .is_i2c = true};
}

static bool write_i2c(int fd, int address, const uint8_t *bytes, size_t count) {
    uint8_t copy[LONGEST_I2C];
    if (count > sizeof copy) {
        errno = EMSGSIZE;
        return false;
    }
    struct i2c_msg message = {
        .addr = (uint16_t)address, .len = (uint16_t)count, .buf = memcpy(copy, bytes, count)};
    return ioctl(fd, I2C_RDWR, &(struct i2c_rdwr_ioctl_data){&message, 1}) >= 0;
}

// Once it has failed it does not wait again, so that a dead port cannot stall every tick.
static bool write_serial(const device_port *port, const uint8_t *bytes, size_t count) {
    while (count > 0) {
        ssize_t written = write(port->fd, bytes, count);
        if (written >= 0) {
            bytes += written;
            count -= (size_t)written;
        } else if (errno != EINTR &&
                   (errno != EAGAIN || poll(&(struct pollfd){port->fd, POLLOUT, 0}, 1,
                                            port->error ? 0 : WRITE_PATIENCE) == 0)) {
            return false;
        }
    }
    return true;
}

bool port_write(void *context, int address, const uint8_t *bytes, size_t count) {
    device_port *port = context;
    bool written = port->is_i2c ? write_i2c(port->fd, address, bytes, count)
                                : write_serial(port, bytes, count);
    port->error = written ? 0 : errno;
    return written;
}

size_t port_read(const device_port *port, uint8_t *bytes, size_t capacity, double seconds) {
    int wait = (int)ceil(1000 * fmax(seconds, 0));
    struct pollfd wanted = {port->is_i2c ? -1 : port->fd, POLLIN, 0};
    if (poll(&wanted, 1, wait) <= 0) {
        return 0;
    }
    ssize_t count = read(port->fd, bytes, capacity);
    if (count <= 0) {
        (void)poll(NULL, 0, wait); // a port that has gone is always ready
    }
    return count > 0 ? (size_t)count : 0;
}
