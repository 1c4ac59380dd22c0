/* The types of a kernel's parameters, as the compiler sees them, and what each is given. */
#pragma once

#include "kernel/tasks.h"
#include "plan/program.h"

/* C++ that goes before the source. It makes the compiler spell a kernel's types into the symbol of
 * another, so typedefs, macros and extern "C" hide nothing. */
extern const char wpl_parameters_prelude[];

/* The name of that other kernel. The caller frees it. */
char *wpl_parameters_expression(const char *kernel);

/* Sets the program's arguments from that kernel's symbol. If they do not fit, gives a sentence that
 * says why, which the caller frees. */
char *wpl_parameters_bind(const char *symbol, const WplSignature *wanted, WplProgram *program);
