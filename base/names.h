// An enumeration is listed once, as a table of X(CONSTANT, "name") rows. These macros turn the
// table into the constants, and into the names that options, help and reports use.
#ifndef BASE_NAMES_H
#define BASE_NAMES_H

#define AS_CONSTANT(constant, name) constant,
#define AS_NAME(constant, name) name,

// The names, indexed by constant and closed by NULL.
#define NAMES_OF(table) ((const char *const[]){table(AS_NAME) NULL})

#endif
