// An exact number of models, of any size.
#ifndef SRC_COUNT_TOTAL_H
#define SRC_COUNT_TOTAL_H

#include "src/search/search.h"

typedef struct Total Total;

// Starts from a string of decimal digits. NULL for any other text, and in a build without GMP.
Total *total_create(const char *decimal, Failure *failure);
void total_destroy(Total *total);

// A census that adds to the total.
Census total_census(Total *total);

// The digits stay in place until the next call. NULL without memory.
const char *total_decimal(Total *total);

#endif
