// Which options and operands go together.
#ifndef CLI_AGREEMENT_H
#define CLI_AGREEMENT_H

#include "cli/options.h"

// Takes the options as they were given, before any default is filled in.
bool options_agree(const Options *options, Failure *failure);

#endif
