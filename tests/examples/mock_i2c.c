// Preloaded into `drive`, it makes a pseudo-terminal act as an I2C bus. Each message is written to
// it as an address, a length and the bytes.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for syscall()

#include <errno.h>
#include <fcntl.h>
#include <linux/i2c-dev.h>
#include <linux/i2c.h>
#include <stdarg.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

int ioctl(int fd, unsigned long request, ...);

static int transfer(int fd, const struct i2c_msg *message) {
    unsigned char frame[258] = {(unsigned char)message->addr, (unsigned char)message->len};
    memcpy(frame + 2, message->buf, frame[1]);
    if (write(fd, frame, 2U + frame[1]) < 0) {
        errno = EREMOTEIO;
        return -1;
    }
    return 1;
}

int ioctl(int fd, unsigned long request, ...) {
    va_list arguments;
    va_start(arguments, request);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    if (request == I2C_FUNCS) {
        *(unsigned long *)argument = I2C_FUNC_I2C;
        return fcntl(fd, F_SETFL, 0); // a transfer waits until it is done
    }
    if (request == I2C_RDWR) {
        return transfer(fd, ((const struct i2c_rdwr_ioctl_data *)argument)->msgs);
    }
    return (int)syscall(SYS_ioctl, fd, request, argument);
}
