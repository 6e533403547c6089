// The values of xacro's expressions, which are a part of Python, and the state of one expansion.
//
// All memory belongs to the expansion and is freed with it. So a failure anywhere jumps straight
// back to hx_xacro_expand(), and nothing here returns a status.
#ifndef HEXA_IO_XACRO_VALUE_H
#define HEXA_IO_XACRO_VALUE_H

#include <hexa/xacro.h>
#include <setjmp.h>

#include "io/reading.h"

#define HX_MAX_INTEGER 9007199254740992.0 // 2^53, for an int is kept in a double

#define HX_FILE_OVERHEAD 16384 // bytes that reading any file counts as, to bound how many are

typedef enum hx_value_kind {
    HX_NONE,
    HX_BOOL,
    HX_INT,
    HX_FLOAT,
    HX_STRING,
    HX_LIST,
    HX_TUPLE,
    HX_DICT,      // its items are keys and values in turn
    HX_FUNCTION,  // `text` names it
    HX_MODULE,    // math, python or xacro
    HX_NAMESPACE, // of an included file
    HX_ELEMENT    // a macro or a block
} hx_value_kind;

typedef struct hx_items hx_items;
typedef struct hx_scope hx_scope;

typedef struct hx_value {
    hx_value_kind kind;
    union {
        double number;
        const char *text;
        hx_items *items;
        hx_scope *scope;
        const hx_xml *element;
    };
} hx_value;

struct hx_items {
    hx_value *at;
    int count;
    int capacity;
};

// A growing string. Start from {0}.
typedef struct hx_string_builder {
    char *data;
    size_t size;
    size_t capacity;
} hx_string_builder;

typedef struct hx_xacro {
    hx_reading *reading;
    jmp_buf escape;
    hx_arena scratch; // all but the XML, which is the draft's
    size_t bytes;     // allocated from both
    long steps;
    int depth;
    int element_count;
    hx_value arguments;               // a dict
    hx_xml *root;                     // of the output
    const hx_xml *at;                 // the element of the input that is being expanded
    const char *file;                 // that relative paths start from: the one being included
    const struct hx_macro_call *call; // the innermost, or null
} hx_xacro;

typedef struct hx_macro_call {
    const char *name;
    const struct hx_macro_call *caller;
} hx_macro_call;

// ---- memory.c

// These three add the file, line and macro. `field` and `reason` are static; `name` may be null.
_Noreturn void hx_xacro_fail(hx_xacro *xacro, const char *field, const char *name,
                             const char *reason);
_Noreturn void hx_xacro_fail_limit(hx_xacro *xacro, const char *reason);
void hx_xacro_require(hx_xacro *xacro, hexa_status status);

// Work is counted in steps of about ten nanoseconds, and recursion in levels.
void hx_xacro_count_steps(hx_xacro *xacro, size_t steps);
void hx_xacro_descend(hx_xacro *xacro);
void hx_xacro_ascend(hx_xacro *xacro);

// Counts memory that was taken some other way.
void hx_xacro_count_bytes(hx_xacro *xacro, size_t bytes);

// Zeroed. What is kept lasts as long as the draft.
void *hx_xacro_allocate(hx_xacro *xacro, size_t count, size_t size);
void *hx_xacro_allocate_kept(hx_xacro *xacro, size_t count, size_t size);
const char *hx_xacro_keep(hx_xacro *xacro, const char *text);
char *hx_xacro_copy(hx_xacro *xacro, const char *text, size_t length);

// As strlen() and strcmp() == 0, with their work counted.
size_t hx_xacro_length(hx_xacro *xacro, const char *text);
bool hx_xacro_same(hx_xacro *xacro, const char *a, const char *b);

void hx_builder_append(hx_xacro *xacro, hx_string_builder *builder, const char *text,
                       size_t length);
void hx_builder_add(hx_xacro *xacro, hx_string_builder *builder, const char *text);
const char *hx_xacro_join(hx_xacro *xacro, const char *first, const char *second);

static inline const char *hx_builder_text(const hx_string_builder *builder) {
    return builder->data ? builder->data : "";
}

// ---- value.c

static inline hx_value hx_none(void) {
    return (hx_value){.kind = HX_NONE};
}

static inline hx_value hx_bool(bool truth) {
    return (hx_value){HX_BOOL, .number = truth};
}

static inline hx_value hx_float(double number) {
    return (hx_value){HX_FLOAT, .number = number};
}

static inline hx_value hx_string(const char *text) {
    return (hx_value){HX_STRING, .text = text};
}

static inline bool hx_is_number(hx_value value) {
    return value.kind == HX_BOOL || value.kind == HX_INT || value.kind == HX_FLOAT;
}

static inline bool hx_is_sequence(hx_value value) {
    return value.kind == HX_LIST || value.kind == HX_TUPLE;
}

hx_value hx_int(hx_xacro *xacro, double number);

// An empty list, tuple or dict.
hx_value hx_collection(hx_xacro *xacro, hx_value_kind kind);
void hx_push(hx_xacro *xacro, hx_value collection, hx_value item);
void hx_extend(hx_xacro *xacro, hx_value collection, hx_value iterable);
hx_value hx_pair(hx_xacro *xacro, hx_value first, hx_value second);

// A new list of a sequence's items, a dict's keys or a string's characters.
hx_value hx_list_of(hx_xacro *xacro, hx_value iterable);

// Null if the key is absent.
hx_value *hx_dict_find(hx_xacro *xacro, hx_value dict, hx_value key);
void hx_dict_set(hx_xacro *xacro, hx_value dict, hx_value key, hx_value value);
void hx_dict_update(hx_xacro *xacro, hx_value dict, hx_value dict_or_pairs);

bool hx_truth(hx_value value);
bool hx_equal(hx_xacro *xacro, hx_value a, hx_value b);
bool hx_less(hx_xacro *xacro, hx_value a, hx_value b);

// These refuse a value of another kind.
double hx_as_number(hx_xacro *xacro, hx_value value);
int hx_as_index(hx_xacro *xacro, hx_value value);
const char *hx_as_text(hx_xacro *xacro, hx_value value);

// The int or float that the whole of a text spells, or None.
hx_value hx_number_from(hx_xacro *xacro, const char *text);

// ---- format.c

// Python's str() and repr(), and its % of a string.
const char *hx_str(hx_xacro *xacro, hx_value value);
const char *hx_repr(hx_xacro *xacro, hx_value value);
const char *hx_percent_format(hx_xacro *xacro, const char *format, hx_value values);

// Refuses a value, and shows it.
_Noreturn void hx_refuse_value(hx_xacro *xacro, hx_value value, const char *reason);

// ---- scope.c

// Holds properties. It also holds macros and blocks, under names that no expression can spell.
struct hx_scope {
    hx_scope *parent;
    hx_scope *fallback; // searched after all its parents, or null
    bool is_namespace;
    struct hx_binding *bindings;
};

hx_scope *hx_scope_make(hx_xacro *xacro, hx_scope *parent);

// A `lazy` string is evaluated in this scope when it is first used.
void hx_scope_bind(hx_xacro *xacro, hx_scope *scope, const char *name, hx_value value, bool lazy);

// These three look in the scope and in those around it.
bool hx_scope_has(hx_xacro *xacro, hx_scope *scope, const char *name);
bool hx_scope_find(hx_xacro *xacro, hx_scope *scope, const char *name, hx_value *value);
void hx_scope_remove(hx_xacro *xacro, hx_scope *scope, const char *name);

// What a property's text stands for: a number or a bool if it spells one, less any single quotes.
hx_value hx_literal(hx_xacro *xacro, hx_value value);

// ---- substitute.c

// Text with each ${} and $() replaced. If it is one ${} alone, that value, of whatever kind.
hx_value hx_substitute(hx_xacro *xacro, hx_scope *scope, const char *text);

const char *hx_xacro_argument(hx_xacro *xacro, const char *name);

// ---- evaluate.c

hx_value hx_evaluate(hx_xacro *xacro, hx_scope *scope, const char *expression);

// ---- operators.c

hx_value hx_operate(hx_xacro *xacro, const char *operation, hx_value a, hx_value b);
hx_value hx_subscript(hx_xacro *xacro, hx_value collection, hx_value key);

// Any of the three bounds may be None.
hx_value hx_slice(hx_xacro *xacro, hx_value sequence, const hx_value bounds[3]);

// ---- functions.c and methods.c

typedef struct hx_call {
    hx_xacro *xacro;
    const char *name;
    hx_value self; // of a method
    const hx_value *at;
    int count;
    hx_value keywords; // a dict
} hx_call;

typedef struct hx_callable {
    const char *name;
    int least, most; // arguments
    hx_value (*run)(const hx_call *call);
    const char *keywords; // that it takes, with spaces between; "*" for any; or null
} hx_callable;

// A constant, a module or a function that every file may use.
bool hx_find_builtin(const char *name, hx_value *value);

hx_value hx_call_function(hx_call *call, hx_value function);
hx_value hx_call_method(const hx_call *call);
hx_value hx_run_checked(const hx_callable *callable, const hx_call *call);

// The argument at `index` or named `keyword`, which may be null, or else `otherwise`.
hx_value hx_call_option(const hx_call *call, int index, const char *keyword, hx_value otherwise);

// The pieces of a text between any of the `separators`.
hx_value hx_split_at_any(hx_xacro *xacro, const char *text, const char *separators,
                         bool keep_empty);

// ---- yaml.c

hx_value hx_load_yaml(hx_xacro *xacro, const char *name);

#endif
