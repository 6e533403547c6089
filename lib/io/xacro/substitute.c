// Replacing ${expression} and $(command) in text.
#include <stdlib.h>
#include <string.h>

#include "io/path.h"
#include "io/text.h"
#include "io/xacro/value.h"
#include "system/files.h"

const char *hx_xacro_argument(hx_xacro *xacro, const char *name) {
    const hx_value *value = hx_dict_find(xacro, xacro->arguments, hx_string(name));
    if (!value) {
        hx_xacro_fail(xacro, "argument", name, "has no default: give it a value (--arg)");
    }
    return value->text;
}

// A package that is not found stays a name, which matters only if a file is read from it.
static const char *find_package(hx_xacro *xacro, const char *package) {
    const char *folder = NULL;
    hx_xacro_require(xacro, hx_reading_find_package(xacro->reading, package, &folder));
    return folder ? folder : hx_xacro_join(xacro, HX_PACKAGE_SCHEME, package);
}

static const char *working_folder(hx_xacro *xacro) {
    char *folder = hx_xacro_allocate(xacro, HX_MAX_PATH, 1);
    return hx_system_full_path(".", folder) ? folder : ".";
}

static const char *own_folder(hx_xacro *xacro) {
    size_t length = hx_path_folder_length(xacro->file);
    const char *folder = hx_xacro_copy(xacro, xacro->file, length - (length > 0));
    if (hx_path_is_absolute(xacro->file) || !xacro->reading->folder) {
        return length > 0 ? folder : ".";
    }
    return hx_xacro_join(xacro, working_folder(xacro),
                         length > 0 ? hx_xacro_join(xacro, "/", folder) : "");
}

static const char *environment(hx_xacro *xacro, const char *name, const char *otherwise) {
    const char *value = getenv(name);
    if (!value && !otherwise) {
        hx_xacro_fail(xacro, "environment variable", name, "is not set");
    }
    return value ? value : otherwise;
}

static const char *run_command(hx_xacro *xacro, hx_scope *scope, const char *line) {
    char *rest = hx_xacro_copy(xacro, line, strlen(line));
    const char *command = hx_text_next_word(&rest);
    if (command && strcmp(command, "eval") == 0) {
        return hx_str(xacro, hx_evaluate(xacro, scope, rest));
    }
    const char *word = hx_text_next_word(&rest);
    bool one_word = word && !*hx_text_skip_blanks(rest);
    command = command ? command : "";
    if (one_word && strcmp(command, "arg") == 0) {
        return hx_xacro_argument(xacro, word);
    }
    if (one_word && hx_is_among(command, "find find-pkg-share")) {
        return find_package(xacro, word);
    }
    if (word && hx_is_among(command, one_word ? "env optenv" : "optenv")) {
        return environment(xacro, word, command[0] == 'o' ? hx_text_trim(rest) : NULL);
    }
    if (!word && hx_is_among(command, "cwd dirname")) {
        return command[0] == 'c' ? working_folder(xacro) : own_folder(xacro);
    }
    hx_xacro_fail(xacro, "the command", line,
                  "is none of $(arg NAME), $(find PACKAGE), $(env NAME), $(optenv NAME DEFAULT), "
                  "$(eval), $(dirname) and $(cwd)");
}

// `start` is at "${" or "$(". Sets `end` past its closing bracket.
static hx_value replace(hx_xacro *xacro, hx_scope *scope, const char *start, const char **end) {
    bool expression = start[1] == '{';
    const char *close = strchr(start, expression ? '}' : ')');
    if (!close) {
        hx_xacro_fail(xacro, "the text", start, "lacks its closing bracket");
    }
    *end = close + 1;
    const char *inside = hx_xacro_copy(xacro, start + 2, (size_t)(close - start - 2));
    inside = hx_str(xacro, hx_substitute(xacro, scope, inside));
    return expression ? hx_evaluate(xacro, scope, inside)
                      : hx_string(run_command(xacro, scope, inside));
}

// "file://$(find package)" of a package that was not found names the package.
static const char *without_double_scheme(const char *text) {
    return hx_text_starts_with(text, "file://" HX_PACKAGE_SCHEME) ? text + strlen("file://") : text;
}

// "$${" is an escape: it gives "${", and nothing is replaced. Likewise "$$(".
static hx_value replace_all(hx_xacro *xacro, hx_scope *scope, const char *text) {
    hx_string_builder out = {0};
    const char *rest = text;
    for (const char *mark; (mark = strchr(rest, '$'));) {
        size_t dollars = strspn(mark, "$");
        bool opens = mark[dollars] == '{' || mark[dollars] == '(';
        hx_builder_append(xacro, &out, rest, (size_t)(mark - rest) + dollars - opens);
        rest = mark + dollars;
        if (opens && dollars == 1) {
            hx_value value = replace(xacro, scope, mark, &rest);
            if (mark == text && !*rest) {
                return value;
            }
            hx_builder_add(xacro, &out, hx_str(xacro, value));
        }
    }
    hx_builder_add(xacro, &out, rest);
    return hx_string(without_double_scheme(out.data));
}

hx_value hx_substitute(hx_xacro *xacro, hx_scope *scope, const char *text) {
    if (!memchr(text, '$', hx_xacro_length(xacro, text))) {
        return hx_string(text);
    }
    hx_xacro_descend(xacro);
    hx_value value = replace_all(xacro, scope, text);
    hx_xacro_ascend(xacro);
    return value;
}
