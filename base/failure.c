#include "base/failure.h"

#include <stdarg.h>
#include <stdio.h>

bool fail(Failure *failure, const char *format, ...) {
  if (failed(failure))
    return false;
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(failure->message, sizeof failure->message, format, arguments);
  va_end(arguments);
  return false;
}
