// Commands that reach a copy's servos late. A copy's queue is its length, and then for each command
// the time that it has still to wait and its values. One with no latency never touches its queue.
#include <string.h>

#include "batch/batch.h"

#define MOST_WAITING 8

static size_t entry_length(const hexa_batch *batch) {
    return 1 + (size_t)batch->info.joint_count;
}

size_t hx_queue_size(const hexa_batch *batch) {
    return (1 + MOST_WAITING * entry_length(batch)) * sizeof(double);
}

static double *queue_of(const hexa_batch *batch, int copy) {
    return batch->queues + (size_t)copy * (hx_queue_size(batch) / sizeof(double));
}

static double *entry_of(const hexa_batch *batch, double *queue, int index) {
    return queue + 1 + (size_t)index * entry_length(batch);
}

static void command(hexa_batch *batch, int copy, const double *commands) {
    batch->engine->command(hx_batch_group(batch, copy), copy % batch->info.lanes, commands,
                           batch->info.joint_count);
}

void hx_queue_start(hexa_batch *batch, int copy, double latency) {
    if (batch->latencies[copy] > 0) {
        memset(queue_of(batch, copy), 0, hx_queue_size(batch));
    }
    batch->latencies[copy] = latency;
}

void hx_queue_send(hexa_batch *batch, int copy, const double *commands) {
    if (batch->latencies[copy] == 0) {
        command(batch, copy, commands);
        return;
    }
    double *queue = queue_of(batch, copy);
    if (queue[0] < MOST_WAITING) {
        *entry_of(batch, queue, (int)queue[0]++) = batch->latencies[copy];
    }
    memcpy(entry_of(batch, queue, (int)queue[0] - 1) + 1, commands,
           (size_t)batch->info.joint_count * sizeof *commands);
}

void hx_queue_deliver(hexa_batch *batch, int copy, double substep) {
    double *queue = queue_of(batch, copy);
    double *oldest = entry_of(batch, queue, 0);
    while (queue[0] > 0 && *oldest <= substep / 2) {
        command(batch, copy, oldest + 1);
        queue[0]--;
        memmove(oldest, entry_of(batch, queue, 1),
                (size_t)queue[0] * entry_length(batch) * sizeof *oldest);
    }
    for (int i = 0; i < (int)queue[0]; i++) {
        *entry_of(batch, queue, i) -= substep;
    }
}

void hx_queue_transfer(const hexa_batch *batch, int copy, hx_stream *stream) {
    HX_TRANSFER(stream, batch->latencies[copy]);
    hx_transfer(stream, queue_of(batch, copy), hx_queue_size(batch));
}
