/* The types of a kernel's parameters, as the compiler sees them, and what each is given. */
#pragma once

#include "kernel/tasks.h"
#include "plan/program.h"

/* C++ that goes before the source. It makes the compiler spell a kernel's types into the symbol of
 * another, so typedefs, macros and extern "C" hide nothing. */
extern const char wpl_parameters_prelude[];

/* The name of that other kernel. The caller frees it. */
char *wpl_parameters_expression(const char *kernel);

/* Sets the program's arguments from that kernel's symbol and the parameters' names. If they do not
 * fit, gives a sentence that says why, which the caller frees. */
char *wpl_parameters_bind(const char *symbol, GStrv names, const WplSignature *wanted,
                          WplProgram *program);

/* "The arrays go like this: r gets c, …", if the parameters are not in the task's order; else NULL.
 * The caller frees it. */
char *wpl_parameters_describe(GStrv names, const WplSignature *wanted, const WplProgram *program);
