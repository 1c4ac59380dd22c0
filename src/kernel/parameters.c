#include "kernel/parameters.h"

#include <string.h>

/* A parameter is five bits of a number: a type, and two flags. */
typedef enum {
  TYPE_OTHER = 1,
  TYPE_INT,
  TYPE_LONG,
  TYPE_FLOAT,
  TYPE_DOUBLE,
  TYPE_CHAR,
  TYPE_MASK,
  IS_CONST,
  IS_POINTER = 16,
} Parameter;

const char wpl_parameters_prelude[] =
    "template <class T> constexpr unsigned wpl_kind = 1;\n"
    "#define WPL_KIND(T, K) template <> constexpr unsigned wpl_kind<T> = K;\n"
    "WPL_KIND(int, 2) WPL_KIND(unsigned, 2) WPL_KIND(long, 3) WPL_KIND(unsigned long, 3)\n"
    "WPL_KIND(long long, 3) WPL_KIND(unsigned long long, 3) WPL_KIND(float, 4)\n"
    "WPL_KIND(double, 5) WPL_KIND(char, 6) WPL_KIND(signed char, 6) WPL_KIND(unsigned char, 6)\n"
    "template <class T> constexpr unsigned wpl_kind<const T> = wpl_kind<T> | 8;\n"
    "template <class T> constexpr unsigned wpl_kind<volatile T> = wpl_kind<T>;\n"
    "template <class T> constexpr unsigned wpl_kind<const volatile T> = wpl_kind<T> | 8;\n"
    "template <class T> constexpr unsigned wpl_kind<T *> = wpl_kind<T> & 16 ? 17 : wpl_kind<T> | "
    "16;\n"
    "template <class F> struct wpl_list { static constexpr unsigned long long wpl_code = 0; };\n"
    "template <class A, class... R> struct wpl_list<void(A, R...)> {\n"
    "  static constexpr unsigned long long wpl_code =\n"
    "      wpl_kind<A> | wpl_list<void(R...)>::wpl_code << 5; };\n"
    "template <unsigned long long> __global__ void wpl_probe() {}\n";

char *wpl_parameters_expression(const char *kernel) {
  return g_strdup_printf("wpl_probe<wpl_list<decltype(%s)>::wpl_code>", kernel);
}

static const char *type_name(unsigned parameter) {
  static const char *const names[TYPE_MASK + 1] = {[TYPE_INT] = "int",
                                                   [TYPE_LONG] = "a 64-bit integer",
                                                   [TYPE_FLOAT] = "float",
                                                   [TYPE_DOUBLE] = "double",
                                                   [TYPE_CHAR] = "char"};
  return names[parameter & TYPE_MASK] ?: "another type";
}

typedef struct {
  size_t pointers[WPL_MAX_PARAMETERS];
  size_t n_pointers;
  size_t n_counts;
  size_t n_factors;
} Tally;

static char *take(unsigned parameter, const WplSignature *wanted, Tally *tally,
                  WplProgram *program) {
  static const Parameter elements[] = {[WPL_ELEMENT_CHAR] = TYPE_CHAR,
                                       [WPL_ELEMENT_INT] = TYPE_INT,
                                       [WPL_ELEMENT_FLOAT] = TYPE_FLOAT};
  const size_t position = program->n_arguments++;
  const unsigned type = parameter & TYPE_MASK;
  if (parameter & IS_POINTER && type != elements[wanted->element])
    return g_strdup_printf("Parameter %zu points to %s, but the elements are %ss.", position + 1,
                           type_name(parameter), wpl_element_names[wanted->element]);
  if (parameter & IS_POINTER)
    tally->pointers[tally->n_pointers++] = position;
  else if (type == TYPE_INT || type == TYPE_LONG)
    program->arguments[position] = (WplArgument){
        type == TYPE_INT ? WPL_ARGUMENT_COUNT_32 : WPL_ARGUMENT_COUNT_64, tally->n_counts++};
  else if (type == TYPE_FLOAT && wanted->has_factor && tally->n_factors++ == 0)
    program->arguments[position] = (WplArgument){WPL_ARGUMENT_FACTOR};
  else
    return g_strdup_printf("Parameter %zu is of %s%s, and there is no such value to give it.",
                           position + 1, type == TYPE_OTHER ? "" : "type ", type_name(parameter));
  return NULL;
}

static unsigned parameter_at(uint64_t code, size_t position) {
  return code >> 5 * position & 31;
}

/* The output is the last pointer that is not const, and the inputs keep their order. */
static char *place_vectors(uint64_t code, const Tally *tally, WplProgram *program) {
  size_t output = tally->n_pointers;
  for (size_t i = 0; i < tally->n_pointers; i++)
    output = parameter_at(code, tally->pointers[i]) & IS_CONST ? output : i;
  for (size_t i = 0; i < tally->n_pointers; i++)
    program->arguments[tally->pointers[i]] =
        (WplArgument){WPL_ARGUMENT_PLACE, i == output ? tally->n_pointers - 1 : i - (i > output)};
  return output == tally->n_pointers
             ? g_strdup("Every pointer is const, so none can take the result.")
             : NULL;
}

char *wpl_parameters_bind(const char *symbol, const WplSignature *wanted, WplProgram *program) {
  const char *digits = strstr(symbol, "ILy");
  const uint64_t code = digits ? g_ascii_strtoull(digits + strlen("ILy"), NULL, 10) : 0;
  Tally tally = {0};
  char *objection = NULL;
  program->n_arguments = 0;
  for (size_t i = 0; i < WPL_MAX_PARAMETERS && parameter_at(code, i) && !objection; i++)
    objection = take(parameter_at(code, i), wanted, &tally, program);
  if (objection)
    return objection;
  if (tally.n_pointers != wanted->n_vectors)
    return g_strdup_printf("The kernel takes %s, and there are %zu arrays to give it.",
                           wpl_format_plural((int64_t)tally.n_pointers, "pointer", "pointers").text,
                           wanted->n_vectors);
  if (tally.n_counts < wanted->least_counts || tally.n_counts > wanted->most_counts)
    return g_strdup_printf("The kernel takes %s, and should take %zu.",
                           wpl_format_plural((int64_t)tally.n_counts, "integer", "integers").text,
                           MAX(wanted->least_counts, 1));
  if (wanted->has_factor && tally.n_factors == 0)
    return g_strdup("The kernel takes no float for the factor.");
  return place_vectors(code, &tally, program);
}
