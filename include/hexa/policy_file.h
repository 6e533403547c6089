/** @file
 * Policies on the heap, in files and as C source. The format is in docs/learning.md. */
#ifndef HEXA_POLICY_FILE_H
#define HEXA_POLICY_FILE_H

#include <hexa/policy.h>

/** Copies a policy, with its arrays. */
HEXA_API hexa_status hexa_policy_copy(const hexa_policy *policy, hexa_policy **copy);

/** Frees one that was copied, loaded or trained. Null is ignored. */
HEXA_API void hexa_policy_destroy(hexa_policy *policy);

/** Loads a policy file. */
HEXA_API hexa_status hexa_policy_load(const char *path, hexa_policy **policy);

/** The same from memory. `name`, which may be null, stands for the file in errors. */
HEXA_API hexa_status hexa_policy_parse(const void *bytes, size_t size, const char *name,
                                       hexa_policy **policy);

/** Saves a policy file, which loads to the same bits. A failure leaves an older file as it was. */
HEXA_API hexa_status hexa_policy_save(const hexa_policy *policy, const char *path);

/** The same into memory. `length`, unless null, gets the length; a null `text` asks for that alone.
 */
HEXA_API hexa_status hexa_policy_format(const hexa_policy *policy, char *text, size_t capacity,
                                        size_t *length);

/** Writes C source that defines `const hexa_policy NAME`, for firmware. */
HEXA_API hexa_status hexa_policy_save_c(const hexa_policy *policy, const char *name,
                                        const char *path);

#endif
