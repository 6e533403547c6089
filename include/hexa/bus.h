/** @file
 * A servo bus: turns a tick's servo values into bytes, and the replies into positions.
 *
 * It needs no heap and does no I/O: the host moves the bytes. See docs/buses.md. */
#ifndef HEXA_BUS_H
#define HEXA_BUS_H

#include <hexa/servo_map.h>

#define HEXA_BUS_SIZE 320     ///< Bytes enough for a bus.
#define HEXA_BUS_LIMP 0xFFFFU ///< The value that switches a servo off.

/** A bus's state, in the caller's memory. */
typedef struct hexa_bus hexa_bus;

/** What the servos, or the board that drives them, understand. Each comes from a function of its
 * own, so that firmware links only the one that it uses. */
typedef struct hexa_protocol hexa_protocol;

/** Describes a bus. */
typedef struct hexa_bus_def {
    uint32_t cookie;               ///< Set by hexa_bus_def_default().
    const hexa_protocol *protocol; ///< Default pulses.
    const hexa_servo_map *map;     ///< Its servos. It is not copied, and must outlast the bus.
    /** Sends one message, and returns whether it went. `address` is that of an I2C board, or the
     * channel of a plain pulse, or else 0. */
    bool (*write)(void *context, int address, const uint8_t *bytes, size_t count);
    void *context; ///< For `write`.
    double tick;   ///< The time between sends, 0.001 to 1 s. Default 0.02.
    /** The I2C address of the first PCA9685; each further board's is 1 more. Default 0x40. */
    int address;
    double oscillator; ///< The clock frequency of those boards, 20e6 to 30e6 Hz. Default 25e6.
    bool crc;          ///< The Maestro is set to expect a CRC. Default false.
} hexa_bus_def;

/** What has happened on a bus. Each send asks one servo, in turn, for a reply. */
typedef struct hexa_bus_counts {
    uint32_t sends;           ///< Calls of hexa_bus_send().
    uint32_t failed_writes;   ///< Messages that `write` refused.
    uint32_t replies;         ///< Valid replies, late ones included.
    uint32_t corrupt_replies; ///< Replies whose checksum or value was wrong.
    uint32_t short_replies;   ///< Sends after which bytes came, but no whole reply.
    uint32_t late_replies;    ///< Replies that came after the next send.
    uint32_t missing_replies; ///< Sends after which nothing came.
    uint32_t alarms;          ///< Replies in which a servo told of an error, such as overheating.
    /** How many sends in a row have failed to write, or have had no reply on a bus that once
     * replied. */
    uint32_t silence;
} hexa_bus_counts;

/** Plain pulses at 50 Hz, with no map and no `write`. */
HEXA_API hexa_bus_def hexa_bus_def_default(void);

/** Starts a bus in `buffer`, which is aligned for a double. It sends nothing yet. A map whose
 * channels or values the protocol cannot carry is refused. */
HEXA_API hexa_status hexa_bus_init(void *buffer, size_t size, const hexa_bus_def *def,
                                   hexa_bus **bus);

/** Sends each servo `values[channel]`, as hexa_servo_map_apply() gives them, kept within its range.
 * Null switches them all off. Returns HEXA_ERROR_IO if a message could not be written; the others
 * are still sent. */
HEXA_API hexa_status hexa_bus_send(hexa_bus *bus, const uint16_t *values, int channel_count);

/** Takes bytes that have come, in pieces of any size. An echo of what was sent is ignored. */
HEXA_API hexa_status hexa_bus_receive(hexa_bus *bus, const uint8_t *bytes, size_t count);

/** The angle that a joint's servo last reported, rad. HEXA_ERROR_STATE if it never has. */
HEXA_API hexa_status hexa_bus_get_angle(const hexa_bus *bus, int joint, double *angle);

/** Its counts of sends, replies and errors. */
HEXA_API hexa_status hexa_bus_get_counts(const hexa_bus *bus, hexa_bus_counts *counts);

/** For servos on a board's own pins. `write` is called once for each servo, with its channel as the
 * address. The bytes are its value, low byte first, or none to switch it off. */
HEXA_API const hexa_protocol *hexa_protocol_pulses(void);

/** NXP's PCA9685 on I2C, with 16 channels for each board. Values are microseconds. */
HEXA_API const hexa_protocol *hexa_protocol_pca9685(void);

/** Pololu's Maestro, by its compact protocol. Values are microseconds. */
HEXA_API const hexa_protocol *hexa_protocol_maestro(void);

/** Lynxmotion's SSC-32 and SSC-32U. Values are microseconds. */
HEXA_API const hexa_protocol *hexa_protocol_ssc32(void);

/** Dynamixel 1.0: AX and MX servos. */
HEXA_API const hexa_protocol *hexa_protocol_dynamixel1(void);

/** Dynamixel 2.0: X servos but for the XL-320, and MX with the 2.0 firmware. */
HEXA_API const hexa_protocol *hexa_protocol_dynamixel2(void);

/** Hiwonder's LX-16A and its kin. */
HEXA_API const hexa_protocol *hexa_protocol_lx(void);

/** Feetech's STS and SMS servos. */
HEXA_API const hexa_protocol *hexa_protocol_sts(void);

/** "pulses", "pca9685", "maestro", "ssc32", "dynamixel1", "dynamixel2", "lx" or "sts". */
HEXA_API hexa_status hexa_protocol_from_name(const char *name, const hexa_protocol **protocol);

/** The usual servo on a protocol: an AX-12, an XL430, an LX-16A, an STS3215, or else a hobby servo.
 */
HEXA_API hexa_servo_output hexa_protocol_servo(const hexa_protocol *protocol, int channel);

#endif
